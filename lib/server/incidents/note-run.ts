import { isInForce, waiverKey } from "../../core/policy/waivers.ts";
import type { Db, Job } from "../db/client.ts";
import type { Run } from "../db/generated/client.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { followWaivers } from "./follow-waivers.ts";
import { recordSecret } from "./record-secret.ts";

const SECRETS_A_STEP = 20;

/** Opens incidents for what a run found, and brings the open ones up to date, a few at a time. */
export function noteRunInIncidents(run: Run): Job {
  let secrets: [fingerprint: string, title: string][] | undefined;
  const waivers = followWaivers();
  return async (tx) => {
    secrets ??= [...(await secretsToReview(tx, run))];
    for (const [fingerprint, title] of secrets.splice(0, SECRETS_A_STEP)) {
      await recordSecret(tx, { fingerprint, title, cause: `by run ${run.number}`, runNumber: run.number });
    }
    return secrets.length > 0 || waivers(tx);
  };
}

/**
 * The secrets whose incidents a run affects. A finding opens an incident if it has high confidence or its document was
 * admitted before, and any finding reopens a closed one.
 */
async function secretsToReview(db: Db, { number, pipelineId, revision, day }: Run): Promise<Map<string, string>> {
  const rows = await db.incident.findMany({ select: { fingerprint: true, state: true, title: true } });
  const incidents = new Map(rows.map((incident) => [incident.fingerprint, incident]));
  const secrets = new Map<string, string>();
  for (const { fingerprint, state, title } of rows)
    if (fingerprint && state === "open") secrets.set(fingerprint, title);

  // A finding can be older than its waiver: a partial run did not read the document, or the run began before the approval.
  const waivers = [...(await loadStoredPolicy(db, revision)).waivers, ...(await loadStoredPolicy(db)).waivers];
  const waived = new Set(waivers.filter((waiver) => isInForce(waiver, day)).map(waiverKey));
  const findings = await db.finding.findMany({
    where: { open: true, ours: true, decision: { pipelineId, source: { counts: { some: { runNumber: number } } } } },
    orderBy: { id: "asc" },
    select: {
      ...{ fingerprint: true, rule: true, confidence: true },
      document: { select: { source: true, docId: true, holdings: { select: { id: true } } } },
    },
  });
  for (const { fingerprint, rule, confidence, document } of findings) {
    if (secrets.has(fingerprint) || waived.has(waiverKey({ ...document, document: document.docId, fingerprint })))
      continue;
    const opens = confidence === "high" || document.holdings.length > 0;
    if (opens || incidents.get(fingerprint)?.state === "closed") secrets.set(fingerprint, rule);
  }
  return secrets;
}
