import { isIssued, isWorded } from "../placeholders.ts";
import type { Rule } from "../rule.ts";
import { isText, openings, parseShape, type ShapePart, spell, toSource } from "./shape.ts";
import { ASSIGN, END, START } from "./syntax.ts";

/** The keys of one service, as shapes (see shape.ts). */
export interface KeyFormat {
  service: string;
  id: string;
  /** The vendor's own page or source file that confirms at least one of the prefixes. */
  documentedAt?: string;
  /** Shapes that are distinctive enough to count wherever they stand. */
  shapes?: string[];
  /** Shapes that count only after a label that names the vendor, such as `ACME_API_KEY=`. */
  labelled?: string[];
  /** How labels name the vendor, if not by the service's name. */
  names?: string[];
}

/** A longer keyword would only enlarge the keyword table. */
const KEYWORD_LENGTH = 12;

/** Words that may stand between a vendor's name and `key`. Words for publishable keys are left out. */
const QUALIFIER =
  "api|access|auth|oauth|secret|private|admin|personal|app|application|server|service|account|bot|user|master|management|cloud|global|signing|security|refresh|bearer|license|upload|rest|ai|ci|prod|production|staging|live|(?:client|consumer)(?=.?secret)";
const LABEL_END = String.raw`(?:'s)?(?:[ _.-]?(?:${QUALIFIER})){0,3}[ _.-]?(?:key|token|secret|pat)(?:${ASSIGN}| is:? ["'\x60]?)`;
/** Any vendor's label, and the start of a value: no labelled shape is shorter than this. */
const ANY_LABEL = new RegExp(String.raw`[\w .-]{1,32}?${LABEL_END}[\w+/-][^\s<>$]{14}`, "iy");

/** No label, with what follows it up to the value, is longer. */
const MAX_LABEL = 160;

/** Without a separator in it, a prefix also turns up by chance in any long stretch of base64. */
const BASE64_START = "(?<![A-Za-z0-9+/_-])";
const BASE64_END = "(?![A-Za-z0-9+/]|[=_-][A-Za-z0-9=])";

const isRandom = (body: string): boolean => isIssued(body) && !isWorded(body);
const zeros = (length: number): string => "0".repeat(length);
const toKeywords = (texts: string[]): string[] => [
  ...new Set(texts.map((text) => text.slice(0, KEYWORD_LENGTH).toLowerCase())),
];

function prefixedPattern(parts: ShapePart[], anchor: number, prefixes: string[]): RegExp {
  const isPlain = anchor === 0 && prefixes.some((prefix) => /^[A-Za-z\d]+$/.test(prefix));
  const [start, end] = isPlain ? [BASE64_START, BASE64_END] : [START, END];
  const value = `(?<value>${toSource(parts)})${end}`;
  // Where the fixed text is in the middle, step back from it to the value's start.
  return new RegExp(anchor === 0 ? start + value : `(?<=${start}(?=${value})${toSource(parts.slice(0, anchor))})`);
}

function prefixedRule(id: string, shape: string): Rule {
  const parts = parseShape(shape);
  const anchor = parts.findIndex(isText);
  const prefixes = openings(parts.slice(anchor));
  const body = (value: string): string => value.slice(prefixes.find((prefix) => value.startsWith(prefix))?.length);
  return {
    id,
    keywords: toKeywords(prefixes),
    mayWrap: anchor === 0 && prefixes.every((prefix) => !/^[A-Za-z]{1,3}$/.test(prefix)),
    get pattern() {
      return prefixedPattern(parts, anchor, prefixes);
    },
    isSecret: (value) => isRandom(body(value)),
    example: (random) => spell(parts, random),
    counterexample: () => spell(parts, zeros),
  };
}

function labelledRule(id: string, names: string[], shape: string): Rule {
  const label = `${names[0]} API key: `;
  let valueAhead: RegExp | undefined;
  return {
    id,
    keywords: toKeywords(names),
    precheck(text, keywordStart) {
      ANY_LABEL.lastIndex = keywordStart;
      if (!ANY_LABEL.test(text)) return false;
      valueAhead ??= new RegExp(`[^]{0,${MAX_LABEL}}?${toSource(parseShape(shape))}`, "iy");
      valueAhead.lastIndex = keywordStart;
      return valueAhead.test(text);
    },
    get pattern() {
      const value = `(?<value>${toSource(parseShape(shape))})(?![A-Za-z0-9]|[_./+-][A-Za-z0-9])`;
      return new RegExp(`${START}${toSource([names])}${LABEL_END}${value}`, "i");
    },
    isSecret: isRandom,
    example: (random) => label + spell(parseShape(shape), random),
    counterexample: () => label + spell(parseShape(shape), zeros),
  };
}

export function formatRules({ service, id, shapes = [], labelled = [], names = [service] }: KeyFormat): Rule[] {
  return [
    ...shapes.map((shape) => prefixedRule(id, shape)),
    ...labelled.map((shape) => labelledRule(id, names, shape)),
  ];
}
