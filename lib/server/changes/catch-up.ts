import { z } from "zod";
import {
  applyPolicyEdits,
  diffPolicies,
  editKey,
  labelOf,
  type PolicyEdit,
  policyEditSchema,
} from "../../core/policy/edits.ts";
import { nameSome } from "../../core/policy/name-some.ts";
import { type Rebased, rebaseEdits } from "../../core/policy/rebase-edits.ts";
import { type Policy, policySchema } from "../../core/policy/schema.ts";
import type { Db } from "../db/client.ts";
import type { Change } from "../db/generated/client.ts";
import { Refusal } from "../errors.ts";
import { parseInput } from "../operation/parse-input.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";

export const editsSchema = z.array(policyEditSchema);

export interface CaughtUp extends Rebased {
  /** The rows that other changes have altered since. If there are any, the change is stale and cannot be approved. */
  conflicts: string[];
}

/** A change's edits as they would be once it is brought up to date with `current`, the policy in force. */
export async function catchUp(
  db: Db,
  current: Policy,
  change: Pick<Change, "edits" | "baseRevision">,
): Promise<CaughtUp> {
  const edits = editsSchema.parse(change.edits);
  if (change.baseRevision !== null)
    return catchUpWhole(await loadStoredPolicy(db, change.baseRevision), current, edits);
  const conflicts = applyPolicyEdits(current, edits).conflicts.map(labelOf);
  return conflicts.length > 0 ? { ...rebaseEdits(current, edits), conflicts } : { edits, overwritten: [], conflicts };
}

/** A rollback or an import says what the whole policy is to be, so a change to any row makes it stale. */
function catchUpWhole(base: Policy, current: Policy, stored: PolicyEdit[]): CaughtUp {
  // Naming the first assistant marks the edits of open changes as that assistant's, but `base` does not have it.
  const edits = stored.map((edit) => ({ ...edit, assistant: undefined }));
  const wanted = parseInput(policySchema, applyPolicyEdits(base, edits).policy);
  const meanwhile = diffPolicies(base, current);
  if (meanwhile.length === 0) return { edits, overwritten: [], conflicts: [] };
  const caughtUp = diffPolicies(current, wanted);
  const keys = new Set(caughtUp.map(editKey));
  const overwritten = meanwhile.filter((edit) => keys.has(editKey(edit))).map(labelOf);
  return { edits: caughtUp, overwritten, conflicts: meanwhile.map(labelOf) };
}

/** The edits that approving a change would publish. Refuses a change that is stale. */
export async function editsToApprove(db: Db, current: Policy, change: Change): Promise<PolicyEdit[]> {
  const { edits, conflicts } = await catchUp(db, current, change);
  if (conflicts.length === 0) return edits;
  const cause = `Since this was proposed, another change has altered ${nameSome(conflicts)}`;
  throw new Refusal("conflict", `${cause}. Its author has to bring it up to date.`);
}

/** The note that bringing a change up to date adds to its discussion. */
export function describeCatchUp({ revision }: Policy, { overwritten }: CaughtUp): string {
  const replaced = overwritten.length > 0 ? `, replacing what was changed meanwhile in ${nameSome(overwritten)}` : "";
  return `Brought up to revision ${revision}${replaced}`;
}
