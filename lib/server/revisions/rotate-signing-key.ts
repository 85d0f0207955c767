import { z } from "zod";
import { publicKeySchema } from "../../core/policy/signature.ts";
import { markErasing } from "../db/client.ts";
import { Refusal } from "../errors.ts";
import { defineCommand } from "../operation/define.ts";
import { loadStoredPolicy } from "./load-policy.ts";
import { addSigningKey, currentSigningKey } from "./signing-keys.ts";
import { storeRevision } from "./store-revision.ts";

/** A stored revision is never signed again, so the policy in force is republished as the new key's first revision. */
export const rotateSigningKey = defineCommand({
  permission: "signing-key:rotate",
  input: z.object({ retire: publicKeySchema }),
  async run({ tx, input }) {
    if ((await currentSigningKey(tx)).publicKey !== input.retire) {
      throw new Refusal("conflict", "This is not the key in use. Reload the page to see the one that is.");
    }
    const policy = await loadStoredPolicy(tx);
    const revision = policy.revision + 1;
    const publicKey = await addSigningKey(tx, revision);
    await storeRevision(tx, { ...policy, revision });
    markErasing(tx);
    return { publicKey, revision };
  },
  audit: ({ input, result }) => ({
    action: "signing-key.rotate",
    subject: result.publicKey,
    details: { retired: input.retire, revision: result.revision },
  }),
});
