import pg from "pg";
import { StoreError } from "./store.ts";

const CONNECT_TIMEOUT_MS = 15_000;

const CAUSES: Record<string, string> = {
  ECONNREFUSED: "it refused the connection",
  ENOTFOUND: "its host name is unknown",
  ERR_INVALID_URL: "the connection string is not a valid URL; percent-encode special characters in the password",
  "28000": "it refused the user",
  "28P01": "it refused the password",
  "3D000": "it has no such database",
  "25006": "it is read-only",
  "23503": "another table refers to these chunks",
  "40001": "another client changed these chunks meanwhile",
  "42501": "the user lacks a privilege, or row-level security would hide chunks from it",
  "57014": "it cancelled the query, as after its statement_timeout",
};

export interface Postgres {
  query<Row extends object>(sql: string, values?: unknown[]): Promise<Row[]>;
  /** Runs a statement, and tells whether it went without a warning. */
  runsCleanly(sql: string): Promise<boolean>;
  /**
   * Runs `work` on one snapshot. Row-level security raises an error there, since a hidden chunk would look like a
   * removed one.
   */
  transaction<T>(access: "READ ONLY" | "READ WRITE", work: () => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

function failure(what: string, error: unknown): StoreError {
  const { code } = error as { code?: unknown };
  if (typeof code !== "string") return new StoreError(`${what}: the connection was lost, timed out or not accepted`);
  return new StoreError(`${what}: ${CAUSES[code] ?? "it reported an error"} (${code})`);
}

async function connectToStore(connectionString: string): Promise<pg.Client> {
  let client: pg.Client | undefined;
  try {
    client = new pg.Client({ connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT_MS, keepAlive: true });
    // A lost connection also fails the query that is running, or the next one.
    client.on("error", () => undefined);
    await client.connect();
    return client;
  } catch (error) {
    void client?.end();
    throw failure("cannot connect to PostgreSQL", error);
  }
}

export async function connectPostgres(connectionString: string): Promise<Postgres> {
  const client = await connectToStore(connectionString);
  let warnings = 0;
  client.on("notice", ({ code }) => (warnings += code?.startsWith("00") ? 0 : 1));

  async function query<Row extends object>(sql: string, values?: unknown[]): Promise<Row[]> {
    try {
      return (await client.query(sql, values)).rows as Row[];
    } catch (error) {
      throw failure("PostgreSQL failed", error);
    }
  }

  return {
    query,
    async runsCleanly(sql) {
      const before = warnings;
      await query(sql);
      return warnings === before;
    },
    async transaction(access, work) {
      await query(`BEGIN ISOLATION LEVEL REPEATABLE READ ${access}; SET LOCAL row_security = off`);
      try {
        const result = await work();
        await query("COMMIT");
        return result;
      } catch (error) {
        await query("ROLLBACK").catch(() => undefined);
        throw error;
      }
    },
    close: () => client.end(),
  };
}
