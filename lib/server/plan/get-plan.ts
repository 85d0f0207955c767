import { dayOf } from "../../core/dates.ts";
import { can } from "../../permissions.ts";
import { editsOf, policyAfter } from "../changes/change-rules.ts";
import { consideredChangeSchema, requestedEdit, withRow } from "../changes/requested-edit.ts";
import { consoleOrigin } from "../config.ts";
import { found, Refusal } from "../errors.ts";
import { defineQuery } from "../operation/define.ts";
import { loadPolicy } from "../revisions/load-policy.ts";
import { loadKey } from "../workspace/load-workspace.ts";
import { makePlan } from "./make-plan.ts";

/** What approving an open change would do. Everyone gets the counts, and only those who read runs the documents. */
export const getPlan = defineQuery({
  permission: "console:use",
  input: consideredChangeSchema,
  async run({ db, actor, input }) {
    const change = found(await db.change.findUnique({ where: { id: input.id } }), "change");
    if (change.state !== "open") throw new Refusal("conflict", `This change has already been ${change.state}.`);
    const requested = requestedEdit(change);
    if (input.row && !(requested && can(actor, "change:approve"))) {
      throw new Refusal("invalid", "Only the approver of a request can plan it with another row.");
    }
    const before = await loadPolicy(db);
    const after = policyAfter(before, requested && input.row ? [withRow(requested, input.row)] : editsOf(change));
    const key = await loadKey(db);
    const plan = await makePlan(db, { before, after, key, today: dayOf(new Date()) });
    return { ...plan, documents: can(actor, "run:read") ? plan.documents : [], url: consoleOrigin() };
  },
});
