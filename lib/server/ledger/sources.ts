import { z } from "zod";
import { diffPolicies } from "../../core/policy/edits.ts";
import { createRowFinder } from "../../core/policy/find-row.ts";
import type { Policy } from "../../core/policy/schema.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import { policyOf } from "../assistants/assistant-of.ts";
import { inChunks, selectRows, updateRows } from "../db/bulk.ts";
import { type Db, markErasing, thenInSteps } from "../db/client.ts";
import { Prisma, type Source } from "../db/generated/client.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { endMatching } from "./change-decisions.ts";
import { PRESENT, reasonIn } from "./outcomes.ts";

const SOURCES_A_STEP = 200;

type Counts = Pick<Source, "admitted" | "held" | "findings">;

async function createDenialCheck(db: Db): Promise<(source: Pick<Source, "assistantId" | "name">) => boolean> {
  const policy = await loadStoredPolicy(db);
  const finders = new Map(
    (await db.assistant.findMany()).map((one) => [one.id, createRowFinder(policyOf(policy, one))]),
  );
  return ({ assistantId, name }) => (finders.get(assistantId)?.(name)?.row.decision ?? "refused") === "refused";
}

/** The number of the next run, which is the `untilRun` of a decision that is withdrawn now. */
export async function nextRunNumber(db: Db): Promise<number> {
  return ((await db.run.aggregate({ _max: { number: true } }))._max.number ?? 0) + 1;
}

/** Brings the ledger in line with a new revision, which is in force already. */
export async function followRevision(tx: Db, before: Policy, after: Policy): Promise<void> {
  const isDenied = await createDenialCheck(tx);
  const hasFiles = { decisions: { some: { ...PRESENT, outcome: "not_a_document" as const } } };
  const where = { OR: [{ admitted: { gt: 0 } }, { held: { gt: 0 } }, { reviewedAt: { not: null } }, hasFiles] };
  const known = await tx.source.findMany({ where, select: { id: true, assistantId: true, name: true } });
  for (const denied of inChunks(known.filter(isDenied).map(({ id }) => id))) {
    await tx.source.updateMany({ where: { id: { in: denied } }, data: { isStale: true } });
  }
  thenInSteps(tx, refreshSources);

  for (const assistant of await tx.assistant.findMany()) {
    for (const edit of diffPolicies(policyOf(before, assistant), policyOf(after, assistant))) {
      if (edit.section !== "sources" || !edit.before || !edit.after) continue;
      if (edit.after.row.review_by <= edit.before.row.review_by) continue;
      const where = { assistantId: assistant.id, key: sourceKey(edit.after.name), reviewedAt: { not: null } };
      const source = await tx.source.findFirst({ where, select: { id: true } });
      if (source) await startReviewPeriod(tx, source.id, after.revision);
    }
  }
}

/**
 * Starts a new review period, since a later review date counts as a review. Changes are then counted from the source's
 * current state.
 */
async function startReviewPeriod(tx: Db, id: number, revision: number): Promise<void> {
  const counts = (await countSources(tx, [id]))(id);
  await forgetChanges(tx, id);
  await tx.source.updateMany({ where: { id }, data: { ...counts, ...asReviewed(counts), reviewedRevision: revision } });
}

function asReviewed({ admitted, held, findings }: Counts): Prisma.SourceUpdateManyMutationInput {
  return { reviewedAt: new Date(), reviewedAdmitted: admitted, reviewedHeld: held, reviewedFindings: findings };
}

async function forgetChanges(tx: Db, sourceId: number): Promise<void> {
  const where = { sourceId, sinceReview: { in: ["added", "changed", "gone"] } } satisfies Prisma.DecisionWhereInput;
  await tx.decision.updateMany({ where, data: { sinceReview: null, reviewedDigest: null } });
}

/** One step of work on the stale sources: a denied one loses its decisions, and then each is counted anew. */
export async function refreshSources(tx: Db): Promise<boolean> {
  const sources = await tx.source.findMany({
    where: { isStale: true },
    select: {
      id: true,
      assistantId: true,
      name: true,
      admitted: true,
      held: true,
      reviewedAt: true,
      lastRun: { select: { complete: true, sentAt: true } },
    },
    take: SOURCES_A_STEP,
  });
  if (sources.length === 0) return false;
  const isDenied = await createDenialCheck(tx);
  for (const source of sources.filter(isDenied)) if (await withdraw(tx, source)) return true;

  const countsOf = await countSources(
    tx,
    sources.map(({ id }) => id),
  );
  await updateRows(
    tx,
    "Source",
    sources.map(({ id }) => ({ id, isStale: false, ...countsOf(id) })),
  );
  for (const { id, reviewedAt, lastRun } of sources) {
    const counts = countsOf(id);
    if (reviewedAt || !lastRun?.complete || counts.admitted + counts.held === 0) continue;
    await tx.source.updateMany({ where: { id }, data: { ...asReviewed(counts), reviewedAt: lastRun.sentAt } });
  }
  return true;
}

/**
 * Erases a denied source's documents, since the console may keep only counts of it. Returns whether there may be more
 * to erase.
 */
async function withdraw(
  tx: Db,
  { id, assistantId, admitted, held }: Pick<Source, "id" | "assistantId" | "admitted" | "held">,
): Promise<boolean> {
  markErasing(tx);
  const data = { reviewedAt: null, reviewedRevision: null, proposals: Prisma.DbNull };
  await tx.source.updateMany({ where: { id }, data });
  // No later run need read a denied source, so a failure from when it was allowed would never clear.
  if (admitted + held > 0)
    await tx.sourceCount.updateMany({
      where: { sourceId: id, latest: true, run: { ok: false } },
      data: { latest: false },
    });
  await forgetChanges(tx, id);
  return endMatching(tx, assistantId, { sourceId: id }, { ending: "withdrawn", untilRun: await nextRunNumber(tx) });
}

async function countSources(db: Db, ids: number[]): Promise<(id: number) => Counts> {
  const groups = await db.decision.groupBy({
    by: ["sourceId", "state", "outcome"],
    where: { sourceId: { in: ids }, ...PRESENT },
    _count: true,
  });
  const secrets = await selectRows(
    db,
    z.object({ id: z.coerce.number(), count: z.coerce.number() }),
    Prisma.sql`
      SELECT d."sourceId" AS "id", COUNT(DISTINCT f."fingerprint") AS "count"
      FROM "Finding" f JOIN "Decision" d ON d."id" = f."decisionId"
      WHERE f."open" = true AND d."sourceId" IN (${Prisma.join(ids)}) GROUP BY 1`,
  );
  return (id) => {
    const counts = { admitted: 0, held: 0, findings: secrets.find((one) => one.id === id)?.count ?? 0 };
    for (const { outcome, _count } of groups.filter(({ sourceId }) => sourceId === id)) {
      if (outcome !== "not_a_document") counts[reasonIn(outcome) ? "held" : "admitted"] += _count;
    }
    return counts;
  };
}

/** Each source that an assistant's runs have seen. A denied source has the counts of its last run. */
export async function sourcesMet(
  db: Db,
  assistantId: number,
): Promise<{ name: string; read: number; admitted: number; hasFailed?: true }[]> {
  const sources = await db.source.findMany({
    where: { assistantId, lastRunNumber: { not: null } },
    orderBy: { key: "asc" },
    select: { name: true, admitted: true, held: true, byStatus: true, lastRun: { select: { ok: true } } },
  });
  return sources.map(({ name, admitted, held, byStatus, lastRun }) => {
    const reported = Object.values(byStatus ?? {}).reduce((sum, count) => sum + count, 0);
    return { name, admitted, read: admitted + held || reported, hasFailed: lastRun?.ok === false || undefined };
  });
}
