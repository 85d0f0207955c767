import { dayOf } from "../../core/dates.ts";
import type { Policy } from "../../core/policy/schema.ts";
import { createObjection } from "../../core/run/purge.ts";
import type { Db } from "../db/client.ts";
import { reasonIn } from "../ledger/outcomes.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";
import type { Entry } from "./load-entry.ts";

/** `due`: the policy in force keeps it out. `listed`: a run has listed it for removal. `done`: that was confirmed. */
export interface RemovalStatus {
  state: "due" | "listed" | "done";
  /** A reason for holding a document, or `gone_from_source`. */
  reason?: string;
}

/**
 * The removal, if any, of a document that this decision admitted. A run purges what the policy no longer allows even
 * without reading the document again, and then no later decision replaces this one.
 */
export async function removalOf(db: Db, entry: Entry, policy: Policy): Promise<RemovalStatus | undefined> {
  const { id, documentId, pipelineId, status, contentHash } = entry;
  if (entry.ending || reasonIn(entry.outcome) || !status || !contentHash) return undefined;
  const holdings = await db.holding.findMany({
    where: { documentId, pipelineId, pipeline: { index: { not: null } } },
    select: { state: true, purge: true, contentHash: true },
  });
  const listed = holdings.find((one) => one.state === "to_purge" && one.contentHash === contentHash);
  if (listed) return { state: "listed", reason: listed.purge ?? undefined };

  const today = dayOf(new Date());
  const reason = createObjection({ policy, today, key: await loadStoredKey(db) })({
    ...{ source: entry.source.name, id: entry.document.docId, contentHash, firstAdmittedOn: today },
    ...{ status, markers: entry.markers ?? [], updatedOn: entry.updatedOn ?? undefined },
    waived: await db.finding.findMany({ where: { decisionId: id, waived: true } }),
  });
  const hasLeft =
    holdings.some((one) => one.contentHash === contentHash) && holdings.every(({ state }) => state === "ended");
  if (hasLeft) return { state: "done", reason };
  return reason ? { state: "due", reason } : undefined;
}
