// Random sequences through the real gate and console. MODEL_SEEDS=200 runs more of them.
import { expect, test } from "vitest";
import { contentHashOf } from "../../lib/core/gate/verdicts.ts";
import { fingerprintOf } from "../../lib/core/secrets/create-scanner.ts";
import { database } from "../../lib/server/db/client.ts";
import { execute } from "../../lib/server/operation/execute.ts";
import * as ops from "../../lib/server/operations.ts";
import { loadStoredKey } from "../../lib/server/workspace/load-workspace.ts";
import { tempFolder } from "../support/files.ts";
import { person, useWorkspace } from "../support/workspace.ts";
import { ModelPipeline } from "./model-pipeline.ts";
import { ASSISTANTS, createRandom, keyOf, SECRETS, textOf, World } from "./world.ts";

useWorkspace();

const SEEDS = Array.from({ length: Number(process.env.MODEL_SEEDS ?? 4) }, (_, index) => index + 1);
const STEPS = 90;
/** All three fill an index called `default`. The first is fed from two inputs, in separate runs. */
const PIPELINES = [
  { name: "nightly", assistant: "staff", inputs: ["docs", "tickets.jsonl"] },
  { name: "preview", assistant: "staff", inputs: ["branch"] },
  { name: "bot", assistant: "support", inputs: ["docs"] },
];

test.each(SEEDS)("stores and console follow the model, seed %i", { timeout: 300_000 }, async (seed) => {
  const world = new World(tempFolder(), createRandom(seed));
  const sam = await person("sam", "security");
  const key = await loadStoredKey(database());
  const fingerprint = (secret) => fingerprintOf(secret, key);
  async function enact() {
    const { id } = await sam.run(ops.importPolicy, { given: { pasted: world.policyFile(fingerprint, key.id) } });
    await sam.run(ops.approveChange, { id, version: 1 });
  }
  await enact();
  const pipelines = [];
  for (const { name, assistant, inputs } of PIPELINES) {
    const { token } = await sam.run(ops.createToken, {
      name,
      assistant,
      scopes: ["policy:read", "runs:write", "gate:use"],
    });
    const caller = { run: (operation, input = {}) => execute(operation, { bearer: token }, input) };
    pipelines.push(new ModelPipeline(world, { name, assistant, inputs, caller }));
  }

  const steps = [];
  const log = (step) => steps.push(step);
  try {
    for (let step = 0; step < STEPS; step++) {
      const lot = world.random.below(100);
      if (lot < 40) {
        log(world.edit());
        continue;
      }
      if (lot < 52) {
        log(world.editPolicy());
        await enact();
        for (const { told, assistant } of pipelines) {
          for (const [name, { version }] of told) if (world.isDenied(assistant, version.source)) told.delete(name);
        }
      } else await world.random.pick([pipelines[0], ...pipelines]).cycle(log);
      for (const assistant of ASSISTANTS) {
        const own = pipelines.filter((one) => one.assistant === assistant);
        await expectQueue(sam, assistant, own);
        await expectIndexes(sam, assistant, own);
        await expectOverview(sam, assistant, own);
      }
      const listed = await listSecrets(sam);
      for (const secret of SECRETS) await expectSecret(sam, listed, secret, fingerprint(secret), pipelines);
    }
  } catch (error) {
    error.message += `\nAfter:\n${steps.join("\n")}`;
    throw error;
  }
});

const toldOf = (pipelines) => pipelines.flatMap(({ told }) => [...told.values()]);
const nameOf = ({ source, docId }) => `${source}/${docId}`;
const keysOf = (told) => [...new Set(told.map(({ version }) => keyOf(version)))].sort();

async function expectQueue(sam, assistant, pipelines) {
  const held = toldOf(pipelines).filter(({ reason }) => reason);
  const { items: open } = await sam.run(ops.listQuarantine, { assistant });
  expect(open.map(nameOf).sort()).toEqual(keysOf(held.filter(({ reason }) => reason === "secret_detected")));
  const groups = (await sam.run(ops.listGroups, { assistant })).rows.flat();
  expect(groups.reduce((sum, { size }) => sum + size, 0)).toBe(open.length);
  const items = [...open];
  for (const reason of ["status_not_published", "condition_not_met"]) {
    items.push(...(await sam.run(ops.listQuarantine, { assistant, reason })).items);
  }
  expect(items.map(nameOf).sort()).toEqual(keysOf(held));
  for (const item of items) {
    const reasons = held.filter(({ version }) => keyOf(version) === nameOf(item)).map(({ reason }) => reason);
    expect(reasons.includes("secret_detected") ? ["secret_detected"] : reasons).toContain(item.hold.reason);
  }
}

/** The console knows of all that a store holds, and what it calls confirmed is there. */
async function expectIndexes(sam, assistant, pipelines) {
  const listed = (await sam.run(ops.listIndexes, { assistant })).indexes.flatMap((index) => index.pipelines);
  for (const { name, store, isAhead } of pipelines) {
    const where = { pipeline: { name }, state: { not: "ended" } };
    const holdings = await database().holding.findMany({ where, include: { document: true } });
    expect(holdings.map(({ document }) => nameOf(document))).toEqual(expect.arrayContaining([...store.keys()]));
    const confirmed = holdings.filter(({ state }) => state === "confirmed");
    for (const { document, contentHash } of isAhead ? [] : confirmed) {
      const version = store.get(nameOf(document));
      expect(version && contentHashOf(textOf(version)), `${name} has ${nameOf(document)}`).toBe(contentHash);
    }
    const own = listed.filter((one) => one.name === name);
    expect(own.length).toBeLessThan(2);
    expect(own[0]?.confirmed ?? 0).toBe(confirmed.length);
  }
}

async function expectOverview(sam, assistant, pipelines) {
  const { lastRun } = await sam.run(ops.getOverview, { assistant });
  const results = pipelines.flatMap(({ results, lastResult }) => [...results.values(), lastResult ?? []].flat());
  const saysPassed = !!lastRun?.ok && lastRun.complete;
  if (results.includes("failed")) expect(saysPassed, "the overview hides a failed build").toBe(false);
  else if (results.length > 0 && !results.includes("unsure")) expect(saysPassed, "every build passed").toBe(true);
}

async function listSecrets(sam) {
  const [open, closed] = [await sam.run(ops.listIncidents), await sam.run(ops.listIncidents, { show: "closed" })];
  return { findings: (await sam.run(ops.listFindings)).items, incidents: [...open.items, ...closed.items] };
}

async function expectSecret(sam, { findings, incidents }, secret, fingerprint, pipelines) {
  const seen = toldOf(pipelines).filter(({ version }) => version.secret === secret);
  const finding = findings.find((one) => one.fingerprint === fingerprint);
  expect(finding?.places ?? 0).toBe(keysOf(seen.filter(({ reason }) => reason === "secret_detected")).length);

  const summary = incidents.find((one) => one.fingerprint === fingerprint);
  if (pipelines.some(({ reported }) => reported.has(secret))) expect(summary).toBeDefined();
  if (!summary) return;
  const { places, exposure, indexes } = await sam.run(ops.getIncident, summary);
  const scanned = seen.filter(({ reason }) => !reason || reason === "secret_detected");
  expect(
    places
      .filter(({ state }) => state === "present")
      .map(nameOf)
      .sort(),
  ).toEqual(keysOf(scanned));
  if (pipelines.some(({ everStored }) => everStored.has(secret))) expect(exposure).toBe("admitted");
  for (const { name, assistant, store } of pipelines) {
    if (![...store.values()].some((version) => version.secret === secret)) continue;
    const doubted = indexes.filter(({ clean }) => !clean).map((index) => index.name);
    expect(doubted).toContainEqual(expect.stringMatching(`^default of ${assistant}(, filled by ${name})?$`));
  }
  // A pipeline that has never scanned a document with the secret knows nothing against another's word that it is gone.
  const doubted = pipelines.flatMap(({ told, found }) =>
    [...told.values()].filter(({ version }) => version.secret === secret && found.has(`${keyOf(version)} ${secret}`)),
  );
  for (const place of places.filter(({ state }) => state === "clean")) {
    expect(keysOf(doubted), `${nameOf(place)} is called clean`).not.toContain(nameOf(place));
  }
}
