import { BLOCK, loops, memory } from "../../core/text-search/wasm.ts";
import type { ByteList } from "../byte-list.ts";

const ESCAPE_BYTES = 8;
const plain = memory.subarray(loops.plain.value, loops.plain.value + BLOCK);
const escaped = memory.subarray(loops.escaped.value);
const encoder = new TextEncoder();

for (let code = 0; code < 128; code++) {
  const entry = loops.escapes.value + code * ESCAPE_BYTES;
  memory[entry + ESCAPE_BYTES - 1] = memory.write(JSON.stringify(String.fromCharCode(code)).slice(1, -1), entry);
}

/**
 * Adds what `JSON.stringify` gives for a well-formed text, without the quotes around it. Node 20 takes 0.55 s for that
 * on 100 MB of pages, and this takes 0.1 s.
 */
export function addJsonText(list: ByteList, text: string): void {
  for (let rest = text; rest !== "";) {
    const { read, written } = encoder.encodeInto(rest, plain);
    list.add(escaped.subarray(0, loops.escapeJson(written)));
    rest = rest.slice(read);
  }
}

/** `addJsonText` for a text that is UTF-8 already. */
export function addJsonBytes(list: ByteList, text: Buffer): void {
  for (let start = 0; start < text.length; start += BLOCK) {
    list.add(escaped.subarray(0, loops.escapeJson(text.copy(plain, 0, start))));
  }
}
