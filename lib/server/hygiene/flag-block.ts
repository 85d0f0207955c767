import { z } from "zod";
import { blockEdit, overrideEdit, scopeOf } from "../../core/hygiene/stage-edit.ts";
import { boilerplateSchema } from "../../core/policy/hygiene.ts";
import { sourceNameSchema } from "../../core/policy/schema.ts";
import { noteSchema, seenChangeSchema } from "../changes/change-rules.ts";
import { auditProposal, openChange } from "../changes/open-change.ts";
import { found } from "../errors.ts";
import { defineCommand } from "../operation/define.ts";
import { unscreened } from "../operation/screening.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";

/** Proposes that a block be stripped or no longer be, from one source or all. The form need not hold the whole list. */
export const flagBlock = defineCommand({
  permission: "change:propose",
  input: z.object({
    source: sourceNameSchema.optional(),
    // `checkEdits` screens a block that is added. Without a block, the source loses its own list.
    block: unscreened(boilerplateSchema.extend({ flagged: z.boolean() }).optional()),
    reason: noteSchema.optional(),
    into: seenChangeSchema.optional(),
  }),
  async run({ tx, actor, input: { source, block, reason, into } }) {
    const scope = scopeOf(await loadStoredPolicy(tx), source);
    if (source !== undefined) found(scope.entry, "source");
    const edit = block
      ? blockEdit(scope, block.text, block.flagged)
      : overrideEdit(found(scope.entry, "source"), "boilerplate", undefined);
    return openChange(tx, actor, { edits: [edit], reason, into });
  },
  audit: auditProposal,
});
