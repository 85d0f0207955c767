import { z } from "zod";
import { sourceNameSchema } from "../../core/policy/schema.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import { can } from "../../permissions.ts";
import { defineQuery } from "../operation/define.ts";

export const MAX_LISTED_OF_A_KIND = 50;

/** What has changed in a source since its last review, or null if no run has sent its documents. */
export const getRenewal = defineQuery({
  permission: "console:use",
  input: z.object({ source: sourceNameSchema }),
  async run({ db, actor, input }) {
    const key = sourceKey(input.source);
    const baseline = await db.baseline.findUnique({ where: { sourceKey: key } });
    if (!baseline) return null;
    const { takenAt, revision, admitted, held, findings } = baseline;
    const met = await db.runSource.findFirst({
      where: { key, latest: true },
      select: { run: { select: { sentAt: true } } },
    });
    const listed = can(actor, "run:read") ? MAX_LISTED_OF_A_KIND : 0;
    const sample = async (change: string): Promise<{ count: number; ids: string[] }> => {
      const where = { sourceKey: key, change };
      const rows = await db.baselineChange.findMany({ where, orderBy: { docId: "asc" }, take: listed });
      return { count: await db.baselineChange.count({ where }), ids: rows.map(({ docId }) => docId) };
    };
    return {
      since: takenAt.toISOString(),
      revision,
      readAt: met?.run.sentAt.toISOString(),
      before: { admitted, held, findings },
      now: { admitted: baseline.admittedNow, held: baseline.heldNow, findings: baseline.findingsNow },
      documents: { added: await sample("added"), changed: await sample("changed"), gone: await sample("gone") },
    };
  },
});
