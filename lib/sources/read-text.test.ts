import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeText } from "./read-text.ts";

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
