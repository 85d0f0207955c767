import { z } from "zod";
import type { Db } from "../db/client.ts";
import type { Prisma } from "../db/generated/client.ts";
import { found } from "../errors.ts";
import { entryKeySchema, type EntryPlace } from "../runs/entry-key.ts";
import { COMPLETE, WITHOUT_NOTICES } from "../runs/run-facts.ts";

/** A review item's id stands for its latest entry. */
export const addressSchema = z.union(
  [
    entryKeySchema,
    z
      .string()
      .regex(/^\d{1,9}$/)
      .transform(Number),
  ],
  "must be like 12 or 12-345",
);
export const entryInputSchema = z.object({ entry: addressSchema });

const include = { source: { include: { run: { omit: WITHOUT_NOTICES } } } } as const;

/** An entry with its source and run, if that run is complete. An item leads to its entry while the run is still being published. */
export async function loadEntry(
  db: Db,
  address: EntryPlace | number,
): Promise<Prisma.RunEntryGetPayload<{ include: typeof include }>> {
  const { sourceId, position } =
    typeof address === "number"
      ? found(await db.reviewItem.findUnique({ where: { id: address } }), "document")
      : address;
  const where = { sourceId, position, source: { run: { OR: [COMPLETE, { publication: { isNot: null } }] } } };
  return found(await db.runEntry.findFirst({ where, include }), "document");
}
