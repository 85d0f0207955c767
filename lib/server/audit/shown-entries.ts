// An entry cannot be edited, but the document that it names can become a draft, whose id admins and auditors may not
// see. So such an id is hidden whenever the entry is read.
import type { Actor } from "../auth/actor.ts";
import { OLD_WAIVER_TITLE } from "../changes/shown-title.ts";
import type { Db } from "../db/client.ts";
import type { AuditEntry } from "../db/generated/client.ts";
import { loadNamingById } from "../documents/naming.ts";
import { detailsOf } from "./describe-entry.ts";

/** With `masked`, `details` is not what the entry's hash was made from. */
export type ShownEntry = AuditEntry & { masked?: true };

export async function entriesShownTo(db: Db, viewer: Actor, entries: AuditEntry[]): Promise<ShownEntry[]> {
  const names: { source: string; docId: string }[] = [];
  for (const entry of entries) replaceIds(entry, (source, docId) => (names.push({ source, docId }), docId));
  const naming = await loadNamingById(db, viewer, names);
  return entries.map((entry) => {
    const details = replaceIds(entry, (source, docId) => naming.idOf({ source, docId }));
    return details === JSON.stringify(detailsOf(entry)) ? entry : { ...entry, details, masked: true };
  });
}

/** An entry's `details` with each document's id replaced. */
function replaceIds(entry: AuditEntry, replace: (source: string, id: string) => string): string {
  const details = detailsOf(entry);
  const { source, id, documents, title } = details;
  const inPair = (_: string, named: string, docId: string): string => `${named}: ${replace(named, docId)}`;
  // Without a source of its own, an entry writes each document as "source: id".
  const shown = (one: string): string =>
    source === undefined ? one.replace(/^(.+?): (.+)$/s, inPair) : replace(source, one);
  return JSON.stringify({
    ...details,
    id: id && shown(id),
    documents: documents?.map(shown),
    title: title?.replace(OLD_WAIVER_TITLE, inPair),
  });
}
