import { z } from "zod";
import { textPage, VIEWS } from "../../core/review/text-page.ts";
import { findSignals } from "../../core/trust/signals.ts";
import type { AuditEvent } from "../audit/append-audit.ts";
import type { Db } from "../db/client.ts";
import { loggedId } from "../documents/naming.ts";
import { entryKey } from "../ledger/entry-key.ts";
import { defineQuery } from "../operation/define.ts";
import { loadPostStandings } from "../withholding/standings.ts";
import { type Entry, entryInputSchema, loadEntry, requireText } from "./load-entry.ts";
import { unsentOf } from "./unsent.ts";

interface Reading {
  key: string;
  docId: string;
  loggedId: string;
  source: string;
  run: number;
}

/** One page of a document's text. Each page gets its own audit entry. */
export const getRawText = defineQuery({
  permission: "raw-text:read",
  input: entryInputSchema.extend({ view: z.enum(VIEWS).optional(), page: z.int32().positive().optional() }),
  async run({ db, actor, input }) {
    const entry = await loadEntry(db, actor, input);
    const text = await requireText(db, entry);
    const findings = await db.finding.findMany({
      where: { decisionId: entry.id, waived: false },
      select: { at: true },
    });
    const where = { docKey: entry.document.key, open: true };
    const playbooks = await db.playbook.findMany({ where, select: { at: true } });
    const since = await sinceResolved(db, entry, text);
    const page = textPage(text, {
      ...{ view: input.view, page: input.page, isNew: since?.places },
      withSecret: new Set(findings.map(({ at }) => at)),
      withPlaybook: new Set(playbooks.map(({ at }) => at)),
      raisesSignal: (part) => findSignals("", part).length > 0,
    });
    return {
      text: { ...text, ...page, standings: await loadPostStandings(db, entry, text.posts, page.posts) },
      unsent: unsentOf(entry, text, findings.length),
      /** Set for an item that a run reopened. */
      reopened: since && { newPosts: since.places.size, isPartial: since.isPartial },
      ...readingOf(entry),
    };
  },
  audit: auditReading,
});

/** The places of the posts that the resolved version did not have as they are now. */
async function sinceResolved(
  db: Db,
  { id, state }: Entry,
  { posts }: Columns.ReviewText,
): Promise<{ places: Set<string>; isPartial: boolean } | undefined> {
  if (state !== "open") return undefined;
  const select = { postHashes: true, resolvedPosts: true };
  const { postHashes, resolvedPosts } = await db.decision.findFirstOrThrow({ where: { id }, select });
  if (!postHashes || !resolvedPosts) return undefined;
  const seen = new Set(resolvedPosts.hashes);
  const added = posts.filter((_, index) => !seen.has(postHashes[index] ?? ""));
  return { places: new Set(added.map(({ at }) => at)), isPartial: resolvedPosts.isPartial };
}

export function readingOf(entry: Entry): Reading {
  const { document, source, fromRun } = entry;
  return { key: entryKey(entry), docId: document.docId, loggedId: loggedId(entry), source: source.name, run: fromRun };
}

export function auditReading({ result: { key, source, loggedId: id, run } }: { result: Reading }): AuditEvent {
  return { action: "raw-text.read", subject: `document ${key}`, details: { source, id, run } };
}
