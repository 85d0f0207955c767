import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { rowFor, withRowFor } from "./assistant-rows.ts";
import { flatPolicy } from "./assistants.ts";
import { describeFields } from "./describe.ts";
import { applyPolicyEdits, diffPolicies } from "./edits.ts";
import { loosenings } from "./loosenings.ts";
import { parsePolicy } from "./parse-policy.ts";
import { rebaseEdits } from "./rebase-edits.ts";
import { flatRowSchema, policySchema, sourceRowSchema } from "./schema.ts";
import { writePolicy } from "./write-policy.ts";

const ROW = { decision: "allow", requires_published: true, owner: "docs@example.com", review_by: "2031-06-30" };
const MARKED = { decision: "conditional", condition: { marker: "external_ok" } };
const BOTH = { staff: { audience: "internal" }, support: { audience: "public" } };
const named = (sources, more = {}) => policySchema.parse({ format: 1, assistants: BOTH, sources, ...more });
const unnamed = (sources) => policySchema.parse({ format: 1, sources });
const wiki = (assistants, more = {}) => ({ wiki: { ...ROW, ...more, assistants } });

describe("a file", () => {
  const TOP = "assistants: { staff: { audience: internal } }";
  const file = (top, own, name = "wiki", decision = "allow") =>
    `format: 1\n${top}\nsources:\n  ${name}:\n    decision: ${decision}\n    owner: me\n    review_by: 2031-06-30\n    assistants:\n      ${own}\n`;
  const many = Array.from({ length: 21 }, (_, index) => `a${index}: { audience: public }`).join(", ");

  test.each([
    [file(TOP, "staf: {}"), ':9: sources.wiki.assistants.staf: there is no assistant "staf"; the assistants are staff'],
    [file(TOP, "constructor: {}"), 'there is no assistant "constructor"'],
    [file("", "staff: {}"), "sources.wiki.assistants: the policy names no assistants"],
    [file(TOP, "staff: { decision: conditional }"), "assistants.staff.condition: a conditional source needs"],
    [file(TOP, "staff: { condition: { marker: ok } }"), "assistants.staff.condition: has no effect"],
    [file(TOP, "staff: { decision: allow }", "slack/*", "refused"), "staff.decision: a wildcard may only refuse"],
    [file(TOP, "staff:"), ":9: sources.wiki.assistants.staff: has no value; write {}"],
    [file(TOP, "staff: { decision: }"), "staff.decision: has no value"],
    [file(TOP, "staff: { decison: refused }"), 'did you mean "decision"?'],
    [file(TOP, "- staff"), "must be a mapping such as { staff: {} }"],
    [file("assistants: { staff: }", "staff: {}"), "assistants.staff: has no value"],
    [file("assistants: {}", "staff: {}"), "assistants: must name an assistant, or be left out"],
    [file(`assistants: { ${many} }`, "a1: {}"), "at most 20 assistants"],
  ])("is refused, case %#", (source, message) => expect(() => parsePolicy(source)).toThrow(message));

  test("without assistants is written without them", () => {
    const { policy } = applyPolicyEdits(unnamed({ wiki: ROW }), []);
    expect(writePolicy(policy, "yaml")).not.toContain("assistants");
  });
});

describe("a flat policy", () => {
  const refusal = { ...ROW, decision: "refused", reason: "Private." };
  const required = ["wiki", "hr", "misspelt"].map((source) => ({ source, id: "a.md" }));
  const policy = named(
    {
      ...wiki({ staff: {}, support: MARKED }),
      hr: { ...refusal, assistants: { staff: { decision: "allow" } } },
      legal: { ...refusal, assistants: { staff: {} } },
      "slack/*": refusal,
      unlisted: ROW,
    },
    { hygiene: { coverage: { required } } },
  );

  test("has only the rows that reach its assistant", () => {
    expect(flatPolicy(policy, "staff").sources).toEqual({ wiki: ROW, hr: ROW, legal: refusal, "slack/*": refusal });
    expect(flatPolicy(policy, "support").sources).toEqual({
      wiki: { ...ROW, ...MARKED, deny_markers: ["confidential", "do-not-index", "internal"] },
      "slack/*": refusal,
    });
    expect(JSON.stringify(flatPolicy(policy, "support"))).not.toMatch(/assistants|staff|"hr"/);
    expect(flatPolicy(policy, "gone")).toEqual(unnamed({}));
  });

  test("requires no document of another assistant's source", () => {
    const sourcesOf = (name) => flatPolicy(policy, name).hygiene.coverage.required.map(({ source }) => source);
    expect(sourcesOf("staff")).toEqual(["wiki", "hr", "misspelt"]);
    expect(sourcesOf("support")).toEqual(["wiki", "misspelt"]);
  });
});

test("setting one assistant's row gives it exactly that, and changes nobody else's", () => {
  const names = ["a", "b", "c"];
  const flat = fc
    .record(
      {
        decision: fc.constantFrom("allow", "conditional", "refused"),
        condition: fc.constantFrom({ marker: "x" }, { max_age_days: 3 }),
        reason: fc.constantFrom("one", "two"),
        statuses: fc.constantFrom(["published", "unknown"], ["published", "draft", "unknown", "archived"]),
        requires_published: fc.boolean(),
        include_archived: fc.boolean(),
        owner: fc.constantFrom("kim", "lee"),
        review_by: fc.constantFrom("2031-01-01", "2032-01-01"),
        exclude: fc.constantFrom(["x"], ["y"]),
        hygiene: fc.constant({ quality: false }),
      },
      { requiredKeys: ["decision", "owner", "review_by"] },
    )
    .map((row) => flatRowSchema.safeParse(row).data);
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom(...names), flat), { maxLength: 8 }), (steps) => {
      const expected = {};
      let row;
      for (const [name, own] of steps) {
        expected[name] = own;
        row = withRowFor(row, names, name, own);
        expect(JSON.stringify(row && sourceRowSchema.parse(row))).toBe(JSON.stringify(row));
        for (const one of names) expect(JSON.stringify(row && rowFor(row, one))).toBe(JSON.stringify(expected[one]));
      }
    }),
    { numRuns: 1000 },
  );
});

describe("a change", () => {
  const staffOnly = named(wiki({ staff: {} }));
  const both = named(wiki({ staff: {}, support: {} }));

  test.each([
    ["narrowing for one", both, named(wiki({ staff: {}, support: MARKED })), []],
    ["taking a source from one", both, staffOnly, []],
    [
      "a list that drops a public audience's default",
      both,
      named(wiki({ staff: {}, support: {} }, { deny_markers: ["confidential", "do-not-index"] })),
      ["wiki for support: lets in documents marked internal"],
    ],
    ["reaching another", staffOnly, both, ["wiki for support: allows the source"]],
    [
      "a shared key",
      named(wiki({ staff: {}, support: { requires_published: true } })),
      named(wiki({ staff: {}, support: { requires_published: true } }, { requires_published: false })),
      ["wiki for staff: lets in drafts and documents of unknown status"],
    ],
    ["naming the present assistant", unnamed({ wiki: ROW }), staffOnly, []],
    [
      "naming two that both get everything",
      unnamed({ wiki: ROW }),
      both,
      ["wiki for staff: allows the source", "wiki for support: allows the source"],
    ],
    ["naming none again", staffOnly, unnamed({ wiki: ROW }), [expect.stringContaining("names none")]],
    [
      "another audience",
      staffOnly,
      named(wiki({ staff: {} }), { assistants: { ...BOTH, staff: { audience: "public" } } }),
      ["staff: changes who gets its answers"],
    ],
  ])("is judged for each assistant: %s", (_, before, after, ways) => {
    expect(loosenings(before, after)).toEqual(ways);
    expect(applyPolicyEdits(before, diffPolicies(before, after))).toEqual({ policy: after, conflicts: [] });
  });

  test("of one assistant's row conflicts only with another change of that", () => {
    const entry = (more) => ({ name: "wiki", row: flatRowSchema.parse({ ...ROW, ...more }) });
    const edit = { section: "sources", assistant: "support", before: entry(), after: entry(MARKED) };
    expect(applyPolicyEdits(named(wiki({ staff: { owner: "kim" }, support: {} })), [edit]).conflicts).toEqual([]);
    const moved = named(wiki({ staff: {}, support: { owner: "kim" } }));
    expect(applyPolicyEdits(moved, [edit]).conflicts).toEqual([edit]);
    expect(rebaseEdits(moved, [edit]).edits).toMatchObject([
      { assistant: "support", after: entry({ ...MARKED, owner: "kim" }) },
    ]);
  });

  test("is described by what it does to each", () => {
    const [edit] = diffPolicies(both, named(wiki({ staff: {}, support: MARKED })));
    expect(describeFields(edit)).toEqual([
      { field: "Decision for support", before: "Allowed", after: "Conditional" },
      { field: "Condition for support", after: "marked external_ok" },
    ]);
  });
});
