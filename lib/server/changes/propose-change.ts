import { z } from "zod";
import { type PolicyEdit, policyEditSchema } from "../../core/policy/edits.ts";
import { renameInEdit } from "../../core/policy/listed-ids.ts";
import { same } from "../../core/policy/same.ts";
import type { Policy } from "../../core/policy/schema.ts";
import { Refusal } from "../errors.ts";
import { defineCommand } from "../operation/define.ts";
import { unscreened } from "../operation/screening.ts";
import { withRealIds } from "../policy/shown-ids.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { noteSchema, seenChangeSchema } from "./change-rules.ts";
import { auditProposal, openChange } from "./open-change.ts";

const MAX_EDITS = 1000;

export const proposeChange = defineCommand({
  permission: "change:propose",
  input: z.object({
    // Not screened here: `checkEdits` screens what the edits add, and what they remove may well be a secret.
    edits: unscreened(z.array(policyEditSchema).min(1).max(MAX_EDITS)),
    reason: noteSchema.optional(),
    into: seenChangeSchema.optional(),
    replaces: z.boolean().optional(),
  }),
  async run({ tx, actor, input }) {
    const given = await withRealIds(tx, (rename) => input.edits.map((edit) => renameInEdit(edit, rename)));
    // Drops edits that change nothing: a form sends one assistant's row back unchanged if only another's is to change.
    const edits = given.filter(
      ({ assistant, before, after }) =>
        (input.into && input.replaces) || assistant === undefined || !same(before, after),
    );
    refuseRowForNobody(await loadStoredPolicy(tx), edits);
    return openChange(tx, actor, { ...input, edits });
  },
  audit: auditProposal,
});

/** Refuses a row that applies to no assistant: it would be shown as allowed, and let nothing in. */
function refuseRowForNobody(policy: Policy, edits: PolicyEdit[]): void {
  if (!policy.assistants || edits.some(({ section }) => section === "assistants")) return;
  for (const edit of edits) {
    if (edit.section !== "sources" || edit.assistant !== undefined || !edit.after) continue;
    if (edit.after.row.decision === "refused" || edit.after.row.assistants) continue;
    throw new Refusal("invalid", `The policy names assistants, and the row of ${edit.after.name} is for none of them.`);
  }
}
