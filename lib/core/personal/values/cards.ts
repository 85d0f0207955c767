import type { Candidate, ValueReading } from "./candidates.ts";
import { CARD, label } from "./labels.ts";
import { cardTypes, checksums } from "./libraries.ts";
import { isTestCard } from "./test-cards.ts";

/** Groups of four, or the 4-6-5 of American Express and Diners Club. */
const GROUPED = /^\d{4}(?:(?:\D+\d{4}){2}\D+(?:\d{1,4}|\d{4}\D+\d{1,3})|\D+\d{6}\D+\d{4,5})$/;
const BROKEN_IN_TWO = /^\d{4}[\d -]*\r?\n[ >]*\d[\d -]*$/;
/** The old ranges of Visa and JCB, and the local schemes that the library does not know. */
const UNLISTED_RANGES = /^(?:4\d{12}|(?:2131|1800)\d{11}|[2-68]\d{15})$/;
/** More groups of four make a tracking number or a row of figures, unless they are a second card or an expiry date. */
const GROUP_BEFORE = /(?:^|[^\d:./-])\d{4} +$(?<!(?<!\d +)(?:\d{4} +){4})/;
const GROUP_AFTER = /^(?!(?: +\d{4}){4}(?! ?\d)) +(?!(?:0[1-9]|1[0-2])[2-4]\d\b)\d{4}\b/;
const EXPIRY_AFTER = /^[\s,;/|(-]{1,3}(?:exp|valid|(?:0[1-9]|1[0-2]) ?[/|] ?(?:20)?\d\d(?!\d))/i;
const PAYMENT = label("pa(y|ys|id|ying|yment), charged?, bill(ed|ing), refund…, declined, cvv, cvc, expir(y|es|ation)");
const CARD_NUMBER = label("(credit|debit) card, card (number|no), (kredit)?kartennummer");
export const NO_PAYMENT_CARD = label(
  "(graphics|video|gift|loyalty|sim|library|membership|rewards?|id|access|health) card",
);

/** `isCommon` leaves out the lengths that issuers may use but seldom do, and Maestro, whose ranges fit most numbers. */
export function hasIssuer(digits: string, isCommon: boolean): boolean {
  return cardTypes()(digits).some(({ type, lengths }) => {
    if (!lengths.includes(digits.length)) return false;
    return (
      !isCommon ||
      (type !== "maestro" && (digits.length === 16 || /^3[04678]\d{12,13}$|^(?:4\d|62)\d{17}$/.test(digits)))
    );
  });
}

function isCard({ written, compact, before, after, isJoined, isAlone, context }: Candidate): boolean {
  const isGrouped = GROUPED.test(written);
  if (!isGrouped && /[./+_]/.test(written)) return false;
  // A short number with more digits beside it is the start of a card, or of something longer.
  if (compact.length < 14 && (!isAlone || /^\s+\d{1,4}\b(?!\/)/.test(after))) return false;
  if (context.isBeside(NO_PAYMENT_CARD)) return false;
  if (context.isBeside(CARD)) return true;
  const hasExpiry = EXPIRY_AFTER.test(after);
  if (isJoined && !hasExpiry && !(isGrouped && /[#-]$/.test(before) && !/\w-$/.test(before))) return false;
  const isIssued = (): boolean => hasIssuer(compact, false) || UNLISTED_RANGES.test(compact);
  const isBare = written === compact;
  if (isGrouped && written.includes(" ") && (GROUP_BEFORE.test(before) || GROUP_AFTER.test(after)))
    return context.isNear(CARD) && hasIssuer(compact, true);
  if (!isGrouped && !isBare && !isAlone) return false;
  if (hasExpiry || context.isNear(CARD)) return isIssued();
  if (!isGrouped && !isBare && !BROKEN_IN_TWO.test(written)) return false;
  if (context.isImpersonal()) return isGrouped && context.mentions(CARD) && hasIssuer(compact, true);
  if (context.isNear(PAYMENT)) return isIssued();
  return hasIssuer(compact, !isGrouped || compact.length < 14 || written.includes("."));
}

/** With one digit wrong, the rest is still someone's card. */
function isMistypedCard({ written, compact, isAlone, context }: Candidate): boolean {
  if (!isAlone || !/^(?:\d{16}|3[47]\d{13})$/.test(compact) || !(written === compact || GROUPED.test(written)))
    return false;
  return context.isBeside(CARD_NUMBER) && !context.isBeside(NO_PAYMENT_CARD);
}

export function readCard(candidate: Candidate): ValueReading | undefined {
  const { written, compact } = candidate;
  if (!/^\d{12,19}$/.test(compact) || /[()]|^\+/.test(written) || isTestCard(compact)) return undefined;
  const isChecked = checksums().luhnChecksumValidate(compact);
  return (isChecked ? isCard : isMistypedCard)(candidate) ? { kind: "card", value: compact, isChecked } : undefined;
}
