import { z } from "zod";
import { dayOf } from "../../core/dates.ts";
import { day } from "../../core/policy/fields.ts";
import { createRowFinder } from "../../core/policy/find-row.ts";
import { sourceNameSchema } from "../../core/policy/schema.ts";
import { assistantInput, writtenPolicyOf, requireAssistant } from "../assistants/assistant-of.ts";
import { Refusal } from "../errors.ts";
import { defineCommand } from "../operation/define.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { noteSchema, seenChangeSchema } from "./change-rules.ts";
import { auditProposal, openChange } from "./open-change.ts";

/** Proposes a later review date and nothing else, so that an owner who may not edit the policy can ask for it. */
export const renewSource = defineCommand({
  permission: "source:request",
  input: z.object({
    source: sourceNameSchema,
    assistant: assistantInput,
    review_by: day,
    reason: noteSchema.optional(),
    into: seenChangeSchema.optional(),
  }),
  async run({ tx, actor, input: { source, review_by, reason, into, ...input } }) {
    const policy = await loadStoredPolicy(tx);
    const chosen = await requireAssistant(tx, input.assistant);
    const before = createRowFinder(writtenPolicyOf(policy, chosen))(source);
    if (!before || before.row.decision === "refused") {
      throw new Refusal("conflict", `${source} is not allowed, so it has no review to renew. Request it instead.`);
    }
    if (review_by <= before.row.review_by || review_by <= dayOf(new Date())) {
      throw new Refusal("invalid", `The next review must be after today, and after ${before.row.review_by}.`);
    }
    const after = { name: before.name, row: { ...before.row, review_by } };
    const assistant = (policy.assistants && chosen.name) ?? undefined;
    return openChange(tx, actor, { edits: [{ section: "sources", before, after, assistant }], reason, into });
  },
  audit: auditProposal,
});
