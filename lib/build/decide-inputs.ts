import { InputError, type Place } from "../core/errors.ts";
import type { GateOptions } from "../core/gate/create-gate.ts";
import { isDeniedSource } from "../core/gate/reasons.ts";
import type { Sightings } from "../core/run/sightings.ts";
import { ChunkSpool } from "../sources/join-chunks.ts";
import type { InputSettings } from "../sources/reader.ts";
import type { PackSettings } from "./batches/batch-packer.ts";
import decideTask, { type DecideItem } from "./batches/decide-task.ts";
import { type Decided, type DecidedBatch, unpack } from "./batches/decided.ts";
import { runTask, type Workers } from "./batches/run-task.ts";
import { createPace } from "./pace.ts";
import type { ResultFile } from "./reuse/result-file.ts";
import { Reuse } from "./reuse/reuse.ts";
import { RunAttachments } from "./run-attachments.ts";

export const MAX_SOURCES_PER_RUN = 20_000;

/** Where a run's documents come from. An input only lists and reads. */
export interface PipelineInput {
  read(): AsyncIterable<DecideItem>;
  /** The pipeline notes each document's outcome here. */
  sightings: Sightings;
  /** How to read the parts that the input names without reading. */
  options?: InputSettings;
}

export interface DecideOptions extends GateOptions, PackSettings {
  workers?: Workers;
  /** With false, the cache of attachments is neither read nor written. */
  reuse?: boolean;
  /** Supplies the earlier results of pages, and stores the new ones. */
  results?: ResultFile;
}

/**
 * Puts each document through the gate, and notes its outcome in the inputs' sightings. Documents come in input order,
 * except that documents in chunks come last, since the last line of an input may belong to the first.
 */
export async function* decideInputs(inputs: PipelineInput, options: DecideOptions): AsyncGenerator<DecidedBatch> {
  const { policy, today, key, discloses, proposesEverywhere, workers } = options;
  const { source, fields } = inputs.options ?? {};
  const attachments = new RunAttachments(options);
  const reuse = options.results && new Reuse(options.results, options);
  const { sightings } = inputs;
  const note = createNoter(sightings);
  const isElsewhere = typeof workers === "function";
  const pace = createPace();
  let spool: ChunkSpool | undefined;

  /** A reader's attachments can be opened only here, and only while it reads. What is yielded is plain data. */
  async function* scanned(
    items: AsyncIterable<DecideItem> | Iterable<DecideItem>,
    areChunksJoined: boolean,
  ): AsyncGenerator<DecideItem> {
    for await (const item of items) {
      if (item.kind !== "document") {
        yield item;
        continue;
      }
      const mustScan = (areChunksJoined || !item.document.chunks) && attachments.areIn(item);
      const document = mustScan ? await attachments.scan(item) : item.document;
      yield { kind: "document", document, place: item.place, input: item.input };
    }
  }

  async function* decide(
    all: AsyncIterable<DecideItem> | Iterable<DecideItem>,
    areChunksJoined: boolean,
  ): AsyncGenerator<DecidedBatch> {
    const settings = { policy, today, discloses, proposesEverywhere, source, fields, areChunksJoined };
    for await (const [items, packed] of runTask(decideTask, scanned(all, areChunksJoined), {
      settings: { ...settings, storesResults: reuse !== undefined, reuse: options.reuse, isElsewhere },
      key,
      workers,
    })) {
      const batch = reuse ? reuse.merge(items, unpack(packed), packed) : unpack(packed);
      for (const decided of batch.decided) {
        note(decided, items);
        if (!areChunksJoined) sightings.addSource(decided.document.source, items[decided.at[0]]?.input ?? 0, true);
      }
      for (const { input, ...chunk } of packed.chunks) {
        (spool ??= new ChunkSpool()).add(chunk, input);
        sightings.addSource(chunk.document.source, input, true);
      }
      if (packed.fault) throw new InputError(packed.fault.place, packed.fault.problem);
      yield batch;
      await pace();
    }
  }

  try {
    yield* decide(reuse?.replace(inputs.read()) ?? inputs.read(), false);
    if (spool) yield* decide(joined(spool), true);
  } finally {
    spool?.close();
    await attachments.close();
  }
}

function* joined(spool: ChunkSpool): Generator<DecideItem> {
  for (const reading of spool.documents()) yield { ...reading, input: 0 };
}

/** Two documents with one id stop the run: an index keeps one text an id, so they cannot both be right. */
function createNoter(sightings: Sightings): (decided: Decided, items: DecideItem[]) => void {
  const sources = new Set<string>();
  return ({ at, document, verdict: { facts, hold } }, items) => {
    if (sources.add(document.source).size > MAX_SOURCES_PER_RUN) {
      throw new InputError(placeOf(at, items), `the input names more than the limit of ${MAX_SOURCES_PER_RUN} sources`);
    }
    // The policy alone purges a denied source, so its ids, which can be millions, need not be remembered.
    if (isDeniedSource(hold?.reason)) return;
    if (sightings.outcomeOf(document)) {
      const problem = `"${facts.id}" is given twice in the source ${facts.source}; give each document its own id`;
      throw new InputError({ ...placeOf(at, items), key: "id" }, problem);
    }
    sightings.add(document, hold?.reason ?? "admitted", facts.id);
  };
}

function placeOf([index, line]: Decided["at"], items: DecideItem[]): Place {
  const item = items[index] as DecideItem;
  return item.kind === "document" ? item.place : { file: item.name, line };
}
