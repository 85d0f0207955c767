// PDFium, the PDF engine of Chromium, as WebAssembly. Its functions are documented in its `public/fpdf*.h` headers.
// It gives each character and renderings, so that we can tell what is visible. Libraries that give Markdown keep hidden
// text.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { type Functions, init } from "@embedpdf/pdfium";
import { Unscannable } from "../../attachments/attachment.ts";
import { optimizeLate } from "../converter/optimize-late.ts";
import { type Box, boxBetween, type Matrix } from "./geometry.ts";

/** An address in PDFium's memory. 0 is none. */
export type Handle = number;

type Calls = Record<keyof Functions | "malloc" | "free", (...args: number[]) => number>;

optimizeLate(30_000_000);
const wasmBinary = readFileSync(createRequire(import.meta.url).resolve("@embedpdf/pdfium/pdfium.wasm"));
const { pdfium: runtime } = await init({ wasmBinary });
/** Emscripten's views of the memory, which the package's types leave out. They are replaced when it grows. */
const heap = runtime as unknown as {
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  HEAPF32: Float32Array;
  HEAPF64: Float64Array;
};

export const pdfium = runtime.wasmExports as unknown as Calls;
pdfium.PDFiumExt_Init();

/** Room for what a call returns through pointers. The content is valid until the next such call. */
export const OUT = pdfium.malloc(64);

export const floatOut = (index = 0): number => heap.HEAPF32[OUT / 4 + index] ?? 0;
export const doubleOut = (index = 0): number => heap.HEAPF64[OUT / 8 + index] ?? 0;
export const integerOut = (index = 0): number => heap.HEAPU32[OUT / 4 + index] ?? 0;
export const boxOut = (): Box => boxBetween(floatOut(0), floatOut(1), floatOut(2), floatOut(3));
export const matrixOut = (): Matrix => [floatOut(0), floatOut(1), floatOut(2), floatOut(3), floatOut(4), floatOut(5)];

export function floatsIn(values: number[]): Handle {
  heap.HEAPF32.set(values, OUT / 4);
  return OUT;
}

/** A view of PDFium's memory, valid only until the next call. */
export const bytesAt = (address: Handle, length: number): Uint8Array =>
  heap.HEAPU8.subarray(address >>> 0, (address >>> 0) + length);

function allocate(length: number): Handle {
  const address = pdfium.malloc(length + 1);
  if (!address) throw new Unscannable("over_limit", "takes too much memory to read");
  return address;
}

type Getter = (buffer: Handle, length: number) => number;

/** For the calls that return the length which they need, and fill a buffer that has it. */
export function bytesFrom(get: Getter): Buffer {
  const length = get(0, 0);
  if (length <= 0) return Buffer.alloc(0);
  const buffer = allocate(length);
  get(buffer, length);
  const bytes = Buffer.from(bytesAt(buffer, length));
  pdfium.free(buffer);
  return bytes;
}

export const utf16From = (get: Getter): string => bytesFrom(get).toString("utf16le").slice(0, -1).toWellFormed();
export const utf8From = (get: Getter): string => bytesFrom(get).toString().slice(0, -1);

export function withString<Result>(text: string, use: (address: Handle) => Result): Result {
  const bytes = Buffer.from(`${text}\0`);
  const address = allocate(bytes.length);
  bytesAt(address, bytes.length).set(bytes);
  const result = use(address);
  pdfium.free(address);
  return result;
}

/** What `get` gives for 0, 1, 2 and so on. A count of -1, for a failed call, gives nothing. */
export function listOf<Item>(count: number, get: (index: number) => Item): Item[] {
  const items: Item[] = [];
  for (let index = 0; index < count; index++) items.push(get(index));
  return items;
}

/**
 * After a crash, PDFium's memory cannot be trusted with the next file. Ending the converter's process reports this file
 * as damaged.
 */
export function endIfCrashed(error: unknown): never {
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) process.exit(1);
  throw error;
}

const ENCRYPTION_ERRORS = [4, 5];

/** An open file. `close` it. */
export class Pdf {
  readonly handle: Handle;
  /** The handle for reading form fields, if the file has any. */
  readonly form: Handle = 0;
  readonly pageCount: number;
  /** Whether a group of objects may belong to a layer, which PDFium does not tell. The key is never compressed. */
  readonly mayHaveLayers: boolean;
  /** Whether a fill may be a gradient or tiles, which PDFium does not tell either. A compressed key is missed. */
  readonly mayHavePatterns: boolean;
  private readonly copy: Handle;
  private readonly formInfo: Handle = 0;

  constructor(readonly bytes: Buffer) {
    this.copy = allocate(bytes.length);
    bytesAt(this.copy, bytes.length).set(bytes);
    this.handle = pdfium.FPDF_LoadMemDocument(this.copy, bytes.length, 0);
    const isLocked = !this.handle && ENCRYPTION_ERRORS.includes(pdfium.FPDF_GetLastError());
    this.pageCount = pdfium.FPDF_GetPageCount(this.handle);
    if (this.pageCount === 0 || this.isCutShort()) {
      this.close();
      if (isLocked) throw new Unscannable("unreadable", "is encrypted; save it without a password");
      throw new Unscannable("unreadable");
    }
    this.mayHaveLayers = ["/OC", "/O#43", "/#4F", "/#4f"].some((key) => bytes.includes(key));
    this.mayHavePatterns = bytes.includes("/PatternType");
    if (pdfium.FPDF_GetFormType(this.handle)) {
      this.formInfo = pdfium.PDFiumExt_OpenFormFillInfo();
      this.form = pdfium.PDFiumExt_InitFormFillEnvironment(this.handle, this.formInfo);
    }
  }

  /**
   * Whether a file is attached to the PDF as a whole, as in a package. A page's attachments are among its annotations.
   */
  get hasAttachedFile(): boolean {
    const names = listOf(pdfium.FPDFDoc_GetAttachmentCount(this.handle), (index) => {
      const file = pdfium.FPDFDoc_GetAttachment(this.handle, index);
      return utf16From((buffer, length) => pdfium.FPDFAttachment_GetName(file, buffer, length));
    });
    // Acrobat Distiller attaches its own print settings.
    return names.some((name) => !name.endsWith(".joboptions"));
  }

  /** PDFium mends such a file, and shows the pages that it lacks as blank. */
  private isCutShort(): boolean {
    if (pdfium.FPDF_DocumentHasValidCrossReferenceTable(this.handle)) return false;
    return this.bytes.lastIndexOf("%%EOF") < this.bytes.lastIndexOf("endobj");
  }

  close(): void {
    if (this.form) pdfium.PDFiumExt_ExitFormFillEnvironment(this.form);
    if (this.formInfo) pdfium.PDFiumExt_CloseFormFillInfo(this.formInfo);
    pdfium.FPDF_CloseDocument(this.handle);
    pdfium.free(this.copy);
  }
}
