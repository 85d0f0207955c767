import { posix } from "node:path";
import { type Archive, type ArchiveFile, headOf } from "../archive/archive.ts";

const CONTENT_TABLE = /(?:^|\/)(?:body)?content\.csv(?:\.gz)?$/i;
const CSV_EXPORT_FILE = /^(?:bodycontent\.csv|content\.csv|exportdescriptor\.properties)$/;
const CONTENT_HEADER = /^(?=.*\bcontentid\b).*\b(?:bodycontentid|content_status)\b/i;

/** Read as plain tables, a CSV export would let in restricted and deleted pages, wherever in an input it lies. */
export async function holdsCsvExport({ files }: Archive): Promise<boolean> {
  // The attachments of an XML export may be anything.
  if (files.has("entities.xml")) return false;
  for (const table of files.values()) {
    if (!CONTENT_TABLE.test(table.path)) continue;
    const beside = [...files.keys()].filter((path) => posix.dirname(path) === posix.dirname(table.path));
    const names = beside.map((path) => posix.basename(path).toLowerCase().replace(/\.gz$/, ""));
    if (names.filter((name) => CSV_EXPORT_FILE.test(name)).length > 1) return true;
    if (CONTENT_HEADER.test(await headOf(table))) return true;
  }
  return false;
}

export async function isHtmlIndex(file: ArchiveFile | undefined): Promise<boolean> {
  const head = await headOf(file);
  return head.includes("aui-page-panel") && head.includes("confluenceTd");
}

/** The index of an HTML export in a subfolder, whose pages would pass for published if they were read as files. */
export async function nestedHtmlIndex({ files }: Archive): Promise<ArchiveFile | undefined> {
  for (const path of files.keys()) {
    const folder = /^(.+\/)styles\/site\.css$/.exec(path)?.[1];
    const index = folder === undefined ? undefined : files.get(`${folder}index.html`);
    if (index && (await isHtmlIndex(index))) return index;
  }
  return undefined;
}
