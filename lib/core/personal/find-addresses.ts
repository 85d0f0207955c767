import { END, LINK, PROPER } from "./addresses/patterns.ts";
import { readRest, type Rest, startWithNumber, startWithUnit } from "./addresses/read-rest.ts";
import { streetKey } from "./addresses/street-key.ts";
import { type Need, STREETS } from "./addresses/streets.ts";
import { foldName } from "./fold-name.ts";
import { lookUp } from "./names/lexicon.ts";
import { anyOf, lazily, matchesOf, precededBy, type Span, toMatches } from "./spans.ts";
import type { PersonalMatch } from "./types.ts";

const LABEL =
  anyOf(`(?<!(?:ip|mac|mail|web|memory|server|wallet)_)address(?:_is|_to|_was)? (?:ship|shipped|deliver|delivered|mail|mailed)(?:_it|_them)?_to
  bill_to (?:live|lives|living|lived|reside|resides|residing|located)_(?:at|on) moved_to \\p{L}{0,12}adresse(?:_ist|_lautet|_est)?
  anschrift wohne_in j'habite(?:_au)? dirección(?:_es)? domicilio vivo_en indirizzo(?:_è)? abito_in endereço(?:_é)? morada moro_na
  adres(?:_is)? adress adresa osoite`);
const afterLabel = precededBy(String.raw`${LABEL}[\s:*"'=]{1,8}`);
const PIECE = String.raw`(?:[A-Z]{1,2}\d[A-Z\d]?|\d[A-Z]{2}|${PROPER}|#?\d{1,6}[A-Z]?(?:[-/]\d{1,4}){0,2})${END}(?! ?:|\.\d|(?<=\d) \d{3})`;
/** A form's field in a layout that no street's pattern knows: "Address: Sai Residency, Sector 14, Pune". */
const FIELD = lazily(`(?<=: {1,3}| is )${PIECE}(?:,? (?:${LINK} )?${PIECE}){3,14}`, "gu");
const YEAR = /\b(?:19|20)\d\d\b/;
const DWELLING = /\b(?:apt|apartment|suite|flat)\b/i;

/** Finds street addresses and PO boxes, each with the unit, postcode and town that follow. Sorted, and not overlapping. */
export function findAddresses(text: string): PersonalMatch[] {
  const spans: Span[] = findStreetAddresses(text);
  for (const { 0: field, index } of matchesOf(FIELD(), text)) {
    if (/\d/.test(field) && /[,#]/.test(field) && afterLabel(text, index))
      spans.push({ start: index, end: index + field.length });
  }
  return toMatches(text, "address", spans);
}

/** The addresses before they are joined, each with what its house number and street are compared by. */
export function findStreetAddresses(text: string): (Span & { street: string })[] {
  return STREETS.flatMap(({ pattern, needs }) =>
    matchesOf(pattern(), text).flatMap((street) => {
      const span = readAddress(text, street, needs);
      return span ? { ...span, street: streetKey(street[0]) } : [];
    }),
  );
}

/** The `street` of a text that is known to be an address. The first layout that fits is the surest. */
export function streetOf(address: string): string | undefined {
  const street = STREETS.map(({ pattern }) => address.match(pattern())?.[0]).find(Boolean);
  return street && streetKey(street);
}

function readAddress(text: string, street: RegExpExecArray, needs: Need): Span | undefined {
  const start = startWithUnit(text, street.index);
  const rest = readRest(text, street.index + street[0].length);
  const isSupported = (): boolean => rest.hasUnit || rest.hasKnownPlace || start < street.index;
  const isAddress =
    needs === "nothing" ||
    (needs === "support" ? rest.hasPostcode || isSupported() || afterLabel(text, start) : isProven(text, street, rest));
  return isAddress ? { start: startWithNumber(text, start), end: rest.end } : undefined;
}

function isProven(text: string, street: RegExpExecArray, { end, hasUnit, hasPostcode, hasKnownPlace }: Rest): boolean {
  if (!hasUnit && !hasPostcode && !hasKnownPlace && !afterLabel(text, street.index)) return false;
  const words = foldName(street[0].replace(/\d\w*/g, "")).split(" ").map(lookUp);
  // "Version 12" and "March 12" name no street.
  if (street.groups?.bare && words.every(({ everyday, calendar, brand }) => everyday || calendar || brand))
    return false;
  if (hasPostcode || afterLabel(text, street.index)) return true;
  const isProperName = words.some(({ word, brand, calendar }) => !word && !brand && !calendar);
  if (!isProperName || YEAR.test(street[0])) return false;
  return hasKnownPlace || DWELLING.test(text.slice(street.index, end));
}
