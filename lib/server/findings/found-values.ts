import type { Confidence } from "../../core/secrets/types.ts";
import type { Db } from "../db/client.ts";
import { type FoundValue, Prisma } from "../db/generated/client.ts";

export function confidenceOf({ surePlaces }: FoundValue): Confidence {
  return surePlaces > 0 ? "high" : "medium";
}

/** Makes the findings of some items current, or no longer so, and adds that to each value's sums. */
export async function countFindings(tx: Db, items: Prisma.Sql, by: 1 | -1): Promise<void> {
  // Materialized, or PostgreSQL may start from all findings.
  const withItems = Prisma.sql`WITH items AS MATERIALIZED (SELECT i."sourceId", i."position" FROM "ReviewItem" i WHERE ${items})`;
  const findings = Prisma.sql`items i CROSS JOIN "RunFinding" f WHERE f."sourceId" = i."sourceId" AND f."position" = i."position"`;
  const sign = Prisma.raw(String(by));
  const values = await tx.$executeRaw`
    ${withItems}
    INSERT INTO "FoundValue" ("fingerprint", "places", "surePlaces")
    SELECT f."fingerprint", ${sign} * COUNT(*), ${sign} * COUNT(*) FILTER (WHERE f."confidence" = 'high')
    FROM ${findings} GROUP BY 1
    ON CONFLICT ("fingerprint") DO UPDATE SET
      "places" = "FoundValue"."places" + excluded."places",
      "surePlaces" = "FoundValue"."surePlaces" + excluded."surePlaces",
      "latestId" = NULL`;
  if (values === 0) return;
  await tx.$executeRaw`
    ${withItems} UPDATE "RunFinding" SET "current" = ${by > 0} WHERE "id" IN (SELECT f."id" FROM ${findings})`;
  await tx.foundValue.deleteMany({ where: { latestId: null, places: 0 } });
  await tx.$executeRaw`
    UPDATE "FoundValue" AS v SET "latestId" = (
      SELECT MAX(f."id") FROM "RunFinding" f WHERE f."fingerprint" = v."fingerprint" AND f."current" = true)
    WHERE v."latestId" IS NULL`;
}
