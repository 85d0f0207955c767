import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pipeline as machine, policyText, TODAY } from "../../../test/support/check.ts";
import { connected } from "../../../test/support/connected.ts";
import { githubToken } from "../../../test/support/credentials.ts";
import { databaseBytes } from "../../../test/support/database-bytes.ts";
import { tempFolder } from "../../../test/support/files.ts";
import { enforce, row } from "../../../test/support/runs.ts";
import { person, useWorkspace } from "../../../test/support/workspace.ts";
import { ListedFiles } from "../../build/listed-files.ts";
import { workspaceKey } from "../../core/key.ts";
import { parsePolicy } from "../../core/policy/parse-policy.ts";
import { database } from "../db/client.ts";
import { getPlan, getPolicy, getRenewal, listDocuments, listQuarantine, proposeChange } from "../operations.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";

useWorkspace();

const FILES = {
  "help/setup.md": "How to set it up.",
  "help/Makefile": "all:",
  "help/img/logo.png": "x",
  "help/private/deploy.sh": "x",
  "code/main.go": "package main",
  "unlisted/payroll.py": "x",
};

async function inForce() {
  const rows = await database().decision.findMany({ where: { untilRun: null }, include: { document: true } });
  return rows.map(({ document, outcome, state }) => `${document.source}/${document.docId} ${outcome} ${state}`).sort();
}

async function setUp(files = FILES) {
  await enforce({ help: row({ exclude: ["private/**"], requires_published: false }), code: row() });
  const [ci, folder] = [await connected("ci"), tempFolder(files)];
  return { ci, folder, check: (options) => ci.check([], { inputs: [folder], ...options }) };
}

test("files that are no documents are listed by a masked id, and change nothing of the build", async () => {
  const { ci, folder, check } = await setUp({ ...FILES, [`help/${githubToken()}.js`]: "x" });
  const report = await check();
  expect(await inForce()).toEqual([
    "code/main.go not_a_document clear",
    "help/Makefile not_a_document clear",
    "help/[SECRET: github-token].js not_a_document clear",
    "help/img/logo.png not_a_document clear",
    "help/setup.md admitted clear",
  ]);
  for (const hidden of [githubToken(), "payroll", "deploy.sh"]) expect(databaseBytes()).not.toContain(hidden);

  const alone = machine();
  expect(await alone.check([], { inputs: [folder], key: ci.key, policy: await loadStoredPolicy(database()) })).toEqual(
    report,
  );
  expect(report.counts).toMatchObject({ read: 1, quarantined: 0 });
  expect(ci.folder.lines("quarantine")).toEqual([]);
  expect(await database().source.findFirst({ where: { key: "code" } })).toMatchObject({ admitted: 0, held: 0 });
  expect(await database().source.findFirst({ where: { key: "help" } })).toMatchObject({ admitted: 1, held: 0 });

  const [mia, { id: run }] = [await person("mia", "maintainer"), await database().run.findFirst()];
  const { items, counts } = await mia.run(listQuarantine, { run });
  expect([items, counts]).toEqual([[], { not_a_document: 4 }]);
  expect((await mia.run(listQuarantine, { run, reason: "not_a_document" })).items).toHaveLength(4);
  expect((await mia.run(listDocuments, { show: "out" })).items).toEqual([]);
  expect((await mia.run(listDocuments, { reason: "not_a_document" })).items).toHaveLength(4);
});

test("they come and go with their files, unseen by a partial run, a plan and a renewal", async () => {
  const { folder, check } = await setUp({ "help/setup.md": "How.", "help/Makefile": "x", "code/main.go": "x" });
  await check();
  const before = await database().decision.findMany();
  await check();
  await check({ partial: true });
  expect(await database().decision.findMany()).toEqual(before);

  for (const path of ["help/Makefile", "code/main.go"]) rmSync(join(folder, path));
  writeFileSync(join(folder, "help/build.py"), "x");
  await check();
  expect(await inForce()).toEqual(["help/build.py not_a_document clear", "help/setup.md admitted clear"]);

  const mia = await person("mia", "maintainer");
  const { now, documents } = await mia.run(getRenewal, { source: "help" });
  expect([now.held, documents.added.count, documents.gone.count]).toEqual([0, 0, 0]);
  const help = { name: "help", row: (await mia.run(getPolicy)).sources.help };
  const change = await mia.run(proposeChange, { edits: [{ section: "sources", before: help, after: null }] });
  expect((await mia.run(getPlan, change)).counts).toMatchObject({ purged: 1, stays_out: 0, undecided: 0 });
});

test("refusing a source that has only such files withdraws them", async () => {
  const { check } = await setUp({ "help/setup.md": "How.", "code/main.go": "x" });
  await check();
  const sam = await person("sam", "security");
  const before = { name: "code", row: (await sam.run(getPolicy)).sources.code };
  await sam.run(proposeChange, { edits: [{ section: "sources", before, after: null }] });
  expect(await inForce()).toEqual(["help/setup.md admitted clear"]);
});

test("over the limit, the files nearest the top are listed", () => {
  const policy = parsePolicy(policyText({ help: { exclude: ["*.lock"] } }));
  const files = new ListedFiles({ policy, today: TODAY, key: workspaceKey("test") }, 2);
  for (const id of ["a.lock", "a/b/c.go", "a/b/d.go", "a/e.go", "a/b/f.go", "Makefile"]) {
    files.add({ kind: "other", source: "help", id });
  }
  expect(files.verdicts({ isGone: () => true }).map(({ facts }) => facts.id)).toEqual(["Makefile", "a/e.go"]);
  expect(files.warnings[0].message).toMatch(/^of 5 files .* lists the 2 /);
});
