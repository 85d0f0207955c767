import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { z } from "zod";
import { InputError } from "../core/errors.ts";
import { sha256 } from "../core/key.ts";
import { historyVersionSchema } from "../core/run/history-upload.ts";
import { type HistoryEntry, historyEntrySchema } from "../core/run/purge.ts";
import { readJsonRecords } from "../sources/json-records.ts";
import type { LineWriter } from "./line-writer.ts";
import type { OutputFolder } from "./output-folder.ts";
import { OUTPUT_FILES } from "./publish.ts";

const HISTORY_FORMAT = 1;
const RESTORE = "restore the output folder, since without its history earlier documents cannot be purged";
/** A folder that is further ahead of its console than this is merged with it, as one that has diverged. */
const VERSIONS_KEPT = 50;
const COPY_BYTES = 1 << 20;

const lastLineSchema = z.object({ entries: z.int(), versions: z.array(historyVersionSchema).default([]) });

/**
 * `history.jsonl` is a line with its format, one line an entry, and a line that counts them, to show a cut. That line
 * also names this version and those before it, which are returned.
 */
export async function* readHistory(file: string | undefined): AsyncGenerator<HistoryEntry, string[]> {
  if (file === undefined) return [];
  let entries: number | undefined;
  let versions: string[] | undefined;
  for await (const { value, line } of readJsonRecords(file)) {
    if (entries === undefined) {
      if (value.format !== HISTORY_FORMAT) {
        throw new InputError({ file, line, key: "format" }, "must be 1; a later format needs a later Corpusgate");
      }
      entries = 0;
    } else if ("entries" in value) {
      const { data } = lastLineSchema.safeParse(value);
      versions = data?.entries === entries ? data.versions : undefined;
    } else {
      const { data } = historyEntrySchema.safeParse(value);
      if (!data || versions) throw new InputError({ file, line }, `is damaged; ${RESTORE}`);
      entries++;
      yield data;
    }
  }
  if (!versions) throw new InputError({ file }, `is cut short; ${RESTORE}`);
  return versions;
}

/** Shows each entry to `visit`, and returns the history's versions, newest first. */
export async function walkHistory(file: string | undefined, visit?: (entry: HistoryEntry) => void): Promise<string[]> {
  const entries = readHistory(file);
  for (;;) {
    const { done, value } = await entries.next();
    if (done) return value;
    visit?.(value);
  }
}

export interface WrittenHistory {
  file: string;
  version: string;
  toPurge: number;
}

/** Writes a history and its purge list, which is its open entries. A `prefix` keeps both from being published. */
export class HistoryWriter {
  private readonly history: LineWriter;
  private readonly purges: LineWriter;
  private readonly hash = createHash("sha256");
  private entries = 0;
  private toPurge = 0;

  constructor(folder: OutputFolder, prefix = "") {
    this.history = folder.lines(prefix + OUTPUT_FILES.history);
    this.purges = folder.lines(prefix + OUTPUT_FILES.purge);
    this.history.write({ format: HISTORY_FORMAT });
  }

  write(entry: HistoryEntry): void {
    this.add(`${JSON.stringify(entry)}\n`);
    this.entries++;
    if (entry.purge === undefined) return;
    this.purges.write({ doc_id: entry.id, space: entry.source, reason: entry.purge });
    this.toPurge++;
  }

  /** Takes over a file of `count` entries, none of which is to be purged. */
  async copy(file: string, count: number): Promise<void> {
    for await (const bytes of createReadStream(file, { highWaterMark: COPY_BYTES })) this.add(bytes as Buffer);
    this.entries += count;
  }

  /** A version is a hash of the entries and one of the version before it. The same entries again are no new version. */
  finish(earlier: string[]): WrittenHistory {
    const content = this.hash.digest("hex").slice(0, 16);
    const [last = ""] = earlier;
    const version = last.startsWith(content) ? last : content + sha256(last).slice(0, 16);
    const versions = [...new Set([version, ...earlier])].slice(0, VERSIONS_KEPT);
    this.history.write({ entries: this.entries, versions });
    this.history.finish();
    this.purges.finish();
    return { file: this.history.path, version, toPurge: this.toPurge };
  }

  private add(lines: string | Buffer): void {
    this.history.writeLines(lines);
    this.hash.update(lines);
  }
}
