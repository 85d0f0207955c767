import { matchAt } from "../../trust/sanitizer/spans.ts";
import type { PersonalKind } from "../types.ts";
import type { NumberContext } from "./context.ts";

/** A stretch of folded text that may be a value. */
export interface Candidate {
  /** With its separators, and with a phone number's plus sign or bracket. */
  written: string;
  /** The candidate's letters and digits, in upper case. */
  compact: string;
  /** A few characters on either side. */
  before: string;
  after: string;
  /**
   * Whether the number is attached to a word, a path or a sign, as in `INV-123` or `$123`. Only a label makes such a
   * number a value.
   */
  isJoined: boolean;
  /** No other number stands next to it on its line. */
  isAlone: boolean;
  context: NumberContext;
}

export interface ValueReading {
  kind: PersonalKind;
  value: string;
  /** Whether a check digit or a numbering plan confirms the value. Such a reading beats one that has only a label. */
  isChecked: boolean;
  /** How many characters behind the candidate belong to the value, such as a phone's extension. */
  tail?: number;
}

export interface CandidateSpan {
  start: number;
  end: number;
}

const FEWEST_DIGITS = 6;
const MOST_DIGITS = 26;
const MOST_PARTS = 8;
/** Digits, with the dots and dashes inside. A value never starts or ends in the middle of a part. */
const PART = /\d+(?:[.-]\d+){0,40}/g;
/** A line break may be followed by an indent or by the marks of a quotation. */
const GAP = /^(?:[ \t]{1,3}|[/+_]| ?[./-] ?|[ .-]?\(|\) ?[ ./-]? ?|[ -]{0,2}\r?\n[ >]{0,8})$/;

interface Part extends CandidateSpan {
  digits: number;
  /** What joins it to the part before, if anything does. */
  gap: string | undefined;
}

interface NumberSpan {
  start: number;
  /** The longest first. */
  ends: number[];
  /** Counts along a line of numbers. */
  place: number;
}

/** Each place where a number can start, with where it can end. */
export function numberSpans(text: string): NumberSpan[] {
  const spans: NumberSpan[] = [];
  let parts: Part[] = [];
  let [end, allDigits] = [0, 0];
  for (let match; (match = matchAt(PART, text, end));) {
    const { 0: written, index: start } = match;
    const between = text.slice(end, start);
    const gap = end > 0 && GAP.test(between) ? between : undefined;
    if (gap === undefined) {
      if (allDigits >= FEWEST_DIGITS) addSpans(parts, spans);
      parts = [];
      allDigits = 0;
    }
    const digits = written.replace(/[.-]/g, "").length;
    end = start + written.length;
    parts.push({ start, end, digits, gap });
    allDigits += digits;
  }
  addSpans(parts, spans);
  return spans;
}

/** `parts` are all joined to each other. */
function addSpans(parts: Part[], spans: NumberSpan[]): void {
  let place = 0;
  parts.forEach(({ start, gap }, first) => {
    place = gap === undefined || gap.includes("\n") ? 0 : place + 1;
    const ends: number[] = [];
    let digits = 0;
    for (let last = first, part = parts[last]; part; part = parts[++last]) {
      digits += part.digits;
      if (digits > MOST_DIGITS) break;
      // Only a number that stands by itself may be spelled in many small parts.
      const isSmall = last - first >= MOST_PARTS || (part.digits === 1 && last > first + 2);
      if (isSmall && place > 0) break;
      if (digits >= FEWEST_DIGITS && !(isSmall && parts[last + 1]?.gap === " ")) ends.unshift(part.end);
    }
    if (ends.length > 0) spans.push({ start, ends, place });
  });
}

/** Ids with letters: those that people write with spaces, and then any one word. */
const LETTERED = new RegExp(
  `(?<![a-z\\d])(?:${[
    String.raw`[a-z]{3} ?[a-z]{3} ?\d\d ?[a-z] ?\d\d ?[a-z] ?\d{3} ?[a-z]`, // Italy
    String.raw`[a-z]{4} \d{6} [hm][a-z]{5} ?[a-z\d]\d`, // Mexico
    String.raw`[a-z][a-z9]{4} \d{6} [a-z][a-z9]\d[a-z]{2}`, // a British driving licence
    String.raw`[12] \d\d \d\d 2[ab] \d{3} \d{3} \d\d`, // Corsica
    String.raw`\d{6} \d{8} \d{3}x`, // China
    String.raw`\d\d ?\d{6} ?[a-z] ?\d\d ?\d`, // Germany
    String.raw`[a-z]{2}[ .-]?\d\d[\s.-]?\d\d[\s.-]?\d\d[ .-]?[a-d]`, // the United Kingdom
    String.raw`(?:[xyz][ -]?\d|\d\d)[. ]?\d{3}[. ]?\d{3}[ -]?[a-z]`, // Spain
    String.raw`\d{6}\+\d{3}[a-z]`, // Finland
    String.raw`\d\d?\.\d{3}\.\d{3}-[xk]`, // Brazil and Chile
    String.raw`(?:[a-z]{1,5}-?\d|\d{1,17}(?:-\d{1,9})?-?[a-z])[a-z\d]{0,28}(?:-[a-z\d]{1,11}){0,4}`,
  ].join("|")})(?![a-z\\d])`,
  "gi",
);

/** A passport's series, set apart from its number. */
const WITH_SERIES = /\b(?!N[OR]|I[DS]|DL|RG)[A-Z]{1,2} \d{6,8}\b/g;

export function letteredSpans(text: string): CandidateSpan[] {
  const spans: CandidateSpan[] = [];
  for (const pattern of [LETTERED, WITH_SERIES]) {
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      if (match[0].length > FEWEST_DIGITS) spans.push({ start: match.index, end: pattern.lastIndex });
    }
  }
  return spans;
}

const YEAR = String.raw`(?:19|20)\d\d`;
const DATE = new RegExp(String.raw`(?:^|\s)(?:${YEAR}([./-])[01]?\d\1[0-3]?\d|[0-3]?\d([./-])[0-3]?\d\2${YEAR})(?!\d)`);
export const MEASURE = /^(?:\d+\.\d{1,2}|\d\.\d+|(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)(?:\.(?=\d)|$|\/\d+$)){4})$/;
const UNIT =
  /^ ?(?:[%€$£¥円元]|(?:usd|eur|euros?|gbp|pln|kr|dollars|[kmg]?b|bytes|ms|hours|hrs|days|minutes|times)\b)/i;

/** A date, an amount or an IP address, which no label turns into personal data. */
export function isDateOrMeasure({ written, after }: Candidate): boolean {
  return DATE.test(written) || MEASURE.test(written) || UNIT.test(after);
}
