import { expect, test } from "vitest";
import { applyPolicyEdits, diffPolicies } from "./edits.ts";
import { hygieneOf } from "./hygiene.ts";
import { loosenings } from "./loosenings.ts";
import { parsePolicy } from "./parse-policy.ts";
import { writePolicy } from "./write-policy.ts";

const policy = (hygiene, own = "{}") =>
  parsePolicy(
    `format: 1\nsources:\n  faq: { decision: allow, owner: a, review_by: 2031-01-01, hygiene: ${own} }\nhygiene:\n  ${hygiene}\n`,
  );

test("a row overrides the policy key by key, and can turn a stage off or on", () => {
  const parsed = policy(
    "{ quality: { min_words: 20, max_casualty_rate: 20% }, near_duplicates: {} }",
    "{ quality: { min_words: 5 }, near_duplicates: off, coverage: { max_shrink: 0.1 } }",
  );
  expect(hygieneOf(parsed, parsed.sources.faq)).toEqual({
    quality: { min_words: 5, max_casualty_rate: 0.2 },
    coverage: { max_shrink: 0.1 },
  });
  expect(parsePolicy(writePolicy(parsed, "yaml"))).toEqual(parsed);
});

test.each([
  ["near_duplicates: { floor: 90 }", "policy:5: hygiene.near_duplicates.floor: must be a number from 0.5 to 1"],
  ['quality: { exempt: ["faq/[a"] }', "policy:5: hygiene.quality.exempt.0: has a bracket or brace that is not closed"],
  ["quality: { min_word: 3 }", 'did you mean "min_words"?'],
  ["coverage: { required: [{ id: a.md }] }", "policy:5: hygiene.coverage.required.0.source: is required"],
])("%s is refused with its line", (hygiene, message) => expect(() => policy(hygiene)).toThrow(message));

test.each([
  ["{}", "quality: { min_words: 20 }"],
  ["quality: { min_words: 20 }", "quality: { min_words: 30 }"],
  ['quality: { min_words: 20, exempt: ["a"] }', "quality: { min_words: 20 }"],
  ["near_duplicates: {}", "near_duplicates: { floor: 0.8 }"],
  ["coverage: { max_shrink: 0.5 }", "coverage: { max_shrink: 0.1, required: [{ source: faq, id: a }] }"],
])("from %s to %s only tightens, and the way back does not", (...settings) => {
  const [before, after] = settings.map((hygiene) => policy(hygiene));
  expect(applyPolicyEdits(before, diffPolicies(before, after)).policy).toEqual(after);
  expect(loosenings(before, after)).toEqual([]);
  expect(loosenings(after, before)).toHaveLength(1);
});
