import type { DocumentFacts } from "../../../core/document.ts";
import { firstTextAt } from "../../../sources/confluence/rest-content.ts";
import { linksOf } from "../../../sources/confluence/rest-document.ts";
import type { Access } from "../../../sources/confluence/status.ts";
import { SyncError } from "../../sync-error.ts";
import type { ListedDocument } from "../connection.ts";
import { type ConfluenceItem, listAll, search } from "./lists.ts";
import { lineageOf, Restrictions } from "./restrictions.ts";
import { requireUser, type Site } from "./site.ts";
import { FACTS, factsIn, isInSpace, type Space } from "./spaces.ts";

interface Entry extends Pick<ListedDocument, "title" | "url"> {
  lineage: string[];
  edit: string;
  facts(access: Access): DocumentFacts;
}

/** Only Cloud's search gives restrictions in bulk. Data Center has a list that does not depend on its search index. */
async function* contentOf(site: Site, { key }: Space): AsyncGenerator<ConfluenceItem> {
  if (site.isCloud) {
    const cql = `space = ${JSON.stringify(key)} and type in (page, blogpost) order by created asc`;
    return yield* search(site, cql, FACTS);
  }
  for (const type of ["page", "blogpost"]) {
    yield* listAll(site, "/rest/api/content", { spaceKey: key, type, expand: FACTS });
  }
}

function entryOf(content: ConfluenceItem, site: Site, space: Space): Entry {
  const number = firstTextAt(content, "version.number");
  if (number === undefined) throw new SyncError(`Confluence listed page ${content.id} without its version.`);
  return {
    lineage: lineageOf(content),
    edit: `${number} ${firstTextAt(content, "version.when") ?? ""}`,
    facts: factsIn(space, content),
    title: firstTextAt(content, "title"),
    url: linksOf(content, site.url).url,
  };
}

function listed({ lineage, edit, facts: factsFor, title, url }: Entry, restrictions: Restrictions): ListedDocument {
  const facts = factsFor(restrictions.accessOf(lineage));
  // A restriction, a label or a move makes no new version in Confluence.
  const version = JSON.stringify([edit, facts.status, facts.markers, title, url]);
  return { kind: "listed", ...facts, version, title, url };
}

/** A page is given as soon as its access is known, so that a listing that breaks off still tells what it saw. */
export async function* listSpace(site: Site, space: Space): AsyncGenerator<ListedDocument> {
  const restrictions = new Restrictions(site);
  const seen = new Set<ConfluenceItem["id"]>();
  const waiting: Entry[] = [];
  for await (const content of contentOf(site, space)) {
    restrictions.note(content);
    if (seen.has(content.id) || !isInSpace(content, space)) continue;
    seen.add(content.id);
    const entry = entryOf(content, site, space);
    if (restrictions.settles(entry.lineage)) yield listed(entry, restrictions);
    else waiting.push(entry);
  }
  await restrictions.lookUp(waiting.flatMap(({ lineage }) => lineage));
  await requireUser(site.http);
  for (const entry of waiting) yield listed(entry, restrictions);
}
