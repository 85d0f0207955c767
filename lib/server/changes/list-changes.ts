import { z } from "zod";
import { type PolicyEdit, rowKey } from "../../core/policy/edits.ts";
import type { Prisma } from "../db/generated/client.ts";
import { defineQuery } from "../operation/define.ts";
import { beforeSchema, PAGE_SIZE, toPage } from "../operation/paging.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { catchUp } from "./catch-up.ts";
import { type ChangeSummary, summarizeChange, WITH_PEOPLE } from "./change-summary.ts";

export const listChanges = defineQuery({
  permission: "console:use",
  input: z.object({
    requests: z.boolean().default(false),
    show: z.enum(["all", "open", "closed", "mine", "editable"]).default("all"),
    before: beforeSchema,
    /** Also gives each open change's edits of this section, as they are once it is brought up to date. */
    section: z.enum(["sources", "roster", "secret_rules", "hygiene"]).optional(),
    /** Narrows those edits to the row with this `rowKey`. */
    row: z.string().optional(),
  }),
  async run({ db, actor, input }) {
    const filters: Record<typeof input.show, Prisma.ChangeWhereInput> = {
      all: {},
      open: { state: "open" },
      closed: { state: { not: "open" } },
      mine: { authorId: actor.id },
      editable: { authorId: actor.id, state: "open", requestedSource: null },
    };
    const changes = await db.change.findMany({
      where: {
        ...filters[input.show],
        id: { lt: input.before },
        ...(input.requests && { requestedSource: { not: null } }),
      },
      include: WITH_PEOPLE,
      orderBy: { id: "desc" },
      take: PAGE_SIZE + 1,
    });
    const current = input.section && (await loadStoredPolicy(db));
    const items: (ChangeSummary & { edits?: PolicyEdit[] })[] = [];
    for (const change of changes) {
      const caughtUp = current && change.state === "open" ? await catchUp(db, current, change) : undefined;
      const edits = caughtUp?.edits.filter(
        (edit) => edit.section === input.section && (!input.row || rowKey(edit) === input.row),
      );
      items.push({ ...summarizeChange(change), ...(edits && { edits }) });
    }
    return toPage(items, ({ id }) => id);
  },
});
