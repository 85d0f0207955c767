import { expect, it, vi } from "vitest";
import { clientOf } from "../../../test/support/api.ts";
import { pipeline as machine, record } from "../../../test/support/check.ts";
import { githubToken } from "../../../test/support/credentials.ts";
import { tempFolder } from "../../../test/support/files.ts";
import { enforce, row } from "../../../test/support/runs.ts";
import { pipeline, useWorkspace } from "../../../test/support/workspace.ts";
import { BatchPacker } from "../../build/batches/batch-packer.ts";
import { confirmOutput } from "../../build/confirm-removals.ts";
import { database } from "../db/client.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";

useWorkspace();

/** The options of a `check --console` with a new token, and of its `index confirm`. */
async function connect(name = "ci", around) {
  if ((await loadStoredPolicy(database())).revision === 0) await enforce({ help: row() });
  const caller = await pipeline(name, "runs:write");
  const client = clientOf(caller, around);
  const key = await client.key();
  const offline = { key, policy: await loadStoredPolicy(database()) };
  return {
    caller,
    offline,
    online: { ...offline, remote: client.index("default", key) },
    confirm: ({ out }) => confirmOutput(out, { console: client }),
  };
}

const records = (...ids) => ids.map((id) => record(id));
const many = (count) => records(...Array.from({ length: count }, (_, index) => `p${index}`));
const held = async () =>
  (await database().holding.findMany({ where: { sealed: { not: null } }, include: { document: true } })).map(
    ({ document }) => document.docId,
  );

it("restores a history of several pages to a fresh folder and to one that is behind", async () => {
  const { online, confirm } = await connect();
  const [first, second] = [machine(), machine()];
  await first.check(many(2100), online);
  await confirm(first);
  const report = await second.check(many(2100).slice(1), { ...online, today: "2027-03-01" });
  expect(report).toMatchObject({ history: "console", changes: { new: 0, unchanged: 2099 } });
  await first.check([], { ...online, partial: true });
  expect(first.purges()).toEqual(["help/p0 gone_from_source"]);
  expect(await database().holding.count({ where: { firstAdmittedOn: "2027-02-01" } })).toBe(2100);
});

it("sends a reused page's text again, unchanged, once that has expired", async () => {
  const sent = [];
  const { online } = await connect("ci", (call, { body = "{}" }) => {
    sent.push(...(JSON.parse(body).entries ?? []));
    return call();
  });
  const pages = tempFolder({ "a.md": "Shown. <!-- hidden -->", "b.md": "Plain.", "c.md": "---\ndraft: true\n---\nC." });
  const folder = machine();
  async function entriesOn(today) {
    await folder.check([], { ...online, inputs: [pages], source: "help", today });
    return sent.splice(0);
  }
  const first = await entriesOn("2027-02-01");
  expect(first.map(({ id }) => id)).toEqual(["a.md", "b.md", "c.md"]);
  const decided = vi.spyOn(BatchPacker.prototype, "add");
  expect(await entriesOn("2027-02-02")).toEqual([]);
  await database().decision.updateMany({ where: { textSentAt: { not: null } }, data: { textSentAt: new Date(0) } });
  expect(await entriesOn("2027-02-03")).toEqual([first[0]]);
  expect(decided).not.toHaveBeenCalled();
});

it("sends only the decisions and holdings that changed", async () => {
  const sent = [];
  const { online, confirm } = await connect("ci", (call, { body = "{}" }) => {
    const { entries = [], documents = [], gone = [] } = JSON.parse(body);
    sent.push(...[...entries, ...documents].map(({ id }) => id), ...gone.map(() => "ended"));
    return call();
  });
  const folder = machine();
  await folder.check(many(50), online);
  await confirm(folder);
  sent.length = 0;
  await folder.check([...many(48), record("p48", { text: "Other." })], online);
  expect(sent.sort()).toEqual(["ended", "ended", "p48", "p48", "p49"]);
});

it("keeps a folder that is ahead, and merges one that has diverged", async () => {
  const { online, offline } = await connect();
  const [first, second] = [machine(), machine()];
  await first.check(records("a"), online);
  await first.check(records("a", "b"), offline);
  expect((await first.check(records("a", "b"), online)).history).toBe("folder");
  await first.check(records("a", "b", "offline"), offline);
  await second.check(records("a", "b", "elsewhere"), online);
  await first.check(records("a", "b"), online);
  expect(first.purges().sort()).toEqual(["help/elsewhere gone_from_source", "help/offline gone_from_source"]);
});

it("keeps the histories of two tokens apart on one index", async () => {
  const [one, other] = [await connect("one"), await connect("other")];
  const [first, second] = [machine(), machine()];
  await first.check(records("a", "b", "c", "d"), one.online);
  await one.confirm(first);
  await first.check(records("a", "b", "c"), one.online);
  expect(await second.check(records("a", "b", "c"), other.online)).toMatchObject({
    history: "none",
    changes: { new: 3 },
  });
  expect(await other.confirm(second)).toMatchObject({ removals: 0, deliveries: 3 });
  await first.check(records("a", "b", "c"), one.online);
  expect(first.purges()).toEqual(["help/d gone_from_source"]);
});

it("lets a new token go on with a folder, or with the history of a revoked token", async () => {
  const [old, next, last] = [await connect("old"), await connect("next"), await connect("last")];
  const folder = machine();
  await folder.check(records("a", "b"), old.online);
  await old.confirm(folder);
  expect((await folder.check(records("a", "b"), next.online)).changes).toMatchObject({ unchanged: 2 });
  await database().apiToken.update({ where: { id: next.caller.id }, data: { revokedAt: new Date() } });
  const fresh = machine();
  expect((await fresh.check(records("a"), last.online)).changes).toMatchObject({ changed: 1 });
  expect(fresh.purges()).toEqual(["help/b gone_from_source"]);
});

it.each([[0], [1]])(
  "refuses the second of two runs at once, after %i runs, and keeps the first whole",
  async (earlier) => {
    const { online } = await connect();
    if (earlier) await machine().check(records("winner"), online);
    const beforePublish = async () => void (await machine().check([record("winner", { text: "Won." })], online));
    await expect(machine().check(records("loser"), { ...online, beforePublish })).rejects.toThrow("Another run");
    expect(await held()).toEqual(["winner"]);
  },
);

it("gives back ids that hold waived secrets, and stores them only masked or encrypted", async () => {
  const { online } = await connect();
  const leaky = records(`keys/${githubToken(1)}`, `keys/${githubToken(2)}`);
  const { findings, key_id } = await machine().check(leaky, online);
  const waivers = findings.map(({ fingerprint, places: [{ doc_id: document }] }) => ({
    ...{ source: "help", document, fingerprint, key_id, reason: "A demo.", expires: "2099-01-01" },
  }));
  await enforce({ help: row() }, { waivers });
  const waived = { ...online, policy: await loadStoredPolicy(database()) };
  await machine().check(leaky, waived);
  const stored = [await database().holding.findMany(), await database().document.findMany()];
  expect(stored.map(({ length }) => length)).toEqual([2, 1]);
  expect(JSON.stringify(stored)).not.toContain(githubToken(1));

  const fresh = machine();
  await fresh.check(leaky.slice(1), waived);
  expect(fresh.purges()).toEqual([`help/${leaky[0].id} gone_from_source`]);
});
