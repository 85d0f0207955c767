import { inChunks, insertRows } from "../db/bulk.ts";
import type { Db } from "../db/client.ts";
import type { Run } from "../db/generated/client.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";

/** A run whose policy lacks an erasure may offer the value again, so the proof of that erasure starts over. */
export async function noteRunInErasures(tx: Db, { pipelineId, number, revision }: Run): Promise<void> {
  const applied = new Set((await loadStoredPolicy(tx, revision)).erasures?.map(({ hash }) => hash));
  const proofs = await tx.erasureProof.findMany({ where: { pipelineId }, select: { hash: true } });
  const known = new Set(proofs.map(({ hash }) => hash));
  for (const lacking of inChunks([...known].filter((hash) => !applied.has(hash)))) {
    await tx.erasureProof.deleteMany({ where: { pipelineId, hash: { in: lacking } } });
  }
  const added = [...applied].filter((hash) => !known.has(hash));
  await insertRows(
    tx,
    "ErasureProof",
    added.map((hash) => ({ pipelineId, hash, fromRun: number })),
  );
}

/** Records the erasures that a pipeline found in each of these documents. */
export async function noteErasedValues(
  tx: Db,
  pipelineId: string,
  documents: { documentId: number; erased: string[] }[],
): Promise<void> {
  for (const { documentId, erased } of documents) {
    for (const hash of erased) {
      const row = { hash, pipelineId, documentId };
      await tx.erasureSighting.upsert({ where: { hash_pipelineId_documentId: row }, create: row, update: {} });
    }
  }
}
