import { basename, dirname, join, resolve } from "node:path";
import { MEDIA_FILE } from "../core/attachments/links.ts";
import { unreadableDocument } from "../core/documents/page-to-document.ts";
import { InputError } from "../core/errors.ts";
import { CONVERTED_FILE } from "./files/convert-file.ts";
import { type Deferred, stampOf } from "./deferred.ts";
import { recordHeader } from "./files/record-table.ts";
import { readMirrorState } from "./mirror-state.ts";
import { createPageReader, createTableReader } from "./page-file.ts";
import type { Reader, Reading, ReadOptions } from "./reader.ts";
import {
  JSON_FILE,
  JSON_LINES_FILE,
  MARKDOWN_FILE,
  readRecordFile,
  startsWithDocument,
  streamRecords,
} from "./records.ts";
import { walkContent } from "./walk-content.ts";
import { BROKEN_LINK, subfolders, type WalkEntry } from "./walk.ts";

function isPage(path: string): boolean {
  return MARKDOWN_FILE.test(path) || /\.te?xt$/i.test(path) || CONVERTED_FILE.test(path);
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

async function pageLayout(folder: string, ignore: string | undefined): Promise<PageLayout> {
  let layout: PageLayout = "none";
  for (const entry of walkContent(folder, ignore)) {
    if (entry === "hidden" || !isPage(entry.path) || (await recordHeader(entry.path))) continue;
    if (entry.relativePath.includes("/")) return "nested";
    layout = "loose";
  }
  return layout;
}

interface Obstacle {
  problem: string;
  /** Whether documents that the input does hold may be behind it. */
  hidesDocuments?: boolean;
}

/** Why a file that is not a page is not read as records either. */
async function obstacleToRecords(entry: WalkEntry, isTable: boolean, pages: PageLayout): Promise<Obstacle | undefined> {
  if (entry.problem) return { problem: entry.problem, hidesDocuments: entry.isFolder || JSON_FILE.test(entry.path) };
  if (/\.zip$/i.test(entry.path)) return { problem: "is a ZIP; if it is an export, give it as an input of its own" };
  if (!isTable && !JSON_FILE.test(entry.path)) return { problem: "is of a kind that is not read" };
  // Records name their own source and id, so among a source's pages they could speak for another, or dodge a pattern.
  if (pages === "nested" && entry.relativePath.includes("/")) {
    const kind = isTable ? "a table of records" : "JSON";
    return { problem: `is ${kind} in a folder of pages; if it holds documents, give it as an input of its own` };
  }
  if (isTable) return undefined;
  try {
    const holdsDocuments = JSON_LINES_FILE.test(entry.path) || (await startsWithDocument(entry.path));
    return holdsDocuments ? undefined : { problem: "is JSON, but holds no documents or conversations" };
  } catch (error) {
    // Beside pages it is likely a site's settings; in a folder without any it is a damaged export.
    if (pages === "none" || !(error instanceof InputError)) throw error;
    return {
      problem: "cannot be read as JSON records; give it as an input of its own to see why",
      hidesDocuments: true,
    };
  }
}

async function* readFolder(folder: string, options: ReadOptions): AsyncGenerator<Reading | Deferred> {
  const name = folderName(folder);
  const root = resolve(folder);
  const readPage = createPageReader(folder, options);
  const readTable = createTableReader(folder, options);
  const pages = await pageLayout(folder, options.ignore);
  // Only the input itself can be a mirror: a subfolder that said so could speak for another source.
  const mirror = readMirrorState(folder);
  const named = mirror ? `github/${mirror.repository}` : options.source;
  const recordSources = new Set<string>();
  const recordFiles: string[] = [];
  let recordsMayBeMissing = false;
  for (const source of named === undefined ? [name, ...subfolders(folder)] : [named]) {
    yield { kind: "source", source };
  }

  for (const entry of walkContent(folder, options.ignore)) {
    if (entry === "hidden") {
      yield { kind: "hidden" };
      continue;
    }
    const [path, source] = locate(entry, name, named);
    const id = mirror ? path.replace(/\.md$/, "") : path;
    const header = entry.problem ? undefined : await recordHeader(entry.path);
    if (!entry.problem && isPage(entry.path) && !header) {
      const stamp = stampOf(entry.path);
      if (!stamp) yield* await readPage(entry.path, id, source);
      else
        yield { kind: "deferred", path: join(root, entry.relativePath), name: entry.path, ...stamp, root, id, source };
      options.onBytes?.(stamp?.size ?? 0);
      continue;
    }
    if (!entry.isFolder && MEDIA_FILE.test(entry.path)) {
      yield { kind: "media" };
      continue;
    }
    const obstacle = await obstacleToRecords(entry, Boolean(header), pages);
    if (!obstacle) {
      if (!header) recordFiles.push(entry.path);
      const records = header ? readTable(entry.path, header, source) : readRecordFile(entry.path, options);
      for await (const reading of records) {
        if (reading.kind === "document") recordSources.add(reading.document.source);
        yield reading;
      }
      continue;
    }
    const mayBeFolder = entry.isFolder || entry.problem === BROKEN_LINK;
    if (obstacle.hidesDocuments || mayBeFolder) recordsMayBeMissing = true;
    if (mayBeFolder) yield { kind: "gap", source };
    const detail = `this ${entry.isFolder ? "folder" : "file"} ${obstacle.problem}`;
    yield { kind: "document", document: unreadableDocument(id, source, detail), place: { file: entry.path } };
  }
  if (!recordsMayBeMissing) return;
  // Their records may have been left to a worker, so the sources that they name are not known here yet.
  for (const path of recordFiles) {
    for await (const { document } of streamRecords(path, { ...options, onBytes: undefined }))
      recordSources.add(document.source);
  }
  for (const source of recordSources) yield { kind: "gap", source };
}

export const markdownReader: Reader = {
  description: "Markdown, text, HTML, PDF, DOCX and CSV, as a folder or a file",
  needsFolder: true,
  recognizes: ({ path, kind }) => kind === "folder" || isPage(path),
  async *read({ path, kind }, options) {
    if (kind === "folder") return yield* readFolder(path, options);
    if (kind === "stream") throw new InputError({ file: path }, "Markdown is read from a file or a folder, not a pipe");
    const folder = dirname(path);
    const source = options.source ?? folderName(folder);
    const header = await recordHeader(path);
    if (header) return yield* createTableReader(folder, options)(path, header, source);
    yield* await createPageReader(folder, options)(path, basename(path).normalize("NFC"), source);
  },
};
