// SQLite is reached through libSQL. With better-sqlite3's adapter, a write made during another request's transaction
// is lost when that transaction rolls back.
import { setImmediate as nextTurn } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { SqliteConnection } from "./sqlite-connection.ts";

type Client = ReturnType<PrismaLibSql["createClient"]>;
type Adapter = Awaited<ReturnType<PrismaLibSql["connect"]>>;
type Transaction = Awaited<ReturnType<Adapter["startTransaction"]>>;

const MAX_TURN_MS = 20;
const READS = /^\s*SELECT\b/;
/** `secure_delete` overwrites what is deleted. The cache is in kilobytes. */
const SETTINGS = "PRAGMA secure_delete = ON; PRAGMA cache_size = -64000";

/**
 * Prisma's adapter, with one connection that writes and one that reads. The stock adapter makes each read wait for the
 * open transaction, leaves a connection open after each transaction, and never returns to the event loop.
 */
export class SqliteAdapter extends PrismaLibSql {
  /** The cast is safe because `connect` lets the stock adapter only run statements and scripts, and close. */
  override createClient({ url, timeout }: Parameters<PrismaLibSql["createClient"]>[0]): Client {
    return new SqliteConnection(fileURLToPath(url), timeout) as unknown as Client;
  }

  override async connect(): Promise<Adapter> {
    const open = async (): Promise<Adapter> => {
      const connection = await super.connect();
      await connection.executeScript(SETTINGS);
      return connection;
    };
    const reader = await open();
    let writer: Adapter | undefined = await open();
    const lock = createLock();

    /**
     * Reopens the connection after an error: a statement that found the file locked stays active, and blocks every
     * later commit.
     */
    async function write<T>(work: (writer: Adapter) => Promise<T>): Promise<T> {
      try {
        return await work((writer ??= await open()));
      } catch (error) {
        await writer?.dispose();
        writer = undefined;
        throw error;
      }
    }
    async function alone<T>(work: (writer: Adapter) => Promise<T>): Promise<T> {
      const unlock = await lock();
      return inTurn(() => write(work)).finally(unlock);
    }
    return {
      provider: reader.provider,
      adapterName: reader.adapterName,
      queryRaw: (query) =>
        READS.test(query.sql) ? inTurn(() => reader.queryRaw(query)) : alone((writer) => writer.queryRaw(query)),
      executeRaw: (query) => alone((writer) => writer.executeRaw(query)),
      executeScript: (script) => alone((writer) => writer.executeScript(script)),
      async startTransaction() {
        const unlock = await lock();
        return write((writer) => begin(writer, unlock)).catch((error) => {
          unlock();
          throw error;
        });
      },
      dispose: () => reader.dispose().then(() => writer?.dispose()),
    };
  }
}

/** Takes the file's write lock at once, since a transaction that has read cannot wait for it. */
async function begin(writer: Adapter, unlock: () => void): Promise<Transaction> {
  const run = async (sql: string): Promise<void> => void (await writer.executeRaw({ sql, args: [], argTypes: [] }));
  // After some errors SQLite has already rolled back, and ROLLBACK then fails.
  const rollback = (): Promise<void> => run("ROLLBACK").then(unlock, unlock);
  const orRollBack = async (error: unknown): Promise<never> => {
    await rollback();
    throw error;
  };
  await run("BEGIN IMMEDIATE");

  // A query that still waits for its turn when the transaction ends must not become part of the next one.
  let isOpen = true;
  const inside = <T>(work: () => Promise<T>): Promise<T> =>
    inTurn(() => (isOpen ? work() : Promise.reject(new Error("the transaction has ended"))));
  const end = (how: () => Promise<void>) => async (): Promise<void> => {
    if (!isOpen) return;
    isOpen = false;
    await how();
  };
  return {
    provider: writer.provider,
    adapterName: writer.adapterName,
    options: { usePhantomQuery: true },
    queryRaw: (query) => inside(() => writer.queryRaw(query)),
    executeRaw: (query) => inside(() => writer.executeRaw(query)),
    commit: end(() => run("COMMIT").then(unlock, orRollBack)),
    rollback: end(rollback),
  };
}

/** A mutex. Each call waits for those before it, and resolves to the function that unlocks. */
function createLock(): () => Promise<() => void> {
  let last = Promise.resolve();
  return () =>
    new Promise((granted) => {
      last = last.then(() => new Promise((unlock) => granted(unlock)));
    });
}

let turnBegan: number | undefined;

/** Lets other requests in first, if queries have kept the event loop for too long. */
async function inTurn<T>(work: () => Promise<T>): Promise<T> {
  if (turnBegan !== undefined && performance.now() - turnBegan > MAX_TURN_MS) await nextTurn();
  if (turnBegan === undefined) {
    turnBegan = performance.now();
    setImmediate(() => (turnBegan = undefined));
  }
  return work();
}
