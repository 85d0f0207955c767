import type { AuditFinding } from "../../core/chunks/audit.ts";
import { insertRows } from "../db/bulk.ts";
import type { Db } from "../db/client.ts";
import type { IndexAudit } from "../db/generated/client.ts";
import { waiversOfAudit } from "../indexes/audit-waivers.ts";
import { createStoreNamer } from "../indexes/index-state.ts";
import { ensureDocuments, nameDocument } from "../ledger/documents.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";
import { loadIncident } from "./load-incident.ts";
import { addEvent, undoFrom } from "./progress.ts";
import { announce, recordSecret } from "./record-secret.ts";

/** Selects the pipelines whose earlier audits of the index a new audit replaces. */
type Replaced = { notIn: string[] };

/**
 * Opens incidents for a masked audit's findings, and notes of which secrets it shows the index clean. A medium finding
 * opens one too, since whatever an index holds has been admitted.
 */
export async function noteAuditInIncidents(tx: Db, audit: IndexAudit, replaced: Replaced): Promise<void> {
  const { findings, cut, keyId, startedAt } = audit;
  for (const finding of findings) {
    const { fingerprint, rule: title } = finding;
    await addPlaces(tx, finding);
    const { id } = await recordSecret(tx, { fingerprint, title, cause: "by an audit", assessment: { basis: "audit" } });
    await noteIndex(tx, id, audit, replaced, false);
    await undoFrom(tx, await loadIncident(tx, id), "purge", "An index holds the secret");
  }
  await announce(tx);

  if (cut) return;
  const unproven = [...findings, ...(await waiversOfAudit(tx, audit))];
  const skipped = new Set(unproven.map(({ fingerprint }) => fingerprint));
  const where = { state: "open", keyId, discoveredAt: { lte: startedAt } };
  for (const { id, fingerprint } of await tx.incident.findMany({ where, select: { id: true, fingerprint: true } })) {
    if (!fingerprint || skipped.has(fingerprint) || (await mayHaveArrivedSince(tx, audit, fingerprint))) continue;
    await noteIndex(tx, id, audit, replaced, true);
  }
}

/** Whether the store's pipeline still offered the value under a waiver when the audit began, so that it could be loaded later. */
async function mayHaveArrivedSince(
  db: Db,
  { pipelineId, startedAt }: IndexAudit,
  fingerprint: string,
): Promise<boolean> {
  const { _min } = await db.run.aggregate({ where: { pipelineId, sentAt: { gt: startedAt } }, _min: { number: true } });
  const endedSince = _min.number === null ? [] : [{ untilRun: { gte: _min.number } }];
  const decision = { pipelineId, OR: [{ untilRun: null }, ...endedSince] };
  return (await db.finding.count({ where: { fingerprint, waived: true, decision } })) > 0;
}

async function addPlaces(tx: Db, { documents, ...finding }: AuditFinding): Promise<void> {
  const naming = { key: await loadStoredKey(tx), text: (masked: string): string => masked };
  const names = documents.flatMap(({ source, doc_id: id }) =>
    source === null || id === null ? [] : nameDocument({ source, id }, naming),
  );
  const added = new Set(names.map(await ensureDocuments(tx, names)));
  const select = { documentId: true, decisionId: true };
  for (const { documentId, decisionId } of await tx.finding.findMany({
    where: { fingerprint: finding.fingerprint },
    select,
  })) {
    if (decisionId === null) added.delete(documentId);
  }
  const place = { at: "index", line: 0, ours: true, open: false };
  await insertRows(
    tx,
    "Finding",
    [...added].map((documentId) => ({ ...finding, ...place, documentId })),
  );
}

async function noteIndex(
  tx: Db,
  incidentId: number,
  audit: IndexAudit,
  replaced: Replaced,
  clean: boolean,
): Promise<void> {
  const key = { incidentId, assistantId: audit.assistantId, index: audit.indexName, pipelineId: audit.pipelineId };
  const where = { ...key, pipelineId: replaced };
  const isKnown = await tx.incidentAudit.count({ where: { ...where, clean } });
  await tx.incidentAudit.deleteMany({ where });
  await tx.incidentAudit.create({ data: { ...key, clean } });
  if (isKnown) return;
  await addEvent(tx, incidentId, {
    text: `An audit ${clean ? "did not find" : "found"} the secret in this index:`,
    detail: (await createStoreNamer(tx))(key),
  });
}
