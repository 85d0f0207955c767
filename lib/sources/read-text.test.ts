import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tempFolder } from "../../test/support/files.ts";
import { decodeText, readText } from "./read-text.ts";

test("UTF-8 reads as TextDecoder reads it, with one byte order mark taken off", () => {
  const text = fc.tuple(fc.constantFrom("", "\ufeff", "\ufeff\ufeff"), fc.string({ unit: "binary" }), fc.string());
  fc.assert(
    fc.property(text, (parts) => {
      const bytes = new TextEncoder().encode(`padding${parts.join("").replaceAll("\0", "")}`).subarray(7);
      expect(decodeText(bytes, "a.md")).toBe(new TextDecoder().decode(bytes));
    }),
  );
});

test.each([[[0x61, 0xe9, 0x62]], [[0xed, 0xa0, 0x80]], [[0xe2, 0x82]]])("the bytes %j are refused", (bytes) => {
  expect(() => decodeText(Uint8Array.from(bytes), "a.md")).toThrow(/a\.md.*UTF-8/);
});

test.each([1, 2 ** 20 - 1, 2 ** 20, 2 ** 20 + 1, 3e6])("a file of %i bytes is read whole, up to its limit", (size) => {
  const [path, text] = [join(tempFolder(), "a.md"), "z".padStart(size, "abcdefg")];
  writeFileSync(path, text);
  expect([readText(path) === text, readText(path, size) === text]).toEqual([true, true]);
  expect(() => readText(path, size - 1)).toThrow("is larger than the limit");
});
