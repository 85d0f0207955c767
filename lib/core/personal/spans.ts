import type { Span } from "../span.ts";
import { foldName } from "./fold-name.ts";
import type { PersonalKind, PersonalMatch } from "./types.ts";

export type { Span };

/** Sorted matches, in which spans that overlap or have at most one space between them are one. */
export function toMatches(text: string, kind: PersonalKind, spans: Span[]): PersonalMatch[] {
  const joined: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    const touches = last && (start <= last.end || (start === last.end + 1 && /[^\S\r\n]/.test(text.charAt(last.end))));
    if (touches) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined.map(({ start, end }) => ({ kind, start, end, value: foldName(text.slice(start, end)) }));
}

/** Tests for some context at one position of a text. The pattern must be of bounded length. */
export type PositionTest = (text: string, at: number) => boolean;

/** Builds a pattern at its first use. Most runs look for no name or address, and should not pay for these patterns. */
export function lazily(pattern: string, flags: string): () => RegExp {
  let built: RegExp | undefined;
  return () => (built ??= new RegExp(pattern, flags));
}

/**
 * The matches of a global pattern that matches no empty text. `matchAll` copies its pattern at each call, and for a
 * long pattern that takes far longer than to search a short text.
 */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) matches.push(match);
  return matches;
}

export function followedBy(pattern: string, flags = "i"): PositionTest {
  const sticky = lazily(pattern, `uy${flags}`);
  return (text, at) => {
    sticky().lastIndex = at;
    return sticky().test(text);
  };
}

export function precededBy(pattern: string, flags = "i"): PositionTest {
  return followedBy(`(?<=${pattern})`, flags);
}

/** The entries of a list that is written with spaces between them. An underscore is a space within an entry. */
export function listOf(list: string): string[] {
  return list
    .trim()
    .split(/\s+/)
    .map((entry) => entry.replaceAll("_", " "));
}

/** A pattern for any entry of such a list, not begun or ended inside a word. */
export function anyOf(list: string): string {
  return String.raw`(?<!\p{L})(?:${listOf(list).join("|").replaceAll("'", "['’]")})(?!\p{L})`;
}
