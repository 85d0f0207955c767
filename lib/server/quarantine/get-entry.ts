import { createRowFinder } from "../../core/policy/find-row.ts";
import type { Finding } from "../../core/secrets/types.ts";
import { found } from "../errors.ts";
import { defineQuery } from "../operation/define.ts";
import { loadPolicy } from "../revisions/load-policy.ts";
import { entryKey } from "../runs/entry-key.ts";
import { hasExpired } from "../runs/expire-text.ts";
import { toRunFacts } from "../runs/run-facts.ts";
import { toEntryFacts } from "./entry-facts.ts";
import { toItemFacts, WITH_PEOPLE } from "./item-facts.ts";
import { entryInputSchema, loadEntry } from "./load-entry.ts";

export const getEntry = defineQuery({
  permission: "run:read",
  input: entryInputSchema,
  async run({ db, actor, input }) {
    const entry = await loadEntry(db, input.entry);
    const findings = await db.runFinding.findMany({
      where: { sourceId: entry.sourceId, position: entry.position },
      orderBy: { id: "asc" },
      select: { rule: true, confidence: true, fingerprint: true, shape: true, at: true, line: true },
    });
    const where = { docKey: entry.docKey };
    const item = found(await db.reviewItem.findUnique({ where, include: WITH_PEOPLE }), "document");
    const expired = await hasExpired(db, entry);
    return {
      ...toEntryFacts(entry, entry.source.name),
      key: entryKey(entry),
      url: entry.url,
      markers: (entry.markers ?? []) as string[],
      updatedOn: entry.updatedOn,
      findings: findings as Finding[],
      hasText: entry.textHash !== null && !expired,
      expired,
      superseded: entry.superseded,
      item: toItemFacts(item, actor),
      /** Whether this is the entry that the item stands for now. */
      latest: item.sourceId === entry.sourceId && item.position === entry.position,
      cut: entry.cut,
      owner: createRowFinder(await loadPolicy(db))(entry.source.name)?.row.owner,
      run: toRunFacts(entry.source.run),
    };
  },
});
