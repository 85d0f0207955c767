import pg from "pg";
import { connectToDatabase } from "../db/migrate-postgres.ts";
import { schemaSql } from "../db/migrate.ts";
import { escapeNul, unescapeNul } from "../db/postgres.ts";
import type { Row } from "./backup-file.ts";
import { CREATE_MIGRATION_TABLE, insertInto, quote, type RawDatabase } from "./raw-database.ts";

const FETCH_ROWS = 200;
const { builtins } = pg.types;

const PARSERS: Record<number, (text: string) => Row[number]> = {
  [builtins.BOOL]: (text) => text === "t",
  [builtins.INT4]: Number,
  [builtins.INT8]: Number,
  [builtins.FLOAT8]: Number,
  [builtins.TIMESTAMP]: (text) => new Date(`${text.replace(" ", "T")}Z`).toISOString(),
  [builtins.TIMESTAMPTZ]: (text) => new Date(text).toISOString(),
};

const types = { getTypeParser: (type: number) => PARSERS[type] ?? unescapeNul } as pg.CustomTypesConfig;

export async function openPostgres(url: string): Promise<RawDatabase> {
  const client = await connectToDatabase(url);
  await client.query("BEGIN ISOLATION LEVEL REPEATABLE READ; SET LOCAL DateStyle = ISO");
  const all = async <T extends unknown[] = Row>(text: string, ...values: Row): Promise<T[]> =>
    (await client.query<T>({ text, values, types, rowMode: "array" })).rows;
  let foreignKeys: [table: string, name: string, definition: string][] = [];

  /** Each column, with the sequence that numbers it, if one does. */
  const columnsOf = (table: string): Promise<[string, string | null][]> =>
    all(
      `SELECT attname, pg_get_serial_sequence($1::text, attname) FROM pg_attribute
       WHERE attrelid = $1::text::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum`,
      quote(table),
    );
  const sequenceOf = async (table: string): Promise<string | undefined> =>
    (await columnsOf(table)).flatMap(([, sequence]) => sequence ?? [])[0];

  return {
    async tableNames() {
      const sql = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY tablename";
      return (await all<[string]>(sql)).flat();
    },
    async describe(table) {
      const sequence = (await sequenceOf(table)) ?? null;
      const [lastId] = (await all<[number | null]>("SELECT pg_sequence_last_value($1::regclass)", sequence)).flat();
      return { table, columns: (await columnsOf(table)).map(([name]) => name), lastId: lastId ?? 0 };
    },
    async *rows(table) {
      await client.query(`DECLARE backup NO SCROLL CURSOR FOR SELECT * FROM ${quote(table)}`);
      for (let rows; (rows = await all(`FETCH ${FETCH_ROWS} FROM backup`)).length > 0;) yield* rows;
      await client.query("CLOSE backup");
    },
    async create(migrations) {
      await client.query(CREATE_MIGRATION_TABLE);
      for (const name of migrations) await client.query(schemaSql(name, "postgres"));
      foreignKeys = await all(
        `SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid) FROM pg_constraint
         WHERE contype = 'f' AND connamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())`,
      );
      for (const [table, name] of foreignKeys) await client.query(`ALTER TABLE ${table} DROP CONSTRAINT ${name}`);
    },
    async insert(table, rows) {
      let count = 0;
      const places = rows.map((row) => `(${row.map(() => `$${++count}`).join(", ")})`);
      await client.query(`${insertInto(table)} ${places.join(", ")}`, rows.flat().map(escapeNul));
    },
    async resumeIds({ table, lastId }) {
      const sequence = await sequenceOf(table);
      if (sequence && lastId) await all("SELECT setval($1::regclass, $2)", sequence, lastId);
    },
    async commit() {
      for (const [table, name, definition] of foreignKeys) {
        await client.query(`ALTER TABLE ${table} ADD CONSTRAINT ${name} ${definition}`);
      }
      await client.query("COMMIT");
    },
    close: () => client.end(),
  };
}
