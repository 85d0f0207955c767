import type { Policy, WithheldPost } from "../policy/schema.ts";
import { documentKey } from "../policy/waivers.ts";
import { threadOf } from "../trust/withheld-posts.ts";
import { NoticeList } from "./notice-list.ts";
import type { RunRule } from "./rule.ts";

/** Equal for `4`, `issues/4` and `pull/4`, one of which is easily written for another. */
const looseKey = (source: string, id: string): string =>
  documentKey(source, threadOf(id).replace(/^(?:issues|pull|discussions)\/(?=\d+$)/, ""));

/** Warns of an entry of `withheld_posts` whose thread was read, and which withheld nothing. */
export function withheldPostRule({ withheld_posts: entries = [] }: Policy): RunRule {
  const byThread = new Map<string, WithheldPost[]>();
  for (const entry of entries) {
    const key = looseKey(entry.source, entry.document);
    if (!byThread.get(key)?.push(entry)) byThread.set(key, [entry]);
  }
  const matched = new Set<WithheldPost>();
  const missed = new Map<WithheldPost, { source: string; id: string }>();
  return {
    observe(document, { facts, matchedPlaces, hold }) {
      if (entries.length === 0 || (hold && !matchedPlaces)) return;
      for (const id of new Set([document.id, facts.id])) {
        for (const entry of byThread.get(looseKey(document.source, id)) ?? []) {
          const isNamed = [id, threadOf(id)].includes(entry.document);
          // A page, or a mirror file whose receipt does not hold, is withheld whole.
          if (isNamed && (matchedPlaces?.includes(entry.at) ?? true)) matched.add(entry);
          else if (id === threadOf(id)) missed.set(entry, facts);
        }
      }
    },
    conclude() {
      const warnings = new NoticeList("withheld_post_unmatched");
      for (const [entry, { source, id }] of missed) {
        if (matched.has(entry)) continue;
        const cause =
          threadOf(entry.document) === id ? `no post is at ${entry.at}` : `its document is not written as ${id}`;
        const message = `${source}: ${id}: entry ${entries.indexOf(entry) + 1} of the withheld posts matched nothing: ${cause}`;
        warnings.add({ source, doc_id: id, message });
      }
      return { warnings: warnings.all() };
    },
  };
}
