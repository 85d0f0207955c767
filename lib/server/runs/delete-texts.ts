import { type Db, markErasing } from "../db/client.ts";
import type { Prisma } from "../db/generated/client.ts";

/** Deletes the texts that only the entries in `leaving` use. That query selects their `textHash`. */
export async function deleteUnusedTexts(tx: Db, leaving: Prisma.Sql): Promise<void> {
  await tx.$executeRaw`
    WITH leaving AS MATERIALIZED (${leaving})
    DELETE FROM "RunText" WHERE "hash" IN (
      SELECT "textHash" FROM leaving WHERE "textHash" IS NOT NULL GROUP BY "textHash"
      HAVING COUNT(*) = (SELECT COUNT(*) FROM "RunEntry" e WHERE e."textHash" = leaving."textHash"))`;
  markErasing(tx);
}
