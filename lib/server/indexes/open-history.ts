import { inHours } from "../clock.ts";
import type { Db } from "../db/client.ts";
import { MAX_UPLOAD_HOURS } from "../runs/delete-old-runs.ts";
import { refuseSecrets } from "../workspace/keep-secrets-out.ts";

/** Makes the rows that a version's batches belong to, unless they are there. */
export async function openHistory(tx: Db, name: string, id: string): Promise<void> {
  if (await tx.indexHistory.count({ where: { indexName: name, id } })) return;
  await refuseSecrets(tx, name);
  await tx.index.upsert({ where: { name }, create: { name }, update: {} });
  await tx.indexHistory.create({ data: { indexName: name, id } });
}

/** Deletes the versions whose upload was not completed in time, and says whether there were any. */
export async function clearAbandonedHistories(tx: Db): Promise<boolean> {
  const sentAt = { lt: inHours(-MAX_UPLOAD_HOURS) };
  return (await tx.indexHistory.deleteMany({ where: { complete: false, sentAt } })).count > 0;
}
