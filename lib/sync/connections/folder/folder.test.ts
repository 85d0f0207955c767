import { renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { KILL_SEEDS, PAGE_NUMBERS, walkConnection } from "../../../../test/support/connection-walk.ts";
import { tempFolder, writeFiles } from "../../../../test/support/files.ts";
import { page, site } from "../../../../test/support/sync-site.ts";

test.each(KILL_SEEDS)("keeps a destination right through changes and kills, seed %i", async (seed) => {
  const ids = PAGE_NUMBERS.map((number) => `topic-${number}.md`);
  const path = tempFolder(Object.fromEntries(ids.map((id) => [id, page(`All about ${id}.`)])));
  const standIn = {
    edit: (id) => writeFiles(path, { [id]: page(`The new rules in ${id}.`) }),
    restrict: (id) => writeFiles(path, { [id]: page(`All about ${id}.`, "restricted") }),
    move: (id) => renameSync(join(path, id), join(path, `moved-${id}`)),
    remove: (id) => rmSync(join(path, id)),
  };
  await walkConnection({ settings: { kind: "folder", path }, standIn, source: "docs", ids, seed });
});

test("fails over a link to an outside folder until the policy excludes all of it", async () => {
  const one = site({ "docs/a.md": page("Apples.") });
  symlinkSync(tempFolder(), one.path("docs/sub"));
  one.allow({ docs: { exclude: ["sub/*.pdf", "sub|other"] } });
  expect(await one.sync()).toEqual({ code: 2, output: expect.stringContaining("could not be listed") });
  one.allow({ docs: { exclude: ["sub/**"] } });
  expect([(await one.sync()).code, one.texts()]).toEqual([0, ["Apples."]]);
});
