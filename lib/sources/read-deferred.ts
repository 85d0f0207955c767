import { InputError } from "../core/errors.ts";
import { type Deferred, fileStampOf } from "./deferred.ts";
import { createPageReader, type PageReader } from "./page-file.ts";
import type { PageTrace } from "./page-trace.ts";
import type { DocumentReading, ReadOptions } from "./reader.ts";
import { readSpan } from "./records.ts";

export type DeferredReader = (part: Deferred, trace?: PageTrace) => Promise<Iterable<DocumentReading>>;

/**
 * A span's offsets fit only the version of its file that was listed, so that file's stamp is always checked. A page is
 * read whole, so any version will do, unless the reader `isElsewhere`: a queue's worker may run on another machine,
 * which has a different file at the same path.
 */
export function createDeferredReader({ today, source, fields }: ReadOptions, isElsewhere = false): DeferredReader {
  const options = { today, source, fields };
  let pages: { root: string; read: PageReader } | undefined;
  return async (part, trace) => {
    const place = { file: part.name };
    if ((isElsewhere || "span" in part) && fileStampOf(part.path)?.stamp !== part.stamp) {
      throw new InputError(place, "changed while it was read, or a worker does not have it at the same path");
    }
    if ("span" in part) return readSpan(part, options);
    if (pages?.root !== part.root) pages = { root: part.root, read: createPageReader(part.root, options) };
    return [...(await pages.read(part.path, part.id, part.source, trace))].map((reading) => ({ ...reading, place }));
  };
}
