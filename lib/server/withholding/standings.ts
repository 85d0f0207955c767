import type { PolicyEdit } from "../../core/policy/edits.ts";
import type { BlockedAuthor, WithheldPost } from "../../core/policy/schema.ts";
import { blockedAuthorKey, withheldPostKey } from "../../core/policy/withholding.ts";
import { withheldCause } from "../../core/review/withheld-cause.ts";
import type { RunPost } from "../../core/run/run-entry.ts";
import type { Db } from "../db/client.ts";
import type { Entry } from "../quarantine/load-entry.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { listedPosts } from "./listed-posts.ts";

/** What the policy in force says of one post. A run may not have followed it yet. */
export interface PostStanding {
  at: string;
  /** Each is set if its list covers the post, with the revision that added the entry if that is a recent one. */
  withheld?: { revision?: number };
  blocked?: { revision?: number; isEditor: boolean };
  /** Set if the run withheld the post because of an entry that has since been removed. */
  isLifted?: true;
}

const REVISIONS_SEARCHED = 500;
const BATCH_SIZE = 25;

/** The standing of each `shown` post that the two lists cover, or did at the time of its run. */
export async function loadPostStandings(
  db: Db,
  entry: Entry,
  all: RunPost[],
  shown: RunPost[],
): Promise<PostStanding[]> {
  const document = { source: entry.source.name, id: entry.document.docId };
  const policy = await loadStoredPolicy(db);
  const now = listedPosts(policy, document, all);
  const places = new Set(shown.map(({ at }) => at));
  const listed = [...now].filter(([at]) => places.has(at));
  const entries = listed.flatMap(([, { withheld, blocked }]) => [withheld?.entry ?? [], blocked?.entry ?? []].flat());
  const addedIn = await findAdditions(db, entries, policy.revision);
  const standings = listed.map(([at, { withheld, blocked }]): PostStanding => ({
    at,
    withheld: withheld && { revision: addedIn(withheld.entry) },
    blocked: blocked && { revision: addedIn(blocked.entry), isEditor: blocked.isEditor },
  }));

  const unlisted = all.filter((post) => places.has(post.at) && !now.has(post.at) && withheldCause(post));
  const run =
    unlisted.length > 0 && (await db.run.findUnique({ where: { number: entry.fromRun }, select: { revision: true } }));
  if (!run) return standings;
  const then = listedPosts(await loadStoredPolicy(db, run.revision), document, all);
  return [
    ...standings,
    ...unlisted.flatMap(({ at }): PostStanding[] => (then.has(at) ? [{ at, isLifted: true }] : [])),
  ];
}

type ListEntry = BlockedAuthor | WithheldPost;

const keyOf = (entry: ListEntry): string => ("at" in entry ? withheldPostKey(entry) : blockedAuthorKey(entry));

/** Finds the latest revision that added each of these entries. */
export async function findAdditions(
  db: Db,
  entries: ListEntry[],
  latest: number,
): Promise<(entry?: ListEntry) => number | undefined> {
  const keys = new Set(entries.map(keyOf));
  const added = new Map<string, number>();
  const oldest = Math.max(0, latest - REVISIONS_SEARCHED);
  for (let top = latest; top > oldest && added.size < keys.size; top -= BATCH_SIZE) {
    const revisions = await db.revision.findMany({
      where: { number: { lte: top, gt: top - BATCH_SIZE } },
      orderBy: { number: "desc" },
      select: { number: true, change: { select: { edits: true } } },
    });
    for (const { number, change } of revisions) {
      for (const edit of (change?.edits ?? []) as PolicyEdit[]) {
        if ((edit.section !== "withheld_posts" && edit.section !== "blocked_authors") || edit.before || !edit.after)
          continue;
        const key = keyOf(edit.after);
        if (keys.has(key) && !added.has(key)) added.set(key, number);
      }
    }
  }
  return (entry) => entry && added.get(keyOf(entry));
}
