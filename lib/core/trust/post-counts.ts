import { plural } from "../plural.ts";
import type { ContentTrust } from "./types.ts";

/** Posts that raised a signal, and posts that the policy withheld. A post can be both, and a title counts as a post. */
export interface PostCounts {
  flagged: number;
  withheld: number;
}

/** Undefined where both are zero. */
export function countFlaggedPosts({ signals, withheld = [] }: ContentTrust): PostCounts | undefined {
  if (signals.length + withheld.length === 0) return undefined;
  return { flagged: new Set(signals.map(({ at }) => at)).size, withheld: withheld.length };
}

export function sumPostCounts(one: PostCounts | undefined, other: PostCounts): PostCounts {
  return { flagged: (one?.flagged ?? 0) + other.flagged, withheld: (one?.withheld ?? 0) + other.withheld };
}

export function describePostCounts({ flagged, withheld }: PostCounts): string {
  return `${plural(flagged, "post")} flagged, ${withheld.toLocaleString("en")} withheld by the policy`;
}
