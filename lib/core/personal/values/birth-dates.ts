import { lazily } from "../spans.ts";
import { PERSONAL_MARKER, type PersonalMatch } from "../types.ts";
import { createHeaderReader } from "./column-headers.ts";
import { contextOf } from "./context.ts";
import { fold } from "./fold.ts";
import { asWords, label } from "./labels.ts";

const LANGUAGES = "en de fr es it pt nl pl cs sv da nb fi ru".split(" ");

const NOUNS = String.raw`
  dates? of birth, birth (date|day), d\.?o\.?b\.?, b'?day, geburts(datum|tag), geb\.? datum, date de naissance,
  fecha de nacimiento, cumpleaños, data di nascita, data de nascimento, geboortedatum, verjaardag, dat[aę] urodzenia,
  datum narození, födelse(datum|dag), fødsels(dato|dag), syntymä(aika|päivä)…, дат[аыуе] рождения, день рождения,
  जन्म (तिथि|तारीख), 生年月日, 誕生日, 出生日期, 出生年月日?, 生日, 생년월일, 생일`;
const VERBS = String.raw`
  born( in [a-z]{2,20} on| in)?, geboren( am)?, geb\.( am)?, née? le, nac(í|ió|id[oa]), nat[oa] (il|l'),
  nasc(i|eu|id[oa])( em| a)?, urodz…( się)?( dnia)?, narozena?, född( den)?, født( den)?, syntynyt, родил(ся|ась), 出生于`;

const BIRTH = label(`${NOUNS.trim()}, ${VERBS.trim()}`);
const CORRECTION = String.raw` from(?: [a-z\d ./,]{6,24} to)?| (?:is|was) (?:wrong|incorrect)[,.:;]? it(?:'s| is| should be)`;
/** What may follow the noun: a form's hint, or whose date it is, as in "date of birth on your account is". */
const BIRTH_AND_REMARK = new RegExp(
  String.raw`(?:${label(NOUNS).source})(?: ?\([dmytja ./]{6,12}\)| (?:on|for|of|in|we|you) [a-z' ]{1,30}(?: is| as|:)| (?:ist am|é|è|is op|to)|${CORRECTION})`,
  "g",
);
/** The date begins a new sentence, or is the day of a change: "My date of birth was changed on …". */
const BEFORE_OTHER_DATE = /\p{L}{5}\.\s+$|changed on (?:the )?$/iu;
/** Japanese, Chinese and Russian put "born" after the date. */
const BORN_AFTER = /^ ?(?:生まれ|出生|생(?!\p{L})|г\. ?р\.|года рождения)/u;

let months: Map<string, number> | undefined;

/** The number of each month by its names, long and short. */
function monthsByName(): Map<string, number> {
  if (months) return months;
  months = new Map([["sept", 9]]);
  for (const language of LANGUAGES) {
    for (const month of ["long", "short"] as const) {
      const format = new Intl.DateTimeFormat(language, { day: "numeric", month, timeZone: "UTC" });
      for (let index = 0; index < 12; index++) {
        const name = format.formatToParts(Date.UTC(2000, index)).find(({ type }) => type === "month")?.value ?? "";
        const key = asWords(name).replace(".", "");
        if (!months.has(key)) months.set(key, index + 1);
      }
    }
  }
  return months;
}

const DAY = String.raw`[0-3]?\d(?:st|nd|rd|th|er|º|°)?`;
const YEAR = String.raw`(?:19|20)\d\d`;
const NAME = String.raw`\p{L}{3,12}`;
/** Any word stands for a month here, and is looked up afterwards. */
const DATE = lazily(
  String.raw`(?<![\da-z]|\d[./-])(?=(${[
    String.raw`${YEAR} ?[./年년 -] ?[01]?\d ?[./月월 -] ?[0-3]?\d(?:[日일]|T[\d:.]{5,12}Z?)?`,
    String.raw`[0-3]?\d ?[./ -] ?[0-3]?\d ?[./ -] ?(?:${YEAR}|\d\d)`,
    String.raw`${DAY}(?:\.? ?|[/-]| of | de )${NAME}(?:(?:\.?,? ?| del? |[/-])${YEAR}|[ /-]'?\d\d(?!:))?`,
    String.raw`(?<!\p{L})${NAME}\.? (?:the )?${DAY}(?:,? ${YEAR})?`,
    String.raw`${YEAR}[01]\d[0-3]\d|[0-3]\d[0-3]\d${YEAR}`,
  ].join("|")})(?![\da-z]|[./-]\d))`,
  "giu",
);

/** The year, then day and month with the lower first, since `3/4` can be read either way. Undefined for no date. */
function keyOf(written: string): string | undefined {
  const date = written.replace(/T\d.*/, "");
  const split = /^((?:19|20)\d\d)([01]\d)(\d\d)$|^(\d\d)(\d\d)(\d{4})$/.exec(date)?.slice(1).filter(Boolean);
  const numbers: string[] = split ?? date.match(/\d+/g) ?? [];
  const name = date.replace(/(?<=\d)(?:st|nd|rd|th|er)| (?:the|del) /gi, " ").match(/\p{L}{3,}/u)?.[0];
  const month = name && monthsByName().get(asWords(name));
  if (name && !month) return undefined;
  const year = numbers[0]?.length === 4 ? numbers.shift() : numbers.length > (month ? 1 : 2) ? numbers.pop() : "";
  const [low = 0, high = 0] = [...numbers.map(Number), ...(month ? [month] : [])].sort((a, b) => a - b);
  return low >= 1 && low <= 12 && high <= 31 ? `${year}/${low}/${high}` : undefined;
}

/** Every date in `text`, as it would be masked if it were a birth date. Sorted, and not overlapping. */
export function findDates(written: string): PersonalMatch[] {
  const { text, locate } = fold(written);
  const dates: PersonalMatch[] = [];
  let taken = 0;
  for (const { 1: date = "", index } of text.matchAll(DATE())) {
    const value = index >= taken && keyOf(date);
    if (!value) continue;
    taken = index + date.length;
    dates.push({ kind: "birth_date", value, ...locate(index, taken) });
  }
  return dates;
}

const mentionsBirth = (text: string): boolean => asWords(text).search(BIRTH) >= 0;

/** The dates that a label, a sentence or a column's header calls a date of birth. */
export function findBirthDates(written: string): PersonalMatch[] {
  if (!/\p{Nd}/u.test(written) || !(mentionsBirth(written) || /生|생|г\. ?р\.|рождения/.test(written))) return [];
  // Masked text is searched again, and `[PERSONAL: birth_date]` must not label the next date.
  const text = written.replace(PERSONAL_MARKER, ({ length }) => "x".repeat(length));
  const headerAt = createHeaderReader(text);
  return findDates(text).filter(({ start, end }) => {
    if (BEFORE_OTHER_DATE.test(text.slice(Math.max(0, start - 20), start))) return false;
    const context = contextOf(text, start, end, headerAt);
    return context.isBeside(BIRTH) || context.isBeside(BIRTH_AND_REMARK) || BORN_AFTER.test(text.slice(end, end + 16));
  });
}

/** An answer stands alone, in a list, or after "it is". */
const BEFORE_ANSWER = /(?:^|\n|[,;] |\b(?:it is|it['’]?s|mine is|es ist der|c['’]est le|es el) )[ *>-]{0,4}$/i;

/** The date with which `text` answers or corrects a post about a date of birth. Of several, it is the earliest. */
export function findAnsweredBirthDates(text: string, question: string): PersonalMatch[] {
  if (!/\p{Nd}/u.test(text) || !mentionsBirth(question) || findBirthDates(text).length > 0) return [];
  return findDates(text)
    .filter(
      ({ start, value }) => !value.startsWith("/") && BEFORE_ANSWER.test(text.slice(Math.max(0, start - 20), start)),
    )
    .sort((a, b) => parseInt(a.value) - parseInt(b.value))
    .slice(0, 1);
}
