import { statusesOf, statusKeysFor } from "../../core/policy/statuses.ts";
import { Refusal } from "../errors.ts";
import { defineCommand } from "../operation/define.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadOwnChange, seenChangeSchema } from "./change-rules.ts";
import { checkEdits } from "./check-edits.ts";
import { replaceEdits } from "./replace-edits.ts";
import { requestedEdit, withRow } from "./requested-edit.ts";

/** Makes its author's open request ask for documents of unknown status too. */
export const addUnknownStatus = defineCommand({
  permission: "source:request",
  input: seenChangeSchema,
  async run({ tx, actor, input }) {
    const change = await loadOwnChange(tx, input, actor);
    const edit = requestedEdit(change);
    if (!edit) throw new Refusal("invalid", "This is not a request for a source.");
    const { row } = edit.after;
    const statuses = statusesOf(row);
    if (statuses.includes("unknown")) throw new Refusal("conflict", "This request already asks for them.");
    const edits = [withRow(edit, { ...row, ...statusKeysFor([...statuses, "unknown"]) })];
    await checkEdits(tx, await loadStoredPolicy(tx), edits);
    const text = "Asked for documents of unknown status too";
    return { title: await replaceEdits(tx, change, edits, { kind: "edited", text }) };
  },
  audit: ({ input, result }) => ({ action: "change.edit", subject: `change ${input.id}`, details: result }),
});
