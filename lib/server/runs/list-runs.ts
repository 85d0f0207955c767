import { z } from "zod";
import { defineQuery } from "../operation/define.ts";
import { beforeSchema, PAGE_SIZE, pagedSchema, toPage } from "../operation/paging.ts";
import { COMPLETE, runFactsSchema, toRunFacts, WITHOUT_NOTICES } from "./run-facts.ts";

export const listRuns = defineQuery({
  permission: "run:read",
  api: {
    route: "GET /runs",
    summary: "The runs, newest first. Pass a page's `next` as `before` for the one after.",
    output: pagedSchema(runFactsSchema),
  },
  input: z.object({ before: beforeSchema }),
  async run({ db, input: { before } }) {
    const runs = await db.run.findMany({
      where: { sequence: { lt: before }, AND: COMPLETE },
      orderBy: { sequence: "desc" },
      omit: WITHOUT_NOTICES,
      take: PAGE_SIZE + 1,
    });
    const { items, next } = toPage(runs, ({ sequence }) => sequence ?? 0);
    return { items: items.map(toRunFacts), next };
  },
});
