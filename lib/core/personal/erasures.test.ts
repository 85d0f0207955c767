import { expect, it } from "vitest";
import { workspaceKey } from "../key.ts";
import { flatPolicy } from "../policy/assistants.ts";
import { applyPolicyEdits, diffPolicies } from "../policy/edits.ts";
import { loosenings } from "../policy/loosenings.ts";
import { EMPTY_POLICY, policySchema } from "../policy/schema.ts";
import { createEraser, createErasureFinder } from "./erasures.ts";
import { makeErasure } from "./make-erasure.ts";

const key = workspaceKey("test");
const erasing = (...values) =>
  policySchema.parse({ format: 1, sources: {}, erasures: values.map((value) => makeErasure({ value }, key)) });
const erase = createEraser(erasing("Mary_Ann.Lee@example.com", "+44 20 7946 0958", "(415) 555-0132"), key);

it.each([
  ["Write to ", "MARY_ANN.LEE@Example.COM", "."],
  ["_", "mary\\_ann.lee@example.com", "_"],
  ["[me](mailto:", "mary_ann.lee+shop@example.com", "?subject=Hi)"],
  ["https://x.example/?q=hello+", "mary_ann.lee%40example.com", "&b=1"],
  ["", "mary_ann&#46;lee&#64;example.com", ""],
  ["It is ", "mary_ann.lee [at] example [dot] com", ", thanks"],
  ["It is ", "mary_ann dot lee at example dot com", " now"],
  ["请联系", "mary_ann.lee＠example.com", "谢谢"],
  ["tickets/", "mary_ann.lee@example.com", ".md"],
  ["Hi\\n", "mary_ann.lee@exam\u200bple.com", ".Thanks"],
  ["", "mary_ann.lee@\nexample.com", ""],
  ["", "mary_ann.lee@example.<wbr>com", "<br>"],
  ["<mark>", "mary_ann</mark>.lee@example.com", ""],
  ["<b>Email</b>", "mary_ann.lee@example.com", "</b>."],
  ["'", "mary_ann.lee@example.com", "'"],
])("masks the address in %s%s%s", (before, spelling, after) => {
  expect(erase(before + spelling + after)).toBe(`${before}[PERSONAL: email]${after}`);
});

it.each([
  ["Call ", "+44 (0)20 7946 0958", "."],
  ["", "020-7946-0958", " 24 hours a day"],
  ["tel:", "+442079460958", ""],
  ["?to=", "%2B44%2020%207946%200958", "&x"],
  ["order 17 ", "2079460958", ""],
  ["", "0044 20 79 46 09 58", ""],
  ["(", "4155550132", ")"],
  ["On ", "(415) 555\u20110132", " x12"],
  ["", "1-415-555-0132", ""],
  ["id=", "14155550132", ","],
  ["", "+1 415.555.0132", ""],
  ["", "٤١٥٥٥٥٠١٣٢", ""],
])("masks the number in %s%s%s", (before, spelling, after) => {
  expect(erase(before + spelling + after)).toBe(`${before}[PERSONAL: phone]${after}`);
});

it.each([
  "rosemary_ann.lee@example.com",
  "x.mary_ann.lee@example.com",
  "mary_ann.lee@example.com.au",
  "mary_ann.lee@example.community",
  "(315) 555-0132",
  "41555501329",
  `sha256:${"ab".repeat(12)}4155550132${"c".repeat(30)}`,
])("leaves %s", (text) => expect(erase(text)).toBe(text));

it("gives one entry for every way of typing a value", () => {
  const count = (...values) => new Set(values.map((value) => makeErasure({ value }, key).hash)).size;
  expect(count("+33 6 12 34 56 78", "06.12.34.56.78", "tel:0033612345678", "+33 (0)6 12 34 56 78")).toBe(1);
  expect(count("jo@example.com", " Jo Lee <JO@example.com>\n", "mailto:jo+a@example.com")).toBe(1);
});

it.each([
  { value: "" },
  { value: "Jo Lee" },
  { value: "12345" },
  { value: "+44 20 79" },
  { value: "jo@example.com, al@example.com" },
  { value: "jo@example.com", reference: "for JO at example.com" },
  { value: "+1 415 555 0132", reference: "case 4155550132" },
])("refuses %j", (typed) => expect(makeErasure(typed, key)).toEqual({ fault: expect.any(String) }));

it("stops a run with another key", () => {
  expect(createErasureFinder(EMPTY_POLICY, key)).toBeUndefined();
  expect(() => createErasureFinder(erasing("jo@example.com"), workspaceKey("other"))).toThrow(
    `policy: erasures.0.key_id: this erasure was made with the key ${key.id}`,
  );
});

it("tightens when added, loosens when dropped, and reaches every assistant", () => {
  const policy = erasing("jo@example.com");
  expect(loosenings(EMPTY_POLICY, policy)).toEqual([]);
  expect(loosenings(policy, EMPTY_POLICY)).toEqual([expect.stringContaining("drops an erasure")]);
  expect(applyPolicyEdits(policy, diffPolicies(policy, EMPTY_POLICY)).policy).toStrictEqual(EMPTY_POLICY);
  const whole = { ...policy, assistants: { staff: { audience: "internal" } } };
  expect(flatPolicy(whole, "staff").erasures).toEqual(policy.erasures);
});

it.each(["1", "1 ", "a@", "a.", " at a.b"])("reads a long run of %j", (unit) => {
  const text = unit.repeat(20_000);
  expect(erase(text)).toBe(text);
});
