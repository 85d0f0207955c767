import type { Db } from "../db/client.ts";
import { Prisma } from "../db/generated/client.ts";

export interface SourceMet {
  name: string;
  read: number;
  admitted: number;
  quarantined: number;
  runId: string;
  sentAt: string;
}

/** Each source that a complete run has met, with the counts of the latest run that read it whole. */
export async function sourcesMet(db: Db): Promise<SourceMet[]> {
  const sources = await db.runSource.findMany({
    where: { latest: true },
    orderBy: { key: "asc" },
    select: { name: true, read: true, admitted: true, quarantined: true, run: { select: { id: true, sentAt: true } } },
  });
  return sources.map(({ run, ...source }) => ({ ...source, runId: run.id, sentAt: run.sentAt.toISOString() }));
}

/** The id under which a run holds the entries of a source, or null. Of two names with one key, the later has them all. */
export function sourceIdIn(runNumber: number, key: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`(SELECT MAX(own."id") FROM "RunSource" own WHERE own."runNumber" = ${runNumber} AND own."key" = ${key})`;
}
