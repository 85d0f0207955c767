import { fold, type Folded } from "./fold.ts";

export interface FoldedPassage extends Folded {
  /** Whether a range touches a place where the passage was cut out, so that it may be half of something longer. */
  isAtCut(start: number, end: number): boolean;
}

/** Gives the first anchor at or after `from`. */
export type AnchorFinder = (from: number) => RegExpExecArray | null;

const CUT = 3;

/**
 * The folded surroundings of each anchor, joined where they overlap.
 * Finding the anchors is the only pass over the whole text: all slower work is done on passages.
 */
export function passagesOf(
  text: string,
  findAnchor: AnchorFinder,
  margin: number,
  isNoise?: (match: RegExpExecArray) => boolean,
): FoldedPassage[] {
  const ranges: { from: number; to: number }[] = [];
  for (let match, end = 0; (match = findAnchor(end));) {
    end = match.index + match[0].length;
    if (isNoise?.(match)) continue;
    const from = Math.max(0, match.index - margin);
    const to = Math.min(text.length, end + margin);
    const last = ranges.at(-1);
    if (last && from <= last.to) last.to = to;
    else ranges.push({ from, to });
  }
  return ranges.map(({ from, to }) => {
    const { text: folded, locate } = fold(text, from, to);
    const isAtCut = (start: number, end: number): boolean =>
      (from > 0 && start < CUT) || (to < text.length && end > folded.length - CUT);
    return { text: folded, locate, isAtCut };
  });
}
