import type { PlaceState } from "../../core/incidents/confirm.ts";
import { plural } from "../../core/plural.ts";
import { isInForce, waiverKey } from "../../core/policy/waivers.ts";
import type { Db } from "../db/client.ts";
import type { IncidentPlace, Run, RunSource } from "../db/generated/client.ts";
import type { Step } from "../db/slices.ts";
import { loadPolicy } from "../revisions/load-policy.ts";
import { countEntries } from "../runs/kinds.ts";
import { type JudgedFinding, judgeFindings } from "./judge-findings.ts";
import { addEvent } from "./progress.ts";
import { announce, type Recorded, recordSecret } from "./record-secret.ts";

/** The reasons for which a document is held only after it has been scanned. */
const SCANNED: (string | null)[] = [null, "secret_detected", "secret_suspected", "low_quality", "near_duplicate"];

const SECRETS_A_STEP = 100;
/** Judging a finding, and writing to an incident, take about as long as moving this many items. */
const ROWS_A_FINDING = 10;
const ROWS_A_WRITE = 100;

type Opening = { after: string; opened: Recorded[] };

/** Opens incidents for a run's findings, a few values at a time. It follows `updateItems`. */
export async function openIncidents(tx: Db, run: Run, cursor?: Opening): Promise<Step<Opening>> {
  const values = await tx.runFinding.groupBy({
    by: ["fingerprint"],
    where: { runNumber: run.number, fingerprint: { gt: cursor?.after } },
    orderBy: { fingerprint: "asc" },
    take: SECRETS_A_STEP,
  });
  const fingerprints = values.map(({ fingerprint }) => fingerprint);
  const findings = await judgeFindings(tx, fingerprints, { runNumber: run.number });
  const recorded = await recordFindings(tx, run, findings);
  const opened = [...(cursor?.opened ?? []), ...recorded.filter(({ opened }) => opened)];
  const after = fingerprints[SECRETS_A_STEP - 1];
  if (after === undefined) await announce(tx, opened);
  const rows = (fingerprints.length + findings.length) * ROWS_A_FINDING + recorded.length * ROWS_A_WRITE;
  return { rows, next: after === undefined ? undefined : { after, opened } };
}

async function recordFindings(tx: Db, run: Run, judged: JudgedFinding[]): Promise<Recorded[]> {
  const bySecret = new Map<string, JudgedFinding[]>();
  for (const finding of judged) {
    const same = bySecret.get(finding.fingerprint);
    if (same) same.push(finding);
    else bySecret.set(finding.fingerprint, [finding]);
  }
  const incidents = await tx.incident.findMany({ where: { fingerprint: { in: [...bySecret.keys()] } } });
  const recorded: Recorded[] = [];
  for (const [fingerprint, findings] of bySecret) {
    const opener = findings.find(({ opens }) => opens);
    const known = incidents.find((incident) => incident.fingerprint === fingerprint);
    const title = opener?.rule ?? (known?.state === "dismissed" ? undefined : known?.title);
    if (title === undefined) continue;
    const places = findings.map(({ place }) => place);
    recorded.push(
      await recordSecret(tx, { fingerprint, keyId: run.keyId, title, cause: `by run ${run.number}`, places }),
    );
  }
  return recorded;
}

/** Notes which documents of open incidents a run shows clean, a few incidents at a time. */
export async function noteCleanPlaces(tx: Db, run: Run, after = 0): Promise<Step<number>> {
  // Under another key a secret has another fingerprint, so its absence proves nothing.
  const incidents = await tx.incident.findMany({
    where: { state: "open", keyId: run.keyId, id: { gt: after } },
    orderBy: { id: "asc" },
    select: { id: true },
    take: SECRETS_A_STEP,
  });
  const places = await tx.incidentPlace.findMany({
    where: { state: { not: "clean" }, incidentId: { in: incidents.map(({ id }) => id) } },
    include: { incident: { select: { fingerprint: true } } },
  });
  const where = { runNumber: run.number, key: { in: [...new Set(places.map(({ sourceKey }) => sourceKey))] } };
  const sources = new Map((await tx.runSource.findMany({ where })).map((one) => [one.key, one]));
  const { waivers } = await loadPolicy(tx, run.revision);
  const waived = new Set(waivers.filter((waiver) => isInForce(waiver, run.day)).map(waiverKey));
  const cleaned = new Map<number, number>();
  for (const place of places) {
    const { incidentId, docKey } = place;
    const [source, fingerprint] = [sources.get(place.sourceKey), place.incident.fingerprint ?? ""];
    if (!source || waived.has(waiverKey({ source: place.source, document: place.docId, fingerprint }))) continue;
    const state = await stateIn(tx, run, source, place, fingerprint);
    if (!state) continue;
    await tx.incidentPlace.updateMany({ where: { incidentId, docKey }, data: { state, runNumber: run.number } });
    if (state === "clean") cleaned.set(incidentId, (cleaned.get(incidentId) ?? 0) + 1);
  }
  for (const [id, count] of cleaned) {
    await addEvent(tx, id, { text: `Run ${run.number} shows the secret gone from ${plural(count, "document")}.` });
  }
  return { rows: incidents.length + places.length * ROWS_A_WRITE, next: incidents[SECRETS_A_STEP - 1]?.id };
}

async function stateIn(
  db: Db,
  { partial }: Run,
  { id: sourceId, read, tally }: RunSource,
  { docKey }: IncidentPlace,
  fingerprint: string,
): Promise<PlaceState | undefined> {
  const entries = await db.runEntry.findMany({
    where: { docKey, sourceId },
    include: { findings: { where: { fingerprint } } },
  });
  if (entries.some(({ findings }) => findings.length > 0)) return undefined;
  if (entries.length > 0)
    return entries.every(({ reason, cut }) => SCANNED.includes(reason) && !(cut && reason)) ? "clean" : "unscanned";
  // A denied source sends counts alone, and a check of a mirror lacks the threads that its sync held.
  if (partial || (await db.reviewItem.count({ where: { docKey, state: { not: "gone" } } }))) return undefined;
  return countEntries(tally) === read ? "clean" : undefined;
}
