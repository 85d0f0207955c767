import { existsSync, mkdirSync, readdirSync, truncateSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { stated } from "../../../test/limits/stated.ts";
import { record } from "../../../test/support/check.ts";
import { githubToken } from "../../../test/support/credentials.ts";
import { contentsOf, tempFolder, toJsonLines } from "../../../test/support/files.ts";
import { zipOf } from "../../../test/support/office.ts";
import { person, useWorkspace } from "../../../test/support/workspace.ts";
import { statusesOf } from "../../core/policy/statuses.ts";
import { surveyNextExport } from "../../sync/built-in/survey-export.ts";
import { answersFor } from "../built-in/answer-runner.ts";
import { dataFolder } from "../config.ts";
import { database } from "../db/client.ts";
import { keepHouse } from "../housekeeping.ts";
import { execute } from "../operation/execute.ts";
import * as operations from "../operations.ts";

const [MAX_EXPORT_BYTES, MAX_EXPORT_FILES, NAME_BYTES] = stated("A dropped export");
const [MAX_STORED_BYTES, MAX_STORED_EXPORTS, EXPORT_MS, DRAFT_MS, MAX_DRAFTS] = stated("Stored exports");

useWorkspace();

let rui, sam, serve;
beforeEach(async () => {
  vi.stubEnv("CORPUSGATE_EXPORT_KEY", "a key for these tests");
  [rui, sam] = [await person("rui", "requester"), await person("sam", "security")];
  serve = answersFor({ console: "", data: dataFolder(), assistants: [{ id: 1, name: null }] }, () => {});
});
afterEach(() => vi.unstubAllEnvs());

const PAGES = { "leave.md": "Leave is 30 days.", "travel.md": "Book trains early." };
const root = () => join(dataFolder(), "exports");
const stored = () => (existsSync(root()) ? readdirSync(root()) : []);
const begin = (who, files) => who.run(operations.beginExport, { files });
const put = (who, id, index, text) =>
  who.run(operations.putExportFile, { id, index, stream: new Blob([text]).stream() });
const shown = async (id) => (await rui.run(operations.getExport, { id })).dropped;
const approve = (id, version = 1, who = sam) => who.run(operations.approveChange, { id, version });
const survey = () => surveyNextExport(serve, dataFolder());

async function upload(files, who = rui) {
  const entries = Object.entries(files);
  const { id } = await begin(
    who,
    entries.map(([name, text]) => ({ name, bytes: Buffer.byteLength(text) })),
  );
  for (const [index, [, text]] of entries.entries()) await put(who, id, index, text);
  return id;
}

async function request(files = PAGES, source = "help", who = rui) {
  const { id } = await who.run(operations.requestSource, {
    source,
    reason: "Needed.",
    export: await upload(files, who),
  });
  await survey();
  return id;
}

test("an export's size, its files and all exports together have limits", async () => {
  await expect(begin(rui, [{ name: "a.zip", bytes: MAX_EXPORT_BYTES + 1 }])).rejects.toThrow("limit of 1 GB");
  const many = Array.from({ length: MAX_EXPORT_FILES + 1 }, (_, index) => ({ name: `${index}.md`, bytes: 1 }));
  await expect(begin(rui, many)).rejects.toThrow(`at most ${MAX_EXPORT_FILES}`);
  await begin(rui, many.slice(1));
  await begin(rui, [{ name: "a".repeat(NAME_BYTES), bytes: MAX_EXPORT_BYTES }]);
  await database().export.deleteMany();
  for (const name of ["../a.md", "a\\b.md", "..", "", "é".padEnd(NAME_BYTES, "a")]) {
    await expect(begin(rui, [{ name, bytes: 1 }])).rejects.toThrow("must be a file's name");
  }
  const fill = (count, bytes) =>
    database().export.createMany({
      data: Array.from({ length: count }, (_, index) => ({
        ...{ id: `${index}`, folder: `${index}`, state: "waiting", uploaderId: "", names: "", shownNames: [] },
        ...{ sizes: [bytes], expiresAt: new Date(Date.now() + 60_000) },
      })),
    });
  await fill(MAX_STORED_BYTES / MAX_EXPORT_BYTES - 1, MAX_EXPORT_BYTES);
  await begin(rui, [{ name: "a.zip", bytes: MAX_EXPORT_BYTES }]);
  await expect(begin(rui, [{ name: "a.md", bytes: 1 }])).rejects.toThrow("There is no room");
  await database().export.deleteMany();
  await fill(MAX_STORED_EXPORTS - 1, 1);
  await begin(rui, [{ name: "a.md", bytes: 1 }]);
  await expect(begin(rui, [{ name: "a.md", bytes: 1 }])).rejects.toThrow("There is no room");
});

test("uploads are kept only in their number and for their time, and longer on a request", async () => {
  // In June no country changes its clocks.
  const start = new Date(`${new Date().getFullYear() + 1}-06-01`).getTime();
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(start);
  const kim = await person("kim", "requester");
  await request(PAGES, "help", kim);
  for (let count = 0; count <= MAX_DRAFTS; count++) await upload(PAGES, kim);
  const kept = [];
  for (const age of [DRAFT_MS - 1, DRAFT_MS + 1, EXPORT_MS - 1, EXPORT_MS + 1]) {
    vi.setSystemTime(start + age);
    await keepHouse();
    kept.push(stored().length);
  }
  expect(kept).toEqual([1 + MAX_DRAFTS, 1, 1, 0]);
});

test("a file is taken once, whole, and only from whoever announced it", async () => {
  const { id } = await begin(rui, [{ name: "a.md", bytes: 4 }]);
  await expect(put(rui, id, 0, "12345")).rejects.toThrow("larger than was announced");
  await expect(put(rui, id, 0, "123")).rejects.toThrow("only in part");
  await expect(put(sam, id, 0, "1234")).rejects.toThrow("no such upload");
  expect(readdirSync(join(root(), id))).toEqual([]);
  const ask = (who) => who.run(operations.requestSource, { source: "help", reason: "Needed.", export: id });
  await expect(ask(rui)).rejects.toThrow("Not all of the export is here");
  await put(rui, id, 0, "1234");
  await expect(put(rui, id, 0, "4321")).rejects.toThrow("already arrived");
  await expect(ask(sam)).rejects.toThrow("no longer stored");
});

test("no secret of an export, in a text or a name, is in clear in the data folder", async () => {
  const secret = githubToken();
  const id = await request({ [`${secret}.md`]: "Plain words.", "ana@example.org.md": `Unreviewed words: ${secret}` });
  expect(await shown(id)).toMatchObject({ documents: 2, files: 2 });
  expect((await sam.run(operations.getSurvey, { id })).counts.documents_with_secrets).toBe(2);
  const everything = JSON.stringify([contentsOf(dataFolder()), await shown(id)]);
  for (const text of [secret, "Unreviewed words", "ana@example.org"]) expect(everything).not.toContain(text);
});

test.each([
  ["refused", (id) => sam.run(operations.refuseChange, { id, version: 1, reason: "No." })],
  ["withdrawn", (id) => rui.run(operations.withdrawChange, { id, version: 1 })],
  ["erased", () => sam.run(operations.addErasure, { value: "ana@example.org" })],
])("an export is deleted when %s", async (word, end) => {
  const id = await request();
  expect(stored()).toHaveLength(1);
  await end(id);
  expect(stored()).toEqual([]);
  expect((await shown(id)).deletedBecause).toContain(word);
});

const told = async () =>
  (await database().notice.findMany({ where: { kind: "export.deleted", recipients: { some: {} } } })).map(
    ({ text }) => text,
  );

test("an erasure tells each requester, and masks only its value in what is shown of an export", async () => {
  const id = await request({ "leave.md": "Words.", "call 02079460958 now.md": "More words." });
  await sam.run(operations.addErasure, { value: "+44 20 7946 0958" });
  await keepHouse();
  expect((await shown(id)).names).toEqual(["leave.md", expect.not.stringContaining("7946")]);
  expect(await told()).toEqual([expect.stringContaining(`Request ${id} for help no longer has its export`)]);
});

test("an upload that an erasure overtakes says so", async () => {
  const { id } = await begin(rui, [{ name: "a.md", bytes: 4 }]);
  const { readable: stream, writable } = new TransformStream();
  const putting = rui.run(operations.putExportFile, { id, index: 0, stream });
  await vi.waitFor(() => expect(readdirSync(join(root(), id))).toHaveLength(1));
  await sam.run(operations.addErasure, { value: "ana@example.org" });
  void new Blob(["1234"]).stream().pipeTo(writable);
  await expect(putting).rejects.toThrow("no longer stored");
  expect(stored()).toEqual([]);
});

test("an export whose key is lost cannot be approved, and a console that can keep no key says what to set", async () => {
  const id = await request();
  vi.stubEnv("CORPUSGATE_EXPORT_KEY", "another key");
  await expect(approve(id)).rejects.toThrow("key has changed");
  vi.stubEnv("CORPUSGATE_EXPORT_KEY", "");
  for (const name of ["XDG_CONFIG_HOME", "APPDATA"]) vi.stubEnv(name, join(tempFolder({ file: "" }), "file"));
  await expect(upload(PAGES)).rejects.toThrow(/^The console cannot keep a key.*CORPUSGATE_EXPORT_KEY/);
});

const TICKET = {
  id: 7,
  url: "https://acme.zendesk.com/api/v2/tickets/7.json",
  subject: "Fails",
  description: "It fails.",
};
const ISSUE = { key: "OPS-1", self: "https://acme.atlassian.net/rest/api/2/issue/1", fields: { summary: "Fails" } };

test.each([
  ["zendesk/acme/tickets", { tickets: [TICKET] }],
  ["jira/OPS", { issues: [ISSUE] }],
])("an export of %s keeps that name", async (name, content) => {
  const files = { "tickets.json": JSON.stringify(content) };
  expect(await shown(await request(files))).toMatchObject({ documents: 0, otherSources: { largest: [{ name }] } });
  expect((await shown(await request(files, name))).documents).toBe(1);
});

test("an approval is of the export that its approver saw", async () => {
  const id = await request();
  const [first] = stored();
  await rui.run(operations.attachExport, { id, version: 1, export: await upload({ "other.md": "Other words." }) });
  expect(stored()).not.toContain(first);
  await expect(approve(id, 1)).rejects.toThrow("changed this");
  await expect(approve(id, 2)).rejects.toThrow("still being surveyed");
  expect(await serve.approvedExports(null)).toEqual([]);
  await survey();
  await approve(id, 2);
  expect(await serve.approvedExports(null)).toMatchObject([{ source: "help", folder: stored()[0], isHere: true }]);
});

test("a newer export for an allowed source waits for a second person, even a security engineer's", async () => {
  const kim = await person("kim", "security");
  await approve(await request());
  const before = await serve.approvedExports(null);
  const id = await request({ "new.md": "New words." }, "help", sam);
  await expect(approve(id)).rejects.toThrow("another security engineer");
  expect(await serve.approvedExports(null)).toEqual(before);
  await approve(id, 1, kim);
  expect(stored()).toEqual((await serve.approvedExports(null)).map(({ folder }) => folder));
  expect(stored()).not.toContain(before[0].folder);
});

test("an export goes with its row", async () => {
  await approve(await request());
  const { row } = await sam.run(operations.getSource, { name: "help" });
  await sam.run(operations.proposeChange, {
    edits: [{ section: "sources", before: { name: "help", row }, after: null }],
  });
  expect([stored(), await serve.approvedExports(null)]).toEqual([[], []]);
});

test("an export ends once a connection of the runner gives its source", async () => {
  await approve(await request());
  const sources = [{ name: "help", connection: "wiki" }];
  const report = {
    destination: "built-in",
    every: 60,
    watches: true,
    discovered: { sources, is_whole: true, failed: [] },
  };
  await execute(operations.reportRunner, { bearer: (await serve.tokens())[1] }, report);
  expect([await serve.approvedExports(null), stored()]).toEqual([[], []]);
  await expect(request()).rejects.toThrow("A connection gives help");
});

test("housekeeping deletes expired exports and orphans, and an approved one still stands for its source", async () => {
  await approve(await request());
  const waiting = await request(PAGES, "other");
  await upload(PAGES);
  mkdirSync(join(root(), "orphan"));
  await keepHouse();
  expect(stored()).toHaveLength(3);
  await database().export.updateMany({ data: { expiresAt: new Date() } });
  await keepHouse();
  expect(stored()).toEqual([]);
  expect(await serve.approvedExports(null)).toMatchObject([{ source: "help", isHere: false }]);
  await expect(approve(waiting)).rejects.toThrow("it expired");
  expect(await told()).toEqual([`Request ${waiting} for other no longer has its export, because it expired`]);
});

test("records keep their own sources, and another of them can be requested from the same files", async () => {
  const records = [record("a"), record("b"), record("c", { source_space: "hr" })];
  const id = await request({ "all.jsonl": toJsonLines(records) }, "wiki");
  const dropped = await shown(id);
  expect(dropped.documents).toBe(0);
  expect(dropped.otherSources.largest).toMatchObject([
    { name: "help", documents: 2 },
    { name: "hr", documents: 1 },
  ]);
  await expect(approve(id)).rejects.toThrow("holds no document of wiki");
  const second = await rui.run(operations.requestSource, { source: "help", reason: "Needed.", export: dropped.id });
  await rui.run(operations.withdrawChange, { id, version: 1 });
  await survey();
  expect((await shown(second.id)).documents).toBe(2);
});

test("an export that cannot be read says why, by its own name", async () => {
  const cut = Buffer.from(zipOf(PAGES)).subarray(0, 40);
  expect((await shown(await request({ "wiki.zip": cut }))).problem).toMatch(/^wiki\.zip: is cut short/);

  const folder = await upload(PAGES);
  const file = join(root(), folder, "0.age");
  truncateSync(file, statSync(file).size - 1);
  const { id } = await rui.run(operations.requestSource, { source: "other", reason: "Needed.", export: folder });
  await survey();
  expect((await shown(id)).problem).toContain("cannot be decrypted");
  await expect(approve(id)).rejects.toThrow("cannot be read");
});

test("the runner of an unnamed assistant that none continues goes with its folder", async () => {
  const discovered = { sources: [{ name: "help", connection: "wiki" }], is_whole: true, failed: [] };
  const report = { destination: "built-in", every: 60, watches: true, discovered };
  await execute(operations.reportRunner, { bearer: (await serve.tokens())[1] }, report);
  await serve.tokens();
  expect(await database().runner.count()).toBe(1);
  await answersFor({ console: "", data: dataFolder(), assistants: [] }, () => {}).tokens();
  expect(await database().runner.count()).toBe(0);
});

test("the runner's token keeps its row, and its earlier value stops working", async () => {
  const [first, second] = [await serve.tokens(), await serve.tokens()];
  const tokens = await database().apiToken.findMany();
  expect(tokens).toMatchObject([{ scopes: ["policy:read", "runs:write"] }]);
  expect(first[1]).not.toBe(second[1]);
  expect(JSON.stringify(contentsOf(dataFolder()))).not.toContain(second[1]);
});

async function requestForSupport() {
  await approve(await request());
  const present = { name: "staff", audience: "internal" };
  const added = await sam.run(operations.addAssistant, { name: "support", audience: "internal", present });
  if (!added.revision) await approve(added.id);
  return (await rui.run(operations.requestSource, { source: "help", assistant: "support", reason: "Needed." })).id;
}
const sharedBy = async (id) => (await sam.run(operations.getExport, { id })).shared;
const deliveredToSupport = () => sam.run(operations.getDelivered, { source: "help", assistant: "support" });

test("a stored export serves a second assistant once that is approved, and ends for it too", async () => {
  const id = await requestForSupport();
  const [shared] = await sharedBy(id);
  expect(shared).toMatchObject({ assistant: "support", names: Object.keys(PAGES), isStored: true });
  expect(await serve.approvedExports("support")).toEqual([]);
  await approve(id);
  expect(await serve.approvedExports("support")).toMatchObject([{ source: "help", folder: stored()[0], isHere: true }]);
  expect(await deliveredToSupport()).toMatchObject({ lacksExport: false, dropped: { request: shared.request } });
  await sam.run(operations.addErasure, { value: "ana@example.org" });
  expect([stored(), await serve.approvedExports("support")]).toMatchObject([[], [{ isHere: false }]]);
});

test("an edit of the row shares the export too", async () => {
  const id = await requestForSupport();
  const { edits } = await sam.run(operations.getChange, { id });
  await rui.run(operations.withdrawChange, { id, version: 1 });
  const change = await (await person("mia", "maintainer")).run(operations.proposeChange, { edits, reason: "Needed." });
  expect(await sharedBy(change.id)).toHaveLength(1);
  await approve(change.id);
  expect(await serve.approvedExports("support")).toMatchObject([{ isHere: true }]);
});

test("an export that its approver has not seen is not shared", async () => {
  const id = await requestForSupport();
  const asked = { source: "help", assistant: "staff", reason: "Newer.", export: await upload({ "new.md": "New." }) };
  const newer = await rui.run(operations.requestSource, asked);
  await survey();
  await approve(newer.id);
  await expect(approve(id)).rejects.toMatchObject({ code: "conflict" });
  expect(await sharedBy(id)).toMatchObject([{ names: ["new.md"] }]);
});

test("a change needs a fresh look once it would share an older export", async () => {
  await rui.run(operations.withdrawChange, { id: await requestForSupport(), version: 1 });
  const added = await sam.run(operations.addAssistant, { name: "sales", audience: "internal" });
  if (!added.revision) await approve(added.id);
  const asked = { source: "help", assistant: "sales", reason: "Newer.", export: await upload({ "new.md": "New." }) };
  const newer = await rui.run(operations.requestSource, asked);
  await survey();
  await approve(newer.id);
  const [edit] = (await sam.run(operations.getChange, { id: newer.id })).edits;
  const mia = await person("mia", "maintainer");
  const propose = (one) => mia.run(operations.proposeChange, { edits: [one], reason: "Needed." });
  const { id } = await propose({ ...edit, assistant: "support" });
  expect(await sharedBy(id)).toMatchObject([{ names: ["new.md"] }]);

  const removal = await propose({ ...edit, before: edit.after, after: null });
  if (!removal.revision) await approve(removal.id);
  expect(await sharedBy(id)).toMatchObject([{ names: Object.keys(PAGES) }]);
  await expect(approve(id)).rejects.toMatchObject({ code: "conflict" });
  await approve(id, 2);
});

test("a second assistant is told before and after approval that the export is gone", async () => {
  const id = await requestForSupport();
  await sam.run(operations.addErasure, { value: "ana@example.org" });
  expect(await sharedBy(id)).toMatchObject([{ isStored: false }]);
  await approve(id);
  expect(await deliveredToSupport()).toMatchObject({ lacksExport: true, dropped: null });
});

test("a refused request says when its files stay for another", async () => {
  const id = await request({ "all.jsonl": toJsonLines([record("a")]) }, "wiki");
  const second = await rui.run(operations.requestSource, {
    source: "help",
    reason: "Needed.",
    export: (await shown(id)).id,
  });
  await sam.run(operations.refuseChange, { id, version: 1, reason: "No." });
  expect([stored().length, (await shown(id)).isKept]).toEqual([1, true]);
  await rui.run(operations.withdrawChange, { id: second.id, version: 1 });
  expect([stored().length, (await shown(id)).isKept]).toEqual([0, false]);
});

test("only its author adds unknown status to a request, which starts its review again", async () => {
  const id = await request();
  await expect(sam.run(operations.addUnknownStatus, { id, version: 1 })).rejects.toThrow("Only its author");
  await rui.run(operations.addUnknownStatus, { id, version: 1 });
  await expect(approve(id)).rejects.toMatchObject({ code: "conflict" });
  await approve(id, 2);
  expect(statusesOf((await sam.run(operations.getSource, { name: "help" })).row)).toEqual(["published", "unknown"]);
});
