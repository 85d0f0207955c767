import fc from "fast-check";
import { expect, test } from "vitest";
import { compileKeywords } from "../secrets/keywords.ts";
import { defineSigns } from "./define-signs.ts";
import { findRuns, findSigns, SignSearch } from "./find-signs.ts";
import { BLOCK } from "./wasm.ts";

// More high halves than a filter has bits, so that some are shared.
const SIGNS = defineSigns(
  { sign: /[\0&<\\{\u00ad\u200b\udb40]/ },
  { before: /\w/, sign: /[*`]/, after: /[a-z]/ },
  { before: /\n/, sign: /[#Ii]/ },
  { sign: /\d/, after: /\n/ },
);
const AS_PATTERN =
  /[\0&<\\{\u00ad\u200b\udb40]|(?<=[\w\x80-\uffff])[*`](?=[a-z\x80-\uffff])|(?<![\0-\t\v-\x7f])[#Ii]|\d(?![\0-\t\v-\x7f])/g;
const LETTERS = defineSigns({ sign: /[\w+/-]/ });

/** A short text, alone or where a long one passes from one block to the next. */
function textsOf(pieces) {
  const short = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }).map((all) => all.join(""));
  const lead = fc.oneof(fc.constant(0), fc.integer({ min: BLOCK - 60, max: BLOCK + 2 }));
  return fc.tuple(lead, short).map(([length, text]) => " ".repeat(length) + text);
}

const signTexts = textsOf([..."\0&<\\{*`#Ii7aZ_ \n\x7f\x80\xad\u0126\u200b\u8026\uff3c", "\udb40"]);
const allSigns = (text) =>
  Array.from({ length: Math.ceil(text.length / BLOCK) }, (_, block) => findSigns(SIGNS, text, block * BLOCK)).flat();
const forAll = (texts, check) => fc.assert(fc.property(texts, check), { numRuns: 400 });

test("the signs are those that a pattern finds", () => {
  forAll(signTexts, (text) => {
    expect(allSigns(text)).toEqual(Array.from(text.matchAll(AS_PATTERN), ({ index }) => index));
  });
});

test("a search gives a pattern's next match from any place, while other texts are read", () => {
  const pattern = /[&<]\w+/g;
  forAll(fc.tuple(signTexts, fc.array(fc.nat(90))), ([text, distances]) => {
    const search = new SignSearch(SIGNS, text);
    for (const from of [0, ...distances.map((distance) => Math.max(0, text.length - distance))]) {
      pattern.lastIndex = from;
      expect(search.next(new RegExp(pattern, "y"), from)?.index).toBe(pattern.exec(text)?.index);
      allSigns("<<another text<<");
    }
  });
});

test("every unit of a long run is in a listed run, and no other unit is", () => {
  const unitsIn = (runs) =>
    new Set(runs.flatMap(([start, end]) => Array.from({ length: end - start }, (_, at) => start + at)));
  forAll(textsOf(["a", "Z9+/", "abcdefg-_", "0123456789abcdef", " ", ".", "\u0141", "\u8061"]), (text) => {
    const offsets = findRuns(LETTERS, text, 20);
    const listed = offsets.flatMap((start, at) => (at % 2 === 0 ? [[start, offsets[at + 1]]] : []));
    const expected = Array.from(text.matchAll(/[\w+/-]{20,}/g), ({ 0: run, index }) => [index, index + run.length]);
    expect(unitsIn(listed)).toEqual(unitsIn(expected));
  });
});

test("a text of nothing but signs has them all", () => {
  const text = "<".repeat(2 * BLOCK + 1);
  expect(allSigns(text).filter((offset, at) => offset === at)).toHaveLength(text.length);
});

test("a keyword is found once, wherever a block ends", () => {
  const search = compileKeywords([["password", true]]);
  forAll(textsOf(["password", "pass", "word", " "]), (text) => {
    const starts = [];
    search(text, (_, start) => starts.push(start));
    expect(starts).toEqual(Array.from(text.matchAll(/password/g), ({ index }) => index));
  });
});
