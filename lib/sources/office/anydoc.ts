// anydoc works out an office file's structure, once the file has been written again without what it hides. Its
// WebAssembly build is used, which reads equations and runs on every platform.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { type Document, type Format, initSync, toDocument } from "@firecrawl/anydoc-wasm";
import { zipSync } from "fflate";
import { Unscannable } from "../../attachments/attachment.ts";
import { optimizeLate } from "../converter/optimize-late.ts";

let isLoaded = false;

function load(): void {
  // Optimizing this library costs 0.7 s and 70 MB, and pays only after thousands of files.
  optimizeLate(1_000_000_000);
  initSync({
    module: readFileSync(createRequire(import.meta.url).resolve("@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm")),
  });
  isLoaded = true;
}

/** Parts by name. The library is given only these, so it cannot admit anything else. */
export type Parts = Record<string, string | Uint8Array>;

function zipped(parts: Parts): Uint8Array {
  const entries = Object.entries(parts).map(([name, part]) => [
    name,
    typeof part === "string" ? Buffer.from(part) : part,
  ]);
  return zipSync(Object.fromEntries(entries), { level: 0 });
}

/** Has the library work out headings, lists and their numbers, tables, notes and equations. */
export function readStructure(format: Format, input: Parts | Buffer): Document {
  if (!isLoaded) load();
  try {
    return toDocument(Buffer.isBuffer(input) ? input : zipped(input), format);
  } catch (error) {
    if ((error as { code?: string }).code !== "resourceLimit") throw error;
    throw new Unscannable("over_limit", "has more elements or cells than can be converted");
  }
}
