import { z } from "zod";
import type { PolicyEdit, SourceEntry } from "../../core/policy/edits.ts";
import { flatRowSchema, type SourceRow } from "../../core/policy/schema.ts";
import type { Change } from "../db/generated/client.ts";
import { changeIdSchema, editsOf } from "./change-rules.ts";

type RequestedEdit = PolicyEdit<"sources"> & { after: SourceEntry };

/** A change and, for a request, the row that its approver has in mind. */
export const consideredChangeSchema = z.object({ id: changeIdSchema, row: flatRowSchema.optional() });

/** The one edit of a change that is a request. Its rows are the flat ones of the assistant that it is for. */
export function requestedEdit(change: Change): RequestedEdit | undefined {
  return change.requestedSource === null ? undefined : (editsOf(change)[0] as RequestedEdit);
}

/** The ids that a request adds to its row's `include`. */
export function requestedIds(change: Change): string[] {
  const { before, after } = requestedEdit(change) ?? {};
  return after?.row.include?.filter((id) => !before?.row.include?.includes(id)) ?? [];
}

export function withRow(edit: RequestedEdit, row: SourceRow): RequestedEdit {
  return { ...edit, after: { name: edit.after.name, row } };
}
