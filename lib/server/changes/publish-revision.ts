import type { PolicyEdit } from "../../core/policy/edits.ts";
import type { Db } from "../db/client.ts";
import { beginErasing } from "../erasures/erase-stored.ts";
import { endExportsWithoutRow, eraseExports } from "../exports/end-exports.ts";
import { shareExports } from "../exports/share-exports.ts";
import { followWaivers } from "../incidents/follow-waivers.ts";
import { followRevision } from "../ledger/sources.ts";
import { noteSightings } from "../playbook/sightings.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { storeRevision } from "../revisions/store-revision.ts";
import { refuseSecretsIn } from "../workspace/keep-secrets-out.ts";
import { policyAfter } from "./change-rules.ts";

/** Puts edits into force as the next revision, and keeps them on their change as they were published. */
export async function publishRevision(tx: Db, changeId: number, edits: PolicyEdit[], at?: Date): Promise<number> {
  await refuseSecretsIn(tx, edits);
  const current = await loadStoredPolicy(tx);
  const revision = current.revision + 1;
  const next = { ...policyAfter(current, edits), revision };
  await storeRevision(tx, next, { id: changeId, edits, at });
  await followRevision(tx, current, next);
  if (edits.some(({ section }) => section === "waivers")) {
    const follow = followWaivers();
    while (await follow(tx));
  }
  await shareExports(tx, changeId, current, next);
  await endExportsWithoutRow(tx, next);
  if (edits.some(({ section, after }) => section === "erasures" && after)) await beginErasing(tx);
  await eraseExports(tx, current, next);
  if (edits.some(({ section }) => section === "withheld_posts" || section === "blocked_authors"))
    await noteSightings(tx);
  await tx.change.update({ where: { id: changeId }, data: { edits } });
  return revision;
}
