import { z } from "zod";
import { dayOf } from "../../core/dates.ts";
import { createDropForesight } from "../../core/hygiene/foresee-drops.ts";
import { THRESHOLDS } from "../../core/hygiene/quality.ts";
import { histogram, type ScaleName, SCALES } from "../../core/hygiene/scales.ts";
import { scopeOf, stageEdit } from "../../core/hygiene/stage-edit.ts";
import { CasualtyForecast, type ClassForecast, reachesHygiene } from "../../core/plan/casualty-forecast.ts";
import type { PlanOptions } from "../../core/plan/create-planner.ts";
import type { PlanStep } from "../../core/plan/plan.ts";
import { applyPolicyEdits } from "../../core/policy/edits.ts";
import { STAGE_SCHEMAS } from "../../core/policy/hygiene.ts";
import { renameInEdit } from "../../core/policy/listed-ids.ts";
import type { Policy } from "../../core/policy/schema.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import { assistantInput, assistantOf, policyOf } from "../assistants/assistant-of.ts";
import type { Db } from "../db/client.ts";
import { defineQuery } from "../operation/define.ts";
import { listQuerySchema, pageOf } from "../operation/list-page.ts";
import { PAGE_SIZE } from "../operation/paging.ts";
import { findMet, type MetSource } from "../plan/known-documents.ts";
import { MAX_PLANNED_DOCUMENTS } from "../plan/make-plan.ts";
import { createEntryPlanner, type PlannedEntry } from "../plan/plan-entries.ts";
import { withRealIds } from "../policy/shown-ids.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";
import { sourceFilterSchema } from "./source-filter.ts";

const draftOf = <Stage extends "quality" | "near_duplicates">(
  stage: Stage,
): z.ZodObject<{
  stage: z.ZodLiteral<Stage>;
  source: typeof sourceFilterSchema;
  assistant: typeof assistantInput;
  pages: typeof listQuerySchema;
  settings: z.ZodOptional<(typeof STAGE_SCHEMAS)[Stage]>;
}> =>
  z.object({
    stage: z.literal(stage),
    source: sourceFilterSchema,
    assistant: assistantInput,
    pages: listQuerySchema,
    settings: z.optional(STAGE_SCHEMAS[stage]),
  });

/** The latest measures as histograms, and what a stage would drop from each class with these settings. */
export const previewStage = defineQuery({
  permission: "run:read",
  input: z.discriminatedUnion("stage", [draftOf("quality"), draftOf("near_duplicates")]),
  async run({ db, actor, input: { stage, source, settings, ...input } }) {
    const assistant = await assistantOf(db, actor, input.assistant);
    const policy = policyOf(await loadStoredPolicy(db), assistant);
    const typed = stageEdit(scopeOf(policy, source), stage, settings);
    const edit = await withRealIds(db, (rename) => renameInEdit(typed, rename));
    const draft = edit.before || edit.after ? applyPolicyEdits(policy, [edit]).policy : policy;
    const hygieneOf = createDropForesight(draft);
    const isShown = (name: string): boolean => !source || sourceKey(name) === sourceKey(source);
    // Near-duplicates and named classes span sources, so the other sources are needed too.
    const needsOthers = stage === "near_duplicates" || !!hygieneOf(source ?? "").settings.quality?.classes;
    const met = await findMet(db, { assistantId: assistant.id });
    const sources = met.filter(({ name }) => isShown(name));
    if (needsOthers) sources.push(...met.filter(({ name }) => !isShown(name)));

    const options = { before: policy, after: draft, key: await loadStoredKey(db), today: dayOf(new Date()) };
    const { planned, isCut } = await planAll(db, assistant.id, sources, options);
    const shown = planned.filter(({ step }) => isShown(step.source));
    const names = new Set(
      shown.flatMap(({ step }) => hygieneOf(step.source).judge.classesOf(step.source, step.id ?? "")),
    );
    const steps = planned.map(({ step }) => step);
    const classes = stage === "quality" ? foreseeCasualties(steps, draft) : foreseeDuplicates(steps, draft);
    const own = classes.filter(({ name }) => names.has(name));
    // On a single page the rows keep their places while a slider moves.
    if (own.length > PAGE_SIZE) own.sort(worstFirst);
    const { rows, paging } = pageOf(own, input.pages, { name: "classes" });
    return {
      documents: planned.length,
      isCut,
      histograms: histogramsOf(shown),
      classes: rows,
      paging,
    };
  },
});

function worstFirst(a: ClassForecast, b: ClassForecast): number {
  const alarm = ({ isOverLimit, mayBeOverLimit }: ClassForecast): number => (isOverLimit ? 2 : mayBeOverLimit ? 1 : 0);
  return alarm(b) - alarm(a) || b.dropped - a.dropped;
}

async function planAll(
  db: Db,
  assistantId: number,
  sources: MetSource[],
  options: PlanOptions,
): Promise<{ planned: PlannedEntry[]; isCut: boolean }> {
  const planEntries = createEntryPlanner(db, assistantId, options);
  const all: PlannedEntry[] = [];
  for (const source of sources) {
    for await (const planned of planEntries(source)) {
      if (all.length === MAX_PLANNED_DOCUMENTS) return { planned: all, isCut: true };
      all.push(planned);
    }
  }
  return { planned: all, isCut: false };
}

function histogramsOf(planned: PlannedEntry[]): Record<ScaleName, number[]> {
  const bars = (Object.keys(SCALES) as ScaleName[]).map((name) => {
    const values = planned.flatMap(({ stored: { document, similarity = 0 } }) => {
      const measures = document.hygiene?.measures;
      return !measures ? [] : name === "floor" ? similarity : measures[THRESHOLDS[name].measure];
    });
    return [name, histogram(SCALES[name], values)];
  });
  return Object.fromEntries(bars);
}

function foreseeCasualties(steps: PlanStep[], policy: Policy): ClassForecast[] {
  const forecast = new CasualtyForecast(policy);
  for (const step of steps) forecast.addForQuality(step);
  return forecast.all();
}

/**
 * Near-duplicate results depend on every other document, so the last run's hold only while no document moves in or out.
 */
function foreseeDuplicates(steps: PlanStep[], policy: Policy): ClassForecast[] {
  const hygieneOf = createDropForesight(policy);
  const isSettled = steps.every(
    ({ move, unknowns }) => (move === "stays_in" || move === "stays_out") && !unknowns?.includes("pending"),
  );
  const forecast = new CasualtyForecast(policy);
  for (const step of steps.filter(reachesHygiene)) {
    const isKnown = isSettled || step.reason === "low_quality" || !hygieneOf(step.source).isCompared(step.id ?? "");
    forecast.add(step, isKnown ? step.reason === "near_duplicate" : undefined);
  }
  return forecast.all();
}
