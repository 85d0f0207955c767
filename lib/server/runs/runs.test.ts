import { beforeEach, describe, expect, it } from "vitest";
import { githubToken } from "../../../test/support/credentials.ts";
import { databaseBytes } from "../../../test/support/database-bytes.ts";
import { enforce, gated, page, row, upload } from "../../../test/support/runs.ts";
import { person, pipeline, useWorkspace } from "../../../test/support/workspace.ts";
import { database } from "../db/client.ts";
import { keepHouse } from "../housekeeping.ts";
import {
  addBatch,
  completeRun,
  getEntry,
  getKey,
  getRawText,
  getRun,
  listQuarantine,
  listRuns,
  startRun,
} from "../operations.ts";
import { lastRun } from "./run-facts.ts";
import { sourcesMet } from "./sources-met.ts";

useWorkspace();
let ci, reader;
beforeEach(async () => {
  ci = await pipeline("ci", "runs:write");
  reader = await person("mia", "maintainer");
  await enforce({
    wiki: row({ exclude: ["hr/**"] }),
    notes: row({ review_text: true }),
    marked: row({ decision: "conditional", condition: { marker: "ok" } }),
    "github/acme/app": row(),
    chat: row({ decision: "refused", reason: "No." }),
  });
});

describe("an upload", () => {
  it("is one run when sent twice, and then the latest again", async () => {
    const first = await gated([page("wiki", "a"), page("notes", "a")]);
    const id = await upload(ci, first);
    const other = await upload(ci, await gated([page("wiki", "a"), page("wiki", "b"), page("chat", "c")]));
    const latest = { where: { latest: true }, orderBy: { key: "asc" }, include: { run: true } };
    const met = async () =>
      (await database().runSource.findMany(latest)).map(({ name, read, run }) => [name, read, run.id]);
    expect(await met()).toEqual([
      ["chat", 1, other],
      ["notes", 1, id],
      ["wiki", 2, other],
    ]);

    await upload(ci, first);
    expect((await reader.run(listRuns)).items.map((run) => run.id)).toEqual([id, other]);
    expect(await met()).toEqual([
      ["chat", 1, other],
      ["notes", 1, id],
      ["wiki", 1, id],
    ]);
    expect(await database().runEntry.count()).toBe(4);
  });

  it("is shown nowhere until it is complete, and can be taken up again", async () => {
    const run = await gated([page("notes", "a", { status: "draft" })]);
    const id = await upload(ci, run, { complete: false });
    expect(await lastRun(database())).toBeNull();
    expect(await sourcesMet(database())).toEqual([]);
    expect((await reader.run(listRuns)).items).toEqual([]);
    for (const [query, input] of [
      [getRun, { id }],
      [listQuarantine, { run: id }],
      [getEntry, { entry: "1-0" }],
      [getRawText, { entry: "1-0" }],
    ]) {
      await expect(reader.run(query, input)).rejects.toMatchObject({ code: "not_found" });
    }
    await upload(ci, run);
    expect(await reader.run(listQuarantine)).toMatchObject({ counts: { held: 1 }, items: [{ key: "1" }] });
  });

  it("is refused when its parts do not fit together", async () => {
    const { report, entries } = await gated([page("wiki", "a")]);
    const header = { id: "a".repeat(32), report, day: "2030-01-15", batches: 2 };
    const { id } = header;
    await expect(ci.run(startRun, { ...header, report: { ...report, policy_revision: 9 } })).rejects.toThrow(
      "no revision 9",
    );
    await ci.run(startRun, header);
    await expect(ci.run(startRun, { ...header, batches: 1 })).rejects.toThrow("Another run");
    await expect(ci.run(addBatch, { id, index: 2, entries })).rejects.toThrow("only 2 batches");
    await expect(ci.run(addBatch, { id, index: 0, entries: [{ ...entries[0], source: "notes" }] })).rejects.toThrow(
      "report lacks",
    );
    await ci.run(addBatch, { id, index: 1, entries });
    await expect(ci.run(completeRun, { id })).rejects.toThrow("Only 1 of");
  });

  it("is deleted a day after it was abandoned", async () => {
    await upload(ci, await gated([page("github/acme/app", "a")]), { complete: false });
    await database().run.updateMany({ data: { sentAt: new Date(0) } });
    await upload(ci, await gated([page("notes", "b")]), { complete: false });
    await keepHouse();
    expect((await database().runEntry.findMany()).map(({ docId }) => docId)).toEqual(["b"]);
    expect(await database().runText.count()).toBe(0);
  });

  it("stores a text once, and knows a repository however its name is spelled", async () => {
    const thread = page("github/acme/app", "issues/1");
    await upload(ci, await gated([thread]));
    await upload(ci, await gated([thread, page("github/Acme/App", "issues/2")]));
    expect(await database().runEntry.count()).toBe(3);
    expect(await database().runText.count()).toBe(1);
  });
});

describe("an uploader that is not the gate", () => {
  const post = (raw, more) => ({ at: "text", authorTrust: "external", raw, projected: raw, edits: [], ...more });
  const claim = (source, id, status) => ({
    source,
    id: `${id}-ID`,
    facts: { status, markers: [] },
    findings: [],
    disclosure: { title: `${id}-TITLE`, posts: [post(`${id}-TEXT`)] },
  });
  const reportOf = async (entries) => (await gated(entries.map(({ source, id }) => page(source, id)))).report;

  it.each([
    ["chat", "refused", "published", []],
    ["elsewhere", "unlisted", "published", []],
    ["wiki", "hr/excluded", "published", ["ID"]],
    ["notes", "restricted", "restricted", ["ID"]],
    ["notes", "deleted", "deleted", ["ID"]],
    ["wiki", "draft", "draft", ["ID", "TITLE"]],
    ["marked", "unmarked", "published", ["ID", "TITLE"]],
    ["notes", "draft", "draft", ["ID", "TITLE", "TEXT"]],
  ])("gets no more stored of %s's %s page than the policy allows", async (source, id, status, kept) => {
    const entries = [claim(source, id, status)];
    await upload(ci, { report: await reportOf(entries), entries });
    expect(["ID", "TITLE", "TEXT"].filter((part) => databaseBytes().includes(`${id}-${part}`))).toEqual(kept);
  });

  it("cannot name an old revision to store the text of a source that is now refused", async () => {
    const entries = [claim("wiki", "old", "published")];
    const report = await reportOf(entries);
    report.warnings = [{ code: "x", message: "wiki: old-ID: odd", source: "wiki", doc_id: "old-ID" }];
    await enforce({ wiki: row({ decision: "refused", reason: "No longer." }) });
    await upload(ci, { report, entries });
    expect(databaseBytes()).not.toMatch(/old-(ID|TITLE|TEXT)/);
  });

  it("has a secret masked in whichever string it stands", async () => {
    const secret = githubToken();
    const edits = [{ kind: "link", start: secret.length + 1, end: secret.length + 2, replacement: secret }];
    const entry = {
      source: "wiki",
      id: secret,
      facts: { status: "published", markers: [secret] },
      hold: { reason: "secret_detected", detail: secret },
      contentHash: secret,
      findings: [{ rule: secret, confidence: "high", fingerprint: secret, shape: secret, at: secret, line: 1 }],
      disclosure: {
        ...{ title: secret, url: secret, signals: [{ at: secret, id: "external-endpoint-offer", note: secret }] },
        posts: [
          post(`${secret} x`, {
            at: secret,
            login: secret,
            createdAt: secret,
            projected: `${secret} ${secret}`,
            edits,
          }),
        ],
      },
    };
    const report = { ...(await reportOf([entry])), key_id: secret };
    report.counts.by_source[secret] = report.counts.by_source.wiki;
    report.failures = [{ code: secret, message: secret, source: secret, doc_id: secret }];
    await upload(ci, { report, entries: [entry] });
    expect(databaseBytes()).not.toContain(secret);
    const { text } = await reader.run(getRawText, { entry: "1" });
    expect(text.posts[0]).toMatchObject({ raw: expect.stringMatching(/^\[SECRET: .*\] x$/), edits: [] });
  });
});

it("audits who fetched the key, but not the key", async () => {
  const { id, secret } = await ci.run(getKey);
  const log = await database().auditEntry.findMany({ where: { action: "key.read" } });
  expect(log).toMatchObject([{ action: "key.read", actor: "token ci", subject: `key ${id}` }]);
  expect(JSON.stringify(log)).not.toContain(secret);
});
