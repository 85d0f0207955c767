import { z } from "zod";
import type { Db } from "../db/client.ts";
import type { Prisma } from "../db/generated/client.ts";

/** The runs that are shown. */
export const COMPLETE = { sequence: { not: null }, deleting: false };

/** A run in numbers. It names no document, so anyone who is signed in may see it. */
export const runFactsSchema = z.object({
  id: z.string(),
  number: z.int(),
  sentAt: z.iso.datetime(),
  sentBy: z.string(),
  ok: z.boolean(),
  revision: z.int(),
  partial: z.boolean(),
  read: z.int(),
  admitted: z.int(),
  quarantined: z.int(),
  toPurge: z.int(),
});
export type RunFacts = z.output<typeof runFactsSchema>;

export const WITHOUT_NOTICES = { failures: true, warnings: true } as const;

export function toRunFacts(run: Prisma.RunGetPayload<{ omit: typeof WITHOUT_NOTICES }>): RunFacts {
  const { id, number, sentAt, sentBy, ok, revision, partial, read, admitted, quarantined, toPurge } = run;
  return {
    id,
    number,
    sentAt: sentAt.toISOString(),
    sentBy,
    ok,
    revision,
    partial,
    read,
    admitted,
    quarantined,
    toPurge,
  };
}

export async function lastRun(db: Db): Promise<RunFacts | null> {
  const run = await db.run.findFirst({ where: COMPLETE, orderBy: { sequence: "desc" }, omit: WITHOUT_NOTICES });
  return run && toRunFacts(run);
}
