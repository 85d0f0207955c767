import { daysAgo } from "../clock.ts";
import type { Db } from "../db/client.ts";
import { Prisma, type Run, type RunEntry } from "../db/generated/client.ts";
import { type Cursor, sliceEntries } from "../db/slices.ts";
import { eraseProposals } from "../hygiene/store-proposals.ts";
import { loadWorkspace } from "../workspace/load-workspace.ts";
import { deleteUnusedTexts } from "./delete-texts.ts";

/** The text of a run that was last sent before this has expired. */
export async function expiryLine(db: Db): Promise<Date> {
  return daysAgo((await loadWorkspace(db)).rawTextDays);
}

/** Whether an entry came with text that may no longer be read, deleted yet or not. */
export async function hasExpired(
  db: Db,
  { edits, source: { run } }: Pick<RunEntry, "edits"> & { source: { run: Pick<Run, "sentAt" | "expired"> } },
): Promise<boolean> {
  return edits !== null && (run.expired || run.sentAt < (await expiryLine(db)));
}

/** Takes one step in deleting the text of a run that is past its time, and says whether there was one. */
export async function expireText(tx: Db): Promise<boolean> {
  const where = { expired: false, publication: null, sentAt: { lt: await expiryLine(tx) } };
  const select = { number: true, expiring: true };
  const run =
    (await tx.run.findFirst({ where: { expiring: { not: Prisma.DbNull } }, select })) ??
    (await tx.run.findFirst({ where, select }));
  if (!run) return false;
  const { number, expiring } = run;
  const slice = await sliceEntries(tx, { runNumber: number }, (expiring ?? undefined) as Cursor<number> | undefined);
  await deleteUnusedTexts(tx, Prisma.sql`SELECT "textHash" FROM "RunEntry" e WHERE ${slice.where}`);
  await tx.$executeRaw`UPDATE "RunEntry" AS e SET "textHash" = NULL WHERE ${slice.where} AND "textHash" IS NOT NULL`;
  if (!expiring) await eraseProposals(tx, { runNumber: number });
  const data = { expired: true, erased: true, expiring: slice.next ?? Prisma.DbNull };
  await tx.run.updateMany({ where: { number }, data });
  return true;
}
