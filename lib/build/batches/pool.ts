import { moduleBeside } from "../../sources/module-beside.ts";
import type { Pool, PoolSetup, WorkerSetup } from "./task.ts";

const BATCHES_PER_THREAD = 3;
/** V8's memory for new objects. Half of the default saves 24 MB in each thread, and costs no time. */
const YOUNG_GENERATION_MB = 24;
const BATCH_CHARACTERS = 500_000;

export async function startPool<Item, Result>(
  threads: number,
  { key, ...setup }: PoolSetup,
): Promise<Pool<Item, Result>> {
  const { Piscina } = await import(/* webpackIgnore: true */ "piscina");
  const { file, execArgv } = moduleBeside(import.meta.url, "worker");
  const piscina = new Piscina<Item[], Result>({
    filename: file,
    execArgv,
    workerData: { ...setup, secret: key.reveal() } satisfies WorkerSetup,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    minThreads: threads,
    maxThreads: threads,
    // The main thread reads files synchronously, so each worker keeps its next batch at hand.
    concurrentTasksPerWorker: 2,
  });
  return {
    ahead: threads * BATCHES_PER_THREAD,
    batchSize: BATCH_CHARACTERS,
    run: (items) => piscina.run(items),
    close: () => piscina.destroy(),
  };
}
