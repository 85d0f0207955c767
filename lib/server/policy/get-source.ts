import { z } from "zod";
import { dayOf } from "../../core/dates.ts";
import { isWildcard, matchesWildcard, sourceKey } from "../../core/policy/source-names.ts";
import { can } from "../../permissions.ts";
import { assistantInput, assistantOf, policyOf } from "../assistants/assistant-of.ts";
import type { Db } from "../db/client.ts";
import { loadVisibility } from "../documents/visibility.ts";
import { peopleWho } from "../notices/recipients.ts";
import { defineQuery } from "../operation/define.ts";
import { beforeSchema } from "../operation/paging.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadSurvey } from "../surveys/load-survey.ts";
import { renameInSummary, type SourceSummary, summarizeSources } from "./list-sources.ts";
import { loadRowHistory } from "./row-history.ts";
import { withShownIds } from "./shown-ids.ts";
import { loadSourceChanges } from "./source-changes.ts";
import { loadSourceDocuments } from "./source-documents.ts";
import { loadSourceFindings } from "./source-findings.ts";

const NAMES_SHOWN = 30;

/**
 * All that a source's page shows. Every name has a page, since the policy also applies to sources that no run has seen.
 */
export const getSource = defineQuery({
  permission: "console:use",
  input: z.object({ name: z.string().min(1).max(4000), assistant: assistantInput, before: beforeSchema }),
  async run({ db, actor, input }) {
    const assistant = await assistantOf(db, actor, input.assistant);
    const key = sourceKey(input.name);
    const all = await summarizeSources(db, assistant, input.name, { actor });
    const summary = all.find(({ name }) => sourceKey(name) === key) as SourceSummary;
    const policy = policyOf(await loadStoredPolicy(db), assistant);
    const met = await db.source.findFirst({
      where: { assistantId: assistant.id, key },
      select: { id: true, key: true, lastRunNumber: true },
    });
    const mayReadRuns = can(actor, "run:read");
    const matched = isWildcard(summary.name)
      ? all.filter(({ name }) => !isWildcard(name) && matchesWildcard(summary.name, name))
      : [];

    return {
      ...(await withShownIds(db, actor, (rename) => renameInSummary(summary, rename))),
      today: dayOf(new Date()),
      history: await loadRowHistory(db, actor, assistant.id, summary, input.before),
      /** Of the known sources that a wildcard matches, those that it refuses and those that have a row of their own. */
      covered: some(matched.filter(({ refusedBy }) => refusedBy === summary.name)),
      exempt: some(matched.filter(({ row, refusedBy }) => row && !refusedBy)),
      /** Undefined until a run has seen the source. */
      documents: met ? await loadSourceDocuments(db, met, await loadVisibility(db, actor)) : undefined,
      findings: met && mayReadRuns ? await loadSourceFindings(db, met.id) : undefined,
      waivers: policy.waivers.filter(({ source }) => sourceKey(source) === key).length,
      survey: await loadSurvey(db, summary.name, summary.row, Object.values(policy.sources)),
      changes: await loadSourceChanges(db, summary.name),
      /** The reviewers' names, for a viewer who may not see runs and findings. */
      whomToAsk: mayReadRuns ? undefined : await reviewers(db),
    };
  },
});

function some(sources: SourceSummary[]): { names: string[]; total: number } {
  return { names: sources.slice(0, NAMES_SHOWN).map(({ name }) => name), total: sources.length };
}

async function reviewers(db: Db): Promise<string[]> {
  return (await peopleWho(db, "queue:review")).map(({ name }) => name).sort();
}
