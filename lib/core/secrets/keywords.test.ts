import fc from "fast-check";
import { expect, it } from "vitest";
import { BLOCK } from "../text-search/wasm.ts";
import { compileKeywords } from "./keywords.ts";

it("finds what a naive search finds, in either case and where keywords overlap", () => {
  const word = (letters, maxLength) => fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength });
  const property = fc.property(fc.array(word("abя", 4), { maxLength: 6 }), word("abABяЯ ", 40), (keywords, text) => {
    const hits = [];
    compileKeywords(keywords.map((keyword, index) => [keyword, index]))(text, (index, at) => hits.push([index, at]));
    const expected = keywords.flatMap((keyword, index) =>
      [...text].flatMap((_, at) => (text.toLowerCase().startsWith(keyword, at) ? [[index, at]] : [])),
    );
    expect(hits.sort()).toEqual(expected.sort());
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

it("loses and repeats nothing where the lanes and blocks of a long text meet", () => {
  const text = "abc".repeat(BLOCK);
  for (const length of [7, 100, BLOCK, BLOCK + 1, BLOCK + 6, 2 * BLOCK + 1]) {
    const starts = [];
    compileKeywords([["abcab", 0]])(text.slice(0, length), (_owner, start) => starts.push(start));
    expect(starts).toEqual(Array.from({ length: Math.floor((length - 2) / 3) }, (_, index) => 3 * index));
  }
});
