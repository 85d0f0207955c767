import { z } from "zod";
import { dayOf } from "../../core/dates.ts";
import { assistantNames, writtenPolicy } from "../../core/policy/assistants.ts";
import { createRowFinder, type RowFinder } from "../../core/policy/find-row.ts";
import { type Rename, renameInRow } from "../../core/policy/listed-ids.ts";
import { DECISIONS, sourceNameSchema, type SourceRow } from "../../core/policy/schema.ts";
import { isWildcard, sourceKey } from "../../core/policy/source-names.ts";
import { assistantInput, assistantOf, assistantsInForce, writtenPolicyOf } from "../assistants/assistant-of.ts";
import type { Actor } from "../auth/actor.ts";
import type { Db } from "../db/client.ts";
import type { Assistant } from "../db/generated/client.ts";
import { found } from "../errors.ts";
import { sourcesMet } from "../ledger/sources.ts";
import { defineQuery } from "../operation/define.ts";
import { beforeSchema, PAGE_SIZE } from "../operation/paging.ts";
import { latestRevision, loadStoredPolicy } from "../revisions/load-policy.ts";
import { type Discovered, loadDiscovered, maySeeLabel } from "../runners/discovered.ts";
import { loadRecoveries, type Recovery } from "../tasks/recovery.ts";
import { loadApprovals } from "./row-history.ts";
import { withShownIds } from "./shown-ids.ts";

/** What is decided about a source for one assistant. */
export interface SourceDecision {
  /** The flat row that governs the source. Without one, the source is denied. */
  row?: SourceRow;
  /** Set where that row is a wildcard's rather than its own. */
  refusedBy?: string;
}

export interface SourceSummary extends SourceDecision {
  name: string;
  /** What is decided for each of the other assistants. */
  others: (SourceDecision & { assistant: string })[];
  /** The counts from the latest run that saw the source. */
  counts?: { read: number; admitted: number; hasFailed?: true };
  /** The documents that its latest survey counted. */
  surveyed?: number;
  /** The request for it that is waiting, if any. */
  requestId?: number;
  /** Set once the source has been mined. */
  recovery?: Recovery;
  /** The source's name at its service, if the viewer may see that. */
  label?: string;
  /** The sync state, if a runner offers the source. */
  sync?: Discovered["sync"];
}

/**
 * The sources that have a row, those that runs, runners, surveys or waiting requests have seen, and `also`. The ones
 * that nobody has reviewed come first.
 */
export async function summarizeSources(
  db: Db,
  assistant?: Assistant,
  also?: string,
  viewer?: { actor: Actor; typed?: string },
): Promise<SourceSummary[]> {
  const policy = await loadStoredPolicy(db);
  const chosen = assistant ?? found((await assistantsInForce(db))[0], "assistant");
  const findRow = createRowFinder(writtenPolicyOf(policy, chosen));
  const others = assistantNames(policy)
    .filter((name) => name !== chosen.name)
    .map((name) => [name, createRowFinder(writtenPolicy(policy, name))] as const);
  const met = new Map((await sourcesMet(db, chosen.id)).map((source) => [sourceKey(source.name), source]));
  const surveys = await db.survey.findMany({ select: { sourceKey: true, name: true, documents: true } });
  const surveyed = new Map(surveys.map((survey) => [survey.sourceKey, survey.documents]));
  const waiting = await db.change.findMany({
    where: { state: "open", requestedSource: { not: null }, requestedFor: policy.assistants ? chosen.name : null },
    select: { id: true, requestedSource: true },
  });
  const requests = new Map(waiting.map(({ id, requestedSource }) => [sourceKey(requestedSource ?? ""), id]));
  const recoveryOf = await loadRecoveries(db);
  const discovered = await loadDiscovered(db, chosen.id);

  // Another assistant's wildcard is no source that this one could ask for.
  const listed = Object.keys(policy.sources).filter((name) => !isWildcard(name) || findRow(name)?.name === name);
  // Of several spellings of a name, the last is kept.
  const asked = [also, ...waiting.map(({ requestedSource }) => requestedSource)].flatMap((name) => name ?? []);
  const names = [...asked, ...[...discovered.values(), ...surveys, ...met.values()].map(({ name }) => name), ...listed];
  const summaries = [...new Map(names.map((name) => [sourceKey(name), name]))].map(([key, name]) => {
    const counts = met.get(key);
    const decision = decisionOn(name, findRow);
    const { label, sync } = discovered.get(key) ?? {};
    const isAllowed = (decision.row?.decision ?? "refused") !== "refused";
    return {
      name,
      label: label && viewer && maySeeLabel(viewer.actor, label, isAllowed, viewer.typed) ? label : undefined,
      sync,
      ...decision,
      others: others.map(([assistant, findTheirs]) => ({ assistant, ...decisionOn(name, findTheirs) })),
      counts: counts && {
        read: counts.read,
        admitted: counts.admitted,
        hasFailed: isAllowed ? counts.hasFailed : undefined,
      },
      surveyed: surveyed.get(key),
      requestId: requests.get(key),
      recovery: recoveryOf(name),
    };
  });
  return summaries.sort((a, b) => Number(!!a.row) - Number(!!b.row) || a.name.localeCompare(b.name));
}

/** The summary with the listed ids of each assistant's row renamed. */
export function renameInSummary(summary: SourceSummary, rename: Rename): SourceSummary {
  const renamed = <Some extends SourceDecision>(one: Some): Some => ({
    ...one,
    row: one.row && renameInRow(one.row, summary.name, rename),
  });
  return { ...renamed(summary), others: summary.others.map(renamed) };
}

function decisionOn(name: string, findRow: RowFinder): SourceDecision {
  const governing = findRow(name);
  const isCovered = governing !== undefined && sourceKey(governing.name) !== sourceKey(name);
  return { row: governing?.row, refusedBy: isCovered ? governing.name : undefined };
}

/**
 * Whether a change could add a row that allows this source. A run may have seen a name that is not valid in a policy.
 */
function isDecidable(name: string): boolean {
  return !isWildcard(name) && sourceNameSchema.safeParse(name).data === name;
}

const NEVER_DUE = "9999-12-31";
const SORT_VALUES = {
  name: ({ name }) => name,
  decision: ({ row }) => row?.decision ?? "",
  admitted: ({ counts }) => counts?.admitted ?? -1,
  owner: ({ row }) => row?.owner ?? "",
  review: ({ row }) => (row && row.decision !== "refused" ? row.review_by : NEVER_DUE),
} satisfies Record<string, (source: SourceSummary) => string | number>;
const SORTS = Object.keys(SORT_VALUES) as (keyof typeof SORT_VALUES)[];

const filterSchema = z.object({
  assistant: assistantInput,
  /** A part of the name, of the label, of the owner or of the wildcard that covers it. */
  q: z.string().default(""),
  decision: z.enum(["unreviewed", ...DECISIONS]).optional(),
});

function matching(sources: SourceSummary[], { q, decision }: z.output<typeof filterSchema>): SourceSummary[] {
  const wanted = q.trim().toLowerCase();
  return sources.filter(
    ({ name, label, row, refusedBy }) =>
      (!decision || (row?.decision ?? "unreviewed") === decision) &&
      [name, label, row?.owner, refusedBy].some((text) => text?.toLowerCase().includes(wanted)),
  );
}

function sorted(sources: SourceSummary[], by: keyof typeof SORT_VALUES, direction: 1 | -1): SourceSummary[] {
  return sources.toSorted((a, b) => {
    const [first, second] = [SORT_VALUES[by](a), SORT_VALUES[by](b)];
    return direction * (typeof first === "number" ? first - Number(second) : first.localeCompare(String(second)));
  });
}

/** One page of the sources that match a filter. `before` is how many come before it. */
export const listSources = defineQuery({
  permission: "console:use",
  input: filterSchema.extend({
    sort: z.enum(SORTS).optional(),
    order: z.enum(["asc", "desc"]).optional(),
    before: beforeSchema,
  }),
  async run({ db, actor, input: { sort, order, before = 0, ...filter } }) {
    const assistant = await assistantOf(db, actor, filter.assistant);
    // Read first, so that no row is older than the revision that it is shown under.
    const revision = await latestRevision(db);
    const all = await summarizeSources(db, assistant, undefined, { actor, typed: filter.q });
    const matches = matching(all, filter);
    const end = before + PAGE_SIZE;
    const page = (sort ? sorted(matches, sort, order === "desc" ? -1 : 1) : matches).slice(before, end);
    const approvalOf = await loadApprovals(db, assistant.id, page);
    const shown = await withShownIds(db, actor, (rename) => page.map((one) => renameInSummary(one, rename)));
    return {
      sources: shown.map((one) => ({ ...one, approval: approvalOf(one), isDecidable: isDecidable(one.name) })),
      filter: { q: filter.q, decision: filter.decision },
      skipped: before,
      next: end < matches.length ? end : undefined,
      /** Counts all sources, whatever the filter. */
      total: all.length,
      allowed: all.filter(({ row }) => row && row.decision !== "refused").length,
      matches: matches.length,
      decidable: matches.filter(({ name }) => isDecidable(name)).length,
      revision,
      today: dayOf(new Date()),
    };
  },
});

/** Every source that matches a filter and can be decided, for selecting them all. */
export const listSourceNames = defineQuery({
  permission: "console:use",
  input: filterSchema,
  async run({ db, actor, input }) {
    const all = await summarizeSources(db, await assistantOf(db, actor, input.assistant), undefined, {
      actor,
      typed: input.q,
    });
    return matching(all, input)
      .map(({ name }) => name)
      .filter(isDecidable);
  },
});
