import type { Db } from "../db/client.ts";
import { Prisma, type RunSource } from "../db/generated/client.ts";
import { entryKey } from "../runs/entry-key.ts";
import { sumTallies } from "../runs/tally.ts";
import { toEntryFacts } from "./entry-facts.ts";
import type { Filter } from "./filter.ts";
import type { Listed } from "./find-items.ts";
import { matches, nearest } from "./of-kinds.ts";

/** The first `take` matches after the cursor, in sources whose ids follow one another as those of one run do. */
export async function findEntries(
  db: Db,
  sources: Pick<RunSource, "id" | "name" | "tally">[],
  filter: Filter,
  take: number,
): Promise<Listed[]> {
  const names = new Map(sources.map(({ id, name }) => [id, name]));
  const shown = filter.show ? [filter.show] : (["held", "changed"] as const);
  const kinds = Object.keys(sumTallies(sources.map(({ tally }) => tally))).filter((kind) =>
    shown.some((show) => matches(kind, { ...filter, show })),
  );
  const { before } = filter;
  const first = { sourceId: Math.min(...names.keys()), position: -1 };
  const start = typeof before === "object" && names.has(before.sourceId) ? before : first;
  const places = await nearest(db, { from: Prisma.sql`"RunEntry" WHERE true`, kinds, start, side: "after", take });
  const entries = await db.runEntry.findMany({
    where: { OR: places.filter(({ sourceId }) => names.has(sourceId)) },
    orderBy: [{ sourceId: "asc" }, { position: "asc" }],
  });
  return entries.map((entry) => ({ key: entryKey(entry), ...toEntryFacts(entry, names.get(entry.sourceId) ?? "") }));
}
