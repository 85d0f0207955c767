import type { Policy } from "../../policy/schema.ts";
import type { TextEdit } from "../types.ts";
import { createLinkFilter, type LinkFilter } from "./addresses.ts";
import { findBareLinks } from "./bare-links.ts";
import { createDeniedNameFinder } from "./denied-names.ts";
import { applyEdits, composeEdits, type RemovalEdit } from "./edits.ts";
import { findHiddenMarkup, findInvisibleCharacters } from "./hidden-text.ts";
import { findMarkedUpLinks } from "./marked-up-links.ts";
import { findLiveMarkers, WITHHELD_MARKER } from "./markers.ts";
import { Passage } from "./passage.ts";
import { withoutOverlaps } from "./spans.ts";
import { withThreadReferences } from "./thread-references.ts";
import { findUnseen } from "./unseen/find-unseen.ts";

/**
 * Honest text needs about one rewrite for each step. Text built to splice itself together again and again is withheld.
 */
const MAX_REWRITES = 12;

export interface Sanitized {
  projected: string;
  edits: TextEdit[];
  /** The links and names that were taken out, each in one spelling. */
  payloads: string[];
}

/**
 * `withheld` are edits to make first. `isKept` allows links beyond the policy's. `threadUrl` is the address of the
 * GitHub thread that the text is from.
 */
export type Sanitizer = (text: string, withheld?: TextEdit[], isKept?: LinkFilter, threadUrl?: string) => Sanitized;

/**
 * Taking something out can join what stood on either side into a new link or name, so the result is read again
 * until no step finds anything. That is also why projecting twice changes nothing more.
 * A text that is not Markdown, such as a title, is shown with its markup, and so keeps it.
 */
export function createSanitizer(
  policy: Pick<Policy, "denylist" | "allowed_links">,
  { isMarkdown = true } = {},
): Sanitizer {
  const isListed = createLinkFilter(policy.allowed_links);
  const findLinks = (passage: Passage, isKept?: LinkFilter): RemovalEdit[] => {
    const isAllowed: LinkFilter = isKept ? (address) => isListed(address) || isKept(address) : isListed;
    const bare = findBareLinks(passage, isAllowed);
    return findMarkedUpLinks(passage, isAllowed, bare).concat(bare);
  };
  const steps: ((passage: Passage, isKept?: LinkFilter) => RemovalEdit[])[] = [
    // Unseen text is removed first, since any other removal can change how the text is laid out.
    ...(isMarkdown ? [findUnseen] : []),
    findInvisibleCharacters,
    findHiddenMarkup,
    findLinks,
    createDeniedNameFinder(policy.denylist),
    ({ text, landmarks }: Passage) => (landmarks.linkMarkup ? findLiveMarkers(text) : []),
  ];

  function nextRemovals(passage: Passage, isKept?: LinkFilter): RemovalEdit[] {
    for (const step of steps) {
      const removals = step(passage, isKept);
      if (removals.length > 0) return withoutOverlaps(removals);
    }
    return [];
  }

  return (text, withheld = [], isKept, threadUrl) => {
    let projected = applyEdits(text, withheld);
    let edits = withheld;
    const payloads: string[] = [];
    for (let rewrites = 0; rewrites <= MAX_REWRITES; rewrites++) {
      const removals = withThreadReferences(nextRemovals(new Passage(projected), isKept), threadUrl);
      if (removals.length === 0) return { projected, edits, payloads };
      for (const { payload } of removals) if (payload) payloads.push(payload);
      edits = composeEdits(edits, projected, removals);
      projected = applyEdits(projected, removals);
    }
    const whole: TextEdit = { kind: "withheld", start: 0, end: text.length, replacement: WITHHELD_MARKER };
    return { projected: WITHHELD_MARKER, edits: [whole], payloads };
  };
}
