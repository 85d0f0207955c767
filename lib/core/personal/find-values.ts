import { findEncodedText } from "../secrets/base64.ts";
import { MAX_ENCODING_DEPTH } from "../secrets/disguises.ts";
import type { PersonalKind, PersonalMatch } from "./types.ts";
import { findBirthDates, findDates } from "./values/birth-dates.ts";
import { findEmails, emailKey } from "./values/emails.ts";
import { findNumbers } from "./values/find-numbers.ts";
import { compactOf, fold } from "./values/fold.ts";
import { phoneKeys } from "./values/phones.ts";
import { withoutOverlaps } from "../trust/sanitizer/spans.ts";

/** The values in `text` of every kind but names and street addresses: sorted, and not overlapping. */
export function findValues(text: string, kinds: ReadonlySet<PersonalKind>): PersonalMatch[] {
  const numbers = findNumbers(text, kinds);
  const others = [
    ...(kinds.has("email") ? findEmails(text) : []),
    ...(kinds.has("birth_date") ? findBirthDates(text) : []),
  ];
  return others.length > 0 ? withoutOverlaps([...others, ...numbers]) : numbers;
}

/** The values that `text` holds in base64. Each has the span of its whole run, which it may share with others. */
export function findEncodedValues(
  text: string,
  kinds: ReadonlySet<PersonalKind>,
  depth = MAX_ENCODING_DEPTH,
): PersonalMatch[] {
  if (depth === 0) return [];
  return findEncodedText(text).flatMap(({ start, end, decoded }) =>
    [...findValues(decoded, kinds), ...findEncodedValues(decoded, kinds, depth - 1)].map((match) => ({
      ...match,
      start,
      end,
    })),
  );
}

/** What a typed value is compared by. A match is the same value, in any spelling, if its `value` is one of these. */
export function valueKeys(kind: PersonalKind, typed: string): string[] {
  return [...new Set(keysOf(kind, fold(typed).text.trim()))].filter((key) => key !== "");
}

function keysOf(kind: PersonalKind, typed: string): string[] {
  switch (kind) {
    case "email":
      return [findEmails(typed)[0]?.value ?? emailKey(typed)];
    case "phone":
      return phoneKeys(typed);
    case "card":
    case "bank_account":
    case "national_id":
      return [compactOf(typed)];
    case "birth_date":
      return findDates(typed).map(({ value }) => value);
    case "address":
    case "name":
      return [typed.toLowerCase().replace(/\s+/g, " ")];
  }
}
