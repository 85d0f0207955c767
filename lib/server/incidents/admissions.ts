import { dayOf } from "../../core/dates.ts";
import type { Db } from "../db/client.ts";

export interface Admissions {
  /** The start of the day. */
  firstAdmitted?: Date;
  contentHashes: string[];
}

/**
 * What is known of up to a few hundred documents. An index's history reaches back before the console's first run, and
 * runs, even deleted ones, remember what has since been purged.
 */
export async function loadAdmissions(db: Db, docKeys: string[]): Promise<(docKey: string) => Admissions> {
  const where = { docKey: { in: docKeys } };
  const contents = await db.runEntry.groupBy({
    by: ["docKey", "contentHash"],
    where: { ...where, contentHash: { not: null }, source: { run: { ok: true, sequence: { not: null } } } },
    _min: { sourceId: true },
  });
  const sources = await db.runSource.findMany({
    where: { id: { in: [...new Set(contents.flatMap(({ _min }) => _min.sourceId ?? []))] } },
    select: { id: true, run: { select: { day: true, sentAt: true } } },
  });
  const days = new Map(sources.map(({ id, run }) => [id, [run.day, dayOf(run.sentAt)].sort()[0]]));
  const indexed = await db.indexDocument.findMany({
    where,
    select: { docKey: true, firstAdmittedOn: true, contentHash: true },
  });
  const all = [
    ...contents.map((content) => ({ ...content, firstOn: days.get(content._min.sourceId ?? 0) })),
    ...indexed.map((document) => ({ ...document, firstOn: document.firstAdmittedOn })),
    ...(await db.pastAdmission.findMany({ where })),
  ];
  return (docKey) => {
    const own = all.filter((admission) => admission.docKey === docKey);
    const [day] = own.map(({ firstOn }) => firstOn).sort();
    return {
      firstAdmitted: day === undefined ? undefined : new Date(day),
      contentHashes: own.flatMap(({ contentHash }) => contentHash ?? []),
    };
  };
}
