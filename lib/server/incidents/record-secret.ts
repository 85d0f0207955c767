import { type Assessment, combine, isProven } from "../../core/incidents/exposure.ts";
import { plural } from "../../core/plural.ts";
import type { Db } from "../db/client.ts";
import type { Incident } from "../db/generated/client.ts";
import { notify } from "../notices/notify.ts";
import { peopleWho } from "../notices/recipients.ts";
import { loadSettings } from "../settings/load-settings.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";
import { exposureOf } from "./load-incident.ts";
import { loadPlaces, type SecretLocation } from "./places.ts";
import { addEvent, describeExposure, NOT_DONE, setExposure, undoFrom } from "./progress.ts";

/** One secret, as a run, an audit or a person reports it. */
export interface Sighting {
  fingerprint: string | null;
  title: string;
  /** Ends "Opened …", as in "by run 4". */
  cause: string;
  actor?: string;
  /** What the actor typed, masked. */
  detail?: string;
  runNumber?: number;
  /** What is known of the exposure apart from the ledger's documents. */
  assessment?: Assessment;
}

export type Recorded = { id: number; opened: boolean };

const lastFindingOf = (places: SecretLocation[]): number =>
  places.flatMap(({ findings }) => findings).reduce((last, { id }) => Math.max(last, id), 0);

/** Whether the secret has come into a document since this finding, and not merely stayed in it through an edit. */
function isNewSince(lastFinding: number, { findings }: SecretLocation): boolean {
  const since = findings.flatMap(({ id, decision }) => (id > lastFinding && decision ? decision.fromRun : []));
  const first = since.reduce((least, run) => Math.min(least, run), Infinity);
  const stayed = ({ id, decision }: SecretLocation["findings"][number]): boolean =>
    id <= lastFinding && !!decision && (decision.untilRun ?? Infinity) >= first;
  return since.length > 0 && !findings.some(stayed);
}

/** Opens the secret's one incident, reopens it, or brings it up to date while it is open. */
export async function recordSecret(tx: Db, sighting: Sighting): Promise<Recorded> {
  const { fingerprint } = sighting;
  const known = fingerprint ? await tx.incident.findUnique({ where: { fingerprint } }) : null;
  const places = await loadPlaces(tx, fingerprint);
  if (known?.state !== "open") return { id: await startIncident(tx, known, places, sighting), opened: true };
  await followPlaces(tx, known, places, sighting);
  return { id: known.id, opened: false };
}

/** One notice for all incidents that were opened since the last, however many those are. */
export async function announce(tx: Db): Promise<boolean> {
  const opened = await tx.incident.findMany({
    where: { announced: false },
    orderBy: { id: "asc" },
    select: { id: true },
  });
  if (opened.length === 0) return false;
  await notify(tx, "incident.opened", { ids: opened.map(({ id }) => id) }, await peopleWho(tx, "incident:work"));
  await tx.incident.updateMany({ where: { announced: false }, data: { announced: true } });
  return false;
}

function assessments(places: SecretLocation[], more?: Assessment): Assessment[] {
  return [...places.map(({ assessment }) => assessment), ...(more ? [more] : [])];
}

/** Opens an incident or, given one that is not open, starts that again. */
export async function startIncident(
  tx: Db,
  known: Incident | null,
  places: SecretLocation[],
  sighting: Sighting,
): Promise<number> {
  const { fingerprint, title, cause, actor, detail } = sighting;
  const [first = { basis: "no-history" }, ...others] = assessments(places, sighting.assessment);
  // A false alarm led to no clean-up, so what was known of the exposure still applies.
  if (known && known.state !== "closed" && exposureOf(known) === "admitted") {
    others.push({ basis: known.basis, from: known.exposedFrom ?? undefined });
  }
  const assessment = others.reduce(combine, first);
  const fresh = {
    ...{ state: "open", discoveredAt: new Date(), basis: assessment.basis, exposedFrom: assessment.from ?? null },
    ...{ lastFinding: lastFindingOf(places), announced: false },
    copies: (await loadSettings(tx)).copies,
  };
  const keyId = (await loadStoredKey(tx)).id;
  const { id } = known ?? (await tx.incident.create({ data: { fingerprint, keyId, title, ...fresh } }));
  if (known) {
    const tasks = { deleteMany: { name: { startsWith: "copy-" } }, updateMany: { where: {}, data: NOT_DONE } };
    await tx.incident.update({ where: { id }, data: { ...fresh, audits: { deleteMany: { clean: true } }, tasks } });
  }
  await addEvent(tx, id, {
    actor,
    detail,
    text: `${known ? "Reopened" : "Opened"} ${cause}. ${describeExposure(assessment)}`,
  });
  return id;
}

/** Updates an open incident's timeline and steps from the current state of its documents. */
async function followPlaces(tx: Db, incident: Incident, places: SecretLocation[], sighting: Sighting): Promise<void> {
  const { id } = incident;
  const { runNumber, cause } = sighting;
  const more = places.filter((place) => isNewSince(incident.lastFinding, place)).length;
  await tx.incident.update({ where: { id }, data: { lastFinding: lastFindingOf(places) } });
  if (more > 0) await addEvent(tx, id, { text: `Found in ${plural(more, "more document")} ${cause}.` });

  const cleaned = places.filter(
    ({ state, findings }) =>
      state === "clean" && findings.some(({ decision }) => decision && decision.untilRun === runNumber),
  );
  const text = `Run ${runNumber} shows the secret gone from ${plural(cleaned.length, "document")}.`;
  if (cleaned.length > 0 && !(await tx.incidentEvent.count({ where: { incidentId: id, text } })))
    await addEvent(tx, id, { text });
  if (places.some(({ state }) => state === "present"))
    await undoFrom(tx, incident, "remove", "A document holds the secret");

  // A clean audit no longer counts for an index that is offered the value again.
  const offering = places.flatMap(({ findings }) =>
    findings.flatMap(({ waived, decision }) => (waived && decision?.untilRun === null ? decision.pipelineId : [])),
  );
  await tx.incidentAudit.deleteMany({
    where: { incidentId: id, clean: true, pipelineId: { in: [...new Set(offering)] } },
  });

  // Unless the secret is in a new document, only proven exposure counts. Otherwise every run would undo a person's
  // statement.
  const telling = more > 0 ? places : places.filter(({ assessment }) => isProven(assessment.basis));
  await raiseExposure(tx, incident, assessments(telling, sighting.assessment));
}

export async function raiseExposure(tx: Db, incident: Incident, evidence: Assessment[]): Promise<void> {
  const before = { basis: incident.basis, from: incident.exposedFrom ?? undefined };
  const after = evidence.reduce(combine, before);
  if (after.basis === before.basis && after.from === before.from) return;
  await addEvent(tx, incident.id, { text: describeExposure(after) });
  await setExposure(tx, incident, after);
}
