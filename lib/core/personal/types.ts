export const PERSONAL_KINDS = [
  "card",
  "bank_account",
  "national_id",
  "email",
  "phone",
  "address",
  "name",
  "birth_date",
] as const;
export type PersonalKind = (typeof PERSONAL_KINDS)[number];

/** From the loosest to the strictest. */
export const PERSONAL_ACTIONS = ["keep", "mask", "hold"] as const;
export type PersonalAction = (typeof PERSONAL_ACTIONS)[number];

/** How many values of each kind. A kind without any is left out. */
export type PersonalCounts = Partial<Record<PersonalKind, number>>;

/** One value in a text. */
export interface PersonalMatch {
  kind: PersonalKind;
  start: number;
  end: number;
  /** What values are compared by, however they are written: a card's digits, an email address in lower case. */
  value: string;
}

/** Someone whom a record names in a field of its own, such as a ticket's requester. */
export interface Person {
  name?: string;
  email?: string;
  phone?: string;
  /** One of the organization's own people, such as a support agent. */
  isStaff?: boolean;
}

export function personalMarker(kind: PersonalKind): string {
  return `[PERSONAL: ${kind}]`;
}

export const PERSONAL_MARKER = new RegExp(String.raw`\[PERSONAL: (${PERSONAL_KINDS.join("|")})\]`, "g");
