import { dayOf } from "../../core/dates.ts";
import { isProven } from "../../core/incidents/exposure.ts";
import type { Waiver } from "../../core/policy/schema.ts";
import { documentKey, isInForce, waiverKey } from "../../core/policy/waivers.ts";
import type { Db, Job } from "../db/client.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { type IncidentRow, loadIncident } from "./load-incident.ts";
import { loadPlaces, type SecretLocation } from "./places.ts";
import { addEvent } from "./progress.ts";
import { announce, raiseExposure, recordSecret } from "./record-secret.ts";

const INCIDENTS_A_STEP = 20;

/**
 * Brings incidents into line with the waivers in force, a few at a time. Safe to run at any time, and more than once.
 */
export function followWaivers(): Job {
  let ids: number[] | undefined;
  return async (tx) => {
    const { waivers } = await loadStoredPolicy(tx);
    ids ??= await incidentsConcerned(tx, waivers);
    const today = dayOf(new Date());
    for (const id of ids.splice(0, INCIDENTS_A_STEP)) {
      const incident = await loadIncident(tx, id);
      const own = waivers.filter((one) => one.fingerprint === incident.fingerprint && isInForce(one, today));
      await followOwnWaivers(tx, incident, own);
    }
    return ids.length > 0 || announce(tx);
  };
}

async function incidentsConcerned(db: Db, waivers: Waiver[]): Promise<number[]> {
  const values = new Set<string | null>(waivers.map(({ fingerprint }) => fingerprint));
  const incidents = await db.incident.findMany({ select: { id: true, fingerprint: true, state: true } });
  return incidents
    .filter(({ fingerprint, state }) => state === "waived" || values.has(fingerprint))
    .map(({ id }) => id);
}

async function followOwnWaivers(tx: Db, incident: IncidentRow, waivers: Waiver[]): Promise<void> {
  const { id, state, title, fingerprint, tasks } = incident;
  if (fingerprint === null) return;
  const places = await loadPlaces(tx, fingerprint);
  const isCovered = await isWaivedEverywhere(tx, id, places, waivers);

  if (state === "waived" && !isCovered) {
    await recordSecret(tx, {
      fingerprint,
      title,
      cause: "because the value is in a document or an index without a waiver",
    });
  } else if (state === "closed" && places.some((place) => place.state === "present")) {
    await recordSecret(tx, { fingerprint, title, cause: "because a document holds the value again" });
  } else {
    const assessments = places.map(({ assessment }) => assessment);
    await raiseExposure(
      tx,
      incident,
      assessments.filter(({ basis }) => isProven(basis)),
    );
    // If someone has signed off a step, they consider the credential real, so the incident stays open.
    const isUntouched = state === "open" && tasks.every(({ doneAt }) => !doneAt);
    if (!isUntouched || !isCovered || !(await isAnyNew(tx, waivers, incident.discoveredAt))) return;
    await tx.incident.update({ where: { id }, data: { state: "waived" } });
    await addEvent(tx, id, { text: "Closed as a false alarm: the value is waived in each document that holds it." });
  }
}

/** Whether a value's waivers cover each document that may still hold it, in its source or in an index. */
async function isWaivedEverywhere(
  db: Db,
  incidentId: number,
  places: SecretLocation[],
  waivers: Waiver[],
): Promise<boolean> {
  // What an audit found stays in its index whatever becomes of the document, until a later audit shows it gone.
  const isIndexed = (await db.incidentAudit.count({ where: { incidentId, clean: false } })) > 0;
  const audited = isIndexed ? places.filter(({ assessment }) => assessment.basis === "audit") : [];
  // No waiver covers chunks that name no document.
  if (isIndexed && audited.length === 0) return false;
  const waived = new Set(waivers.map(({ source, document }) => documentKey(source, document)));
  return [...places.filter(mayRemain), ...audited].every(({ source, docId }) => waived.has(documentKey(source, docId)));
}

function mayRemain({ state, indexes }: SecretLocation): boolean {
  return state !== "clean" || indexes.some((index) => index.state !== "ended");
}

/** Whether any waiver is newer than the incident. An incident that was opened despite a waiver is not closed by it. */
async function isAnyNew(db: Db, waivers: Waiver[], since: Date): Promise<boolean> {
  const { _max } = await db.revision.aggregate({ where: { createdAt: { lt: since } }, _max: { number: true } });
  const terms = (waiver: Waiver): string => waiverKey(waiver) + waiver.expires;
  const earlier = new Set((await loadStoredPolicy(db, _max.number ?? 0)).waivers.map(terms));
  return waivers.some((waiver) => !earlier.has(terms(waiver)));
}
