import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { tempFolder } from "../../../test/support/files.ts";
import { SqliteAdapter } from "./sqlite.ts";

const query = (sql) => ({ sql, args: [], argTypes: [] });

test("writing goes on after another process has held the lock for too long", async () => {
  const url = pathToFileURL(join(tempFolder(), "test.db")).href;
  const connect = () => new SqliteAdapter({ url, timeout: 10 }).connect();
  const [own, other] = [await connect(), await connect()];
  onTestFinished(() => Promise.all([own.dispose(), other.dispose()]));
  await own.executeScript("PRAGMA journal_mode = WAL; CREATE TABLE t (n INTEGER UNIQUE)");

  const holding = await other.startTransaction();
  await expect(own.startTransaction()).rejects.toThrow();
  await expect(own.executeRaw(query("INSERT INTO t VALUES (0)"))).rejects.toThrow();
  await holding.commit();

  const tx = await own.startTransaction();
  await tx.executeRaw(query("INSERT INTO t VALUES (1)"));
  await expect(tx.queryRaw(query("INSERT INTO t VALUES (1) RETURNING n"))).rejects.toThrow();
  await tx.commit();
  expect((await other.queryRaw(query("SELECT n FROM t"))).rows).toEqual([[1]]);
});

async function withTable() {
  const db = await new SqliteAdapter({ url: pathToFileURL(join(tempFolder(), "a b%.db")).href }).connect();
  onTestFinished(() => db.dispose());
  await db.executeScript("PRAGMA journal_mode = WAL; CREATE TABLE t (n INTEGER UNIQUE, text TEXT)");
  const withArgs = (sql, args) => ({ sql, args, argTypes: args.map(() => ({})) });
  return {
    add: (...args) => db.executeRaw(withArgs("INSERT INTO t VALUES (?, ?)", args)),
    read: async (sql, ...args) => (await db.queryRaw(withArgs(sql, args))).rows,
  };
}

test("a statement that is run again sees new arguments and new rows, even after it has failed", async () => {
  const { add, read } = await withTable();
  const from = (n) => read("SELECT n, text FROM t WHERE n >= ? ORDER BY n", n);
  expect([await add(1, "one"), await from(1)]).toEqual([1, [[1, "one"]]]);
  await expect(add(1, "again")).rejects.toMatchObject({ cause: { kind: "UniqueConstraintViolation" } });
  expect([await add(2, null), await from(2)]).toEqual([1, [[2, null]]]);
});

test.each([0, 1, 100, 101])("a read of %i rows leaves nothing that keeps the log from being emptied", async (count) => {
  const { add, read } = await withTable();
  for (let n = 0; n < 101; n++) await add(n, "");
  expect(await read("SELECT n FROM t LIMIT ?", count)).toHaveLength(count);
  await add(-1, "");
  expect(await read("PRAGMA wal_checkpoint(TRUNCATE)")).toEqual([[0, 0, 0]]);
});

test("a number that would not be stored or read as it is, is refused", async () => {
  const { add, read } = await withTable();
  await expect(add(NaN, "")).rejects.toThrow("NaN cannot be given");
  await expect(read(`SELECT ${2n ** 53n + 1n}`)).rejects.toThrow("too large");
});
