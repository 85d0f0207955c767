import type { Day } from "../core/dates.ts";
import type { DocumentFacts } from "../core/document.ts";
import type { Coverage } from "../core/hygiene/coverage.ts";
import { sourceKey } from "../core/policy/source-names.ts";
import {
  confirmedDigest,
  type HistoryEntry,
  historyKey,
  type PurgeContext,
  purgeReason,
  versionsOf,
  withEarlier,
} from "../core/run/purge.ts";
import type { Change } from "../core/run/report.ts";
import { readJsonRecords } from "../sources/json-records.ts";
import type { Admission } from "./batches/decided.ts";
import { type HistoryState, HistoryWriter, readHistory, walkHistory, type WrittenHistory } from "./history-file.ts";
import type { LineWriter } from "./line-writer.ts";
import type { OutputFolder } from "./output-folder.ts";

export type AdmittedEntry = Omit<HistoryEntry, "firstAdmittedOn"> & { digest: string };
type Indexed = Pick<HistoryEntry, "digest" | "firstAdmittedOn"> & { isConfirmed: boolean };

/**
 * An entry as one string, which takes 16 MB less than objects for 500,000 documents. It uses `join`, since V8 keeps the
 * pieces of a template literal in memory.
 */
const pack = ({ isConfirmed, firstAdmittedOn, digest }: Indexed): string =>
  [Number(isConfirmed), digest, firstAdmittedOn].join(" ");

function unpack(packed: string | undefined): Indexed | undefined {
  const [, confirmed, digest, firstAdmittedOn] = /^(\d) (\S*) (.*)$/s.exec(packed ?? "") ?? [];
  return firstAdmittedOn === undefined ? undefined : { isConfirmed: confirmed === "1", firstAdmittedOn, digest };
}

/** What runs into one folder have admitted. Of the earlier entries only digests and dates are held in memory. */
export class History {
  readonly changes: Record<Change, number> = { new: 0, changed: 0, unchanged: 0 };
  private readonly indexed = new Map<string, Map<string, string>>();
  /** The documents that this run admits with other content, and the versions that the index may hold meanwhile. */
  private readonly replaced = new Map<string, HistoryEntry["earlier"]>();
  /** The entries of what this run admits, and the earlier ones of what it does not. */
  private readonly pending: LineWriter;
  private readonly leftOver: LineWriter;

  private constructor(
    private readonly folder: OutputFolder,
    private readonly earlier: string | undefined,
    private readonly today: Day,
  ) {
    this.pending = folder.lines("pending.jsonl");
    this.leftOver = folder.lines("left-over.jsonl");
  }

  static async open(folder: OutputFolder, earlier: string | undefined, today: Day): Promise<History> {
    const history = new History(folder, earlier, today);
    await walkHistory(earlier, (entry) => {
      const { source, id, digest, firstAdmittedOn } = entry;
      const documents = history.indexed.get(sourceKey(source)) ?? new Map<string, string>();
      history.indexed.set(sourceKey(source), documents);
      documents.set(id, pack({ digest, firstAdmittedOn, isConfirmed: confirmedDigest(entry) !== undefined }));
    });
    return history;
  }

  /** The sources of the earlier entries, until they are reviewed. */
  get sources(): string[] {
    return [...this.indexed.keys()];
  }

  /** Notes an admitted document, and says how it compares with what the index is known to hold. */
  add(facts: DocumentFacts, { name = facts, entry, digest }: Omit<Admission, "line">, bytes: Buffer): Change {
    const documents = this.indexed.get(sourceKey(name.source));
    const indexed = unpack(documents?.get(name.id));
    // Deleted so that this map shrinks as the run's sightings grow.
    documents?.delete(name.id);
    if (indexed && indexed.digest !== digest) this.replaced.set(historyKey(name), undefined);
    const change = !indexed ? "new" : indexed.isConfirmed && indexed.digest === digest ? "unchanged" : "changed";
    this.changes[change]++;
    const since = `"firstAdmittedOn":${JSON.stringify(indexed?.firstAdmittedOn ?? this.today)}`;
    this.pending.writeWith(bytes, entry, change === "unchanged" ? since : `${since},"unconfirmed":true`);
    return change;
  }

  /** Whether the index is known to hold this very version. Call before `add`. */
  isConfirmed({ source, id, digest }: AdmittedEntry): boolean {
    const indexed = unpack(this.indexed.get(sourceKey(source))?.get(id));
    return indexed?.isConfirmed === true && indexed.digest === digest;
  }

  /** Notes a document that stays admitted without having been read. */
  keep(entry: AdmittedEntry): void {
    const bytes = Buffer.from(JSON.stringify(entry));
    this.add(entry, { entry: [0, bytes.length], digest: entry.digest }, bytes);
  }

  /** Once the input is read, shows the earlier entries to the checks that need them. */
  async review(context: PurgeContext, coverage: Coverage): Promise<void> {
    this.indexed.clear();
    const { listing, objection } = context;
    const recall = coverage.recall(context);
    await walkHistory(this.earlier, (entry) => {
      if (coverage.isOn) recall(entry);
      const outcome = listing.outcomeOf(entry);
      const isBarred = !outcome && objection(entry) !== undefined;
      if (entry.purge === undefined) listing.count(entry, (entry.masked ?? entry).source, isBarred);
      if (outcome !== "admitted") return this.leftOver.write(entry);
      if (this.replaced.size === 0 && !entry.earlier) return;
      const key = historyKey(entry);
      const earlier = this.replaced.has(key) ? versionsOf(entry) : entry.earlier;
      if (earlier) this.replaced.set(key, earlier);
    });
    this.leftOver.finish();
  }

  /** Writes the new history and the purge list. Only a build that `passed` adds documents. */
  async finish(
    context: PurgeContext,
    { passed, coverage, state }: { passed: boolean; coverage: Coverage; state: HistoryState },
  ): Promise<WrittenHistory> {
    const history = new HistoryWriter(this.folder);
    for await (const entry of passed ? readEntries(this.leftOver) : readHistory(this.earlier)) {
      const sourceSize = passed && coverage.judges(entry.source) ? undefined : coverage.sizeToNote(entry);
      history.write({ ...entry, sourceSize, purge: purgeReason(entry, context) });
    }
    this.pending.finish();
    if (passed) await this.addAdmitted(history);
    return history.finish(state);
  }

  private async addAdmitted(history: HistoryWriter): Promise<void> {
    const { new: added, changed, unchanged } = this.changes;
    if (this.replaced.size === 0) return history.copy(this.pending.path, added + changed + unchanged);
    for await (const entry of readEntries(this.pending)) {
      const earlier = entry.unconfirmed && this.replaced.get(historyKey(entry));
      history.write(earlier ? withEarlier(entry, earlier) : entry);
    }
  }
}

async function* readEntries({ path }: LineWriter): AsyncGenerator<HistoryEntry> {
  for await (const { value } of readJsonRecords(path)) yield value as HistoryEntry;
}
