import { personalSettings } from "../personal/settings.ts";
import { PERSONAL_KINDS, type PersonalAction, type PersonalKind } from "../personal/types.ts";
import { nameSome } from "./name-some.ts";
import type { SourceRow } from "./schema.ts";

// What a row does with personal data, in plain words.

export type PersonalKeys = Pick<SourceRow, "personal_data" | "keep_personal_data">;

export const KIND_LABELS: Record<PersonalKind, string> = {
  card: "Card numbers",
  bank_account: "Bank accounts",
  national_id: "National ids",
  email: "Email addresses",
  phone: "Phone numbers",
  address: "Street addresses",
  name: "Names",
  birth_date: "Birth dates",
};

const ACTION_WORDS: Record<PersonalAction, string> = { keep: "kept", mask: "masked", hold: "hold their document" };
const IN_TICKETS = "masked only for outsiders in tickets";
const LIST = new Intl.ListFormat("en-GB");

/** Such as "masked". Without a row, it gives the default. */
export function describeAction(kind: PersonalKind, row?: PersonalKeys): string {
  const { general, ticket } = personalSettings(row);
  return general[kind] === ticket[kind] ? ACTION_WORDS[general[kind]] : IN_TICKETS;
}

/** For the diff of a row. A default is spelled out, so that an approver sees what a new setting replaces. */
export function personalFields(row: PersonalKeys, other?: PersonalKeys): Record<string, string | undefined> {
  const actions = PERSONAL_KINDS.map((kind) => {
    if (row.personal_data?.[kind]) return [KIND_LABELS[kind], describeAction(kind, row)];
    return [KIND_LABELS[kind], other?.personal_data?.[kind] && `${describeAction(kind, row)} (the default)`];
  });
  return { ...Object.fromEntries(actions), "Personal data that is kept": row.keep_personal_data?.join(", ") };
}

/** Such as "Card numbers and national ids are masked." Each kind is in one sentence. */
export function describePersonalRules(row: PersonalKeys): string[] {
  const actions = new Set(PERSONAL_KINDS.map((kind) => describeAction(kind, row)));
  const sentences = [...actions].map((action) => {
    const kinds = PERSONAL_KINDS.filter((kind) => describeAction(kind, row) === action);
    const subject = LIST.format(kinds.map((kind, at) => (at ? KIND_LABELS[kind].toLowerCase() : KIND_LABELS[kind])));
    return `${subject} ${action === ACTION_WORDS.hold ? action : `are ${action}`}.`;
  });
  const { keep_personal_data: kept = [] } = row;
  return kept.length > 0 ? [...sentences, `These are kept anyway: ${nameSome(kept)}.`] : sentences;
}
