import type { Db } from "./client.ts";
import { Prisma } from "./generated/client.ts";

// Work on a run's rows is done a slice at a time, since nobody else can write while a transaction lasts.

export const ROWS_A_SLICE = 2000;
export const SOURCES_A_SLICE = 200;
/** So a run of a few thousand documents is published in one. */
export const ROWS_A_TRANSACTION = 10_000;

/** Where the next slice begins: a source's id or key, and a place in it. */
export type Cursor<Source> = { source: Source; from: number };

/** What one step did. Without `next`, it was the last. */
export interface Step<Next> {
  /** About how many rows' worth of work it was. */
  rows: number;
  next?: Next;
}

export interface Slice<Source> extends Step<Cursor<Source>> {
  /** A condition on the entries as `e`, or the items as `i`. */
  where: Prisma.Sql;
}

interface Table {
  name: string;
  source: string;
  place: string;
}

const ENTRIES = { name: `"RunEntry" e`, source: `e."sourceId"`, place: `e."position"` };
const ITEMS = { name: `"ReviewItem" i`, source: `i."sourceKey"`, place: `i."id"` };

/** The next of the entries in these sources. */
export async function sliceEntries(
  db: Db,
  sources: Prisma.RunSourceWhereInput,
  cursor?: Cursor<number>,
): Promise<Slice<number>> {
  const rows = await db.runSource.findMany({
    where: { ...sources, id: { gte: cursor?.source } },
    orderBy: { id: "asc" },
    select: { id: true },
    take: SOURCES_A_SLICE + 1,
  });
  const ids = rows.map(({ id }) => id);
  return slice(db, ENTRIES, ids, cursor);
}

/** The next of the review items of the sources that a run met. */
export async function sliceItems(db: Db, runNumber: number, cursor?: Cursor<string>): Promise<Slice<string>> {
  return slice(db, ITEMS, await nextKeys(db, runNumber, cursor?.source), cursor);
}

/** The keys of a slice of a run's sources, and the first of the next slice. */
export async function nextKeys(db: Db, runNumber: number, first?: string): Promise<string[]> {
  const where = { runNumber, key: { gte: first } };
  const rows = await db.runSource.groupBy({ by: ["key"], where, orderBy: { key: "asc" }, take: SOURCES_A_SLICE + 1 });
  return rows.map(({ key }) => key);
}

/** Either whole sources or a part of one, so that each slice is a range of an index. */
async function slice<Source extends string | number>(
  db: Db,
  table: Table,
  sources: Source[],
  cursor?: Cursor<Source>,
): Promise<Slice<Source>> {
  if (sources.length === 0) return { where: Prisma.sql`false`, rows: 0 };
  const [name, source, place] = [Prisma.raw(table.name), Prisma.raw(table.source), Prisma.raw(table.place)];
  const from = cursor && cursor.source === sources[0] ? cursor.from : 0;
  const first = (count: number): Prisma.Sql =>
    Prisma.sql`${source} IN (${Prisma.join(sources.slice(0, count))}) AND ${place} >= ${from}`;
  const count = from > 0 ? 1 : SOURCES_A_SLICE;

  const met = await db.$queryRaw<{ source: Source; rows: bigint; last: bigint }[]>`
    SELECT "source", COUNT(*) AS "rows", MAX("place") AS "last" FROM (
      SELECT ${source} AS "source", ${place} AS "place" FROM ${name} WHERE ${first(count)}
      ORDER BY 1, 2 LIMIT ${ROWS_A_SLICE + 1}) AS met
    GROUP BY 1 ORDER BY 1`;
  const rows = met.reduce((sum, one) => sum + Number(one.rows), 0);
  const startOf = (source?: Source): Cursor<Source> | undefined =>
    source === undefined ? undefined : { source, from: 0 };
  const end = rows > ROWS_A_SLICE && met.at(-1);
  if (!end) return { where: first(count), rows, next: startOf(sources[count]) };

  const whole = sources.findIndex((one) => String(one) === String(end.source));
  if (whole > 0) return { where: first(whole), rows: rows - Number(end.rows), next: startOf(sources[whole]) };
  const to = Number(end.last);
  return {
    where: Prisma.sql`${first(1)} AND ${place} < ${to}`,
    rows,
    next: { source: sources[0] as Source, from: to },
  };
}
