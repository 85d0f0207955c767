import type { PolicyEdit } from "../../core/policy/edits.ts";
import type { Policy } from "../../core/policy/schema.ts";
import { writeSignedPolicy } from "../../core/policy/signature.ts";
import { assistantsInForce, FIRST_ASSISTANT, policyOf } from "../assistants/assistant-of.ts";
import { recordAssistants } from "../assistants/record-assistants.ts";
import type { Db } from "../db/client.ts";
import type { Assistant } from "../db/generated/client.ts";
import { loadStoredPolicy } from "./load-policy.ts";
import { recordRowChanges } from "./row-changes.ts";
import { currentSigningKey } from "./signing-keys.ts";

/** Stores the whole policy, and each assistant's flat part of it. */
export async function storeRevision(
  tx: Db,
  policy: Policy,
  change?: { id: number; edits: PolicyEdit[]; at?: Date },
): Promise<void> {
  const keys = await tx.signingKey.findMany({ orderBy: { firstRevision: "asc" } });
  const { privateKey } = await currentSigningKey(tx);
  const files = (signed: Policy): { json: string; yaml: string } => ({
    json: writeSignedPolicy(signed, "json", keys, privateKey),
    yaml: writeSignedPolicy(signed, "yaml", keys, privateKey),
  });
  if (policy.assistants) await recordAssistants(tx, await loadStoredPolicy(tx), policy, change?.edits);
  await tx.revision.create({
    data: { number: policy.revision, ...files(policy), changeId: change?.id, createdAt: change?.at },
  });
  await recordRowChanges(tx, policy.revision);
  for (const assistant of await recipients(tx, policy)) {
    const data = { revisionNumber: policy.revision, assistantId: assistant.id, ...files(policyOf(policy, assistant)) };
    await tx.revisionExport.create({ data });
  }
}

/**
 * The assistants that need their own policy file. A removed one does while it has a token, so that its index is purged.
 */
async function recipients(tx: Db, policy: Policy): Promise<Assistant[]> {
  const named = policy.assistants ? await assistantsInForce(tx) : [];
  const others = await tx.assistant.findMany({
    where: { id: { notIn: named.map(({ id }) => id) }, tokens: { some: { revokedAt: null } } },
  });
  return [...named, ...others.filter(({ id, name }) => id !== FIRST_ASSISTANT || (policy.assistants && name !== null))];
}
