import { z } from "zod";
import { makeErasure } from "../../core/personal/make-erasure.ts";
import { erasureSchema } from "../../core/policy/schema.ts";
import { auditProposal, openChange } from "../changes/open-change.ts";
import { Refusal } from "../errors.ts";
import { defineCommand } from "../operation/define.ts";
import { unscreened } from "../operation/screening.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";
import { loadEraser } from "./load-eraser.ts";

export const addErasure = defineCommand({
  permission: "erasure:add",
  input: z.object({
    // Not screened, since only the value's keyed hash is stored.
    value: unscreened(z.string().max(1000, "must be at most 1000 characters")),
    reference: erasureSchema.shape.reference,
  }),
  async run({ tx, actor, input }) {
    const made = makeErasure(input, await loadStoredKey(tx));
    if ("fault" in made) throw new Refusal("invalid", `Nothing was saved: ${made.fault}.`);
    const known = (await loadStoredPolicy(tx)).erasures?.find(({ hash }) => hash === made.hash);
    if (known) {
      throw new Refusal("conflict", `This value is erased already, as ${known.reference ?? known.hash.slice(0, 12)}.`);
    }
    if (made.reference && (await loadEraser(tx))(made.reference) !== made.reference) {
      throw new Refusal("invalid", "Nothing was saved: the reference holds a value that was erased earlier.");
    }
    return openChange(tx, actor, { edits: [{ section: "erasures", before: null, after: made }] });
  },
  audit: auditProposal,
});
