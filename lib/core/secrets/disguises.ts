/* eslint-disable no-misleading-character-class -- each invisible character is meant by itself */
import { decodeHTMLStrict } from "entities/decode";
import { defineSigns } from "../text-search/define-signs.ts";
import { SignSearch } from "../text-search/find-signs.ts";
import { asciiLookAlike } from "../trust/sanitizer/look-alikes.ts";
import type { Span } from "./detector.ts";

/** How many encodings may be stacked: percent-encoding inside HTML inside JSON is three. */
export const MAX_ENCODING_DEPTH = 4;

const INLINE_TAGS = "a|abbr|b|code|del|em|font|i|ins|kbd|mark|s|samp|small|span|strong|sub|sup|tt|u|var|wbr";

const INVISIBLE = String.raw`\u00ad\u034f\u061c\u115f\u1160\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0`;

const FULL_WIDTH = String.raw`\uff01-\uff5e`;
const FULL_WIDTH_ALNUM = String.raw`\uff10-\uff19\uff21-\uff3a\uff41-\uff5a`;
const FULL_WIDTH_WORD = String.raw`${FULL_WIDTH_ALNUM}\uff0d\uff3f`;
/** Japanese input methods give a minus sign or the long vowel mark for a hyphen. */
const TYPED_HYPHENS = "\u2212\u30fc";
/** The letters of the Greek and Cyrillic blocks that look like ASCII. */
const LOOK_ALIKES = Array.from({ length: 0x530 - 0x370 }, (_, index) => String.fromCharCode(0x370 + index))
  .filter(asciiLookAlike)
  .join("");

const IN_WORD = String.raw`[\w.${FULL_WIDTH}-]`;
const AFTER_FULL_WIDTH = `(?<=[${FULL_WIDTH_ALNUM}][${FULL_WIDTH}]{1,3})`;
/** Not a comma, a semicolon or a bracket, which ends the word before it. */
const BEFORE_FULL_WIDTH = `(?<![，；（])(?=[${FULL_WIDTH}]{0,2}[${FULL_WIDTH_ALNUM}])`;

/** Characters of another width or script. Prose is full of them, so each counts only where a token could be. */
const OTHER_LETTERS = new RegExp(
  [
    // A full-width letter or digit, in a word of eight characters or more.
    `[${FULL_WIDTH_WORD}](?<=(?=${IN_WORD}{8})${IN_WORD}{1,8})`,
    // Punctuation beside one.
    `[${FULL_WIDTH}](?<![${FULL_WIDTH_WORD}])(?:${AFTER_FULL_WIDTH}|${BEFORE_FULL_WIDTH})`,
    `[${TYPED_HYPHENS}](?<=[${FULL_WIDTH_WORD}].)(?=[${FULL_WIDTH_WORD}])`,
    // A look-alike, with eight ASCII characters of its word on one side.
    String.raw`[${LOOK_ALIKES}](?:(?<=(?:[\w.-][${LOOK_ALIKES}]{0,8}){8})|(?=(?:[${LOOK_ALIKES}]{0,8}[\w.-]){8}))`,
  ].join("|"),
  "gi",
);

/** Entities, escapes and markup that can disguise a secret. Each kind is recognized by its first character. */
const DISGUISE = new RegExp(
  [
    String.raw`&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});`,
    String.raw`%(?:[0-7][\da-f]|[c-f][\da-f](?:%[89ab][\da-f]){1,3})`,
    String.raw`\\(?:u[\da-f]{4}|x[\da-f]{2}|[nrt!-/:-@[-\x60{-~])`,
    String.raw`<(?:/?(?:${INLINE_TAGS}|br)(?:\s[^<>]{0,1000})?/?|!--[^<>]{0,200}--)>`,
    // Emphasis counts only inside a word: elsewhere it hides nothing, and Markdown is full of it.
    String.raw`(?:[*\x60](?<=[\w:=/+.-].)|~~(?<=[\w-]..))[*\x60]{0,5}(?=[\w@+-])`,
    `[${INVISIBLE}]{1,256}`,
    String.raw`\udb40[\udc00-\uddef]`,
  ].join("|"),
  "gi",
);

const CONTROL_ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

function readEscape(escape: string): string {
  if (escape.length > 2) return String.fromCharCode(parseInt(escape.slice(2), 16));
  const char = escape.charAt(1);
  return CONTROL_ESCAPES[char] ?? char;
}

function readPercents(percents: string): string {
  if (percents.length === 3) return String.fromCharCode(parseInt(percents.slice(1), 16));
  return Buffer.from(percents.replaceAll("%", ""), "hex").toString();
}

function readCharacter(character: string): string {
  if (TYPED_HYPHENS.includes(character)) return "-";
  if (character >= "\uff01" && character <= "\uff5e") return character.normalize("NFKC");
  return /[\u0370-\u052f]/.test(character) ? (asciiLookAlike(character) ?? character) : "";
}

function read(disguise: string): string {
  switch (disguise[0]) {
    case "&":
      return decodeHTMLStrict(disguise);
    case "%":
      return readPercents(disguise);
    case "\\":
      return readEscape(disguise);
    case "<":
      return /^<br/i.test(disguise) ? "\n" : "";
    default:
      return readCharacter(disguise.charAt(0));
  }
}

const DISGUISE_HERE = new RegExp(`${DISGUISE.source}|${OTHER_LETTERS.source}`, "iy");
/** Where `DISGUISE_HERE` can begin. A new kind of disguise is not found until its first character is listed here. */
const DISGUISE_SIGNS = defineSigns(
  // The filter has eight bits for these nine kinds of sign. The first and the last share one, so they must be alike.
  { before: /[\w.-]/, sign: new RegExp(`[${LOOK_ALIKES}]`), needsAscii: true },
  { sign: new RegExp(String.raw`[&%\\<\udb40${INVISIBLE}${FULL_WIDTH_WORD}]`) },
  { before: /[\w:=/+.-]/, sign: /[*`]/, after: /[\w@+*`-]/ },
  { sign: /~/, after: /~/ },
  { sign: new RegExp(`[${LOOK_ALIKES}]`), after: /[\w.-]/, needsAscii: true },
);

/** Returns a function that gives the offset of the first disguise from `from` on, or -1. */
export function disguiseFinder(text: string): (from: number) => number {
  const search = new SignSearch(DISGUISE_SIGNS, text);
  return (from) => search.next(DISGUISE_HERE, from)?.index ?? -1;
}

/**
 * Takes off one layer of entities, escapes, percent-encoding, inline markup and invisible characters. Other letters are
 * the last layer, so that a password which has some is first found with them.
 */
export function reveal(text: string): { revealed: string; layer: RegExp } {
  const revealed = text.replace(DISGUISE, read);
  return revealed === text
    ? { revealed: text.replace(OTHER_LETTERS, read), layer: OTHER_LETTERS }
    : { revealed, layer: DISGUISE };
}

/** The text as it is written, then with each further layer taken off. Its letters stay, since fingerprints rest on them. */
export function readings(text: string): string[] {
  const layers = [text];
  for (let last = text; layers.length <= MAX_ENCODING_DEPTH && last.search(DISGUISE) !== -1;) {
    layers.push((last = last.replace(DISGUISE, read)));
  }
  return layers;
}

/** Returns a function that takes a span of `reveal(text)` back to `text`. */
export function traceBack(text: string, layer: RegExp): (span: Span) => Span {
  const starts = new Int32Array(text.length);
  const ends = new Int32Array(text.length);
  let revealed = 0;
  let written = 0;
  const copyUpTo = (offset: number): void => {
    for (; written < offset; revealed++) {
      starts[revealed] = written;
      ends[revealed] = ++written;
    }
  };
  layer.lastIndex = 0;
  for (const { 0: disguise, index } of text.matchAll(layer)) {
    copyUpTo(index);
    written += disguise.length;
    const { length } = read(disguise);
    starts.fill(index, revealed, revealed + length);
    ends.fill(written, revealed, revealed + length);
    revealed += length;
  }
  copyUpTo(text.length);
  return ({ start, end }) => ({ start: starts[start] ?? 0, end: ends[end - 1] ?? text.length });
}
