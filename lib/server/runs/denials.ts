import { createRowFinder } from "../../core/policy/find-row.ts";
import type { Policy } from "../../core/policy/schema.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import { type Db, thenInSteps } from "../db/client.ts";
import { Prisma } from "../db/generated/client.ts";
import { type Cursor, ROWS_A_TRANSACTION, sliceEntries } from "../db/slices.ts";
import { eraseProposals } from "../hygiene/store-proposals.ts";
import { closeItems } from "../quarantine/change-items.ts";
import { eraseEntries } from "./erase-superseded.ts";

/** A slice takes several queries, however few its rows. */
const ROWS_OF_A_SLICE_ITSELF = 200;

/** The console may know only counts of a denied source, and no later run will tell it what to drop. */
export async function eraseDeniedSources(tx: Db, before: Policy, after: Policy): Promise<void> {
  const findRow = createRowFinder(after);
  const denied = Object.entries(before.sources).filter(
    ([name, row]) => row.decision !== "refused" && (findRow(name)?.row.decision ?? "refused") === "refused",
  );
  if (denied.length === 0) return;
  const lastSourceId = (await tx.runSource.aggregate({ _max: { id: true } }))._max.id ?? 0;
  await tx.denial.createMany({ data: denied.map(([name]) => ({ sourceKey: sourceKey(name), lastSourceId })) });
  await advanceDenials(tx);
  if (await tx.denial.count()) thenInSteps(tx, advanceDenials);
}

/** Erases more of what earlier runs hold of denied sources, and says whether there was any. */
export async function advanceDenials(tx: Db): Promise<boolean> {
  for (let done = 0; done < ROWS_A_TRANSACTION;) {
    const denial = await tx.denial.findFirst({ orderBy: { id: "asc" } });
    if (!denial) return done > 0;
    const { id, sourceKey: key, lastSourceId, cursor } = denial;
    const sources = { key, AND: { id: { lte: lastSourceId } } };
    const { where, rows, next } = await sliceEntries(tx, sources, (cursor ?? undefined) as Cursor<number> | undefined);
    const entries = Prisma.sql`"RunEntry" e WHERE ${where}`;
    if (!cursor) await eraseProposals(tx, sources);
    await eraseEntries(tx, Prisma.sql`SELECT "sourceId", "position", "textHash" FROM ${entries} AND NOT "superseded"`);
    await closeItems(tx, Prisma.sql`(i."sourceId", i."position") IN (SELECT "sourceId", "position" FROM ${entries})`);
    await (next ? tx.denial.update({ where: { id }, data: { cursor: next } }) : tx.denial.delete({ where: { id } }));
    done += rows + ROWS_OF_A_SLICE_ITSELF;
  }
  return true;
}
