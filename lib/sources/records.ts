import { basename, extname, resolve } from "node:path";
import type { JsonObject } from "../core/document.ts";
import { anyToDocument } from "../core/documents/any-to-document.ts";
import { isFrameworkDocument } from "../core/documents/framework-to-document.ts";
import { threadToDocument } from "../core/documents/json-to-document.ts";
import { hasField, wrappedRecords } from "../core/documents/map-fields.ts";
import type { MetadataFields } from "../core/documents/metadata-fields.ts";
import { isRecord } from "../core/documents/record-to-document.ts";
import { InputError } from "../core/errors.ts";
import { isJiraIssue, isZendeskTicket } from "../core/tickets/recognize.ts";
import { conversationSource, isConversation } from "../core/trust/conversation.ts";
import { headOf } from "./archive/archive.ts";
import { DiskFile } from "./archive/folder.ts";
import { type Deferred, fileStampOf } from "./deferred.ts";
import { CAUSES } from "./gap-causes.ts";
import { ListCoverage, type GitHubListPage, listPagesIn, mayHoldLists } from "./github-lists.ts";
import { type JsonRecord, readJsonRecords, RecordSplitter } from "./json-records.ts";
import { inputName, readTextBetween, streamText } from "./read-text.ts";
import type { DocumentReading, Input, Reader, Reading, ReadOptions } from "./reader.ts";
import { recordSpans, type RecordSpan } from "./record-spans.ts";
import { walkContent } from "./walk-content.ts";

export const JSON_LINES_FILE = /\.(jsonl|ndjson)$/i;
export const JSON_FILE = /\.(json|jsonl|ndjson)$/i;
export const MARKDOWN_FILE = /\.(md|markdown|mdown|mkd|mdx)$/i;

const RECORD_KEY = /"(?:id_?|source_space|text|page_?content|body|(?:html_)?url|lc|data|docstore\/\w+)"\s*:/i;

/** Empty if the file cannot be opened. */
export const startOf = (path: string): Promise<string> => headOf(new DiskFile(path, path));

/** LlamaIndex saves a docstore without documents as `{}`. */
async function isEmptyDocstore(path: string): Promise<boolean> {
  return basename(path) === "docstore.json" && /^\s*\{\s*\}\s*$/.test(await startOf(path));
}

type DeferredSpan = Extract<Deferred, { span: unknown }>;

function toReading(
  { value, line }: JsonRecord,
  file: string,
  options: ReadOptions,
  onlyThreads: boolean,
): DocumentReading {
  const place = { file, line };
  if (!onlyThreads) return { kind: "document", document: anyToDocument(value, options, place), place };
  if (!isConversation(value)) throw new InputError(place, "is not a GitHub issue, pull request or discussion");
  return { kind: "document", document: threadToDocument(value, options.source, place), place };
}

const isDocument = (value: JsonObject): boolean =>
  isFrameworkDocument(value) ||
  isRecord(value) ||
  isConversation(value) ||
  isZendeskTicket(value) ||
  isJiraIssue(value);

/** The pages of GitHub's lists in an object that is no document itself. */
const listsIn = (value: JsonObject): GitHubListPage[] =>
  mayHoldLists(value) && !isDocument(value) ? listPagesIn(value) : [];

async function* streamRecords(
  path: string,
  options: ReadOptions,
  onlyThreads = false,
  from?: RecordSpan,
): AsyncGenerator<Reading> {
  const file = inputName(path);
  const lists = new ListCoverage();
  for await (const record of readJsonRecords(path, options.onBytes, from)) {
    const pages = listsIn(record.value);
    // Another system's `items` can look like GitHub's.
    const isGitHubs = pages.some(({ threads }) => threads.some((thread) => conversationSource(thread)));
    const wrapped = onlyThreads || isGitHubs ? undefined : wrappedRecords(record.value, options.fields);
    if (wrapped) {
      for (const value of wrapped) yield toReading({ value, line: record.line }, file, options, false);
      yield { kind: "gap", cause: CAUSES.unknownPaging };
      continue;
    }
    if (pages.length === 0) yield toReading(record, file, options, onlyThreads);
    for (const page of pages) {
      lists.add(page);
      for (const value of page.threads) yield toReading({ value, line: record.line }, file, options, true);
    }
  }
  yield* lists.readings();
}

/** The objects of a file, with each GitHub list replaced by its conversations. */
export async function* readConversations(path: string): AsyncGenerator<JsonRecord> {
  for await (const record of readJsonRecords(path)) {
    const pages = listsIn(record.value);
    if (pages.length === 0) yield record;
    for (const value of pages.flatMap(({ threads }) => threads)) yield { value, line: record.line };
  }
}

async function startsWithList(path: string, fields: MetadataFields | undefined): Promise<boolean> {
  for await (const { value } of readJsonRecords(path))
    return listsIn(value).length > 0 || !!wrappedRecords(value, fields);
  return false;
}

/** As `streamRecords`, for a regular file: what can be cut into spans is left for later. */
export async function* readRecordFile(
  name: string,
  options: ReadOptions,
  onlyThreads = false,
): AsyncGenerator<Reading | Deferred> {
  if (await isEmptyDocstore(name)) return;
  const { stamp = "", size: fileSize = 0 } = fileStampOf(name) ?? {};
  for (const { start, end, line } of recordSpans(name)) {
    // Whether a list is whole shows only from all of its pages.
    const isWhole = end === undefined || (start === 0 && (await startsWithList(name, options.fields)));
    if (isWhole) return yield* streamRecords(name, options, onlyThreads, { start, line });
    options.onBytes?.(end - start);
    const part: DeferredSpan = {
      kind: "deferred",
      path: resolve(name),
      name,
      stamp,
      size: end - start,
      span: { start, end, line },
      fileSize,
      onlyThreads,
    };
    // Read in this process until the named fields are found, since another process could not report which fields it
    // saw.
    if (options.namedFields?.areFound === false) yield* readSpan(part, options);
    else yield part;
  }
}

export function* readSpan(
  { path, name, span, onlyThreads }: DeferredSpan,
  options: ReadOptions,
): Generator<DocumentReading> {
  const splitter = new RecordSplitter(name, span.line);
  for (const record of splitter.push(readTextBetween(path, span.start, span.end, name))) {
    if (listsIn(record.value).length > 0) {
      throw new InputError(
        { file: name, line: record.line },
        "is a GitHub list among other records; save it as a file of its own",
      );
    }
    yield toReading(record, name, options, onlyThreads);
  }
  splitter.end();
}

/** Whether a JSON file is empty, or its first object is a document, a conversation or a list of them. Throws if that is malformed. */
export async function isListOfDocuments(path: string, fields?: MetadataFields): Promise<boolean> {
  for await (const { value } of readJsonRecords(path)) {
    const isMapped = hasField(value, fields?.text) || ("text" in value && hasField(value, fields?.id));
    return isDocument(value) || listsIn(value).length > 0 || isMapped || !!wrappedRecords(value, fields);
  }
  return true;
}

/** Whether JSON that cannot be read as records starts as settings do: an object or a list of values, with other keys. */
export async function looksLikeSettings(path: string): Promise<boolean> {
  const head = await startOf(path);
  return /^\s*(?:\{\s*["/}][^]*:|\/[/*]|\[\s*["\d[])/.test(head) && !RECORD_KEY.test(head);
}

/** A `.json` file that is one object, and not a list of one, says nothing of the rest of its source. */
async function* readGivenFile(
  path: string,
  options: ReadOptions,
  onlyThreads: boolean,
): AsyncGenerator<Reading | Deferred> {
  let count = 0;
  let source: string | undefined;
  for await (const part of readRecordFile(path, options, onlyThreads)) {
    count++;
    source = part.kind === "document" ? part.document.source : undefined;
    yield part;
  }
  if (count !== 1 || source === undefined || !/\.json$/i.test(path)) return;
  if (/^\s*\{(?!\s*"docstore\/)/.test(await startOf(path))) yield { kind: "gap", source, cause: CAUSES.oneDocument };
}

async function holdsRecords({ path, kind }: Input): Promise<boolean> {
  if (kind !== "file") return kind === "stream";
  // A notebook, or a page with JSON front matter, starts as a file of records does.
  if (MARKDOWN_FILE.test(path) || /\.ipynb$/i.test(path)) return false;
  if (JSON_FILE.test(path)) return true;
  try {
    // With another extension, an empty file is a page or of no known format.
    const mayBeEmpty = extname(path) === "";
    for await (const head of streamText(path)) {
      return /^\s*(\[\s*){0,2}\{\s*"/.test(head) || (mayBeEmpty && /^\s*(\[\s*\]\s*)?$/.test(head));
    }
    return mayBeEmpty;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return false;
}

function recordReader(description: string, onlyThreads: boolean): Reader {
  return {
    description,
    needsFolder: true,
    // The reader for threads is used only when asked for by name. Detection picks the reader that takes every kind of
    // record.
    recognizes: (input) => !onlyThreads && holdsRecords(input),
    async *read({ path, kind, links }, options) {
      if (kind === "stream") return yield* streamRecords(path, options, onlyThreads);
      if (kind !== "folder") return yield* readGivenFile(path, options, onlyThreads);
      if (links?.length) yield { kind: "gap", cause: CAUSES.unlisted };
      for (const entry of walkContent(path, options.ignore)) {
        if (entry === "hidden") yield { kind: "hidden" };
        else if (entry.problem) throw new InputError({ file: entry.path }, entry.problem);
        else yield* readRecordFile(entry.path, options, onlyThreads);
      }
    },
  };
}

/** Takes each object as what it is, so one file may mix native records, chunks and conversations. */
export const jsonReader = recordReader(
  "native, LangChain or LlamaIndex documents or GitHub conversations, as JSON Lines or JSON",
  false,
);

export const githubReader = recordReader("GitHub conversations only", true);
