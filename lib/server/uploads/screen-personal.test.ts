import { beforeEach, describe, expect, it } from "vitest";
import { SAMPLES } from "../../../components/playground/samples.ts";
import { databaseBytes } from "../../../test/support/database-bytes.ts";
import { enforce, gated, page, row, upload } from "../../../test/support/runs.ts";
import { person, pipeline, useWorkspace } from "../../../test/support/workspace.ts";
import { describeFields } from "../../core/policy/describe.ts";
import { mergeEntry } from "../../core/policy/merge-entry.ts";
import { EMPTY_POLICY, flatRowSchema, policySchema } from "../../core/policy/schema.ts";
import { FIRST_ASSISTANT } from "../assistants/assistant-of.ts";
import { database } from "../db/client.ts";
import * as op from "../operations.ts";
import { makePlan } from "../plan/make-plan.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";

useWorkspace();

// Invented, with a check digit that agrees.
const CARD = ["4929", "1837", "5502", "6410"].join(" ");
const EMAIL = "marta.okafor@mailbox.org";
const PAGES = [
  page("help", "card", { text: `Refund the card ${CARD} today.` }),
  page("help", "email", { text: `Write to ${EMAIL} about it.` }),
  page("help", "plain"),
];

let ci, mia;
beforeEach(async () => {
  ci = await pipeline("ci", "runs:write");
  mia = await person("mia", "maintainer");
});

async function run(keys, pages = PAGES) {
  await enforce({ help: row(keys) });
  return upload(ci, await gated(pages));
}
const numberOf = async (docId) => (await database().document.findFirst({ where: { docId } })).id;
const entryOf = async (docId) => ({ entry: String(await numberOf(docId)) });

describe("a masked document", () => {
  it("is counted on its pages, and is no task", async () => {
    const id = await run({ personal_data: { email: "mask" } });
    expect(await mia.run(op.getEntry, await entryOf("card"))).toMatchObject({ personalData: { card: 1 } });
    expect((await mia.run(op.getRun, { id })).personalData).toEqual({ card: 1, email: 1 });
    expect((await mia.run(op.getSource, { name: "help" })).documents.personalData).toEqual({ card: 1, email: 1 });
    expect((await mia.run(op.listGroups, {})).rows).toEqual([]);
    expect(databaseBytes()).not.toContain(CARD);
  });

  it("has its masks found in a long text", async () => {
    const filler = "A line of no interest.\n".repeat(1000);
    await run({}, [page("help", "long", { text: `${filler}Refund the card ${CARD} today.\n${filler}` })]);
    const { text } = await mia.run(op.getRawText, { ...(await entryOf("long")), view: "masked" });
    expect(text).toMatchObject({ view: "masked", pages: 1, posts: [{ excerpt: { masks: { card: 1 } } }] });
    expect(text.posts[0].raw).toContain("[PERSONAL: card]");
  });
});

describe("a held document", () => {
  it("is grouped by its source and the kind that holds it", async () => {
    const both = page("help", "both", { text: `The card ${CARD} is that of ${EMAIL}.` });
    await run({ personal_data: { email: "hold" } }, [...PAGES, both]);
    expect((await mia.run(op.listGroups, {})).rows).toMatchObject([
      [{ kind: "personal_data", subject: "email", size: 2 }],
    ]);
  });

  it("tells a requester neither why nor what was masked elsewhere", async () => {
    await run({ personal_data: { email: "hold" } });
    const rita = await person("rita", "requester");
    const standingOf = async (viewer, docId) =>
      (await viewer.run(op.getDocument, { number: await numberOf(docId) })).assistants[0];
    expect((await standingOf(rita, "email")).decision).toBe("undisclosed");
    expect((await standingOf(rita, "card")).personalData).toBeUndefined();
    expect((await standingOf(mia, "card")).personalData).toEqual({ card: 1 });
    expect((await rita.run(op.getSource, { name: "help" })).documents).toMatchObject({
      held: [],
      personalData: undefined,
    });
  });
});

describe("an upload", () => {
  it("under an older revision brings no words of a source that now masks more", async () => {
    await enforce({ help: row() });
    const sent = await gated([
      page("help", "both", { title: "Marta Okafor", text: `The card ${CARD} is that of ${EMAIL}.` }),
    ]);
    await enforce({ help: row({ personal_data: { email: "mask", name: "mask" } }) });
    await upload(ci, sent);
    expect(databaseBytes()).not.toMatch(/okafor/i);
    expect(await mia.run(op.getEntry, await entryOf("both"))).toMatchObject({ screened: true, hasText: false });
  });

  it("from a gate that masks nothing is masked, but for what the row keeps", async () => {
    await enforce({ help: row({ personal_data: { email: "mask" }, keep_personal_data: ["acme.com"] }) });
    const { report, entries } = await gated([page("help", "old")]);
    const raw = `The card ${CARD} is that of ${EMAIL}. Ask help@acme.com.`;
    entries[0].disclosure = {
      title: raw,
      posts: [{ at: "text", authorTrust: "external", raw, projected: raw, edits: [] }],
    };
    await upload(ci, { report, entries });
    const { text } = await mia.run(op.getRawText, await entryOf("old"));
    expect(text.posts[0].raw).toBe("The card [PERSONAL: card] is that of [PERSONAL: email]. Ask help@acme.com.");
    expect(databaseBytes()).not.toContain(CARD);
  });
});

it("the playground's ticket has its masks", async () => {
  await enforce({ help: row() });
  const text = SAMPLES.find(({ label }) => label.startsWith("Ticket")).text({});
  const trial = await mia.run(op.tryDocument, { text, source: "help" });
  expect(trial.facts.personalData).toMatchObject({ card: 1, email: 1, phone: 1, name: expect.any(Number) });
  expect(JSON.stringify(trial)).not.toMatch(/marta|okafor/i);
});

describe("the plan", () => {
  const plan = async (keys) =>
    makePlan(database(), FIRST_ASSISTANT, {
      before: await loadStoredPolicy(database()),
      after: policySchema.parse({ format: 1, revision: 99, sources: { help: row(keys) } }),
      key: await loadStoredKey(database()),
      today: "2030-01-15",
    });

  it("counts what was masked, and does not know what no run has looked for", async () => {
    await run({});
    expect(await plan({ personal_data: { card: "keep" } })).toMatchObject({
      reworded: 1,
      estimate: false,
      personalData: { unmasked: { card: 1 } },
    });
    expect(await plan({ personal_data: { card: "hold" } })).toMatchObject({
      counts: { purged: 1, stays_in: 2 },
      estimate: false,
      personalData: { holding: { card: 1 } },
    });
    expect(await plan({ personal_data: { email: "mask" } })).toMatchObject({ reworded: 0, unknowns: { text: 3 } });
    expect(await plan({ personal_data: { email: "hold" } })).toMatchObject({
      counts: { undecided: 3 },
      unknowns: { personal_data: 3 },
    });
    expect(await plan({ keep_personal_data: ["acme.com"] })).toMatchObject({ reworded: 0, unknowns: { text: 1 } });
  });

  it("lets a held document in only when its kind is no longer held", async () => {
    const personal_data = { email: "hold" };
    await run({ personal_data });
    expect(await plan({ personal_data, owner: "new@example.com" })).toMatchObject({
      counts: { stays_in: 2, stays_out: 1 },
      estimate: false,
    });
    expect(await plan({ personal_data: { email: "mask" } })).toMatchObject({
      counts: { enters: 1, stays_in: 2 },
      estimate: false,
    });
    expect(await plan({ personal_data, keep_personal_data: [EMAIL] })).toMatchObject({ counts: { undecided: 1 } });
  });
});

describe("a row", () => {
  const entry = (keys) => ({ name: "help", row: flatRowSchema.parse(row(keys)) });

  it("has its settings shown beside the default that they replace", () => {
    expect(
      describeFields({ section: "sources", before: entry(), after: entry({ personal_data: { card: "keep" } }) }),
    ).toEqual([{ field: "Card numbers", before: "masked (the default)", after: "kept" }]);
  });

  it("keeps a kind that another change set, when its own last one is taken out", () => {
    const edit = { section: "sources", before: entry({ personal_data: { card: "keep" } }), after: entry() };
    const merged = mergeEntry(EMPTY_POLICY, edit, entry({ personal_data: { card: "keep", name: "mask" } }));
    expect(merged).toEqual({ entry: entry({ personal_data: { name: "mask" } }), overwritten: [] });
  });

  it("has a card refused in its reason, and masked in its change's", async () => {
    const propose = (keys, reason) =>
      mia.run(op.proposeChange, { edits: [{ section: "sources", before: null, after: entry(keys) }], reason });
    await expect(propose({ decision: "refused", reason: `It has the card ${CARD}.` })).rejects.toThrow(
      "holds a card number",
    );
    const change = await propose({}, `It had the card ${CARD}.`);
    expect((await mia.run(op.getChange, change)).reason).toBe("It had the card [PERSONAL: card].");
  });
});
