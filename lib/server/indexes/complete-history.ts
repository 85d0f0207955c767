import { randomUUID } from "node:crypto";
import { z } from "zod";
import { historyEndSchema, historyVersionSchema, indexNameSchema } from "../../core/run/history-upload.ts";
import { insertRows } from "../db/bulk.ts";
import { type Db, inSteps, thenInSteps, transaction } from "../db/client.ts";
import type { Index } from "../db/generated/client.ts";
import { ROWS_A_SLICE } from "../db/slices.ts";
import { Refusal } from "../errors.ts";
import { defineCommand } from "../operation/define.ts";
import type { WaitingDocument } from "./add-history-batch.ts";
import { half, otherHalf } from "./halves.ts";
import { openHistory } from "./open-history.ts";
import { changedMeanwhile, requireVersion } from "./require-version.ts";

const BATCHES_A_STEP = 4;

const input = historyEndSchema.extend({ name: indexNameSchema, version: historyVersionSchema });
type Input = z.output<typeof input>;

export const completeHistory = defineCommand({
  permission: "run:upload",
  api: {
    route: "POST /indexes/{name}/history/{version}/complete",
    summary: "Replaces an index's history, at one moment, with the batches of this version.",
    output: z.object({ confirmed: z.int().describe("How many open removals the new history closes.") }),
  },
  input,
  prepare: ({ input }) => fillOtherHalf(input),
  async run({ tx, input: { name, version }, prepared: attempt }) {
    thenInSteps(tx, (tx) => clearLeftovers(tx, name, version));
    if (!attempt) return { confirmed: 0 };
    const index = await requireTurn(tx, name, attempt);
    const confirmed = await countClosed(tx, index);
    await tx.indexHistory.updateMany({ where: { indexName: name, id: version }, data: { complete: true } });
    const data = { historyId: version, historyAt: new Date(), first: otherHalf(index).gte, filling: null };
    await tx.index.update({ where: { name }, data });
    return { confirmed };
  },
  audit: ({ input, result: { confirmed } }) =>
    confirmed > 0 ? { action: "index.confirm", subject: `index ${input.name}`, details: { confirmed } } : null,
});

/** Writes the version where nobody reads it yet, unless it is the present one. A later attempt ends this one. */
async function fillOtherHalf({ name, version, batches, replaces }: Input): Promise<string | undefined> {
  const attempt = await transaction(async (tx) => {
    if (await tx.index.count({ where: { name, historyId: version } })) return null;
    await requireVersion(tx, name, replaces);
    await openHistory(tx, name, version);
    return (await tx.index.update({ where: { name }, data: { filling: randomUUID() } })).filling;
  });
  if (!attempt) return undefined;
  await inSteps(async (tx) => clearOtherHalf(tx, await requireTurn(tx, name, attempt)));
  let [number, written] = [0, 0];
  await inSteps(async (tx) => {
    const first = otherHalf(await requireTurn(tx, name, attempt)).gte;
    for (const end = Math.min(batches, number + BATCHES_A_STEP); number < end; number++) {
      const batch = await tx.indexHistoryBatch.findFirst({ where: { indexName: name, historyId: version, number } });
      if (!batch) throw new Refusal("conflict", `Batch ${number} of this history has not come.`);
      const documents = JSON.parse(batch.documents) as WaitingDocument[];
      const rows = documents.map((row) => ({ ...row, indexName: name, position: first + written++ }));
      await insertRows(tx, "IndexDocument", rows);
    }
    return number < batches;
  });
  return attempt;
}

async function requireTurn(db: Db, name: string, attempt: string): Promise<Index> {
  const index = await db.index.findFirst({ where: { name, filling: attempt } });
  if (!index) throw changedMeanwhile();
  return index;
}

/** How many open removals the new history no longer has. */
async function countClosed(db: Db, index: Index): Promise<number> {
  const [old, next] = [half(index), otherHalf(index)];
  // The additions keep the planner on the indexes of `purge` and `docKey`.
  const [row] = await db.$queryRaw<{ count: bigint }[]>`
    SELECT COUNT(DISTINCT d."docKey") AS "count" FROM "IndexDocument" d
    WHERE d."indexName" = ${index.name} AND d."purge" > '' AND d."position" + 0 BETWEEN ${old.gte} AND ${old.lt - 1}
      AND NOT EXISTS (
        SELECT 1 FROM "IndexDocument" n WHERE n."docKey" = d."docKey" AND n."indexName" || '' = d."indexName"
          AND n."position" + 0 BETWEEN ${next.gte} AND ${next.lt - 1})`;
  return Number(row?.count);
}

async function clearOtherHalf(tx: Db, index: Index): Promise<boolean> {
  const where = { indexName: index.name, position: otherHalf(index) };
  const next = await tx.indexDocument.findFirst({ where, orderBy: { position: "asc" }, select: { position: true } });
  if (!next) return false;
  const position = { gte: next.position, lt: Math.min(next.position + ROWS_A_SLICE, where.position.lt) };
  await tx.indexDocument.deleteMany({ where: { ...where, position } });
  return true;
}

/** Deletes some of the version's batches, or of the history before it, unless the next is already being written. */
async function clearLeftovers(tx: Db, name: string, version: string): Promise<boolean> {
  const index = await tx.index.findFirst({ where: { name, historyId: version } });
  if (!index) return false;
  const where = { indexName: name, historyId: version };
  const batch = await tx.indexHistoryBatch.findFirst({ where, orderBy: { number: "asc" }, select: { number: true } });
  if (!batch) return index.filling === null && clearOtherHalf(tx, index);
  await tx.indexHistoryBatch.deleteMany({ where: { ...where, number: { lt: batch.number + BATCHES_A_STEP } } });
  return true;
}
