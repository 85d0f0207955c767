import { z } from "zod";
import { destinationNameSchema, MAX_ORDERS, type Orders, ordersSchema } from "../../core/run/runner.ts";
import type { Db } from "../db/client.ts";
import { defineQuery } from "../operation/define.ts";
import { latestRevision } from "../revisions/load-policy.ts";
import { CONNECTED } from "./discovered.ts";
import { isRecent } from "./standing.ts";

/** A runner asks every few seconds, so this writes nothing and does not load the policy. */
export const getOrders = defineQuery({
  permission: "run:upload",
  api: {
    route: "GET /runners/{destination}/orders",
    summary:
      "Gives a runner the latest revision's number, and the sources that people have asked it to sync or survey.",
    output: ordersSchema,
  },
  input: z.object({ destination: destinationNameSchema }),
  async run({ db, actor, input: { destination } }): Promise<Orders> {
    const revision = await latestRevision(db);
    // An assistant's index is known by its name, whichever token writes to it.
    const select = { id: true, tokenId: true, sharedAt: true };
    const runners = await db.runner.findMany({ where: { assistantId: actor.assistantId, destination }, select });
    const shared = runners.some(({ sharedAt }) => isRecent(sharedAt)) ? { is_shared: true } : {};
    const runner = runners.find(({ tokenId }) => tokenId === actor.id);
    if (!runner) return { revision, runs: [], surveys: [], ...shared };
    const runs = await db.runOrder.findMany({
      where: { source: { runnerId: runner.id } },
      select: { id: true, source: { select: { name: true } } },
      orderBy: { id: "asc" },
      take: MAX_ORDERS,
    });
    const surveys = await surveysFor(db, runner.id);
    return { revision, runs: runs.map(({ id, source }) => ({ id, source: source.name })), surveys, ...shared };
  },
});

async function surveysFor(db: Db, runnerId: number): Promise<Orders["surveys"]> {
  const waiting = await db.surveyOrder.findMany({ where: { error: null }, orderBy: { id: "asc" }, take: MAX_ORDERS });
  if (waiting.length === 0) return [];
  const where = { runnerId, key: { in: waiting.map(({ key }) => key) }, ...CONNECTED };
  const given = new Set((await db.runnerSource.findMany({ where, select: { key: true } })).map(({ key }) => key));
  return waiting.flatMap((order) => {
    const isTaken = order.runnerId !== runnerId && isRecent(order.progressAt);
    return isTaken || !given.has(order.key) ? [] : { id: order.id, source: order.name };
  });
}
