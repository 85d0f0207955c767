import { z } from "zod";
import { diffPolicies } from "../../core/policy/edits.ts";
import { parsePolicy } from "../../core/policy/parse-policy.ts";
import { noteSchema } from "../changes/change-rules.ts";
import { auditProposal, openChange } from "../changes/open-change.ts";
import { Refusal } from "../errors.ts";
import { defineCommand } from "../operation/define.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { refuseSecretsIn } from "../workspace/keep-secrets-out.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";
import { refuseValuesInReasons } from "../workspace/typed-personal-data.ts";
import { givenTextSchema, MAX_IMPORT_BYTES, readGivenText } from "./given-text.ts";
import { leaveOutWaivers } from "./left-out-waivers.ts";

/** Proposes that the policy become what a file says, so rows that the file lacks are removed. */
export const importPolicy = defineCommand({
  permission: "change:propose",
  maxBodyBytes: MAX_IMPORT_BYTES,
  input: z.object({ given: givenTextSchema, reason: noteSchema.optional() }),
  async run({ tx, actor, input }) {
    const { text, file } = readGivenText(input.given);
    const current = await loadStoredPolicy(tx);
    const given = parsePolicy(text, file);
    const [wanted, leftOutWaivers] = leaveOutWaivers(given, current, (await loadStoredKey(tx)).id);
    // The waivers that are left out are stored too, so they must be screened.
    const waiverEdits = diffPolicies(current, { ...current, waivers: given.waivers });
    await refuseSecretsIn(tx, waiverEdits);
    refuseValuesInReasons(waiverEdits);
    const edits = diffPolicies(current, wanted);
    if (edits.length === 0 && leftOutWaivers.length > 0) {
      throw new Refusal(
        "invalid",
        "The file differs only in waivers that were made with another key. Run the gate with --console, and waive what it finds on the Findings page.",
      );
    }
    const title = "Import a policy file";
    return openChange(tx, actor, { edits, reason: input.reason, title, isWholePolicy: true, leftOutWaivers });
  },
  audit: auditProposal,
});
