import { z } from "zod";
import { applyPolicyEdits, type PolicyEdit } from "../../core/policy/edits.ts";
import { looseningEdits } from "../../core/policy/loosenings.ts";
import type { Policy } from "../../core/policy/schema.ts";
import { can } from "../../permissions.ts";
import { FIRST_ASSISTANT } from "../assistants/assistant-of.ts";
import { successorOf } from "../assistants/record-assistants.ts";
import type { Db } from "../db/client.ts";
import { found } from "../errors.ts";
import { defineQuery } from "../operation/define.ts";
import { leftOutWaiversSchema } from "../policy/left-out-waivers.ts";
import { editsShownTo } from "../policy/shown-policy.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { accountTies } from "./account-ties.ts";
import { catchUp } from "./catch-up.ts";
import { changeIdSchema, editsOf, groundsFor, hasExport, looseningsOf } from "./change-rules.ts";
import { summarizeChange, WITH_PEOPLE } from "./change-summary.ts";
import { requestedIds } from "./requested-edit.ts";
import { shownNote } from "./shown-title.ts";

const EXPORT_LOOSENING = "lets in the documents of a dropped export";
const WITH_DISCUSSION = { events: { include: { author: WITH_PEOPLE.author }, orderBy: { id: "asc" } } } as const;

async function countTokensCutOff(db: Db, current: Policy, edits: PolicyEdit[]): Promise<number> {
  const { policy: next } = applyPolicyEdits(current, edits);
  if (current.assistants || !next.assistants || successorOf(current, next, edits) !== undefined) return 0;
  return db.apiToken.count({ where: { assistantId: FIRST_ASSISTANT, revokedAt: null } });
}

export const getChange = defineQuery({
  permission: "console:use",
  input: z.object({ id: changeIdSchema }),
  async run({ db, actor, input: { id } }) {
    const change = found(
      await db.change.findUnique({ where: { id }, include: { ...WITH_PEOPLE, ...WITH_DISCUSSION } }),
      "change",
    );
    const edits = editsOf(change);
    const current = change.state === "open" ? await loadStoredPolicy(db) : undefined;
    const caughtUp = current && (await catchUp(db, current, change));
    const grounds = current && (await groundsFor(db, change, actor));
    const approver = change.state === "approved" ? change.decider : grounds && actor;
    return {
      ...summarizeChange(change),
      edits: await editsShownTo(db, actor, edits, change.authorId === actor.id ? requestedIds(change) : []),
      /** The rows that another change has altered since this one was made. */
      conflicts: caughtUp?.conflicts ?? [],
      /** What those changes set and this one would replace, once it is brought up to date. */
      overwritten: caughtUp?.overwritten ?? [],
      isWholePolicy: change.baseRevision !== null,
      leftOutWaivers: leftOutWaiversSchema.parse(change.leftOutWaivers ?? []).length,
      loosenings:
        current && caughtUp
          ? [
              ...looseningsOf(current, caughtUp.edits),
              ...((await hasExport(db, change)) ? [`${change.requestedSource}: ${EXPORT_LOOSENING}`] : []),
            ]
          : [],
      /** The indexes of the edits that cause those loosenings. */
      looseningEdits:
        current && caughtUp ? looseningEdits(current, applyPolicyEdits(current, caughtUp.edits).policy, edits) : [],
      /**
       * How many tokens would stop working, because none of the assistants that the change names replaces the unnamed
       * one.
       */
      tokensCutOff: current ? await countTokensCutOff(db, current, edits) : 0,
      mine: change.authorId === actor.id,
      /** On what grounds this person may approve the change now, if any. */
      grounds,
      /**
       * Account ties between the author and the approver. Before approval, the viewer counts as the approver if they
       * may approve.
       */
      accountTies: approver ? await accountTies(db, change.author, approver, change.decidedAt ?? new Date()) : [],
      mayPropose: can(actor, "change:propose"),
      mayDiscuss: can(actor, "change:discuss"),
      discussion: change.events.map(({ id, kind, text, author, createdAt }) => ({
        id,
        kind,
        text: kind === "comment" || can(actor, "queue:review") ? text : shownNote(text),
        author: author.name,
        at: createdAt.toISOString(),
      })),
    };
  },
});
