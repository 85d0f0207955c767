import type { Db } from "../db/client.ts";
import { Prisma } from "../db/generated/client.ts";

export const EVERY_SOURCE = "";

/** Adds some items to the sizes of their clusters, or takes them away. */
export async function countInClusters(tx: Db, items: Prisma.Sql, by: 1 | -1): Promise<void> {
  const size = Prisma.sql`${Prisma.raw(String(by))} * COUNT(*)`;
  await tx.$executeRaw`
    WITH dropped AS MATERIALIZED (
      SELECT i."sourceKey", i."survivorKey" FROM "ReviewItem" i WHERE ${items} AND length(i."survivorKey") > 0)
    INSERT INTO "Cluster" ("sourceKey", "survivorKey", "size")
    SELECT "sourceKey", "survivorKey", ${size} FROM dropped GROUP BY 1, 2
    UNION ALL SELECT '', "survivorKey", ${size} FROM dropped GROUP BY 2
    ON CONFLICT ("sourceKey", "survivorKey") DO UPDATE SET "size" = "Cluster"."size" + excluded."size"`;
  if (by < 0) await tx.cluster.deleteMany({ where: { size: 0 } });
}
