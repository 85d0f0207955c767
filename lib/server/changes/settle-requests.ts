import { withAudience } from "../../core/policy/deny-markers.ts";
import { createEntryFinder, type SourceEntry } from "../../core/policy/edits.ts";
import { rowLoosenings } from "../../core/policy/loosenings.ts";
import type { Policy } from "../../core/policy/schema.ts";
import { appendAudit } from "../audit/append-audit.ts";
import type { Actor } from "../auth/actor.ts";
import type { Db } from "../db/client.ts";
import type { Approval, Change } from "../db/generated/client.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { hasExport } from "./change-rules.ts";
import { closeChange } from "./close-change.ts";
import { requestedEdit } from "./requested-edit.ts";

/** Whether the policy lets in all that a request asks for. Its owner and review date are the approver's to set. */
function createGrantTest(policy: Policy): (request: Change) => boolean {
  const findEntry = createEntryFinder(policy);
  return (request) => {
    const edit = requestedEdit(request);
    const row = edit && (findEntry(edit) as SourceEntry | null)?.row;
    if (!row) return false;
    const audience = policy.assistants?.[edit.assistant ?? ""]?.audience;
    const asked = withAudience({ ...edit.after.row, review_by: row.review_by }, audience);
    return rowLoosenings(edit.after.name, withAudience(row, audience), asked).length === 0;
  };
}

/**
 * Closes the requests that another change has just granted. A request with an export stays open, since the export needs
 * approval.
 */
export async function settleRequests(
  tx: Db,
  approver: Actor,
  { id, approval, before }: { id: number; approval: Approval; before: Policy },
): Promise<void> {
  const requests = await tx.change.findMany({ where: { state: "open", requestedSource: { not: null } } });
  if (requests.length === 0) return;
  const [wasGranted, isGranted] = [createGrantTest(before), createGrantTest(await loadStoredPolicy(tx))];
  for (const request of requests) {
    if (wasGranted(request) || !isGranted(request) || (await hasExport(tx, request))) continue;
    await closeChange(tx, request, approver, { state: "approved", approval, note: `Granted by change #${id}.` });
    await appendAudit(tx, approver, {
      action: "change.approve",
      subject: `change ${request.id}`,
      details: { with: id },
    });
  }
}
