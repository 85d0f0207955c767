import { rowFor, withRowFor } from "./assistant-rows.ts";
import { assistantNames } from "./assistants.ts";
import { combineEdits } from "./combine-edits.ts";
import { applyPolicyEdits, editKey, type PolicyEdit, rowKey } from "./edits.ts";
import type { Policy } from "./schema.ts";

/** If `edit` changes one assistant's part of a source, finds the edit of that source's whole row. */
function wholeRowEdit(edits: PolicyEdit[], edit: PolicyEdit): PolicyEdit<"sources"> | undefined {
  if (edit.assistant === undefined) return undefined;
  const key = rowKey(edit);
  return edits.find((one): one is PolicyEdit<"sources"> => editKey(one) === key);
}

/** The row that `edit` is about, as `pending` leaves it. Undefined if they do not edit it, or remove it. */
export function pendingEntry(pending: PolicyEdit[], edit: PolicyEdit): unknown {
  const whole = wholeRowEdit(pending, edit)?.after;
  if (!whole) return pending.find((one) => editKey(one) === editKey(edit))?.after ?? undefined;
  const row = rowFor(whole.row, edit.assistant as string);
  return row && { name: whole.name, row };
}

/** Puts `edits` in place of what `pending` does to the same rows. All of them start from `policy`. */
export function amendEdits(policy: Policy, pending: PolicyEdit[], edits: PolicyEdit[]): PolicyEdit[] {
  const names = assistantNames(applyPolicyEdits(policy, pending).policy);
  const amended = new Map(pending.map((edit) => [editKey(edit), edit]));
  for (const edit of edits) {
    const whole = wholeRowEdit([...amended.values()], edit);
    if (whole && edit.section === "sources") {
      const name = (whole.after ?? edit.after)?.name;
      const row = withRowFor(whole.after?.row, names, edit.assistant as string, edit.after?.row);
      amended.set(editKey(whole), { ...whole, after: name && row ? { name, row } : null });
    } else amended.set(editKey(edit), edit);
  }
  return combineEdits(policy, [...amended.values()]);
}
