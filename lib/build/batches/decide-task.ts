import type { Document } from "../../core/document.ts";
import { InputError } from "../../core/errors.ts";
import { createGate, type Gate } from "../../core/gate/create-gate.ts";
import type { Verdict } from "../../core/gate/verdict.ts";
import type { Deferred } from "../../sources/deferred.ts";
import type { PageTrace } from "../../sources/page-trace.ts";
import { createDeferredReader } from "../../sources/read-deferred.ts";
import type { DocumentReading, InputSettings } from "../../sources/reader.ts";
import { createPace } from "../pace.ts";
import { PageResults } from "../reuse/page-results.ts";
import { RunAttachments } from "../run-attachments.ts";
import { BatchPacker, type PackSettings } from "./batch-packer.ts";
import type { PackedBatch, PackedDocument } from "./decided.ts";
import type { BatchTask } from "./task.ts";

export interface DecideSettings extends PackSettings, Omit<InputSettings, "format"> {
  /** If false, a document in chunks is only one piece of a document, and is handed back undecided. */
  areChunksJoined: boolean;
  /** Whether each page's result is also given in the form in which it is stored. */
  storesResults?: boolean;
  /** With false, the cache of attachments is neither read nor written. */
  reuse?: boolean;
  /** Whether the work may be done on other machines. */
  isElsewhere?: boolean;
}

/** A placeholder for a page whose earlier result is reused. The result stays in the main thread. */
interface ReusedPage {
  kind: "reused";
  name: string;
  /** How many bytes its result adds to a batch. */
  size: number;
  input: number;
}

/** A document whose attachments have been scanned, or a part of the input that is still to be read. */
export type DecideItem = (DocumentReading | Deferred | ReusedPage) & { input: number };

/** A document that has been read, and waits to be decided. */
interface Waiting {
  reading: DocumentReading;
  item: DecideItem;
  index: number;
  trace?: PageTrace;
}

/** A larger group is decided no faster, and its documents live long enough to slow the garbage collector. */
const MAX_WAITING_DOCUMENTS = 40;
/** Bounds a group's memory where small files hold long texts, as compressed office files can. */
const MAX_WAITING_CHARACTERS = 2_000_000;

const decideTask: BatchTask<DecideSettings, DecideItem, PackedBatch> = {
  name: "decide",

  prepare(settings, key) {
    const options = { ...settings, key };
    // A run that reuses every page needs no gate.
    let gate: Gate | undefined;
    const pageResults = settings.storesResults ? new PageResults(options) : undefined;
    const readDeferred = createDeferredReader(options, settings.isElsewhere);
    const attachments = new RunAttachments(options);
    const packer = new BatchPacker(options);
    const pace = createPace();
    let results: NonNullable<PackedBatch["results"]> = [];
    let waiting: Waiting[] = [];
    let waitingCharacters = 0;

    /**
     * Each step is done for all the documents before the next step begins. That gives OCR work for every core, and
     * takes a fifth less time than doing one document after another, since a step's code stays in the processor's cache.
     */
    async function decideWaiting(): Promise<void> {
      const all = waiting;
      [waiting, waitingCharacters] = [[], 0];
      if (all.length === 0) return;
      const documents = await Promise.all(
        all.map(({ reading, item }) =>
          item.kind === "deferred" && attachments.areIn(reading) ? attachments.scan(reading) : reading.document,
        ),
      );
      const verdicts = (gate ??= createGate(options)).decideAll(documents);
      const packed = all.map(({ index, reading }, at) =>
        packer.add(documents[at] as Document, verdicts[at] as Verdict, [index, reading.place.line]),
      );
      all.forEach(({ item, index, trace }, at) => {
        if (!trace || !("root" in item)) return;
        const result = pageResults?.pack(item, trace, documents[at] as Document, packed[at] as PackedDocument);
        if (result) results.push([index, result]);
      });
    }

    async function read(item: DecideItem, index: number): Promise<void> {
      if (item.kind === "reused") return;
      const trace: PageTrace | undefined = pageResults && "root" in item ? { links: [] } : undefined;
      for (const reading of item.kind === "deferred" ? await readDeferred(item, trace) : [item]) {
        if (reading.document.chunks && !settings.areChunksJoined) {
          packer.addChunk(reading, item.input);
          continue;
        }
        waiting.push({ reading, item, index, trace });
        waitingCharacters += reading.document.text.length;
        if (waiting.length >= MAX_WAITING_DOCUMENTS || waitingCharacters > MAX_WAITING_CHARACTERS) {
          await decideWaiting();
        }
      }
    }

    return {
      async run(items) {
        let fault: PackedBatch["fault"];
        results = [];
        try {
          for (const [index, item] of items.entries()) {
            try {
              await read(item, index);
            } catch (error) {
              if (!(error instanceof InputError)) throw error;
              fault = { place: error.place, problem: error.problem, item: index };
              break;
            }
            await pace();
          }
          await decideWaiting();
        } catch (error) {
          packer.take();
          waiting = [];
          throw error;
        }
        return { ...packer.take(), results, fault };
      },
      close: () => attachments.close(),
    };
  },
  sizeOf(item) {
    if (item.kind !== "document") return item.size;
    const { text, posts = [] } = item.document;
    return posts.reduce((sum, post) => sum + post.text.length, text.length);
  },
  wholeSizeOf: (item) => ("fileSize" in item ? item.fileSize : undefined),
  isDone: ({ kind }) => kind === "reused",
  // Each thread loads and compiles the gate again, which takes about three seconds of CPU time.
  threadsAfter: 128e6,
};

export default decideTask;
