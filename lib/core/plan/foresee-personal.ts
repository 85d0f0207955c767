// What other settings for personal data would do to a document, told from the counts of what its run masked. A run
// does not look for a kind that its row keeps, and its text is stored without the values, so much is not known.
import { personalSettings } from "../personal/settings.ts";
import { PERSONAL_KINDS, type PersonalCounts, type PersonalKind } from "../personal/types.ts";
import type { PersonalKeys } from "../policy/describe-personal.ts";

/** What a run masked in a document, and the row under which it did so. */
export interface KnownMasks {
  counts: PersonalCounts;
  row: PersonalKeys;
}

/** Whether `row` keeps a value or domain that `other` does not. */
export function keepsMore(row: PersonalKeys, other: PersonalKeys): boolean {
  if (!row.keep_personal_data || row.keep_personal_data === other.keep_personal_data) return false;
  const kept = new Set(other.keep_personal_data);
  return row.keep_personal_data.some((value) => !kept.has(value));
}

/** Whether `row` hides a value that `other` lets in. */
export function masksMore(row: PersonalKeys, other: PersonalKeys): boolean {
  if (keepsMore(other, row)) return true;
  if (!row.personal_data && !other.personal_data) return false;
  const [is, was] = [personalSettings(row), personalSettings(other)];
  return (["general", "ticket"] as const).some((place) =>
    PERSONAL_KINDS.some((kind) => was[place][kind] === "keep" && is[place][kind] !== "keep"),
  );
}

export function holdingKinds({ personal_data: actions }: PersonalKeys): PersonalKind[] {
  return actions ? PERSONAL_KINDS.filter((kind) => actions[kind] === "hold") : [];
}

/** Whether a row would hold the document. Undefined if that is not known. */
export function wouldHold(row: PersonalKeys, known: KnownMasks | undefined): boolean | undefined {
  const kinds = holdingKinds(row);
  if (kinds.length === 0) return false;
  if (!known) return undefined;
  if (kinds.some((kind) => known.counts[kind])) return keepsMore(row, known.row) ? undefined : true;
  const { general } = personalSettings(known.row);
  return keepsMore(known.row, row) || kinds.some((kind) => general[kind] === "keep") ? undefined : false;
}

/** The masked values that `row` surely lets in. An erased value stays masked, and the counts do not tell which is one. */
export function unmaskedBy(row: PersonalKeys, counts: PersonalCounts, erasedKinds: PersonalKind[]): PersonalCounts {
  const kinds = PERSONAL_KINDS.filter((kind) => counts[kind] && row.personal_data?.[kind] === "keep");
  return Object.fromEntries(kinds.filter((kind) => !erasedKinds.includes(kind)).map((kind) => [kind, counts[kind]]));
}

/** Whether the document's masks would differ under `row`. Undefined if that is not known. */
export function wouldRemask(row: PersonalKeys, known: KnownMasks, erasedKinds: PersonalKind[]): boolean | undefined {
  const found = PERSONAL_KINDS.filter((kind) => known.counts[kind]);
  if (found.length === 0) return masksMore(row, known.row) ? undefined : false;
  const [is, was] = [personalSettings(row), personalSettings(known.row)];
  const changed = found.filter(
    (kind) => is.general[kind] !== was.general[kind] || is.ticket[kind] !== was.ticket[kind],
  );
  const unmasked = unmaskedBy(row, known.counts, erasedKinds);
  if (changed.some((kind) => unmasked[kind])) return true;
  // Under a default, a value stays masked only if it is an outsider's, in a ticket.
  const mayUnmask = changed.some((kind) => is.general[kind] === "keep");
  return mayUnmask || keepsMore(row, known.row) || masksMore(row, known.row) ? undefined : false;
}
