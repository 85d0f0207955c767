import { diffPolicies, type PolicyEdit } from "../../core/policy/edits.ts";
import { renameInEdit } from "../../core/policy/listed-ids.ts";
import type { Policy } from "../../core/policy/schema.ts";
import { HIDDEN_ID, numberOfHidden } from "../../hidden-title.ts";
import type { Db } from "../db/client.ts";
import { Refusal } from "../errors.ts";
import { refuseSecretsIn } from "../workspace/keep-secrets-out.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";
import { refuseValuesInReasons } from "../workspace/typed-personal-data.ts";
import { policyAfter } from "./change-rules.ts";

/** Refuses edits that may not be stored, could not be applied to the policy in force, or would change nothing. */
export async function checkEdits(
  tx: Db,
  current: Policy,
  edits: PolicyEdit[],
  { mayChangeNothing = false } = {},
): Promise<void> {
  await refuseSecretsIn(tx, edits);
  refuseValuesInReasons(edits);
  refusePlaceholders(edits);
  await refuseOtherKeys(tx, edits);
  if (diffPolicies(current, policyAfter(current, edits)).length === 0 && !mayChangeNothing) {
    throw new Refusal("invalid", "There is nothing to change: the policy already says this.");
  }
}

/** A stored placeholder would match no document, while it looks like the entry that it was copied from. */
function refusePlaceholders(edits: PolicyEdit[]): void {
  for (const edit of edits) {
    renameInEdit({ ...edit, before: null }, ({ id }) => {
      if (id !== HIDDEN_ID && !numberOfHidden(id)) return id;
      throw new Refusal("invalid", `“${id}” is a placeholder for a hidden id, and cannot be used here. Take it out.`);
    });
  }
}

/** A pipeline gets this workspace's key, so a waiver or an erasure of any other would stop every run. */
async function refuseOtherKeys(tx: Db, edits: PolicyEdit[]): Promise<void> {
  const { id } = await loadStoredKey(tx);
  for (const { section, after } of edits) {
    if ((section !== "waivers" && section !== "erasures") || !after || after.key_id === id) continue;
    const keys = `the key ${after.key_id}, but this workspace has the key ${id}`;
    if (section === "erasures") {
      const fix = "Take it out, and enter the value again on the Erasures page.";
      throw new Refusal("invalid", `An erasure is for ${keys}, so no run could find its value. ${fix}`);
    }
    throw new Refusal(
      "invalid",
      `A waiver is for ${keys}. Run the gate with this console's key, and waive what it finds.`,
    );
  }
}
