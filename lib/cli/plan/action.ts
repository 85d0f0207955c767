import { loadKey } from "../../build/load-key.ts";
import { loadPolicy } from "../../build/load-policy.ts";
import { type ExactPlan, runPlan } from "../../build/run-plan.ts";
import { headline, LISTED_LABELS, MOVE_LABELS, whyOut } from "../../core/plan/describe-plan.ts";
import { MOVES } from "../../core/plan/plan.ts";
import { EXIT, grouped, print } from "../output.ts";
import type { PlanFlags } from "../plan.ts";
import { chooseDay, inputSettings } from "../settings.ts";

const SHOWN = 20;

export async function plan(before: string, after: string, inputs: string[], flags: PlanFlags): Promise<number> {
  const made = await runPlan({
    inputs,
    before: loadPolicy(before),
    after: loadPolicy(after),
    today: chooseDay(flags),
    ...inputSettings(flags),
    workers: flags.workers,
    key: loadKey(),
  });
  const { counts, reworded, groups, documents, failures } = made;
  const json = { format: 1, counts, reworded, groups, documents, failures };
  for (const line of flags.json ? [JSON.stringify(json)] : summarize(made)) print(line);
  return failures.length > 0 ? EXIT.failed : EXIT.passed;
}

function summarize(made: ExactPlan): string[] {
  const groups = made.groups.map(({ source, move, count, ...standing }) =>
    `${grouped(count).padStart(9)}  ${MOVE_LABELS[move].padEnd(9)}  ${source}  ${whyOut(standing)}`.trimEnd(),
  );
  const lists = MOVES.flatMap((move) => {
    const documents = made.documents.filter((document) => document.move === move);
    const lines = documents.map(({ source, id, reason }) => `${source}: ${id}${reason ? ` (${reason})` : ""}`);
    return section(LISTED_LABELS[move], lines);
  });
  const failures = made.failures.map(({ message }) => message);
  return [
    `${headline(made)}.`,
    ...section("By source", groups),
    ...lists,
    ...section("A build under the new policy would fail", failures),
  ];
}

function section(heading: string, lines: string[]): string[] {
  if (lines.length === 0) return [];
  const more = lines.length > SHOWN ? [`and ${grouped(lines.length - SHOWN)} more; see --json`] : [];
  return ["", `${heading}:`, ...[...lines.slice(0, SHOWN), ...more].map((line) => `  ${line}`)];
}
