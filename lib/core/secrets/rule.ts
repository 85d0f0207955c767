import { matchAt } from "../trust/sanitizer/spans.ts";
import type { Detector, Match, Span } from "./detector.ts";
import { readings } from "./disguises.ts";
import type { Confidence } from "./types.ts";

/** Makes up `length` characters, so that no credential stands in an example's source. */
type Random = (length: number, alphabet?: string) => string;

/** A secret that is known by its format. */
export interface Rule {
  /** Shared by the forms of one kind of secret. */
  id: string;
  keywords: string[];
  /**
   * Tried where a keyword starts, with a group named `value`. It must give up quickly: every repeat is bounded, and
   * a long one cannot run on over the next keyword.
   */
  pattern: RegExp;
  /** For a list of values: tried again and again where the last match ended. It has the flags `d` and `y`. */
  nextValue?: RegExp;
  /**
   * A cheap test that passes at the keyword wherever `pattern` matches. Compiling a long pattern costs as much as
   * scanning half a megabyte, so it is put off until this has passed.
   */
  precheck?: (text: string, keywordStart: number) => boolean;
  /** A character that follows the keyword within `NEEDS_REACH`. Where it is rare, most keywords are passed over unread. */
  needs?: string;
  /** The pattern starts this many characters before the keyword. */
  lead?: number;
  /** The value is one word with a distinctive prefix, so it is also looked for across line breaks. */
  mayWrap?: boolean;
  /** Mask all that the pattern matched, not the value alone. */
  masksMatch?: boolean;
  /** Takes the value out of its wrapping, in pieces that are each masked on their own too. */
  unwrap?(value: string): string[] | undefined;
  /** Tells a secret from a placeholder. `groups` are the pattern's. */
  isSecret(value: string, groups: Record<string, string | undefined>): boolean;
  /**
   * The finding's confidence, given the text around its span. Undefined if the value is not a secret there. The default
   * is high.
   */
  confidence?(value: string, text: string, span: Span): Confidence | undefined;
  example(random: Random): string;
  counterexample(random: Random): string;
}

/** A rule without its examples. */
export type BareRule = Omit<Rule, "example" | "counterexample">;

const NEEDS_REACH = 400;
const EMPHASIZED = /^(\*{1,3}|`)(.+)\1$/;

/** Adds the pattern's value if it is a secret. Returns where the pattern ends, if it gave a value. */
function addMatch(rule: BareRule, text: string, result: RegExpExecArray, matches: Match[]): number | undefined {
  const valueSpan = result.indices?.groups?.value;
  if (!result.groups || !valueSpan) return undefined;
  const matchEnd = result.index + result[0].length;
  const spellings = readings(text.slice(...valueSpan).replace(EMPHASIZED, "$2"));
  const plain = spellings.at(-1) ?? "";
  const pieces = rule.unwrap?.(plain);
  const value = pieces?.join("") ?? plain;
  if (!rule.isSecret(value, result.groups)) return matchEnd;
  const confidence = rule.confidence
    ? rule.confidence(value, text, { start: valueSpan[0], end: valueSpan[1] })
    : "high";
  if (confidence) {
    const [start, end] = rule.masksMatch ? [result.index, matchEnd] : valueSpan;
    matches.push({ rule: rule.id, confidence, start, end, value, aliases: pieces ?? spellings });
  }
  return matchEnd;
}

export function ruleDetector(rule: BareRule): Detector {
  // Most rules are never tried in a run, so a pattern is built on first use.
  let pattern: RegExp | undefined;
  const { precheck, needs, nextValue, lead = 0 } = rule;
  return {
    keywords: rule.keywords,
    detect(text, keywordStart, matches) {
      const needed = needs ? text.indexOf(needs, keywordStart) : keywordStart;
      if (needed < 0 || needed > keywordStart + NEEDS_REACH) return needed < 0 ? text.length : needed - NEEDS_REACH;
      if (precheck && !precheck(text, keywordStart)) return keywordStart;
      pattern ??= new RegExp(rule.pattern, `${rule.pattern.flags}dy`);
      pattern.lastIndex = keywordStart - lead;
      const result = pattern.exec(text);
      let end = (result && addMatch(rule, text, result, matches)) ?? keywordStart;
      for (let next; result && nextValue && (next = matchAt(nextValue, text, end));) {
        addMatch(rule, text, next, matches);
        end = next.index + next[0].length;
      }
      return end;
    },
  };
}
