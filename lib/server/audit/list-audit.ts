import type { z } from "zod";
import type { Actor } from "../auth/actor.ts";
import type { Db } from "../db/client.ts";
import type { AuditEntry } from "../db/generated/client.ts";
import { defineQuery } from "../operation/define.ts";
import { beforeSchema, PAGE_SIZE, type Paged, toPage } from "../operation/paging.ts";
import { auditFilterSchema, auditWhere, matchesSearch } from "./audit-filter.ts";
import { describeEntry, detailsOf } from "./describe-entry.ts";
import { entryLinks } from "./entry-links.ts";
import { readHead } from "./read-entries.ts";
import { entriesShownTo } from "./shown-entries.ts";

const SEARCH_BATCH_SIZE = 1000;
/** A search stops after reading this many entries. The next page continues with older ones. */
const MAX_SEARCHED = 50_000;

const MAX_DESCRIPTION = 1000;

const inputSchema = auditFilterSchema.extend({ before: beforeSchema });

export const listAudit = defineQuery({
  permission: "audit:read",
  input: inputSchema,
  async run({ db, actor, input }) {
    const { items, next } = await findPage(db, actor, input);
    const people = await db.auditEntry.groupBy({ by: ["actor"], orderBy: { actor: "asc" } });
    return {
      items: items.map((row) => ({
        sequence: row.sequence,
        at: row.at.toISOString(),
        actor: row.actor,
        action: row.action,
        description: shorten(describeEntry(row)),
        links: entryLinks(row, actor),
      })),
      next,
      /** Whether the search stopped at `next` with room left on the page. */
      stoppedEarly: next !== undefined && items.length < PAGE_SIZE,
      people: people.map(({ actor }) => actor),
      head: await readHead(db),
      exported: await headOfLastExport(db, actor),
    };
  },
});

function shorten(description: string): string {
  if (description.length <= MAX_DESCRIPTION) return description;
  return `${description.slice(0, MAX_DESCRIPTION).toWellFormed()}… (The export has the whole entry.)`;
}

async function findPage(
  db: Db,
  viewer: Actor,
  { before, ...filter }: z.output<typeof inputSchema>,
): Promise<Paged<AuditEntry>> {
  const take = filter.q ? SEARCH_BATCH_SIZE : PAGE_SIZE + 1;
  const matches: AuditEntry[] = [];
  let below = before;
  for (let read = 0; read < MAX_SEARCHED; read += take) {
    const where = { ...auditWhere(filter), sequence: { lt: below } };
    const rows = await db.auditEntry.findMany({ where, orderBy: { sequence: "desc" }, take });
    matches.push(...(await entriesShownTo(db, viewer, rows)).filter((row) => matchesSearch(row, filter.q)));
    if (matches.length > PAGE_SIZE || rows.length < take) return toPage(matches, (row) => row.sequence);
    below = rows.at(-1)?.sequence;
  }
  return { items: matches, next: below };
}

/**
 * The last entry in this person's latest export. Exporting adds an entry, so the log's current head is in no earlier
 * file.
 */
async function headOfLastExport(db: Db, { label }: Actor): ReturnType<typeof readHead> {
  const entry = await db.auditEntry.findFirst({
    where: { action: "audit.export", actor: label, details: { contains: '"head":' } },
    orderBy: { sequence: "desc" },
  });
  return entry && readHead(db, detailsOf(entry).head);
}
