import { createHash } from "node:crypto";
import { createReadStream, statSync } from "node:fs";
import { text } from "node:stream/consumers";
import { z } from "zod";
import { InputError } from "../core/errors.ts";
import { sha256 } from "../core/key.ts";
import { knownInputSchema } from "../core/run/known-inputs.ts";
import { type HistoryEntry, historyEntrySchema } from "../core/run/purge.ts";
import { historyVersionsSchema, VERSIONS_KEPT } from "../core/run/upload.ts";
import { readJsonRecords } from "../sources/json-records.ts";
import type { LineWriter } from "./line-writer.ts";
import type { OutputFolder } from "./output-folder.ts";
import { OUTPUT_FILES } from "./publish.ts";

export const HISTORY_FORMAT = 1;
const RESTORE = "restore the output folder, since without its history earlier documents cannot be purged";
const TAIL_BYTES = 1 << 16;
const COPY_BYTES = 1 << 20;

const stateSchema = z.object({
  /** This version of the history and those before it. */
  versions: historyVersionsSchema.default([]),
  inputs: z.array(knownInputSchema).default([]),
  /** The assistant that the index belongs to, once the policy names assistants. */
  assistant: z.string().optional(),
  /** What a console knows this folder's pipeline by. */
  pipeline: z.string().optional(),
});
const lastLineSchema = stateSchema.extend({ entries: z.int() });

/** What a history holds beside its entries. */
export type HistoryState = z.output<typeof stateSchema>;

/**
 * `history.jsonl` is a line with its format, one line an entry, and a line that counts them, to show a cut. That line
 * also holds the state, which is returned.
 */
export async function* readHistory(file: string | undefined): AsyncGenerator<HistoryEntry, HistoryState> {
  if (file === undefined) return stateSchema.parse({});
  let entries: number | undefined;
  let state: HistoryState | undefined;
  for await (const { value, line } of readJsonRecords(file)) {
    if (entries === undefined) {
      if (value.format !== HISTORY_FORMAT) {
        throw new InputError({ file, line, key: "format" }, "must be 1; a later format needs a later Corpusgate");
      }
      entries = 0;
    } else if ("entries" in value) {
      state = stateIn(value, entries);
    } else {
      const { data } = historyEntrySchema.safeParse(value);
      if (!data || state) throw new InputError({ file, line }, `is damaged; ${RESTORE}`);
      entries++;
      yield data;
    }
  }
  if (!state) throw new InputError({ file }, `is cut short; ${RESTORE}`);
  return state;
}

/** The state in a history's last line, if that line counts so many entries. */
export function stateIn(line: object, entries: number): HistoryState | undefined {
  return lastLineSchema.safeParse(line).data?.entries === entries ? stateSchema.parse(line) : undefined;
}

/** Shows each entry to `visit`, and returns the history's state. */
export async function walkHistory(
  file: string | undefined,
  visit?: (entry: HistoryEntry) => void,
): Promise<HistoryState> {
  const entries = readHistory(file);
  for (;;) {
    const { done, value } = await entries.next();
    if (done) return value;
    visit?.(value);
  }
}

/** A history's state, from its last line alone where that will do. Damage shows only when the entries are read. */
export async function readState(file: string | undefined): Promise<HistoryState> {
  if (file === undefined) return stateSchema.parse({});
  try {
    const tail = await text(createReadStream(file, { start: Math.max(0, statSync(file).size - TAIL_BYTES) }));
    return stateSchema.parse(lastLineSchema.parse(JSON.parse(tail.trimEnd().split("\n").at(-1) ?? "")));
  } catch {
    return walkHistory(file);
  }
}

/** `owner` is the assistant that the folder's history names. A folder without one may be used by any. */
export function requireOwner(out: string, owner: string | undefined, assistant: string | undefined): void {
  if (owner === undefined || owner === assistant) return;
  const fix =
    assistant === undefined ? "give its --console, or a policy that names it" : "give each assistant its own --out";
  throw new InputError({ file: out }, `is the output folder of the assistant ${owner}; ${fix}`);
}

export interface WrittenHistory {
  file: string;
  state: HistoryState;
  toPurge: number;
}

/** Writes a history, and its unconfirmed removals as the purge list. A `prefix` keeps both from being published. */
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

  /** A version is a hash of the content, then a hash of the previous version. Equal content keeps its version. */
  finish({ versions: earlier, ...rest }: HistoryState): WrittenHistory {
    const content = this.hash.update(JSON.stringify(rest.inputs)).digest("hex").slice(0, 16);
    const [last = ""] = earlier;
    const version = last.startsWith(content) ? last : content + sha256(last).slice(0, 16);
    const state = { versions: [...new Set([version, ...earlier])].slice(0, VERSIONS_KEPT), ...rest };
    this.history.write({ entries: this.entries, ...state });
    this.history.finish();
    this.purges.finish();
    return { file: this.history.path, state, toPurge: this.toPurge };
  }

  private add(lines: string | Buffer): void {
    this.history.writeLines(lines);
    this.hash.update(lines);
  }
}
