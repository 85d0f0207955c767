// Random edits, changes, rollbacks and approvals, beside a model in which a change is a list of what its author meant.
import { expect, test } from "vitest";
import { createRandom } from "../../../test/model/world.ts";
import { enforce, row } from "../../../test/support/runs.ts";
import { person, useWorkspace } from "../../../test/support/workspace.ts";
import { blockEdit, flaggedIn, scopeOf } from "../../core/hygiene/stage-edit.ts";
import { flatPolicy } from "../../core/policy/assistants.ts";
import * as op from "../operations.ts";

useWorkspace();

const SEEDS = Array.from({ length: Number(process.env.MODEL_SEEDS ?? 4) }, (_, index) => index + 1);
const STEPS = 80;
const SOURCES = ["faq", "wiki"];

const viewOf = (policy, assistant) => (assistant ? flatPolicy(policy, assistant) : policy);

/** The model of a policy is a set of facts, such as "wiki staff excludes v3". */
function factsOf(policy, assistants) {
  const ofRows = SOURCES.flatMap((name) =>
    assistants.flatMap((assistant) => {
      const view = viewOf(policy, assistant);
      const { owner, exclude = [] } = view.sources[name];
      const blocks = flaggedIn(scopeOf(view, name)).map((text) => `strips ${text}`);
      const facts = [`owner ${owner}`, ...exclude.map((glob) => `excludes ${glob}`), ...blocks];
      return facts.map((fact) => `${name} ${assistant} ${fact}`);
    }),
  );
  return [...ofRows, ...policy.denylist.map((name) => `denies ${name}`)].sort();
}

const withIntents = (facts, intents) =>
  intents.reduce((all, { add = [], drop }) => [...all.filter((fact) => !drop?.test(fact)), ...add], facts).sort();

/** An edit as a form makes it from the policy in force, and what it means. */
function randomEdit({ pick }, policy, assistants, fresh) {
  const [name, assistant] = [pick(SOURCES), pick(assistants)];
  const before = { name, row: viewOf(policy, assistant).sources[name] };
  const set = (fields) => ({
    section: "sources",
    assistant,
    before,
    after: { name, row: { ...before.row, ...fields } },
  });
  const [own, scope, { exclude = [] }] = [`${name} ${assistant}`, scopeOf(policy, name), before.row];
  const [glob, block] = [exclude[0], flaggedIn(scope)[0]];
  const rest = exclude.length > 1 ? exclude.slice(1) : undefined;
  const choices = [
    [set({ exclude: [...exclude, fresh] }), { add: [`${own} excludes ${fresh}`] }],
    glob && [set({ exclude: rest }), { drop: RegExp(`^${own} excludes ${glob}$`) }],
    [set({ owner: fresh }), { drop: RegExp(`^${own} owner `), add: [`${own} owner ${fresh}`] }],
    [blockEdit(scope, fresh, true), { add: assistants.map((one) => `${name} ${one} strips ${fresh}`) }],
    block && [blockEdit(scope, block, false), { drop: RegExp(`^${name} \\w+ strips ${block}$`) }],
    [{ section: "denylist", before: null, after: fresh }, { add: [`denies ${fresh}`] }],
  ];
  return pick(choices.filter(Boolean));
}

test.each(SEEDS)("an approved change does what its author meant, seed %i", { timeout: 120_000 }, async (seed) => {
  const random = createRandom(seed);
  const [ada, sam] = [await person("ada", "admin"), await person("sam", "security")];
  const assistants = seed % 2 ? [undefined] : ["staff", "support"];
  const each = (value) => (assistants[0] ? { assistants: { staff: value, support: value } } : {});
  await enforce(Object.fromEntries(SOURCES.map((name) => [name, row(each({}))])), {
    ...each({ audience: "internal" }),
    hygiene: { boilerplate: [{ text: "footer" }, { text: "header" }] },
  });

  const revisions = [undefined, factsOf(await ada.run(op.getPolicy), assistants)];
  const open = new Map();
  const outcomeOf = ({ intents, whole }) => whole ?? withIntents(revisions.at(-1), intents);
  const changesNothing = (meant) => String(outcomeOf(meant)) === String(revisions.at(-1));
  /** What has been done already is no longer part of a change that is brought up to date. */
  const leftToDo = (intents) => intents.filter((intent) => !changesNothing({ intents: [intent] }));

  for (let step = 0; step < STEPS; step++) {
    const lot = open.size === 0 ? 0 : random.below(100);
    const policy = await ada.run(op.getPolicy);
    const [edit, intent] = randomEdit(random, policy, assistants, `v${step}`);
    const id = open.size > 0 && random.pick([...open.keys()]);
    const [seen, meant] = [id && (await ada.run(op.getChange, { id })), open.get(id)];

    if (lot < 25) {
      open.set((await ada.run(op.proposeChange, { edits: [edit] })).id, { intents: [intent] });
    } else if (lot < 30) {
      const revision = 1 + random.below(revisions.length - 1);
      const rollback = { whole: revisions[revision] };
      if (!changesNothing(rollback)) open.set((await ada.run(op.rollBack, { revision })).id, rollback);
    } else if (lot < 60 && meant.intents) {
      await ada.run(op.proposeChange, { edits: [edit], into: seen });
      meant.intents = [...leftToDo(meant.intents), intent];
    } else if (seen.conflicts.length === 0) {
      await sam.run(op.approveChange, seen);
      revisions.push(outcomeOf(meant));
      open.delete(id);
    } else {
      await expect(sam.run(op.approveChange, seen)).rejects.toMatchObject({ code: "conflict" });
      await ada.run(changesNothing(meant) ? op.withdrawChange : op.refreshChange, seen);
      if (changesNothing(meant)) open.delete(id);
      meant.intents &&= leftToDo(meant.intents);
    }
    expect(factsOf(await ada.run(op.getPolicy), assistants), `step ${step}`).toEqual(revisions.at(-1));
  }
  expect(revisions.length).toBeGreaterThan(5);
});
