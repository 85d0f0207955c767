import { z } from "zod";
import { sourceKey } from "../../core/policy/source-names.ts";
import type { Db } from "../db/client.ts";
import type { Prisma } from "../db/generated/client.ts";
import { defineQuery } from "../operation/define.ts";
import { beforeSchema } from "../operation/paging.ts";
import { entryKey } from "../runs/entry-key.ts";
import { EVERY_SOURCE } from "./clusters.ts";
import { sourceFilterSchema } from "./latest-entries.ts";

const CLUSTERS_A_PAGE = 20;
export const MAX_LISTED_OF_A_CLUSTER = 20;

export interface Member {
  entry: string;
  source: string;
  id: string;
  similarity: number | null;
}

export interface Cluster {
  key: string;
  /** Absent if a later run found it gone. */
  survivor?: Member;
  count: number;
  /** The least similar first, since those are the likeliest to differ in something that matters. */
  dropped: Member[];
}

/** Each survivor with the documents that were dropped for it, largest cluster first. */
export const listClusters = defineQuery({
  permission: "run:read",
  input: z.object({ source: sourceFilterSchema, before: beforeSchema }),
  async run({ db, input: { source, before: skip = 0 } }) {
    const key = source ? sourceKey(source) : undefined;
    const clusters = await db.cluster.findMany({
      where: { sourceKey: key ?? EVERY_SOURCE },
      orderBy: [{ size: "desc" }, { survivorKey: "asc" }],
      skip,
      take: CLUSTERS_A_PAGE + 1,
    });
    const items: Cluster[] = [];
    for (const { survivorKey, size } of clusters.slice(0, CLUSTERS_A_PAGE)) {
      const [survivor] = await members(db, { docKey: survivorKey, state: { not: "gone" } });
      const dropped = await members(db, { survivorKey, sourceKey: key });
      items.push({ key: survivorKey, survivor, count: size, dropped });
    }
    return { items, next: clusters.length > CLUSTERS_A_PAGE ? skip + CLUSTERS_A_PAGE : undefined };
  },
});

async function members(db: Db, where: Prisma.ReviewItemWhereInput): Promise<Member[]> {
  const source = { select: { name: true } };
  const items = await db.reviewItem.findMany({
    where,
    select: { entry: { select: { sourceId: true, position: true, docId: true, similarity: true, source } } },
    orderBy: [{ similarity: "asc" }, { position: "asc" }],
    take: MAX_LISTED_OF_A_CLUSTER,
  });
  return items.map(({ entry }) => ({
    ...{ entry: entryKey(entry), source: entry.source.name },
    ...{ id: entry.docId, similarity: entry.similarity },
  }));
}
