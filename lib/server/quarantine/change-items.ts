import type { Db } from "../db/client.ts";
import { Prisma } from "../db/generated/client.ts";
import { countFindings } from "../findings/found-values.ts";
import { countInClusters } from "../hygiene/clusters.ts";
import { noteChanges } from "../renewal/baselines.ts";

/**
 * Every change of which entry an item stands for goes through here, which keeps the sums over the items true. `which`
 * is a condition on the items as `i`.
 */
export async function changeItems(tx: Db, which: Prisma.Sql, change: () => Promise<unknown>): Promise<void> {
  const items = Prisma.sql`${which} AND i."state" <> 'gone'`;
  const count = async (by: 1 | -1): Promise<void> => {
    await countFindings(tx, items, by);
    await countInClusters(tx, items, by);
  };
  await count(-1);
  await change();
  await count(1);
}

/** Takes items out of the queue because their documents are gone. */
export async function closeItems(tx: Db, which: Prisma.Sql): Promise<void> {
  await noteChanges(
    tx,
    Prisma.sql`
      SELECT i."docKey", i."sourceKey", e."docId", i."digest" AS "was", '' AS "now" FROM "ReviewItem" i
      JOIN "RunEntry" e ON e."sourceId" = i."sourceId" AND e."position" = i."position" WHERE ${which}`,
  );
  await changeItems(
    tx,
    which,
    () => tx.$executeRaw`
      UPDATE "ReviewItem" AS i SET
        "state" = 'gone', "digest" = '', "survivorKey" = NULL, "similarity" = NULL, "resolverId" = NULL, "claimerId" = NULL
      WHERE ${which}`,
  );
}
