import { flatPolicy } from "../../core/policy/assistants.ts";
import { can } from "../../permissions.ts";
import { consideredChangeSchema, requestedEdit } from "../changes/requested-edit.ts";
import { found } from "../errors.ts";
import { surveyOfExport } from "../exports/request-export.ts";
import { defineQuery } from "../operation/define.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadSurvey } from "./load-survey.ts";

/** The latest survey of the source that a request asks for, if there is one. */
export const getSurvey = defineQuery({
  permission: "console:use",
  input: consideredChangeSchema,
  async run({ db, actor, input }) {
    const change = found(await db.change.findUnique({ where: { id: input.id } }), "change");
    const requested = requestedEdit(change)?.after;
    if (!requested) return null;
    const chosen = can(actor, "change:approve") ? input.row : undefined;
    const policy = await loadStoredPolicy(db);
    const { sources } = change.requestedFor === null ? policy : flatPolicy(policy, change.requestedFor);
    const rows = [requested.row, ...Object.values(sources)];
    return loadSurvey(db, requested.name, chosen ?? requested.row, rows, await surveyOfExport(db, change.id));
  },
});
