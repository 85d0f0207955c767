import { beforeEach, expect, it } from "vitest";
import { githubToken } from "../../../test/support/credentials.ts";
import { databaseBytes } from "../../../test/support/database-bytes.ts";
import { enforce, gated, page, partial, row, upload } from "../../../test/support/runs.ts";
import { person, pipeline, useWorkspace } from "../../../test/support/workspace.ts";
import { closeDatabase, database, transaction } from "../db/client.ts";
import { ROWS_A_SLICE, ROWS_A_TRANSACTION, SOURCES_A_SLICE } from "../db/slices.ts";
import { keepHouse } from "../housekeeping.ts";
import {
  completeRun,
  getEntry,
  getRenewal,
  listFindings,
  listQuarantine,
  listRuns,
  proposeChange,
} from "../operations.ts";
import { advancePublication } from "./publication.ts";

const SMALL = Array.from({ length: SOURCES_A_SLICE + 5 }, (_, index) => `small-${index}`);
const LARGE = ROWS_A_TRANSACTION + ROWS_A_SLICE + 7;

useWorkspace();
let ci, mia;
beforeEach(async () => {
  [ci, mia] = [await pipeline("ci", "runs:write"), await person("mia", "maintainer")];
  await enforce(Object.fromEntries(["large", ...SMALL].map((name) => [name, row()])));
});

const draft = (source, id, title = "Draft") => page(source, id, { status: "draft", title });
const drafts = (title) => Array.from({ length: LARGE }, (_, index) => draft("large", `d${index}`, title));
const states = async () =>
  Object.fromEntries(
    (await database().reviewItem.groupBy({ by: ["state"], _count: true })).map((g) => [g.state, g._count]),
  );

/** Takes a run as far as a server does that is then killed. */
async function begin(run) {
  const id = await upload(ci, run, { complete: false });
  await database().publication.create({ data: { run: { connect: { id } }, stage: "updateItems" } });
  await transaction(advancePublication);
  await closeDatabase();
  return id;
}

it("shows a large run only once it is whole, and goes on with it after a crash", { timeout: 120_000 }, async () => {
  const leak = page("small-1", "leak", { text: `Use ${githubToken()}` });
  const id = await begin(await gated([...drafts("Quince"), ...SMALL.map((name) => draft(name, "a")), leak]));
  expect((await mia.run(listRuns)).items).toEqual([]);
  const [first] = (await mia.run(listQuarantine)).items;
  expect(await mia.run(getEntry, { entry: first.key })).toMatchObject({ docId: "d0" });

  await keepHouse();
  expect(await ci.run(completeRun, { id })).toMatchObject({ state: "complete" });
  expect((await mia.run(listRuns)).items).toMatchObject([{ id }]);
  expect(await states()).toEqual({ open: LARGE + SMALL.length + 1 });
  expect((await mia.run(listFindings)).items).toMatchObject([{ places: 1 }]);
  expect(await database().incident.count()).toBe(1);

  await upload(ci, await gated([page("large", "new"), ...SMALL.map((name) => page(name, "b"))]));
  expect(await states()).toEqual({ gone: LARGE + SMALL.length + 1, clear: SMALL.length + 1 });
  expect((await mia.run(listFindings)).items).toEqual([]);
  expect(await mia.run(getRenewal, { source: "large" })).toMatchObject({
    before: { held: LARGE },
    now: { held: 0, admitted: 1 },
    documents: { added: { count: 1 }, gone: { count: LARGE } },
  });
  expect(databaseBytes()).not.toContain("Quince");
});

it("publishes runs in the order in which they were completed", { timeout: 120_000 }, async () => {
  const first = await begin(await gated(drafts()));
  const second = await upload(ci, partial(await gated([page("large", `d${LARGE - 1}`)])));
  expect((await mia.run(listRuns)).items).toMatchObject([{ id: second }, { id: first }]);
  expect(await states()).toEqual({ open: LARGE - 1, clear: 1 });
});

it("erases all of a large source before the change that denies it is answered", { timeout: 120_000 }, async () => {
  await upload(ci, await gated([...drafts("Quince"), draft("small-1", "a")]));
  const edits = [{ section: "sources", before: { name: "large", row: row() }, after: null }];
  await (await person("sam", "security")).run(proposeChange, { edits });
  expect(await states()).toEqual({ gone: LARGE, open: 1 });
  expect(databaseBytes()).not.toContain("Quince");
});

it("forgets a change since the review once it is undone", async () => {
  const send = async (...pages) => upload(ci, await gated(pages));
  await send(page("large", "a"), page("large", "b"));
  await send(page("large", "a", { text: "Other." }), page("large", "c"));
  await send(page("large", "b"), page("large", "a"));
  const none = { count: 0, ids: [] };
  expect((await mia.run(getRenewal, { source: "large" })).documents).toEqual({
    added: none,
    changed: none,
    gone: none,
  });
});
