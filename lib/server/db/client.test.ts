import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { person, useWorkspace } from "../../../test/support/workspace.ts";
import { appendAudit, auditHash } from "../audit/append-audit.ts";
import { listRuns } from "../operations.ts";
import { database, transaction } from "./client.ts";

useWorkspace();

const createUser = (db, name) => db.user.create({ data: { name, email: `${name}@example.com`, roles: [] } });
const names = async (db) => (await db.user.findMany({ orderBy: { name: "asc" } })).map((user) => user.name);

test("a transaction that rolls back neither shows its rows nor takes other writes with it", async () => {
  let others;
  const doomed = transaction(async (tx) => {
    await createUser(tx, "doomed");
    others = Promise.all([
      names(database()),
      createUser(database(), "plain"),
      transaction((other) => createUser(other, "wrapped")),
    ]);
    // Long enough for the others to finish, were they not made to wait.
    await setTimeout(200);
    throw new Error("rolled back");
  });

  await expect(doomed).rejects.toThrow("rolled back");
  const [seenMeanwhile] = await others;
  expect(seenMeanwhile).not.toContain("doomed");
  expect(await names(database())).toEqual(["plain", "wrapped"]);
});

test("people who come together are answered while a transaction is open", async () => {
  const people = [await person("ann", "auditor"), await person("bo", "auditor")];
  let answers;
  const open = transaction(async () => (answers = await read));
  const read = setTimeout(100).then(() => Promise.all(people.map((one) => one.run(listRuns))));
  await open;
  expect(answers).toEqual([{ items: [] }, { items: [] }]);
});

test("200 concurrent transactions that read and then write all commit, as one unbroken chain", async () => {
  const append = (_, index) =>
    transaction((tx) => appendAudit(tx, { label: "test" }, { action: "test.write", subject: String(index) }));
  await Promise.all(Array.from({ length: 200 }, append));

  const entries = await database().auditEntry.findMany({ orderBy: { sequence: "asc" } });
  expect(new Set(entries.map((entry) => entry.subject)).size).toBe(200);
  entries.forEach((entry, index) => expect(entry.hash).toBe(auditHash(entries[index - 1]?.hash ?? "", entry)));
});
