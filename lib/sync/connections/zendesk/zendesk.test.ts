import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { KILL_SEEDS, PAGE_NUMBERS, walkConnection } from "../../../../test/support/connection-walk.ts";
import { contextWith, fetched, listed } from "../../../../test/support/json-service.ts";
import { CUSTOMER, OPEN_SECTION, ZendeskStandIn } from "../../../../test/support/zendesk-stand-in.ts";
import type { ListedSource } from "../connection.ts";
import { readState, writeState } from "../state-file.ts";
import { openZendesk } from "./open.ts";
import { zendeskSettings } from "./settings.ts";

async function setUp(extra = {}) {
  const zendesk = await new ZendeskStandIn().start();
  const context = contextWith(zendesk.token);
  const settings = zendeskSettings.parse({
    kind: "zendesk",
    url: `${zendesk.url}/agent/`,
    token_env: "TOKEN",
    ...extra,
  });
  const open = async () => (await openZendesk(settings, context).discover()) as [ListedSource, ListedSource];
  const [articles, tickets] = await open();
  return { zendesk, context, open, articles, tickets };
}

const statuses = async (source: ListedSource) =>
  Object.fromEntries(Object.values(await listed(source)).map(({ id, status }) => [id, status]));

describe("the account", () => {
  it("labels its two sources", async () => {
    const { articles, tickets } = await setUp();
    expect([articles.label, tickets.label]).toEqual(["Help center articles", "Support tickets"]);
  });

  it.each([{}, { email: "admin@example.com" }])("has two sources, with %j", async (extra) => {
    const { articles, tickets, zendesk } = await setUp(extra);
    expect([articles.name, tickets.name]).toEqual(["zendesk/127.0.0.1/articles", "zendesk/127.0.0.1/tickets"]);
    expect(zendesk.requests).toEqual(["/api/v2/users/me"]);
  });

  it("refuses a token that is taken for a visitor's", async () => {
    await expect(setUp({ email: "other@example.com" })).rejects.toThrow("does not take TOKEN for an agent's");
  });
});

describe("articles", () => {
  it("lists every locale with its audience, and converts a body", async () => {
    const { zendesk, articles } = await setUp();
    zendesk.addArticle(1, { label_names: ["howto"] });
    zendesk.addArticle(1, { locale: "de", draft: true });
    zendesk.addArticle(2, { user_segment_id: 7 });
    zendesk.addArticle(3, { user_segment_ids: [7, 8] });
    zendesk.addArticle(4, { section_id: 99 });
    expect(await statuses(articles)).toEqual({
      1: "published",
      "1/de": "draft",
      2: "restricted",
      3: "restricted",
      4: "restricted",
    });
    const list = await listed(articles);
    expect(list[2]?.title).toBeUndefined();
    expect(await fetched(articles, list[1])).toMatchObject({
      id: "1",
      markers: ["howto"],
      text: expect.stringContaining("How to set up product 1."),
    });
    expect(await fetched(articles, list["1/de"])).toMatchObject({ id: "1/de", status: "draft" });
  });

  it("restricts an article that does not tell its audience", async () => {
    const { zendesk, articles } = await setUp();
    zendesk.addArticle(1, { user_segment_id: undefined, user_segment_ids: undefined });
    const [article] = Object.values(await listed(articles));
    expect(article?.status).toBe("restricted");
    expect(await fetched(articles, article)).toMatchObject({ status: "restricted", text: "" });
  });

  it("sees changes that leave the times alone, in a listing and in a fetch", async () => {
    const { zendesk, articles } = await setUp();
    for (const id of [1, 2, 3, 4, 5]) zendesk.addArticle(id);
    const before = await listed(articles);
    zendesk.edit("1");
    zendesk.restrict("2");
    zendesk.move("3");
    zendesk.remove("4");
    for (const [id, status] of Object.entries({ 2: "restricted", 3: "restricted", 4: "deleted" })) {
      expect(await fetched(articles, before[id])).toMatchObject({ status, text: "" });
    }
    const after = await listed(articles);
    expect(Object.keys(before).filter((id) => before[id]?.version === after[id]?.version)).toEqual(["5"]);
    expect(await statuses(articles)).toEqual({ 1: "published", 2: "restricted", 3: "restricted", 5: "published" });
  });

  it("takes in the sections and the category above", async () => {
    const { zendesk, articles } = await setUp();
    zendesk.sections.push({ id: 12, category_id: 5, parent_section_id: OPEN_SECTION });
    zendesk.addArticle(1, { section_id: 12 });
    zendesk.addArticle(1, { section_id: 12, locale: "de" });
    zendesk.categories[0].translations = [{ locale: "de", draft: true }];
    expect(await statuses(articles)).toEqual({ 1: "published", "1/de": "draft" });
    zendesk.sections[0].user_segment_id = 7;
    expect(await statuses(articles)).toEqual({ 1: "restricted", "1/de": "restricted" });
  });

  it.each([
    [{ has_more: true, after_cursor: null }, "broke off"],
    [{ has_more: true, after_cursor: "same" }, "never end"],
    [undefined, "unexpected shape"],
  ])("rejects a list with the paging %j", async (meta, message) => {
    const { zendesk, articles } = await setUp();
    zendesk.intercept = ({ url }) => (url.pathname.endsWith("/articles") ? [200, { articles: [], meta }] : undefined);
    await expect(listed(articles)).rejects.toThrow(message);
  });
});

describe("tickets", () => {
  it("restricts a group's tickets once it is made private", async () => {
    const { zendesk, tickets } = await setUp();
    for (const id of [7, 8]) zendesk.addTicket(id, { group_id: id });
    const before = await listed(tickets);
    zendesk.groups[2].is_public = false;
    expect(await fetched(tickets, before[8])).toMatchObject({ status: "restricted", text: "" });
    expect(await statuses(tickets)).toEqual({ 7: "published", 8: "restricted" });
    expect((await listed(tickets))[8].version).not.toBe(before[8].version);
  });

  it("starts over with an index that was saved without groups", async () => {
    const { zendesk, tickets, context } = await setUp();
    zendesk.addTicket(1, { group_id: 6 });
    zendesk.groups[0].is_public = false;
    await listed(tickets);
    const file = { path: join(context.state, "ticket-index"), credential: zendesk.token };
    const index = await readState(file, z.any());
    delete index.tickets[0][1].group;
    await writeState(file, index);
    expect(await statuses(tickets)).toEqual({ 1: "restricted" });
  });

  it("keeps archived tickets, goes on from its cursor, and reads no comments to list", async () => {
    const { zendesk, tickets, open, context } = await setUp();
    for (const id of [1, 2, 3, 4, 5]) zendesk.addTicket(id, { tags: ["printers"] }, id === 1);
    const before = await listed(tickets);
    expect(context.waits).toEqual([60]);
    expect(await listed(tickets)).toEqual(before);
    zendesk.edit("2");
    zendesk.restrict("3");
    zendesk.remove("4");
    zendesk.move("5");
    const [, reopened] = await open();
    zendesk.requests = [];
    const after = await listed(reopened);
    expect(zendesk.requests.filter((path) => !/\/cursor\?cursor=|\/groups\?/.test(path))).toEqual([]);
    expect(Object.keys(after).filter((id) => before[id]?.version === after[id]?.version)).toEqual(["1", "5"]);
    expect(await statuses(reopened)).toEqual({
      1: "published",
      2: "published",
      3: "restricted",
      4: "deleted",
      5: "published",
    });
    expect(await fetched(reopened, after[1])).toMatchObject({ status: "published", title: "Ticket 1" });
    expect(await fetched(reopened, before[4])).toMatchObject({ status: "deleted" });
    expect(after[1]?.markers).toEqual(["printers"]);
    expect(readFileSync(join(context.state, "ticket-index"), "latin1")).not.toContain("printers");
  });

  it("leaves out internal notes, and knows who wrote", async () => {
    const { zendesk, tickets } = await setUp();
    zendesk.addTicket(1);
    zendesk.comment("1", "An internal note.", { public: false });
    zendesk.comment("1", "Restart it.");
    const document = await fetched(tickets, (await listed(tickets))[1]);
    expect(JSON.stringify(document)).not.toContain("internal note");
    expect(document.posts?.slice(1)).toMatchObject([
      { at: "body", author: { id: `${CUSTOMER}`, isStaff: false } },
      { text: "Restart it.", author: { isStaff: true } },
    ]);
    expect(document.people).toContainEqual({ name: "Carla Customer", email: "carla@example.org", isStaff: false });
  });

  it("gives a new version to the tickets of a user whose role or name has changed", async () => {
    const { zendesk, tickets, open, context } = await setUp();
    zendesk.users.push({ id: 3, name: "Bo Helper", role: "agent" });
    for (const id of [1, 2, 3]) zendesk.addTicket(id);
    for (const id of ["2", "3"]) zendesk.comment(id, "Restart it.", { author_id: 3 });
    let before = await listed(tickets);
    for (const ticket of Object.values(before)) await fetched(tickets, ticket);
    async function changed() {
      const [earlier, after] = [before, await listed((await open())[1])];
      before = after;
      return Object.keys(after).filter((id) => earlier[id]?.version !== after[id]?.version);
    }
    zendesk.changeUser(3, { last_login_at: "2026-02-02T09:00:00Z" });
    expect(await changed()).toEqual([]);
    zendesk.changeUser(3, { role: "end-user" });
    expect(await changed()).toEqual(["2", "3"]);
    expect((await fetched(tickets, before[2])).posts?.at(-1)).toMatchObject({ author: { isStaff: false } });
    expect(await changed()).toEqual([]);
    // A fetch meets the new name before the export tells of it.
    zendesk.changeUser(3, { name: "Bo Other" });
    await fetched(tickets, before[2]);
    expect(await changed()).toEqual(["2", "3"]);
    expect(await changed()).toEqual([]);
    expect(readFileSync(join(context.state, "ticket-users"), "utf8")).not.toMatch(/Bo |carla@/);
  });

  it("rejects an export that breaks off, and resumes it", async () => {
    const { zendesk, tickets } = await setUp();
    for (const id of [1, 2, 3]) zendesk.addTicket(id);
    zendesk.intercept = ({ url }) =>
      url.searchParams.has("cursor") ? [200, { tickets: [], after_cursor: null, end_of_stream: false }] : undefined;
    await expect(listed(tickets)).rejects.toThrow("broke off");
    zendesk.intercept = undefined;
    expect(Object.keys(await listed(tickets))).toEqual(["1", "2", "3"]);
    expect(zendesk.requests.filter((path) => path.includes("tickets/cursor?start_time"))).toHaveLength(1);
  });

  it.each(["damaged", "idle"])("starts over when its index is %s", async (how) => {
    const { zendesk, tickets, context } = await setUp();
    for (const id of [1, 2]) zendesk.addTicket(id);
    await listed(tickets);
    zendesk.tickets.delete("2");
    if (how === "idle") context.today = () => "2026-07-01";
    else writeFileSync(join(context.state, "ticket-index"), "{");
    expect(Object.keys(await listed(tickets))).toEqual(["1"]);
  });

  it("says that it takes an admin", async () => {
    const { zendesk, tickets } = await setUp();
    zendesk.role = "agent";
    await expect(listed(tickets)).rejects.toThrow("only admins");
  });
});

describe.each(["articles", "tickets"])("of %s", (kind) => {
  it.each(KILL_SEEDS)("keeps a destination right through changes and kills, seed %i", async (seed) => {
    const zendesk = await new ZendeskStandIn().start();
    for (const id of PAGE_NUMBERS) zendesk[kind === "articles" ? "addArticle" : "addTicket"](id);
    await walkConnection({
      settings: { kind: "zendesk", url: zendesk.url, token_env: "TOKEN" },
      env: { TOKEN: zendesk.token },
      standIn: zendesk,
      source: `zendesk/127.0.0.1/${kind}`,
      ids: PAGE_NUMBERS.map(String),
      keepsMoved: kind === "tickets",
      seed,
    });
  });
});
