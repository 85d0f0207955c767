import { z } from "zod";
import { assistantNames } from "../../core/policy/assistants.ts";
import { applyPolicyEdits, labelOf, type PolicyEdit } from "../../core/policy/edits.ts";
import { text } from "../../core/policy/fields.ts";
import { loosenings } from "../../core/policy/loosenings.ts";
import { type Policy, policySchema } from "../../core/policy/schema.ts";
import { can } from "../../permissions.ts";
import type { Actor } from "../auth/actor.ts";
import type { Db } from "../db/client.ts";
import type { Approval, Change } from "../db/generated/client.ts";
import { found, Refusal, requireVersion } from "../errors.ts";
import { parseInput } from "../operation/parse-input.ts";
import { prose } from "../operation/screening.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadWorkspace } from "../workspace/load-workspace.ts";
import { catchUp, editsSchema } from "./catch-up.ts";

export const changeIdSchema = z.coerce
  .number()
  .int()
  .positive()
  .max(2 ** 31 - 1);
export const noteSchema = prose(text(2000));

/** A change, as it was when the caller looked at it. */
export const seenChangeSchema = z.object({ id: changeIdSchema, version: z.int() });

export function editsOf(change: Pick<Change, "edits">): PolicyEdit[] {
  return editsSchema.parse(change.edits);
}

export async function loadOpenChange(tx: Db, seen: z.output<typeof seenChangeSchema>): Promise<Change> {
  const change = found(await tx.change.findUnique({ where: { id: seen.id } }), "change");
  if (change.state !== "open") throw new Refusal("conflict", `This change has already been ${change.state}.`);
  requireVersion(change, seen.version, "change");
  return change;
}

/** The policy with the edits made, unless someone has changed one of their rows meanwhile. */
export function policyAfter(current: Policy, edits: PolicyEdit[]): Policy {
  const { policy, conflicts } = applyPolicyEdits(current, edits);
  const [conflict] = conflicts;
  if (!conflict) return parseInput(policySchema, policy);
  if (conflict.assistant !== undefined && !assistantNames(policy).includes(conflict.assistant)) {
    throw new Refusal("conflict", `The policy has no assistant ${conflict.assistant}.`);
  }
  const cause = conflict.before
    ? "has been changed by someone else since this edit was made"
    : "is already in the policy";
  throw new Refusal("conflict", `${labelOf(conflict)} ${cause}. Reload to see it as it stands.`);
}

/** What the edits would let in beyond the policy in force. */
export function looseningsOf(current: Policy, edits: PolicyEdit[]): string[] {
  return loosenings(current, applyPolicyEdits(current, edits).policy);
}

/** Whether a change has an export, which lets new content in even if its source's row stays the same. */
export async function hasExport(db: Db, { id }: Pick<Change, "id">): Promise<boolean> {
  return (await db.export.count({ where: { changeId: id } })) > 0;
}

/**
 * On what grounds `approver` may approve a change, if any. What lets more in takes a second person, except where
 * someone tries the product alone: that ends for good once the workspace has had a second approver.
 */
export async function groundsFor(
  db: Db,
  change: Pick<Change, "id" | "authorId" | "edits" | "baseRevision">,
  approver: Actor,
): Promise<Approval | undefined> {
  if (!can(approver, "change:approve")) return undefined;
  if (change.authorId !== approver.id) return "second_person";
  const current = await loadStoredPolicy(db);
  const ways = looseningsOf(current, (await catchUp(db, current, change)).edits);
  if (ways.length === 0 && !(await hasExport(db, change))) return "tightening";
  return (await loadWorkspace(db)).hadSecondApprover ? undefined : "self";
}

export async function loadOwnChange(tx: Db, seen: z.output<typeof seenChangeSchema>, actor: Actor): Promise<Change> {
  const change = await loadOpenChange(tx, seen);
  if (change.authorId !== actor.id) throw new Refusal("forbidden", "Only its author can alter or withdraw a change.");
  return change;
}
