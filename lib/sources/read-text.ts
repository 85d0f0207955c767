import { isAscii, isUtf8, transcode } from "node:buffer";
import { closeSync, createReadStream, fstatSync, openSync, readSync } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../core/errors.ts";
import { fileError } from "./file-errors.ts";

export const MAX_TEXT_BYTES = 32 * 1024 * 1024;
export const STDIN = "-";

function decoderFor(head: Uint8Array): TextDecoder {
  return new TextDecoder(getBOMEncoding(head) ?? "utf-8", { fatal: true });
}

// A NUL is what binary files, and UTF-16 without its byte order mark, look like as UTF-8. No scanner could read them.
function requireText(text: string, file: string): string {
  if (text.includes("\0")) throw new InputError({ file }, "is binary, or UTF-16 without a BOM; save it as UTF-8");
  return text;
}

/** What `TextDecoder` gives, in a third of the time on Node 20. */
function utf8Text(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (isAscii(buffer)) return buffer.toString("latin1");
  return transcode(buffer, "utf8", "utf16le").toString("utf16le", getBOMEncoding(buffer) ? 2 : 0);
}

export function decodeText(bytes: Uint8Array, file: string): string {
  try {
    const text = isUtf8(bytes) ? utf8Text(bytes) : decoderFor(bytes).decode(bytes);
    // Bytes are far quicker to search than text.
    return bytes.includes(0) ? requireText(text, file) : text;
  } catch (error) {
    throw fileError(file, error);
  }
}

/** A buffer for each file causes full garbage collections, which cost an unchanged run 0.4 s for 100 MB of pages. */
const sharedBuffer = Buffer.allocUnsafeSlow(1024 * 1024);

const borrowBuffer = (size: number): Buffer =>
  size <= sharedBuffer.length ? sharedBuffer.subarray(0, size) : Buffer.allocUnsafe(size);

/** Reads into `bytes`, from `filled` on, until they are full or the file ends. */
function fill(descriptor: number, bytes: Buffer, filled: number): Buffer {
  for (let count = -1; count !== 0 && filled < bytes.length; filled += count) {
    count = readSync(descriptor, bytes, filled, bytes.length - filled, null);
  }
  return bytes.subarray(0, filled);
}

/** Undefined if there is more than `maxBytes`. A pipe or a device tells no size, so its buffer grows by doubling. */
function readAtMost(descriptor: number, maxBytes: number): Buffer | undefined {
  let [buffer, bytes] = [sharedBuffer as Buffer, fill(descriptor, sharedBuffer, 0)];
  while (bytes.length === buffer.length) {
    const known = Math.max(fstatSync(descriptor).size, bytes.length);
    if (known > maxBytes) return undefined;
    buffer = Buffer.allocUnsafe(Math.max(known, Math.min(2 * bytes.length, maxBytes)) + 1);
    bytes = fill(descriptor, buffer, bytes.copy(buffer));
  }
  return bytes.length > maxBytes ? undefined : bytes;
}

/** Reads a whole file as text. It blocks, since for small files that is several times as fast as the thread pool. */
export function readText(path: string, maxBytes = MAX_TEXT_BYTES): string {
  return decodeText(borrowBytes(path, maxBytes), path);
}

/** A file's bytes in a shared buffer, which are valid only until the next file is read. */
export function borrowBytes(path: string, maxBytes = MAX_TEXT_BYTES): Buffer {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    const bytes = readAtMost(descriptor, maxBytes);
    if (!bytes) throw new InputError({ file: path }, `is larger than the limit of ${maxBytes / 1024 / 1024} MB`);
    return bytes;
  } catch (error) {
    throw fileError(path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function inputName(path: string): string {
  return path === STDIN ? "standard input" : path;
}

/** Reads a file of any size, or standard input for `-`, as pieces of text. */
export async function* streamText(
  path: string,
  onBytes?: (count: number) => void,
  start?: number,
): AsyncGenerator<string> {
  const file = inputName(path);
  const chunks = path === STDIN ? process.stdin : createReadStream(path, { start });
  for await (const text of decodeStream(chunks, file, onBytes)) yield requireText(text, file);
}

/** Reads the bytes from `start` up to `end` as text. `file` names it in errors. */
export function readTextBetween(path: string, start: number, end: number, file: string): string {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    const bytes = borrowBuffer(end - start);
    if (readSync(descriptor, bytes, 0, bytes.length, start) < bytes.length)
      throw new InputError({ file }, "is cut short");
    return decodeText(bytes, file);
  } catch (error) {
    throw fileError(file, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export async function* decodeStream(
  chunks: AsyncIterable<Buffer>,
  file: string,
  onBytes?: (count: number) => void,
): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  try {
    for await (const bytes of chunks) {
      decoder ??= decoderFor(bytes);
      onBytes?.(bytes.length);
      yield decoder.decode(bytes, { stream: true });
    }
    decoder?.decode();
  } catch (error) {
    throw fileError(file, error);
  }
}
