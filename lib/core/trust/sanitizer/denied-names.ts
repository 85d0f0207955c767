import type { RemovalEdit } from "./edits.ts";
import { characterOf, continuesWord, startsWord } from "./characters.ts";
import { MARKER_WORDS, NAME_MARKER } from "./markers.ts";
import { createStartFinder } from "./name-starts.ts";
import { advance, type Branch, buildNameTree } from "./name-tree.ts";
import type { Passage } from "./passage.ts";
import { isInSpans, matchAt, type Span } from "./spans.ts";

/** Spaces and signs that may stand between two letters of a name. Markup is not counted, and a run of spaces counts once. */
const MAX_SEPARATORS = 3;
const MARKUP =
  /<\/?[a-z][^<>]*>|%20|\]\([^()]*\)|\]\[[^[\]]*\](?=\p{L})|(?<=\s)[ \t]+|(?<=\r)\n|[*_~`[\]\\\p{sc=Inherited}\p{Default_Ignorable_Code_Point}]/iuy;
/** An `l` passes for a capital `I` only among capitals: "Mall" is not "Mail". */
const AMONG_CAPITALS = /(?<=[A-Z])l(?![a-z])|l(?=[A-Z]{2})/y;
const LOWER_L = 0x6c;
const END_OF_CLAUSE = /[.,;:!?] (?!.[.,] )|\n\s*\n/y;

/**
 * Finds names as whole words, however they are spelled, by walking a tree of their Unicode confusable skeletons from
 * each word.
 */
export function createDeniedNameFinder(denylist: string[]): (passage: Passage) => RemovalEdit[] {
  const root = buildNameTree(denylist);
  if (root.next.size === 0) return () => [];
  const findStarts = createStartFinder(root);

  return ({ decoded }) => {
    const { text } = decoded;
    const starts = findStarts(text);
    if (starts.length === 0) return [];
    const skipMarkup = createMarkupSkipper(text);
    const found: RemovalEdit[] = [];
    let markers: Span[] | undefined;
    let from = 0;
    for (const start of starts) {
      const match = start >= from && startsWord(text, start) ? longestName(root, text, start, skipMarkup) : undefined;
      if (!match) continue;
      markers ??= [...text.matchAll(MARKER_WORDS)].map(({ 0: words, index }) => ({
        start: index,
        end: index + words.length,
      }));
      if (isInSpans(markers, start) || isInSpans(markers, match.end - 1)) continue;
      const span = decoded.toSource(start, match.end);
      found.push({ kind: "name", ...span, replacement: NAME_MARKER, payload: `name:${match.name}` });
      from = match.end;
    }
    return found;
  };
}

const isNamed = ({ name }: Branch): boolean => Boolean(name);

function longestName(
  root: Branch,
  text: string,
  start: number,
  skipMarkup: (from: number) => number,
): { end: number; name: string } | undefined {
  let longest: { end: number; name: string } | undefined;
  let branches = [root];
  let separators = 0;
  for (let position = start; position < text.length && branches.length > 0;) {
    const code = text.codePointAt(position) ?? 0;
    const { readings, kind } = characterOf(code);
    let end = position + (code > 0xffff ? 2 : 1);
    const isPlainL = code === LOWER_L && !matchAt(AMONG_CAPITALS, text, position);
    const reached = kind === "mute" ? branches : advance(branches, isPlainL ? ["l"] : readings);
    const name = kind === "mute" && longest?.end !== position ? undefined : reached.find(isNamed)?.name;
    if (name && (kind === "unspaced" || !continuesWord(text, end))) longest = { end, name };

    if (kind === "sign" && position > start) {
      const markupEnd = skipMarkup(position);
      end = Math.max(end, markupEnd);
      const bridges =
        markupEnd > position || (++separators <= MAX_SEPARATORS && !matchAt(END_OF_CLAUSE, text, position));
      if (!bridges) branches = reached;
      else if (reached.length > 0) branches = [...new Set([...reached, ...branches])];
    } else branches = reached;
    if (kind === "letter" || kind === "unspaced" || (kind === "sign" && reached.length > 0)) separators = 0;
    position = end;
  }
  return longest;
}

/**
 * Gives the end of a run of markup. Results are cached, since a word inside each tag of a run would walk the rest
 * again.
 */
function createMarkupSkipper(text: string): (from: number) => number {
  const ends = new Map<number, number>();
  return (from) => {
    const starts: number[] = [];
    let position = from;
    while (!ends.has(position) && matchAt(MARKUP, text, position)) {
      starts.push(position);
      position = MARKUP.lastIndex;
    }
    const end = ends.get(position) ?? position;
    for (const start of starts) ends.set(start, end);
    return end;
  };
}
