import { expect, test } from "vitest";
import { flatPolicy } from "./assistants.ts";
import { applyPolicyEdits, diffPolicies } from "./edits.ts";
import { rebaseEdits } from "./rebase-edits.ts";
import { policySchema } from "./schema.ts";

const ROW = { decision: "allow", owner: "docs@example.com", review_by: "2031-06-30" };
const blocks = (...texts) => ({ hygiene: { boilerplate: texts.map((text) => ({ text })) } });
const policyWith = (row, more) =>
  policySchema.parse({ format: 1, sources: row ? { wiki: { ...ROW, ...row } } : {}, ...blocks("P", "Q"), ...more });

function rebase(base, ours, theirs, more = {}) {
  const current = policyWith(theirs, more);
  const { edits, overwritten } = rebaseEdits(current, diffPolicies(policyWith(base, more), policyWith(ours, more)));
  return { policy: policySchema.parse(applyPolicyEdits(current, edits).policy), overwritten };
}

const marked = (condition) => ({ decision: "conditional", condition });
const [kim, lee] = [{ login: "kim" }, { login: "lee" }];
const quality = { quality: { min_words: 5 } };

// prettier-ignore
test.each([
  ["two first exclusions", {}, { exclude: ["a"] }, { exclude: ["b"] }, { exclude: ["b", "a"] }],
  ["the last exclusion dropped, another added", { exclude: ["a"] }, {}, { exclude: ["a", "b"] }, { exclude: ["b"] }],
  ["an exclusion added, the last dropped", { exclude: ["a"] }, { exclude: ["a", "b"] }, {}, { exclude: ["b"] }],
  ["one row added twice", null, { exclude: ["a"] }, { exclude: ["b"] }, { exclude: ["b", "a"] }],
  ["collaborators", { collaborators: [kim] }, { collaborators: [kim, lee] }, { collaborators: [{ ...kim, id: 7 }] }, { collaborators: [{ ...kim, id: 7 }, lee] }],
  ["two conditions", {}, marked({ marker: "ok" }), marked({ max_age_days: 9 }), marked({ marker: "ok", max_age_days: 9 })],
  ["two blocks flagged", {}, blocks("P", "Q", "A"), blocks("P", "Q", "B"), blocks("P", "Q", "B", "A")],
  ["two of the policy's blocks unflagged", {}, blocks("P"), blocks("Q"), blocks()],
  ["the last override dropped, another added", blocks("A"), {}, { hygiene: { ...blocks("A").hygiene, ...quality } }, { hygiene: quality }],
  ["an exclusion in a row that was refused", {}, { exclude: ["a"] }, { decision: "refused" }, { decision: "refused", exclude: ["a"] }],
])("both edits stay: %s", (_, base, ours, theirs, merged) => {
  expect(rebase(base, ours, theirs)).toEqual({ policy: policyWith(merged), overwritten: [] });
});

// prettier-ignore
test.each([
  ["wiki (owner)", {}, { owner: "a" }, { owner: "b" }],
  ["wiki (decision)", {}, marked({ marker: "ok" }), { decision: "refused", reason: "No." }],
  ["wiki (decision)", { decision: "refused" }, {}, marked({ marker: "ok" })],
  ["wiki (condition)", marked({ marker: "ok" }), marked({ marker: "fine" }), {}],
  ["wiki", {}, { owner: "a" }, null],
  ["wiki", {}, null, { owner: "b" }],
])("where both changed one thing, the edit wins and says so: %s", (label, base, ours, theirs) => {
  expect(rebase(base, ours, theirs)).toEqual({ policy: policyWith(ours), overwritten: [label] });
});

test("an edit of a shared key reaches an assistant that has got its own meanwhile", () => {
  const assistants = { staff: { audience: "internal" }, support: { audience: "public" } };
  const both = { assistants: { staff: {}, support: {} } };
  const theirs = { assistants: { staff: {}, support: { exclude: ["b"] } } };
  const { policy } = rebase(both, { ...both, exclude: ["a"] }, theirs, { assistants });
  expect(flatPolicy(policy, "staff").sources.wiki.exclude).toEqual(["a"]);
  expect(flatPolicy(policy, "support").sources.wiki.exclude).toEqual(["b", "a"]);
});
