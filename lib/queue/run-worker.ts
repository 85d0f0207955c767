import { setTimeout as sleep } from "node:timers/promises";
import { prepareTask } from "../build/batches/prepare-task.ts";
import type { PoolSetup, Work } from "../build/batches/task.ts";
import type { WorkspaceKey } from "../core/key.ts";
import { errorCode } from "../sources/file-errors.ts";
import { connectToQueue, QUEUE, queueError } from "./connect.ts";
import { Exchange } from "./exchange.ts";
import { withHeartbeat } from "./heartbeat.ts";
import { type BatchAnswer, type BatchJob, type JobOutput, RELEASE } from "./job.ts";

// pg-boss's own loop pauses for at least half a second between jobs, which is longer than most batches take.
const BUSY_POLL_MS = 10;
const IDLE_POLL_MS = 100;
const IDLE_AFTER_MS = 2000;

export interface WorkerOptions {
  url: string;
  key: WorkspaceKey;
  /** Stops the worker once its current job is done. */
  signal: AbortSignal;
  onReady(): void;
  onProblem(message: string): void;
}

/** Does one job after another, on one core. */
export async function runWorker({ url, key, signal, onReady, onProblem }: WorkerOptions): Promise<void> {
  const { boss, close } = await connectToQueue(url, { supervise: true });
  const runner = new JobRunner(key);
  try {
    onReady();
    for (let busyAt = -Infinity; !signal.aborted;) {
      const [job] = await boss.fetch<BatchJob>(QUEUE);
      if (!job) {
        await sleep(performance.now() - busyAt < IDLE_AFTER_MS ? BUSY_POLL_MS : IDLE_POLL_MS);
        continue;
      }
      const output = await withHeartbeat(boss, job.id, () => runner.run(job.data));
      if (output.refusal) onProblem(`refused a job: ${output.refusal}`);
      await boss.complete(QUEUE, job.id, output).catch((error: unknown) => onProblem(queueError(error).message));
      busyAt = performance.now();
    }
  } finally {
    await runner.close();
    await close();
  }
}

class JobRunner {
  private prepared?: { folder: string; work: Work<unknown, unknown> };

  constructor(private readonly key: WorkspaceKey) {}

  async run({ folder, batch, keyId, release }: BatchJob): Promise<JobOutput> {
    if (release !== RELEASE)
      return { refusal: `it is of release ${RELEASE} and the run of ${release}; install the same` };
    if (keyId !== this.key.id) {
      return {
        refusal: `its key has the id ${this.key.id} and the run's ${keyId}; give both the same CORPUSGATE_KEY or --console`,
      };
    }
    try {
      const exchange = new Exchange(folder, this.key);
      // A job whose worker was silent for a while comes round again although it is done.
      if (exchange.has(`${batch}.answer`)) return {};
      const items = exchange.read(`${batch}.items`) as unknown[];
      exchange.write(`${batch}.answer`, await answer(items, await this.prepare(exchange)));
      return {};
    } catch (error) {
      const fix = "a worker needs the run's output folder at the same path, as the same user";
      return { refusal: `it cannot use the run's files (${errorCode(error) ?? "damaged"}); ${fix}` };
    }
  }

  async close(): Promise<void> {
    await this.prepared?.work.close();
    this.prepared = undefined;
  }

  private async prepare(exchange: Exchange): Promise<Work<unknown, unknown>> {
    if (this.prepared?.folder !== exchange.folder) {
      await this.close();
      const setup = exchange.read("setup") as Omit<PoolSetup, "key">;
      this.prepared = { folder: exchange.folder, work: await prepareTask({ ...setup, key: this.key }) };
    }
    return this.prepared.work;
  }
}

async function answer(items: unknown[], work: Work<unknown, unknown>): Promise<BatchAnswer<unknown>> {
  try {
    return { result: await work.run(items) };
  } catch (error) {
    return { error };
  }
}
