import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Document } from "../core/document.ts";
import { mergeChunks } from "../core/documents/merge-chunks.ts";
import { unreadableDocument } from "../core/documents/page-to-document.ts";
import type { Place } from "../core/errors.ts";
import { sourceKey } from "../core/policy/source-names.ts";
import type { DocumentReading, Reading } from "./reader.ts";

export const MAX_CHUNKED_DOCUMENT_BYTES = 128 * 2 ** 20;

type Span = [offset: number, length: number];
type Group = Pick<Document, "id" | "source"> & { place: Place; bytes: number; spans: [Span, ...Span[]] };

/** Passes readings on, but keeps chunks until the input ends, and then yields each of their documents whole. */
export async function* joinChunks(readings: AsyncIterable<Reading>): AsyncGenerator<Reading> {
  let spool: ChunkSpool | undefined;
  try {
    for await (const reading of readings) {
      if (reading.kind === "document" && reading.document.chunks) (spool ??= new ChunkSpool()).add(reading);
      else yield reading;
    }
    if (spool) yield* spool.documents();
  } finally {
    spool?.close();
  }
}

/** Chunks wait on disk, and memory holds only where they are. */
export class ChunkSpool {
  private readonly groups = new Map<string, Group>();
  private readonly descriptor: number;
  private size = 0;

  constructor() {
    const folder = mkdtempSync(join(tmpdir(), "corpusgate-"));
    this.descriptor = openSync(join(folder, "chunks"), "wx+", 0o600);
    // An open file outlives its name, so no text is left behind however the process ends.
    rmSync(folder, { recursive: true });
  }

  /** Chunks of different inputs are never joined. */
  add({ document, place }: Pick<DocumentReading, "document" | "place">, input = 0): void {
    const { id, source } = document;
    const bytes = Buffer.from(JSON.stringify(document));
    writeFileSync(this.descriptor, bytes);
    const span: Span = [this.size, bytes.length];
    this.size += bytes.length;
    const key = JSON.stringify([input, sourceKey(source), id]);
    const group = this.groups.get(key);
    if (!group) return void this.groups.set(key, { id, source, place, bytes: bytes.length, spans: [span] });
    group.spans.push(span);
    group.bytes += bytes.length;
  }

  *documents(): Generator<DocumentReading> {
    const tooLarge = `this document's chunks take more than the limit of ${MAX_CHUNKED_DOCUMENT_BYTES / 2 ** 20} MB`;
    for (const { id, source, place, bytes, spans } of this.groups.values()) {
      const [first, ...rest] = spans;
      const document =
        bytes > MAX_CHUNKED_DOCUMENT_BYTES
          ? unreadableDocument(id, source, tooLarge)
          : mergeChunks([this.read(first), ...rest.map((span) => this.read(span))]);
      yield { kind: "document", document, place };
    }
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private read([offset, length]: Span): Document {
    const bytes = Buffer.alloc(length);
    readSync(this.descriptor, bytes, 0, length, offset);
    return JSON.parse(bytes.toString()) as Document;
  }
}
