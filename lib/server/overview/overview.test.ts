import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { pipeline as machine, record } from "../../../test/support/check.ts";
import { connected } from "../../../test/support/connected.ts";
import { githubToken } from "../../../test/support/credentials.ts";
import { enforce, row } from "../../../test/support/runs.ts";
import { person, useWorkspace } from "../../../test/support/workspace.ts";
import { addDays, dayOf } from "../../core/dates.ts";
import { fingerprintOf } from "../../core/secrets/create-scanner.ts";
import { database } from "../db/client.ts";
import * as ops from "../operations.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";

useWorkspace();
let sam;
beforeEach(async () => {
  sam = await person("sam", "security");
  await enforce({ help: row(), other: row() });
});
afterEach(() => vi.useRealTimers());

const inDays = (days) => addDays(dayOf(new Date()), days);
const passDays = (days) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + days * 86_400_000 });
const pages = (...ids) => ids.map((id) => record(id));
const leaky = (id) => record(id, { text: `Use ${githubToken()}` });
const build = async (ci, records, options) => {
  await ci.check(records, { today: inDays(0), ...options });
  await ci.confirm();
};
async function standing() {
  const { state, stores } = (await sam.run(ops.getOverview)).standing;
  return [state, ...stores.flatMap(({ doubts }) => doubts.map(({ kind }) => kind))];
}

describe("an index is in line", () => {
  it("only once a whole run has passed and its output is confirmed", async () => {
    expect(await standing()).toEqual(["not_known"]);
    const ci = await connected("ci");
    await ci.check(pages("a", "b"), { partial: true });
    expect(await standing()).toEqual(["not_known", "partial", "to_load"]);
    await build(ci, pages("a", "b"));
    expect(await standing()).toEqual(["in_line"]);
    await build(ci, pages("c"), { partial: true });
    expect(await standing()).toEqual(["in_line"]);
    await ci.check([record("a"), leaky("b"), record("c")]);
    expect(await standing()).toEqual(["not_known", "failed", "to_remove"]);
  });

  it("until its own policy changes, whatever becomes of another assistant's", async () => {
    const ci = await connected("ci");
    await build(ci, pages("a"));
    const approve = ({ id, revision }) => revision ?? sam.run(ops.approveChange, { id, version: 1 });
    const [present, added] = ["staff", "support"].map((name) => ({ name, audience: "internal" }));
    await approve(await sam.run(ops.addAssistant, { ...added, present }));
    const edit = { section: "sources", before: null, after: { name: "faq", row: row() } };
    await approve(await sam.run(ops.proposeChange, { edits: [{ ...edit, assistant: "support" }] }));
    expect(await standing()).toEqual(["in_line"]);
    expect((await sam.run(ops.getOverview)).changes.map(({ title }) => title).join()).not.toContain("faq");
    expect((await sam.run(ops.getOverview, { assistant: "support" })).changes[0].title).toContain("faq");

    await sam.run(ops.proposeChange, { edits: [{ section: "denylist", before: null, after: "Queuepilot" }] });
    expect(await standing()).toEqual(["not_known", "behind"]);
  });

  it("not because a partial run has used the new policy", async () => {
    const ci = await connected("ci");
    await build(ci, pages("a", "b"));
    await enforce({ help: row() }, { denylist: ["Queuepilot"] });
    await build(ci, pages("a"), { partial: true });
    expect(await standing()).toEqual(["not_known", "behind"]);
  });

  it("until a waiver expires, a review is overdue or the run is old", async () => {
    const ci = await connected("ci");
    const fingerprint = fingerprintOf(githubToken(), ci.key);
    const waiver = { source: "help", document: "a", fingerprint, key_id: ci.key.id, reason: "A demo." };
    await enforce({ help: row({ review_by: inDays(3) }) }, { waivers: [{ ...waiver, expires: inDays(1) }] });
    await build(ci, [leaky("a")]);
    expect(await standing()).toEqual(["in_line"]);
    expect((await sam.run(ops.getWaiting)).waivers.count).toBe(1);
    passDays(2);
    expect(await standing()).toEqual(["not_known", "waiver_expired"]);
    passDays(6);
    sam = await person("sam2", "maintainer");
    expect(await standing()).toEqual(["not_known", "old", "waiver_expired", "review_overdue"]);
  });

  it("unless its last audit found otherwise", async () => {
    const ci = await connected("ci");
    await build(ci, pages("a"));
    await ci.audit([]);
    expect(await standing()).toEqual(["in_line"]);
    const { counts } = await database().indexAudit.findFirst();
    const find = (more) =>
      database().indexAudit.updateMany({ data: { counts: { ...counts, problems: { ...counts.problems, ...more } } } });
    await find({ no_receipt: 1 });
    expect(await standing()).toEqual(["not_known", "audit_unsure"]);
    await find({ not_purged: 1 });
    expect(await standing()).toEqual(["not_in_line", "audit_found"]);
  });
});

describe("documents in and out", () => {
  const totals = async () => {
    const { days } = (await sam.run(ops.getOverview)).month;
    return ["movedIn", "movedOut"].map((key) => days.reduce((sum, day) => sum + day[key], 0));
  };
  const ids = async (input) => (await sam.run(ops.listMoves, input)).items.map(({ docId }) => docId);

  it("count each move once, and no edit or confirmation", async () => {
    const ci = await connected("ci");
    await build(ci, pages("a", "b", "c"));
    const edited = [record("a", { text: "Another text." }), ...pages("b", "d")];
    await ci.check(edited, { today: inDays(0) });
    await build(ci, edited);
    expect(await totals()).toEqual([4, 1]);
    expect(await ids({ show: "out" })).toEqual(["c"]);
    await build(ci, [...edited, record("c")]);
    expect(await totals()).toEqual([5, 1]);
    expect(await ids({ day: inDays(-1) })).toEqual([]);
  });

  it("leave out what a folder admitted before it had a console", async () => {
    const folder = machine();
    const ci = await connected("ci", { folder });
    await folder.check(pages("a"), { key: ci.key, policy: await loadStoredPolicy(database()), today: inDays(-40) });
    await build(ci, pages("a", "b"));
    expect(await ids()).toEqual(["b"]);
  });

  it("are all listed, across pages and runs", async () => {
    const ci = await connected("ci");
    const all = Array.from({ length: 70 }, (_, n) => `page-${n}`);
    await build(ci, pages(...all.slice(0, 40)));
    await build(ci, pages(...all));
    const { next } = await sam.run(ops.listMoves);
    expect([...(await ids()), ...(await ids({ before: next }))].sort()).toEqual(all.toSorted());
  });
});

it("shows each role what it can act on", async () => {
  await enforce({
    help: row({ review_by: inDays(5), owner: "rui@example.com" }),
    other: row({ review_by: inDays(6) }),
  });
  const [rui, ada] = [await person("rui", "requester"), await person("ada", "auditor")];
  await rui.run(ops.requestSource, { source: "faq", reason: "Customers ask.", owner: "docs@example.com" });
  await (await connected("ci")).check([leaky("a")]);
  const seenBy = async ({ run }) => {
    const [{ decisions, own, incidents }, { due, queue }] = [await run(ops.getWaiting), await run(ops.getOverview)];
    return [decisions.count, own.count, incidents, due.count, queue?.open];
  };
  expect(await seenBy(sam)).toEqual([1, 0, 1, 2, 1]);
  expect(await seenBy(rui)).toEqual([0, 1, 0, 1, undefined]);
  expect(await seenBy(ada)).toEqual([0, 0, 0, 0, undefined]);
});
