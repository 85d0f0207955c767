import { daysBetween } from "../../../core/dates.ts";
import { sha256 } from "../../../core/key.ts";
import type { GapReading } from "../../../sources/reader.ts";
import { SyncError } from "../../sync-error.ts";
import type { ListedDocument } from "../connection.ts";
import { Ancestry, lineUnder } from "./ancestry.ts";
import { isNotFound, ListCutShort, type NotionApi } from "./api.ts";
import { getRoot } from "./find-roots.ts";
import type { Database, NotionItem, Page } from "./objects.ts";
import type { Outlines } from "./outlines.ts";
import { type Marks, marksUnder, type Origin, pageDocument } from "./page-document.ts";

const QUERY_CUT_SHORT = "Notion broke off the query of a database";
/** How long a page that has left is listed as deleted, so that every destination hears of it. */
const GONE_DAYS = 30;

export interface Tree extends Origin {
  api: NotionApi;
  root: string;
  /** The settings' `roots`. */
  roots?: string[];
}

type Listing = AsyncGenerator<ListedDocument | GapReading>;

/** Walks down from a root. Each page is fetched individually, since no edit time tells that it is no longer shared. */
export async function* listPages(tree: Tree, outlines: Outlines): Listing {
  const { api, source, root, roots } = tree;
  const seen = new Set<string>();

  async function* visit(item: NotionItem, above: Marks): Listing {
    if (seen.has(item.id) || (item.id !== root && roots?.includes(item.id))) return;
    seen.add(item.id);
    if (item.object === "page") yield* visitPage(item, above);
    else if (item.object === "database" && !item.in_trash) yield* visitDatabase(item, above);
  }

  async function* visitPage(page: Page, above: Marks): Listing {
    const head = pageDocument(page, above, tree);
    const { id, status, markers, updatedOn, title, derivedUrl: url } = head;
    if (page.in_trash) outlines.setGone(id, tree.today);
    const outline = page.in_trash ? undefined : await outlines.of(page, tree.today);
    // A formula or a renamed option changes the properties, and not the edit time.
    const version = sha256(JSON.stringify([head, page.last_edited_time, outline?.digest]));
    yield {
      kind: "listed",
      id,
      source,
      status,
      markers,
      updatedOn,
      version,
      ...(status !== "restricted" && { title, url }),
    };
    for (const child of outline?.children ?? []) {
      const item = await api.get(child);
      if (item?.parent?.id === child.holder) yield* visit(item, { status, markers });
    }
  }

  async function* visitDatabase(database: Database, above: Marks): Listing {
    for (const { id } of database.data_sources) {
      try {
        for await (const row of api.rows(id)) {
          // A wiki also lists the databases inside it, and a view can show the rows of another.
          const item = row.object === "page" ? row : row.parent && (await api.get(row.parent));
          if (item?.parent?.id === database.id) yield* visit(item, above);
        }
      } catch (error) {
        if (!(error instanceof ListCutShort || isNotFound(error))) throw error;
        yield { kind: "gap", source, cause: QUERY_CUT_SHORT };
      }
    }
  }

  /** Visits an item at its current location, if that is in this source. */
  async function* visitInPlace(item: NotionItem | undefined, ancestry: Ancestry): Listing {
    const ancestors = item && (await lineUnder(tree, ancestry, item));
    if (ancestors) yield* visit(item, marksUnder(ancestors, tree));
  }

  const top = await getRoot(api, root);
  if (!top && roots && outlines.missed().next().done) {
    throw new SyncError(`Notion has not shared ${root} with the integration. Share it, or take it out of "roots".`);
  }
  yield* visitInPlace(top, new Ancestry(api));

  // A page that the walk missed may have been moved meanwhile, or lie beyond the end of a query.
  const ancestry = new Ancestry(api);
  for (const [id, known] of outlines.missed()) {
    if (!known && !seen.has(id)) yield* visitInPlace(await api.get({ object: "page", id }), ancestry);
    const goneOn = known ?? tree.today;
    if (seen.has(id) || daysBetween(goneOn, tree.today) > GONE_DAYS) continue;
    seen.add(id);
    outlines.setGone(id, goneOn);
    yield { kind: "listed", id, source, status: "deleted", markers: [], version: "gone" };
  }
}
