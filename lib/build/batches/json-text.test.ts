import fc from "fast-check";
import { expect, test } from "vitest";
import { ByteList } from "../byte-list.ts";
import { addJsonBytes, addJsonText } from "./json-text.ts";

function quoted(text) {
  const list = new ByteList();
  addJsonText(list, text);
  const escaped = list.take().toString();
  addJsonBytes(list, Buffer.from(text));
  expect(list.take().toString() === escaped).toBe(true);
  return `"${escaped}"`;
}

test("a text is escaped as JSON.stringify escapes it", () => {
  const awkward = fc.constantFrom(...'\0\x01\b\t\n\f\r\x1f !"#[\\]\x7f\x80¢Ü\u2028あ😀');
  const unit = fc.oneof(awkward, fc.string({ unit: "binary", minLength: 1, maxLength: 1 }));
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 40 }), (text) => void expect(quoted(text)).toBe(JSON.stringify(text))),
    { numRuns: 2000 },
  );
});

test.each(["\x01", '"', "😀", "a\n"])("a long text of %j is the same wherever its pieces are cut", (unit) => {
  for (const lead of ["", "a", "ab", "abc"]) {
    const text = lead + unit.repeat(70_000);
    expect(quoted(text) === JSON.stringify(text)).toBe(true);
  }
});
