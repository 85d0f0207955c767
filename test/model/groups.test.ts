// Random edits, revisions and reviews against a model of the queue's groups. MODEL_SEEDS=200 runs more of them.
import { expect, test } from "vitest";
import * as ops from "../../lib/server/operations.ts";
import { enforce, gated, page, row, upload } from "../support/runs.ts";
import { person, pipeline, useWorkspace } from "../support/workspace.ts";
import { createRandom } from "./world.ts";

useWorkspace();

const SEEDS = Array.from({ length: Number(process.env.MODEL_SEEDS ?? 2) }, (_, index) => index + 1);
const STEPS = 60;
const HOSTS = ["one.example", "two.example", "three.example"];
const SOURCES = { forum: row({ origin: "public" }) };

test.each(SEEDS)("the queue's groups follow the model, seed %i", { timeout: 120_000 }, async (seed) => {
  const random = createRandom(seed);
  const [ci, mia] = [await pipeline("ci", "runs:write"), await person("mia", "maintainer")];
  let allowed = [];
  const edition = (number) => ({
    ...{ number, hosts: HOSTS.filter(() => random.chance(0.6)), isRestricted: number > 0 && random.chance(0.15) },
    ...{ reviewed: [], isResolved: false },
  });
  const documents = [1, 2, 3].map((id) => ({ id, ...edition(0) }));
  const concerns = ({ hosts, isRestricted }) => (isRestricted ? [] : hosts.filter((host) => !allowed.includes(host)));
  const open = (one) => (one.isResolved ? [] : concerns(one).filter((host) => !one.reviewed.includes(host)));
  const itemOf = async ({ id }) => (await mia.run(ops.getEntry, { entry: String(id) })).item;
  const groups = async () => (await mia.run(ops.listGroups)).rows.flat();
  async function send() {
    const pages = documents.map(({ id, number, hosts, isRestricted }) =>
      page("forum", `d${id}`, {
        text: `Edition ${number} of ${id}. ${hosts.map((host) => `https://${host}/a`).join(" ")}`,
        status: isRestricted ? "restricted" : "published",
      }),
    );
    const run = await gated(pages);
    for (const name of ["nightly", "preview"]) await upload(ci, run, { pipeline: name });
  }

  const actions = {
    async edit(one) {
      Object.assign(one, edition(one.number + 1));
      await send();
    },
    async revise() {
      allowed = HOSTS.filter(() => random.chance(0.25));
      await enforce(SOURCES, { allowed_links: allowed.map((host) => `https://${host}/`) });
      await send();
    },
    async resolveGroup() {
      const group = random.pick(await groups());
      if (!group) return;
      await mia.run(ops.resolveGroups, { groups: [group] });
      for (const one of documents) if (open(one).includes(group.name)) one.reviewed.push(group.name);
    },
    async resolveItem(one) {
      await mia.run(ops.resolveItems, { items: [await itemOf(one)] });
      one.isResolved ||= concerns(one).length > 0;
    },
    async reopen(one) {
      await mia.run(ops.reopenItems, { items: [await itemOf(one)] });
      if (one.isResolved && concerns(one).length > 0) Object.assign(one, { reviewed: [], isResolved: false });
    },
  };

  await enforce(SOURCES);
  await send();
  const steps = [];
  for (let step = 0; step < STEPS; step++) {
    const [name, chosen] = [random.pick(Object.keys(actions)), random.pick(documents)];
    steps.push(`${name} ${chosen.id}`);
    await actions[name](chosen);
    for (const one of documents) {
      one.reviewed = one.reviewed.filter((host) => concerns(one).includes(host));
      one.isResolved ||= concerns(one).length > 0 && open(one).length === 0;
      const state = concerns(one).length === 0 ? "clear" : one.isResolved ? "resolved" : "open";
      expect((await itemOf(one)).state, `${one.id} after ${steps}`).toBe(state);
    }
    const listed = (await groups()).flatMap(({ name, size }) => Array(size).fill(name));
    expect(listed.sort(), `after ${steps}`).toEqual(documents.flatMap(open).sort());
  }
});
