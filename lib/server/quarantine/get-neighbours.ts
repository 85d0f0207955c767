import { defineQuery } from "../operation/define.ts";
import { filterSchema } from "./filter.ts";
import { findIds } from "./find-items.ts";
import type { Side } from "./of-kinds.ts";
import { itemIdSchema } from "./seen-items.ts";

/** The items on either side of one, in the queue as it is filtered. That one need not match any longer. */
export const getNeighbours = defineQuery({
  permission: "run:read",
  input: filterSchema.extend({ id: itemIdSchema }),
  async run({ db, actor, input: { id, ...filter } }): Promise<{ previous?: string; next?: string }> {
    const nearest = async (side: Side): Promise<string | undefined> =>
      (await findIds(db, filter, actor, { start: id, side, take: 1 }))[0]?.toString();
    return { previous: await nearest("before"), next: await nearest("after") };
  },
});
