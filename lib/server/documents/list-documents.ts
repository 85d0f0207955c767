import { z } from "zod";
import { REASONS } from "../../core/gate/reasons.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import { assistantInput, assistantOf, assistantsInForce, policyOf } from "../assistants/assistant-of.ts";
import { HELD, reasonIn } from "../ledger/outcomes.ts";
import { defineQuery } from "../operation/define.ts";
import { beforeSchema, PAGE_SIZE, toPage } from "../operation/paging.ts";
import { policyShownTo } from "../policy/shown-policy.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { findDocuments, querySchema } from "../search/find-documents.ts";
import { browseDocuments } from "./browse-documents.ts";
import { type DocumentRow, toDocumentRow } from "./document-row.ts";
import { exclusionsOf } from "./exclusions.ts";
import type { SeenDocument } from "./load-documents.ts";
import { sourceStanding } from "./source-standing.ts";
import { loadVisibility, sourceIdsOf } from "./visibility.ts";

const OUTCOMES: Columns.Outcome[] = ["admitted", "projected", "changed", ...HELD];

/** The documents that a search finds, or without `q` all of an assistant's, as the filters narrow them. */
export const listDocuments = defineQuery({
  permission: "console:use",
  input: z.object({
    q: querySchema.optional(),
    source: querySchema.optional(),
    reason: z.enum(REASONS).optional(),
    show: z.enum(["in", "out"]).optional(),
    before: beforeSchema,
    assistant: assistantInput,
  }),
  async run({ db, actor, input: { q, source, reason, show, before, assistant: named } }) {
    const assistant = await assistantOf(db, actor, named);
    const visibility = await loadVisibility(db, actor);
    const outcomes = OUTCOMES.filter(visibility.mayList)
      .filter((outcome) => !reason || outcome === reason)
      .filter((outcome) => !show || (reasonIn(outcome) ? "out" : "in") === show)
      // Files that are not documents are left out, to match the counts of held documents that link here.
      .filter((outcome) => outcome !== "not_a_document" || !show || !!reason || !!q);
    const met = await db.source.findMany({
      where: { assistantId: assistant.id },
      orderBy: { key: "asc" },
      select: { id: true, key: true, name: true },
    });
    const key = source ? sourceKey(source) : undefined;

    const found = q
      ? await findDocuments(db, visibility, q, key ? await sourceIdsOf(db, [key]) : undefined)
      : undefined;
    const sourceId = key ? (met.find((one) => one.key === key)?.id ?? 0) : undefined;
    const browsing = { assistantId: assistant.id, sourceId, outcomes };
    const passes = ({ source, decisions }: SeenDocument): boolean => {
      const own = decisions.find(({ assistantId, ending }) => assistantId === assistant.id && !ending);
      return (!key || sourceKey(source) === key) && (!(reason || show) || (!!own && outcomes.includes(own.outcome)));
    };
    const rows: DocumentRow[] = [];
    // Results are in order of relevance, so their page starts once the cursor's document has gone by.
    let hasStarted = !found || before === undefined;
    for await (const one of found?.documents ?? browseDocuments(db, visibility, { ...browsing, after: before ?? 0 })) {
      if (!hasStarted) hasStarted = one.number === before;
      else if ((!found || passes(one)) && rows.push(toDocumentRow(one, assistant, visibility)) > PAGE_SIZE) break;
    }

    const linked = found?.unmet?.source?.name;
    const standings = [];
    if (linked)
      for (const one of await assistantsInForce(db)) standings.push(await sourceStanding(db, actor, one, linked));
    return {
      ...toPage(rows, ({ number }) => number),
      isCut: found?.isCut ?? false,
      unmet: found?.unmet && { ...found.unmet, standings },
      /** If a search found nothing: the patterns that would exclude a document with the query as its id. */
      exclusions:
        q && rows.length === 0
          ? exclusionsOf(await policyShownTo(db, actor, policyOf(await loadStoredPolicy(db), assistant)), q, key)
          : [],
      /** What the policy says of the source that the list is filtered to. */
      standing: source ? await sourceStanding(db, actor, assistant, source) : undefined,
      sources: met.map(({ name }) => visibility.unmarked(name)),
      reasons: HELD.filter(visibility.mayList),
      limits: visibility.limits,
    };
  },
});
