import { describe, expect, it } from "vitest";
import { githubToken } from "../../../test/support/credentials.ts";
import { enforce, gated, page, row, upload } from "../../../test/support/runs.ts";
import { person, pipeline, useWorkspace } from "../../../test/support/workspace.ts";
import { scopeOf, stageEdit } from "../../core/hygiene/stage-edit.ts";
import { database, transaction } from "../db/client.ts";
import { expireText } from "../ledger/expire-text.ts";
import { diffDuplicate, getPlan, listClusters, listProposals, previewStage, proposeChange } from "../operations.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";

useWorkspace();

const FOOTER = "Rate this article.";
const SOURCES = { help: row(), hr: row({ decision: "refused" }) };
const HYGIENE = { quality: { min_words: 5 }, near_duplicates: { floor: 0.9 } };
const proposal = (more = {}) => ({ source: "help", text: FOOTER, documents: 2, examples: ["eu"], ...more });

/** A run that dropped `stub` as too short and `us` for `eu`. */
async function sendRun(proposals = [proposal()]) {
  await person("sam", "security");
  await person("sue", "security");
  await enforce(SOURCES);
  const { report, entries } = await gated(["eu", "us", "stub", "faq/short", "asia"].map((id) => page("help", id)));
  await enforce(SOURCES, { hygiene: HYGIENE });
  const measured = (words, similarity = 0) => ({
    measures: { words, symbol_share: 0, repeated_lines: 0, link_share: 0 },
    resembles: similarity ? { source: "help", id: "eu", similarity } : undefined,
  });
  const text = (raw) => ({ posts: [{ at: "text", authorTrust: "unclassified", raw, projected: raw, edits: [] }] });
  const held = (reason) => ({ hold: { reason, detail: "it was dropped" }, contentHash: undefined });
  const parts = [
    { hygiene: measured(90), disclosure: text("Refunds take 14 days.") },
    { hygiene: measured(90, 0.93), disclosure: text("Refunds take 30 days."), ...held("near_duplicate") },
    { hygiene: measured(2), ...held("low_quality") },
    { hygiene: measured(8) },
    { hygiene: measured(90, 0.8) },
  ];
  const run = {
    report: { ...report, policy_revision: report.policy_revision + 1, hygiene: { casualties: [], proposals } },
    entries: entries.map((entry, index) => ({ ...entry, ...parts[index] })),
  };
  const sender = await pipeline("ci", "runs:write");
  await upload(sender, run);
  return { run, sender, maintainer: await person("mia", "maintainer") };
}

describe("proposals", () => {
  const stored = async () => (await database().source.findMany()).flatMap(({ proposals }) => proposals ?? []);

  it("are masked, screened, and read only with a trace", async () => {
    const token = githubToken();
    const { maintainer } = await sendRun([proposal({ text: `Use ${token}` }), proposal({ source: "hr" })]);
    expect(await maintainer.run(listProposals)).toMatchObject([{ source: "help", documents: 2, examples: ["eu"] }]);
    expect(JSON.stringify(await stored())).not.toContain(token);
    expect(await database().auditEntry.count({ where: { action: "raw-text.read-proposals" } })).toBe(1);
    await expect((await person("al", "auditor")).run(listProposals)).rejects.toMatchObject({ code: "forbidden" });
  });

  it("go with the next run, come back with their own, and expire", async () => {
    const { run, sender, maintainer } = await sendRun();
    await upload(sender, { ...run, report: { ...run.report, hygiene: undefined } });
    expect(await stored()).toEqual([]);
    await upload(sender, run);
    expect(await maintainer.run(listProposals)).toHaveLength(1);
    await database().run.updateMany({ data: { sentAt: new Date(0) } });
    expect(await maintainer.run(listProposals)).toEqual([]);
    while (await transaction(expireText));
    expect(await stored()).toEqual([]);
  });
});

it("previews the casualties of each class, also under a source's override", async () => {
  const { maintainer } = await sendRun();
  const settings = { min_words: "10", max_casualty_rate: "50%", classes: [{ name: "FAQ", patterns: ["faq/**"] }] };
  const { classes, histograms } = await maintainer.run(previewStage, { stage: "quality", settings });
  expect(classes).toMatchObject([
    { name: "FAQ", considered: 1, dropped: 1, isOverLimit: true, examples: [{ id: "faq/short" }] },
    { name: "help", considered: 5, dropped: 2, isOverLimit: false },
  ]);
  expect(histograms.min_words.slice(0, 3)).toEqual([1, 0, 1]);
  const override = { stage: "near_duplicates", source: "help", settings: { floor: 0.75, exempt: ["us"] } };
  expect((await maintainer.run(previewStage, override)).classes).toMatchObject([{ considered: 5, unknown: 3 }]);
});

it("lists a cluster, and compares a copy with its survivor", async () => {
  const { maintainer } = await sendRun();
  const { items } = await maintainer.run(listClusters);
  expect(items).toMatchObject([{ survivor: { id: "eu" }, count: 1, dropped: [{ id: "us", similarity: 0.93 }] }]);
  const { parts } = await maintainer.run(diffDuplicate, { entry: items[0].dropped[0].entry });
  expect(parts.filter(({ only }) => only)).toEqual([
    { only: "survivor", text: "14" },
    { only: "duplicate", text: "30" },
  ]);
  expect(await database().auditEntry.count({ where: { action: "raw-text.read-diff" } })).toBe(1);
});

describe("the impact plan", () => {
  const UNDECIDED = ["eu", "us", "faq/short", "asia"].map((id) => `undecided ${id}`);
  const withRow = (more) => ({
    section: "sources",
    before: { name: "help", row: row() },
    after: { name: "help", row: row(more) },
  });
  it.each([
    ["a higher minimum", (all) => stageEdit(all, "quality", { min_words: 10 }), ["purged faq/short"], []],
    ["no quality", (all) => stageEdit(all, "quality", undefined), ["undecided stub"], ["similarity", "displaced"]],
    [
      "a lower floor",
      (all) => stageEdit(all, "near_duplicates", { floor: 0.75 }),
      UNDECIDED,
      ["similarity", "survivor", "displaced"],
    ],
    [
      "a row without near-duplicates",
      () => withRow({ hygiene: { near_duplicates: false } }),
      ["enters us"],
      ["displaced"],
    ],
    ["another owner", () => withRow({ owner: "web@example.com" }), [], []],
    [
      "an excluded survivor",
      () => withRow({ exclude: ["eu"] }),
      ["purged eu", "undecided us"],
      ["survivor", "displaced"],
    ],
  ])("foresees %s", async (_, editOf, moves, unknowns) => {
    const { maintainer } = await sendRun();
    // The second edit loosens, so that the change waits.
    const edits = [editOf(scopeOf(await loadStoredPolicy(database()), undefined))];
    edits.push({ section: "sources", before: null, after: { name: "blog", row: row() } });
    const plan = await maintainer.run(getPlan, { id: (await maintainer.run(proposeChange, { edits })).id });
    expect(plan.documents.map(({ move, id }) => `${move} ${id}`)).toEqual(moves);
    expect(Object.keys(plan.unknowns)).toEqual(unknowns);
  });
});
