import pg from "pg";
import PgBoss from "pg-boss";

export const QUEUE = "batches";
export const HEARTBEATS = "heartbeats";
const SCHEMA = "corpusgate_queue";
const DATABASE_TIMEOUT_MS = 15_000;

export interface QueueConnection {
  boss: PgBoss;
  pool: pg.Pool;
  close(): Promise<void>;
}

export function queueUrl(): string {
  const url = process.env.DATABASE_URL?.trim() ?? "";
  if (/^postgres(?:ql)?:\/\//i.test(url)) return url;
  throw new Error("the queue needs PostgreSQL; set DATABASE_URL to its connection string");
}

/** The driver's own message can quote any part of the connection string, so only its code is passed on. */
export function queueError(error: unknown): Error {
  const code = (error as { code?: unknown } | undefined)?.code;
  const cause = typeof code === "string" ? code : "no answer";
  return new Error(`the queue's database cannot be used (${cause}); check DATABASE_URL and the server`);
}

export const rethrowAsQueueError = (error: unknown): Promise<never> => Promise.reject(queueError(error));

export interface ConnectOptions {
  /** Whether to clear, from time to time, the jobs that killed runs left behind. */
  supervise: boolean;
  queues?: readonly string[];
  /** SQL that creates the caller's own tables in the queue's schema. */
  prepare?: string;
}

/** Makes the queues on first use. */
export async function connectToQueue(url: string, options: ConnectOptions): Promise<QueueConnection> {
  const { supervise, queues = [QUEUE, HEARTBEATS], prepare } = options;
  // pg-boss cannot close a pool of its own after a start that failed.
  const pool = new pg.Pool({
    connectionString: url,
    application_name: "corpusgate-queue",
    max: 2,
    connectionTimeoutMillis: DATABASE_TIMEOUT_MS,
    query_timeout: DATABASE_TIMEOUT_MS,
  });
  const db: PgBoss.Db = { executeSql: (text, values) => pool.query(text, values) };
  const boss = new PgBoss({ db, schema: SCHEMA, schedule: false, supervise });
  // These are faults of idle connections and of upkeep. If one lasts, the next query reports it.
  pool.on("error", () => undefined);
  boss.on("error", () => undefined);

  async function close(): Promise<void> {
    await boss.stop({ graceful: false });
    await pool.end();
  }
  try {
    await oneAtATime(pool, async () => {
      await boss.start();
      for (const name of queues) await boss.createQueue(name);
      if (prepare) await pool.query(prepare);
    });
    return { boss, pool, close };
  } catch (error) {
    await close();
    throw queueError(error);
  }
}

/** Processes that make the queue at the same moment would deadlock. */
async function oneAtATime(pool: pg.Pool, work: () => Promise<void>): Promise<void> {
  const client = await pool.connect();
  client.on("error", () => undefined);
  try {
    await client.query(`BEGIN; SELECT pg_advisory_xact_lock(hashtext('${SCHEMA}'))`);
    await work();
  } finally {
    // Closing the connection frees the lock.
    client.release(true);
  }
}
