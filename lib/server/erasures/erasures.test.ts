import { beforeEach, expect, it, vi } from "vitest";
import { record, thread } from "../../../test/support/check.ts";
import { connected } from "../../../test/support/connected.ts";
import { githubToken } from "../../../test/support/credentials.ts";
import { databaseBytes } from "../../../test/support/database-bytes.ts";
import { enforce, row } from "../../../test/support/runs.ts";
import { person, pipeline, useWorkspace } from "../../../test/support/workspace.ts";
import { makeErasure } from "../../core/personal/make-erasure.ts";
import { workspaceKey } from "../../core/key.ts";
import { database, transaction, WORKSPACE } from "../db/client.ts";
import { keepHouse } from "../housekeeping.ts";
import * as op from "../operations.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";

const EMAIL = "zelda.quill@customer.example";
const KEEP = { personal_data: { email: "keep", phone: "keep" } };
const SOURCES = { help: row(KEEP), faq: row(), "github/acme/widget": row(KEEP) };
const PAGES = [record("a", { text: `Ask ${EMAIL}.` }), record("b", { title: `For ${EMAIL}` }), record("c")];

useWorkspace();
let sam, ci;
beforeEach(async () => {
  sam = await person("sam", "security", "maintainer");
  await enforce(SOURCES);
  ci = await connected("ci");
});

const erase = (value = EMAIL) => sam.run(op.addErasure, { value, reference: "CASE-7" });
const standing = async () => (await sam.run(op.listErasures)).rows[0].stores[0];
const gaps = async () => (await standing()).gaps.map(({ kind, count }) => [kind, count].join(" ").trim());
async function load(records, options) {
  await ci.check(records, options);
  await ci.confirm();
}

it("replaces the documents that held the value, and proves it", async () => {
  await load(PAGES);
  expect(await erase()).toMatchObject({ revision: 2 });
  expect(await gaps()).toEqual(["not_run"]);

  await ci.check(PAGES);
  const admitted = ci.folder.lines("admitted");
  expect(admitted.map(({ change }) => change)).toEqual(["changed", "changed", "unchanged"]);
  expect(JSON.stringify(admitted)).not.toContain("quill");
  expect(await standing()).toMatchObject({ documents: 2, gaps: [{ kind: "to_load", count: 2 }] });

  await ci.confirm();
  await ci.audit([]);
  const confirmed = { documents: 2, gaps: [], confirmedAt: expect.any(String), audit: { searched: true, problems: 0 } };
  expect(await standing()).toMatchObject(confirmed);
  await ci.check([...PAGES, record("d")]);
  expect(await standing()).toMatchObject(confirmed);
  expect(databaseBytes()).not.toContain("quill");

  const { counts } = await database().indexAudit.findFirst();
  await database().indexAudit.updateMany({
    data: { counts: { ...counts, problems: { ...counts.problems, stale: 1 } } },
  });
  expect(await gaps()).toEqual(["audit_found 1"]);
  await load(PAGES, { policy: await loadStoredPolicy(database(), 1) });
  expect(await gaps()).toEqual(["not_run"]);
  expect(databaseBytes()).not.toContain("quill");
});

it("is in doubt while the last audit has findings, though it came before the confirmation", async () => {
  await load([PAGES[2]]);
  await erase();
  await ci.audit([]);
  const { counts } = await database().indexAudit.findFirst();
  await database().indexAudit.updateMany({
    data: { counts: { ...counts, problems: { ...counts.problems, personal_data: 3 } } },
  });
  await load([PAGES[2]]);
  expect(await gaps()).toEqual(["audit_found 3"]);
  await ci.audit([]);
  expect(await gaps()).toEqual([]);
});

it("replaces a document that has the value only in its link or metadata", async () => {
  const pages = [record("a", { url: `https://x.example/${EMAIL}` }), record("b", { metadata: { owner: EMAIL } })];
  await load(pages);
  await erase();
  await ci.check(pages);
  expect(await gaps()).toEqual(["to_load 2"]);
});

it("masks the value in the reply of POST /gate", async () => {
  await erase();
  const caller = await pipeline("service", "gate:use");
  const reply = await caller.run(op.gateDocuments, { documents: [...PAGES, thread(1, [`Mail ${EMAIL}`])] });
  expect(reply.admitted).toHaveLength(4);
  expect(JSON.stringify(reply)).not.toContain("quill");
});

it("masks an upload that was screened just before the erasure, and stored just after it", async () => {
  const { prepare } = op.addDecisions;
  vi.spyOn(op.addDecisions, "prepare").mockImplementationOnce(async (context) => {
    const screened = await prepare(context);
    await erase();
    return screened;
  });
  await ci.check(PAGES);
  expect(await gaps()).toEqual(["not_run"]);
  expect(databaseBytes()).not.toContain("quill");
});

it("confirms nothing after a partial or failed run, or while a source was not read", async () => {
  const faq = record("q", { source_space: "faq" });
  await load([...PAGES, faq]);
  await erase();
  await load([PAGES[0], faq], { partial: true });
  expect(await gaps()).toEqual(["unread 2"]);
  await ci.check([...PAGES, faq, record("leak", { text: githubToken() })]);
  expect(await gaps()).toEqual(["run_failed", "unread 2"]);
  await load(PAGES.concat({ ...faq, text: "Edited." }));
  expect(await gaps()).toEqual([]);
});

it("waits for the removal of a held and of a vanished document, in which no run met the value", async () => {
  await load(PAGES);
  await erase();
  await ci.check([{ ...PAGES[0], status: "restricted" }, PAGES[2]]);
  expect(await gaps()).toEqual(["to_remove 2"]);
  await ci.confirm();
  expect(await gaps()).toEqual([]);
});

it("replaces a document whose id holds the value", async () => {
  const pages = [record(`people/${EMAIL}.md`), PAGES[2]];
  await load(pages);
  await erase();
  await ci.check(pages);
  expect(await gaps()).toEqual(["to_load 1", "to_remove 1"]);
  await ci.confirm();
  expect(await standing()).toMatchObject({ documents: 1, gaps: [] });
  expect(databaseBytes()).not.toContain("quill");
});

it("masks what the console had stored, and what comes later", async () => {
  await load([...PAGES, thread(1, [`Mail ${EMAIL} or call 415 555 0132. See https://x.example/a`])]);
  const [{ item }] = (await sam.run(op.listQuarantine)).items;
  await sam.run(op.addNote, { id: item.id, text: `Asked ${EMAIL}` });
  expect(databaseBytes()).toContain("quill");

  await erase();
  await erase("+1 (415) 555-0132");
  await sam.run(op.addNote, { id: item.id, text: `${EMAIL} again` });
  expect(databaseBytes()).not.toMatch(/quill|555 0132/);
  expect(await database().reviewNote.findMany()).toMatchObject([
    { text: "Asked [PERSONAL: email]" },
    { text: "[PERSONAL: email] again" },
  ]);
  expect(await sam.run(op.listErasures)).toMatchObject({ isErasing: false });
});

it("goes on masking after a crash", async () => {
  await load(PAGES);
  await enforce(SOURCES, { erasures: [makeErasure({ value: EMAIL }, ci.key)] });
  await transaction((tx) => tx.workspace.update({ where: WORKSPACE, data: { erasing: { sweep: 0, after: 0 } } }));
  expect(await sam.run(op.listErasures)).toMatchObject({ isErasing: true });
  await keepHouse();
  expect(databaseBytes()).not.toContain("quill");
});

it("refuses a repeat, a reference with the value, and another key, without quoting the value", async () => {
  await erase();
  const pasted = JSON.stringify({
    ...{ format: 1, sources: SOURCES },
    erasures: [makeErasure({ value: EMAIL }, workspaceKey("other"))],
  });
  await expect(erase(EMAIL.toUpperCase())).rejects.toThrow(/^This value is erased already, as CASE-7\.$/);
  await erase("+1 415 555 0132");
  const swapped = { value: "jo@example.com", reference: "415 555 0132" };
  await expect(sam.run(op.addErasure, swapped)).rejects.toThrow("erased earlier");
  await expect(sam.run(op.addErasure, { value: EMAIL, reference: EMAIL })).rejects.toThrow("the reference is kept");
  await expect(sam.run(op.importPolicy, { given: { pasted } })).rejects.toThrow("An erasure is for the key");
  expect(databaseBytes()).not.toContain("quill");
});

it("says that a rollback or an import drops an erasure, and waits for a second person", async () => {
  await person("ada", "security");
  await erase();
  const pasted = JSON.stringify({ format: 1, sources: SOURCES });
  for (const { id } of [
    await sam.run(op.rollBack, { revision: 1 }),
    await sam.run(op.importPolicy, { given: { pasted } }),
  ]) {
    expect(JSON.stringify(await sam.run(op.getChange, { id }))).toContain("(CASE-7): drops an erasure");
    await expect(sam.run(op.approveChange, { id, version: 1 })).rejects.toMatchObject({ code: "forbidden" });
  }
});
