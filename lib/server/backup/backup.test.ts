import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { tempFolder } from "../../../test/support/files.ts";
import { createDatabase, postgresPrograms, startPostgres } from "../../../test/support/postgres.ts";
import { enforce, gated, page, row, upload } from "../../../test/support/runs.ts";
import { person, pipeline } from "../../../test/support/workspace.ts";
import { appendAudit } from "../audit/append-audit.ts";
import { readEntries } from "../audit/read-entries.ts";
import { verifyChain } from "../audit/verify-chain.ts";
import { closeDatabase, database, transaction } from "../db/client.ts";
import { Prisma } from "../db/generated/client.ts";
import { openWorkspace } from "../workspace/open-workspace.ts";
import { backUp } from "./back-up.ts";
import { restore } from "./restore.ts";

afterEach(async () => {
  await closeDatabase();
  vi.unstubAllEnvs();
});

/** Serves every SQLite file here, since a new Prisma client compiles every query again. */
let sqliteClient;

async function switchTo(url = "") {
  await closeDatabase();
  vi.stubEnv("CORPUSGATE_DATA", join(tempFolder(), "data"));
  vi.stubEnv("DATABASE_URL", url);
  if (!url) globalThis.corpusgateDatabase = sqliteClient ??= database();
}

const addNotice = (text) => database().notice.create({ data: { kind: "test", text, path: "/" } });

const scalarsOf = (row) => String(Object.values(row).filter((value) => typeof value !== "object"));

/** Every row of every model, as the console reads it. They are sorted, since comparing sets takes quadratic time. */
async function everything() {
  const tables = {};
  for (const name of Object.keys(Prisma.ModelName)) {
    const rows = await database()[name[0].toLowerCase() + name.slice(1)].findMany();
    tables[name] = rows.sort((a, b) => (scalarsOf(a) < scalarsOf(b) ? -1 : 1));
  }
  return tables;
}

async function backedUpWorkspace() {
  await switchTo();
  await openWorkspace();
  await person("zoë", "admin");
  await enforce({ help: row() });
  const documents = Array.from({ length: 250 }, (_, index) => page("help", `"é\\😀 ${index}`));
  await upload(await pipeline("ci", "runs:write"), await gated([page("help", "a"), ...documents]));
  const [hash, { id: pipelineId }] = ["e".repeat(32), await database().pipeline.findFirst()];
  await database().erasureProof.create({ data: { pipelineId, hash, fromRun: 1, confirmedAt: new Date() } });
  await database().erasureSighting.create({ data: { pipelineId, hash, documentId: 1 } });
  await database().workspace.updateMany({ data: { erasing: { sweep: 1, after: 2 } } });
  const source = { key: "help", name: "help", connection: "wiki", result: { errors: ["é"] }, runOrder: { create: {} } };
  const runner = { tokenId: "t", assistantId: 1, destination: "kb", everySeconds: 60, watches: true, errors: [] };
  await database().runner.create({ data: { ...runner, seenAt: new Date(), sources: { create: source } } });
  await database().surveyOrder.create({ data: { key: "help", name: "help" } });
  await addNotice('["looks like JSON"]\r\n\u2028\uffff0 and on');
  const { id: deletedId } = await addNotice("deleted");
  await database().notice.delete({ where: { id: deletedId } });
  const file = join(tempFolder(), "workspace.backup");
  await backUp(file);
  return { file, deletedId, rows: await everything() };
}

async function expectRestored({ rows, deletedId }) {
  expect(await everything()).toEqual(rows);
  expect(await verifyChain(readEntries(database()))).toMatchObject({ count: rows.AuditEntry.length });
  const [user] = rows.User;
  expect(await database().user.count({ where: { createdAt: user.createdAt } })).toBe(1);
  await expect(database().revision.deleteMany()).rejects.toThrow();
  expect((await addNotice("next")).id).toBe(deletedId + 1);
}

test("a restored workspace has every row, and goes on where it was", async () => {
  const original = await backedUpWorkspace();
  expect(original.rows.Decision.length).toBeGreaterThanOrEqual(250);
  if (process.platform !== "win32") expect(statSync(original.file).mode & 0o777).toBe(0o600);
  await switchTo();
  await restore(original.file);
  await expectRestored(original);
});

test.skipIf(!postgresPrograms())("a workspace moves from SQLite to PostgreSQL, and back", async () => {
  const server = await startPostgres();
  onTestFinished(server.stop);
  const original = await backedUpWorkspace();
  await switchTo((await createDatabase(server.url)).url);
  writeFileSync(`${original.file}.cut`, readFileSync(original.file).subarray(0, -4));
  await expect(restore(`${original.file}.cut`)).rejects.toThrow("cut short");
  await restore(original.file);
  await expect(restore(original.file)).rejects.toThrow("is not empty");
  await backUp(`${original.file}.2`);
  await expectRestored(original);
  const orphan = { tokenHash: "none", userId: "nobody", expiresAt: new Date() };
  await expect(database().session.create({ data: orphan })).rejects.toThrow(/foreign key/i);

  await switchTo();
  await restore(`${original.file}.2`);
  await expectRestored(original);

  const { id } = await addNotice("before\0after");
  await backUp(`${original.file}.3`);
  await switchTo((await createDatabase(server.url)).url);
  await restore(`${original.file}.3`);
  expect(await database().notice.findUnique({ where: { id } })).toMatchObject({ text: "before\0after" });
});

test("a backup taken during writes shows one moment", async () => {
  const { file } = await backedUpWorkspace();
  let isDone = false;
  const backup = backUp(`${file}.2`).finally(() => (isDone = true));
  while (!isDone) {
    await transaction(async (tx) => {
      await appendAudit(tx, { label: "test" }, { action: "test.write", subject: "pair" });
      await tx.writingTask.create({
        data: { key: `${await tx.writingTask.count()}`, question: "", archives: [], leads: [] },
      });
    });
    await new Promise(setImmediate);
  }
  await backup;
  await switchTo();
  await restore(`${file}.2`);
  expect(await database().writingTask.count()).toBe(await database().auditEntry.count({ where: { subject: "pair" } }));
});

test("refuses a file that is not whole or is of a later release, and leaves the database empty", async () => {
  const original = await backedUpWorkspace();
  const bytes = readFileSync(original.file);
  const text = gunzipSync(bytes).toString();
  const cases = [
    [bytes.subarray(0, bytes.length / 2), "cut short"],
    [bytes.subarray(0, -4), "cut short"],
    [bytes.map((byte, index) => (index === bytes.length - 6 ? ~byte : byte)), "damaged"],
    [gzipSync(text.replace(/.*\n$/, "")), "cut short"],
    [gzipSync(text.replace(/^\[.*\n/m, "")), "cut short"],
    ["", "not a file of corpusgate backup"],
    [text, "not a file of corpusgate backup"],
    [gzipSync(text.replace('"format":1', '"format":2')), "later release"],
    [gzipSync(text.replace('"migrations":[', '"migrations":["9999_later",')), "later release"],
    [gzipSync(text.replace(/^\["[^"]+"(?=,"zoë@)/m, '["other"')), "links between its rows"],
  ];
  await switchTo();
  for (const [content, cause] of cases) {
    writeFileSync(`${original.file}.bad`, content);
    await expect(restore(`${original.file}.bad`)).rejects.toThrow(cause);
  }
  await expect(restore(`${original.file}.none`)).rejects.toThrow("cannot be read: no such file");
  await restore(original.file);
  await expectRestored(original);
});

test("overwrites neither a workspace nor a file, and backs up no missing database", async () => {
  const { file, rows } = await backedUpWorkspace();
  await expect(restore(file)).rejects.toThrow("is not empty");
  await expect(backUp(file)).rejects.toThrow("already exists");
  await expect(backUp(join(`${file}.none`, "backup"))).rejects.toThrow("cannot be written");
  expect(await everything()).toEqual(rows);
  await switchTo();
  await expect(backUp(`${file}.2`)).rejects.toThrow("does not exist");
  expect(existsSync(process.env.CORPUSGATE_DATA)).toBe(false);
  expect(readdirSync(dirname(file))).toEqual(["workspace.backup"]);
});
