import { type Db, thenInSteps } from "../db/client.ts";
import { Prisma, type Run } from "../db/generated/client.ts";
import { ROWS_A_TRANSACTION, type Step } from "../db/slices.ts";
import { eraseEarlierProposals } from "../hygiene/store-proposals.ts";
import { noteCleanPlaces, openIncidents } from "../incidents/note-run.ts";
import { noteSightings } from "../playbook/sightings.ts";
import { closeGoneItems, updateItems } from "../quarantine/update-items.ts";
import { countSources } from "../renewal/baselines.ts";
import { eraseFromUnfinished } from "./erase-superseded.ts";

/** Does the next part of its work. Where it has come to is stored, so any instance can go on after a crash. */
type Stage = (tx: Db, run: Run, cursor: never) => Promise<Step<Prisma.InputJsonValue>>;

const STAGES: Record<string, Stage> = {
  updateItems,
  closeGoneItems,
  eraseFromUnfinished,
  noteCleanPlaces,
  openIncidents,
  countSources,
};
const NAMES = Object.keys(STAGES);

/** Begins to make a run that has all its batches the latest, of all runs and of each document that it holds. */
export async function publishRun(tx: Db, run: Run, sender: { name: string; id?: string }): Promise<void> {
  const runNumber = run.number;
  const sentAt = new Date();
  if (sender.id !== undefined) {
    await tx.apiToken.update({ where: { id: sender.id }, data: { ranRevision: run.revision, ranAt: sentAt } });
  }
  await tx.run.updateMany({ where: { number: runNumber }, data: { sentBy: sender.name, sentAt } });
  await tx.publication.upsert({ where: { runNumber }, create: { runNumber, stage: "updateItems" }, update: {} });
  await finishPublication(tx, run);
}

/** Publishes as much as fits into this transaction, and the rest, with any runs before this one, after it. */
export async function finishPublication(tx: Db, { number }: Run): Promise<void> {
  const isPending = async (db: Db): Promise<boolean> =>
    (await db.publication.count({ where: { runNumber: number } })) > 0;
  const step = async (db: Db): Promise<boolean> => (await isPending(db)) && advancePublication(db);
  if ((await step(tx)) && (await isPending(tx))) thenInSteps(tx, step);
}

/** Takes the oldest publication further, and says whether there was one. */
export async function advancePublication(tx: Db): Promise<boolean> {
  const publication = await tx.publication.findFirst({ orderBy: { id: "asc" }, include: { run: true } });
  if (!publication) return false;
  const { id, run } = publication;
  let index = NAMES.indexOf(publication.stage);
  let cursor: Prisma.InputJsonValue | undefined = publication.cursor ?? undefined;
  let done = 0;
  for (let stage; (stage = Object.values(STAGES)[index]);) {
    if (done >= ROWS_A_TRANSACTION) {
      await tx.publication.update({ where: { id }, data: { stage: NAMES[index], cursor: cursor ?? Prisma.DbNull } });
      return true;
    }
    const { rows, next }: Step<Prisma.InputJsonValue> = await stage(tx, run, cursor as never);
    done += rows;
    cursor = next;
    if (next === undefined) index++;
  }
  await showRun(tx, run);
  await tx.publication.delete({ where: { id } });
  return true;
}

async function showRun(tx: Db, run: Run): Promise<void> {
  await noteSightings(tx, run);
  await markLatestSources(tx, run);
  await eraseEarlierProposals(tx, run);
  const last = await tx.run.aggregate({ _max: { sequence: true } });
  await tx.run.updateMany({ where: { number: run.number }, data: { sequence: (last._max.sequence ?? 0) + 1 } });
}

/** A partial run's counts stand only for a source that no other run has met. */
async function markLatestSources(tx: Db, { number, partial }: Run): Promise<void> {
  // Prisma cannot say this without a parameter for each source, and a database takes only so many.
  if (!partial) {
    await tx.$executeRaw`
      UPDATE "RunSource" SET "latest" = false
      WHERE "latest" = true AND "key" IN (SELECT "key" FROM "RunSource" WHERE "runNumber" = ${number})`;
  }
  await tx.$executeRaw`
    UPDATE "RunSource" SET "latest" = true
    WHERE "runNumber" = ${number} AND "key" NOT IN (SELECT "key" FROM "RunSource" WHERE "latest" = true)`;
}
