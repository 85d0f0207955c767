import { findUnprintedAtStart } from "../markdown/unprinted.ts";
import { applyEdits } from "../trust/sanitizer/edits.ts";

const OPENING_HEADING = /^\s*# +(\S.{0,299})/;
/** Nothing hidden can open in such a heading, or before such a first word, so the rest of the page need not be read. */
const PLAIN_START = /^\s*(?:# [^<{%[\r\n]{1,300}[\r\n]|##|(?!import )[A-Za-z])/;

/** Also matches a code span, as its first group, so that a replacement can keep it. */
const outsideCode = ({ source }: RegExp): RegExp => new RegExp(`(\`[^\`]+\`)|${source}`, "g");

const ANCHOR_OR_PICTURE = outsideCode(/<\/?(?:a|img|span)\b[^<>]*>|!\[[^[\]]*\]\([^()]*\)|\s+(?:\{#[\w-]+\}|#+)\s*$/);
const LINK = outsideCode(/\[([^[\]]*)\]\([^()]*\)/);
const ESCAPE = outsideCode(/\\(?=[^\w\s\\]|_)/);

/** The words of the heading that opens a page, if one does. */
export function openingHeading(text: string, isMarkdown: boolean): string | undefined {
  const printed = isMarkdown && !PLAIN_START.test(text) ? applyEdits(text, findUnprintedAtStart(text)) : text;
  const heading = OPENING_HEADING.exec(printed);
  // Half a heading could hold half a secret, which no rule would find and mask.
  if (!heading?.[1] || !/^[\r\n]?$/.test(printed.charAt(heading[0].length))) return undefined;
  const words = heading[1].replace(ANCHOR_OR_PICTURE, "$1").replace(LINK, "$1$2").replace(ESCAPE, "$1").trim();
  return words.replace(/^\*\*([^*]+)\*\*$/, "$1") || undefined;
}
