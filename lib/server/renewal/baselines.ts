import { isDeepStrictEqual } from "node:util";
import { diffPolicies } from "../../core/policy/edits.ts";
import type { Policy } from "../../core/policy/schema.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import type { Db } from "../db/client.ts";
import { Prisma, type Run } from "../db/generated/client.ts";
import { nextKeys, SOURCES_A_SLICE, type Step } from "../db/slices.ts";

interface SourceState {
  admitted: number;
  held: number;
  /** Distinct values. */
  findings: number;
}

/** Counting an item takes about this share of the time that moving it does. */
const COST_OF_A_COUNT = 0.02;

/**
 * Notes how documents differ from their source's baseline. `documents` selects a `docKey`, `sourceKey` and `docId`, and
 * the digests that it `was` and is `now`, which are empty where it is absent.
 */
export async function noteChanges(tx: Db, documents: Prisma.Sql): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "BaselineChange" ("docKey", "sourceKey", "docId", "was", "change")
    SELECT "docKey", "sourceKey", "docId", "first", CASE
      WHEN "now" = "first" THEN 'undone' WHEN "now" = '' THEN 'gone' WHEN "first" = '' THEN 'added' ELSE 'changed' END
    FROM (
      SELECT d.*, COALESCE((SELECT c."was" FROM "BaselineChange" c WHERE c."docKey" = d."docKey"), d."was") AS "first"
      FROM (${documents}) AS d
      WHERE EXISTS (SELECT 1 FROM "Baseline" b WHERE b."sourceKey" = d."sourceKey") AND d."was" <> d."now") AS changed
    WHERE true
    ON CONFLICT ("docKey") DO UPDATE SET "change" = excluded."change"`;
}

/** The state of each of these sources that has a document. */
async function presentStates(db: Db, keys: string[]): Promise<Map<string, SourceState>> {
  const items = await db.$queryRaw<{ key: string; all: bigint; held: bigint }[]>`
    SELECT "sourceKey" AS "key", COUNT(*) AS "all", COUNT(*) FILTER (WHERE "kind" LIKE 'held%') AS "held"
    FROM "ReviewItem" WHERE "sourceKey" IN (${Prisma.join(keys)}) AND "state" <> 'gone' GROUP BY 1`;
  const values = await db.$queryRaw<{ key: string; count: bigint }[]>`
    SELECT s."key", COUNT(DISTINCT f."fingerprint") AS "count"
    FROM "RunSource" s JOIN "RunFinding" f ON f."sourceId" = s."id"
    WHERE s."key" IN (${Prisma.join(keys)}) AND f."current" GROUP BY 1`;
  const findings = new Map(values.map(({ key, count }) => [key, Number(count)]));
  return new Map(
    items.map(({ key, all, held }) => [
      key,
      { admitted: Number(all) - Number(held), held: Number(held), findings: findings.get(key) ?? 0 },
    ]),
  );
}

function asNow(state?: SourceState): { admittedNow: number; heldNow: number; findingsNow: number } {
  return { admittedNow: state?.admitted ?? 0, heldNow: state?.held ?? 0, findingsNow: state?.findings ?? 0 };
}

/** A later review date is a review. A source that is now denied keeps no baseline, since that holds ids. */
export async function resetBaselines(tx: Db, current: Policy, next: Policy): Promise<void> {
  for (const { section, before, after } of diffPolicies(current, next)) {
    if (section !== "sources" || !before) continue;
    const admits = after !== null && after.row.decision !== "refused";
    if (admits && after.row.review_by <= before.row.review_by) continue;
    const key = sourceKey(before.name);
    await tx.baseline.deleteMany({ where: { sourceKey: key } });
    const state = admits && (await presentStates(tx, [key])).get(key);
    if (state)
      await tx.baseline.create({ data: { sourceKey: key, revision: next.revision, ...state, ...asNow(state) } });
  }
}

/**
 * Stores what a run has left in each of its sources. A source is first reviewed when the console knows none of its
 * documents, so its first run stands in as its baseline.
 */
export async function countSources(tx: Db, run: Run, first?: string): Promise<Step<string>> {
  const keys = await nextKeys(tx, run.number, first);
  const [next] = keys.splice(SOURCES_A_SLICE);
  if (keys.length === 0) return { rows: 0 };
  const states = await presentStates(tx, keys);
  const documents = [...states.values()].reduce((sum, { admitted, held }) => sum + admitted + held, 0);

  const where = { sourceKey: { in: keys } };
  await tx.baselineChange.deleteMany({ where: { ...where, change: "undone" } });
  for (const { sourceKey, admittedNow, heldNow, findingsNow } of await tx.baseline.findMany({ where })) {
    const data = asNow(states.get(sourceKey));
    states.delete(sourceKey);
    if (isDeepStrictEqual(data, { admittedNow, heldNow, findingsNow })) continue;
    await tx.baseline.updateMany({ where: { sourceKey }, data });
  }
  await tx.baseline.createMany({
    data: [...states].map(([sourceKey, state]) => ({ sourceKey, ...state, ...asNow(state) })),
  });
  return { rows: keys.length + documents * COST_OF_A_COUNT, next };
}
