import { z } from "zod";
import { summarizeChange, WITH_PEOPLE } from "../changes/change-summary.ts";
import { defineQuery } from "../operation/define.ts";
import { beforeSchema, PAGE_SIZE, toPage } from "../operation/paging.ts";
import { exportableRevisions } from "../policy/shown-policy.ts";
import { latestRevision } from "./load-policy.ts";

export const listRevisions = defineQuery({
  permission: "console:use",
  input: z.object({ before: beforeSchema }),
  async run({ db, actor, input }) {
    const revisions = await db.revision.findMany({
      where: { number: { lt: input.before } },
      select: { number: true, createdAt: true, change: { include: WITH_PEOPLE } },
      orderBy: { number: "desc" },
      take: PAGE_SIZE + 1,
    });
    const latest = await latestRevision(db);
    const exportable = await exportableRevisions(db, actor, [latest, ...revisions.map(({ number }) => number)]);
    const items = revisions.map(({ number, createdAt, change }, index) => ({
      number,
      createdAt: createdAt.toISOString(),
      inForce: index === 0 && input.before === undefined,
      mayExport: exportable.has(number),
      change: change && summarizeChange(change),
    }));
    return {
      ...toPage(items, ({ number }) => number),
      /** Whether this person may export the revision in force. */
      mayExport: exportable.has(latest),
    };
  },
});
