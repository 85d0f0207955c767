import type { AuditFinding } from "../../core/chunks/audit.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import type { Db } from "../db/client.ts";
import { docKeyOf } from "../runs/entry-identity.ts";
import { loadKey } from "../workspace/load-workspace.ts";
import { loadAdmissions } from "./admissions.ts";
import { loadIncident } from "./load-incident.ts";
import { addEvent, undoFrom } from "./progress.ts";
import { announce, type Place, type Recorded, recordSecret } from "./record-secret.ts";

interface Audit {
  findings: AuditFinding[];
  cut: boolean;
  keyId: string;
  startedAt: Date;
}

/**
 * Opens incidents for a masked audit's findings, and notes of which secrets it shows the index clean. A medium finding
 * opens one too, since whatever an index holds has been admitted.
 */
export async function noteAuditInIncidents(tx: Db, index: string, audit: Audit): Promise<void> {
  const { findings, cut, keyId, startedAt } = audit;
  const recorded: Recorded[] = [];
  for (const finding of findings) {
    const { fingerprint, rule: title } = finding;
    const places = await placesOf(tx, finding);
    const one = await recordSecret(tx, {
      fingerprint,
      keyId,
      title,
      places,
      cause: "by an audit",
      assessment: { basis: "audit" },
    });
    await noteIndex(tx, one.id, index, false);
    await undoFrom(tx, await loadIncident(tx, one.id), "purge", "An index holds the secret");
    recorded.push(one);
  }
  await announce(tx, recorded);

  if (cut) return;
  const held = new Set(recorded.map(({ id }) => id));
  const where = { state: "open", keyId, fingerprint: { not: null }, discoveredAt: { lte: startedAt } };
  for (const { id } of await tx.incident.findMany({ where, select: { id: true } })) {
    if (!held.has(id)) await noteIndex(tx, id, index, true);
  }
}

async function placesOf(db: Db, { documents }: AuditFinding): Promise<Place[]> {
  const key = await loadKey(db);
  const places: Place[] = [];
  for (const { source, doc_id: docId } of documents) {
    if (source === null || docId === null) continue;
    const docKey = docKeyOf(sourceKey(source), docId, key);
    const { firstAdmitted: from } = (await loadAdmissions(db, [docKey]))(docKey);
    places.push({ docKey, docId, source, sourceKey: sourceKey(source), assessment: { basis: "audit", from } });
  }
  return places;
}

async function noteIndex(tx: Db, incidentId: number, index: string, clean: boolean): Promise<void> {
  const where = { incidentId_index: { incidentId, index } };
  if ((await tx.incidentAudit.findUnique({ where }))?.clean === clean) return;
  await tx.incidentAudit.upsert({ where, create: { incidentId, index, clean }, update: { clean } });
  await addEvent(tx, incidentId, {
    text: `An audit ${clean ? "did not find" : "found"} the secret in this index:`,
    detail: index,
  });
}
