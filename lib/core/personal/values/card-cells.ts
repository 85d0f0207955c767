// A form with a box for each group of digits gives a table with a card's number in adjacent cells.
import { matchesOf } from "../spans.ts";
import type { PersonalMatch } from "../types.ts";
import { hasIssuer, NO_PAYMENT_CARD } from "./cards.ts";
import type { NumberContext } from "./context.ts";
import { CARD } from "./labels.ts";
import { checksums } from "./libraries.ts";
import type { FoldedPassage } from "./passages.ts";
import { isTestCard } from "./test-cards.ts";

/** In Markdown, CSV and HTML. */
const BORDER = String.raw`(?: {0,12}\| {0,12}|"?[,;]"?|</td>\s{0,12}<td>)`;
/** What follows the first four digits: three more groups of four, or the six and five of American Express. */
export const LATER_CELLS = String.raw`${BORDER}\d{4}(?:(?:${BORDER}\d{4}){2}|\d\d${BORDER}\d{4,5})(?!\d)`;
/** A lookahead, since a row may have other numbers of four digits before the card's. */
const CELLS = new RegExp(String.raw`(?<![\w.])\d{4}(?=(${LATER_CELLS}))`, "g");
const ONLY_CELLS = new RegExp(String.raw`^\d{4}${LATER_CELLS}$`);
/** The heading of a column of figures. */
const PERIOD = /\b(?:q[1-4]|(?:fy)?20\d\d|jan(?:uary)?|feb(?:ruary)?|march|april|june|july|week|month)\b/i;

export const isInCells = (written: string): boolean => ONLY_CELLS.test(written);

/** One row of figures in ten has a valid check digit, so the row or the first cell's heading must name a card. */
export function findCardsInCells(
  { text, locate }: FoldedPassage,
  contextAt: (start: number, end: number) => NumberContext,
  headerAt: (offset: number) => string,
): PersonalMatch[] {
  const matches: PersonalMatch[] = [];
  for (const { 0: first, 1: later = "", index } of matchesOf(CELLS, text)) {
    const written = first + later;
    const value = written.replace(/\D/g, "");
    if (!checksums().luhnChecksumValidate(value) || !hasIssuer(value, false) || isTestCard(value)) continue;
    const { start, end } = locate(index, index + written.length);
    const context = contextAt(start, end);
    if (context.isBeside(NO_PAYMENT_CARD) || PERIOD.test(headerAt(start))) continue;
    if (context.mentions(CARD)) matches.push({ kind: "card", value, start, end });
  }
  return matches;
}
