// An item stays resolved for as long as its digest stays the same. This is where a new decision gets its digest.
import type { WorkspaceKey } from "../../core/key.ts";
import { total } from "../../core/review/counts.ts";
import type { Db } from "../db/client.ts";
import type { Prisma } from "../db/generated/client.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";
import type { LiveDecision, NewDecision } from "./change-decisions.ts";
import { keyedHash } from "./documents.ts";
import { loadText } from "./expire-text.ts";
import { hashPosts } from "./post-hashes.ts";

const BEFORE = {
  ...{ id: true, documentId: true, digest: true, resolverId: true, cut: true, edits: true },
  ...{ writtenHash: true, contentHash: true, sealedHash: true, postHashes: true, resolvedPosts: true },
  findings: { select: { fingerprint: true, waived: true } },
} as const;

type Before = Prisma.DecisionGetPayload<{ select: typeof BEFORE }>;

/**
 * Gives each new decision the digest of its document's current queue item, if a reviewer has nothing new to see.
 * Otherwise it gets a new digest, and the hashes of the posts that were last resolved.
 */
export async function followContent(tx: Db, live: LiveDecision[], added: NewDecision[]): Promise<void> {
  if (added.length === 0) return;
  const key = await loadStoredKey(tx);
  const ids = live.filter(({ state }) => state !== null && state !== "gone").map(({ id }) => id);
  const rows = await tx.decision.findMany({ where: { id: { in: ids } }, select: BEFORE });
  const standing = new Map(rows.map((row) => [row.documentId, row]));

  for (const next of added) {
    const before = standing.get(next.row.documentId);
    const isUnedited = !!before && isSameText(before, next) && !showsUnsent(before, next);
    if (!isUnedited) next.row.digest = digestOf(next, key);
    // The old digest is mixed in, so that the digest from before a waiver does not return when the waiver ends.
    else
      next.row.digest = showsMore(before, next)
        ? keyedHash(key, "content", [before.digest, digestOf(next, key)])
        : before.digest;
    // Nothing about posts is kept for a document of which only the id was sent.
    if (!before || next.row.status === null) continue;
    if (before.resolverId === null) next.row.resolvedPosts = before.resolvedPosts ?? undefined;
    else if (next.row.digest !== before.digest && before.edits !== null) {
      // A new secret rule masks an old post anew, which does not make it a new one.
      const hashes = isUnedited ? (next.row.postHashes as string[] | undefined) : await postsOf(tx, before, key);
      next.row.resolvedPosts = hashes && { hashes, isPartial: before.cut && !isUnedited };
    }
  }
}

function isSameText(before: Before, { row }: NewDecision): boolean {
  if (before.writtenHash && row.writtenHash) return before.writtenHash === row.writtenHash;
  if (before.digest === row.digest) return true;
  // Release 0.2 cut a long document elsewhere, so only the hash of what would enter can be compared.
  const hash = before.contentHash ?? before.sealedHash;
  return before.cut && !before.writtenHash && hash !== null && hash === (row.contentHash ?? row.sealedHash);
}

/** Release 0.2 sent only the start of a long document, so nobody has seen what is flagged or changed in the rest. */
function showsUnsent(before: Before, { row, signals }: NewDecision): boolean {
  if (!before.cut || before.writtenHash || !row.writtenHash) return false;
  return signals.length > 0 || total((row.edits as Before["edits"] | undefined) ?? {}) > total(before.edits ?? {});
}

/** The same text needs another look if a secret in it is new or no longer waived, or it was held unread and no longer is. */
function showsMore(before: Before, { row, findings }: NewDecision): boolean {
  const known = new Set(before.findings.filter(({ waived }) => !waived).map(({ fingerprint }) => fingerprint));
  if (findings.some(({ fingerprint, waived }) => !waived && !known.has(fingerprint))) return true;
  return before.edits === null && before.contentHash === null && !!row.contentHash;
}

function digestOf({ row, findings }: NewDecision, key: WorkspaceKey): string {
  if (!row.writtenHash) return row.digest;
  const secrets = [...new Set(findings.map(({ fingerprint }) => fingerprint))].sort();
  return keyedHash(key, "content", [row.writtenHash, secrets, !!row.contentHash]);
}

/** A decision of release 0.2 has no hashes, but may still have its text. */
async function postsOf(tx: Db, before: Before, key: WorkspaceKey): Promise<string[] | undefined> {
  if (before.postHashes) return before.postHashes;
  const text = await loadText(tx, before);
  return text && hashPosts(text.posts, key);
}
