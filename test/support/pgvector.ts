import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { vector } from "@electric-sql/pglite-pgvector";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";
import type { AdmittedDocument } from "../../lib/core/gate/verdict.ts";

export interface TestChunk {
  text: string;
  metadata: object;
}

const LANGCHAIN_TABLES = `
  CREATE TABLE IF NOT EXISTS langchain_pg_collection (
    uuid uuid PRIMARY KEY DEFAULT gen_random_uuid(), name varchar NOT NULL UNIQUE, cmetadata json);
  CREATE TABLE IF NOT EXISTS langchain_pg_embedding (
    id varchar PRIMARY KEY DEFAULT gen_random_uuid(),
    collection_id uuid REFERENCES langchain_pg_collection (uuid) ON DELETE CASCADE,
    embedding vector, document varchar, cmetadata jsonb)`;

/** A line of `admitted.jsonl` as chunks, one a paragraph, with the metadata that an audit looks for. */
export function chunksOf({ id, source_space, text, receipt }: AdmittedDocument): TestChunk[] {
  return text.split("\n\n").map((piece) => ({ text: piece, metadata: { source_space, doc_id: id, receipt } }));
}

/** Creating a database takes three seconds and loading one less than one, so a run's first is kept for the others. */
async function emptyDatabase() {
  const copy = process.env.TEST_RUN_FOLDER && join(process.env.TEST_RUN_FOLDER, "pglite.tar");
  const loadDataDir = copy && existsSync(copy) ? new Blob([readFileSync(copy)]) : undefined;
  const db = await PGlite.create({ extensions: { vector }, loadDataDir });
  if (copy && !loadDataDir) {
    writeFileSync(`${copy}.${process.pid}`, Buffer.from(await (await db.dumpDataDir("none")).arrayBuffer()));
    renameSync(`${copy}.${process.pid}`, copy);
  }
  return db;
}

/**
 * PostgreSQL with pgvector, in this process and on a free local port. Give `url` to the CLI as CORPUSGATE_STORE, and
 * do not wait for the CLI synchronously, which would block the server.
 */
export async function startPgvector() {
  const db = await emptyDatabase();
  await db.exec("CREATE EXTENSION vector");
  const server = new PGLiteSocketServer({ db, port: 0, maxConnections: 10 });
  await server.start();
  return {
    db,
    url: `postgres://postgres@${server.getServerConn()}/postgres`,

    /** Adds chunks as LangChain for Python does. */
    async add(chunks: TestChunk[], collection = "assistant") {
      await db.exec(LANGCHAIN_TABLES);
      await db.query("INSERT INTO langchain_pg_collection (name) VALUES ($1) ON CONFLICT DO NOTHING", [collection]);
      await db.query(
        `INSERT INTO langchain_pg_embedding (collection_id, embedding, document, cmetadata)
         SELECT (SELECT uuid FROM langchain_pg_collection WHERE name = $1), '[1,2,3]', chunk->>'text', chunk->'metadata'
         FROM jsonb_array_elements($2::text::jsonb) chunk`,
        [collection, JSON.stringify(chunks)],
      );
    },

    /** The text of every chunk that `add` wrote and that is still there, sorted. */
    async texts() {
      const { rows } = await db.query<{ document: string }>("SELECT document FROM langchain_pg_embedding");
      return rows.map(({ document }) => document).sort();
    },

    async stop() {
      await server.stop();
      await db.close();
    },
  };
}
