import { dirname, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Pool, PoolSetup, WorkerSetup } from "./task.ts";

const BATCHES_A_THREAD = 3;
/** Half of the default, which saves each thread as much and costs it no time. */
const YOUNG_GENERATION_MB = 24;
const BATCH_CHARACTERS = 500_000;

/** Run from source, a thread needs the TypeScript loader, which it does not inherit. */
function loaderArguments(): string[] {
  const register = `(await import(${JSON.stringify(import.meta.resolve("tsx/esm/api"))})).register()`;
  return ["--import", `data:text/javascript,${encodeURIComponent(register)}`];
}

export async function startPool<Item, Result>(
  threads: number,
  { key, ...setup }: PoolSetup,
): Promise<Pool<Item, Result>> {
  const { Piscina } = await import(/* webpackIgnore: true */ "piscina");
  const here = fileURLToPath(import.meta.url);
  const piscina = new Piscina<Item[], Result>({
    filename: join(dirname(here), `worker${extname(here)}`),
    execArgv: extname(here) === ".ts" ? loaderArguments() : undefined,
    workerData: { ...setup, secret: key.reveal() } satisfies WorkerSetup,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    minThreads: threads,
    maxThreads: threads,
    // The main thread reads files without waiting, so each worker keeps its next batch at hand.
    concurrentTasksPerWorker: 2,
  });
  return {
    ahead: threads * BATCHES_A_THREAD,
    batchSize: BATCH_CHARACTERS,
    run: (items) => piscina.run(items),
    close: () => piscina.destroy(),
  };
}
