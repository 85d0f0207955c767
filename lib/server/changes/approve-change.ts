import { withAudience } from "../../core/policy/deny-markers.ts";
import type { PolicyEdit } from "../../core/policy/edits.ts";
import { rowLoosenings } from "../../core/policy/loosenings.ts";
import { flatRowSchema, type Policy, type SourceRow } from "../../core/policy/schema.ts";
import type { Change } from "../db/generated/client.ts";
import { Refusal } from "../errors.ts";
import { approveExport } from "../exports/request-export.ts";
import { defineCommand } from "../operation/define.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { editsToApprove } from "./catch-up.ts";
import { groundsFor, loadOpenChange, noteSchema, seenChangeSchema } from "./change-rules.ts";
import { closeChange } from "./close-change.ts";
import { publishRevision } from "./publish-revision.ts";
import { requestedEdit, withRow } from "./requested-edit.ts";
import { settleRequests } from "./settle-requests.ts";

export const approveChange = defineCommand({
  permission: "change:approve",
  input: seenChangeSchema.extend({
    note: noteSchema.optional(),
    /** For a request: a narrower row to publish in place of the one asked for. */
    row: flatRowSchema
      .refine((row) => row.decision !== "refused", "must not refuse; refuse the request instead")
      .optional(),
  }),
  async run({ tx, actor, input }) {
    const change = await loadOpenChange(tx, input);
    const approval = await groundsFor(tx, change, actor);
    if (!approval)
      throw new Refusal(
        "forbidden",
        "This does more than tighten the policy, so another security engineer must approve it.",
      );
    const policy = await loadStoredPolicy(tx);
    const edits = await editsToApprove(tx, policy, change);

    const revision = await publishRevision(tx, change.id, input.row ? [narrowed(change, input.row, policy)] : edits);
    await approveExport(tx, change.id, revision);
    await closeChange(tx, change, actor, { state: "approved", approval, note: input.note });
    await settleRequests(tx, actor, { id: change.id, approval, before: policy });
    return { revision, selfApproved: approval === "self" };
  },
  audit: ({ input, result }) => ({ action: "change.approve", subject: `change ${input.id}`, details: result }),
});

/** An approver may only narrow a request, since no second person would have seen what they add. */
function narrowed(change: Change, row: SourceRow, { assistants }: Policy): PolicyEdit {
  const requested = requestedEdit(change);
  if (!requested) throw new Refusal("invalid", "Only a request can be approved with another row.");
  // A draft marker lets drafts in, but keeping the one that is in force adds nothing.
  const inForce = requested.before?.row.decision === "conditional" ? requested.before.row.condition : undefined;
  const condition = { draft_marker: inForce?.draft_marker, ...requested.after.row.condition };
  const audience = assistants?.[requested.assistant ?? ""]?.audience;
  const asked = withAudience({ ...requested.after.row, condition }, audience);
  const [way] = rowLoosenings(requested.after.name, asked, withAudience(row, audience));
  if (way)
    throw new Refusal("forbidden", `This goes beyond the request: it ${way}. Propose that as a change of its own.`);
  return withRow(requested, row);
}
