import { MAX_IN_LIST } from "../db/bulk.ts";
import type { Db } from "../db/client.ts";
import type { Prisma } from "../db/generated/client.ts";
import { loadText } from "../ledger/expire-text.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { compareVersions, type Comparison, VERSION } from "./compare-versions.ts";

export const NAMED = { select: { id: true, docId: true } } as const;
export type Named = Prisma.DocumentGetPayload<typeof NAMED>;

const SELECT = { ...VERSION, reviewedDigest: true, cut: true, document: NAMED } as const;

/** The documents whose digest differs from the one at a source's review, by whether they were edited. */
export async function listChanged(db: Db, sourceId: number, reviewedAt: Date): Promise<Record<Comparison, Named[]>> {
  const documents: Record<Comparison, Named[]> = { changed: [], same: [], unknown: [] };
  const ownRules = new Set((await loadStoredPolicy(db)).secret_rules.map(({ id }) => id));
  // An earlier release may have deleted the reviewed decision with its run.
  const fallback = (await db.revision.count({ where: { createdAt: { gt: reviewedAt } } })) > 0 ? "unknown" : "changed";

  for (let last: number | undefined = 0; last !== undefined;) {
    const rows: Prisma.DecisionGetPayload<{ select: typeof SELECT }>[] = await db.decision.findMany({
      where: { sourceId, sinceReview: "changed", documentId: { gt: last } },
      orderBy: { documentId: "asc" },
      select: SELECT,
      take: MAX_IN_LIST,
    });
    const where = { documentId: { in: rows.map(({ documentId }) => documentId) } };
    const versions = await db.decision.findMany({ where, select: VERSION });
    const byDigest = new Map(versions.map((one) => [`${one.documentId} ${one.digest}`, one]));
    for (const now of rows) {
      const then = byDigest.get(`${now.documentId} ${now.reviewedDigest}`);
      const writtenText = async (): Promise<string | undefined> =>
        now.cut ? undefined : (await loadText(db, now))?.posts.find(({ at }) => at === "text")?.raw;
      documents[then ? await compareVersions(then, now, { ownRules, writtenText }) : fallback].push(now.document);
    }
    last = rows[MAX_IN_LIST - 1]?.documentId;
  }
  return documents;
}
