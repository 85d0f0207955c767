import { z } from "zod";
import { addDays, dayOf } from "../../core/dates.ts";
import { REVIEW_WARNING_DAYS } from "../../core/run/run-rules.ts";
import { can } from "../../permissions.ts";
import { type ChangeSummary, summarizeChange, WITH_PEOPLE } from "../changes/change-summary.ts";
import type { Db } from "../db/client.ts";
import type { Prisma } from "../db/generated/client.ts";
import { defineQuery } from "../operation/define.ts";
import { PAGE_SIZE } from "../operation/paging.ts";
import { summarizeSources } from "../policy/list-sources.ts";
import { countItems, findItems } from "../quarantine/find-items.ts";
import { lastRun } from "../runs/run-facts.ts";
import { loadWorkspace } from "../workspace/load-workspace.ts";

const OWN_CHANGES_SHOWN = 5;
const OPEN_ITEMS_SHOWN = 5;

export const getOverview = defineQuery({
  permission: "console:use",
  input: z.object({}),
  async run({ db, actor }) {
    const today = dayOf(new Date());
    const sources = await summarizeSources(db);
    const notOwn = (await loadWorkspace(db)).hadSecondApprover ? { authorId: { not: actor.id } } : {};
    const waiting = can(actor, "change:approve")
      ? await findChanges(db, { state: "open", ...notOwn }, "asc", PAGE_SIZE)
      : undefined;
    const ownElsewhere = { authorId: actor.id, id: { notIn: waiting?.map(({ id }) => id) } };

    return {
      today,
      /** The changes that this person can decide, oldest first. Undefined for someone who decides none. */
      waiting,
      /** The head of the queue, for someone who reviews it. */
      queue: can(actor, "queue:review")
        ? {
            items: await findItems(db, {}, actor, OPEN_ITEMS_SHOWN),
            open: await countItems(db, {}, actor),
            mine: await countItems(db, { state: "mine" }, actor),
          }
        : undefined,
      own: await findChanges(db, ownElsewhere, "desc", OWN_CHANGES_SHOWN),
      unreviewed: sources.filter(({ row, requestId }) => !row && !requestId).length,
      due: sources
        .flatMap(({ name, row, refusedBy }) => (row && !refusedBy ? [{ name, row }] : []))
        .filter(({ row }) => row.review_by <= addDays(today, REVIEW_WARNING_DAYS))
        .sort((a, b) => a.row.review_by.localeCompare(b.row.review_by)),
      lastRun: await lastRun(db),
    };
  },
});

async function findChanges(
  db: Db,
  where: Prisma.ChangeWhereInput,
  order: Prisma.SortOrder,
  take: number,
): Promise<ChangeSummary[]> {
  return (await db.change.findMany({ where, include: WITH_PEOPLE, orderBy: { id: order }, take })).map(summarizeChange);
}
