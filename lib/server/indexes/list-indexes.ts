import { z } from "zod";
import { auditCountsSchema, auditFindingSchema, STORES } from "../../core/chunks/audit.ts";
import { defineQuery, type ResultOf } from "../operation/define.ts";
import { half } from "./halves.ts";

/** Of one index's secrets, and of its removals. */
const SHOWN = 200;

export const listIndexes = defineQuery({
  permission: "run:read",
  input: z.object({}),
  async run({ db }) {
    const open = { purge: { not: null } };
    const indexes = await db.index.findMany({ orderBy: { name: "asc" }, include: { audit: true } });
    return Promise.all(
      indexes.map(async ({ name, first, audit }) => {
        const where = { indexName: name, position: half({ first }), ...open };
        const select = { position: true, source: true, docId: true, purge: true, firstAdmittedOn: true };
        const findings = z.array(auditFindingSchema).parse(audit?.findings ?? []);
        return {
          name,
          openRemovals: await db.indexDocument.count({ where }),
          removals: await db.indexDocument.findMany({ where, select, orderBy: { position: "asc" }, take: SHOWN }),
          audit: audit && {
            store: z.enum(STORES).parse(audit.store),
            startedAt: audit.startedAt.toISOString(),
            sentBy: audit.sentBy,
            hadHistory: audit.hadHistory,
            counts: auditCountsSchema.parse(audit.counts),
            secrets: findings.length,
            findings: findings.slice(0, SHOWN).map(({ documents, ...finding }) => ({
              ...finding,
              first: documents[0],
              documents: documents.length,
            })),
          },
        };
      }),
    );
  },
});

export type IndexFacts = ResultOf<typeof listIndexes>[number];
