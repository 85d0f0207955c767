// `sync` builds each source in a run of its own, and all of them share one history. If each run read and wrote all of
// it, the time would grow with the square of the sources. So a run gets only its source's part.
import { appendFileSync, closeSync, createReadStream, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import type { JsonObject } from "../core/document.ts";
import { sha256 } from "../core/key.ts";
import { same } from "../core/policy/same.ts";
import { sourceKey } from "../core/policy/source-names.ts";
import {
  HISTORY_FORMAT,
  type HistoryState,
  HistoryWriter,
  stateIn,
  walkHistory,
  type WrittenHistory,
} from "./history-file.ts";
import type { OutputFolder } from "./output-folder.ts";
import { OUTPUT_FILES } from "./publish.ts";
import { type EarlierHistory, restoreHistory, type RestoreOptions } from "./restore-history.ts";

const FIRST_LINE = `${JSON.stringify({ format: HISTORY_FORMAT })}\n`;

/** Where in a history file each source's entries are. */
interface Layout {
  state: HistoryState;
  toPurge: number;
  entries: number;
  /** By `sourceKey`. `end` is the offset of a range's last byte. */
  sources: Map<string, { entries: number; ranges: { start: number; end: number }[] }>;
  /** The last line, which has a hash of the entries. */
  last: { start: number; bytes: Buffer };
}

/** Remembers the layout of one output folder's history for as long as that stays the same. */
export class HistoryLayouts {
  private known?: Layout;

  async of(file: string): Promise<Layout | undefined> {
    if (!this.known || !endsWith(file, this.known.last)) this.known = await readLayout(file);
    return this.known;
  }
}

export interface PartOptions {
  /** With this, a run of one source leaves the other sources' entries as they are, whatever the policy says of them. */
  layouts?: HistoryLayouts;
}

export interface HistoryPart extends EarlierHistory {
  /** Where to write the history that follows `file`. */
  folder: OutputFolder;
  /** Makes the output folder's whole history from what was written there. */
  complete(written: WrittenHistory): Promise<WrittenHistory>;
}

/** `restoreHistory`, where `file` has at least the entries of `source`. */
export async function restorePart(
  folder: OutputFolder,
  options: RestoreOptions & PartOptions,
  source: string | undefined,
): Promise<HistoryPart> {
  const local = folder.earlier(OUTPUT_FILES.history);
  const layout = local === undefined || source === undefined ? undefined : await options.layouts?.of(local);
  const earlier = await restoreHistory(folder, options, layout?.state);
  const key = sourceKey(source ?? "");
  const { entries = 0, ranges = [] } = layout?.sources.get(key) ?? {};
  // A source with over half of the entries gets the whole file: copying its part out would cost more than it saves.
  if (!layout || !local || earlier.file !== local || entries * 2 > layout.entries) {
    return { ...earlier, folder, complete: (written) => Promise.resolve(written) };
  }

  const file = join(folder.workArea, "part.jsonl");
  appendFileSync(file, FIRST_LINE);
  for (const range of ranges) {
    for await (const bytes of createReadStream(local, range)) appendFileSync(file, bytes as Buffer);
  }
  appendFileSync(file, `${JSON.stringify({ entries })}\n`);

  const complete = async (written: WrittenHistory): Promise<WrittenHistory> => {
    const { state, toPurge } = layout;
    const next = { ...written.state, versions: state.versions };
    if (folder.earlier(OUTPUT_FILES.purge) && same(next, state) && (await haveSameEntries(file, written.file))) {
      folder.keep(OUTPUT_FILES.history);
      folder.keep(OUTPUT_FILES.purge);
      return { file: local, state, toPurge };
    }
    const whole = new HistoryWriter(folder);
    await walkHistory(local, (entry) => sourceKey(entry.source) === key || whole.write(entry));
    await walkHistory(written.file, (entry) => whole.write(entry));
    return whole.finish(next);
  };
  return { ...earlier, file, folder: { ...folder, lines: (name) => folder.lines(`part-${name}`) }, complete };
}

/** Compares two history files without regard to order, since a run moves the entries that it admits to the end. */
async function haveSameEntries(one: string, other: string): Promise<boolean> {
  let balance = 0n;
  const hashOf = (entry: object): bigint => BigInt(`0x${sha256(JSON.stringify(entry))}`);
  await walkHistory(one, (entry) => (balance += hashOf(entry)));
  await walkHistory(other, (entry) => (balance -= hashOf(entry)));
  return balance === 0n;
}

function endsWith(file: string, { start, bytes }: Layout["last"]): boolean {
  const descriptor = openSync(file, "r");
  try {
    const found = Buffer.alloc(bytes.length);
    readSync(descriptor, found, 0, found.length, start);
    return fstatSync(descriptor).size === start + bytes.length && found.equals(bytes);
  } finally {
    closeSync(descriptor);
  }
}

/** Undefined for a file that is not as `HistoryWriter` leaves it. That is read whole, which reports any damage. */
async function readLayout(file: string): Promise<Layout | undefined> {
  const sources: Layout["sources"] = new Map();
  let [entries, toPurge] = [0, 0];
  for await (const line of linesOf(file)) {
    const { start, bytes } = line;
    if (start === 0) {
      if (bytes.toString() !== FIRST_LINE) return undefined;
      continue;
    }
    const value = parseLine(bytes);
    if (typeof value?.source !== "string") {
      const state = value && stateIn(value, entries);
      return state?.versions.length && endsWith(file, line)
        ? { state, toPurge, entries, sources, last: line }
        : undefined;
    }
    const part = sources.get(sourceKey(value.source)) ?? { entries: 0, ranges: [] };
    sources.set(sourceKey(value.source), part);
    const [range, end] = [part.ranges.at(-1), start + bytes.length - 1];
    if (range?.end === start - 1) range.end = end;
    else part.ranges.push({ start, end });
    part.entries++;
    entries++;
    if (value.purge !== undefined) toPurge++;
  }
  return undefined;
}

function parseLine(bytes: Buffer): JsonObject | undefined {
  try {
    return JSON.parse(bytes.toString()) as JsonObject;
  } catch {
    return undefined;
  }
}

/** Each line with its line break, and the offset of its first byte, which `readline` does not give. */
async function* linesOf(file: string): AsyncGenerator<{ start: number; bytes: Buffer }> {
  let [start, rest] = [0, Buffer.alloc(0)];
  for await (const chunk of createReadStream(file)) {
    rest = Buffer.concat([rest, chunk as Buffer]);
    for (let length; (length = rest.indexOf("\n") + 1) > 0; start += length) {
      yield { start, bytes: rest.subarray(0, length) };
      rest = rest.subarray(length);
    }
  }
}
