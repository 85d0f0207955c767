import type { Db } from "../db/client.ts";
import { Prisma, type Run } from "../db/generated/client.ts";
import { type Cursor, sliceEntries, type Step } from "../db/slices.ts";
import { deleteUnusedTexts } from "./delete-texts.ts";
import { sourceIdIn } from "./sources-met.ts";

/**
 * Deletes the titles, links and text that earlier runs hold of these documents, unless this run has the same content.
 * An upload that began after this run is left alone, since what it holds is newer.
 */
export async function eraseSuperseded(tx: Db, { number }: Run, documents: { docKey: string }[]): Promise<void> {
  if (documents.length === 0) return;
  const stale = Prisma.sql`
    SELECT old."sourceId", old."position", old."textHash"
    FROM "RunEntry" old
    JOIN "RunSource" s ON s."id" = old."sourceId"
    JOIN "Run" r ON r."number" = s."runNumber"
    WHERE old."docKey" IN (${Prisma.join(documents.map(({ docKey }) => docKey))})
      AND NOT old."superseded"
      AND (r."sequence" IS NOT NULL OR r."number" < ${number})
      AND NOT EXISTS (
        SELECT 1 FROM "RunEntry" e
        WHERE e."docKey" = old."docKey" AND e."digest" = old."digest"
          AND e."sourceId" = ${sourceIdIn(number, Prisma.sql`s."key"`)})`;
  await eraseEntries(tx, stale);
}

/** No review item leads to the entries of uploads that were never completed, so a run looks through them itself. */
export async function eraseFromUnfinished(tx: Db, run: Run, cursor?: Cursor<number>): Promise<Step<Cursor<number>>> {
  const { number, partial } = run;
  const slice = await sliceEntries(tx, { run: { sequence: null, number: { lt: number } } }, cursor);
  const own = sourceIdIn(number, Prisma.sql`s."key"`);
  const met = partial
    ? Prisma.sql`EXISTS (SELECT 1 FROM "RunEntry" n WHERE n."docKey" = e."docKey" AND n."sourceId" = ${own})`
    : Prisma.sql`${own} IS NOT NULL`;
  const documents = await tx.$queryRaw<{ docKey: string }[]>`
    SELECT e."docKey" FROM "RunEntry" e JOIN "RunSource" s ON s."id" = e."sourceId"
    WHERE ${slice.where} AND NOT e."superseded" AND ${met}`;
  await eraseSuperseded(tx, run, documents);
  return slice;
}

/** `stale` selects the `sourceId`, `position` and `textHash` of each. */
export async function eraseEntries(tx: Db, stale: Prisma.Sql): Promise<void> {
  const runs = await tx.$executeRaw`
    UPDATE "Run" SET "erased" = true WHERE "number" IN (
      SELECT "runNumber" FROM "RunSource" WHERE "id" IN (SELECT "sourceId" FROM (${stale}) AS stale))`;
  if (runs === 0) return;
  await deleteUnusedTexts(tx, stale);
  await tx.$executeRaw`
    UPDATE "RunEntry" SET "superseded" = true, "title" = NULL, "url" = NULL, "textHash" = NULL
    WHERE ("sourceId", "position") IN (SELECT "sourceId", "position" FROM (${stale}) AS stale)`;
}
