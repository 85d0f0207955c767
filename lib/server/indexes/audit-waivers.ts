import { dayOf } from "../../core/dates.ts";
import type { Waiver } from "../../core/policy/schema.ts";
import { isInForce } from "../../core/policy/waivers.ts";
import type { Db } from "../db/client.ts";
import type { IndexAudit } from "../db/generated/client.ts";
import { latestRevision, loadStoredPolicy } from "../revisions/load-policy.ts";

/** The waivers in force during an audit. The audit skips waived values, so it is no evidence about them. */
export async function waiversOfAudit(db: Db, { policyRevision, startedAt }: IndexAudit): Promise<Waiver[]> {
  const { waivers } = await loadStoredPolicy(db, Math.min(policyRevision ?? 0, await latestRevision(db)));
  return waivers.filter((waiver) => isInForce(waiver, dayOf(startedAt)));
}
