import { TemporaryFile } from "./temporary-file.ts";
import type { Document } from "../core/document.ts";
import { mergeChunks } from "../core/documents/merge-chunks.ts";
import { unreadableDocument } from "../core/documents/page-to-document.ts";
import type { Place } from "../core/errors.ts";
import { sourceKey } from "../core/policy/source-names.ts";
import type { DocumentReading, Reading } from "./reader.ts";

const MAX_CHUNKED_DOCUMENT_BYTES = 128 * 2 ** 20;

type Group = Pick<Document, "id" | "source"> & { place: Place; bytes: number; records: [number, ...number[]] };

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
  private readonly file = new TemporaryFile();

  /** Chunks of different inputs are never joined. */
  add({ document, place }: Pick<DocumentReading, "document" | "place">, input = 0): void {
    const { id, source } = document;
    const bytes = Buffer.from(JSON.stringify(document));
    const record = this.file.append(bytes);
    const key = JSON.stringify([input, sourceKey(source), id]);
    const group = this.groups.get(key);
    if (!group) return void this.groups.set(key, { id, source, place, bytes: bytes.length, records: [record] });
    group.records.push(record);
    group.bytes += bytes.length;
  }

  *documents(): Generator<DocumentReading> {
    const tooLarge = `this document's chunks take more than the limit of ${MAX_CHUNKED_DOCUMENT_BYTES / 2 ** 20} MB`;
    for (const { id, source, place, bytes, records } of this.groups.values()) {
      const [first, ...rest] = records;
      const document =
        bytes > MAX_CHUNKED_DOCUMENT_BYTES
          ? unreadableDocument(id, source, tooLarge)
          : mergeChunks([this.read(first), ...rest.map((record) => this.read(record))]);
      yield { kind: "document", document, place };
    }
  }

  close(): void {
    this.file.close();
  }

  private read(record: number): Document {
    return JSON.parse(this.file.read(record).toString()) as Document;
  }
}
