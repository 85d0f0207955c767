import type { WorkspaceKey } from "../key.ts";
import { SECRET_MARKER } from "../secrets/marker.ts";
import { TextMap } from "../text-map.ts";
import { applyEdits } from "../trust/sanitizer/edits.ts";
import { MARKER_WORDS } from "../trust/sanitizer/markers.ts";
import { createCustomerTest, type CustomerTest } from "./about-customer.ts";
import { sumCounts } from "./counts.ts";
import type { ErasureFinder } from "./erasures.ts";
import { findAddresses, findStreetAddresses, streetOf } from "./find-addresses.ts";
import { createNameFinder } from "./find-names.ts";
import { findEncodedValues, findValues, valueKeys } from "./find-values.ts";
import type { KeptValues } from "./kept-values.ts";
import { maskEdits } from "./mask-edits.ts";
import { idTag, SERIAL_NUMBER } from "./masked-ids.ts";
import { findPeople } from "./names/find-people.ts";
import { indexPeople, type PeopleIndex } from "./names/index-people.ts";
import type { PersonalActions } from "./settings.ts";
import { type Span, toMatches } from "./spans.ts";
import { Spellings } from "./spellings.ts";
import { HEX_HASH } from "./text-hashes.ts";
import { type Person, PERSONAL_MARKER, type PersonalCounts, type PersonalKind, type PersonalMatch } from "./types.ts";
import { findAnsweredBirthDates, findDates } from "./values/birth-dates.ts";
import { findCardDetails } from "./values/card-details.ts";
import { withoutOverlaps } from "../trust/sanitizer/spans.ts";

/** What one row asks for, with the workspace's erasures. */
export interface PersonalRules {
  actions: PersonalActions;
  /** The kinds that are masked or held: in all text, and for outsiders in a ticket. */
  general: ReadonlySet<PersonalKind>;
  ticket: ReadonlySet<PersonalKind>;
  kept: KeptValues;
  findErased?: ErasureFinder;
  key?: WorkspaceKey;
}

export interface PersonalText {
  text: string;
  /** Whether an outsider wrote the text in a ticket. */
  isOutsiders?: boolean;
  /** Whether the text is a ticket's post. If an agent wrote it, the customer's values in it are masked. */
  isInTicket?: boolean;
  /** The post before this one, which may ask for a value. */
  previous?: string;
}

type Value = Pick<PersonalMatch, "kind" | "value">;

/** What the finders say of one text. */
interface Reading {
  /** The numbers and email addresses, whether or not the row masks them here. */
  values: PersonalMatch[];
  masked: PersonalMatch[];
  erased: PersonalMatch[];
  /** Looked for only once an address is masked, to find it again in other words. */
  addresses?: (Span & { street: string })[];
  /** The same for every date, once a birth date is masked. */
  dates?: PersonalMatch[];
}

const MARKERS = new RegExp([SECRET_MARKER, PERSONAL_MARKER, MARKER_WORDS].map(({ source }) => source).join("|"), "g");
const IS_SERIAL_NUMBER = new RegExp(`^${SERIAL_NUMBER}$`);
const findAnyNames = createNameFinder([]);
const keyOf = ({ kind, value }: Value): string => `${kind} ${value}`;

/**
 * The personal data of one document. It reads each text once, and then masks every value in whichever text repeats it,
 * since "Hi Maria" or a bare number gives a finder too little to go by.
 */
export class PersonalScan {
  private readonly readings = new TextMap<Reading>();
  private readonly known = new Map<string, Value>();
  private readonly spellings = new Spellings<Value>();
  private readonly erasedSpellings = new Spellings<Value>();
  private readonly streets = new Map<string, Value>();
  private readonly names: Person[] = [];
  private readonly staff?: PeopleIndex;
  private readonly kinds: ReadonlySet<PersonalKind>;
  private index?: PeopleIndex;
  private hasBirthDate = false;
  private readonly masked = new Map<string, PersonalKind>();
  private readonly erasures = new Set<string>();

  constructor(
    private readonly rules: PersonalRules,
    texts: PersonalText[],
    people: Person[] = [],
    private readonly isTextHash?: (hex: string) => boolean,
    private readonly lacksBase64 = false,
  ) {
    const outsiders = texts.filter(({ isOutsiders }) => isOutsiders);
    this.kinds = outsiders.length > 0 || people.length > 0 ? rules.ticket : rules.general;
    const staff = people.filter(({ isStaff }) => isStaff);
    if (staff.length > 0 && !rules.general.has("name")) this.staff = indexPeople(staff);
    for (const person of people) this.learnPerson(person);
    for (const { text } of outsiders) this.read(text, true);
    const hasCustomer = outsiders.length > 0 || staff.length < people.length;
    const isCustomers = hasCustomer ? createCustomerTest(staff) : undefined;
    for (const post of texts) {
      this.read(post.text, false, post.isInTicket ? isCustomers : undefined);
      this.learnAnswer(post);
    }
  }

  /** Whether the texts read so far have nothing to mask. */
  get isEmpty(): boolean {
    return this.known.size + this.names.length + this.erasures.size === 0;
  }

  /** The places to mask, sorted and not overlapping. */
  find(text: string, isOutsiders = false): PersonalMatch[] {
    const reading = this.read(text, isOutsiders);
    const { values, masked, erased } = reading;
    if (this.isEmpty) return [];
    const repeats = values.flatMap((match) => {
      const value = this.known.get(keyOf(match));
      return value ? { ...match, ...value } : [];
    });
    const names = this.names.length > 0 ? findPeople(text, (this.index ??= indexPeople(this.names))) : [];
    const found = [
      ...repeats,
      ...this.spellings.find(text),
      ...toMatches(text, "name", names),
      ...masked,
      ...this.repeatedAddresses(text, reading),
      ...(this.hasBirthDate ? (reading.dates ??= findDates(text)).filter((date) => this.known.has(keyOf(date))) : []),
    ];
    const toMask = outsideMarkers(this.rules.kept.without(found, text, values), text);
    const matches = withoutOverlaps([
      ...erased,
      ...this.erasedSpellings.find(text),
      ...toMask,
      ...toMask.flatMap((match) => (match.kind === "card" ? findCardDetails(text, match) : [])),
    ]);
    for (const match of matches) this.masked.set(keyOf(match), match.kind);
    return matches;
  }

  mask(text: string, isOutsiders = false): string {
    const matches = this.find(text, isOutsiders);
    return matches.length === 0 ? text : applyEdits(text, maskEdits(text, matches));
  }

  /** For a key or a value of metadata. */
  maskLabel(label: string): string {
    return this.keyHashes(this.mask(label));
  }

  /** A keyed hash follows the first marker, so that ids which differ only in a masked value stay apart. */
  maskId(id: string): string {
    const [first, ...others] = maskEdits(id, this.find(id));
    if (!first) return this.keyHashes(id);
    const replacement = `${first.replacement.trimEnd()}-${idTag(id, this.rules.key)}`;
    return this.keyHashes(applyEdits(id, [{ ...first, replacement }, ...others]));
  }

  /** How many different values have been masked so far. Undefined if none. */
  counts(): PersonalCounts | undefined {
    if (this.masked.size === 0) return undefined;
    const counts: PersonalCounts = {};
    for (const kind of this.masked.values()) counts[kind] = (counts[kind] ?? 0) + 1;
    return sumCounts(counts);
  }

  /** The part of `counts` whose kinds make the row hold a document. */
  heldCounts(): PersonalCounts | undefined {
    const counts = Object.entries(this.counts() ?? {});
    const held = counts.filter(([kind]) => this.rules.actions[kind as PersonalKind] === "hold");
    return held.length > 0 ? Object.fromEntries(held) : undefined;
  }

  /** The hashes of the erasures that were met. */
  erased(): string[] {
    return [...this.erasures].sort();
  }

  /** Replaces a hash of the original text with a keyed hash of the same length, which still changes with the text. */
  private keyHashes(label: string): string {
    if (this.isEmpty) return label;
    const isTextHash = (hex: string): boolean => label === `sha256:${hex}` || this.isTextHash?.(hex) === true;
    return label.replace(HEX_HASH, (hex) => (isTextHash(hex) ? idTag(hex, this.rules.key, hex.length) : hex));
  }

  /** With `isCustomers`, the text is an agent's, and the ticket's kinds are masked only where they pass that test. */
  private read(text: string, isOutsiders: boolean, isCustomers?: CustomerTest): Reading {
    const earlier = this.readings.get(text);
    if (earlier) return earlier;
    const { general, ticket, kept, findErased } = this.rules;
    const kinds = isOutsiders || isCustomers ? ticket : general;
    const values = IS_SERIAL_NUMBER.test(text) ? [] : findValues(text, this.kinds);
    if (!this.lacksBase64) for (const value of findEncodedValues(text, this.kinds)) values.push(value);
    const found = [
      ...values.filter(({ kind }) => kinds.has(kind)),
      ...(kinds.has("address") ? findAddresses(text) : []),
      ...(kinds.has("name") ? this.withoutStaff(findAnyNames(text), text) : []),
    ].filter((match) => !isCustomers || general.has(match.kind) || isCustomers(text, match));
    const masked = outsideMarkers(kept.without(found, text, values), text);
    const erased = findErased?.(text) ?? [];
    for (const match of masked) this.learn(match, text.slice(match.start, match.end));
    for (const { kind, value, start, end } of erased) {
      this.erasures.add(value);
      this.erasedSpellings.add(text.slice(start, end), { kind, value });
    }
    const reading = { values, masked, erased };
    this.readings.set(text, reading);
    return reading;
  }

  private learnAnswer({ text, previous, isOutsiders }: PersonalText): void {
    const { general, ticket, kept } = this.rules;
    if (!previous || !(isOutsiders ? ticket : general).has("birth_date")) return;
    for (const date of findAnsweredBirthDates(text, previous)) {
      if (!kept.has(date)) this.learn(date, text.slice(date.start, date.end));
    }
  }

  private repeatedAddresses(text: string, reading: Reading): PersonalMatch[] {
    if (this.streets.size === 0 || this.rules.general.has("address")) return [];
    return (reading.addresses ??= findStreetAddresses(text)).flatMap(({ street, ...span }) => {
      const value = this.streets.get(street);
      return value ? { ...span, ...value } : [];
    });
  }

  private learnPerson({ name, email, phone, isStaff }: Person): void {
    const kinds = isStaff ? this.rules.general : this.rules.ticket;
    const isKept = (kind: PersonalKind, written = ""): boolean =>
      valueKeys(kind, written).some((value) => this.rules.kept.has({ kind, value }));
    if (kinds.has("name") && !isKept("name", name)) {
      this.names.push({ name, email: isKept("email", email) ? undefined : email });
    }
    for (const [kind, written] of [["email", email] as const, ["phone", phone] as const]) {
      if (!written || !kinds.has(kind) || isKept(kind, written)) continue;
      const [value] = valueKeys(kind, written);
      if (value !== undefined) this.learn({ kind, value }, written);
    }
  }

  private learn({ kind, value }: Value, written: string): void {
    const known = this.known.get(keyOf({ kind, value }));
    const one = known ?? { kind, value };
    if (kind !== "name") this.spellings.add(written, one);
    if (known) return;
    this.known.set(keyOf(one), one);
    if (kind === "birth_date") {
      this.hasBirthDate = true;
      return;
    }
    const street = kind === "address" && streetOf(written);
    if (street) this.streets.set(street, one);
    if (kind === "name") {
      this.names.push({ name: written });
      this.index = undefined;
      return;
    }
    for (const key of [value, ...(kind === "phone" ? [`0${value}`, ...valueKeys(kind, written)] : [])]) {
      this.spellings.add(key, one);
      if (!this.known.has(keyOf({ kind, value: key }))) this.known.set(keyOf({ kind, value: key }), one);
    }
  }

  /** A customer's "Hi Sam" names the agent. A customer who shares that name is found as one of the record's people. */
  private withoutStaff(names: PersonalMatch[], text: string): PersonalMatch[] {
    if (!this.staff || names.length === 0) return names;
    const isStaff = covering(toMatches(text, "name", findPeople(text, this.staff)), text);
    return names.filter((name) => !isStaff(name));
  }
}

function covering(spans: Span[], text: string): (span: Span) => boolean {
  const isCovered = new Uint8Array(text.length);
  for (const { start, end } of spans) isCovered.fill(1, start, end);
  return ({ start, end }) => !isCovered.subarray(start, end).includes(0);
}

/** Drops matches inside a marker, since a person's name can equal one of its words. */
function outsideMarkers(matches: PersonalMatch[], text: string): PersonalMatch[] {
  if (!matches.some(({ kind }) => kind === "name")) return matches;
  const markers = Array.from(text.matchAll(MARKERS), ({ 0: one, index }) => ({
    start: index,
    end: index + one.length,
  }));
  if (markers.length === 0) return matches;
  const isMarker = covering(markers, text);
  return matches.filter((match) => match.kind !== "name" || !isMarker(match));
}
