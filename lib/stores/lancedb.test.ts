import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@lancedb/lancedb";
import { expect, it } from "vitest";
import { pipeline, record } from "../../test/support/check.ts";
import { githubToken } from "../../test/support/credentials.ts";
import { tempFolder } from "../../test/support/files.ts";
import { indexCommand } from "../../test/support/command.ts";

const IDS = Array.from({ length: 40 }, (_, index) => `page-${index}`);
const LAYOUTS = {
  columns: ({ id, source_space, text, receipt }) => ({ text, source_space, doc_id: id, receipt }),
  flattened: ({ id, source_space, text, receipt }) => ({
    text,
    source_space,
    id,
    receipt_content_hash: receipt.content_hash,
  }),
  struct: ({ id, source_space, text, receipt }) => ({
    id: `${id}#0`,
    text,
    metadata: { source_space, doc_id: id, receipt, tags: ["a"] },
  }),
};

async function filled(rows) {
  const folder = tempFolder();
  const db = await connect(folder, { readConsistencyInterval: 0 });
  const table = await db.createTable(
    "chunks",
    rows.map((row) => ({ ...row, vector: [1, 2, 3] })),
  );
  return { folder, table, run: (command, ...args) => indexCommand(command, "--store", folder, ...args) };
}

const isOnDisk = (folder, text) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).some(
    (file) => file.isFile() && readFileSync(join(file.parentPath, file.name)).includes(text),
  );

it.each(Object.keys(LAYOUTS))("purges a table with metadata as %s from its files and versions", async (layout) => {
  const { check, lines, out, purges } = pipeline();
  await check(IDS.map((id) => record(id)));
  const { folder, table, run } = await filled(lines("admitted").map(LAYOUTS[layout]));
  expect((await run("audit", "--out", out)).code).toBe(0);
  expect(await table.version()).toBe(1);

  await check(IDS.filter((id) => id !== "page-7").map((id) => record(id)));
  expect((await run("audit", "--out", out)).code).toBe(1);
  expect(isOnDisk(folder, "About page-7.")).toBe(true);
  expect(await run("purge", "--out", out, "--yes")).toMatchObject({ code: 0 });
  expect(purges()).toEqual([]);
  expect(await table.countRows()).toBe(39);
  expect(await table.listVersions()).toHaveLength(1);
  expect([isOnDisk(folder, "About page-7."), isOnDisk(folder, "About page-8.")]).toEqual([false, true]);
  expect([...(await table.query().limit(1).toArray())[0].vector]).toEqual([1, 2, 3]);
  expect((await run("audit", "--out", out)).code).toBe(0);
});

it("says that a tag keeps the old versions", async () => {
  const { table, run } = await filled([{ pageContent: `Use ${githubToken()}` }, { pageContent: "Harmless." }]);
  await (await table.tags()).create("launch", 1);
  expect((await run("purge", "--also", "secret", "--yes")).output).toContain("delete its tags (launch)");
  expect(await table.countRows()).toBe(1);
  await (await table.tags()).delete("launch");
  expect((await run("purge", "--rewrite", "--yes")).code).toBe(0);
  expect(await table.listVersions()).toHaveLength(1);
});

it("refuses a missing folder without making it, and a table of another layout", async () => {
  const { folder, run } = await filled([{ body: "Words." }]);
  expect((await indexCommand("audit", "--store", join(folder, "typo"))).code).toBe(2);
  expect(existsSync(join(folder, "typo"))).toBe(false);
  expect(await run("audit")).toMatchObject({ code: 2, output: expect.stringContaining("--text-column") });
  expect((await run("audit", "--text-column", "body")).output).toContain("No receipt: 1 chunk");
});
