import type { Day } from "../core/dates.ts";
import type { DocumentFacts } from "../core/document.ts";
import type { Coverage } from "../core/hygiene/coverage.ts";
import { sourceKey } from "../core/policy/source-names.ts";
import { type HistoryEntry, type PurgeContext, purgeReason } from "../core/run/purge.ts";
import type { Change } from "../core/run/report.ts";
import { Vanishings } from "../core/run/vanishings.ts";
import { readJsonRecords } from "../sources/json-records.ts";
import type { Admission } from "./batches/decided.ts";
import { HistoryWriter, readHistory, walkHistory, type WrittenHistory } from "./history-file.ts";
import type { LineWriter } from "./line-writer.ts";
import type { OutputFolder } from "./output-folder.ts";

type Indexed = Pick<HistoryEntry, "digest" | "firstAdmittedOn">;

/** What runs into one folder have admitted. Of the earlier entries only digests and dates are held in memory. */
export class History {
  readonly changes: Record<Change, number> = { new: 0, changed: 0, unchanged: 0 };
  private readonly indexed = new Map<string, Map<string, Indexed>>();
  /** The entries of what this run admits, and the earlier ones of what it does not. */
  private readonly pending: LineWriter;
  private readonly leftOver: LineWriter;
  private versions: string[] = [];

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
    history.versions = await walkHistory(earlier, (entry) => {
      // What was listed for removal may have left the index already, whether or not that was confirmed.
      const digest = entry.purge === undefined ? entry.digest : undefined;
      const documents = history.indexed.get(sourceKey(entry.source)) ?? new Map<string, Indexed>();
      history.indexed.set(
        sourceKey(entry.source),
        documents.set(entry.id, { digest, firstAdmittedOn: entry.firstAdmittedOn }),
      );
    });
    return history;
  }

  /** Notes an admitted document, and says how it compares with what the index was last given. */
  add(facts: DocumentFacts, { name = facts, entry, digest }: Admission, bytes: Buffer): Change {
    const documents = this.indexed.get(sourceKey(name.source));
    const indexed = documents?.get(name.id);
    // So that this memory shrinks as that of the run's sightings grows.
    documents?.delete(name.id);
    this.pending.writeWith(bytes, entry, `"firstAdmittedOn":${JSON.stringify(indexed?.firstAdmittedOn ?? this.today)}`);
    const change = !indexed ? "new" : indexed.digest === digest ? "unchanged" : "changed";
    this.changes[change]++;
    return change;
  }

  /** Once the input is read, shows the earlier entries to the checks that need them. */
  async review(context: PurgeContext, coverage: Coverage): Promise<Vanishings> {
    this.indexed.clear();
    const recall = coverage.recall(context);
    const vanishings = new Vanishings(context);
    await walkHistory(this.earlier, (entry) => {
      if (coverage.isOn) recall(entry);
      if (!context.partial) vanishings.add(entry);
      if (context.sightings.outcomeOf(entry) !== "admitted") this.leftOver.write(entry);
    });
    this.leftOver.finish();
    return vanishings;
  }

  /** Writes the new history and the purge list. Only a build that `passed` adds documents. */
  async finish(context: PurgeContext, passed: boolean, coverage: Coverage): Promise<WrittenHistory> {
    const history = new HistoryWriter(this.folder);
    const write = (entry: HistoryEntry, purge?: string): void =>
      history.write({ ...entry, sourceSize: coverage.sizeToNote(entry, purge, passed), purge });
    for await (const entry of passed ? readEntries(this.leftOver) : readHistory(this.earlier)) {
      write(entry, purgeReason(entry, context));
    }
    this.pending.finish();
    const { new: added, changed, unchanged } = this.changes;
    // Only coverage adds to an entry.
    if (passed && coverage.isOn) for await (const entry of readEntries(this.pending)) write(entry);
    else if (passed) await history.copy(this.pending.path, added + changed + unchanged);
    return history.finish(this.versions);
  }
}

async function* readEntries({ path }: LineWriter): AsyncGenerator<HistoryEntry> {
  for await (const { value } of readJsonRecords(path)) yield value as HistoryEntry;
}
