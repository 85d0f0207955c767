import { basename, dirname, resolve } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import type { LinkResolver } from "../attachments/attachment.ts";
import { localFiles } from "../attachments/local-files.ts";
import type { Day } from "../core/dates.ts";
import { isDated, strictest } from "../core/documents/page-status.ts";
import {
  fieldsToDocument,
  type PageOptions,
  pageToDocument,
  unreadableDocument,
} from "../core/documents/page-to-document.ts";
import { InputError } from "../core/errors.ts";
import { sha256 } from "../core/key.ts";
import { DiskFile } from "./archive/folder.ts";
import { problemOf } from "./file-errors.ts";
import { CONVERTED_FILE, convertFile } from "./files/convert-file.ts";
import type { Converted } from "./files/converted.ts";
import type { RecordHeader } from "./files/csv-rows.ts";
import { readRecordTable } from "./files/record-table.ts";
import { folderNames, notionName } from "./notion/names.ts";
import { type PageTrace, tracingLinks } from "./page-trace.ts";
import { borrowBytes, decodeText } from "./read-text.ts";
import type { DocumentReading, ReadOptions } from "./reader.ts";
import { statusesUnder, type StatusOfFile } from "./site-status.ts";
import { readJiraDocuments } from "./tickets/jira-csv.ts";
import { namesIn } from "./walk.ts";

export type FileContent = Pick<DocumentReading, "document" | "embedded">;

/** A `trace` must get all that the page's result rests on beside its place and the policy, or reuse will miss a change. */
export type PageReader = (
  path: string,
  id: string,
  source: string,
  trace?: PageTrace,
) => Promise<Iterable<DocumentReading>>;

type TableReader = (path: string, header: RecordHeader, source: string) => AsyncGenerator<DocumentReading>;

/** Reads the tables of records under `root`. */
export function createTableReader(root: string, options: ReadOptions): TableReader {
  const handedOn = statusesUnder(root, options.today);
  return async function* (path, header, source) {
    const status = handedOn(path);
    const rows = header.isJira
      ? readJiraDocuments(path, header, options)
      : readRecordTable(path, header, source, options);
    for await (const [record, place] of rows) {
      yield { kind: "document", document: { ...record, status: strictest([record.status, status]) }, place };
    }
  };
}

export function convertedContent(
  converted: Converted & Pick<FileContent, "embedded">,
  options: PageOptions,
): FileContent {
  const { text, isMarkdown, fields = {}, status, hidden, unseen, embedded } = converted;
  const inherited = strictest([options.inherited, status]);
  const document = fieldsToDocument(fields, text, { ...options, inherited }, isMarkdown);
  return { document: { ...document, hidden, unseen }, embedded };
}

/**
 * Gives the status that a page under `root` inherits from its name, folders and site settings. Throws for one that must
 * not be read.
 */
export function inheritedStatuses(root: string, today: Day): StatusOfFile {
  const handedOn = statusesUnder(root, today);
  const databases = new Map<string, boolean>();

  /** Only the reader of a Notion export knows a row's status. A converted file may repeat a database's rows. */
  function requireNoNotionRow(path: string): void {
    if (!notionName(basename(path))) return;
    const folder = dirname(resolve(path));
    if (!databases.has(folder)) {
      const lists = namesIn(dirname(folder))
        .flatMap((name) => notionName(name) ?? [])
        .filter(({ kind }) => kind === "csv");
      databases.set(folder, lists.flatMap(folderNames).includes(basename(folder)));
    }
    if (!databases.get(folder) && !CONVERTED_FILE.test(path)) return;
    throw new InputError({ file: path }, "is part of a Notion export; give the export as an input of its own");
  }

  return (path, onProblem) => {
    requireNoNotionRow(path);
    return strictest([handedOn(path, onProblem), notionName(basename(path)) && "unknown"]);
  };
}

/** Reads the pages under `root`. */
export function createPageReader(root: string, { today, onBytes }: ReadOptions): PageReader {
  const statusOf = inheritedStatuses(root, today);
  const linksOf = localFiles(root);

  function readMarkdown(path: string, options: PageOptions, trace?: PageTrace): FileContent {
    const bytes = borrowBytes(path);
    if (trace) trace.content = sha256(bytes);
    const document = pageToDocument(decodeText(bytes, path), options);
    onBytes?.(bytes.length);
    if (trace && document.frontMatter !== undefined && !getBOMEncoding(bytes)) {
      trace.body = { start: Buffer.byteLength(document.frontMatter), text: document.text };
    }
    return { document };
  }

  async function readConverted(
    path: string,
    options: PageOptions,
    links: LinkResolver,
    trace?: PageTrace,
  ): Promise<FileContent> {
    const file = new DiskFile(path, path);
    onBytes?.(file.size);
    if (trace) {
      const bytes = file.bytes();
      trace.content = sha256(bytes);
      file.bytes = () => bytes;
    }
    const converted = await convertFile(file, today, links);
    if (trace) trace.isDated = converted.isDated;
    return convertedContent(converted, options);
  }

  return async (path, id, source, trace) => {
    const place = { file: path };
    try {
      let siteProblem: string | undefined;
      const options = { id, source, today, inherited: statusOf(path, (problem) => (siteProblem = problem)) };
      const resolveLink = trace ? tracingLinks(linksOf(path), trace) : linksOf(path);
      const content = CONVERTED_FILE.test(path)
        ? await readConverted(path, options, resolveLink, trace)
        : readMarkdown(path, options, trace);
      // The problem is not in the trace, so such a page is left unfinished there, and its result is not stored.
      if (siteProblem) content.document.siteProblem = siteProblem;
      else if (trace) {
        trace.isRead = true;
        trace.inherited = options.inherited;
        trace.isDated ||= isDated(content.document.metadata, today);
      }
      return [{ kind: "document", ...content, place, resolveLink }];
    } catch (error) {
      const subject =
        error instanceof InputError && error.place.file !== path
          ? "the _index.md or .meta.yml of its section"
          : "this file";
      return [{ kind: "document", document: unreadableDocument(id, source, `${subject} ${problemOf(error)}`), place }];
    }
  };
}
