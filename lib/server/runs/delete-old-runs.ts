import { dayOf } from "../../core/dates.ts";
import { daysAgo, inHours } from "../clock.ts";
import type { Db } from "../db/client.ts";
import { Prisma, type Run } from "../db/generated/client.ts";
import { sliceEntries } from "../db/slices.ts";
import { loadWorkspace } from "../workspace/load-workspace.ts";
import { deleteUnusedTexts } from "./delete-texts.ts";

export const MAX_UPLOAD_HOURS = 24;

/** Takes one step in deleting a run that is past its time, and says whether there was one. A run once begun is finished. */
export async function deleteOldRuns(tx: Db): Promise<boolean> {
  const run = (await tx.run.findFirst({ where: { deleting: true } })) ?? (await beginNext(tx));
  if (!run) return false;
  const runNumber = run.number;
  const { where, next } = await sliceEntries(tx, { runNumber });
  const entries = Prisma.sql`"RunEntry" e WHERE ${where}`;

  if (run.ok && run.sequence !== null) await rememberAdmissions(tx, run, entries);
  await deleteUnusedTexts(tx, Prisma.sql`SELECT "textHash" FROM ${entries}`);
  await tx.$executeRaw`DELETE FROM "ReviewItem" AS e WHERE ${where}`;
  await tx.$executeRaw`DELETE FROM "RunEntry" AS e WHERE ${where}`;
  if (next) await tx.runSource.deleteMany({ where: { runNumber, id: { lt: next.source } } });
  else await tx.run.delete({ where: { number: runNumber } });
  return true;
}

async function beginNext(tx: Db): Promise<Run | undefined> {
  // What is needed is only known once every run has been published.
  if (await tx.publication.count()) return undefined;
  const where = { sequence: null, sentAt: { lt: inHours(-MAX_UPLOAD_HOURS) } };
  const abandoned = await tx.run.findFirst({ where, select: { number: true } });
  const number = abandoned?.number ?? (await oldestUnneeded(tx));
  if (number === undefined) return undefined;
  // As it is `erased`, sending it again meanwhile starts a new run.
  return tx.run.update({ where: { number }, data: { deleting: true, erased: true } });
}

/**
 * Needed are the last run of a pipeline or a source, those that a review item
 * stands on (unless its document is gone and nobody wrote on it), and those that an incident names or that hold the
 * last finding of its secret.
 */
async function oldestUnneeded(tx: Db): Promise<number | undefined> {
  const { runDays } = await loadWorkspace(tx);
  if (runDays === null) return undefined;
  const old = await tx.run.aggregate({ where: { sentAt: { lt: daysAgo(runDays) } }, _max: { sequence: true } });
  const [next] = await tx.$queryRaw<{ number: number | bigint }[]>`
    SELECT r."number" FROM "Run" r
    WHERE r."sequence" <= ${old._max.sequence ?? 0}
      AND r."sequence" NOT IN (SELECT MAX("sequence") FROM "Run" WHERE "sequence" IS NOT NULL GROUP BY "sentBy")
      AND r."number" NOT IN (SELECT "runNumber" FROM "RunSource" WHERE "latest" = true)
      AND r."number" NOT IN (SELECT "runNumber" FROM "IncidentPlace" WHERE "runNumber" IS NOT NULL)
      AND r."number" NOT IN (
        SELECT MAX(f."runNumber") FROM "Incident" n
        JOIN "RunFinding" f ON f."fingerprint" = n."fingerprint"
        JOIN "Run" its ON its."number" = f."runNumber"
        WHERE its."sequence" IS NOT NULL GROUP BY n."id")
      AND NOT EXISTS (
        SELECT 1 FROM "RunSource" s JOIN "ReviewItem" i ON i."sourceId" = s."id"
        WHERE s."runNumber" = r."number"
          AND (i."state" <> 'gone' OR EXISTS (SELECT 1 FROM "ReviewNote" w WHERE w."itemId" = i."id")))
    ORDER BY r."sequence" LIMIT 1`;
  return next && Number(next.number);
}

async function rememberAdmissions(tx: Db, { day, sentAt }: Run, entries: Prisma.Sql): Promise<void> {
  const [firstOn] = [day, dayOf(sentAt)].sort();
  await tx.$executeRaw`
    INSERT INTO "PastAdmission" ("docKey", "contentHash", "firstOn")
    SELECT DISTINCT "docKey", "contentHash", CAST(${firstOn} AS TEXT) FROM ${entries} AND "contentHash" IS NOT NULL
    ON CONFLICT ("docKey", "contentHash") DO UPDATE SET "firstOn" = excluded."firstOn"
    WHERE excluded."firstOn" < "PastAdmission"."firstOn"`;
}
