import type { Span } from "../../span.ts";

export type { Span };

/** The last of the sorted spans that starts at or before `offset`. */
export function lastStartingBy<T extends Pick<Span, "start">>(spans: T[], offset: number): T | undefined {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((spans[middle] as T).start <= offset) low = middle + 1;
    else high = middle;
  }
  return spans[low - 1];
}

export function isInSpans(spans: Span[], offset: number): boolean {
  return offset < (lastStartingBy(spans, offset)?.end ?? 0);
}

/** Sorted copies. Of two spans that overlap, the one that starts first stays, or else the longer, and it covers both. */
export function withoutOverlaps<T extends Span>(spans: T[]): T[] {
  const kept: T[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = kept.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else kept.push({ ...span });
  }
  return kept;
}

/** What a sticky pattern matches at `offset`. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** The next match of a sticky pattern that starts with `sign`. Looking for a string is far quicker than for a pattern. */
export function matchFrom(pattern: RegExp, sign: string, text: string, from: number): RegExpExecArray | null {
  for (let index = text.indexOf(sign, from); index >= 0; index = text.indexOf(sign, index + 1)) {
    const match = matchAt(pattern, text, index);
    if (match) return match;
  }
  return null;
}

export function matchAllFrom(pattern: RegExp, sign: string, text: string, from = 0): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match; (match = matchFrom(pattern, sign, text, from)); from = pattern.lastIndex) matches.push(match);
  return matches;
}
