import { lstatSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { localFiles } from "../attachments/local-files.ts";
import type { Day } from "../core/dates.ts";
import type { Status } from "../core/document.ts";
import { splitFrontMatter } from "../core/documents/front-matter.ts";
import { cascadedStatus, strictest } from "../core/documents/page-status.ts";
import {
  fieldsToDocument,
  type PageOptions,
  pageToDocument,
  unreadableDocument,
} from "../core/documents/page-to-document.ts";
import { InputError } from "../core/errors.ts";
import { DiskFile } from "./archive/folder.ts";
import { problemOf } from "./file-errors.ts";
import { CONVERTED_FILE, convertFile } from "./files/convert-file.ts";
import { readRecordTable, type RecordHeader } from "./files/record-table.ts";
import { notionName } from "./notion/names.ts";
import { readText } from "./read-text.ts";
import type { DocumentReading, ReadOptions } from "./reader.ts";

type Content = Pick<DocumentReading, "document" | "embedded">;

export type PageReader = (path: string, id: string, source: string) => Promise<Iterable<DocumentReading>>;

type TableReader = (path: string, header: RecordHeader, source: string) => AsyncGenerator<DocumentReading>;

/** Tells the status that the folders from `root` down to a file hand on to it. */
function statusesUnder(root: string, today: Day): (file: string) => Status {
  const top = resolve(root);
  const statuses = new Map<string, Status>();

  function inherited(folder: string): Status {
    let status = statuses.get(folder);
    if (status) return status;
    status = strictest([folderStatus(folder, today), folder === top ? undefined : inherited(dirname(folder))]);
    statuses.set(folder, status);
    return status;
  }
  return (file) => inherited(dirname(resolve(file)));
}

/** Reads the tables of records under `root`. */
export function createTableReader(root: string, { today, onBytes }: ReadOptions): TableReader {
  const handedOn = statusesUnder(root, today);
  return async function* (path, header, source) {
    const status = handedOn(path);
    for await (const [record, place] of readRecordTable(path, header, source, onBytes)) {
      yield { kind: "document", document: { ...record, status: strictest([record.status, status]) }, place };
    }
  };
}

/** Reads the pages under `root`. */
export function createPageReader(root: string, { today, onBytes }: ReadOptions): PageReader {
  const handedOn = statusesUnder(root, today);
  const linksOf = localFiles(root);

  function readMarkdown(path: string, options: PageOptions): Content {
    const page = readText(path);
    onBytes?.(Buffer.byteLength(page));
    return { document: pageToDocument(page, options) };
  }

  async function readConverted(path: string, options: PageOptions): Promise<Content> {
    const file = new DiskFile(path, path);
    onBytes?.(file.size);
    // Such a file repeats a database's rows, and would let in one that is held.
    if (notionName(basename(path))) {
      throw new InputError({ file: path }, "is part of a Notion export; give the export as an input of its own");
    }
    const { text, fields = {}, status, unseen, embedded } = await convertFile(file, today);
    const document = fieldsToDocument(fields, text, { ...options, inherited: strictest([options.inherited, status]) });
    return { document: { ...document, unseen }, embedded };
  }

  return async (path, id, source) => {
    const place = { file: path };
    try {
      const status = strictest([handedOn(path), notionName(basename(path)) && "unknown"]);
      const options = { id, source, today, inherited: status };
      const content = CONVERTED_FILE.test(path) ? await readConverted(path, options) : readMarkdown(path, options);
      return [{ kind: "document", ...content, place, resolveLink: linksOf(path) }];
    } catch (error) {
      const subject =
        error instanceof InputError && error.place.file !== path ? "the _index.md of its section" : "this file";
      return [{ kind: "document", document: unreadableDocument(id, source, `${subject} ${problemOf(error)}`), place }];
    }
  };
}

/** Jekyll keeps drafts in `_drafts`; a Hugo section can mark all its pages in its `_index.md`. */
function folderStatus(folder: string, today: Day): Status {
  if (basename(folder).toLowerCase() === "_drafts") return "draft";
  const index = join(folder, "_index.md");
  if (!lstatSync(index, { throwIfNoEntry: false })?.isFile()) return "published";
  const page = readText(index);
  const parsed = splitFrontMatter(page);
  if (parsed.problem === undefined) return cascadedStatus(parsed.fields, today);
  return /cascade/i.test(page) ? "unknown" : "published";
}
