import { expect, test } from "vitest";
import { record } from "../../../test/support/check.ts";
import { connected } from "../../../test/support/connected.ts";
import { githubToken } from "../../../test/support/credentials.ts";
import { tempFile, tempFolder } from "../../../test/support/files.ts";
import { enforce, gated, page, row, senderFor, upload } from "../../../test/support/runs.ts";
import { person, pipeline, useWorkspace } from "../../../test/support/workspace.ts";
import { dayOf } from "../../core/dates.ts";
import { can, ROLES } from "../../permissions.ts";
import { appendAudit } from "../audit/append-audit.ts";
import { verifyExport } from "../audit/verify-export.ts";
import { database } from "../db/client.ts";
import { Download } from "../operation/download.ts";
import * as op from "../operations.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";

useWorkspace();

const withBody = (result) => (result instanceof Download ? new Response(result.body).text() : result);

async function everyRole() {
  const people = {};
  for (const role of ROLES) people[role] = await person(role, role);
  return people;
}

test("no query gives a role a draft's title, a restricted page's id or a text that it may not see", async () => {
  const people = await everyRole();
  const sources = { help: row({ review_text: true }), wiki: row({ requires_published: false }) };
  await enforce(sources);
  const draft = (source, id, more) =>
    page(source, id, { status: "draft", title: "Zdraft plans", url: `https://x.example/${id}`, ...more });
  const indexer = await connected("indexer");
  const indexed = (id, more) => record(id, { source_space: "wiki", status: "draft", ...more });
  await indexer.check([indexed("zdraft-indexed"), indexed("zdraft-removed")]);
  await indexer.check([indexed("zdraft-indexed"), indexed("zdraft-removed", { text: githubToken() })]);
  const ci = await pipeline("ci", "runs:write");
  await upload(ci, await gated([page("help", "a"), draft("wiki", "zdraft-admitted")]));
  const pages = [
    draft("help", "zdraft-held", { text: "Ztext here." }),
    draft("help", "zdraft-unknown", { status: "unknown" }),
    draft("wiki", "zdraft-admitted"),
    draft("wiki", "zdraft-leak", { text: `Ztext ${githubToken()} here.` }),
    page("help", "zrestricted", { status: "restricted" }),
    page("help", "a", { text: "Ztext there." }),
  ];
  const run = await upload(ci, await gated(pages));
  const held = await database().document.findFirst({ where: { docId: "zdraft-held" } });
  const playbook = await people.maintainer.run(op.openPlaybook, { entry: String(held.id), at: "text" });
  const failed = await database().run.findFirst({ where: { ok: false } });
  const { id: key_id } = await loadStoredKey(database());
  const waiver = { source: "wiki", document: "zdraft-leak", fingerprint: "0".repeat(32), key_id, reason: "Fake." };
  const post = { source: "help", document: "zdraft-held", at: "text" };
  const edits = [
    { section: "waivers", before: null, after: { ...waiver, expires: dayOf(new Date()) } },
    { section: "withheld_posts", before: null, after: post },
  ];
  const named = [];
  for (const edit of edits) named.push(await people.maintainer.run(op.proposeChange, { edits: [edit] }));
  await people.security.run(op.approveChange, { id: named[0].id, version: 1 });
  // As release 0.2 wrote them, or as they are written while a page is published.
  const title = "Add 000000000000 in wiki: zdraft-leak to the waivers";
  await database().change.update({ where: { id: named[0].id }, data: { title } });
  const { authorId } = await database().change.findFirst({ where: { id: named[0].id } });
  for (const text of [`${title}: A demo.`, "Took out the edit of 000000000000 in wiki: zdraft-leak"]) {
    await database().changeEvent.create({ data: { changeId: named[0].id, authorId, kind: "edited", text } });
  }
  for (const [action, details] of [
    ["raw-text.read", { source: "help", id: "zdraft-held" }],
    ["raw-text.read-diff", { source: "help", documents: ["a", "zdraft-held"] }],
    ["raw-text.read-context", { documents: ["wiki: zdraft-leak"] }],
    ["change.propose", { title }],
  ]) {
    await appendAudit(database(), { label: "test" }, { action, subject: "earlier", details });
  }
  const lists = {
    include: ["**", "zdraft-held"],
    exclude: ["zdraft-unknown", "zrestricted", "zrestricted-unseen"],
    hygiene: { coverage: { required: [{ id: "zdraft-unknown" }, { id: "zrestricted" }] } },
  };
  const exempt = { stage: "near_duplicates", settings: { exempt: ["zdraft-admitted"] } };
  const listing = await people.maintainer.run(op.proposeChange, {
    edits: [
      {
        section: "sources",
        before: { name: "help", row: sources.help },
        after: { name: "help", row: { ...sources.help, ...lists } },
      },
      { section: "hygiene", before: null, after: exempt },
    ],
  });
  await people.security.run(op.approveChange, { id: listing.id, version: 1 });
  named.push(listing);
  const pasted = JSON.stringify({
    format: 1,
    sources: { ...sources, help: row({ requires_published: false, ...lists }) },
  });
  const change = await people.maintainer.run(op.importPolicy, { given: { pasted } });
  const { fingerprint } = await database().finding.findFirst();
  const inputs = [
    ...[{}, { run }, { id: run }, { id: change.id }, { fingerprint }, { name: "help" }, { stage: "quality" }],
    { source: "help", text: "Pasted words." },
    ...[{ id: playbook.id }, { id: failed.id }, ...named.map(({ id }) => ({ id })), { from: 0 }, { format: "csv" }],
    ...[{ source: "help" }, { source: "wiki" }, { show: "out" }, { reason: "status_not_published" }],
    ...[{ q: "zdraft" }, { q: "zrestricted" }, { q: "https://x.example/zdraft-held" }],
    ...(await database().document.findMany()).map(({ id }) => ({ number: id, entry: String(id) })),
  ];

  const queries = Object.entries(op).filter(([, { kind }]) => kind === "query");
  const seen = {};
  for (const [role, who] of Object.entries(people)) {
    seen[role] = { zdraft: new Set(), zrestricted: new Set(), ztext: new Set() };
    for (const [name, query] of queries.filter(([, { permission }]) => can({ grants: [role] }, permission))) {
      const valid = inputs.filter((input) => query.input.safeParse(input).success);
      for (const input of new Map(valid.map((one) => [JSON.stringify(query.input.parse(one)), one])).values()) {
        const answer = JSON.stringify((await who.run(query, input).then(withBody, ({ message }) => message)) ?? null);
        const unechoed = answer.replace(`"q":"${input.q}"`, "").toLowerCase();
        for (const [word, names] of Object.entries(seen[role])) if (unechoed.includes(word)) names.add(name);
      }
    }
  }
  const none = new Set();
  expect(seen.requester).toEqual({ zdraft: none, zrestricted: none, ztext: none });
  for (const role of ["admin", "auditor"]) {
    expect(seen[role]).toEqual({ zdraft: none, zrestricted: expect.any(Set), ztext: none });
  }
  expect([...seen.maintainer.zdraft]).toEqual(
    expect.arrayContaining(["listQuarantine", "listGroups", "getEntry", "getPlan", "listMoves", "getFinding"]),
  );
  expect([...seen.maintainer.zdraft]).toEqual(
    expect.arrayContaining(["listPlaybooks", "getPlaybook", "listIndexes", "getRun"]),
  );
  expect([...seen.security.zdraft]).toEqual(
    expect.arrayContaining(["exportPolicy", "getPolicy", "exportAudit", "listAudit"]),
  );
  expect(seen.maintainer.ztext).toContain("getRawText");
  expect(seen.auditor.zrestricted).toContain("listDocuments");
  const verified = async (who) => verifyExport(tempFile("audit.json", await withBody(await who.run(op.exportAudit))));
  await expect(verified(people.auditor)).rejects.toThrow("a draft's id is hidden");
  expect(await verified(people.security)).toMatchObject({ count: expect.any(Number) });
  const owner = await person("docs", "auditor");
  expect(JSON.stringify(await owner.run(op.listQuarantine, { run }))).toContain("Zdraft plans");
}, 60_000);

test("those who see a placeholder for a listed id can still edit its row and request its source", async () => {
  const hygiene = { coverage: { required: [{ id: "a" }, { id: "layoffs" }] } };
  await enforce({ help: row({ include: ["a", "layoffs"], exclude: ["old/**", "merger"], hygiene }) });
  await upload(
    await pipeline("ci", "runs:write"),
    await gated([page("help", "a"), page("help", "layoffs", { status: "draft" })]),
  );
  const { admin, requester, security } = await everyRole();
  const rowFor = async (who) => (await who.run(op.getSource, { name: "help" })).row;
  expect(await rowFor(requester)).toMatchObject({ include: ["a", "(hidden)"], exclude: ["old/**", "(hidden)"] });
  await expect(requester.run(op.exportPolicy)).rejects.toThrow("names documents that you may not see");

  const before = { name: "help", row: await rowFor(admin) };
  expect(before.row).toMatchObject({
    include: ["a", expect.stringContaining("title hidden")],
    exclude: ["old/**", "merger"],
  });
  const copy = { section: "sources", before: null, after: { ...before, name: "faq" } };
  await expect(admin.run(op.proposeChange, { edits: [copy] })).rejects.toThrow("is a placeholder");
  const after = { name: "help", row: { ...before.row, include: before.row.include.slice(1) } };
  const change = await admin.run(op.proposeChange, { edits: [{ section: "sources", before, after }] });
  await security.run(op.approveChange, { id: change.id, version: 1 });
  expect(await rowFor(security)).toMatchObject({ include: ["layoffs"], hygiene });

  const request = await requester.run(op.requestSource, {
    source: "help",
    reason: "For answers.",
    include: ["merger"],
  });
  const [edit] = (await requester.run(op.getChange, { id: request.id })).edits;
  expect(edit.after.row.include).toEqual(["(hidden)", "merger"]);
});

async function expectCountsToMatchLists(assistant) {
  for (const [role, who] of Object.entries(await everyRole())) {
    const length = async (filter) =>
      (await who.run(op.listDocuments, { source: "help", assistant, ...filter })).items.length;
    const { documents } = await who.run(op.getSource, { name: "help", assistant });
    // The page counts other files apart from held documents, with a link of their own.
    const out = documents.held
      .filter(([reason]) => reason !== "not_a_document")
      .reduce((sum, [, count]) => sum + count, 0);
    expect([documents.admitted, out], role).toEqual([await length({ show: "in" }), await length({ show: "out" })]);
    const queue = role === "requester" ? {} : (await who.run(op.listGroups, { assistant })).intended;
    for (const [reason, count] of [...documents.held, ...Object.entries(queue)]) {
      expect(count, `${role} ${reason}`).toBe(await length({ reason }));
    }
  }
}

test("each count on a source's page and below the queue is the length of its list, for every role", async () => {
  await enforce({ help: row({ exclude: ["private/**"] }) });
  const markdown = (status, text = "Words.") => `---\nstatus: ${status}\n---\n${text}`;
  const folder = tempFolder({
    ...{ "help/a.md": markdown("published"), "help/b.md": markdown("draft"), "help/c.md": markdown("restricted") },
    ...{ "help/d.md": markdown("published", githubToken()), "help/e.md": "No status." },
    ...{ "help/Makefile": "all:", "help/private/f.md": "Words." },
  });
  await (await connected("ci")).check([], { inputs: [folder] });
  expect(await database().decision.count({ where: { outcome: "not_a_document" } })).toBe(1);
  await expectCountsToMatchLists();
});

test("the counts leave out what another assistant's run last saw restricted", async () => {
  const assistants = { staff: { audience: "internal" }, support: { audience: "public" } };
  await enforce({ help: row({ assistants: { staff: {}, support: {} } }) }, { assistants });
  const [a, b, c] = ["a", "b", "c"].map((id) => page("help", id));
  await upload(await senderFor("staff"), await gated([a, b, c], "staff"));
  const support = await senderFor("support");
  await upload(support, await gated([a, { ...b, status: "restricted" }, { ...c, status: "restricted" }], "support"));
  await upload(support, await gated([a, { ...b, status: "restricted" }], "support"));
  await expectCountsToMatchLists("staff");
});

test("a requester learns from the policy alone that an id or a link may be excluded", async () => {
  await enforce({ "github/acme/app": row({ exclude: ["issues/7*"] }) });
  const pages = [page("github/acme/app", "issues/7"), page("github/acme/app", "issues/8", { status: "restricted" })];
  await upload(await pipeline("ci", "runs:write"), await gated(pages));
  const rui = await person("rui", "requester");
  const search = (q) => rui.run(op.listDocuments, { q });
  expect((await search("issues/7")).exclusions).toEqual([{ source: "github/acme/app", pattern: "issues/7*" }]);
  expect(await search("issues/7")).toEqual(await search("issues/70"));
  expect(await search("issues/8")).toEqual(await search("issues/9"));
  const linked = (number) => search(`https://github.com/acme/app/issues/${number}`);
  expect((await linked(7)).unmet.standings).toMatchObject([{ row: { exclude: ["issues/7*"] } }]);
  for (const number of [7, 8]) expect(await linked(number)).toEqual(await linked(9));
});
