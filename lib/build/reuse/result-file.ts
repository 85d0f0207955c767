import { closeSync, constants, copyFileSync, fstatSync, mkdirSync, openSync, readSync } from "node:fs";
import { renameSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { sourceHash } from "../../core/run/source-hash.ts";
import { ByteList } from "../byte-list.ts";

export const NAME_BYTES = 6;
const HEAD_BYTES = NAME_BYTES + 4;
const BUFFER_BYTES = 1 << 18;
/** A larger result is not stored, so a damaged length cannot ask for more memory than this. */
const MAX_RESULT_BYTES = 64 * 1024 * 1024;

/** An encrypted result, and the number that it is found by. */
export interface StoredResult {
  name: number;
  bytes: Uint8Array;
}

/** Where a record lies in the earlier file. `length` is without its head. */
export interface EarlierRecord {
  name: number;
  offset: number;
  length: number;
}

/** `sync` builds one source at a time into a folder, and keeps a file for each. */
export const resultFileOf = (out: string, source?: string): string =>
  source === undefined ? join(out, ".corpusgate-reuse") : join(out, "decisions", `${sourceHash(source)}.reuse`);

/**
 * The last run's results, and this run's, which replace them. Each record is a name, a length and that many bytes. A
 * failure to read or write this cache only costs time.
 */
export class ResultFile {
  private readonly records = new Map<number, EarlierRecord>();
  private readonly head = Buffer.alloc(HEAD_BYTES);
  private readonly buffer = new ByteList();
  private lastRead = Buffer.alloc(0);
  private earlier?: number;
  private earlierSize = 0;
  /** How many bytes the new file shares with the start of the earlier one. Nothing is written until they differ. */
  private shared = 0;
  private next?: number;
  private hasFailed = false;

  constructor(
    private readonly path: string,
    private readonly draft: string,
  ) {
    try {
      this.earlier = openSync(path, "r");
      this.earlierSize = fstatSync(this.earlier).size;
      for (let offset = 0, record; (record = this.recordAt(offset)); offset += HEAD_BYTES + record.length) {
        this.records.set(record.name, record);
      }
    } catch {
      this.records.clear();
    }
  }

  get isEmpty(): boolean {
    return this.records.size === 0;
  }

  find(name: number): EarlierRecord | undefined {
    return this.records.get(name);
  }

  /** The returned bytes are valid only until the next record is read. */
  read({ offset, length }: EarlierRecord): Buffer {
    if (this.lastRead.length < length) this.lastRead = Buffer.allocUnsafe(Math.max(length, BUFFER_BYTES));
    return this.lastRead.subarray(0, readSync(this.earlier as number, this.lastRead, 0, length, offset + HEAD_BYTES));
  }

  /** Adds a new result, or an earlier one that still stands. */
  add(result: StoredResult | EarlierRecord): void {
    if (this.hasFailed) return;
    if (this.next === undefined && "offset" in result && result.offset === this.shared) {
      this.shared += HEAD_BYTES + result.length;
      return;
    }
    try {
      const bytes = "offset" in result ? this.read(result) : result.bytes;
      if (bytes.length > MAX_RESULT_BYTES) return;
      this.next ??= this.startDraft();
      this.head.writeUIntBE(result.name, 0, NAME_BYTES);
      this.head.writeUInt32BE(bytes.length, NAME_BYTES);
      this.buffer.add(this.head);
      this.buffer.add(bytes);
      if (this.buffer.length >= BUFFER_BYTES) writeFileSync(this.next, this.buffer.take());
    } catch {
      this.hasFailed = true;
      this.close();
      // The disk may be full, and the output needs the room.
      rmSync(this.draft, { force: true });
    }
  }

  /** Replaces the earlier file with the results that were added in this run. */
  save(): void {
    try {
      if (this.next !== undefined) {
        writeFileSync(this.next, this.buffer.take());
        this.close();
        mkdirSync(dirname(this.path), { recursive: true });
        return renameSync(this.draft, this.path);
      }
      if (!this.hasFailed && this.shared > 0) {
        if (this.shared < this.earlierSize) truncateSync(this.path, this.shared);
        return;
      }
    } catch {
      // The earlier file goes all the same, since it may hold the result of a page that was removed.
    }
    this.close();
    rmSync(this.path, { force: true, recursive: true });
  }

  close(): void {
    for (const descriptor of [this.earlier, this.next]) if (descriptor !== undefined) closeSync(descriptor);
    this.earlier = this.next = undefined;
  }

  private recordAt(offset: number): EarlierRecord | undefined {
    const { earlier, head } = this;
    if (earlier === undefined || readSync(earlier, head, 0, HEAD_BYTES, offset) < HEAD_BYTES) return undefined;
    const length = head.readUInt32BE(NAME_BYTES);
    const isWhole = length > 0 && length <= MAX_RESULT_BYTES && offset + HEAD_BYTES + length <= this.earlierSize;
    return isWhole ? { name: head.readUIntBE(0, NAME_BYTES), offset, length } : undefined;
  }

  private startDraft(): number {
    if (this.shared > 0) {
      copyFileSync(this.path, this.draft, constants.COPYFILE_FICLONE);
      truncateSync(this.draft, this.shared);
    }
    return openSync(this.draft, "a");
  }
}
