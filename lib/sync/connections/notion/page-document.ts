import type { Day } from "../../../core/dates.ts";
import type { Document, DocumentFacts } from "../../../core/document.ts";
import { daysOf } from "../../../core/documents/fields.ts";
import { markersOf, withNoted } from "../../../core/documents/markers.ts";
import { strictest } from "../../../core/documents/page-status.ts";
import { notionDocument } from "../../../sources/notion/read-pages.ts";
import type { NotionItem, Page } from "./objects.ts";
import { readProperties } from "./properties.ts";

/** The status and markers that a page passes on to the pages inside it. */
export type Marks = Pick<DocumentFacts, "status" | "markers">;

export interface Origin {
  source: string;
  today: Day;
}

/** A page with its properties, and without its blocks unless their `text` is given. */
export function pageDocument(page: Page, above: Marks, { source, today }: Origin, text = ""): Document {
  const head = readProperties(page);
  const body = `${head.body}\n\n${text}`;
  const document = notionDocument({ ...head, body }, { id: page.id, title: head.title }, source, today);
  const own = page.in_trash ? "deleted" : page.is_archived ? "archived" : undefined;
  return {
    ...document,
    status: strictest([document.status, own, above.status]),
    markers: withNoted(markersOf(document), above.markers),
    updatedOn: daysOf(page.last_edited_time)[0],
  };
}

/** The status and markers that a page inherits from `ancestors`, which are given from the top down. */
export function marksUnder(
  ancestors: NotionItem[],
  origin: Origin,
  above: Marks = { status: "unknown", markers: [] },
): Marks {
  return ancestors.reduce((marks, item): Marks => {
    if (item.object !== "page") return item.in_trash ? { ...marks, status: "deleted" } : marks;
    const { status, markers } = pageDocument(item, marks, origin);
    return { status, markers };
  }, above);
}
