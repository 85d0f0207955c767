import { PROBLEMS } from "../../core/chunks/problems.ts";
import type { Day } from "../../core/dates.ts";
import type { Db } from "../db/client.ts";
import type { Assistant, IndexAudit, Pipeline } from "../db/generated/client.ts";
import { countOwed, IN_USE } from "../indexes/index-state.ts";
import { loadRunnerTest } from "../runners/runner-pipelines.ts";
import { isTroubled, loadSyncStandings, runnerTrouble } from "../runners/standing.ts";
import type { RunFacts } from "../runs/run-facts.ts";
import { createRunJudge, type RunDoubt } from "./run-doubts.ts";

/** One reason why an index is not known to be in line with the policy. Document counts are capped, like the queue's. */
export type Doubt =
  | RunDoubt
  | { kind: "no_run" | "no_index" | "not_synced" }
  | { kind: "to_remove" | "to_load" | "audit_found" | "audit_unsure"; count: number };

/** The evidence about one pipeline's store. It has no `pipeline` if it was only audited, and no `index` for a mirror. */
export interface StoreStanding {
  index: string | null;
  pipeline?: string;
  lastRun?: RunFacts;
  auditedAt?: string;
  isFilledByRunner?: true;
  doubts: Doubt[];
}

export interface AssistantStanding {
  /** Only an audit can show that an index is not in line. */
  state: "in_line" | "not_in_line" | "not_known";
  stores: StoreStanding[];
  hasRunner?: true;
}

type Audit = Pick<IndexAudit, "indexName" | "pipelineId" | "startedAt" | "counts">;

/** Whether an assistant's indexes are in line with the policy in force, and the evidence. */
export async function loadStanding(db: Db, assistant: Assistant, today: Day): Promise<AssistantStanding> {
  const where = { assistantId: assistant.id };
  const pipelines = await db.pipeline.findMany({ where: { ...where, ...IN_USE }, orderBy: { name: "asc" } });
  const audits: Audit[] = await db.indexAudit.findMany({
    where,
    select: { indexName: true, pipelineId: true, startedAt: true, counts: true },
    orderBy: { indexName: "asc" },
  });
  const judgeRuns = await createRunJudge(db, assistant, today);
  const hasIndex = pipelines.some(({ index }) => index !== null);

  const runners = await db.runner.findMany({ where });
  const isRunners = await loadRunnerTest(db);
  const unsynced = [
    ...runners.filter(runnerTrouble),
    ...(await loadSyncStandings(db, assistant.id)).filter(isTroubled).map(({ runner }) => runner),
  ];

  const stores: StoreStanding[] = [];
  const unclaimed = new Set(audits);
  for (const pipeline of pipelines) {
    const { id, index, name, isLegacy } = pipeline;
    const { lastRun, doubts: ofRuns } = await judgeRuns(pipeline);
    const doubts: Doubt[] = lastRun ? [...ofRuns] : [{ kind: "no_run" }];
    if (index === null) {
      if (isLegacy || !hasIndex) doubts.push({ kind: "no_index" });
      // A mirror is listed only if it has doubts: it just feeds another pipeline, whose runs are the evidence for the
      // index.
      if (doubts.length > 0) stores.push({ index, pipeline: name, lastRun, doubts });
      continue;
    }
    if (unsynced.some(({ destination }) => destination === index)) doubts.push({ kind: "not_synced" });
    const { toPurge, unconfirmed } = await countOwed(db, id);
    if (toPurge > 0) doubts.push({ kind: "to_remove", count: toPurge });
    if (unconfirmed > 0) doubts.push({ kind: "to_load", count: unconfirmed });
    const audit = auditOf(pipeline, pipelines, audits);
    if (audit) unclaimed.delete(audit);
    const auditedAt = audit?.startedAt.toISOString();
    const isFilledByRunner = isRunners(pipeline) || undefined;
    stores.push({
      index,
      pipeline: name,
      lastRun,
      auditedAt,
      isFilledByRunner,
      doubts: [...auditDoubts(audit), ...doubts],
    });
  }
  for (const audit of unclaimed) {
    const isFilled = !audit.pipelineId && pipelines.some(({ index }) => index === audit.indexName);
    const doubts: Doubt[] = isFilled ? auditDoubts(audit) : [...auditDoubts(audit), { kind: "no_run" }];
    if (doubts.length > 0) stores.push({ index: audit.indexName, auditedAt: audit.startedAt.toISOString(), doubts });
  }

  const doubts = stores.flatMap((store) => store.doubts);
  if (doubts.some(({ kind }) => kind === "audit_found")) return { state: "not_in_line", stores };
  return {
    state: hasIndex && doubts.length === 0 ? "in_line" : "not_known",
    stores,
    hasRunner: runners.length > 0 || undefined,
  };
}

/** The audit of a pipeline's store, among those of its assistant. */
export function auditOf<T extends Audit>({ id, index }: Pipeline, pipelines: Pipeline[], audits: T[]): T | undefined {
  const isOnlyFiller = pipelines.filter((one) => one.index === index).length === 1;
  return audits.find(
    ({ indexName, pipelineId }) => indexName === index && (pipelineId === id || (!pipelineId && isOnlyFiller)),
  );
}

export function auditDoubts(audit: Audit | undefined): Doubt[] {
  if (!audit) return [];
  const { problems } = audit.counts;
  // One chunk can have several problems, so their sum would count it twice.
  const count = Math.max(...PROBLEMS.map((problem) => (problem === "no_receipt" ? 0 : (problems[problem] ?? 0))));
  if (count > 0) return [{ kind: "audit_found", count }];
  return problems.no_receipt > 0 ? [{ kind: "audit_unsure", count: problems.no_receipt }] : [];
}
