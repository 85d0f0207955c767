import { codeUnit } from "../code-unit.ts";
import { findEncodedText } from "./base64.ts";
import type { Finder, Match, Span } from "./detector.ts";
import { disguiseFinder, MAX_ENCODING_DEPTH, reveal, traceBack } from "./disguises.ts";

/** The context that is decoded on either side of a disguise, before it is widened to whole words. */
const CONTEXT = 100;
const MAX_WORD = 4096;
/** Longer passages are decoded in pieces, which overlap by the longest secret. */
const MAX_PASSAGE = 256 * 1024;
const MAX_SECRET = 20 * 1024;

function wordStart(text: string, from: number): number {
  const limit = Math.max(0, from - MAX_WORD);
  let index = Math.max(0, from);
  while (index > limit && codeUnit(text, index - 1) > 32) index--;
  return index;
}

function wordEnd(text: string, from: number): number {
  const limit = Math.min(text.length, from + MAX_WORD);
  let index = Math.min(text.length, from);
  while (index < limit && codeUnit(text, index) > 32) index++;
  return index;
}

/** The passage around the disguise at `first` and those close after it, and the next disguise that needs another. */
function passageAt(text: string, first: number, nextDisguise: (from: number) => number): Span & { next: number } {
  const start = wordStart(text, first - CONTEXT);
  for (let last = first; ;) {
    const end = wordEnd(text, last + 2 * CONTEXT);
    if (end === text.length) return { start, end, next: -1 };
    if (end - start > MAX_PASSAGE) return { start, end, next: nextDisguise(end - MAX_SECRET) };
    const next = nextDisguise(end - CONTEXT);
    if (next === -1 || next > end + CONTEXT) return { start, end, next };
    last = next;
  }
}

function findInPassage(text: string, { start, end }: Span, find: Finder): Match[] {
  const passage = text.slice(start, end);
  const { revealed, layer } = reveal(passage);
  const matches = revealed === passage ? [] : find(revealed);
  if (matches.length === 0) return matches;
  const toWritten = traceBack(passage, layer);
  return matches.map((match) => {
    const span = toWritten(match);
    return { ...match, start: start + span.start, end: start + span.end };
  });
}

function findDisguised(text: string, find: Finder): Match[] {
  const found: Match[][] = [];
  const nextDisguise = disguiseFinder(text);
  for (let next = nextDisguise(0); next !== -1;) {
    const passage = passageAt(text, next, nextDisguise);
    let matches = findInPassage(text, passage, find);
    next = passage.next;
    // A secret of many lines may go on past its last disguise.
    if (passage.end < text.length && matches.some(({ end }) => end > passage.end - CONTEXT)) {
      const end = wordEnd(text, passage.end + 2 * MAX_SECRET);
      matches = findInPassage(text, { start: passage.start, end }, find);
      next = end === text.length ? -1 : nextDisguise(end - MAX_SECRET);
    }
    if (matches.length > 0) found.push(matches);
  }
  return found.length > 1 ? found.flat() : (found[0] ?? []);
}

/**
 * Drops each match that lies inside another: it is the same secret seen in part, or by a second rule. Of two with
 * one span, the earlier in the list stays, unless they are different secrets in one run of base64. A match
 * of high confidence never gives way to one of medium.
 */
function outermost(matches: Match[]): Match[] {
  const isHigh = (match: Match): boolean => match.confidence === "high";
  matches.sort((a, b) => a.start - b.start || b.end - a.end || Number(isHigh(b)) - Number(isHigh(a)));
  let outer: Match | undefined;
  let highEnd = 0;
  return matches.filter((match) => {
    const outranks = isHigh(match) && match.end > highEnd;
    if (outranks) highEnd = match.end;
    if (outer && match.end <= outer.end) return outranks || (match.encoded === true && outer.encoded === true);
    outer = match;
    return true;
  });
}

/**
 * Makes `find` see what a reader sees. The text is searched as it is written, since decoding can also hide a secret
 * (in a tag's attribute) or break one (`%2F` in a URL's password); then only its disguised passages and its base64
 * are decoded and searched again. Matches come back in order, with their places in the written text.
 */
export function seeThrough(find: Finder, onEncoded?: () => void, depth = MAX_ENCODING_DEPTH): Finder {
  const findDeeper = depth > 0 ? seeThrough(find, onEncoded, depth - 1) : undefined;
  return (text) => {
    const matches = find(text);
    if (findDeeper) {
      const encoded = findEncodedText(text);
      for (const match of findDisguised(text, findDeeper)) matches.push(match);
      for (const { start, end, decoded } of encoded) {
        onEncoded?.();
        for (const match of findDeeper(decoded)) matches.push({ ...match, start, end, encoded: true });
      }
    }
    return matches.length > 1 ? outermost(matches) : matches;
  };
}
