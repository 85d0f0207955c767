import { z } from "zod";
import { denyMarkersOf } from "../../core/policy/deny-markers.ts";
import { DECISION_VERBS } from "../../core/policy/describe.ts";
import { createEntryFinder, type PolicyEdit, type SourceEntry } from "../../core/policy/edits.ts";
import { line } from "../../core/policy/fields.ts";
import {
  type Audience,
  flatRowSchema,
  MAX_SOURCES,
  sourceNameSchema,
  type SourceRow,
} from "../../core/policy/schema.ts";
import { same } from "../../core/policy/same.ts";
import { isWildcard, sourceKey } from "../../core/policy/source-names.ts";
import { statusKeysFor } from "../../core/policy/statuses.ts";
import { plural } from "../../core/plural.ts";
import { requireAssistant } from "../assistants/assistant-of.ts";
import { noteSchema } from "../changes/change-rules.ts";
import { auditProposal, openChange } from "../changes/open-change.ts";
import { Refusal } from "../errors.ts";
import { defineCommand } from "../operation/define.ts";
import { parseInput } from "../operation/parse-input.ts";
import { unscreened } from "../operation/screening.ts";
import { loadStoredPolicy, revisionSchema } from "../revisions/load-policy.ts";

const { decision, condition, owner, review_by, statuses, include, deny_markers, url_template, on_secret } =
  flatRowSchema.shape;

/** A field that is left out keeps each row's current value. */
const termsSchema = z.object({
  decision,
  condition,
  /** Why the sources are refused. */
  refusal: noteSchema.optional(),
  statuses,
  include,
  /** Markers to deny besides those that each row denies. */
  deny_markers,
  url_template,
  on_secret,
  owner: owner.optional(),
  review_by: review_by.optional(),
});

const nameSchema = sourceNameSchema.refine((name) => !isWildcard(name), "must name one source, without a wildcard");

/** Gives many sources one decision, in one change. */
export const decideSources = defineCommand({
  permission: "change:propose",
  maxBodyBytes: 8 * 1024 * 1024,
  input: termsSchema.extend({
    // `checkEdits` screens these names.
    sources: unscreened(z.array(nameSchema).min(1).max(MAX_SOURCES)),
    /** The assistants to decide for, if the policy names any. */
    assistants: z.array(line(64)).min(1, "choose at least one").max(100).optional(),
    /** The revision that the author saw. A row that has been altered since is a conflict. */
    revision: revisionSchema,
    reason: noteSchema.optional(),
  }),
  async run({ tx, actor, input: { sources, assistants, revision, reason, ...terms } }) {
    const policy = await loadStoredPolicy(tx);
    const [findSeen, findPresent] = [
      createEntryFinder(await loadStoredPolicy(tx, revision)),
      createEntryFinder(policy),
    ];
    const names = [...new Map(sources.map((name) => [sourceKey(name), name])).values()];
    const edits: (PolicyEdit<"sources"> & { after: SourceEntry })[] = [];
    for (const named of new Set(assistants ?? [undefined])) {
      const chosen = await requireAssistant(tx, named);
      const assistant = (policy.assistants && chosen.name) ?? undefined;
      const audience = policy.assistants?.[assistant ?? ""]?.audience;
      for (const name of names) {
        const lookup = { section: "sources", assistant, before: null, after: { name } } as PolicyEdit;
        const before = findSeen(lookup) as SourceEntry | null;
        const after = { name: before?.name ?? name, row: decidedRow(before?.row, terms, audience) };
        if (!same(findPresent(lookup), after)) edits.push({ section: "sources", assistant, before, after });
      }
    }
    const count = new Set(edits.map(({ after }) => sourceKey(after.name))).size;
    const reached = [...new Set(edits.flatMap(({ assistant }) => assistant ?? []))].join(", ");
    const title = `${DECISION_VERBS[terms.decision]} ${plural(count, "source")}${reached && ` for ${reached}`}`;
    return openChange(tx, actor, { edits, reason, title: edits.length > 1 ? title : undefined });
  },
  audit: auditProposal,
});

/** A condition, a reason and a review date belong to a decision, so they stay for as long as it does. */
function decidedRow(
  earlier: SourceRow | undefined,
  terms: z.output<typeof termsSchema>,
  audience?: Audience,
): SourceRow {
  const { decision } = terms;
  const kept = earlier?.decision === decision ? earlier : undefined;
  const owner = earlier?.owner ?? terms.owner;
  const review_by = kept?.review_by ?? terms.review_by ?? earlier?.review_by;
  if (owner === undefined || review_by === undefined) {
    throw new Refusal("invalid", "Give an owner and a review date, since a selected source has no row of its own yet.");
  }
  const reason = (decision === "refused" ? terms.refusal : undefined) ?? kept?.reason;
  if (decision === "refused" && reason === undefined && !kept) {
    throw new Refusal("invalid", "Give a reason for the refusal.");
  }
  const typed = Object.entries(terms.condition ?? {}).filter(([, value]) => value !== undefined);
  return parseInput(flatRowSchema, {
    ...earlier,
    ...{ decision, owner, review_by, reason },
    condition: decision === "conditional" ? { ...kept?.condition, ...Object.fromEntries(typed) } : kept?.condition,
    ...(terms.statuses && statusKeysFor(terms.statuses)),
    ...(terms.include && { include: terms.include }),
    ...(terms.deny_markers && {
      deny_markers: [...new Set([...denyMarkersOf(earlier, audience), ...terms.deny_markers])],
    }),
    ...(terms.url_template && { url_template: terms.url_template }),
    ...(terms.on_secret && { on_secret: terms.on_secret === "hold" ? "hold" : undefined }),
  });
}
