import type { z } from "zod";
import { amendEdits } from "../../core/policy/amend-edits.ts";
import { combineEdits } from "../../core/policy/combine-edits.ts";
import { summarizeEdits } from "../../core/policy/describe.ts";
import type { PolicyEdit, SectionName } from "../../core/policy/edits.ts";
import type { Policy } from "../../core/policy/schema.ts";
import { can, type Permission } from "../../permissions.ts";
import type { AuditEvent } from "../audit/append-audit.ts";
import type { Actor } from "../auth/actor.ts";
import type { Db } from "../db/client.ts";
import { Refusal } from "../errors.ts";
import { notifyWaiting } from "../notices/change-notices.ts";
import { parseInput } from "../operation/parse-input.ts";
import type { LeftOutWaiver } from "../policy/left-out-waivers.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { catchUp, describeCatchUp, editsSchema } from "./catch-up.ts";
import { loadOwnChange, looseningsOf, type seenChangeSchema } from "./change-rules.ts";
import { checkEdits } from "./check-edits.ts";
import { closeChange } from "./close-change.ts";
import { publishRevision } from "./publish-revision.ts";
import { replaceEdits } from "./replace-edits.ts";

export interface Proposal {
  edits: PolicyEdit[];
  reason?: string;
  title?: string;
  requestedSource?: string;
  requestedFor?: string;
  /** One of the author's open changes. The edits are added to it, and no new change is opened. */
  into?: z.output<typeof seenChangeSchema>;
  /** The edits replace what `into` does to the same rows, and are not merged with it. */
  replaces?: boolean;
  /** The edits come from a rollback or an import. Nobody has seen them yet, so they always wait for approval. */
  isWholePolicy?: boolean;
  leftOutWaivers?: LeftOutWaiver[];
  /** An export brings new content, so the change waits for approval even if its edits loosen nothing. */
  hasExport?: boolean;
}

export interface OpenedChange {
  id: number;
  title: string;
  /** Set if the change took effect at once. */
  revision?: number;
  /** Set if the edits joined a change that was already open. */
  extended?: true;
}

/** Every way of editing the policy ends here. */
export async function openChange(tx: Db, author: Actor, proposal: Proposal): Promise<OpenedChange> {
  const { edits, reason = "", title = summarizeEdits(edits), requestedSource, requestedFor, into } = proposal;
  const { isWholePolicy, leftOutWaivers, hasExport } = proposal;
  const current = await loadStoredPolicy(tx);
  // A replacement may put a row back as it is in force.
  await checkEdits(tx, current, edits, { mayChangeNothing: hasExport || Boolean(into && proposal.replaces) });
  if (into) return extendChange(tx, author, current, into, proposal);

  const change = await tx.change.create({
    data: {
      ...{ title, reason, requestedSource, requestedFor, edits, leftOutWaivers },
      baseRevision: isWholePolicy ? current.revision : null,
      authorId: author.id,
    },
    select: { id: true, title: true },
  });
  if (isWholePolicy || hasExport || !takesEffectAtOnce(author, current, edits)) {
    await notifyWaiting(tx, "change.waiting", {
      id: change.id,
      requestedSource: requestedSource ?? null,
      authorId: author.id,
    });
    return change;
  }
  const revision = await publishRevision(tx, change.id, edits);
  await closeChange(tx, change, author, { state: "approved", approval: "tightening" });
  return { ...change, revision };
}

/** The lists to which an addition takes effect at once, with the permission that it needs. */
const ADDED_AT_ONCE: Partial<Record<SectionName, Permission>> = {
  denylist: "denylist:add",
  blocked_authors: "post:withhold",
  withheld_posts: "post:withhold",
};

function takesEffectAtOnce(author: Actor, current: Policy, edits: PolicyEdit[]): boolean {
  const mayAdd = ({ section, before }: PolicyEdit): boolean =>
    can(author, (before === null && ADDED_AT_ONCE[section]) || "change:approve");
  return edits.every(mayAdd) && looseningsOf(current, edits).length === 0;
}

async function extendChange(
  tx: Db,
  author: Actor,
  current: Policy,
  into: Required<Proposal>["into"],
  { edits, reason, replaces }: Proposal,
): Promise<OpenedChange> {
  const change = await loadOwnChange(tx, into, author);
  if (change.requestedSource !== null)
    throw new Refusal("invalid", "A request is for one source, and takes no other edits.");
  // The new edits start from the policy in force, so the earlier ones must too.
  const earlier = await catchUp(tx, current, change);
  const all = parseInput(
    editsSchema,
    replaces ? amendEdits(current, earlier.edits, edits) : combineEdits(current, [...earlier.edits, ...edits]),
  );
  if (all.length === 0) throw new Refusal("invalid", `This undoes all of change #${change.id}. Withdraw it instead.`);
  await checkEdits(tx, current, all);
  const added = [summarizeEdits(edits), reason].filter(Boolean).join(": ");
  const text = earlier.conflicts.length > 0 ? `${describeCatchUp(current, earlier)}. ${added}` : added;
  return { id: change.id, title: await replaceEdits(tx, change, all, { kind: "edited", text }), extended: true };
}

export function auditProposal({ result: { id, title, revision, extended } }: { result: OpenedChange }): AuditEvent {
  const action = extended ? "change.edit" : revision ? "change.tighten" : "change.propose";
  return { action, subject: `change ${id}`, details: { title, ...(revision && { revision }) } };
}
