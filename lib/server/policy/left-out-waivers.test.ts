import { expect, test } from "vitest";
import { githubToken } from "../../../test/support/credentials.ts";
import { gated, page, row, upload } from "../../../test/support/runs.ts";
import { person, pipeline, useWorkspace } from "../../../test/support/workspace.ts";
import * as op from "../operations.ts";

useWorkspace();

const TERMS = { source: "help", reason: "A demo.", expires: "2099-01-01" };
const local = (document, more) => ({
  ...TERMS,
  document,
  fingerprint: "a".repeat(32),
  key_id: "b".repeat(12),
  ...more,
});
const file = (waivers, more) => ({
  given: { pasted: JSON.stringify({ format: 1, sources: { help: row() }, waivers, ...more }) },
});

test("an import leaves out the waivers of another key, and offers them again once a run has found their values", async () => {
  const [sam, sender] = [await person("sam", "security"), await pipeline("ci", "runs:write")];
  const approve = ({ id }) => sam.run(op.approveChange, { id, version: 1 });
  const waivers = [local("a"), local("old", { expires: "2001-01-01" })];
  const imported = await sam.run(op.importPolicy, file(waivers));
  await approve(imported);
  expect(await sam.run(op.getChange, imported)).toMatchObject({ leftOutWaivers: 2 });
  expect(await sam.run(op.getPolicy)).toMatchObject({ sources: { help: row() }, waivers: [] });
  await expect(sam.run(op.importPolicy, file(waivers))).rejects.toThrow("differs only in waivers");

  const pages = ["a", "old", "other"].map((id) => page("help", id, { text: `Use ${githubToken()}` }));
  await upload(sender, await gated(pages));
  const { rows: offered } = await sam.run(op.listLeftOutWaivers, imported);
  expect(offered).toMatchObject([
    { document: "a", waived: 0, findings: [{ rule: "github-token", edit: { after: TERMS } }] },
    { document: "old", expired: true, findings: [] },
  ]);
  await approve(await sam.run(op.proposeChange, { edits: [offered[0].findings[0].edit] }));
  expect((await gated(pages)).report.counts.admitted).toBe(1);
  expect((await sam.run(op.listLeftOutWaivers, imported)).rows[0]).toMatchObject({ waived: 1, findings: [] });

  await approve(await sam.run(op.importPolicy, file(waivers, { denylist: ["Vendorix"] })));
  expect((await gated(pages)).report.counts.admitted).toBe(1);
});

test("a secret in the reason of such a waiver is not stored", async () => {
  const sam = await person("sam", "security");
  await expect(sam.run(op.importPolicy, file([local("a", { reason: githubToken() })]))).rejects.toThrow("a secret");
});

test("an admin gets each draft's waivers apart and without its id, and may export only the revisions without one", async () => {
  const [sam, ada] = [await person("sam", "security"), await person("ada", "admin")];
  const approve = ({ id }) => sam.run(op.approveChange, { id, version: 1 });
  const imported = await sam.run(op.importPolicy, file([local("layoffs"), local("merger", { reason: "A test." })]));
  await approve(imported);
  const sender = await pipeline("ci", "runs:write");
  const pages = (more) =>
    ["layoffs", "merger"].map((id) => page("help", id, { text: `Use ${githubToken()}`, ...more }));
  await upload(sender, await gated(pages()));
  const [{ edit }] = (await sam.run(op.listLeftOutWaivers, imported)).rows[0].findings;
  await approve(await sam.run(op.proposeChange, { edits: [edit] }));
  await sam.run(op.proposeChange, { edits: [{ ...edit, before: edit.after, after: null }] });
  await upload(sender, await gated(pages({ status: "draft" })));

  expect((await ada.run(op.listLeftOutWaivers, imported)).rows).toMatchObject([
    { document: "(hidden)", reason: "A demo.", findings: [] },
    { document: "(hidden)", reason: "A test.", findings: [] },
  ]);
  const { items, mayExport } = await ada.run(op.listRevisions);
  expect([mayExport, ...items.map((one) => one.mayExport)]).toEqual([true, true, false, true, true]);
  await expect(ada.run(op.exportPolicy, { revision: 2 })).rejects.toThrow("documents that you may not see");
});
