import { databaseUrl } from "../config.ts";
import type { Db } from "../db/client.ts";
import { Prisma } from "../db/generated/client.ts";
import { facetsOf } from "../runs/kinds.ts";
import type { Filter } from "./filter.ts";

/** SQLite takes at most 500 parts in a union. */
const KINDS_A_UNION = 100;

export type Side = "before" | "after";

export function matches(kind: string, { show, reason, signal }: Filter): boolean {
  return [show, reason, signal].every((facet) => !facet || facetsOf(kind).includes(facet));
}

interface Search<Column extends string> {
  /** A table and a condition, which an index begins with. That index goes on with `kind` and the columns of `start`. */
  from: Prisma.Sql;
  kinds: string[];
  start: Record<Column, number>;
  side: Side;
  take: number;
}

/** The nearest rows on one side of `start`. It reads at most `take` of each kind, however many there are. */
export async function nearest<Column extends string>(
  db: Db,
  { from, kinds, start, side, take }: Search<Column>,
): Promise<Record<Column, number>[]> {
  const names = Object.keys(start) as Column[];
  const [beyond, within, direction] = side === "after" ? [">", "<=", "ASC"] : ["<", ">=", "DESC"];
  const columns = Prisma.raw(names.map((name) => `"${name}"`).join());
  const order = Prisma.raw(names.map((name) => `"${name}" ${direction}`).join());
  const [past, values] = [Prisma.raw(beyond), Prisma.join(Object.values(start))];
  // Given an equality, PostgreSQL may walk the primary key in the hope of early matches. SQLite seeks only with one.
  const range = (kind: string): Prisma.Sql =>
    databaseUrl()
      ? Prisma.sql`("kind", ${columns}) ${past} (${kind}, ${values}) AND "kind" ${Prisma.raw(within)} ${kind}`
      : Prisma.sql`"kind" = ${kind} AND (${columns}) ${past} (${values})`;
  const parts = kinds.map(
    (kind) => Prisma.sql`
      SELECT * FROM (
        SELECT ${columns} FROM ${from} AND ${range(kind)}
        ORDER BY "kind" ${Prisma.raw(direction)}, ${order} LIMIT ${take}) AS one`,
  );
  if (parts.length === 0) return [];
  const unions: Prisma.Sql[] = [];
  while (parts.length > 0) {
    unions.push(Prisma.sql`SELECT * FROM (${Prisma.join(parts.splice(0, KINDS_A_UNION), " UNION ALL ")}) AS several`);
  }
  const rows = await db.$queryRaw<Record<Column, bigint>[]>`
    ${Prisma.join(unions, " UNION ALL ")} ORDER BY ${order} LIMIT ${take}`;
  return rows.map(
    (row) => Object.fromEntries(names.map((name) => [name, Number(row[name])])) as Record<Column, number>,
  );
}
