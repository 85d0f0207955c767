import { z } from "zod";
import { diffPolicies } from "../../core/policy/edits.ts";
import { noteSchema } from "../changes/change-rules.ts";
import { auditProposal, openChange } from "../changes/open-change.ts";
import { defineCommand } from "../operation/define.ts";
import { loadStoredPolicy, revisionSchema } from "./load-policy.ts";

/** A rollback may let more in, so it is proposed as a change like any other. */
export const rollBack = defineCommand({
  permission: "change:propose",
  input: z.object({ revision: revisionSchema, reason: noteSchema.optional() }),
  async run({ tx, actor, input: { revision, reason } }) {
    const edits = diffPolicies(await loadStoredPolicy(tx), await loadStoredPolicy(tx, revision));
    return openChange(tx, actor, { edits, reason, title: `Roll back to revision ${revision}`, isWholePolicy: true });
  },
  audit: auditProposal,
});
