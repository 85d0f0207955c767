import { confirmOutput } from "../../lib/build/confirm-removals.ts";
import { PROBLEMS } from "../../lib/core/chunks/problems.ts";
import { forAssistant } from "../../lib/core/policy/assistants.ts";
import { database } from "../../lib/server/db/client.ts";
import { putIndexAudit } from "../../lib/server/operations.ts";
import { loadStoredPolicy } from "../../lib/server/revisions/load-policy.ts";
import { clientOf } from "./api.ts";
import { pipeline as machine } from "./check.ts";
import { pipeline } from "./workspace.ts";

/** An output folder whose runs, confirmations and audits go to the console, with a new token unless one is given. */
export async function connected(name, { index = "default", folder = machine(), token, assistant } = {}) {
  const caller = token ?? (await pipeline(name, "runs:write"));
  const client = clientOf(caller);
  const key = await client.key();
  const policy = async () => forAssistant({ policy: await loadStoredPolicy(database()), assistant }).policy;
  return {
    ...{ caller, folder, key },
    check: async (records, options) =>
      folder.check(records, { key, policy: await policy(), remote: client.index(index, key), ...options }),
    confirm: () => confirmOutput(folder.out, { console: client, index }),
    revoke: () => database().apiToken.update({ where: { id: caller.id }, data: { revokedAt: new Date() } }),
    audit: async (findings) =>
      caller.run(putIndexAudit, {
        ...{ name: index, format: 1, store: "pgvector", started_at: new Date().toISOString(), findings },
        ...{ key_id: key.id, policy_revision: (await policy()).revision, had_history: true },
        counts: { chunks: 1, unidentified: 0, problems: Object.fromEntries(PROBLEMS.map((one) => [one, 0])) },
      }),
  };
}
