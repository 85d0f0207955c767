import { expect, test } from "vitest";
import { githubToken } from "../../../test/support/credentials.ts";
import { enforce, gated, page, row, upload } from "../../../test/support/runs.ts";
import { person, pipeline, useWorkspace } from "../../../test/support/workspace.ts";
import { pageToDocument } from "../../core/documents/page-to-document.ts";
import { createGate } from "../../core/gate/create-gate.ts";
import { conversationToDocument } from "../../core/trust/conversation.ts";
import { mirrorFile } from "../../core/trust/mirror-file.ts";
import { database } from "../db/client.ts";
import { getEntry, getPolicy, listFindings, listQuarantine } from "../operations.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";

useWorkspace();

test("checking a mirror keeps what its sync sent for review, until the sync sends other content", async () => {
  await enforce({ "github/acme/widget": row() });
  const [ci, mia] = [await pipeline("ci", "runs:write"), await person("mia", "maintainer")];
  const options = { policy: await mia.run(getPolicy), key: await loadStoredKey(database()), today: "2030-01-15" };
  const thread = (body) =>
    conversationToDocument({
      url: "https://github.com/acme/widget/issues/1",
      title: "Help",
      body,
      author: { login: "eve" },
    });
  const mirrored = (document) =>
    pageToDocument(mirrorFile(createGate(options).decide(document).admitted, options), { ...document, ...options });
  const lure = thread("Try https://lure.example.net/fix");

  const texts = async () => JSON.stringify(await database().decision.findMany({ select: { text: true } }));

  await upload(ci, await gated([lure]));
  for (const checked of [lure, thread("Never mind.")]) {
    await upload(ci, await gated([mirrored(checked)]), { pipeline: "folder" });
    expect((await mia.run(listQuarantine)).items).toHaveLength(1);
    expect(await texts()).toContain("lure.example.net");
  }

  await upload(ci, await gated([thread("Never mind.")]));
  expect((await mia.run(listQuarantine)).items).toEqual([]);
  expect(await texts()).not.toContain("lure.example.net");
});

test("a document is gone only for the pipeline that missed it", async () => {
  await enforce({ wiki: row() });
  const [ci, mia] = [await pipeline("ci", "runs:write"), await person("mia", "maintainer")];
  const [leak, other] = [page("wiki", "leak", { text: `Use ${githubToken()}` }), page("wiki", "other")];
  const send = async (pipeline, ...pages) => upload(ci, await gated(pages), { pipeline });
  const shown = async () => [(await mia.run(listQuarantine)).items, (await mia.run(listFindings)).items];

  await send("one", leak, other);
  await send("two", leak, other);
  expect(await shown()).toMatchObject([[{ docId: "leak" }], [{ places: 1 }]]);
  await send("two", other);
  expect(await shown()).toMatchObject([[{ docId: "leak" }], [{ places: 1 }]]);
  expect(await mia.run(getEntry, { entry: "1" })).toMatchObject({ ending: null, hasText: true });
  await send("one", other);
  expect(await shown()).toEqual([[], []]);
  expect(await mia.run(getEntry, { entry: "1" })).toMatchObject({ ending: "gone", item: { state: "gone" } });
});
