import { z } from "zod";
import { withRowFor } from "../../core/policy/assistant-rows.ts";
import { assistantNames } from "../../core/policy/assistants.ts";
import { diffPolicies } from "../../core/policy/edits.ts";
import { assistantNameSchema } from "../../core/policy/schema.ts";
import { noteSchema } from "../changes/change-rules.ts";
import { auditProposal, openChange } from "../changes/open-change.ts";
import { Refusal } from "../errors.ts";
import { defineCommand } from "../operation/define.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { requireAssistant } from "./assistant-of.ts";

/** Proposes to take an assistant out of the policy and of every row. Its tokens then get a policy with no sources. */
export const removeAssistant = defineCommand({
  permission: "change:propose",
  input: z.object({ name: assistantNameSchema, reason: noteSchema.optional() }),
  async run({ tx, actor, input: { name, reason } }) {
    await requireAssistant(tx, name);
    const policy = await loadStoredPolicy(tx);
    const names = assistantNames(policy);
    if (names.length < 2) throw new Refusal("invalid", "The only assistant cannot be removed.");
    const rows = Object.entries(policy.sources).map(([source, row]) => [
      source,
      Object.hasOwn(row.assistants ?? {}, name) ? withRowFor(row, names, name, undefined) : row,
    ]);
    const edits = diffPolicies(policy, {
      ...policy,
      assistants: Object.fromEntries(Object.entries(policy.assistants ?? {}).filter(([other]) => other !== name)),
      sources: Object.fromEntries(rows.filter(([, row]) => row)),
    });
    return openChange(tx, actor, { edits, reason, title: `Remove the assistant ${name}` });
  },
  audit: auditProposal,
});
