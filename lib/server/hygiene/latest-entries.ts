import { z } from "zod";
import type { Measures } from "../../core/hygiene/contract.ts";
import type { Measured } from "../../core/hygiene/foresee-drops.ts";
import type { Db } from "../db/client.ts";
import type { Prisma, RunEntry } from "../db/generated/client.ts";

/** Without one, every source. */
export const sourceFilterSchema = z.string().max(200).optional();

/** Each entry costs two of the 999 parameters that Prisma allows a query on SQLite. */
const PAGE = 400;

/** The latest entry of each document that a source still has, read a page at a time. */
export async function* latestEntries<const Select extends Prisma.RunEntrySelect>(
  db: Db,
  sourceKey: string,
  select: Select,
): AsyncGenerator<Prisma.RunEntryGetPayload<{ select: Select }>> {
  for (let last: number | undefined = 0; last !== undefined;) {
    const items: { id: number; entry: unknown }[] = await db.reviewItem.findMany({
      where: { sourceKey, state: { not: "gone" }, id: { gt: last } },
      orderBy: { id: "asc" },
      select: { id: true, entry: { select: select as Prisma.RunEntrySelect } },
      take: PAGE,
    });
    for (const { entry } of items) yield entry as Prisma.RunEntryGetPayload<{ select: Select }>;
    last = items[PAGE - 1]?.id;
  }
}

export function measuredOf(entry: Pick<RunEntry, "measures" | "stripped" | "similarity">): Measured | undefined {
  const { measures, stripped, similarity } = entry;
  if (measures === null) return undefined;
  return { measures: measures as Measures, stripped: stripped ?? undefined, similarity: similarity ?? undefined };
}
