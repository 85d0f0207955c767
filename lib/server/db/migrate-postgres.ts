import pg from "pg";
import { connectionError, connectionSettings, TAKE_WRITE_LOCK } from "./postgres.ts";

/** In one transaction under the write lock, runs the SQL that `plan` gives for the migrations applied so far. */
export async function migratePostgres(url: string, plan: (applied: string[]) => string[]): Promise<void> {
  const client = await connectToDatabase(url);
  try {
    await client.query(`BEGIN; ${TAKE_WRITE_LOCK}; CREATE TABLE IF NOT EXISTS "_Migration" ("name" TEXT PRIMARY KEY)`);
    const { rows } = await client.query<{ name: string }>(`SELECT "name" FROM "_Migration"`);
    for (const sql of plan(rows.map(({ name }) => name))) await client.query(sql);
    await client.query("COMMIT");
  } catch (error) {
    if (!(error instanceof pg.DatabaseError)) throw error;
    throw new Error(`DATABASE_URL: cannot create the console's tables: ${error.message}`, { cause: error });
  } finally {
    await client.end();
  }
}

export async function connectToDatabase(url: string): Promise<pg.Client> {
  try {
    const client = new pg.Client(connectionSettings(url));
    // A lost connection also fails the query that is under way, which is where it is reported.
    client.on("error", () => undefined);
    await client.connect();
    return client;
  } catch (error) {
    throw connectionError(error);
  }
}
