import type { Day } from "../../core/dates.ts";
import type { Document, Status } from "../../core/document.ts";
import { daysOf, plainName, wordsOf } from "../../core/documents/fields.ts";
import { markersOf, withNoted } from "../../core/documents/markers.ts";
import { strictest } from "../../core/documents/page-status.ts";
import { unreadableDocument } from "../../core/documents/page-to-document.ts";
import { InputError } from "../../core/errors.ts";
import { filledCells, tableHead } from "../../core/lists/read-table.ts";
import { type ArchiveFile, textOf } from "../archive/archive.ts";
import { convert } from "../converter/convert.ts";
import { problemOf } from "../file-errors.ts";
import { detectDelimiter } from "../files/detect-delimiter.ts";
import { decodeStream } from "../read-text.ts";
import { folderOf, foldersAbove, foldersOf, type NamedFile } from "./layout.ts";
import { type NotionPage, readMarkdownPage } from "./markdown-page.ts";
import { rowStatus } from "./row-status.ts";

const MARKER_LISTS = ["tags", "tag", "labels", "markers"];
const EDITED = ["lasteditedtime", "lastedited", "lastupdated", "updated"];
const DATABASE_LINK = /\[([^[\]\n]{0,500})\]\([^\s]{0,2000}?[\da-f]{32}(?:_all)?\.csv\)/g;

/** A database's columns. Throws if they cannot be read, since without them a row's status would pass for its text. */
async function columnsOf(file: ArchiveFile): Promise<string[]> {
  for await (const head of decodeStream(file.stream(), file.place)) {
    // Someone may have saved it again with a title above the header.
    const [header] = tableHead(head, detectDelimiter(head)).rows.sort((a, b) => filledCells(b) - filledCells(a));
    if (header) return header.cells;
  }
  throw new InputError({ file: file.place }, "is empty; export the database from Notion again");
}

function groupBy<T>(items: T[], keysOf: (item: T) => string[]): Map<string, [T, ...T[]]> {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) for (const key of keysOf(item)) if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  return groups;
}

/** Each database's columns, by the folder that holds its rows. Nothing else of its CSV files is used. */
async function databaseColumns(listings: NamedFile[]): Promise<Map<string, string[]>> {
  const columns = new Map<string, string[]>();
  for (const listing of listings) {
    const names = await columnsOf(listing.file);
    for (const folder of foldersOf(listing)) columns.set(folder, [...(columns.get(folder) ?? []), ...names]);
  }
  return columns;
}

export function notionDocument(
  page: NotionPage,
  name: Pick<NamedFile, "id" | "title">,
  source: string,
  today: Day,
): Document {
  const properties = Object.entries(page.properties);
  const named = new Map(properties.map(([key, value]) => [plainName(key), value]));
  const edited = daysOf(EDITED.map((key) => named.get(key)).find(Boolean));
  const title = page.title?.trim() || name.title;
  return {
    id: name.id,
    source,
    status: rowStatus([...properties, ...(page.propertyLines ?? [])], today),
    markers: markersOf({
      markers: MARKER_LISTS.flatMap((key) => wordsOf(named.get(key))),
      metadata: Object.fromEntries((page.propertyLines ?? []).filter(([key]) => !named.has(plainName(key)))),
    }),
    updatedOn: edited.length === 1 ? edited[0] : undefined,
    title,
    derivedUrl: `https://www.notion.so/${name.id}`,
    // As an attachment, a database's CSV file would hold the page for a secret in any row.
    text: `# ${title}\n\n${page.body.replace(DATABASE_LINK, "$1").replace(/^\n+/, "")}`.trimEnd(),
    metadata: page.properties,
    hidden: page.hidden,
    unseen: [{ at: "markup", text: page.markup ?? page.body.match(DATABASE_LINK)?.join("\n") ?? "" }],
  };
}

interface Copy {
  document: Document;
  file: ArchiveFile;
}

/** Merges the copies of a page that was exported in several places: the longest text, with the strictest status. */
function mergeCopies(copies: [Copy, ...Copy[]]): Copy {
  const rank = ({ document }: Copy): number => (document.unreadable ? Number.MAX_SAFE_INTEGER : document.text.length);
  const [{ document, file }, ...others] = copies.sort((a, b) => rank(b) - rank(a));
  const rest = others.map((copy) => copy.document);
  const scanned = rest.flatMap(({ text, unseen = [] }) =>
    text === document.text ? unseen : [{ at: "another copy", text }, ...unseen],
  );
  const merged = {
    ...document,
    status: strictest([document, ...rest].map(({ status }) => status)),
    markers: withNoted(
      document.markers.filter((marker) => rest.every(({ markers }) => markers.includes(marker))),
      rest.length > 0 ? [document, ...rest].flatMap(markersOf) : [],
    ),
    unseen: [...(document.unseen ?? []), ...scanned],
  };
  return { document: merged, file };
}

/** Yields each page once. A status that holds a database row also holds the pages inside it. */
export async function* readPages(named: NamedFile[], source: string, today: Day): AsyncGenerator<Copy> {
  const columns = await databaseColumns(named.filter(({ kind }) => kind === "csv"));
  const pages = named.filter(({ kind }) => kind !== "csv");
  const [copiesOf, ownersOf] = [groupBy(pages, ({ id }) => [id]), groupBy(pages, foldersOf)];
  const marks = new Map<string, { status: Status; markers: string[] }>();

  async function readCopy(name: NamedFile): Promise<Copy> {
    const { file, id, kind } = name;
    try {
      const text = textOf(file);
      const page =
        kind === "md" ? readMarkdownPage(text, columns.get(folderOf(name)) ?? []) : await convert("notion", text);
      return { document: notionDocument(page, name, source, today), file };
    } catch (error) {
      return { document: unreadableDocument(id, source, `this page ${problemOf(error)}`), file };
    }
  }

  async function read([first, ...others]: [NamedFile, ...NamedFile[]]): Promise<Copy> {
    const copies: [Copy, ...Copy[]] = [await readCopy(first)];
    for (const other of others) copies.push(await readCopy(other));
    const page = mergeCopies(copies);
    marks.set(first.id, { status: page.document.status, markers: markersOf(page.document) });
    return page;
  }

  for (const copies of copiesOf.values()) {
    const { document, file } = await read(copies);
    for (const owner of copies.flatMap((copy) =>
      foldersAbove(copy.file).flatMap((folder) => ownersOf.get(folder) ?? []),
    )) {
      if (!marks.has(owner.id)) await read(copiesOf.get(owner.id) ?? [owner]);
      const { status, markers = [] } = marks.get(owner.id) ?? {};
      document.status = strictest([document.status, status]);
      document.markers = withNoted(document.markers, markers);
    }
    yield { document, file };
  }
}
