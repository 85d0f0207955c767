import { randomUUID } from "node:crypto";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Pool, PoolSetup, StartPool } from "../build/batches/task.ts";
import { connectToQueue, type QueueConnection, HEARTBEATS, QUEUE, rethrowAsQueueError } from "./connect.ts";
import { Exchange } from "./exchange.ts";
import { retryWhenSilent } from "./heartbeat.ts";
import { type BatchAnswer, type BatchJob, type JobOutput, RELEASE } from "./job.ts";

/** pg-boss needs a limit under 24 hours. Heartbeats find a dead worker long before it. */
const MAX_ATTEMPT_HOURS = 23;
const MAX_JOB_ATTEMPTS = 6;
/** How many batches are queued ahead, so that no worker waits for the run to read more. */
const BATCHES_AHEAD = 32;
/** Batches are large, since a job costs a few milliseconds in the database whatever its size. */
const BATCH_CHARACTERS = 2_000_000;
const POLL_MS = 50;

export interface QueueSettings {
  url: string;
  /** How long a batch may wait for a worker. */
  waitSeconds: number;
}

/** Has batches done by `corpusgate worker`, through a private folder in `workArea`. */
export function queuePool({ url, waitSeconds }: QueueSettings, workArea: string): StartPool {
  return async <Item, Result>({ key, ...setup }: PoolSetup): Promise<Pool<Item, Result>> => {
    const exchange = new Exchange(join(workArea, randomUUID()), key);
    mkdirSync(exchange.folder, { mode: 0o700 });
    exchange.write("setup", setup);
    return new QueuePool(await connectToQueue(url, { supervise: false }), exchange, key.id, waitSeconds);
  };
}

class QueuePool<Item, Result> implements Pool<Item, Result> {
  readonly ahead = BATCHES_AHEAD;
  readonly batchSize = BATCH_CHARACTERS;
  private readonly jobs: Promise<string>[] = [];
  private previous: Promise<unknown> = Promise.resolve();
  private isClosed = false;

  constructor(
    private readonly connection: QueueConnection,
    private readonly exchange: Exchange,
    private readonly keyId: string,
    private readonly waitSeconds: number,
  ) {}

  async run(items: Item[]): Promise<Result> {
    const batch = this.jobs.length;
    this.exchange.write(`${batch}.items`, items);
    const sent = this.send(batch);
    this.jobs.push(sent);
    // Results are used in order, so only the oldest job is polled.
    const done = Promise.all([sent, this.previous]).then(([id]) => this.waitFor(id));
    this.previous = done;
    const ended = new AbortController();
    const watch = (id: string): Promise<void> => retryWhenSilent(this.connection.boss, id, ended.signal);
    await Promise.all([done.finally(() => ended.abort()), sent.then(watch)]);

    const answer = this.exchange.read(`${batch}.answer`) as BatchAnswer<Result>;
    this.exchange.remove(`${batch}.items`);
    this.exchange.remove(`${batch}.answer`);
    if ("error" in answer) throw answer.error;
    return answer.result;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    const ids = (await Promise.allSettled(this.jobs)).flatMap((job) => (job.status === "fulfilled" ? job.value : []));
    // A job that stays behind does no harm: its files are gone, and it expires.
    for (const queue of ids.length > 0 ? [QUEUE, HEARTBEATS] : []) {
      await this.connection.boss.deleteJob(queue, ids).catch(() => undefined);
    }
    await this.connection.close();
    // Retries, since a worker may still be writing into the folder.
    rmSync(this.exchange.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  private async send(batch: number): Promise<string> {
    const id = randomUUID();
    const job: BatchJob = { folder: this.exchange.folder, batch, keyId: this.keyId, release: RELEASE };
    const options = { id, expireInHours: MAX_ATTEMPT_HOURS, retryLimit: MAX_JOB_ATTEMPTS - 1, retentionDays: 1 };
    await this.connection.boss.send(QUEUE, job, options).catch(rethrowAsQueueError);
    return id;
  }

  /** Asks the database and not the folder, since a network file system remembers for long that a file was missing. */
  private async waitFor(id: string): Promise<void> {
    const { boss } = this.connection;
    let waitingSince = performance.now();
    while (!this.isClosed) {
      const job = await boss.getJobById(QUEUE, id).catch(rethrowAsQueueError);
      if (job?.state === "completed") return requireNoRefusal(job.output);
      if (!job || job.state === "cancelled") throw new Error("a job was removed from the queue; run the check again");
      if (job.state === "failed") {
        throw new Error(`no worker finished a batch in ${MAX_JOB_ATTEMPTS} attempts; see why the workers stop`);
      }
      const now = performance.now();
      if (job.state === "active") waitingSince = now;
      if (now - waitingSince > this.waitSeconds * 1000) {
        const fix = "start corpusgate worker with the same DATABASE_URL, or leave out --queue";
        throw new Error(`no worker took a job in ${this.waitSeconds} s, so nothing was changed; ${fix}`);
      }
      await sleep(POLL_MS);
    }
    throw new Error("the run has ended");
  }
}

function requireNoRefusal(output: JobOutput | null): void {
  if (output?.refusal) throw new Error(`a worker refused a job: ${output.refusal}`);
}
