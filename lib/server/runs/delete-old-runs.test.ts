import { beforeEach, expect, it } from "vitest";
import { githubToken } from "../../../test/support/credentials.ts";
import { enforce, gated, page, partial, row, upload } from "../../../test/support/runs.ts";
import { person, pipeline, useWorkspace } from "../../../test/support/workspace.ts";
import { daysAgo } from "../clock.ts";
import { database, transaction } from "../db/client.ts";
import { ROWS_A_SLICE } from "../db/slices.ts";
import { keepHouse } from "../housekeeping.ts";
import { loadAdmissions } from "../incidents/admissions.ts";
import { changeSettings, getRun, listRuns } from "../operations.ts";
import { deleteOldRuns } from "./delete-old-runs.ts";

useWorkspace();
let ci, admin;
beforeEach(async () => {
  ci = await pipeline("ci", "runs:write");
  admin = await person("ada", "admin");
  await enforce({ wiki: row(), notes: row({ review_text: true }) });
});

const send = async (text, id = "a", source = "wiki") => upload(ci, await gated([page(source, id, { text })]));
const kept = async () => (await database().run.findMany({ orderBy: { number: "asc" } })).map(({ id }) => id);
async function age(runDays = 30) {
  await transaction((tx) => tx.run.updateMany({ data: { sentAt: daysAgo(40) } }));
  await admin.run(changeSettings, { runDays });
}

it("deletes only what is past the time, and nothing while there is none", async () => {
  const old = await send("One.");
  await age(null);
  const recent = [await send("Two."), await send("Three.")];
  await keepHouse();
  expect(await kept()).toEqual([old, ...recent]);
  await admin.run(changeSettings, { runDays: 30 });
  await keepHouse();
  expect(await kept()).toEqual(recent);
});

it("keeps the last run of each source and pipeline, and the runs that items stand on", async () => {
  const nightly = await upload(await pipeline("nightly", "runs:write"), await gated([page("wiki", "n")]));
  await send("Gone since.", "gone");
  const whole = await send("Whole.");
  const item = await upload(ci, partial(await gated([page("wiki", "draft", { status: "draft" })])));
  const last = await send("Last.", "a", "notes");
  await age();
  const baselines = await database().baselineChange.findMany();
  await keepHouse();
  expect(await kept()).toEqual([nightly, whole, item, last]);
  expect(await database().baselineChange.findMany()).toEqual(baselines);
});

it("keeps the run of a document that is gone but has a note", async () => {
  const noted = await send("Noted.", "b");
  const { id: itemId } = await database().reviewItem.findFirstOrThrow();
  await transaction((tx) => tx.reviewNote.create({ data: { itemId, authorId: admin.id, text: "Seen." } }));
  const last = await send("Other.");
  await age();
  await keepHouse();
  expect(await kept()).toEqual([noted, last]);
});

it("keeps an incident's runs, and what later incidents need to know of admissions", async () => {
  await send("First.");
  const leak = await send(`Use ${githubToken()} to deploy.`);
  const clean = await send("Clean.");
  const last = await send("Cleaner.");
  await age();
  const { docKey } = await database().incidentPlace.findFirstOrThrow();
  const before = (await loadAdmissions(database(), [docKey]))(docKey);
  await keepHouse();
  expect(await kept()).toEqual(expect.arrayContaining([leak, last]));
  expect([leak, clean, last]).toEqual(expect.arrayContaining(await kept()));
  const after = (await loadAdmissions(database(), [docKey]))(docKey);
  expect(after.firstAdmitted).toEqual(before.firstAdmitted);
  expect(after.contentHashes.sort()).toEqual(before.contentHashes.sort());
});

it("deletes a large run in steps, hides it meanwhile, and finishes it even if the setting is taken back", async () => {
  const pages = Array.from({ length: ROWS_A_SLICE + 5 }, (_, id) => page("wiki", `p${id}`));
  const id = await upload(ci, await gated(pages));
  const last = await send("Last.");
  await age();
  await transaction(deleteOldRuns);
  expect(await database().runEntry.count()).toBe(6);
  const mia = await person("mia", "maintainer");
  expect((await mia.run(listRuns)).items).toMatchObject([{ id: last }]);
  await expect(mia.run(getRun, { id })).rejects.toMatchObject({ code: "not_found" });
  await admin.run(changeSettings, { runDays: null });
  await keepHouse();
  expect(await kept()).toEqual([last]);
}, 60_000);

it("leaves the text that a deleted run shares with a kept one", async () => {
  const draft = (id, text) => page("notes", id, { text, status: "draft" });
  await upload(ci, await gated([draft("a", "Only here."), draft("b", "Kept.")]));
  await upload(ci, await gated([draft("b", "Kept."), page("wiki", "c")]));
  await age();
  await keepHouse();
  expect(await kept()).toHaveLength(1);
  expect((await database().runText.findMany()).map(({ json }) => json)).toEqual([expect.stringContaining("Kept.")]);
});
