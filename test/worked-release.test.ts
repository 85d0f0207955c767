// A workspace that release 0.2 ran in earnest, beside the answers that 0.2 gave about it.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { confirmOutput } from "../lib/build/confirm-removals.ts";
import { issueToken } from "../lib/server/auth/secret-tokens.ts";
import { restore } from "../lib/server/backup/restore.ts";
import { closeDatabase, database } from "../lib/server/db/client.ts";
import { keepHouse } from "../lib/server/housekeeping.ts";
import { execute } from "../lib/server/operation/execute.ts";
import * as ops from "../lib/server/operations.ts";
import { loadStoredPolicy } from "../lib/server/revisions/load-policy.ts";
import { clientOf } from "./support/api.ts";
import { pipeline as machine } from "./support/check.ts";
import { readJsonLines, tempFolder } from "./support/files.ts";
import { createDatabase } from "./support/postgres.ts";
import { gated, page, upload } from "./support/runs.ts";
import { ON_POSTGRES, person, pipeline } from "./support/workspace.ts";

const fixture = (name) => join(import.meta.dirname, "fixtures", "worked-0.2", name);
const ANSWERS = readJsonLines(fixture("answers.jsonl"));
const PRUNED = "keeps an incident's place whose run was deleted, and takes it for no audit's";

let postgres, sol;
beforeEach(async ({ task }) => {
  // The answers hold the day on which they were given, and what was due or expired then.
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2026-12-31T23:00:00Z"), shouldAdvanceTime: true });
  postgres = ON_POSTGRES ? await createDatabase(process.env.CORPUSGATE_TEST_POSTGRES) : undefined;
  vi.stubEnv("DATABASE_URL", postgres?.url ?? "");
  vi.stubEnv("CORPUSGATE_DATA", tempFolder());
  await restore(fixture(task.name === PRUNED ? "pruned.backup" : "workspace.backup"));
  await keepHouse();
  sol = await person("reader", "security");
});
afterEach(async () => {
  await closeDatabase();
  await postgres?.drop();
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

/** What a release may give in its own way: addresses of single decisions, rows' numbers, advice, and counts of nothing. */
function isOwn([key, item], within, object) {
  if (key === "id") return within === "sources" || "rule" in object;
  if (within === "counts" && "held" in object) return item === 0 || key === "admitted" || key === "mine";
  return ["key", "entry", "run", "mine", "position", "lacks"].includes(key);
}

function comparable(value, within) {
  if (typeof value === "number") return Number(value.toFixed(9));
  if (Array.isArray(value)) return value.map((item) => comparable(item, within));
  if (typeof value !== "object" || value === null) return value;
  const kept = Object.entries(value).filter((entry) => !isOwn(entry, within, value));
  return Object.fromEntries(kept.map(([key, item]) => [key, comparable(item, key)]));
}

/** Release 0.2 also queued what the policy holds as intended. */
function onlyTasks({ items, unlisted, runs, sources }) {
  const isTask = ({ hold }) => !["near_duplicate", "status_not_published"].includes(hold?.reason);
  return { items: items.filter(isTask), unlisted, runs, sources };
}

test("has its open items in groups, and its drafts out of the queue with their notes", async () => {
  const { rows, counts, intended } = await sol.run(ops.listGroups);
  expect(rows.flat().map(({ kind, size }) => `${kind} ${size}`)).toEqual(["secret 1", "signal 1", "link 1", "link 1"]);
  expect(new Set(rows.flat().flatMap(({ name }) => name ?? [])).size).toBe(2);
  expect([counts.open, counts.mine, intended]).toMatchObject([
    3,
    undefined,
    { status_not_published: 2, near_duplicate: 1 },
  ]);
  expect(await sol.run(ops.listNotes, { id: 10 })).not.toEqual([]);
});

test("gives the answers that its own release gave", async () => {
  for (const { operation, input, answer } of ANSWERS.filter(({ operation }) => operation !== "listIndexes")) {
    const expected = comparable(operation === "listQuarantine" && !input.run ? onlyTasks(answer) : answer);
    const now = JSON.parse(JSON.stringify(await sol.run(ops[operation], input)));
    expect.soft(comparable(now), `${operation} ${JSON.stringify(input)}`).toMatchObject(expected);
  }
  const [{ audit, ...before }] = ANSWERS.find(({ operation }) => operation === "listIndexes").answer;
  expect((await sol.run(ops.listIndexes)).indexes).toMatchObject([
    {
      name: "default",
      audits: [audit],
      pipelines: [{ openRemovals: before.openRemovals, removals: comparable(before.removals) }],
    },
  ]);
});

test(PRUNED, async () => {
  await upload(await pipeline("other", "runs:write"), await gated([page("wiki", "a")]));
  expect(await sol.run(ops.getIncident, { id: 1 })).toMatchObject({
    exposure: "never",
    places: [{ docId: "c" }, { docId: "b", state: "clean", runNumber: 3 }],
  });
});

/** The token that sent the fixture's runs. */
async function nightly() {
  const { token, tokenHash } = issueToken();
  await database().apiToken.updateMany({ data: { tokenHash } });
  return { run: (operation, input) => execute(operation, { bearer: token }, input) };
}

async function checkAs(caller, { check, out, lines }) {
  const client = clientOf(caller);
  const key = await client.key();
  const options = { policy: await loadStoredPolicy(database()), key, remote: client.index("default", key) };
  const report = await check(readFileSync(fixture("input.jsonl"), "utf8"), options);
  const offered = lines("admitted").filter(({ change }) => change !== "unchanged");
  return {
    report,
    offered: offered.map(({ id, change }) => `${id} ${change}`),
    confirm: () => confirmOutput(out, { console: client }),
  };
}

test.each([["its output folder"], ["no folder"]])("goes on where it was, with %s", async (given) => {
  const folder = machine();
  if (given !== "no folder") cpSync(fixture("out"), folder.out, { recursive: true });
  const { report, offered, confirm } = await checkAs(await nightly(), folder);
  expect(report).toMatchObject({ ok: true, history: given === "no folder" ? "console" : "folder" });
  expect(offered).toEqual(["edited changed", "cleaned changed", "added new", "leaky changed"]);
  expect(folder.purges()).toEqual(["help/removed gone_from_source"]);
  await confirm();

  expect((await sol.run(ops.listFindings)).items).toEqual([]);
  expect((await sol.run(ops.getIncident, { id: 2 })).places).toMatchObject([{ docId: "leaky", state: "clean" }]);
  expect((await sol.run(ops.listQuarantine)).items.map(({ docId }) => docId)).toEqual(["issues/7", "issues/3"]);
  const { lastRun, standing } = await sol.run(ops.getOverview);
  expect(lastRun).toMatchObject({ ok: true, complete: true });
  expect(standing.stores.flatMap(({ doubts }) => doubts).filter(({ count }) => count)).toEqual([
    { kind: "audit_found", count: 1 },
  ]);
  expect((await sol.run(ops.listIndexes)).indexes).toMatchObject([{ pipelines: [{ name: "nightly", confirmed: 12 }] }]);
});

test("a new token with a new folder does not take the history over", async () => {
  const { offered } = await checkAs(await pipeline("other", "runs:write"), machine());
  expect(offered.filter((line) => line.endsWith(" new"))).toHaveLength(12);
});

test("each row of an upgraded workspace leads to the revision that last altered it", async () => {
  const decided = (await sol.run(ops.listSources)).sources.filter(({ row }) => row);
  expect(decided.length).toBeGreaterThan(0);
  for (const { name, row } of decided) {
    const { history } = await sol.run(ops.getSource, { name });
    expect(history).toMatchObject({ isPartial: false, latest: { after: row.decision, revision: expect.any(Number) } });
  }
});
