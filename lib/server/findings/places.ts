import { z } from "zod";
import { waiverSchema } from "../../core/policy/schema.ts";
import type { Db } from "../db/client.ts";
import type { Prisma } from "../db/generated/client.ts";
import { beforeSchema, PAGE_SIZE, type Paged, toPage } from "../operation/paging.ts";

export const placesInputSchema = z.object({ fingerprint: waiverSchema.shape.fingerprint, before: beforeSchema });

const run = { select: { keyId: true, sentAt: true, expired: true } } as const;
export const WITH_DOCUMENT = { entry: { include: { source: { select: { name: true, run } } } } } as const;
export type Place = Prisma.RunFindingGetPayload<{ include: typeof WITH_DOCUMENT }>;

export async function loadPlaces(
  db: Db,
  { fingerprint, before }: z.output<typeof placesInputSchema>,
): Promise<Paged<Place>> {
  const rows = await db.runFinding.findMany({
    where: { current: true, fingerprint, id: { lt: before } },
    orderBy: { id: "desc" },
    include: WITH_DOCUMENT,
    take: PAGE_SIZE + 1,
  });
  return toPage(rows, ({ id }) => id);
}
