import type { Db } from "../db/client.ts";
import type { AuditEntry, Prisma } from "../db/generated/client.ts";

const BATCH_SIZE = 1000;

/** Oldest first, a batch at a time, so that a long log is never held whole. */
export async function* readEntries(db: Db, where: Prisma.AuditEntryWhereInput = {}): AsyncGenerator<AuditEntry> {
  for await (const batch of readBatches(db, where)) yield* batch;
}

export async function* readBatches(db: Db, where: Prisma.AuditEntryWhereInput): AsyncGenerator<AuditEntry[]> {
  let after: number | undefined;
  do {
    const batch: AuditEntry[] = await db.auditEntry.findMany({
      where: { AND: [where, { sequence: { gt: after } }] },
      orderBy: { sequence: "asc" },
      take: BATCH_SIZE,
    });
    yield batch;
    after = batch[BATCH_SIZE - 1]?.sequence;
  } while (after !== undefined);
}

/** The last entry, or the one that was last when the log had `length` entries. */
export function readHead(db: Db, length?: number): Promise<{ sequence: number; hash: string } | null> {
  return db.auditEntry.findFirst({
    where: { sequence: length },
    select: { sequence: true, hash: true },
    orderBy: { sequence: "desc" },
  });
}
