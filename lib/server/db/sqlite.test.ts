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
