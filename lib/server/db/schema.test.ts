import { readFileSync } from "node:fs";
import Database from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { schemaDiff } from "../../../scripts/schema-diff.ts";
import { createDatabase } from "../../../test/support/postgres.ts";
import { ON_POSTGRES } from "../../../test/support/workspace.ts";
import { connectToDatabase } from "./migrate-postgres.ts";
import { migrationNames, schemaSql } from "./migrate.ts";

const DIALECT = ON_POSTGRES ? "postgres" : "sqlite";
const TABLES = `FROM sqlite_master t`;
const CATALOGUE = {
  sqlite: [
    `SELECT t.name, c.name, c.type, c."notnull", c.dflt_value, c.pk ${TABLES}, pragma_table_info(t.name) c`,
    `SELECT t.name, k."from", k."table", k."to", k.on_delete ${TABLES}, pragma_foreign_key_list(t.name) k`,
    `SELECT sql ${TABLES} WHERE type = 'index'`,
  ],
  postgres: [
    `SELECT table_name, column_name, data_type, is_nullable, column_default, collation_name
     FROM information_schema.columns WHERE table_schema = 'public'`,
    `SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace`,
    `SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'`,
  ],
};

/** The columns, keys and indexes that these scripts give an empty database. */
async function catalogueAfter(scripts) {
  const rows = [];
  if (ON_POSTGRES) {
    const { url, drop } = await createDatabase(process.env.CORPUSGATE_TEST_POSTGRES);
    onTestFinished(drop);
    const client = await connectToDatabase(url);
    for (const sql of scripts) await client.query(sql);
    for (const text of CATALOGUE.postgres) rows.push(...(await client.query({ text, rowMode: "array" })).rows);
    await client.end();
  } else {
    const db = new Database(":memory:");
    for (const sql of scripts) db.exec(sql);
    for (const sql of CATALOGUE.sqlite) rows.push(...db.prepare(sql).raw().all());
  }
  return rows.map((row) => row.join(" ")).sort();
}

test("the migrations lead to the schema", async () => {
  const direct = await schemaDiff(DIALECT, undefined, readFileSync("prisma/schema.prisma", "utf8"));
  const migrated = await catalogueAfter(migrationNames().map((name) => schemaSql(name, DIALECT)));
  expect(migrated.length).toBeGreaterThan(100);
  expect(migrated).toEqual(await catalogueAfter([direct]));
});
