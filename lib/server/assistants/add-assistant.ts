import { z } from "zod";
import { assistantNames } from "../../core/policy/assistants.ts";
import type { PolicyEdit } from "../../core/policy/edits.ts";
import { assistantNameSchema, assistantSchema, type Policy } from "../../core/policy/schema.ts";
import { noteSchema } from "../changes/change-rules.ts";
import { auditProposal, openChange } from "../changes/open-change.ts";
import { Refusal } from "../errors.ts";
import { defineCommand } from "../operation/define.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";

const namedSchema = z.object({ name: assistantNameSchema, ...assistantSchema.shape });
type Named = z.output<typeof namedSchema>;

/** Proposes an assistant, which is allowed no source. */
export const addAssistant = defineCommand({
  permission: "change:propose",
  input: namedSchema.extend({
    /** A name for the existing assistant, if the policy names none yet. */
    present: namedSchema.optional(),
    reason: noteSchema.optional(),
  }),
  async run({ tx, actor, input: { name, audience, present, reason } }) {
    const policy = await loadStoredPolicy(tx);
    if (name === present?.name || assistantNames(policy).includes(name)) {
      throw new Refusal("conflict", `Another assistant has the name ${name}.`);
    }
    const edits = [...(policy.assistants ? [] : namePresent(policy, present)), adding({ name, audience })];
    return openChange(tx, actor, { edits, reason, title: `Add the assistant ${name}` });
  },
  audit: auditProposal,
});

const adding = (after: Named): PolicyEdit => ({ section: "assistants", before: null, after });

/** Lists the present assistant in every row, so that nothing changes for it. */
function namePresent(policy: Policy, present: Named | undefined): PolicyEdit[] {
  if (!present) throw new Refusal("invalid", "Give the present assistant a name too.");
  const rows = Object.entries(policy.sources).map(([name, row]): PolicyEdit => ({
    section: "sources",
    before: { name, row },
    after: { name, row: { ...row, assistants: { [present.name]: {} } } },
  }));
  return [adding(present), ...rows];
}
