import { createDatabase, startPostgres } from "../test/support/postgres.ts";

/** Runs `work` beside a throwaway PostgreSQL on loopback. Each call of `newDatabase` gives an empty one's address. */
export async function withPostgres<T>(work: (newDatabase: () => Promise<string>) => Promise<T>): Promise<T> {
  const server = await startPostgres({ durable: true });
  try {
    return await work(async () => (await createDatabase(server.url)).url);
  } finally {
    await server.stop();
  }
}
