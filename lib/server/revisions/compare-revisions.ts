import { z } from "zod";
import { diffPolicies } from "../../core/policy/edits.ts";
import { defineQuery } from "../operation/define.ts";
import { editsShownTo } from "../policy/shown-policy.ts";
import { latestRevision, loadStoredPolicy, revisionSchema } from "./load-policy.ts";

/** Compares two revisions. By default, shows what the revision in force changed. */
export const compareRevisions = defineQuery({
  permission: "console:use",
  input: z.object({ from: revisionSchema.optional(), to: revisionSchema.optional() }),
  async run({ db, actor, input }) {
    const latest = await latestRevision(db);
    const { to = latest, from = Math.max(0, to - 1) } = input;
    const edits = diffPolicies(await loadStoredPolicy(db, from), await loadStoredPolicy(db, to));
    return { from, to, latest, edits: await editsShownTo(db, actor, edits) };
  },
});
