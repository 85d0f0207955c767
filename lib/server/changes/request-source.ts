import { z } from "zod";
import { addDays, dayOf } from "../../core/dates.ts";
import { line, NO_OWNER } from "../../core/policy/fields.ts";
import { createRowFinder } from "../../core/policy/find-row.ts";
import { same } from "../../core/policy/same.ts";
import { flatRowSchema, sourceNameSchema } from "../../core/policy/schema.ts";
import { isWildcard } from "../../core/policy/source-names.ts";
import { ADMISSIBLE_STATUSES, statusesOf, statusKeysFor } from "../../core/policy/statuses.ts";
import { REVIEW_INTERVAL_DAYS } from "../../core/run/run-rules.ts";
import { assistantInput, writtenPolicyOf, requireAssistant } from "../assistants/assistant-of.ts";
import { Refusal } from "../errors.ts";
import { putOnRequest } from "../exports/attach-export.ts";
import { defineCommand } from "../operation/define.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { noteSchema } from "./change-rules.ts";
import { auditProposal, openChange } from "./open-change.ts";

/** A request is a change that would allow one source for one assistant. Whoever decides it may narrow or refuse it. */
export const requestSource = defineCommand({
  permission: "source:request",
  input: z.object({
    source: sourceNameSchema.refine((name) => !isWildcard(name), "must name one source, without a wildcard"),
    assistant: assistantInput,
    reason: noteSchema,
    owner: line(200).optional(),
    /** The statuses to admit, besides those that the row already admits. */
    statuses: z.array(z.enum(ADMISSIBLE_STATUSES)).max(ADMISSIBLE_STATUSES.length).default([]),
    /** The only ids that are wanted, besides those that the row already includes. */
    include: flatRowSchema.shape.include,
    url_template: flatRowSchema.shape.url_template,
    /** The id of a dropped export, from which the source is to be read. */
    export: z.uuid().optional(),
  }),
  async run({ tx, actor, input }) {
    const policy = await loadStoredPolicy(tx);
    const chosen = await requireAssistant(tx, input.assistant);
    const assistant = (policy.assistants && chosen.name) ?? undefined;
    const governing = createRowFinder(writtenPolicyOf(policy, chosen))(input.source);
    const before = governing && !isWildcard(governing.name) ? governing : null;
    const name = before?.name ?? input.source;
    const subject = assistant === undefined ? name : `${name} for ${assistant}`;
    const present = statusesOf(before?.row ?? { requires_published: true });
    // A request only adds. Listing some ids of a source that is allowed whole would purge the rest.
    const hasAllIds = before?.row.decision === "allow" && !before.row.include;
    const asked = {
      ...(input.statuses.some((one) => !present.includes(one)) && statusKeysFor([...present, ...input.statuses])),
      ...(input.include && !hasAllIds && { include: [...new Set([...(before?.row.include ?? []), ...input.include])] }),
      ...(input.url_template && { url_template: input.url_template }),
    };
    const hasExport = input.export !== undefined;
    if (!hasExport && before?.row.decision === "allow" && same(before.row, { ...before.row, ...asked })) {
      const hint = hasAllIds || input.include ? "" : " Only some of its ids enter: name the ones that you need.";
      throw new Refusal("conflict", `${subject} is already allowed.${hint}`);
    }
    const waiting = await tx.change.findFirst({
      where: { state: "open", requestedSource: name, requestedFor: assistant ?? null },
    });
    if (waiting) throw new Refusal("conflict", `${subject} has already been requested, in request #${waiting.id}.`);

    const currentOwner = before?.row.owner === NO_OWNER ? undefined : before?.row.owner;
    const row = flatRowSchema.parse({
      ...before?.row,
      decision: "allow",
      condition: undefined,
      reason: undefined,
      // A newer export does not ask to lift a condition.
      ...(hasExport && before?.row.decision === "conditional" && before.row),
      ...asked,
      owner: input.owner ?? currentOwner ?? actor.label,
      review_by: addDays(dayOf(new Date()), REVIEW_INTERVAL_DAYS),
    });
    const request = { requestedSource: name, requestedFor: assistant ?? null };
    const opened = await openChange(tx, actor, {
      edits: [{ section: "sources", before, after: { name, row }, assistant }],
      reason: input.reason,
      title: assistant === undefined ? `Request for ${name}` : `Request for ${name} (${assistant})`,
      requestedSource: name,
      requestedFor: assistant,
      hasExport,
    });
    if (input.export) await putOnRequest(tx, actor, input.export, { id: opened.id, ...request });
    return opened;
  },
  audit: auditProposal,
});
