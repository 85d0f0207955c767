import { availableParallelism } from "node:os";
import type { WorkspaceKey } from "../../core/key.ts";
import { startPool } from "./pool.ts";
import type { Pool, StartPool, BatchTask } from "./task.ts";

/**
 * How many worker threads to use from the start; with `auto`, they start once the input has proved large. Or another
 * kind of pool, in place of threads.
 */
export type Workers = number | "auto" | StartPool;

export interface TaskOptions<Settings> {
  settings: Settings;
  key: WorkspaceKey;
  workers?: Workers;
}

/** More workers than this would only wait for the one thread that reads and writes. */
const MAX_AUTO_WORKERS = 4;
/** Small, so that the garbage collector frees a batch's objects while they are still young. */
const OWN_BATCH_CHARACTERS = 512 * 1024;
/** An item with no text still costs about as much as this many characters. */
const ITEM_CHARACTERS = 512;

function choosePool(workers: Workers): StartPool | undefined {
  if (typeof workers === "function") return workers;
  const threads = workers === "auto" ? countAutoThreads() : workers;
  return threads === 0 ? undefined : (setup) => startPool(threads, setup);
}

function countAutoThreads(): number {
  const cores = availableParallelism();
  return cores > 1 ? Math.min(cores, MAX_AUTO_WORKERS) : 0;
}

/** Yields each batch of items with its result, in input order, however many threads did the work. */
export async function* runTask<Settings, Item, Result>(
  task: BatchTask<Settings, Item, Result>,
  items: AsyncGenerator<Item>,
  { settings, key, workers = 0 }: TaskOptions<Settings>,
): AsyncGenerator<[Item[], Result]> {
  const start = choosePool(workers);
  const readEarly: Batch<Item>[] = [];
  const nextBatch = async (size: number): Promise<Batch<Item>> => readEarly.shift() ?? readBatch(items, task, size);

  /** Threads then start at once. Working here first would leave this thread with 50 MB that it never uses again. */
  async function isKnownToBeLarge(): Promise<boolean> {
    const first = await readBatch(items, task, OWN_BATCH_CHARACTERS);
    readEarly.push(first);
    return first.items.some((item) => (task.wholeSizeOf?.(item) ?? 0) > task.threadsAfter);
  }

  try {
    if (!start || (workers === "auto" && !(await isKnownToBeLarge()))) {
      const here = { ...task.prepare(settings, key), ahead: 1, batchSize: OWN_BATCH_CHARACTERS };
      const isDone = yield* runInOrder(nextBatch, here, start ? task.threadsAfter : Infinity);
      if (isDone || !start) return;
    }
    yield* runInOrder(nextBatch, await start<Item, Result>({ name: task.name, settings, key }), Infinity);
  } finally {
    await items.return(undefined);
  }
}

interface Batch<Item> {
  items: Item[];
  size: number;
  /** The part of `size` that is still to be worked through. */
  work: number;
  isLast?: true;
  /** The items that were read before a fault still count. */
  fault?: { error: unknown };
}

async function readBatch<Item>(
  items: AsyncIterator<Item>,
  task: Pick<BatchTask<unknown, Item, unknown>, "sizeOf" | "isDone">,
  size: number,
): Promise<Batch<Item>> {
  const batch: Batch<Item> = { items: [], size: 0, work: 0 };
  try {
    while (batch.size + ITEM_CHARACTERS * batch.items.length < size) {
      const next = await items.next();
      if (next.done) return { ...batch, isLast: true };
      batch.items.push(next.value);
      const itemSize = task.sizeOf(next.value);
      batch.size += itemSize;
      if (!task.isDone?.(next.value)) batch.work += itemSize;
    }
    return batch;
  } catch (error) {
    return { ...batch, isLast: true, fault: { error } };
  }
}

/**
 * Gives a pool batches until they add up to `limit`, closes it, and returns whether they were all. It reads no further
 * than `ahead` batches past the oldest that is unanswered, and less far if they are oversized.
 */
async function* runInOrder<Item, Result>(
  nextBatch: (size: number) => Promise<Batch<Item>>,
  pool: Pool<Item, Result>,
  limit: number,
): AsyncGenerator<[Item[], Result], boolean> {
  const running: (Batch<Item> & { result?: Promise<Result> })[] = [];
  const isFull = (): boolean =>
    running.length >= pool.ahead || running.reduce((sum, { size }) => sum + size, 0) > 8 * pool.ahead * pool.batchSize;

  async function* finishWhile(condition: () => boolean): AsyncGenerator<[Item[], Result]> {
    for (let batch; condition() && (batch = running.shift());) {
      if (batch.result) yield [batch.items, await batch.result];
      if (batch.fault) throw batch.fault.error;
    }
  }

  try {
    let isDone = false;
    for (let size = 0; !isDone && size < limit;) {
      const batch = await nextBatch(pool.batchSize);
      const result = batch.items.length > 0 ? pool.run(batch.items) : undefined;
      // A failure is thrown later, when the batch's result is awaited in order.
      result?.catch(() => undefined);
      running.push({ ...batch, result });
      size += batch.work;
      isDone = batch.isLast === true;
      yield* finishWhile(isFull);
    }
    yield* finishWhile(() => true);
    return isDone;
  } finally {
    await pool.close();
  }
}
