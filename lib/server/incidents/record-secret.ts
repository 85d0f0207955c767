import { type Assessment, type Basis, combine } from "../../core/incidents/exposure.ts";
import type { Db } from "../db/client.ts";
import type { Incident } from "../db/generated/client.ts";
import { plural } from "../../core/plural.ts";
import { notify } from "../notices/notify.ts";
import { peopleWho } from "../notices/recipients.ts";
import { loadSettings } from "../settings/load-settings.ts";
import { addEvent, describeExposure, NOT_DONE, setExposure, undoFrom } from "./progress.ts";

export interface Place {
  docKey: string;
  source: string;
  sourceKey: string;
  docId: string;
  /** The run that found it there. An audit has none. */
  runNumber?: number;
  assessment: Assessment;
}

/** One secret, as a run, an audit or a person reports it. */
export interface Sighting {
  fingerprint: string | null;
  keyId: string;
  title: string;
  /** Ends "Opened …", as in "by run 4". */
  cause: string;
  actor?: string;
  places: Place[];
  /** What is known whatever its places say. */
  assessment?: Assessment;
}

export type Recorded = { id: number; opened: boolean };

/** Opens the secret's one incident, reopens it, or adds to it while it is open. */
export async function recordSecret(tx: Db, sighting: Sighting): Promise<Recorded> {
  const { fingerprint } = sighting;
  const known = fingerprint ? await tx.incident.findUnique({ where: { fingerprint } }) : null;
  if (known?.state === "open") {
    await addTo(tx, known, sighting);
    return { id: known.id, opened: false };
  }
  return { id: await open(tx, known, sighting), opened: true };
}

/** One notice for all that a run or an audit opened, however many those are. */
export async function announce(tx: Db, recorded: Recorded[]): Promise<void> {
  const ids = recorded.filter(({ opened }) => opened).map(({ id }) => id);
  if (ids.length > 0) await notify(tx, "incident.opened", { ids }, await peopleWho(tx, "incident:work"));
}

function assessments(places: Place[], more?: Assessment): Assessment[] {
  return [...places.map(({ assessment }) => assessment), ...(more ? [more] : [])];
}

async function open(tx: Db, known: Incident | null, sighting: Sighting): Promise<number> {
  const { fingerprint, keyId, title, cause, actor, places } = sighting;
  const [first = { basis: "no-history" }, ...others] = assessments(places, sighting.assessment);
  const assessment = others.reduce(combine, first);
  const fresh = {
    ...{ state: "open", discoveredAt: new Date(), basis: assessment.basis, exposedFrom: assessment.from ?? null },
    copies: (await loadSettings(tx)).copies,
  };
  const { id } = known ?? (await tx.incident.create({ data: { fingerprint, keyId, title, ...fresh } }));
  if (known) {
    const emptied = { deleteMany: {} };
    const tasks = { deleteMany: { name: { startsWith: "copy-" } }, updateMany: { where: {}, data: NOT_DONE } };
    await tx.incident.update({ where: { id }, data: { ...fresh, places: emptied, audits: emptied, tasks } });
  }
  await storePlaces(tx, id, places);
  await addEvent(tx, id, { actor, text: `${known ? "Reopened" : "Opened"} ${cause}. ${describeExposure(assessment)}` });
  return id;
}

async function addTo(tx: Db, incident: Incident, { places, assessment: more, cause }: Sighting): Promise<void> {
  const { id } = incident;
  const rows = await tx.incidentPlace.findMany({ where: { incidentId: id }, select: { docKey: true, state: true } });
  const states = new Map(rows.map(({ docKey, state }) => [docKey, state]));
  const added = places.filter(({ docKey }) => !states.has(docKey));
  // An index still holds a secret after its source has lost it, so only a run can say that it is back there.
  const back = places.filter(({ docKey, runNumber }) => runNumber && (states.get(docKey) ?? "present") !== "present");
  for (const { docKey, runNumber } of back) {
    await tx.incidentPlace.updateMany({ where: { incidentId: id, docKey }, data: { state: "present", runNumber } });
  }
  await storePlaces(tx, id, added);
  if (added.length + back.length > 0) {
    await addEvent(tx, id, { text: `Found in ${plural(added.length + back.length, "more document")} ${cause}.` });
    await undoFrom(tx, incident, "remove", "A document holds the secret");
  }

  // A known place is not judged anew, which would undo a person's answer with every run.
  const before = { basis: incident.basis as Basis, from: incident.exposedFrom ?? undefined };
  const after = assessments(more ? places : added, more).reduce(combine, before);
  if (after.basis === before.basis && after.from === before.from) return;
  await addEvent(tx, id, { text: describeExposure(after) });
  await setExposure(tx, incident, after);
}

async function storePlaces(tx: Db, incidentId: number, places: Place[]): Promise<void> {
  const unique = new Map(places.map((place) => [place.docKey, place]));
  await tx.incidentPlace.createMany({
    data: [...unique.values()].map(({ docKey, source, sourceKey, docId, runNumber }) => ({
      ...{ incidentId, docKey, source, sourceKey, docId, runNumber },
      state: "present",
    })),
  });
}
