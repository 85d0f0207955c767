import type { Document } from "../../../core/document.ts";
import { noLinkedFiles } from "../../../sources/archive/attachment.ts";
import { firstTextAt } from "../../../sources/confluence/rest-content.ts";
import { documentOf } from "../../../sources/confluence/rest-document.ts";
import type { DocumentReading } from "../../../sources/reader.ts";
import { HttpStatusError, type HttpRequest, ReplyTooLargeError, UnreachableError } from "../../http.ts";
import type { ListedDocument } from "../connection.ts";
import { batchesOf, findByIds, type ConfluenceItem, item } from "./lists.ts";
import { lineageOf, readRestriction, Restrictions } from "./restrictions.ts";
import { requireUser, type Site } from "./site.ts";
import { FACTS, factsIn, isInSpace, type Space } from "./spaces.ts";

const BODIES_PER_REQUEST = 50;
/** Rendered bodies would bring in other pages' content through macros, so only the storage form is read. */
const WITH_BODY = `${FACTS},body.storage`;
const NOT_GIVEN = "Confluence did not give the page's body";

function mayBeOnePagesFault(error: unknown): boolean {
  return (
    error instanceof ReplyTooLargeError || (error instanceof HttpStatusError && ![401, 429].includes(error.status))
  );
}

/**
 * Finds pages by id. On Data Center, one that the search index lacks is fetched directly. Cloud has no direct call that
 * shows restrictions.
 */
async function find(
  site: Site,
  ids: string[],
  expand: string,
  request?: HttpRequest,
): Promise<Map<string, ConfluenceItem>> {
  const found = await findByIds(site, ids, expand, request);
  for (const id of site.isCloud ? [] : ids.filter((id) => !found.has(id))) {
    const reply = await site.http.send(`/rest/api/content/${id}`, { ...request, query: { expand }, allow: [404] });
    if (reply.ok) found.set(id, reply.json(item));
  }
  return found;
}

/**
 * One body can fail its whole batch (CONFCLOUD-76433), so a failed batch is halved instead of retried. A page that
 * fails alone is asked for without its body: if that fails too, the fault is the site's, and the fetch rejects.
 */
async function* findBodies(
  site: Site,
  ids: string[],
): AsyncGenerator<[asked: string[], found: Map<string, ConfluenceItem>]> {
  const found = await find(site, ids, WITH_BODY, { repeatable: ids.length === 1 }).catch((error: unknown) => {
    if (!mayBeOnePagesFault(error) && !(error instanceof UnreachableError && ids.length > 1)) throw error;
    return ids.length === 1 ? find(site, ids, FACTS) : undefined;
  });
  if (found) return yield [ids, found];
  for (const half of batchesOf(ids, Math.ceil(ids.length / 2))) yield* findBodies(site, half);
}

export async function* fetchPages(site: Site, space: Space, pages: ListedDocument[]): AsyncGenerator<DocumentReading> {
  for (const batch of batchesOf(pages, BODIES_PER_REQUEST)) {
    const listed = new Map(batch.map((page) => [page.id, page]));
    for await (const [asked, found] of findBodies(site, [...listed.keys()])) {
      const restrictions = new Restrictions(site);
      for (const content of found.values()) restrictions.note(content);
      await restrictions.lookUp([...found.values()].flatMap(lineageOf));
      for (const page of asked.flatMap((id) => listed.get(id) ?? [])) {
        const document = await readPage(site, space, page, found.get(page.id), restrictions);
        yield { kind: "document", document, place: { file: `${page.source}/${page.id}` }, resolveLink: noLinkedFiles };
      }
    }
  }
}

async function readPage(
  site: Site,
  space: Space,
  { id, source, markers }: ListedDocument,
  content: ConfluenceItem | undefined,
  restrictions: Restrictions,
): Promise<Document> {
  if (content && isInSpace(content, space)) {
    const facts = factsIn(space, content)(restrictions.accessOf(lineageOf(content)));
    const hasBody = firstTextAt(content, "body.storage.value") !== undefined;
    if (hasBody) return documentOf(content, facts, { site: site.url });
    return { ...facts, title: firstTextAt(content, "title"), text: "", metadata: {}, unreadable: NOT_GIVEN };
  }
  const empty = { id, source, markers, text: "", metadata: {} };
  if (!content && (await readRestriction(site, id))) return { ...empty, status: "unknown", unreadable: NOT_GIVEN };
  await requireUser(site.http);
  return { ...empty, status: "deleted" };
}
