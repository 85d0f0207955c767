import { defineSigns } from "../../text-search/define-signs.ts";
import { SignSearch } from "../../text-search/find-signs.ts";
import { MEASURE } from "./candidates.ts";
import { LATER_CELLS } from "./card-cells.ts";
import { DIGITS, SEPARATOR_LOOKALIKES } from "./fold.ts";
import type { AnchorFinder } from "./passages.ts";

/** A long class is slow, so the rare characters have their own, which ASCII never reaches. */
const SEPARATOR = String.raw`[\t-\r ./()*\x60\\%+_>-]|(?![\0-\x7f])[\s${SEPARATOR_LOOKALIKES}]`;
const SEPARATORS = String.raw`(?:${SEPARATOR}){1,5}|[A-Za-z]|&nbsp;|%2[Dd]`;
/** Only from the first digit of a run, so that `ANCHOR_SIGNS` can leave out the others. */
const SIX_DIGITS = `(?<![0-9].)(?:(?:${SEPARATORS})?[${DIGITS}]){5,99}`;
const INDIAN_TAX_ID = String.raw`(?<=[a-z]{5}.)\d{3}[a-z]\b`;
const US_MEDICARE = String.raw`[A-Z][A-Z\d]\d-?[A-Z][A-Z\d]\d-?[A-Z]{2}\d\d`;
const GERMAN_PASSPORT = String.raw`(?<=[A-Z].)[A-Z\d]{4,7}\b`;
const IN_CELLS = String.raw`\d{3}${LATER_CELLS}`;

/** Matches somewhere in every number that can be personal data. */
const ANCHOR = new RegExp(
  `[${DIGITS}](?:${SIX_DIGITS}|${INDIAN_TAX_ID}|${US_MEDICARE}|${GERMAN_PASSPORT}|${IN_CELLS})`,
  "y",
);
export const DIGIT = new RegExp(`[${DIGITS}]`);
/** Where `ANCHOR` can begin: at the first digit of a run, or, for `US_MEDICARE`, at any digit before a capital. */
const ANCHOR_SIGNS = defineSigns({ before: /\D/, sign: DIGIT }, { sign: DIGIT, after: /[A-Z]/ });

export function numberAnchorsIn(text: string): AnchorFinder {
  const search = new SignSearch(ANCHOR_SIGNS, text);
  return (from) => search.next(ANCHOR, from);
}

const DATE = /^(?:(?:19|20)\d\d([/-])\d\d\1\d\d(?:[T ]\d\d)?|\d\d?\/\d\d?\/(?:19|20)\d\d)$/;
const IN_PATH = /(?<=CVE-|:\/\/[\w./#?&~@-]{1,200})(?<!(?:ssn|cpf|dni|card|account|iban|phone|wa\.me)s?\/[a-z]{0,6})/iy;
const SECONDS = /^\d\d\.\d{3,9}(?:\+\d{4}|[+-]\d\d)?$/;
const AFTER_MINUTES = /(?<=\d\d:\d\d:)/y;
const IN_HASH = /(?<=[\da-f]{12})|[\da-f]{16}/y;

/** Dates, times, measures, links and hashes are most of the anchors in documentation, so they are left out early. */
export function isNoise({ 0: anchor, index, input }: RegExpExecArray): boolean {
  if (DATE.test(anchor)) return true;
  if (MEASURE.test(anchor) && /^[\s"'`/:=[]?$/.test(input.charAt(index - 1))) return true;
  AFTER_MINUTES.lastIndex = index;
  if (SECONDS.test(anchor) && AFTER_MINUTES.test(input)) return true;
  // With a space in it, an anchor may run on into a number of its own.
  if (/[^!-~]|[%+\\]/.test(anchor)) return false;
  IN_PATH.lastIndex = IN_HASH.lastIndex = index;
  return (/[a-f]/.test(anchor) && IN_HASH.test(input)) || IN_PATH.test(input);
}
