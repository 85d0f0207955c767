import { z } from "zod";
import { isObject, type JsonObject } from "../../../core/document.ts";
import { type HttpRequest, paginate } from "../../http.ts";
import { SyncError } from "../../sync-error.ts";
import { SERVICE, type Site } from "./site.ts";

/** The largest page that Cloud's v2 API allows. Other endpoints reduce it to their own limit. */
const PAGE_SIZE = 250;
const MAX_EMPTY_PAGES = 200;
const MAX_STEPS_BACK = 20;

export type ConfluenceItem = JsonObject & { id: string | number };

/** Ids are put into paths and queries, so they must be digits. */
export const item = z.custom<ConfluenceItem>((value) => isObject(value) && /^\d+$/.test(`${value.id as string}`));
const listPage = z.object({ results: z.array(item), _links: z.object({ next: z.string().nullish() }) });

type Query = NonNullable<HttpRequest["query"]>;

/** Only a next link's query is used, since its path has the site's context path in some lists and not in others. */
function queryOf(link: string): Record<string, string> {
  return Object.fromEntries(new URLSearchParams(link.slice(link.indexOf("?") + 1)));
}

/** An empty page with a next link is not the end, but a long run of them is a fault. */
function createEmptyPageGuard(): (results: ConfluenceItem[]) => void {
  let empty = 0;
  return (results) => {
    empty = results.length === 0 ? empty + 1 : 0;
    if (empty > MAX_EMPTY_PAGES) throw new SyncError("Confluence gave a list whose pages never end.");
  };
}

function byCursor({ http }: Site, path: string, query: Query, request: HttpRequest): AsyncIterable<ConfluenceItem> {
  const guard = createEmptyPageGuard();
  return paginate(SERVICE, async (link) => {
    const asked = { ...query, ...(link ? queryOf(link) : {}) };
    const { results, _links } = await http.json(path, listPage, { ...request, query: asked });
    guard(results);
    return { items: results, next: _links.next };
  });
}

/**
 * Data Center's next links can give a wrong `start`, so positions are counted here. A deletion during the listing moves
 * later items forward, past the reader. So each page starts with the last item of the one before, and if it does not,
 * the reader steps back.
 */
async function* byPosition(
  { http }: Site,
  path: string,
  query: Query,
  request: HttpRequest,
): AsyncGenerator<ConfluenceItem> {
  const guard = createEmptyPageGuard();
  const seen = new Set<ConfluenceItem["id"]>();
  let [start, overlap, stepsBack, widest] = [0, 0, 0, 0];
  let emptyAt: number | undefined;
  for (;;) {
    const { results, _links } = await http.json(path, listPage, { ...request, query: { ...query, start } });
    const [first] = results;
    if (overlap > 0 && start > 0 && !(first && seen.has(first.id))) {
      if (++stepsBack > MAX_STEPS_BACK) throw new SyncError("A list of Confluence kept changing while it was read.");
      start = Math.max(0, start - overlap);
      continue;
    }
    const fresh = results.filter(({ id }) => !seen.has(id));
    for (const { id } of fresh) seen.add(id);
    yield* fresh;
    if (!_links.next) return;
    guard(fresh);
    if (results.length === 0 && emptyAt !== start) {
      // An empty page may be a temporary fault, so it is asked for twice.
      emptyAt = start;
      continue;
    }
    widest = Math.max(widest, results.length);
    // Items that the account cannot see can take up positions, and leave a page with nothing new.
    const covered = fresh.length > 0 ? results.length : widest;
    overlap = covered === results.length ? Math.max(0, covered - 1) : 0;
    start += Math.max(1, covered - 1);
  }
}

/** Every item of a list. It rejects rather than end early. */
export function listAll(
  site: Site,
  path: string,
  query: Query,
  request: HttpRequest = {},
): AsyncIterable<ConfluenceItem> {
  return (site.isCloud ? byCursor : byPosition)(site, path, { limit: PAGE_SIZE, ...query }, request);
}

/** The results of a CQL query. Cloud leaves out archived pages unless it is asked for them. */
export function search(site: Site, cql: string, expand: string, request?: HttpRequest): AsyncIterable<ConfluenceItem> {
  const cqlcontext = site.isCloud ? JSON.stringify({ contentStatuses: ["current", "archived"] }) : undefined;
  return listAll(site, "/rest/api/content/search", { cql, cqlcontext, expand }, request);
}

/** Those of the items that the search index has, by id. */
export async function findByIds(
  site: Site,
  ids: string[],
  expand: string,
  request?: HttpRequest,
): Promise<Map<string, ConfluenceItem>> {
  const found = new Map<string, ConfluenceItem>();
  for await (const one of search(site, `id in (${ids.join(",")})`, expand, request)) found.set(String(one.id), one);
  return found;
}

export function* batchesOf<T>(all: T[], size: number): Generator<T[]> {
  for (let start = 0; start < all.length; start += size) yield all.slice(start, start + size);
}
