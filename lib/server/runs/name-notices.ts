import type { Notice } from "../../core/run/report.ts";
import type { Actor } from "../auth/actor.ts";
import type { Db } from "../db/client.ts";
import { loadNamingById } from "../documents/naming.ts";

/** A run's failures or warnings, without the ids of drafts that the viewer may not see. */
export async function nameNotices(db: Db, viewer: Actor, notices: Notice[]): Promise<Notice[]> {
  const names = notices.map(({ source, doc_id: docId }) => (source && docId ? { source, docId } : undefined));
  const naming = await loadNamingById(
    db,
    viewer,
    names.flatMap((name) => name ?? []),
  );
  return notices.map((notice, at) => {
    const name = names[at];
    return name ? withId(notice, naming.idOf(name)) : notice;
  });
}

/** A notice about a document, with `shown` in the place of that document's id. */
export function withId(notice: Notice, shown: string): Notice {
  const { source, doc_id: id = shown, message } = notice;
  // The id comes after the source's name, of which it may be a part.
  const start = message.startsWith(`${source}: `) ? `${source}: `.length : 0;
  return { ...notice, doc_id: shown, message: message.slice(0, start) + message.slice(start).replace(id, () => shown) };
}
