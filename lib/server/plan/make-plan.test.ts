import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { pipeline as checks, record, thread, TODAY } from "../../../test/support/check.ts";
import { githubToken, randomText } from "../../../test/support/credentials.ts";
import { enforce, row, upload } from "../../../test/support/runs.ts";
import { person, pipeline, useWorkspace } from "../../../test/support/workspace.ts";
import { runPlan } from "../../build/run-plan.ts";
import { workspaceKey } from "../../core/key.ts";
import { headline } from "../../core/plan/describe-plan.ts";
import { policySchema } from "../../core/policy/schema.ts";
import { toRunEntry } from "../../core/run/to-run-entry.ts";
import { FIRST_ASSISTANT } from "../assistants/assistant-of.ts";
import { database } from "../db/client.ts";
import { getPlan, requestSource } from "../operations.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadWorkspace } from "../workspace/load-workspace.ts";
import { makePlan } from "./make-plan.ts";

useWorkspace();

const REPO = "github/acme/widget";
const SOURCES = { help: row(), faq: row({ exclude: ["old-*"] }), [REPO]: row(), hr: row({ decision: "refused" }) };
const marked = (more = {}) => row({ decision: "conditional", condition: { marker: "External_OK", ...more } });

function documents(seed) {
  const pick = (list, salt) => list[randomText(1, `${seed} ${salt}`).charCodeAt(0) % list.length];
  const pages = Array.from({ length: 150 }, (_, n) =>
    record(`page-${n}`, {
      source_space: ["help", "wiki", "hr"][n % 3],
      status: pick(["published", "published", "draft", "archived", "restricted", "deleted", "unknown"], `s${n}`),
      markers: pick([[], ["external_ok"], ["layoffs", "EXTERNAL_OK"], ["ready"]], `m${n}`),
      updated_at: pick([undefined, "2027-01-20", "2026-03-01"], `d${n}`),
    }),
  );
  const faq = [record("demo", { text: "Use zq_a1b2c3d4e5." }), record("old-1"), record("plain")];
  return [...pages, ...faq.map((page) => ({ ...page, source_space: "faq" }))];
}

const RULES = [{ id: "zq", prefix: "zq_", pattern: "[a-z0-9]{10}", confidence: "medium" }];
const THREADS = [
  thread(1, ["Try Acmeforge."]),
  thread(2, ["See https://docs.example.com/a"]),
  thread(3, ["Mine is zq_f6g7h8i9j0."]),
];

/** Runs the real check and uploads it. `next` plans a policy, and then runs the check under it. */
async function firstRun(records, { sources = SOURCES, more = () => ({}) } = {}) {
  const db = database();
  const key = workspaceKey((await loadWorkspace(db)).key);
  await enforce(sources, { secret_rules: RULES, ...more(key) });
  const before = await loadStoredPolicy(db);
  async function gate(runs, policy, onVerdict = undefined) {
    const threads = join(runs.root, "threads.jsonl");
    writeFileSync(threads, THREADS.map((one) => JSON.stringify(one)).join("\n"));
    const inputs = [runs.input, threads];
    const report = await runs.check(records, { policy, key, inputs, onVerdict });
    const lines = report.ok ? runs.lines("admitted") : [];
    return { report, inputs, admitted: new Map(lines.map((line) => [`${line.source_space}/${line.id}`, line.text])) };
  }
  const entries = [];
  const { report } = await gate(checks(), before, (verdict) => entries.push(toRunEntry(verdict)));
  const sender = await pipeline(`ci ${before.revision}`, "runs:write");
  await upload(sender, { report, entries: entries.filter(Boolean) }, { pipeline: "nightly" });

  const optionsFor = (change) => ({
    ...{ before, key, today: TODAY },
    after: policySchema.parse({ ...before, ...change, sources: { ...before.sources, ...change.sources } }),
  });
  return {
    report,
    key,
    plan: (change) => makePlan(db, FIRST_ASSISTANT, optionsFor(change)),
    async real(change) {
      const runs = checks();
      const first = await gate(runs, before);
      const second = await gate(runs, optionsFor(change).after);
      const now = [...second.admitted];
      return {
        report: second.report,
        enters: now.filter(([id]) => !first.admitted.has(id)).map(([id]) => id),
        reworded: now.filter(([id, text]) => (first.admitted.get(id) ?? text) !== text).map(([id]) => id),
        purges: runs.purges().sort(),
        exact: await runPlan({ ...optionsFor(change), inputs: second.inputs }),
      };
    },
  };
}

const listed = (plan, wanted) =>
  plan.documents
    .filter(({ move }) => move === wanted)
    .map(({ source, id, reason }) => `${source}/${id}${reason ? ` ${reason}` : ""}`)
    .sort();

function waiverOf({ report, key }) {
  const { fingerprint } = report.findings.find(({ places }) => places[0].doc_id === "demo");
  return { source: "faq", document: "demo", fingerprint, key_id: key.id, reason: "A demo.", expires: "2099-01-01" };
}

describe("on unchanged input, the plan equals the next real run", () => {
  it.each([1, 2, 3])("seed %i", { timeout: 60_000 }, async (seed) => {
    const run = await firstRun(documents(seed));
    const changes = [
      { sources: { wiki: row() } },
      { sources: { wiki: marked({ max_age_days: 90, draft_marker: "ready" }) } },
      { sources: { hr: row({ requires_published: false, include_archived: true }) } },
      { sources: { help: marked() } },
      { sources: { help: row({ requires_published: false, exclude: ["page-1*"] }) } },
      { sources: { help: row({ decision: "refused" }), faq: row({ decision: "refused" }) } },
      { sources: { [REPO]: row({ collaborators: [{ login: "stranger" }] }) } },
      { roster: [{ login: "stranger", tier: "owner" }] },
      { denylist: ["Acmeforge"] },
      { allowed_links: ["https://docs.example.com/"] },
      { waivers: [waiverOf(run)] },
    ];
    for (const change of changes) {
      const [plan, real] = [await run.plan(change), await run.real(change)];
      const label = JSON.stringify(change);
      expect(real.enters.length + real.purges.length + real.reworded.length, label).toBeGreaterThan(0);
      for (const made of [plan, real.exact]) {
        expect(made.counts, label).toMatchObject({ enters: real.enters.length, undecided: 0 });
        expect(listed(made, "purged"), label).toEqual(real.purges);
        expect(listed(made, "stays_in"), label).toEqual(real.reworded.sort());
      }
      expect(listed(real.exact, "enters")).toEqual(real.enters.sort());
      for (const { source } of plan.read) {
        const byReason = {};
        for (const { reason, count } of plan.groups.filter((group) => group.source === source && group.reason)) {
          byReason[reason] = (byReason[reason] ?? 0) + count;
        }
        expect(byReason, label).toEqual(real.report.counts.by_source[source].by_reason);
      }
    }
  });
});

it("says what it cannot know, and only then is an estimate", async () => {
  const run = await firstRun(documents(1));
  const unknowns = async (change) => Object.keys((await run.plan(change)).unknowns);
  expect(await run.plan({ sources: { help: marked() } })).toMatchObject({
    estimate: false,
    read: [{ source: "help" }],
  });
  expect(await unknowns({ sources: { wiki: row({ exclude: ["page-1"] }) } })).toEqual(["unscanned", "exclusions"]);
  expect(await run.plan({ sources: { faq: row() } })).toMatchObject({ counts: { undecided: 1 }, estimate: true });
  expect(await unknowns({ sources: { help: row({ origin: "public" }) } })).toEqual(["text"]);
  expect(await unknowns({ secret_rules: [...RULES, { ...RULES[0], id: "other" }] })).toEqual(["secret_rule"]);
  expect(listed(await run.plan({ secret_rules: [] }), "enters")).toEqual(["faq/demo"]);
  expect(await run.plan({ sources: { unmet: row() } })).toMatchObject({ unmet: ["unmet"], read: [] });
});

it("purges a document that loses its waiver", async () => {
  const { report, key } = await firstRun(documents(1));
  const run = await firstRun(documents(1), { more: () => ({ waivers: [waiverOf({ report, key })] }) });
  const plan = await run.plan({ waivers: [] });
  expect(listed(plan, "purged")).toEqual((await run.real({ waivers: [] })).purges);
  expect(plan.unknowns).toEqual({});
});

it("reads a source that is longer than a page", async () => {
  const run = await firstRun(Array.from({ length: 1001 }, (_, n) => record(`page-${n}`)));
  const plan = await run.plan({ sources: { help: marked() } });
  expect([plan.counts.purged, plan.documents.length]).toEqual([1001, 100]);
});

it("counts a request without a word of its source, and lists documents only to those who read runs", async () => {
  const wiki = (id, markers) => record(id, { source_space: "wiki", markers });
  const pages = [wiki("a", ["external_ok"]), wiki("b", ["layoffs", githubToken()]), wiki("c", [])];
  const { report } = await firstRun([...pages, record("d", { status: "draft" })]);
  expect(JSON.stringify(report)).not.toMatch(/layoffs|external_ok|ghp_/);

  const [asker, security] = [await person("ann", "requester"), await person("sam", "security")];
  const { id } = await asker.run(requestSource, { source: "wiki", reason: "For support." });
  expect(headline(await asker.run(getPlan, { id }))).toBe("At most 3 documents enter");
  expect(headline(await security.run(getPlan, { id, row: marked() }))).toBe(
    "At most 1 document enters, 2 stay out because they are not marked External_OK",
  );
  await expect(asker.run(getPlan, { id, row: marked() })).rejects.toThrow("Only the approver");

  const drafts = await asker.run(requestSource, {
    source: "help",
    reason: "Drafts too.",
    statuses: ["draft", "unknown"],
  });
  expect(await asker.run(getPlan, drafts)).toMatchObject({ counts: { enters: 1 }, documents: [] });
  expect((await security.run(getPlan, drafts)).documents).toMatchObject([{ id: "d", move: "enters" }]);
});
