import type { Match, Span } from "../detector.ts";
import { readings } from "../disguises.ts";
import { isSecret, type Surroundings, type Tie } from "./judge-value.ts";
import { qualifiedKind, type SecretTerm, textBefore } from "./term.ts";
import type { SecretKind } from "./vocabulary.ts";

/** A word or a quotation that may be a secret. The span leaves out quotes, markup and closing punctuation. */
export interface CandidateValue extends Span {
  quoted: boolean;
  /** Where its quotes or punctuation end. */
  after: number;
}

/** Looks for a secret at a term in one kind of context, such as an assignment or a table row. */
export type ContextFinder = (text: string, term: SecretTerm) => Match | undefined;

/** Only a token is longer, and it has no punctuation to speak of. */
const MAX_PASSWORD = 128;
const OPENING = /(?:[ \u00a0]|<(?:code|b|strong|em|i|tt|kbd|span|p|pre|samp|div)\b[^<>]{0,200}>|<!\[CDATA\[){0,12}/y;
const QUOTATION =
  /(?:[*_]{1,2}(?=[`"'])|[bru](?=["']))?(?:(`{1,3}|"{1,3}|'{1,3}|\*\*|\|\|)([\w+/.~-]{129,4096}={0,2}|(?:\\.|[^\n\\]){1,128}?)\1|(\*|_)([^\s*]{4,200})\3(?![^\s.,;)])|[“„‘«「『] ?([^\n“”’»」』]{1,200}?) ?[”“’»」』])(?![A-Za-z\d])/dy;
const DELIMITING_ENTITY = "&(?:quot|lt|gt|nbsp|apos|#34|#39|#x27|#60|#62);";
const ENTITY_HERE = new RegExp(DELIMITING_ENTITY, "y");
/** Runs up to a space, a script without spaces, markup, or the next setting on the line. */
const BARE = new RegExp(
  String.raw`[\w+/.~-]{${MAX_PASSWORD},4096}={0,2}|(?:(?!</?[a-z][a-z:\d]*[ />]|\]\]>|${DELIMITING_ENTITY}|\\[nr"]|(?:[;&,]|&amp;|&#38;)[A-Za-z_ ]{2,20}=|["'\x60](?![A-Za-z\d])|(?<!\\)\|(?!\w))[!-~¡-ª¬-º¼-ԯ€]){1,${MAX_PASSWORD + 1}}`,
  "y",
);
/** Bars inside a word, as in `ab||Xy7`, and the rest of that word. */
const PAST_BARS = new RegExp(String.raw`\|{1,3}(?:${BARE.source})`, "y");
/** A part before bars that is no password or PIN alone. */
const TOO_PLAIN = /^(?!\d{4})(?:.{1,5}|[A-Za-z]+)$/;
const CLOSERS: Record<string, string> = { ")": "(", "]": "[", "}": "{" };

function withoutPunctuation(word: string): string {
  let kept = word;
  for (let count = 0; count < 6; count++) {
    const last = kept.at(-1) ?? "";
    const opener = CLOSERS[last];
    if (kept.endsWith("**")) kept = kept.slice(0, -2);
    else if (opener ? !kept.includes(opener) : ".,;:?".includes(last) && !kept.endsWith("..")) kept = kept.slice(0, -1);
    else break;
  }
  return kept;
}

/** The value that starts at `from`, after any spaces and opening tags. */
export function readValue(text: string, from: number): CandidateValue | undefined {
  OPENING.lastIndex = from;
  OPENING.test(text);
  const start = OPENING.lastIndex;
  QUOTATION.lastIndex = start;
  const groups = QUOTATION.exec(text)?.indices;
  const inner = groups?.[2] ?? groups?.[4] ?? groups?.[5];
  if (inner) return { start: inner[0], end: inner[1], quoted: true, after: QUOTATION.lastIndex };
  BARE.lastIndex = start;
  let word = BARE.exec(text)?.[0] ?? "";
  if (word === "" && text.startsWith("=|", start - 1)) word = text.slice(start, endOf(PAST_BARS, text, start) ?? start);
  if (!word) return undefined;
  if (text[start + word.length] === "|" && TOO_PLAIN.test(word) && surroundingsOf(text, start, start) !== "row") {
    word = text.slice(start, endOf(PAST_BARS, text, start + word.length) ?? start + word.length);
  }
  if (word.length > MAX_PASSWORD && !/^[\w+/.~-]+=*$/.test(word))
    return { start, end: start, quoted: false, after: start + word.length };
  return { start, end: start + withoutPunctuation(word).length, quoted: false, after: start + word.length };
}

const WORD_START = /[\w!#$%&*+<?@^~{"'`“„‘«「『/.À-ԯ-]/g;

/** The words and quotations that start within `span`, less those too short to be a secret. */
export function valuesIn(text: string, { start, end }: Span): CandidateValue[] {
  const part = text.slice(start, end);
  const values: CandidateValue[] = [];
  WORD_START.lastIndex = 0;
  for (let first; (first = WORD_START.exec(part));) {
    const value = readValue(text, start + first.index);
    if (!value) {
      WORD_START.lastIndex = (endOf(ENTITY_HERE, text, start + first.index) ?? start + first.index + 1) - start;
      continue;
    }
    if (value.end - value.start >= 4) values.push(value);
    WORD_START.lastIndex = value.after - start;
  }
  return values;
}

const BASE64 = /^(?:[A-Za-z\d+/]{4}){1,256}(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/;

function fromBase64(value: string): string | undefined {
  if (value.length < 8 || !BASE64.test(value)) return undefined;
  const decoded = atob(value).replace(/\n$/, "");
  // A short password can decode to printable characters by chance, but hardly to a word.
  return /^[ -~]+$/.test(decoded) && (value.length > 12 || /=$/.test(value) || /^[\w-]+!?$/.test(decoded))
    ? decoded
    : undefined;
}

function surroundingsOf(text: string, start: number, end: number): Surroundings {
  if (/["'“„‘«]/.test(text.charAt(start - 1)) && /["'”“’»]/.test(text.charAt(end))) return "string";
  const isCodeSpan = text[start - 1] === "`" && text[end] === "`";
  // In a code span, or where they are escaped, a value's bars are no borders of cells.
  if (isCodeSpan || text.slice(start, end).includes("\\|")) return "text";
  const before = textBefore(text, start, 200);
  return before.lastIndexOf("|") > before.lastIndexOf("\n") ? "row" : "text";
}

/** A match for the value at `span` if it is a secret of that kind. `rule` says in what context. */
export function judge(text: string, { start, end }: Span, kind: SecretKind, tie: Tie, rule: string): Match | undefined {
  if (end - start < 4) return undefined;
  const aliases = readings(text.slice(start, end));
  const plain = aliases.at(-1) ?? "";
  const value = fromBase64(plain) ?? plain;
  const around = surroundingsOf(text, start, end);
  const isOfKind = (wanted: SecretKind): boolean => isSecret(value, wanted, tie, around);
  if (!isOfKind(kind) && !(value !== plain && isOfKind("password"))) return undefined;
  return { rule, confidence: "medium", start, end, value, aliases };
}

/** Like `judge`, for the kind of secret that `term` calls for. */
export function judgeFor(
  text: string,
  term: SecretTerm,
  span: Span | undefined,
  tie: Tie,
  rule: string,
): Match | undefined {
  const kind = span && span.end - span.start >= 4 && qualifiedKind(text, term);
  return kind ? judge(text, span, kind, tie, rule) : undefined;
}

const LINE_END = /[ *_\]]{0,8}(?:\r|\n|$|<\/|<br|\(|#|\|)/y;

/** Whether nothing but markup or a remark follows the value on its line. */
export function endsLine(text: string, { after }: CandidateValue): boolean {
  LINE_END.lastIndex = after;
  return LINE_END.test(text);
}

/** Where the sticky `pattern` ends if it matches at `from`. */
export function endOf(pattern: RegExp, text: string, from: number): number | undefined {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** The value right after what the sticky `lead` matches at `from`. */
export function valueAfter(lead: RegExp, text: string, from: number): CandidateValue | undefined {
  const start = endOf(lead, text, from);
  return start === undefined ? undefined : readValue(text, start);
}
