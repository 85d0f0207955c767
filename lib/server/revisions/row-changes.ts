import { diffPolicies } from "../../core/policy/edits.ts";
import { EMPTY_POLICY } from "../../core/policy/schema.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import { writtenPolicyOf } from "../assistants/assistant-of.ts";
import { inChunks, insertRows } from "../db/bulk.ts";
import { type Db, WORKSPACE } from "../db/client.ts";
import { loadWorkspace } from "../workspace/load-workspace.ts";
import { loadStoredPolicy } from "./load-policy.ts";

const REVISIONS_A_STEP = 10;

/**
 * Records what a stored revision did to each assistant's rows. It compares policies and not a change's edits, since an
 * edit of a whole row may leave an assistant's part of it as it was.
 */
export async function recordRowChanges(tx: Db, revisionNumber: number): Promise<void> {
  if (revisionNumber === EMPTY_POLICY.revision) return;
  const [before, after] = [await loadStoredPolicy(tx, revisionNumber - 1), await loadStoredPolicy(tx, revisionNumber)];
  for (const assistant of await tx.assistant.findMany()) {
    const edits = diffPolicies(
      { ...EMPTY_POLICY, sources: writtenPolicyOf(before, assistant).sources },
      { ...EMPTY_POLICY, sources: writtenPolicyOf(after, assistant).sources },
    ).filter((edit) => edit.section === "sources");
    const rows = edits.map((edit) => ({
      ...{ assistantId: assistant.id, revisionNumber, edit },
      sourceKey: sourceKey((edit.after ?? edit.before)?.name ?? ""),
      decides: edit.before?.row.decision !== edit.after?.row.decision,
    }));
    for (const chunk of inChunks(rows)) await insertRows(tx, "RowChange", chunk);
  }
}

/** One step through the revisions that an earlier release stored. The newest go first, so a history has no gaps. */
export async function readEarlierRevisions(tx: Db): Promise<boolean> {
  const { unreadRevision } = await loadWorkspace(tx);
  if (unreadRevision === null) return false;
  const rest = Math.max(0, unreadRevision - REVISIONS_A_STEP);
  for (let number = unreadRevision; number > rest; number--) await recordRowChanges(tx, number);
  await tx.workspace.update({ where: WORKSPACE, data: { unreadRevision: rest || null } });
  return rest > 0;
}
