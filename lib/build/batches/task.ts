import type { WorkspaceKey } from "../../core/key.ts";

export type TaskName = "scan" | "decide";

/**
 * Work that needs nothing but its settings, the key and a batch of items, so that it can be done anywhere. Settings,
 * items and results are plain data. The key travels apart from them.
 */
export interface BatchTask<Settings, Item, Result> {
  name: TaskName;
  /** Does once what all batches share. */
  prepare(settings: Settings, key: WorkspaceKey): Work<Item, Result>;
  /** In characters, roughly. */
  sizeOf(item: Item): number;
  /** Whether an item needs no work and only keeps its place in the order, so that it is no reason to start threads. */
  isDone?(item: Item): boolean;
  /** The size of the whole that an item is a part of, if that is known before the rest is read. */
  wholeSizeOf?(item: Item): number | undefined;
  /** How many characters are worked through before worker threads are worth their start. */
  threadsAfter: number;
}

export interface Work<Item, Result> {
  run(items: Item[]): Promise<Result>;
  close(): Promise<void>;
}

export interface PoolSetup {
  name: TaskName;
  settings: unknown;
  key: WorkspaceKey;
}

/** Work that is done somewhere other than this thread. */
export interface Pool<Item, Result> extends Work<Item, Result> {
  /** How many batches it takes to keep the pool busy. */
  ahead: number;
  /** How many characters make a batch worth sending. */
  batchSize: number;
}

export type StartPool = <Item, Result>(setup: PoolSetup) => Promise<Pool<Item, Result>>;

/** What a worker thread is started with. */
export interface WorkerSetup {
  name: TaskName;
  settings: unknown;
  secret: string;
}
