import { InputError } from "../core/errors.ts";
import type { GateOptions } from "../core/gate/create-gate.ts";
import { sha256 } from "../core/key.ts";
import type { PlanOptions } from "../core/plan/create-planner.ts";
import { moveOf, type Plan, PlanTally } from "../core/plan/plan.ts";
import { createStandingOf } from "../core/plan/standing.ts";
import { historyKey } from "../core/run/purge.ts";
import type { Notice } from "../core/run/report.ts";
import { Reporter } from "../core/run/reporter.ts";
import { inspectInput } from "../sources/read-input.ts";
import { inputName } from "../sources/read-text.ts";
import { admittedOf, type Decided } from "./batches/decided.ts";
import type { Workers } from "./batches/run-task.ts";
import { decideInputs } from "./decide-inputs.ts";
import { dropNearDuplicates } from "./drop-near-duplicates.ts";
import { type InputOptions, RunInputs } from "./run-inputs.ts";

export type RunPlanOptions = PlanOptions & InputOptions & { workers?: Workers };

export interface ExactPlan extends Plan {
  /** What would fail a build under the new policy. */
  failures: Notice[];
}

/** Gates the inputs under each policy in turn, and compares. It has the text, so nothing is estimated. */
export async function runPlan({ before, after, ...options }: RunPlanOptions): Promise<ExactPlan> {
  for (const input of options.inputs.filter((input) => inspectInput(input).kind === "stream")) {
    throw new InputError({ file: inputName(input) }, "a plan reads its input twice; save it to a file first");
  }
  const admitted = new Map<string, string>();
  for await (const { document, wording } of decideAll({ ...options, policy: before })) {
    if (wording) admitted.set(historyKey(document), wording);
  }

  const tally = new PlanTally();
  const standingOf = createStandingOf(after, options.today);
  const reporter = new Reporter({ ...options, policy: after });
  for await (const { document, verdict, wording } of decideAll({ ...options, policy: after })) {
    const { facts, hold } = verdict;
    const earlier = admitted.get(historyKey(document));
    const standing = standingOf(document, hold);
    const move = moveOf(earlier !== undefined, standing);
    const reworded = move === "stays_in" && wording !== earlier;
    tally.add({ source: facts.source, id: facts.id, move, reworded, ...standing });
    reporter.observe(document, verdict);
  }
  return { ...tally.plan(), failures: reporter.conclude(true).failures };
}

/** `wording` is of an admitted document: a hash of its title and text. */
async function* decideAll(
  options: Omit<RunPlanOptions, "before" | "after"> & GateOptions,
): AsyncGenerator<Decided & { wording?: string }> {
  const inputs = new RunInputs(options);
  const batches = decideInputs(inputs, { ...options, discloses: false, proposesEverywhere: false });
  for await (const { decided, bytes } of dropNearDuplicates(batches, options.policy, inputs.sightings)) {
    for (const one of decided) {
      const admitted = one.admission && admittedOf(one.admission, bytes);
      yield { ...one, wording: admitted && sha256(JSON.stringify([admitted.title, admitted.receipt.content_hash])) };
    }
  }
}
