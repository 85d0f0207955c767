import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterEach, describe, expect, test, vi } from "vitest";
import { loadPolicy } from "../lib/build/load-policy.ts";
import { exportsFolder } from "../lib/exports/stored-files.ts";
import { readEntries } from "../lib/server/audit/read-entries.ts";
import { verifyChain } from "../lib/server/audit/verify-chain.ts";
import { restore } from "../lib/server/backup/restore.ts";
import { dataFolder } from "../lib/server/config.ts";
import { closeDatabase, database } from "../lib/server/db/client.ts";
import { keepHouse } from "../lib/server/housekeeping.ts";
import * as ops from "../lib/server/operations.ts";
import { loadStoredPolicy } from "../lib/server/revisions/load-policy.ts";
import { openWorkspace } from "../lib/server/workspace/open-workspace.ts";
import { withExport } from "../lib/sync/built-in/read-export.ts";
import { pipeline, record, TODAY } from "./support/check.ts";
import { tempFolder } from "./support/files.ts";
import { folders, page, site } from "./support/sync-site.ts";
import { person } from "./support/workspace.ts";

const FIXTURES = join(import.meta.dirname, "fixtures");
const RELEASES = readdirSync(FIXTURES).filter((name) => name.startsWith("release-"));
/** Release 0.2 had no `sync`, runners or exports. */
const WITH_RUNNERS = RELEASES.filter((name) => name !== "release-0.2");

afterEach(async () => {
  vi.useRealTimers();
  await closeDatabase();
  vi.unstubAllEnvs();
});

function useData(files = {}) {
  vi.stubEnv("DATABASE_URL", "");
  vi.stubEnv("CORPUSGATE_DATA", tempFolder(files));
}

describe.each(RELEASES)("%s", (release) => {
  const fixture = (name) => join(FIXTURES, release, name);

  async function expectWorkspace() {
    await openWorkspace();
    const db = database();
    expect(await loadStoredPolicy(db)).toMatchObject({ revision: 1, sources: { help: { decision: "allow" } } });
    const { yaml } = await db.revision.findUniqueOrThrow({ where: { number: 1 } });
    expect(yaml).toBe(readFileSync(fixture("policy.yaml"), "utf8"));
    expect(await verifyChain(readEntries(db))).toMatchObject({ count: await db.auditEntry.count() });
    expect(await db.auditEntry.count({ where: { action: "change.approve" } })).toBe(1);

    const reader = await person("reader", "security", "maintainer");
    expect((await reader.run(ops.listRuns)).items).toMatchObject([{ read: 2, admitted: 1, quarantined: 1 }]);
    expect((await reader.run(ops.listChanges)).items.at(-1)).toMatchObject({ id: 1, state: "approved" });
    expect((await reader.run(ops.listDocuments, { q: "unfin" })).items).toMatchObject([{ docId: "unfinished" }]);
    expect(JSON.stringify(await reader.run(ops.listQuarantine, { reason: "status_not_published" }))).toContain(
      "unfinished",
    );
    if (!WITH_RUNNERS.includes(release)) return;
    await expectRunner(reader);
    await expectExport(reader);
  }

  async function expectRunner(reader) {
    expect(await reader.run(ops.listRunners)).toMatchObject([{ destination: "kb", everySeconds: 900 }]);
    expect((await reader.run(ops.getSourceSync, { source: "help" })).destinations).toMatchObject([
      { result: { admitted: 1, held: 1, added: 1 } },
    ]);
    expect((await reader.run(ops.listSources, { q: "plans" })).sources).toMatchObject([{ name: "plans" }]);
  }

  /** An export's files are in the data folder, and neither in the database nor in a backup. */
  async function expectExport(reader) {
    vi.stubEnv("CORPUSGATE_EXPORT_KEY", "test");
    cpSync(fixture("exports"), exportsFolder(dataFolder()), { recursive: true });
    // Exports are kept for 30 days, so the day is that of the oldest fixture that has one.
    vi.useFakeTimers({ toFake: ["Date"], now: new Date("2026-12-31T23:00:00Z"), shouldAdvanceTime: true });
    await keepHouse();
    const { dropped } = await reader.run(ops.getExport, { id: 2 });
    expect(dropped).toMatchObject({ names: ["travel.md"], documents: 1 });
    const readings = [];
    await withExport(dataFolder(), await database().export.findFirstOrThrow(), async (read) => {
      for await (const reading of read(TODAY)) readings.push(reading);
    });
    expect(readings.flatMap(({ document }) => document ?? [])).toMatchObject([
      { source: "travel", text: "Book trains early." },
    ]);
  }

  test("its database opens", async () => {
    useData({ "corpusgate.db": gunzipSync(readFileSync(fixture("corpusgate.db.gz"))) });
    await expectWorkspace();
  });

  test("its backup restores", async () => {
    useData();
    await restore(fixture("workspace.backup"));
    await expectWorkspace();
  });

  test("its policy gates, and a run into its output folder keeps the history", async () => {
    const { out, check, lines, purges } = pipeline();
    cpSync(fixture("out"), out, { recursive: true });
    await check([record("kept"), record("other", { source_space: "unlisted" })], {
      policy: loadPolicy(fixture("policy.yaml")),
    });
    expect(lines("admitted")).toHaveLength(1);
    expect(purges().sort()).toEqual(["help/later-removed gone_from_source", "help/removed gone_from_source"]);
  });
});

describe.each(WITH_RUNNERS)("the sync of %s", (release) => {
  function synced() {
    const project = site({}, { connections: folders("handbook") });
    cpSync(join(FIXTURES, release, "sync"), project.root, { recursive: true });
    return project;
  }

  test("goes on from its state folder, and brings its destination up to date", async () => {
    const project = synced();
    project.remove("handbook/removed.md");
    project.write({ "handbook/edited.md": page("About something else.") });
    expect(await project.sync()).toMatchObject({ code: 0 });
    const report = project.files(".corpusgate/last-reports").find((file) => file.endsWith("report.json"));
    expect(JSON.parse(readFileSync(report, "utf8"))).toMatchObject({
      history: "folder",
      changes: { new: 0, changed: 1, unchanged: 1 },
    });
    expect(project.texts()).toEqual(["About kept.", "About something else."]);
  });

  test("remembers where it delivered", async () => {
    const project = synced();
    project.configure({ destinations: folders("other") });
    expect((await project.sync()).output).toContain("nothing removes what it delivered to the folder kb");
  });
});
