import { sourceKey } from "../../core/policy/source-names.ts";
import type { Actor } from "../auth/actor.ts";
import type { Db } from "../db/client.ts";
import { Prisma } from "../db/generated/client.ts";
import { countFacets, type Facet } from "../runs/kinds.ts";
import type { Tally } from "../runs/tally.ts";
import { type EntryFacts, toEntryFacts } from "./entry-facts.ts";
import type { Filter } from "./filter.ts";
import { type ItemFacts, toItemFacts, WITH_PEOPLE } from "./item-facts.ts";
import { MAX_COUNTED } from "./limits.ts";
import { matches, nearest, type Side } from "./of-kinds.ts";

/** A row of the list. `key` is the last part of its page's address. One run's entries have no `item`. */
export type Listed = EntryFacts & { key: string; item?: ItemFacts };

export type Counts = Tally<Facet | NonNullable<Filter["state"]>>;

/** The items in the filter's state and source. */
function itemsIn({ state, source, show }: Filter, viewer: Actor): Prisma.Sql {
  const wanted = show === "projected" ? "clear" : state === "resolved" ? "resolved" : "open";
  const conditions = [Prisma.sql`"state" = ${wanted}`];
  if (state === "mine") conditions.push(Prisma.sql`"claimerId" = ${viewer.id}`);
  // One person's claims are few, so there the expression keeps the source's index from being chosen.
  const column = Prisma.raw(state === "mine" ? `"sourceKey" || ''` : `"sourceKey"`);
  if (source) conditions.push(Prisma.sql`${column} = ${sourceKey(source)}`);
  return Prisma.sql`"ReviewItem" WHERE ${Prisma.join(conditions, " AND ")}`;
}

/** Names `kinds`: each that the items have, and then a null. It leaps along the index from one kind to the next. */
function kindsOf(items: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`
    WITH RECURSIVE kinds ("name") AS (
      SELECT (SELECT "kind" FROM ${items} ORDER BY "kind" LIMIT 1)
      UNION ALL
      SELECT (SELECT "kind" FROM ${items} AND "kind" > kinds."name" ORDER BY "kind" LIMIT 1)
      FROM kinds WHERE kinds."name" IS NOT NULL)`;
}

/** Stops just past `MAX_COUNTED`, so that a count costs the same in a queue of any length. */
function countOf(items: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`SELECT COUNT(*) AS "count" FROM (SELECT 1 FROM ${items} ORDER BY "kind", "id" LIMIT ${MAX_COUNTED + 1}) AS few`;
}

/** The ids of the nearest matches on one side of an id. */
export async function findIds(
  db: Db,
  filter: Filter,
  viewer: Actor,
  { start, side, take }: { start: number; side: Side; take: number },
): Promise<number[]> {
  const from = itemsIn(filter, viewer);
  const rows = await db.$queryRaw<
    { name: string }[]
  >`${kindsOf(from)} SELECT "name" FROM kinds WHERE "name" IS NOT NULL`;
  const kinds = rows.map(({ name }) => name).filter((kind) => matches(kind, filter));
  return (await nearest(db, { from, kinds, start: { id: start }, side, take })).map(({ id }) => id);
}

/** The first `take` items after the cursor, in the order in which their documents were first met. */
export async function findItems(db: Db, filter: Filter, viewer: Actor, take: number): Promise<Listed[]> {
  const start = typeof filter.before === "number" ? filter.before : 0;
  const items = await db.reviewItem.findMany({
    where: { id: { in: await findIds(db, filter, viewer, { start, side: "after", take }) } },
    include: { ...WITH_PEOPLE, entry: { include: { source: { select: { name: true } } } } },
    orderBy: { id: "asc" },
  });
  return items.map((item) => ({
    key: String(item.id),
    ...toEntryFacts(item.entry, item.entry.source.name),
    item: toItemFacts(item, viewer),
  }));
}

export async function countItems(db: Db, filter: Pick<Filter, "state" | "source">, viewer: Actor): Promise<number> {
  const [row] = await db.$queryRaw<{ count: bigint }[]>(countOf(itemsIn(filter, viewer)));
  return Number(row?.count);
}

async function countKinds(db: Db, items: Prisma.Sql): Promise<Tally<Facet>> {
  const rows = await db.$queryRaw<{ name: string; count: bigint }[]>`
    ${kindsOf(items)} SELECT "name", (${countOf(Prisma.sql`${items} AND "kind" = kinds."name"`)}) AS "count"
    FROM kinds WHERE "name" IS NOT NULL`;
  return countFacets(rows.map(({ name, count }) => ({ [name]: Number(count) })));
}

/** What each state, and in the chosen one each facet, would show of the chosen source. */
export async function countChoices(db: Db, { source, state }: Filter, viewer: Actor): Promise<Counts> {
  const { projected } = await countKinds(db, itemsIn({ source, state, show: "projected" }, viewer));
  const counts: Counts = { projected, ...(await countKinds(db, itemsIn({ source, state }, viewer))) };
  for (const state of ["open", "mine", "resolved"] as const) {
    counts[state] = await countItems(db, { source, state }, viewer);
  }
  return Object.fromEntries(
    Object.entries(counts).map(([name, count = 0]) => [name, Math.min(count, MAX_COUNTED + 1)]),
  );
}
