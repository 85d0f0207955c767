import type { RunPost } from "../../core/run/upload.ts";
import { isTrusted } from "../../core/trust/types.ts";
import type { Db } from "../db/client.ts";
import type { Playbook, Run, RunEntry } from "../db/generated/client.ts";
import { countEntries } from "../runs/kinds.ts";
import { loadText } from "../runs/load-text.ts";
import { loadKey } from "../workspace/load-workspace.ts";

interface Sighting {
  state: "gone" | "live" | "unknown";
  /** A sentence that names the run, and quotes nothing. */
  evidence: string;
}

export async function createPostHasher(db: Db): Promise<(post: RunPost) => string> {
  const key = await loadKey(db);
  // GitHub's editor rewrites line ends, which does not make it another text.
  return ({ raw }) => key.digest("playbook-post", raw.replace(/\s+/g, " ").trim());
}

/**
 * Notes what a run shows of each open playbook's post. That cannot wait until someone confirms, since the run's text
 * may be deleted by then. What cannot be seen does not count as gone.
 */
export async function noteSightings(tx: Db, run: Run): Promise<void> {
  for (const playbook of await tx.playbook.findMany({ where: { open: true } })) {
    const data = await findInRun(tx, playbook, run);
    if (data) await tx.playbook.update({ where: { id: playbook.id }, data });
  }
}

export function stillLive(runNumber: number): Sighting {
  return {
    state: "live",
    evidence: `Run ${runNumber}, the latest upload of this document, still holds the post’s text.`,
  };
}

async function findInRun(db: Db, playbook: Playbook, { number, partial }: Run): Promise<Sighting | undefined> {
  const { sourceKey, docKey, url } = playbook;
  const source = await db.runSource.findFirst({ where: { runNumber: number, key: sourceKey } });
  if (!source) return undefined;
  const sourceId = source.id;
  const entry = await db.runEntry.findFirst({ where: { docKey, sourceId }, orderBy: { position: "desc" } });
  // A check of the mirror admits its files without sending their text, and so says nothing of a post.
  if (entry) return entry.outcome === "admitted" ? undefined : findInEntry(db, playbook, entry, number);

  // A source that has been refused sends counts alone, so its lack of entries proves nothing.
  if (partial || countEntries(source.tally) !== source.read) return undefined;
  if (url && (await db.runEntry.count({ where: { sourceId, url } }))) return undefined;
  return { state: "gone", evidence: `Run ${number} read the whole source, and the document is not in it.` };
}

async function findInEntry(db: Db, { at, postHash }: Playbook, entry: RunEntry, runNumber: number): Promise<Sighting> {
  const run = `Run ${runNumber}`;
  if (entry.status === null && entry.reason === "status_not_published") {
    return { state: "gone", evidence: `${run} has the document as deleted or restricted.` };
  }
  const stored = await loadText(db, entry);
  if (!stored) return { state: "unknown", evidence: `${run} has the document, but the console has no text of it.` };

  const { posts } = stored;
  const hash = await createPostHasher(db);
  // The text may have been posted again, or the post be numbered differently in another export.
  if (posts.some((post) => (post.at === at || !isTrusted(post.authorTrust)) && hash(post) === postHash)) {
    return stillLive(runNumber);
  }
  if (posts.some((post) => post.at === at)) return { state: "gone", evidence: `${run} has other text in the post.` };
  if (entry.cut || posts.some((post) => post.at === "text")) {
    return { state: "unknown", evidence: `${run} did not send each of the document’s posts.` };
  }
  return { state: "gone", evidence: `${run} has the document without the post.` };
}
