import type { Db } from "../db/client.ts";
import { Prisma, type RunSource } from "../db/generated/client.ts";

/** Each source that a complete run has met, with the counts of the latest run that read it whole. */
export function sourcesMet(db: Db): Promise<Pick<RunSource, "name" | "read" | "admitted">[]> {
  const select = { name: true, read: true, admitted: true };
  return db.runSource.findMany({ where: { latest: true }, orderBy: { key: "asc" }, select });
}

/** The id under which a run holds the entries of a source, or null. Of two names with one key, the later has them all. */
export function sourceIdIn(runNumber: number, key: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`(SELECT MAX(own."id") FROM "RunSource" own WHERE own."runNumber" = ${runNumber} AND own."key" = ${key})`;
}
