import { createHash } from "node:crypto";
import type { Day } from "../core/dates.ts";
import type { Verdict } from "../core/gate/verdict.ts";
import type { Report } from "../core/run/report.ts";
import { toRunEntry } from "../core/run/to-run-entry.ts";
import { MAX_BATCH_BYTES, MAX_BATCH_ENTRIES, type RunHeader } from "../core/run/upload.ts";
import { TemporaryFile } from "../sources/temporary-file.ts";

export interface SpooledRun {
  id: string;
  header: RunHeader;
  /** A batch, as the JSON of `runBatchSchema`. */
  batch(index: number): string;
}

const batchBody = (entries: string[]): string => `{"entries":[${entries.join(",")}]}`;
const EMPTY_BATCH_BYTES = batchBody([]).length;

/** Collects a run's entries for a console, in batches, on disk. */
export class RunSpool {
  private readonly file = new TemporaryFile();
  private readonly hash = createHash("sha256");
  private entries: string[] = [];
  private bytes = EMPTY_BATCH_BYTES;

  add(verdict: Verdict): void {
    const entry = toRunEntry(verdict);
    if (!entry) return;
    const json = JSON.stringify(entry);
    const bytes = Buffer.byteLength(json) + 1;
    if (this.entries.length === MAX_BATCH_ENTRIES || this.bytes + bytes > MAX_BATCH_BYTES) this.flush();
    this.entries.push(json);
    this.bytes += bytes;
  }

  finish(report: Report, day: Day): SpooledRun {
    this.flush();
    // The same run sent twice is one run, though the second finds a history and nothing new.
    const header = {
      report: { ...report, history: undefined, changes: undefined },
      day,
      batches: this.file.count,
    };
    const id = this.hash.update(JSON.stringify(header)).digest("hex").slice(0, 32);
    return { id, header, batch: (index) => this.file.read(index).toString() };
  }

  close(): void {
    this.file.close();
  }

  private flush(): void {
    if (this.entries.length === 0) return;
    const body = Buffer.from(batchBody(this.entries));
    this.file.append(body);
    this.hash.update(body);
    this.entries = [];
    this.bytes = EMPTY_BATCH_BYTES;
  }
}
