import { join } from "node:path";
import { confirmDocuments } from "../build/confirm-removals.ts";
import { OUTPUT_FILES } from "../build/publish.ts";
import { plural } from "../core/plural.ts";
import { readJsonRecords } from "../sources/json-records.ts";
import type { Delivery, Destination, DocumentName, StoredDocument } from "./destinations/destination.ts";
import { type Documents, type LedgerEntry, type LedgerOptions, nameKey, readLedger } from "./ledger.ts";
import { SyncError } from "./sync-error.ts";

const BATCH_DOCUMENTS = 100;
const BATCH_CHARACTERS = 4_000_000;
/** After so many failed batches in a row, the store is taken to be down. */
const MAX_FAILED_BATCHES = 3;

export interface ReconcileOptions {
  destination: Destination;
  /** The destination's output folder, after a run of `buildSource`. */
  out: string;
  source: string;
  /** Whether that run passed, and was of this source. If not, nothing is put. */
  passed: boolean;
  /** What the destination holds of the source, if it has been listed already. It is kept up to date. */
  stored?: Documents<StoredDocument>;
  /** Given the stored documents that the history does not know, returns those to delete. */
  judgeStrays?: (strays: DocumentName[]) => DocumentName[];
  /** Whether `judgeStrays` has failed the source, although its build passed. */
  hasFailed?: () => boolean;
  ledger?: LedgerOptions;
  signal?: AbortSignal;
}

export interface Reconciled {
  /** Each count is of what was read back. */
  added: number;
  updated: number;
  removed: number;
  /** Admitted documents that the destination lacks, or holds in another form. */
  lacking: number;
  /** Documents that stay although the history does not know them. */
  strays: number;
  errors: unknown[];
}

/** Brings one source in a destination in line with the history: delete, put, read back, and only then confirm. */
export async function reconcile(options: ReconcileOptions): Promise<Reconciled> {
  const { destination, out, source, passed, judgeStrays, ledger } = options;
  const stored = options.stored ?? new Map<string, StoredDocument>();
  if (!options.stored) for await (const one of destination.list(source)) stored.set(nameKey(one), one);
  const known: Documents<LedgerEntry> = new Map();
  function note(entry: LedgerEntry): void {
    const { id, digest, unconfirmed, purge } = entry;
    known.set(nameKey(entry), { source: entry.source, id, digest, unconfirmed, purge });
  }
  await readLedger(out, ledger, note, source);
  const entries = [...known.values()];
  const strays = (): DocumentName[] => [...stored.values()].filter((one) => !known.has(nameKey(one)));
  const isStored = (one: DocumentName): boolean => stored.has(nameKey(one));
  const hasArrived = (one: StoredDocument): boolean => !!one.digest && stored.get(nameKey(one))?.digest === one.digest;
  const errors: unknown[] = [];

  const purges = entries.filter(({ purge }) => purge !== undefined);
  const going = [...purges, ...(judgeStrays?.(strays()) ?? [])].map(({ source, id }) => ({ source, id }));
  const wereStored = going.filter(isStored);
  const deleted = await inBatches(going, (batch) => destination.delete(batch), errors, options.signal);
  await readBack(destination, going, stored);
  const left = going.filter(isStored).length;
  if (left > 0 && errors.length === 0) {
    errors.push(new SyncError(`still holds ${plural(left, "document")} that it was told to delete; run it again`));
  }
  // A store may be unable to list what it could not delete, so only a deletion that succeeded is evidence.
  const gone = deleted.filter((one) => known.has(nameKey(one)) && !isStored(one));
  if (gone.length > 0 && (await erases(destination, errors))) {
    await confirmDocuments(out, { absent: gone, present: [] }, ledger);
  }

  const admitted = entries.filter(({ purge }) => purge === undefined);
  const sent: (StoredDocument & { isNew: boolean })[] = [];
  async function* differing(): AsyncGenerator<Delivery> {
    for await (const { value } of readJsonRecords(join(out, OUTPUT_FILES.admitted))) {
      const delivery = value as unknown as Delivery;
      const one = { source: delivery.source_space, id: delivery.id, digest: delivery.digest };
      if (!known.has(nameKey(one)) || hasArrived(one)) continue;
      sent.push({ ...one, isNew: !isStored(one) });
      yield delivery;
    }
  }
  if (passed && !options.hasFailed?.() && !admitted.every(hasArrived)) {
    await inBatches(differing(), (batch) => destination.put(batch), errors, options.signal);
    await readBack(destination, sent, stored);
  }
  const lacking = admitted.filter((one) => !hasArrived(one));
  const absent = lacking.filter(({ digest, unconfirmed }) => digest !== undefined && !unconfirmed);
  const present = admitted.filter((one) => one.unconfirmed && hasArrived(one));
  if (absent.length + present.length > 0) await confirmDocuments(out, { absent, present }, ledger);

  const arrived = sent.filter(hasArrived);
  const added = arrived.filter(({ isNew }) => isNew).length;
  const removed = wereStored.filter((one) => !isStored(one)).length;
  return { added, updated: arrived.length - added, removed, lacking: lacking.length, strays: strays().length, errors };
}

/** Tries every batch, and then throws the first error. */
export async function deleteAll(destination: Destination, names: DocumentName[], signal?: AbortSignal): Promise<void> {
  const errors: unknown[] = [];
  await inBatches(names, (batch) => destination.delete(batch), errors, signal);
  if (errors.length > 0) throw errors[0];
}

/** Erases the text that the store no longer lists, and returns whether that worked. A failure is added to `errors`. */
async function erases(destination: Destination, errors: unknown[]): Promise<boolean> {
  try {
    await destination.erase?.();
    return true;
  } catch (error) {
    errors.push(error);
    return false;
  }
}

/** Returns the names in the batches that succeeded, and adds to `errors` why the others did not. */
async function inBatches<T extends DocumentName | Delivery>(
  documents: Iterable<T> | AsyncIterable<T>,
  send: (batch: T[]) => Promise<void>,
  errors: unknown[],
  signal?: AbortSignal,
): Promise<DocumentName[]> {
  const done: DocumentName[] = [];
  let failed = 0;
  for await (const batch of batchesOf(documents)) {
    signal?.throwIfAborted();
    try {
      await send(batch);
      for (const one of batch) done.push({ source: "text" in one ? one.source_space : one.source, id: one.id });
      failed = 0;
    } catch (error) {
      errors.push(error);
      if (++failed === MAX_FAILED_BATCHES) break;
    }
  }
  return done;
}

async function* batchesOf<T extends DocumentName | Delivery>(all: Iterable<T> | AsyncIterable<T>): AsyncGenerator<T[]> {
  let [batch, characters] = [[] as T[], 0];
  for await (const one of all) {
    batch.push(one);
    if ("text" in one) characters += one.text.length;
    if (batch.length < BATCH_DOCUMENTS && characters < BATCH_CHARACTERS) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** One source can be spelled in several ways, and a store goes by the spelling. */
async function readBack(store: Destination, touched: DocumentName[], stored: Documents<StoredDocument>): Promise<void> {
  for (const source of new Set(touched.map((one) => one.source))) {
    const listed: StoredDocument[] = [];
    for await (const one of store.list(source)) listed.push(one);
    for (const [key, one] of stored) if (one.source === source) stored.delete(key);
    for (const one of listed) stored.set(nameKey(one), one);
  }
}
