import type { Db } from "../db/client.ts";
import type { Prisma } from "../db/generated/client.ts";
import { nameDocument } from "../ledger/documents.ts";
import { PAGE_SIZE } from "../operation/paging.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";
import type { Link } from "./read-link.ts";
import { linkTerm } from "./terms.ts";

const MAX_PARAMETERS = 6;

/** The documents that a link leads to: by their own link, or else by the id that it holds. */
export async function matchLink(db: Db, link: Link): Promise<number[]> {
  const byLink = await matchStoredLink(db, link);
  const where = byLink.length === 0 && (await whereNamed(db, link));
  if (!where) return byLink;
  return (await db.document.findMany({ where, select: { id: true }, take: PAGE_SIZE })).map(({ id }) => id);
}

/** A pasted link may have parameters that the stored one lacks. The stored link that shares most of them wins. */
async function matchStoredLink(db: Db, { place, parameters: all }: Link): Promise<number[]> {
  const subsets = all
    .slice(0, MAX_PARAMETERS)
    .reduce<string[][]>((sets, pair) => [...sets, ...sets.map((set) => [...set, pair])], [[]]);
  const candidates = [all, ...subsets.sort((a, b) => b.length - a.length)];
  for (const term of new Set(candidates.map((parameters) => linkTerm({ place, parameters })))) {
    const terms = await db.searchTerm.findMany({ where: { term }, orderBy: { sourceId: "asc" }, take: PAGE_SIZE });
    if (terms.length === 0) continue;
    const where = { id: { in: terms.map(({ decisionId }) => decisionId) } };
    return (await db.decision.findMany({ where, select: { documentId: true } })).map(({ documentId }) => documentId);
  }
  return [];
}

async function whereNamed(db: Db, { system, source, ids }: Link): Promise<Prisma.DocumentWhereInput | undefined> {
  if (!ids) return undefined;
  // Every repository has an issue 1. The other systems' ids stay the same when a page moves to another source.
  if (system === "github" && source) {
    const naming = { key: await loadStoredKey(db), text: String };
    return { key: { in: ids.map((id) => nameDocument({ source, id }, naming).key) } };
  }
  return { docId: { in: ids }, source: system === "confluence" ? { startsWith: "confluence/" } : undefined };
}
