import { createEntryFinder, type SourceEntry } from "../../core/policy/edits.ts";
import { defineCommand } from "../operation/define.ts";
import { parseInput } from "../operation/parse-input.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { catchUp, describeCatchUp, editsSchema } from "./catch-up.ts";
import { hasExport, loadOwnChange, seenChangeSchema } from "./change-rules.ts";
import { checkEdits } from "./check-edits.ts";
import { replaceEdits } from "./replace-edits.ts";
import { requestedEdit } from "./requested-edit.ts";

/** Carries a stale change over to the policy in force, as a new version that has to be looked at again. */
export const refreshChange = defineCommand({
  permission: "source:request",
  input: seenChangeSchema,
  async run({ tx, actor, input }) {
    const change = await loadOwnChange(tx, input, actor);
    const current = await loadStoredPolicy(tx);
    const caughtUp = await catchUp(tx, current, change);
    const edits = parseInput(editsSchema, caughtUp.edits);
    const bringsContent = await hasExport(tx, change);
    const requested = requestedEdit(change);
    // The row may have become all that was asked for, while the export still needs its approval.
    const inForce = requested && (createEntryFinder(current)(requested) as SourceEntry | null);
    if (bringsContent && inForce && edits.length === 0) edits.push({ ...requested, before: inForce, after: inForce });
    await checkEdits(tx, current, edits, { mayChangeNothing: bringsContent });
    const event = { kind: "refreshed", text: describeCatchUp(current, caughtUp) } as const;
    const baseRevision = change.baseRevision === null ? null : current.revision;
    return { title: await replaceEdits(tx, change, edits, event, baseRevision) };
  },
  audit: ({ input, result }) => ({ action: "change.edit", subject: `change ${input.id}`, details: result }),
});
