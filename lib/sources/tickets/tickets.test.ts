import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { tempFolder, toJsonLines } from "../../../test/support/files.ts";
import { createGate } from "../../core/gate/create-gate.ts";
import { workspaceKey } from "../../core/key.ts";
import { policySchema } from "../../core/policy/schema.ts";
import { readInput } from "../read-input.ts";

const today = "2027-03-01";
const LINK = "https://elsewhere.example/fix";

/** Reads the one file, or the folder of several, and decides each document under a plain row. */
async function run(files, { roster = [], row = {}, ...options } = {}) {
  const texts = Object.entries(files).map(([name, one]) => [name, typeof one === "string" ? one : JSON.stringify(one)]);
  const folder = tempFolder(Object.fromEntries(texts));
  const readings = [];
  const path = texts.length === 1 ? join(folder, texts[0][0]) : folder;
  for await (const reading of readInput(path, { today, ...options })) readings.push(reading);
  const documents = readings.flatMap(({ document }) => document ?? []);
  const allow = { decision: "allow", owner: "sam", review_by: "2027-12-31", ...row };
  const sources = Object.fromEntries(documents.map(({ source }) => [source, allow]));
  const policy = policySchema.parse({ format: 1, sources, roster });
  const gate = createGate({ policy, today, key: workspaceKey("k".repeat(43)) });
  const verdicts = documents.map((document) => gate.decide(document));
  return {
    documents,
    verdicts,
    texts: verdicts.map(({ admitted }) => admitted?.text),
    statuses: documents.map(({ status }) => status),
    hasGap: readings.some(({ kind }) => kind === "gap"),
  };
}

describe("Zendesk", () => {
  const users = [
    { id: 1, name: "Mara Voss", email: "mara@customer.example", role: "end-user" },
    { id: 2, name: "Sam Reed", role: "agent" },
    { id: 3, name: "Ines Duarte", role: "end-user" },
  ];
  const ticket = (id, more) => ({
    url: `https://acme.zendesk.com/api/v2/tickets/${id}.json`,
    ...{ id, subject: "Export fails", description: `It fails. See ${LINK}`, status: "pending", is_public: true },
    ...{ requester_id: 1, submitter_id: 1, created_at: "2027-01-02T10:00:00Z", updated_at: "2027-01-03T10:00:00Z" },
    ...more,
  });
  const comments = [
    { id: 10, author_id: 1, public: true, body: `It fails. See ${LINK}` },
    { id: 11, author_id: 2, public: false, body: "NOTE one" },
    { id: 12, author_id: 2, body: "NOTE two" },
    { id: 13, author_id: 2, public: true, body: "Ines Duarte had this too. Read https://docs.example/export" },
  ];
  const exported = ticket(7, { requester_id: undefined, requester: users[0], assignee: users[1], comments });

  it.each([
    ["an account export", { "a.ndjson": toJsonLines([exported]), "users.ndjson": toJsonLines(users) }],
    ["sideloaded users", { "a.json": { tickets: [ticket(7)], users }, "comments/7.json": { comments } }],
    ["comments in a file of any name", { "a.json": { tickets: [ticket(7)] }, "page-1.json": { comments, users } }],
    ["audits", { "a.json": { ticket: ticket(7), users }, "b.json": { audits: [{ ticket_id: 7, events: comments }] } }],
  ])("reads a ticket from %s", async (_, files) => {
    const { documents, verdicts, texts } = await run(files);
    const url = "https://acme.zendesk.com/agent/tickets/7";
    expect(documents).toMatchObject([{ id: "7", source: "zendesk/acme/tickets", isTicket: true }]);
    expect(verdicts[0].admitted.url).toBe(url);
    const templated = await run(files, { row: { url_template: "https://help.example/{id}" } });
    expect(templated.verdicts[0].admitted.url).toBe("https://help.example/7");
    expect(documents[0].people).toMatchObject([
      { name: "Mara Voss", isStaff: false },
      { name: "Sam Reed", isStaff: true },
      { name: "Ines Duarte" },
    ]);
    expect(texts[0]).toContain("https://docs.example/export");
    expect(texts[0]).not.toContain(LINK);
    expect(texts[0].match(/It fails/g)).toHaveLength(1);
    expect(JSON.stringify(verdicts)).not.toMatch(/NOTE|Mara|mara@/);
  });

  it("trusts nobody whose role it was not told, unless the roster names that account", async () => {
    const files = { "a.json": [ticket(7, { comments })] };
    const textWith = async (entry) => (await run(files, { roster: [{ login: "sam", tier: "owner", ...entry }] })).texts;
    expect((await textWith({ id: 2 }))[0]).not.toContain("https://docs.example");
    expect((await textWith({ id: 2, system: "jira" }))[0]).not.toContain("https://docs.example");
    expect((await textWith({ id: 2, system: "zendesk" }))[0]).toContain("https://docs.example");
  });

  it("keeps out deleted, spam and private tickets, and a description that is or may be a note", async () => {
    const note = { description: "NOTE one", subject: "NOTE one" };
    const tickets = [
      ticket(1, { status: "deleted", ...note }),
      ticket(2, { tags: ["spam"], ...note }),
      ticket(3, { is_public: false, ...note }),
      ticket(4, { comments: comments.slice(1), ...note }),
      ticket(5, { submitter_id: 2, via: { channel: "web" }, ...note }),
    ];
    const { statuses, verdicts } = await run({ "a.json": { tickets, users } });
    expect(statuses).toEqual(["deleted", "deleted", "restricted", "published", "published"]);
    expect(JSON.stringify(verdicts)).not.toContain("NOTE");
  });

  it("keeps notes out where a ticket lies among other records, and where comments come alone", async () => {
    const mixed = toJsonLines([{ id: "a", source_space: "faq", status: "published", text: "Hello" }, exported]);
    for (const files of [{ "a.jsonl": mixed }, { "c.json": { comments } }]) {
      const { texts } = await run(files);
      expect(texts.at(-1)).toContain("It fails");
      expect(texts.join()).not.toContain("NOTE");
    }
  });

  it("restricts the tickets of a private group", async () => {
    const groups = [
      { id: 5, is_public: true },
      { id: 6, is_public: false },
    ];
    const tickets = [
      ticket(1, { group_id: 5 }),
      ticket(2, { group_id: 6 }),
      ticket(3, { group: { id: 9, is_public: false } }),
    ];
    const lines = toJsonLines(
      groups.map((one) => ({ ...one, url: `https://acme.zendesk.com/api/v2/groups/${one.id}.json` })),
    );
    for (const file of [{ "groups.json": { groups } }, { "groups.ndjson": lines }]) {
      const { statuses } = await run({ "a.json": { tickets, users }, ...file });
      expect(statuses).toEqual(["published", "restricted", "restricted"]);
    }
  });

  it("tells a description from a first note that has no date", async () => {
    const tickets = [
      ticket(1, { comments: comments.slice(1) }),
      ticket(2, { description: "**NOTE** one", comments: comments.slice(1) }),
    ];
    const { texts } = await run({ "a.json": { tickets } });
    expect(texts[0]).toContain("It fails");
    expect(texts.join()).not.toContain("NOTE");
  });

  it("reads a ticket that has only a subject and comments", async () => {
    const author = { name: "Mara Voss", phone: "020 7946 0018" };
    const thread = [
      { author, public: true, body: "Voss here, on 020 7946 0018" },
      { author: { name: "Sam Reed" }, public: false, body: "NOTE" },
    ];
    const { texts } = await run({ "a.json": [{ id: 7, subject: "Export fails", comments: thread }] });
    expect(texts[0]).toContain("here, on");
    expect(texts[0]).not.toMatch(/NOTE|Voss|0018/);
  });

  it.each([
    [{ next_page: null, count: 1 }, false],
    [{ next_page: null, count: 2 }, true],
    [{ meta: { has_more: true } }, true],
    [{ end_of_stream: true }, true],
  ])("knows from %j whether the list is partial", async (paging, isPartial) => {
    expect((await run({ "a.json": { tickets: [ticket(7)], ...paging } })).hasGap).toBe(isPartial);
  });

  it("reads articles by their audience", async () => {
    const open = { title: "Refunds", body: "<p>Five <b>days</b>.</p>", draft: false, user_segment_id: null };
    const marks = [{}, { draft: true }, { user_segment_id: 4 }, { user_segment_ids: [4] }, { draft: undefined }];
    const articles = marks.map((more, index) => ({ id: index + 1, ...open, ...more }));
    const { statuses, texts } = await run({ "a.json": { articles } });
    expect(statuses).toEqual(["published", "draft", "restricted", "restricted", "unknown"]);
    expect(texts[0]).toContain("Five **days**.");
  });
});

describe("Jira", () => {
  const customer = { accountId: "qm:1:2", accountType: "customer", displayName: "Mara Voss" };
  const agent = { accountId: "5b10:ac", accountType: "atlassian", displayName: "Sam Reed" };
  const adf = (...content) => ({ type: "doc", version: 1, content: [{ type: "paragraph", content }] });
  const linked = (href) => adf({ type: "text", text: "this", marks: [{ type: "link", attrs: { href } }] });
  const issue = (key, fields) => ({
    key,
    self: "https://acme.atlassian.net/rest/api/3/issue/1",
    fields: {
      summary: "Export fails",
      workratio: -1,
      reporter: customer,
      updated: "2027-01-03T10:00:00.000+0100",
      ...fields,
    },
  });

  it("reads Cloud's issues without what is restricted, internal or unmarked", async () => {
    const comments = [
      { id: "1", author: agent, jsdPublic: true, body: linked("https://docs.example/export") },
      { id: "2", author: agent, jsdPublic: false, body: "NOTE" },
      { id: "3", author: agent, jsdPublic: true, visibility: { type: "role", value: "HR" }, body: "NOTE" },
      { id: "4", author: agent, properties: [{ key: "sd.public.comment", value: { internal: true } }], body: "NOTE" },
      { id: "5", author: agent, body: "NOTE" },
    ];
    const project = { projectTypeKey: "service_desk" };
    const issues = [
      issue("HELP-1", { project, assignee: agent, description: linked(LINK), comment: { comments } }),
      issue("HELP-2", { security: { name: "HR only" }, summary: "NOTE" }),
      issue("HELP-3", { issuerestriction: { issuerestrictions: { projectrole: [{ restrictionValue: "5" }] } } }),
      issue("HELP-4", { issuerestriction: { issuerestrictions: {}, shouldDisplay: true } }),
    ];
    const { documents, verdicts, texts, hasGap } = await run({ "a.json": { startAt: 0, total: 5, issues } });
    expect(documents).toMatchObject([
      { source: "jira/HELP", derivedUrl: "https://acme.atlassian.net/browse/HELP-1", updatedOn: "2027-01-03" },
      { status: "restricted" },
      { status: "restricted" },
      { status: "published" },
    ]);
    expect(texts[0]).toContain("[this](https://docs.example/export)");
    expect(texts[0]).not.toContain(LINK);
    expect(JSON.stringify(verdicts)).not.toMatch(/NOTE|Mara/);
    expect(hasGap).toBe(true);
  });

  it("reads Data Center's markup, and sends no outsider's username", async () => {
    const description =
      "h2. Steps\r\n# Set {{max_row_count}}\r\n{code:sh}\r\n# run\r\n{code}\r\n[Docs|https://d.example]";
    const comment = { comments: [{ id: "1", author: { name: "mara@customer.example" }, body: "Thanks" }] };
    const files = { "a.json": issue("OPS-1", { reporter: { name: "sam" }, description, comment }) };
    const { texts, verdicts } = await run(files, { roster: [{ system: "jira", login: "Sam", tier: "owner" }] });
    expect(texts[0]).toContain("## Steps\n1. Set `max_row_count`\n\n```sh\n# run\n```\n\n[Docs](https://d.example)");
    expect(JSON.stringify(verdicts)).not.toContain("mara@");
  });

  it("trusts a full account in a service project only once it has done what no customer can", async () => {
    const account = (accountId, displayName) => ({ accountId, displayName, accountType: "atlassian" });
    const [buyer, helper] = [account("7:a", "Ines Duarte"), account("7:b", "Kim Lowe")];
    const project = { projectTypeKey: "service_desk" };
    const says = (author, more) => ({
      author,
      jsdPublic: true,
      body: `https://docs.example/${author.accountId}`,
      ...more,
    });
    const comments = [says(agent), says(helper), says(buyer, { body: `Ines Duarte again: ${LINK}` })];
    const notes = [
      says(helper, { jsdPublic: false }),
      says(buyer, { jsdPublic: false, jsdAuthorCanSeeRequest: false }),
    ];
    const issues = [
      issue("OPS-1", { project: { projectTypeKey: "software" }, reporter: buyer, description: LINK }),
      issue("HELP-1", { project, reporter: buyer, description: LINK, comment: { comments } }),
      issue("HELP-2", { project, assignee: agent, comment: { comments: notes } }),
    ];
    const { texts } = await run({ "a.json": { issues } });
    expect(texts[1]).toMatch(/docs.example\/5b10:ac[^]*docs.example\/7:b/);
    expect(texts.join()).not.toMatch(/elsewhere.example\/fix|Ines/);
  });

  it("does not know a team-managed issue's status without its restrictions", async () => {
    const fields = { summary: "Export fails", security: null, project: { simplified: true } };
    const issues = [{}, { issuerestriction: { issuerestrictions: {} } }, { workratio: -1 }].map((more, at) => ({
      key: `OPS-${at + 1}`,
      fields: { ...fields, ...more },
    }));
    expect((await run({ "a.json": { issues } })).statuses).toEqual(["unknown", "published", "unknown"]);
  });

  it("does not take what an export leaves out for public", async () => {
    const comment = { comments: [{ author: { name: "sam" }, body: "NOTE" }] };
    const few = (key, more) => ({ key, fields: { summary: "Slow", comment, ...more } });
    const { statuses, verdicts } = await run({
      "a.csv": "Summary,Issue key,Description\nSlow,OPS-1,It is",
      "b.json": { issues: [few("OPS-2")] },
      "c.json": { issues: [few("OPS-3"), few("OPS-4", { security: { name: "HR only" } })] },
    });
    expect(statuses).toEqual(["unknown", "unknown", "published", "restricted"]);
    expect(JSON.stringify(verdicts)).not.toContain("NOTE");
  });

  it.each([
    ["Zusammenfassung;Vorgangsschlüssel;Sicherheitsstufe\nNOTE;HR-1;Nur HR", true],
    ["Résumé,Clé de ticket,État\nNOTE,HR-1,Ouvert", true],
    ["A,B,C,D\nNOTE,HR-1,10001,30/10月/26 4:01 午後", true],
    ["Name,SKU,Product ID,Added\nNOTE,AB-1,10001,2026-10-30", false],
  ])("holds a table of issues whose headings it cannot read: %j", async (csv, isHeld) => {
    const { documents } = await run({ "a.csv": csv });
    expect(documents[0].text.includes("NOTE")).toBe(!isHeld);
    expect(documents[0].unreadable).toEqual(isHeld ? expect.stringContaining("English headings") : undefined);
  });

  const table = [
    "Summary,Issue key,Project type,Reporter,Reporter Id,Updated,Security Level,Description,Comment,Comment,Custom field (Comments)",
    "Slow,OPS-1,software,Sam Reed,5b10:ac,05/Jan/27 9:30 AM,,It is slow,05/Jan/27 9:45 AM;5b10:ac;NOTE,NOTE,NOTE",
    "NOTE,OPS-2,software,Sam Reed,5b10:ac,1/15/27 9:30,HR only,NOTE,,",
    "Help,HELP-1,service_desk,Mara Voss,qm:1:2,2027-01-06 10:00,,Hi,6/Jan/27 1:00 PM;qm:1:2;Mine; too,6/Jan/27 2:00 PM;5b10:ac;NOTE",
  ].join("\n");

  it.each([[{}], [{ "page.md": "A page" }]])("reads each row of a CSV file beside %j", async (others) => {
    const { documents, verdicts, texts } = await run({ "Jira.csv": table, ...others });
    expect(documents.slice(0, 3)).toMatchObject([
      { id: "OPS-1", status: "published", updatedOn: "2027-01-05" },
      { id: "OPS-2", status: "restricted", updatedOn: "2027-01-15" },
      { id: "HELP-1", source: "jira/HELP" },
    ]);
    expect(documents[2].people[0]).toMatchObject({ name: "Mara Voss", isStaff: false });
    expect(texts[0]).toMatch(/It is slow[^]*Not read: posts that are not marked as public/);
    expect(texts[2]).toContain("Mine; too");
    expect(JSON.stringify(verdicts)).not.toContain("NOTE");
  });
});

describe("Slack", () => {
  const say = (ts, user, text) => ({ type: "message", ts: `${1798761600 + ts}.000100`, user, text });
  const files = {
    "channels.json": [{ id: "C1", name: "help" }],
    "users.json": [
      { id: "U01", real_name: "Sam Reed" },
      { id: "U02", real_name: "Mara Voss", is_restricted: true },
    ],
    "help/2027-01-01.json": [say(1, "U02", `Try <${LINK}>`), say(2, "U01", "See <https://docs.example/a>")],
  };
  const row = { requires_published: false };

  it("projects a guest, and leaves a member's message as it is", async () => {
    const { documents, texts } = await run(files, { row });
    expect(texts[0]).not.toContain(LINK);
    expect(texts[0]).toContain("\n\n**Sam Reed** (2027-01-01 00:00 UTC):\nSee https://docs.example/a");
    expect(documents[0].people).toMatchObject([{ name: "Mara Voss", isStaff: false }, { isStaff: true }]);
  });

  it("trusts a guest on the roster, and no member of a public workspace", async () => {
    const roster = [{ system: "slack", login: "mara", id: "U02", tier: "peer-trusted" }];
    const { texts } = await run(files, { row: { ...row, origin: "public" }, roster });
    expect(texts[0]).toContain(LINK);
    expect(texts[0]).not.toContain("https://docs.example/a");
  });
});

describe("any other JSON or CSV", () => {
  const fields = { id: "slug", text: "a.body", title: "q", url: "link", date: "edited", status: "state" };
  const faq = { slug: "r", a: { body: "Five days." }, q: "Refunds?", link: LINK, edited: "2027-01-05" };
  const record = { ...faq, state: "published", author: "kim", body: "dropped" };

  it.each([
    [{ "faq.json": [record] }],
    [{ "faq.json": { items: [record] } }],
    [{ "faq.csv": `slug,A.Body,q,link,edited,state\nr,Five days.,Refunds?,${LINK},2027-01-05,published` }],
  ])("is mapped by the options: %j", async (files) => {
    const { documents } = await run(files, { fields, source: "faq" });
    expect(documents).toMatchObject([
      { id: "r", text: "Five days.", title: "Refunds?", url: LINK, updatedOn: "2027-01-05", status: "published" },
    ]);
  });

  it("denies a record by a field that it drops", async () => {
    const records = [{}, { confidential: true }, { tags: ["Confidential"] }, { metadata: { confidential: true } }];
    const files = { "faq.json": records.map((more, slug) => ({ ...record, slug, ...more })) };
    const { texts } = await run(files, { fields, source: "faq", row: { deny_markers: ["confidential"] } });
    expect(texts.map(Boolean)).toEqual([true, false, false, false]);
  });

  it("names the option whose field is missing", async () => {
    const options = { fields: { ...fields, text: "answer" }, source: "faq" };
    await expect(run({ "faq.jsonl": toJsonLines([faq]) }, options)).rejects.toThrow("--text-field");
    for (const files of [{ "faq.csv": "n,q\n1,Why?" }, { "faq.csv": "slug,q\nr,Why?", "page.md": "A page" }]) {
      await expect(run(files, options)).rejects.toThrow("--text-field");
    }
  });
});
