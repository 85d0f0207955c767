import { type Day, dayOf, daysBetween } from "../../core/dates.ts";
import { diffPolicies } from "../../core/policy/edits.ts";
import { createRowFinder } from "../../core/policy/find-row.ts";
import { isInForce } from "../../core/policy/waivers.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import { policyOf } from "../assistants/assistant-of.ts";
import { inChunks } from "../db/bulk.ts";
import type { Db } from "../db/client.ts";
import type { Assistant, Pipeline } from "../db/generated/client.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { BEING_DELETED, RUN_FACTS, type RunFacts, toRunFacts } from "../runs/run-facts.ts";
import { FRESH_RUN_DAYS } from "./periods.ts";

/** Why a run does not show that its index is in line with the policy. */
export type RunDoubt = { run: RunFacts } & (
  | { kind: "failed" | "unfinished" | "behind" | "old" | "partial" | "not_listed" | "waiver_expired" }
  | { kind: "review_overdue"; source: string }
);

type RunJudge = (pipeline: Pipeline) => Promise<{ lastRun?: RunFacts; doubts: RunDoubt[] }>;

/**
 * Judges a pipeline by its last run, and by each earlier run that is still its latest for some source. Gives one doubt
 * of each kind, from the newest run that has it.
 */
export async function createRunJudge(db: Db, assistant: Assistant, today: Day): Promise<RunJudge> {
  const policy = policyOf(await loadStoredPolicy(db), assistant);
  const findRow = createRowFinder(policy);
  const isAllowed = (source: string): boolean => (findRow(source)?.row.decision ?? "refused") !== "refused";
  const isOverdue = (source: string): boolean => (findRow(source)?.row.review_by ?? today) < today;
  const expired = policy.waivers.filter((waiver) => !isInForce(waiver, today));

  // A revision that changed only another assistant's rows leaves this one's runs as good as they were.
  const differs = new Map([[policy.revision, false]]);
  async function isBehind(revision: number): Promise<boolean> {
    if (!differs.has(revision))
      differs.set(revision, diffPolicies(policyOf(await loadStoredPolicy(db, revision), assistant), policy).length > 0);
    return differs.get(revision) === true;
  }

  return async ({ id: pipelineId, index, isWhole }) => {
    const runs = await runsThatStand(db, pipelineId);
    const readWhole = new Set(runs.flatMap(({ run, sources }) => (run.partial ? [] : sources)));
    const doubts: RunDoubt[] = [];
    const lacks = (kind: RunDoubt["kind"]): boolean => !doubts.some((doubt) => doubt.kind === kind);
    for (const [at, { run, day, warnings, sources: read }] of runs.entries()) {
      const sources = read.filter(isAllowed);
      if (at > 0 && sources.length === 0 && run.ok && run.complete) continue;
      const keys = new Set(sources.map(sourceKey));
      const found = {
        failed: !run.ok,
        unfinished: !run.complete || (at === 0 && !isWhole),
        behind: lacks("behind") && (await isBehind(run.revision)),
        old: daysBetween(dayOf(new Date(run.sentAt)), today) > FRESH_RUN_DAYS,
        partial: index !== null && sources.some((source) => !readWhole.has(source)),
        not_listed: warnings.some(({ code, source }) => code === "not_listed" && keys.has(sourceKey(source ?? ""))),
        waiver_expired: expired.some((waiver) => isInForce(waiver, day) && keys.has(sourceKey(waiver.source))),
      };
      for (const kind of Object.keys(found) as (keyof typeof found)[])
        if (found[kind] && lacks(kind)) doubts.push({ kind, run });
      const source = sources.find(isOverdue);
      if (source !== undefined && lacks("review_overdue")) doubts.push({ kind: "review_overdue", run, source });
    }
    return { lastRun: runs[0]?.run, doubts };
  };
}

/** `sources` are those for which this run is its pipeline's latest. */
type StandingRun = { run: RunFacts; day: Day; warnings: Columns.Notices; sources: string[] };

/** A pipeline's last run, then the earlier runs that are still its latest for some source, newest first. */
export async function runsThatStand(db: Db, pipelineId: string): Promise<StandingRun[]> {
  const select = { ...RUN_FACTS, day: true, warnings: true };
  const last = await db.run.findFirst({
    where: { pipelineId, NOT: BEING_DELETED },
    orderBy: { number: "desc" },
    select: { number: true },
  });
  if (!last) return [];
  const counts = await db.sourceCount.findMany({
    where: { latest: true, run: { pipelineId } },
    select: { runNumber: true, source: { select: { name: true } } },
  });
  const sources = new Map<number, string[]>([[last.number, []]]);
  for (const { runNumber, source } of counts) {
    if (!sources.has(runNumber)) sources.set(runNumber, []);
    sources.get(runNumber)?.push(source.name);
  }
  const runs: StandingRun[] = [];
  for (const numbers of inChunks([...sources.keys()])) {
    for (const { day, warnings, ...run } of await db.run.findMany({ where: { number: { in: numbers } }, select }))
      runs.push({ run: toRunFacts(run), day, warnings, sources: sources.get(run.number) ?? [] });
  }
  return runs.sort((a, b) => b.run.number - a.run.number);
}
