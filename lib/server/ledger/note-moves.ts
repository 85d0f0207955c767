import { insertRows } from "../db/bulk.ts";
import type { Db } from "../db/client.ts";
import type { Holding } from "../db/generated/client.ts";

type Held = Pick<Holding, "documentId" | "state" | "firstAdmittedOn">;

const isAdmitted = ({ state }: Held): boolean => state !== "to_purge";
const idsOf = (holdings: Held[]): Set<number> => new Set(holdings.map(({ documentId }) => documentId));

/** Records which documents a run let in or took out, from the current holdings of some documents before and after it. */
export async function noteMoves(tx: Db, runNumber: number, before: Held[], after: Held[]): Promise<void> {
  const { day, movedIn } = await tx.run.findFirstOrThrow({
    where: { number: runNumber },
    select: { day: true, movedIn: true },
  });
  if (movedIn === null) return;
  const [known, was, is] = [idsOf(before), idsOf(before.filter(isAdmitted)), idsOf(after.filter(isAdmitted))];
  // A folder that ran without the console brings documents that were admitted long ago. They did not enter in this run.
  const recent = after.filter((one) => isAdmitted(one) && (known.has(one.documentId) || one.firstAdmittedOn >= day));
  const entered = [...idsOf(recent)].filter((id) => !was.has(id));
  const left = [...was].filter((id) => !is.has(id));
  if (entered.length + left.length === 0) return;
  await insertRows(tx, "Move", [
    ...entered.map((documentId) => ({ runNumber, documentId, isIn: true })),
    ...left.map((documentId) => ({ runNumber, documentId, isIn: false })),
  ]);
  const data = { movedIn: { increment: entered.length }, movedOut: { increment: left.length } };
  await tx.run.updateMany({ where: { number: runNumber }, data });
}
