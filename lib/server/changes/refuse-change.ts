import { applyPolicyEdits, createEntryFinder, type SourceEntry } from "../../core/policy/edits.ts";
import { flatRowSchema } from "../../core/policy/schema.ts";
import type { Db } from "../db/client.ts";
import type { Change } from "../db/generated/client.ts";
import { defineCommand } from "../operation/define.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadOpenChange, noteSchema, seenChangeSchema } from "./change-rules.ts";
import { closeChange } from "./close-change.ts";
import { publishRevision } from "./publish-revision.ts";
import { requestedEdit } from "./requested-edit.ts";

export const refuseChange = defineCommand({
  permission: "change:approve",
  input: seenChangeSchema.extend({ reason: noteSchema }),
  async run({ tx, actor, input }) {
    const change = await loadOpenChange(tx, input);
    const revision = await recordRefusedSource(tx, change, input.reason);
    await closeChange(tx, change, actor, { state: "refused", note: input.reason });
    return { revision };
  },
  audit: ({ input, result }) => ({ action: "change.refuse", subject: `change ${input.id}`, details: result }),
});

/**
 * Stores the reason for a refusal in the source's row, so that the next person to ask sees it. A row that admits
 * documents is left alone.
 */
async function recordRefusedSource(tx: Db, change: Change, reason: string): Promise<number | null> {
  const requested = requestedEdit(change);
  if (!requested) return null;
  const policy = await loadStoredPolicy(tx);
  const before = createEntryFinder(policy)(requested) as SourceEntry | null;
  if (before && (before.row.decision !== "refused" || before.row.reason === reason)) return null;

  const { owner, review_by } = requested.after.row;
  const row = { ...(before?.row ?? { decision: "refused", requires_published: true, owner, review_by }), reason };
  const edits = [
    { ...requested, before, after: { name: (before ?? requested.after).name, row: flatRowSchema.parse(row) } },
  ];
  const isAssistantGone = applyPolicyEdits(policy, edits).conflicts.length > 0;
  return isAssistantGone ? null : publishRevision(tx, change.id, edits);
}
