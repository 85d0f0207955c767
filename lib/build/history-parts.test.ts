import { readFileSync, statSync, writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { readJsonLines } from "../../test/support/files.ts";
import { folders, page, pages, site } from "../../test/support/sync-site.ts";

const NAMES = ["a", "b", "c"];

async function synced() {
  const home = site(Object.assign({}, ...NAMES.map((name) => pages(name, 2))), { connections: folders(...NAMES) });
  home.allow({ a: {}, b: {}, c: {} });
  expect(await home.sync()).toMatchObject({ code: 0 });
  return { home, history: home.path(".corpusgate/destinations/kb/history.jsonl") };
}

it("does not write the history again for sources that are unchanged", async () => {
  const { home, history } = await synced();
  const before = statSync(history, { bigint: true }).mtimeNs;
  expect(await home.sync()).toMatchObject({ code: 0 });
  expect(statSync(history, { bigint: true }).mtimeNs).toBe(before);
});

it("keeps the other sources' entries when documents change, come and go", async () => {
  const { home, history } = await synced();
  home.write({ "a/p0.md": page("Geändert."), "b/ü.md": page("New.") });
  home.remove("c/p1.md");
  expect(await home.sync()).toMatchObject({ code: 0 });
  const entries = readJsonLines(history).slice(1, -1);
  const names = ["a/p0.md", "a/p1.md", "b/p0.md", "b/p1.md", "b/ü.md", "c/p0.md"];
  expect(entries.map(({ source, id }) => `${source}/${id}`).sort()).toEqual(names);
  expect(entries.filter(({ unconfirmed, purge }) => unconfirmed ?? purge)).toEqual([]);
  expect(home.texts()).toEqual(["Geändert.", "New.", "Page 0 of b.", "Page 0 of c.", "Page 1 of a.", "Page 1 of b."]);
});

it("reads a history whose line ends were converted", async () => {
  const { home, history } = await synced();
  writeFileSync(history, readFileSync(history, "utf8").replaceAll("\n", "\r\n"));
  home.remove("b/p1.md");
  expect(await home.sync()).toMatchObject({ code: 0 });
  expect([home.texts().length, readJsonLines(history).at(-1).entries]).toEqual([5, 5]);
});

it("removes a refused source, and counts a shrink across the other sources' runs", async () => {
  const { home, history } = await synced();
  home.allow({ a: { hygiene: { coverage: { max_shrink: 0.1 } } }, b: {} });
  home.remove("a/p1.md");
  for (const text of ["Once.", "Twice."]) {
    home.write({ "b/p0.md": page(text) });
    expect(await home.sync()).toMatchObject({ code: 1, output: expect.stringContaining("shrank from 2 to 1") });
    expect(home.texts()).toEqual([text, "Page 0 of a.", "Page 1 of b."].sort());
    expect(readJsonLines(history).at(-1).entries).toBe(3);
  }
  expect(await home.sync("--accept-shrink", "a")).toMatchObject({ code: 0 });
  expect(await home.sync()).toMatchObject({ code: 0 });
});

it("reports a damaged entry of any source by its line in the whole history", async () => {
  const { home, history } = await synced();
  const lines = readFileSync(history, "utf8").split("\n");
  writeFileSync(history, lines.with(6, lines[6].replace('"status"', '"statue"')).join("\n"));
  expect(await home.sync()).toMatchObject({ code: 2, output: expect.stringMatching(/history\.jsonl\D+7.*is damaged/) });
});
