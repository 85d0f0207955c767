import { dayOf } from "../../core/dates.ts";
import { diffPolicies } from "../../core/policy/edits.ts";
import type { PlannedDocument } from "../../core/plan/plan.ts";
import type { Notice } from "../../core/run/report.ts";
import { can } from "../../permissions.ts";
import { assistantInput, assistantOf, policyOf } from "../assistants/assistant-of.ts";
import { assistantsAround } from "../assistants/assistants-around.ts";
import type { Actor } from "../auth/actor.ts";
import { editsToApprove } from "../changes/catch-up.ts";
import { policyAfter } from "../changes/change-rules.ts";
import { consideredChangeSchema, requestedEdit, withRow } from "../changes/requested-edit.ts";
import { consoleOrigin } from "../config.ts";
import type { Db } from "../db/client.ts";
import type { Assistant } from "../db/generated/client.ts";
import { loadNaming } from "../documents/naming.ts";
import { found, Refusal } from "../errors.ts";
import { surveyOfExport } from "../exports/request-export.ts";
import { entryKeySchema } from "../ledger/entry-key.ts";
import { defineQuery } from "../operation/define.ts";
import { listQuerySchema } from "../operation/list-page.ts";
import { withShownIds } from "../policy/shown-ids.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { withId } from "../runs/name-notices.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";
import { makePlan } from "./make-plan.ts";
import { type ShownPlan, showPlan } from "./show-plan.ts";

/**
 * What approving an open change would do, for each assistant whose policy it alters. Everyone gets the counts, and only
 * those who read runs the documents.
 */
export const getPlan = defineQuery({
  permission: "console:use",
  input: consideredChangeSchema.extend({ assistant: assistantInput, pages: listQuerySchema }),
  async run({ db, actor, input }) {
    const change = found(await db.change.findUnique({ where: { id: input.id } }), "change");
    if (change.state !== "open") throw new Refusal("conflict", `This change has already been ${change.state}.`);
    const requested = requestedEdit(change);
    if (input.row && !(requested && can(actor, "change:approve"))) {
      throw new Refusal("invalid", "Only the approver of a request can plan it with another row.");
    }
    const before = await loadStoredPolicy(db);
    const proposed = await editsToApprove(db, before, change);
    const edits = requested && input.row ? [withRow(requested, input.row)] : proposed;
    const after = policyAfter(before, edits);
    const settings = { key: await loadStoredKey(db), today: dayOf(new Date()) };

    async function planFor(assistant: Assistant): Promise<ShownPlan & { assistant: string | null; url: string }> {
      const policies = { before: policyOf(before, assistant), after: policyOf(after, assistant) };
      const plan = await makePlan(db, assistant.id, { ...policies, ...settings }, await surveyOfExport(db, change.id));
      const documents = can(actor, "run:read") ? await nameDocuments(db, actor, plan.documents) : [];
      const failures = await nameRequired(db, actor, plan.failures);
      const risks = plan.risks && (await nameRequired(db, actor, plan.risks));
      const shown = showPlan({ ...plan, documents, failures, risks }, input.pages, {
        name: assistant.name,
        plans: altered.length,
      });
      return { ...shown, assistant: assistant.name, url: consoleOrigin() };
    }
    const altered = (await assistantsAround(db, before, after, edits)).filter(
      (one) => diffPolicies(policyOf(before, one), policyOf(after, one)).length > 0,
    );
    const [first = await assistantOf(db, actor, input.assistant), ...others] = altered;
    return { ...(await planFor(first)), others: await Promise.all(others.map(planFor)) };
  },
});

/** A plan's notice names a document only if the policy requires it. */
function nameRequired(db: Db, viewer: Actor, notices: Notice[]): Promise<Notice[]> {
  return withShownIds(db, viewer, (rename) =>
    notices.map((one) =>
      one.doc_id ? withId(one, rename({ id: one.doc_id, source: one.source, list: "required" })) : one,
    ),
  );
}

async function nameDocuments(db: Db, viewer: Actor, documents: PlannedDocument[]): Promise<PlannedDocument[]> {
  const numberOf = ({ entry }: PlannedDocument): number => entryKeySchema.parse(entry).documentId;
  const naming = await loadNaming(db, viewer, documents.map(numberOf));
  return documents.map((one) => ({
    ...one,
    id: naming.idOf({ id: numberOf(one), docId: one.id }),
    title: naming.isNamed(numberOf(one)) ? one.title : undefined,
  }));
}
