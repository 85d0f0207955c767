import { databaseUrl } from "../config.ts";
import type { Db } from "./client.ts";
import { Prisma } from "./generated/client.ts";

// Prisma takes ten times as long to prepare many rows as the database takes to store them, so they go as one JSON text.

/** A subquery that gives these rows, with the types that their columns have in the table. Strings must be `storable`. */
export function rowsAs(table: Prisma.ModelName, rows: object[]): Prisma.Sql {
  const json = JSON.stringify(rows);
  if (databaseUrl()) {
    return Prisma.sql`(SELECT * FROM json_populate_recordset(NULL::${Prisma.raw(`"${table}"`)}, ${json}::text::json))`;
  }
  const columns = columnsOf(rows).map((name) => `"value" ->> '$.${name}' AS "${name}"`);
  return Prisma.sql`(SELECT ${Prisma.raw(columns.join())} FROM json_each(${json}))`;
}

/** Unlike `createMany`, it gives a column its default only if no row has a value for it. */
export async function insertRows(tx: Db, table: Prisma.ModelName, rows: object[]): Promise<void> {
  if (rows.length === 0) return;
  const columns = Prisma.raw(
    columnsOf(rows)
      .map((name) => `"${name}"`)
      .join(),
  );
  await tx.$executeRaw`
    INSERT INTO ${Prisma.raw(`"${table}"`)} (${columns}) SELECT ${columns} FROM ${rowsAs(table, rows)} AS sent`;
}

function columnsOf(rows: object[]): string[] {
  const names = new Set<string>();
  for (const row of rows) for (const name in row) names.add(name);
  return [...names];
}
