import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { pipeline, record } from "../../test/support/check.ts";
import { connectionString, githubToken, password } from "../../test/support/credentials.ts";
import { indexCommand } from "../../test/support/command.ts";
import { chunksOf, startPgvector } from "../../test/support/pgvector.ts";
import { freePort } from "../../test/support/postgres.ts";

let pg;
beforeAll(async () => void (pg = await startPgvector()), 60_000);
afterAll(() => pg.stop());
beforeEach(() => pg.db.exec("DROP SCHEMA public CASCADE; CREATE SCHEMA public; CREATE EXTENSION vector"));

const run = (command, ...args) => indexCommand(command, "--store", pg.url, ...args);
const page = (id) => record(id, { text: `First of ${id}.\n\nSecond of ${id}.` });
const textsOf = (...ids) => ids.flatMap((id) => page(id).text.split("\n\n")).sort();

/** Admits three pages, of which the second then leaves its source. */
async function built() {
  const build = pipeline();
  await build.check(["a", "b'; --", "c"].map(page));
  const chunks = build.lines("admitted").flatMap(chunksOf);
  await build.check(["a", "c"].map(page));
  return { ...build, chunks };
}

describe("an index that Corpusgate never built", () => {
  const secret = connectionString();
  const chunks = [
    { text: `Connect with ${secret.url} from the bastion.`, metadata: { source: "ops/db.md" } },
    { text: "Lunch is at noon.", metadata: { source: `https://example.com/?token=${githubToken()}` } },
    { text: "Nothing to see.", metadata: {} },
  ];

  it("is audited without printing text, and loses only the chunks with a secret", async () => {
    await pg.add(chunks);
    for (const format of [[], ["--json"]]) {
      const { code, output } = await run("audit", ...format);
      expect(code).toBe(1);
      expect(output).toContain("ops/db.md");
      for (const text of [secret.password, githubToken(), "bastion"]) expect(output).not.toContain(text);
    }
    expect(JSON.parse((await run("audit", "--json")).output).counts.problems).toMatchObject({
      secret: 2,
      no_receipt: 3,
    });
    expect((await run("purge", "--also", "secret", "--yes", "--rewrite")).code).toBe(0);
    expect(await pg.texts()).toEqual(["Nothing to see."]);
  });

  it("is not emptied for lacking receipts", async () => {
    await pg.add(chunks);
    expect(await run("purge", "--also", "no_receipt", "--yes")).toMatchObject({ code: 2 });
    expect(await pg.texts()).toHaveLength(3);
  });
});

describe("a purge", () => {
  it("deletes nothing unconfirmed, and then one document's chunks and its entry", async () => {
    const { chunks, out, purges } = await built();
    await pg.add(chunks);
    expect((await run("audit", "--out", out)).output).toContain("Should have been purged: 2 chunks");
    expect(await run("purge", "--out", out)).toMatchObject({
      code: 1,
      output: expect.stringContaining("b'; --, 2 chunks"),
    });
    expect(await pg.texts()).toHaveLength(6);

    expect(await run("purge", "--out", out, "--yes")).toMatchObject({
      code: 0,
      output: expect.stringContaining("backups"),
    });
    expect(await pg.texts()).toEqual(textsOf("a", "c"));
    expect(purges()).toEqual([]);
    expect((await run("audit", "--out", out)).code).toBe(0);
  });

  it("keeps to one collection", async () => {
    const { chunks, out } = await built();
    await pg.add(chunks, "ours");
    await pg.add(chunks, "their's");
    expect((await run("purge", "--out", out, "--yes")).output).toContain("several collections");
    expect((await run("audit", "--collection", "Ours")).code).toBe(2);
    expect((await run("purge", "--out", out, "--yes", "--collection", "their's")).code).toBe(0);
    expect(await pg.texts()).toHaveLength(10);
  });

  it.each([
    ["--id-field", "page"],
    ["--source-field", "doc_id"],
    ["--text-column", "body"],
    ["--table", 'x"; DROP TABLE langchain_pg_embedding; --'],
  ])("is refused under a wrong %s", async (...mapping) => {
    const { chunks, out, purges } = await built();
    await pg.add(chunks);
    expect((await run("purge", "--out", out, "--yes", ...mapping)).code).toBe(2);
    expect(await pg.texts()).toHaveLength(6);
    expect(purges()).toHaveLength(1);
  });

  it.each([
    ["fails", "RAISE EXCEPTION '%', OLD.document", 2],
    ["quietly keeps the rows", "RETURN NULL", 1],
  ])("leaves the entry open if the store %s, and a rerun finishes", async (_, body, code) => {
    const { chunks, out, purges } = await built();
    await pg.add(chunks);
    await pg.db.exec(`CREATE FUNCTION keep() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN ${body}; END $$;
      CREATE TRIGGER keep BEFORE DELETE ON langchain_pg_embedding FOR EACH ROW EXECUTE FUNCTION keep()`);
    expect(await run("purge", "--out", out, "--yes")).toMatchObject({
      code,
      output: expect.not.stringContaining("First of"),
    });
    expect(purges()).toHaveLength(1);
    await pg.db.exec("DROP FUNCTION keep CASCADE");
    expect((await run("purge", "--out", out, "--yes")).code).toBe(0);
    expect(purges()).toEqual([]);
  });

  it("leaves the entry open while a chunk without a source has its id", async () => {
    const { chunks, out, purges } = await built();
    await pg.add([...chunks, { text: "An older copy.", metadata: { doc_id: "b'; --" } }]);
    expect((await run("purge", "--out", out, "--yes")).code).toBe(1);
    expect(purges()).toHaveLength(1);
    expect((await run("purge", "--out", out, "--yes", "--source", "help")).code).toBe(0);
    expect(await pg.texts()).toEqual(textsOf("a", "c"));
  });

  const llamaIndex = (metadata) => ({ ...metadata, doc_id: "4f1c", _node_content: JSON.stringify({ metadata }) });
  it.each([
    [
      "LangChain.js",
      "documents",
      "id serial PRIMARY KEY, embedding vector, text text, metadata jsonb",
      "text, metadata",
      [],
    ],
    [
      "LlamaIndex",
      "data_wiki",
      "id bigserial, node_id varchar, embedding vector(3), text varchar, metadata_ json",
      "text, metadata_",
      [],
      llamaIndex,
    ],
    [
      "a mapped table",
      '"My ""Chunks"""',
      'v halfvec(3), "Body Text" text, extra text',
      '"Body Text", extra',
      [
        "--table",
        'My "Chunks"',
        "--text-column",
        "Body Text",
        "--source-field",
        "extra.at.wiki",
        "--id-field",
        "extra.at.page",
      ],
      ({ source_space, doc_id }) => ({ at: { wiki: source_space, page: doc_id } }),
    ],
  ])("works on the layout of %s", async (_, table, columns, written, mapping, shape = (metadata) => metadata) => {
    const { chunks, out, purges } = await built();
    await pg.db.exec(`CREATE TABLE ${table} (${columns})`);
    for (const { text, metadata } of chunks) {
      await pg.db.query(`INSERT INTO ${table} (${written}) VALUES ($1, $2)`, [text, JSON.stringify(shape(metadata))]);
    }
    expect((await run("purge", "--out", out, "--yes", ...mapping)).code).toBe(0);
    const { rows } = await pg.db.query(`SELECT ${written} FROM ${table}`, [], { rowMode: "array" });
    expect(rows.map(([text]) => text).sort()).toEqual(textsOf("a", "c"));
    expect(purges()).toEqual([]);
  });
});

it("shows no part of a connection string", async () => {
  const address = `postgres://reader:${password()}@127.0.0.1:${await freePort()}/postgres`;
  for (const args of [["--store", address], ["--store", `password=${password()}`], [`--url=${address}`]]) {
    const { code, output } = await indexCommand("audit", ...args);
    expect(code).toBe(2);
    expect(output).not.toMatch(new RegExp(`${password()}|reader|127\\.0`));
  }
}, 60_000);
