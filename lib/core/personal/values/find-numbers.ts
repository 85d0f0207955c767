import type { PersonalKind, PersonalMatch } from "../types.ts";
import { DIGIT, isNoise, numberAnchorsIn } from "./anchors.ts";
import { findIbans, readBankAccount } from "./bank-accounts.ts";
import { letteredSpans, numberSpans, type Candidate, type ValueReading } from "./candidates.ts";
import { findCardsInCells } from "./card-cells.ts";
import { readCard } from "./cards.ts";
import { createHeaderReader } from "./column-headers.ts";
import { contextOf, NO_CONTEXT, type NumberContext } from "./context.ts";
import { compactOf } from "./fold.ts";
import { readNationalId } from "./national-ids.ts";
import { passagesOf, type FoldedPassage } from "./passages.ts";
import { readPhone } from "./phones.ts";
import { withoutOverlaps } from "../../trust/sanitizer/spans.ts";

type Reader = (candidate: Candidate) => ValueReading | undefined;

/** Where two kinds fit equally well, the earlier one wins. */
const READERS: [PersonalKind, Reader][] = [
  ["national_id", readNationalId],
  ["card", readCard],
  ["bank_account", readBankAccount],
  ["phone", readPhone],
];

const MARGIN = 40;
const SIDE = 26;
/** Further along a line of numbers, the words before the line say nothing. */
const LAST_LABELLED_PLACE = 8;

const JOINED_BEFORE = /(?:[A-Za-z\d/$€£¥@#-]|[A-Za-z\d][._+]|(?:^|\s)\.|\d:\d\d:)$/;
const JOINED_AFTER = /^(?:[/_-][A-Za-z\d]|\.[a-z]{2,4}\b)/;
/**
 * Matches where the digits continue as a hash, a time or an address. An extension or an expiry date may follow without
 * a space.
 */
const GOES_ON = /^(?!(?:x|ext\.?) ?\d{1,5}\b|exp|cv[vc])(?:[a-z\d@]|[.:-]\d)/i;
const OPENING = /(?:\(?\+ ?\(?|\()$/;

function candidateAt(text: string, start: number, end: number, context: NumberContext): Candidate | undefined {
  const after = text.slice(end, end + SIDE);
  if (GOES_ON.test(after)) return undefined;
  const written = text.slice(start, end);
  const before = text.slice(Math.max(0, start - SIDE), start);
  const isJoined = JOINED_BEFORE.test(before) || JOINED_AFTER.test(after);
  const isAlone = !/\d\)? {1,2}$/.test(before) && !/^ {1,2}\d+(?![\d/:a-z]|\.\d)/.test(after);
  return { written, compact: compactOf(written), before, after, isJoined, isAlone, context };
}

/** Moves a number's start back over its plus sign, or over a bracket that closes inside it. */
function openingOf(text: string, start: number): number {
  const from = Math.max(0, start - 4);
  let opening = OPENING.exec(text.slice(from, start))?.[0] ?? "";
  if (opening.startsWith("(") && !/^[\d ]{1,7}\)/.test(text.slice(start, start + 8))) opening = opening.slice(1);
  return /\d/.test(text.charAt(start - opening.length - 1)) ? start : start - opening.length;
}

function findInPassage(
  passage: FoldedPassage,
  readers: Reader[],
  contextAt: (start: number, end: number) => NumberContext,
): PersonalMatch[] {
  const { text, locate, isAtCut } = passage;
  const matches: PersonalMatch[] = [];

  /** Adds the longest checked reading, or else the longest, and returns its end. */
  function read(start: number, ends: number[], hasContext: boolean): number {
    let best: { reading: ValueReading; end: number } | undefined;
    for (const end of ends) {
      if (best?.reading.isChecked || isAtCut(start, end)) continue;
      const range = locate(start, end);
      const candidate = candidateAt(text, start, end, hasContext ? contextAt(range.start, range.end) : NO_CONTEXT);
      if (!candidate) continue;
      for (const reader of readers) {
        const reading = reader(candidate);
        if (reading && (!best || reading.isChecked)) best = { reading, end: end + (reading.tail ?? 0) };
        if (reading?.isChecked) break;
      }
    }
    if (best) matches.push({ kind: best.reading.kind, value: best.reading.value, ...locate(start, best.end) });
    return best?.end ?? 0;
  }

  for (const { start, end } of letteredSpans(text)) read(start, [end], true);
  let taken = 0;
  for (const { start, ends, place } of numberSpans(text)) {
    if (start >= taken) taken = read(openingOf(text, start), ends, place <= LAST_LABELLED_PLACE);
  }
  return matches;
}

/** The values of `kinds` that are numbers: sorted, and not overlapping. */
export function findNumbers(text: string, kinds: ReadonlySet<PersonalKind>): PersonalMatch[] {
  // Most of a document's texts are short labels, such as its title, for which setting up a search costs most.
  if (!DIGIT.test(text)) return [];
  const readers = READERS.filter(([kind]) => kinds.has(kind)).map(([, reader]) => reader);
  const passages = readers.length === 0 ? [] : passagesOf(text, numberAnchorsIn(text), MARGIN, isNoise);
  if (passages.length === 0) return [];
  const headerAt = createHeaderReader(text);
  const contextAt = (start: number, end: number): NumberContext => contextOf(text, start, end, headerAt);
  return passages.flatMap((passage) => {
    const inCells = kinds.has("card") ? findCardsInCells(passage, contextAt, headerAt) : [];
    const matches = [...inCells, ...findInPassage(passage, readers, contextAt)];
    if (matches.length === 0 && !kinds.has("bank_account")) return [];
    // IBANs are looked for even where they are kept, because the digits of one can pass for a card.
    return withoutOverlaps([...findIbans(passage, contextAt), ...matches]).filter(({ kind }) => kinds.has(kind));
  });
}
