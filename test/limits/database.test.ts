import { afterEach, describe, expect, test, vi } from "vitest";
import { policySchema } from "../../lib/core/policy/schema.ts";
import { FIRST_ASSISTANT } from "../../lib/server/assistants/assistant-of.ts";
import { database } from "../../lib/server/db/client.ts";
import { keepHouse } from "../../lib/server/housekeeping.ts";
import * as op from "../../lib/server/operations.ts";
import * as known from "../../lib/server/plan/known-documents.ts";
import { makePlan } from "../../lib/server/plan/make-plan.ts";
import { loadStoredPolicy } from "../../lib/server/revisions/load-policy.ts";
import { workspaceKey } from "../../lib/core/key.ts";
import { TODAY } from "../support/check.ts";
import { githubToken } from "../support/credentials.ts";
import { enforce, gated, page, row, upload } from "../support/runs.ts";
import { person, pipeline, useWorkspace } from "../support/workspace.ts";
import { spy } from "./clock.ts";
import { times } from "./harness.ts";
import { stated } from "./stated.ts";

const [PLANNED] = stated("An impact plan or a hygiene preview");

useWorkspace();
afterEach(() => void vi.useRealTimers());

async function afterRun(document) {
  await enforce({ help: row() });
  await upload(await pipeline("ci", "runs:write"), await gated([document]));
  return person("sam", "security", "maintainer");
}

test("a notice is deleted once it is too old", async () => {
  const [age] = stated("A notice's age");
  const now = Date.now();
  vi.setSystemTime(now);
  const notice = (text, milliseconds) => ({ kind: "test", path: "/", text, createdAt: new Date(now - milliseconds) });
  await database().notice.createMany({ data: [notice("kept", age), notice("old", age + 1)] });
  await keepHouse();
  expect(await database().notice.findMany()).toMatchObject([{ text: "kept" }]);
});

test("notes, comments and places waived at once are refused past their number", async () => {
  const [notes, entries, places] = stated("Notes on an item; entries in a change's discussion; places waived at once");
  const sam = await afterRun(page("help", "a", { text: `Use ${githubToken()}` }));
  const db = database();
  const finding = await db.finding.findFirstOrThrow({ omit: { id: true } });
  const { documentId, fingerprint } = finding;
  const written = { authorId: sam.id, text: "Seen." };

  await db.reviewNote.createMany({ data: Array(notes - 1).fill({ ...written, documentId }) });
  const note = () => sam.run(op.addNote, { id: documentId, text: "Seen." });
  await note();
  await expect(note()).rejects.toThrow(`at most ${notes} notes`);

  const document = await db.document.findFirstOrThrow();
  const copies = times(places, (n) => ({ ...document, id: documentId + 1 + n, key: `copy${n}`, docId: `copy${n}` }));
  await db.document.createMany({ data: copies });
  await db.finding.createMany({ data: copies.map(({ id }) => ({ ...finding, documentId: id })) });
  const waive = () => sam.run(op.waiveFinding, { fingerprint, reason: "A demo.", expires: "2099-01-01" });
  await expect(waive()).rejects.toThrow("places can be waived at once");
  await db.finding.deleteMany({ where: { documentId: copies[0].id } });
  const { id } = await waive();

  const room = entries - (await db.changeEvent.count());
  await db.changeEvent.createMany({ data: Array(room - 1).fill({ ...written, changeId: id, kind: "comment" }) });
  const comment = () => sam.run(op.commentOnChange, { id, comment: "Why?" });
  await comment();
  await expect(comment()).rejects.toThrow(`at most ${entries} entries`);
});

describe.each([
  ["at", PLANNED, false],
  ["past", PLANNED + 1, true],
])("%s the limit of documents", (_, count, isCut) => {
  /** Storing so many documents would take a minute, so one that is stored is read again and again. */
  function afterLargeRun() {
    const { storedEntries } = known;
    spy(known, "storedEntries").mockImplementation(async function* (...args) {
      for await (const entry of storedEntries(...args)) for (let n = 0; n < count; n++) yield entry;
    });
    return afterRun(page("help", "a", { status: "draft" }));
  }

  test("a plan says whether it left some out", async () => {
    await afterLargeRun();
    const before = await loadStoredPolicy(database());
    const after = policySchema.parse({ format: 1, sources: { help: row({ exclude: ["old-*"] }) } });
    const plan = await makePlan(database(), FIRST_ASSISTANT, { before, after, key: workspaceKey("k"), today: TODAY });
    expect(JSON.stringify(plan).includes("too_many")).toBe(isCut);
  });

  test("a preview says whether it left some out", async () => {
    const sam = await afterLargeRun();
    expect(await sam.run(op.previewStage, { stage: "quality" })).toMatchObject({ documents: PLANNED, isCut });
  });
});
