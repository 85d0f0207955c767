import type { Db } from "../db/client.ts";
import { Prisma, type Run } from "../db/generated/client.ts";
import { type Cursor, sliceEntries, sliceItems, type Step } from "../db/slices.ts";
import { noteChanges } from "../renewal/baselines.ts";
import { eraseSuperseded } from "../runs/erase-superseded.ts";
import { sourceIdIn } from "../runs/sources-met.ts";
import { changeItems, closeItems } from "./change-items.ts";

/** Looking an item over takes about this share of the time that moving it does. */
const COST_OF_A_LOOK = 0.2;

/** Points each document's review item at its entry in this run. */
export async function updateItems(tx: Db, run: Run, cursor?: Cursor<number>): Promise<Step<Cursor<number>>> {
  const slice = await sliceEntries(tx, { runNumber: run.number }, cursor);
  const entries = entriesToFollow(slice.where);
  // Only these can have stale entries, so the history of unchanged documents is never read.
  const changed = await tx.$queryRaw<{ docKey: string }[]>`
    SELECT e."docKey" FROM "RunEntry" e
    WHERE ${slice.where} AND e."digest" <> (SELECT i."digest" FROM "ReviewItem" i WHERE i."docKey" = e."docKey")`;
  await eraseSuperseded(tx, run, changed);
  await noteChanges(
    tx,
    Prisma.sql`
      SELECT e."docKey", e."sourceKey", e."docId", e."digest" AS "now",
        COALESCE((SELECT i."digest" FROM "ReviewItem" i WHERE i."docKey" = e."docKey"), '') AS "was"
      FROM (${entries}) AS e`,
  );
  const which = Prisma.sql`i."docKey" IN (SELECT e."docKey" FROM "RunEntry" e WHERE ${slice.where})`;
  await changeItems(tx, which, () => follow(tx, entries));
  return slice;
}

async function follow(tx: Db, entries: Prisma.Sql): Promise<void> {
  const columns = Prisma.sql`
    "docKey", "sourceKey", "sourceId", "position", "digest", "kind", "survivorKey", "similarity", "state"`;
  // Not one upsert, which would use up an id for each item that exists.
  await tx.$executeRaw`
    UPDATE "ReviewItem" AS i SET
      "sourceId" = e."sourceId", "position" = e."position", "digest" = e."digest",
      "kind" = e."kind", "survivorKey" = e."survivorKey", "similarity" = e."similarity",
      "state" = CASE
        WHEN e."state" = 'open' AND i."digest" = e."digest" AND i."resolverId" IS NOT NULL THEN 'resolved'
        ELSE e."state" END,
      "resolverId" = CASE WHEN i."digest" = e."digest" THEN i."resolverId" END,
      "claimerId" = CASE WHEN e."state" = 'open' THEN i."claimerId" END
    FROM (${entries}) AS e WHERE i."docKey" = e."docKey"`;
  await tx.$executeRaw`
    INSERT INTO "ReviewItem" (${columns})
    SELECT ${columns} FROM (${entries}) AS e
    WHERE NOT EXISTS (SELECT 1 FROM "ReviewItem" i WHERE i."docKey" = e."docKey")
    ORDER BY e."sourceId", e."position"`;
}

/**
 * A deleted or restricted document needs no review: the console has only its id, and nothing can let it in. Of two
 * documents whose ids are masked alike, the later one stands for both.
 */
function entriesToFollow(slice: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`
    SELECT e."docKey", s."key" AS "sourceKey", e."sourceId", e."position", e."digest", e."kind", e."docId",
      CASE WHEN e."reason" = 'near_duplicate' THEN e."resembles" END AS "survivorKey",
      CASE WHEN e."reason" = 'near_duplicate' THEN e."similarity" END AS "similarity",
      CASE
        WHEN e."reason" = 'status_not_published' AND e."status" IS NULL THEN 'clear'
        WHEN e."outcome" IN ('held', 'changed') THEN 'open'
        ELSE 'clear' END AS "state"
    FROM "RunEntry" e JOIN "RunSource" s ON s."id" = e."sourceId"
    WHERE ${slice} AND NOT e."echo" AND e."position" = (
      SELECT MAX(twin."position") FROM "RunEntry" twin WHERE twin."docKey" = e."docKey" AND twin."sourceId" = e."sourceId")`;
}

/**
 * Closes the items that a run lacks although it read their source whole. A thread that a sync held has no file, so a
 * check of the mirror's folder, which is known by its echoes, says nothing of it.
 */
export async function closeGoneItems(tx: Db, run: Run, cursor?: Cursor<string>): Promise<Step<Cursor<string>>> {
  if (run.partial) return { rows: 0 };
  const slice = await sliceItems(tx, run.number, cursor);
  const own = sourceIdIn(run.number, Prisma.sql`i."sourceKey"`);
  const missing = await tx.$queryRaw<{ docKey: string; sourceKey: string; heldBySync: bigint }[]>`
    SELECT i."docKey", i."sourceKey", CASE WHEN i."kind" LIKE 'held%' AND r."partial" THEN 1 ELSE 0 END AS "heldBySync"
    FROM "ReviewItem" i JOIN "RunSource" s ON s."id" = i."sourceId" JOIN "Run" r ON r."number" = s."runNumber"
    WHERE ${slice.where} AND i."state" <> 'gone' AND r."number" <> ${run.number}
      AND NOT EXISTS (SELECT 1 FROM "RunEntry" e WHERE e."docKey" = i."docKey" AND e."sourceId" = ${own})`;
  const synced = missing.filter(({ heldBySync }) => Number(heldBySync)).map(({ sourceKey }) => sourceKey);
  const mirrors = await tx.runSource.findMany({
    where: { runNumber: run.number, key: { in: [...new Set(synced)] } },
    select: { id: true, key: true },
  });
  const echoed = new Set<string>();
  for (const { id, key } of mirrors) {
    if (await tx.runEntry.findFirst({ where: { sourceId: id, kind: "admitted", echo: true } })) echoed.add(key);
  }
  const gone = missing.filter(({ sourceKey, heldBySync }) => !(Number(heldBySync) && echoed.has(sourceKey)));
  await eraseSuperseded(tx, run, gone);
  if (gone.length > 0) await closeItems(tx, Prisma.sql`i."docKey" IN (${Prisma.join(gone.map((one) => one.docKey))})`);
  return { rows: slice.rows * COST_OF_A_LOOK + gone.length, next: slice.next };
}
