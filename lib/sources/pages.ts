import { basename, dirname, join, resolve, sep } from "node:path";
import { MEDIA_FILE } from "../core/attachments/links.ts";
import { NamedFields } from "../core/documents/named-fields.ts";
import { unreadableDocument } from "../core/documents/page-to-document.ts";
import { InputError } from "../core/errors.ts";
import { CSV_FILE } from "../core/lists/csv-file.ts";
import { CONVERTED_FILE } from "./files/convert-file.ts";
import { type Deferred, fileStampOf } from "./deferred.ts";
import { recordHeader } from "./files/record-table.ts";
import { CAUSES } from "./gap-causes.ts";
import { readMirrorState } from "./mirror-state.ts";
import { isNoDocument } from "./other-files.ts";
import { createPageReader, createTableReader } from "./page-file.ts";
import type { GapReading, Input, Reader, Reading, ReadOptions } from "./reader.ts";
import {
  isListOfDocuments,
  JSON_FILE,
  JSON_LINES_FILE,
  looksLikeSettings,
  MARKDOWN_FILE,
  readRecordFile,
  startOf,
} from "./records.ts";
import { hidesContent, isHiddenPath, type Ignored, walkContent } from "./walk-content.ts";
import { namesIn, pathPrefix, subfolders, type WalkEntry } from "./walk.ts";

const RECORDS_FILE = /\.(?:json|jsonl|ndjson|csv|tsv)$/i;
const PACKED_RECORDS = /\.(?:json|jsonl|ndjson|csv|tsv)\.(?:gz|bz2|xz|zst)$/i;
/** What a download saves in place of its records when it fails. */
const ERROR_REPLY = /^\s*\{\s*"(?:message|errors?|ok|code|status(?:Code)?)"\s*:/;

export function isPage(path: string): boolean {
  return MARKDOWN_FILE.test(path) || CONVERTED_FILE.test(path) || (/\.te?xt$/i.test(path) && !isNoDocument(path));
}

/** Each top-level subfolder is a source and loose files take the folder's name, unless one source is named for all. */
function locate(
  { relativePath, isFolder }: WalkEntry,
  folderName: string,
  named?: string,
): [id: string, source: string] {
  const path = relativePath.normalize("NFC");
  if (named !== undefined) return [path, named];
  const slash = path.indexOf("/");
  if (slash >= 0) return [path.slice(slash + 1), path.slice(0, slash)];
  return isFolder ? [".", path] : [path, folderName];
}

function folderName(folder: string): string {
  return basename(resolve(folder)).normalize("NFC");
}

type PageLayout = "none" | "loose" | "nested";

async function pageLayout(folder: string, { ignore, fields }: ReadOptions): Promise<PageLayout> {
  let layout: PageLayout = "none";
  for (const entry of walkContent(folder, ignore)) {
    if (entry === "hidden" || !isPage(entry.path) || (await recordHeader(entry.path, { fields }))) continue;
    if (entry.relativePath.includes("/")) return "nested";
    layout = "loose";
  }
  return layout;
}

interface Obstacle {
  problem: string;
  /** Whether the entry may be a file of records, which can name any source. */
  mayHoldRecords?: boolean;
  /** Whether the entry is not a document, and so is only counted. */
  isNoDocument?: boolean;
}

/**
 * Records name their own source and id, so among a source's pages they could claim another source, or dodge a pattern.
 */
function isAmongPages({ relativePath }: WalkEntry, pages: PageLayout): boolean {
  return pages === "nested" && relativePath.includes("/");
}

/** Why a file that is not a page is not read as records either. */
async function obstacleToRecords(
  entry: WalkEntry,
  isTable: boolean,
  pages: PageLayout,
  { fields }: ReadOptions,
): Promise<Obstacle | undefined> {
  if (entry.problem) {
    // At the top of a folder without pages, the file may be any part of an export.
    const mayBeExport = pages === "none" && !entry.relativePath.includes("/");
    const mayBeRecords = mayBeExport || (RECORDS_FILE.test(entry.path) && !isAmongPages(entry, pages));
    return { problem: entry.problem, mayHoldRecords: mayBeRecords && hidesContent(entry) };
  }
  if (isNoDocument(entry.path)) return { problem: "is no document", isNoDocument: true };
  if (/\.zip$/i.test(entry.path)) return { problem: "is a ZIP; if it is an export, give it as an input of its own" };
  if (!isTable && !JSON_FILE.test(entry.path)) {
    return {
      problem: "is of a kind that is not read",
      mayHoldRecords: pages === "none" && PACKED_RECORDS.test(entry.path),
    };
  }
  if (isAmongPages(entry, pages)) {
    const kind = isTable ? "a table of records" : "JSON";
    const problem = `is ${kind} in a folder of pages; if it holds documents, give it as an input of its own`;
    return { problem, isNoDocument: !isTable && (await looksLikeSettings(entry.path)) };
  }
  if (isTable) return undefined;
  try {
    const isRecords = JSON_LINES_FILE.test(entry.path) || (await isListOfDocuments(entry.path, fields));
    if (isRecords) return undefined;
    const mayHoldRecords = pages === "none" && ERROR_REPLY.test(await startOf(entry.path));
    return {
      problem: "is JSON, but holds no documents or conversations",
      mayHoldRecords,
      isNoDocument: pages !== "none" && (await looksLikeSettings(entry.path)),
    };
  } catch (error) {
    // Beside pages, the file is likely a site's settings; in a folder without any it is a damaged export.
    if (pages === "none" || !(error instanceof InputError)) throw error;
    const isSettings = await looksLikeSettings(entry.path);
    const problem = "cannot be read as JSON records; give it as an input of its own to see why";
    return { problem, mayHoldRecords: !isSettings, isNoDocument: isSettings };
  }
}

/** The pages that would be behind an entry, if it is a folder. */
function* gapsBehind(entry: WalkEntry, folderName: string, named: string | undefined): Generator<GapReading> {
  const [path, source] = locate({ ...entry, isFolder: true }, folderName, named);
  yield { kind: "gap", source, under: path === "." ? undefined : path, cause: CAUSES.unlisted };
  if (path === ".") yield { kind: "gap", source: folderName, under: source, cause: CAUSES.unlisted };
}

/**
 * The folder may itself be one source of a larger input: `docs/a` of `docs`. The pages in its subfolders then belong to
 * the source `a`, and this run, which takes each subfolder for a source, does not list them under that name.
 */
function* sourcesOf(folder: string, name: string): Generator<Reading> {
  const sources = subfolders(folder).flatMap((source) => (isHiddenPath(source) ? [] : source.normalize("NFC")));
  for (const source of [name, ...sources]) yield { kind: "source", source };
  if (sources.includes(name)) return;
  for (const under of sources) yield { kind: "gap", source: name, under, cause: CAUSES.otherSources };
}

function* entriesOf({ path, links = [] }: Input, ignore: Ignored | undefined): Generator<WalkEntry | "hidden"> {
  yield* walkContent(path, ignore);
  const problem = "is a link in a ZIP, and was not followed";
  for (const relativePath of links) {
    yield { path: join(path, relativePath), relativePath, isFolder: false, isUnresolved: true, problem };
  }
}

async function* readFolder(input: Input, options: ReadOptions): AsyncGenerator<Reading | Deferred> {
  const folder = input.path;
  const name = folderName(folder);
  const root = resolve(folder);
  const rootPrefix = pathPrefix(root);
  const readPage = createPageReader(folder, options);
  const readTable = createTableReader(folder, options);
  const pages = await pageLayout(folder, options);
  // Only the input itself can be a mirror: a subfolder that said so could claim to be another source.
  const mirror = readMirrorState(folder);
  const named = mirror ? `github/${mirror.repository}` : options.source;
  let hasRecords = false;
  let hasUnlistedFolder = false;
  if (named === undefined) yield* sourcesOf(folder, name);
  else yield { kind: "source", source: named };

  for (const entry of entriesOf(input, options.ignore)) {
    if (entry === "hidden") {
      yield { kind: "hidden" };
      continue;
    }
    const [path, source] = locate(entry, name, named);
    const id = mirror ? path.replace(/\.md$/, "") : path;
    const header = entry.problem ? undefined : await recordHeader(entry.path, options);
    if (!entry.problem && isPage(entry.path) && !header) {
      const stamp = fileStampOf(entry.path);
      if (CSV_FILE.test(entry.path) && !isAmongPages(entry, pages) && stamp?.size && !(await startOf(entry.path))) {
        yield { kind: "gap", cause: CAUSES.damagedRecords };
      }
      if (!stamp) yield* await readPage(entry.path, id, source);
      else
        yield {
          kind: "deferred",
          path: rootPrefix + entry.relativePath.replaceAll("/", sep),
          name: entry.path,
          ...stamp,
          root,
          id,
          source,
        };
      options.onBytes?.(stamp?.size ?? 0);
      continue;
    }
    if (!entry.isFolder && MEDIA_FILE.test(entry.path)) {
      yield { kind: "media", source, id };
      continue;
    }
    const obstacle = await obstacleToRecords(entry, Boolean(header), pages, options);
    if (obstacle?.isNoDocument) {
      yield { kind: "other", source, id };
      continue;
    }
    if (!obstacle) {
      hasRecords = true;
      yield* header ? readTable(entry.path, header, source) : readRecordFile(entry.path, options);
      continue;
    }
    if (obstacle.mayHoldRecords) yield { kind: "gap", cause: entry.problem ? CAUSES.unlisted : CAUSES.damagedRecords };
    if (hidesContent(entry) && (entry.isFolder || (entry.isUnresolved && !isPage(entry.path)))) {
      hasUnlistedFolder = true;
      yield* gapsBehind(entry, name, named);
    }
    const detail = `this ${entry.isFolder ? "folder" : "file"} ${obstacle.problem}`;
    yield { kind: "document", document: unreadableDocument(id, source, detail), place: { file: entry.path } };
  }
  // Where no subfolder holds pages, records are read from subfolders too.
  if (hasUnlistedFolder && hasRecords && pages !== "nested") yield { kind: "gap", cause: CAUSES.unlisted };
}

/**
 * A single page is not a complete listing of its source. A table lists its rows, but not the pages that share their
 * source.
 */
async function* readFile(path: string, options: ReadOptions): AsyncGenerator<Reading> {
  const folder = dirname(path);
  const source = options.source ?? folderName(folder);
  const header = await recordHeader(path, options);
  if (!header) {
    if (CSV_FILE.test(path) && options.fields?.text !== undefined) {
      // A table that is given by name is meant to be records, whatever the other inputs have.
      const namedFields = new NamedFields({ text: options.fields.text });
      await recordHeader(path, { ...options, namedFields });
      namedFields.requireFound();
    }
    yield { kind: "gap", source, cause: CAUSES.oneDocument };
    return yield* await createPageReader(folder, options)(path, basename(path).normalize("NFC"), source);
  }
  let sharesFolderName = false;
  for await (const reading of createTableReader(folder, options)(path, header, source)) {
    sharesFolderName ||= reading.document.source === folderName(folder);
    yield reading;
  }
  for (const sibling of sharesFolderName ? namesIn(folder) : []) {
    if (sibling !== basename(path))
      yield { kind: "gap", source: folderName(folder), under: sibling.normalize("NFC"), cause: CAUSES.oneFile };
  }
}

export const markdownReader: Reader = {
  description: "pages, such as Markdown, HTML, PDF and office files, as a folder or a file",
  needsFolder: true,
  recognizes: ({ path, kind }) => kind === "folder" || isPage(path),
  async *read(input, options) {
    const { path, kind } = input;
    if (kind === "stream") throw new InputError({ file: path }, "Markdown is read from a file or a folder, not a pipe");
    yield* kind === "folder" ? readFolder(input, options) : readFile(path, options);
  },
};
