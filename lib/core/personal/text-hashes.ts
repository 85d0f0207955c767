import { hash } from "node:crypto";
import type { Document } from "../document.ts";
import { chunkLabels } from "../gate/fields.ts";
import { keyedLines } from "../json-strings.ts";

export const HEX_HASH = /(?<![\da-f])[\da-f]{32,128}(?![\da-f])/gi;
/** LlamaIndex's `hash` covers a node's metadata too, so only its key shows what it is. */
const NAMED_HASH = /hash(?<!(?:commit|git|revision).?hash)\\?"?: ?\\?"?([\da-f]{32,128})(?![\da-f])/gi;
const ALGORITHMS: Record<number, string> = {
  32: "md5",
  40: "sha1",
  56: "sha224",
  64: "sha256",
  96: "sha384",
  128: "sha512",
};

/**
 * Recognizes hashes of a document's original text. Beside the masked text, one would let anyone try out every value.
 */
export function createTextHashTest(document: Document): (hex: string) => boolean {
  const byLength = new Map<number, Set<string>>();

  function hashesOf(length: number): Set<string> {
    const { text, metadata, chunks = [] } = document;
    const labels = `${keyedLines(metadata)}\n${chunkLabels(document)}`;
    const named = Array.from(labels.matchAll(NAMED_HASH), ([, hex = ""]) => hex.toLowerCase());
    const gitBlob = `blob ${Buffer.byteLength(text)}\0${text}`;
    const algorithm = ALGORITHMS[length];
    const texts = [text, gitBlob, ...chunks.map((chunk) => chunk.text)];
    return new Set([...named, ...(algorithm ? texts.map((one) => hash(algorithm, one)) : [])]);
  }

  return (hex) => {
    const hashes = byLength.get(hex.length) ?? hashesOf(hex.length);
    byLength.set(hex.length, hashes);
    return hashes.has(hex.toLowerCase());
  };
}
