import { z } from "zod";
import { summarizeChange, WITH_PEOPLE } from "../changes/change-summary.ts";
import { defineQuery } from "../operation/define.ts";
import { beforeSchema, PAGE_SIZE, toPage } from "../operation/paging.ts";
import { seesWholePolicy } from "../policy/shown-policy.ts";
import { loadPolicy } from "./load-policy.ts";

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
    const items = revisions.map(({ number, createdAt, change }, index) => ({
      number,
      createdAt: createdAt.toISOString(),
      inForce: index === 0 && input.before === undefined,
      change: change && summarizeChange(change),
    }));
    return {
      ...toPage(items, ({ number }) => number),
      /** Whether this person may export the revision in force. */
      mayExport: await seesWholePolicy(db, actor, await loadPolicy(db)),
    };
  },
});
