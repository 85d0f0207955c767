import { z } from "zod";
import { listEdits } from "../../core/lists/list-edits.ts";
import { noteSchema, seenChangeSchema } from "../changes/change-rules.ts";
import { auditProposal, openChange } from "../changes/open-change.ts";
import { defineCommand } from "../operation/define.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { givenListSchema, MAX_IMPORT_BYTES, readGivenText } from "./given-text.ts";

export const importList = defineCommand({
  permission: "change:propose",
  maxBodyBytes: MAX_IMPORT_BYTES,
  input: givenListSchema.extend({
    /** The items of `previewList` that were ticked, by their index. */
    take: z.array(z.int32()).optional(),
    reason: noteSchema.optional(),
    into: seenChangeSchema.optional(),
  }),
  async run({ tx, actor, input: { list, given, tier, system, take, reason, into } }) {
    const edits = listEdits(await loadStoredPolicy(tx), { list, system, tier, ...readGivenText(given) }, take);
    return openChange(tx, actor, { edits, reason, into });
  },
  audit: auditProposal,
});
