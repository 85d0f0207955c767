import { codeUnit } from "../code-unit.ts";
import { defineSigns } from "../text-search/define-signs.ts";
import { findRuns } from "../text-search/find-signs.ts";
import type { Span } from "./detector.ts";

export interface EncodedText extends Span {
  decoded: string;
}

/** Shorter runs are words, and too short to hold a secret together with what marks it as one. */
const MIN_RUN = 20;
const MIN_TEXT = 16;
/** Encoders wrap their output at 60, 64 or 76 characters. */
const MIN_WRAPPED_LINE = 60;
/** Encoded text has a capital or digit in nearly every group of four, where paths and names have long words. */
const TEXT_LIKE = /(?:[A-Z\d][^A-Z\d]{0,6}){3}[A-Z\d]/;
const LINE_WRAP = /\r?\n[ \t>]{0,40}(?=[\w+/-])/y;

/** Each character's six bits, in the standard and the URL alphabet, or -1. */
const SEXTETS = new Int8Array(0x10000).fill(-1);
[..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"].forEach((char, bits) => {
  SEXTETS[char.charCodeAt(0)] = bits;
});
SEXTETS["-".charCodeAt(0)] = 62;
SEXTETS["_".charCodeAt(0)] = 63;

const ALPHABET = defineSigns({ sign: /[\w+/-]/ });

function sextet(text: string, index: number): number {
  return SEXTETS[codeUnit(text, index)] as number;
}

const isText = (byte: number): boolean => (byte >= 32 && byte < 127) || byte === 10 || byte === 13 || byte === 9;

function isTextGroup(run: string, index: number): boolean {
  const head = (sextet(run, index) << 6) | sextet(run, index + 1);
  if (!isText(head >> 4)) return false;
  const bits = (head << 12) | (sextet(run, index + 2) << 6) | sextet(run, index + 3);
  return isText((bits >> 8) & 255) && isText(bits & 255);
}

/** The stretches of a run that decode to text. Images, hashes and paths have none. */
function decodeText(run: string): string {
  let decoded = "";
  // A path or a prefix before the base64 is made of the same characters, and shifts its groups of four.
  for (let offset = 0; offset < 4; offset++) {
    for (let start = offset; start + MIN_TEXT <= run.length;) {
      let end = start + MIN_TEXT;
      while (end > start && isTextGroup(run, end - 4)) end -= 4;
      if (end === start) {
        for (end += MIN_TEXT; end + 4 <= run.length && isTextGroup(run, end);) end += 4;
        // The groups on either side may be text in part.
        decoded += `${Buffer.from(run.slice(Math.max(offset, start - 4), end + 4), "base64").toString()}\n`;
      }
      start = end;
    }
  }
  return decoded;
}

/** Follows a run that is known to reach `known`, over the ends of wrapped lines. */
function endOfRun(text: string, start: number, known: number): number {
  for (let lineStart = start, end = known; ; end = lineStart = LINE_WRAP.lastIndex) {
    while (end < text.length && sextet(text, end) >= 0) end++;
    if (end - lineStart < MIN_WRAPPED_LINE) return end;
    LINE_WRAP.lastIndex = end;
    if (!LINE_WRAP.test(text)) return end;
  }
}

function paddingAt(text: string, index: number): number {
  return text.startsWith("==", index) ? 2 : Number(text.startsWith("=", index));
}

/** Finds the base64 in `text` that decodes to text. */
export function findEncodedText(text: string): EncodedText[] {
  const found: EncodedText[] = [];
  const runs = findRuns(ALPHABET, text, MIN_RUN);
  for (let index = 0, end = 0; index < runs.length; index += 2) {
    const start = runs[index] as number;
    if (start < end) continue;
    end = endOfRun(text, start, runs[index + 1] as number);
    const written = text.slice(start, end);
    const decoded =
      TEXT_LIKE.test(written) && decodeText(written.includes("\n") ? written.replace(/[\s>]+/g, "") : written);
    if (decoded) found.push({ start, end: end + paddingAt(text, end), decoded });
  }
  return found;
}
