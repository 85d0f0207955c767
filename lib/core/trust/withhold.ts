import { SECRET_MARKER } from "../secrets/marker.ts";
import { WITHHELD_MARKER } from "./sanitizer/markers.ts";
import type { Span } from "./sanitizer/spans.ts";
import { type ProjectedPost, SIGNAL_IDS, type TextEdit, type WithheldCause } from "./types.ts";

/** What is withheld with a secret: the post in a thread, or the paragraph in a document that is projected whole. */
export type WithheldUnit = "post" | "paragraph";

/** The edits that withhold what surrounds the secrets of a masked text. */
export function withhold(masked: string, unit: WithheldUnit): TextEdit[] {
  const hasSecret = ({ start, end }: Span): boolean => masked.slice(start, end).search(SECRET_MARKER) >= 0;
  const found = unit === "paragraph" ? paragraphs(masked).filter(hasSecret) : [];
  const spans = found.length > 0 ? found : [{ start: 0, end: masked.length }];
  return spans.map((span) => ({ kind: "withheld", ...span, replacement: WITHHELD_MARKER }));
}

/**
 * The marker for a withheld post. It never includes the policy entry's `reason`, which is written for reviewers and may
 * quote the post.
 */
export function withheldMarker(cause: WithheldCause): string {
  if (cause === "blocked_author") return "[text withheld: its author or editor is blocked]";
  return cause === "withheld_post" ? "[text withheld: by a reviewer]" : `[text withheld: flagged as ${cause}]`;
}

/** A marker names its signal in words that can raise it, as in a mirror's file or a post that quotes the marker. */
export const withoutSignalMarkers = (text: string): string =>
  text.includes("[text withheld: ")
    ? SIGNAL_IDS.reduce((rest, id) => rest.replaceAll(withheldMarker(id), " "), text)
    : text;

/** Puts a marker in the place of a whole post. */
export function toWithheldPost(post: ProjectedPost, cause: WithheldCause): ProjectedPost {
  const replacement = withheldMarker(cause);
  return {
    ...post,
    projected: replacement,
    edits: [{ kind: "withheld", start: 0, end: post.raw.length, replacement }],
  };
}

function paragraphs(text: string): Span[] {
  const found: Span[] = [];
  let open: Span | undefined;
  for (const { 1: line = "", index } of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const end = index + line.length;
    if (line.trim() === "") open = undefined;
    else if (open) open.end = end;
    else found.push((open = { start: index, end }));
  }
  return found;
}
