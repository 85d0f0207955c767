import type { SourceRow } from "../policy/schema.ts";
import { PERSONAL_ACTIONS, PERSONAL_KINDS, type PersonalAction, type PersonalKind } from "./types.ts";

export type PersonalActions = Record<PersonalKind, PersonalAction>;
type Row = Pick<SourceRow, "personal_data">;

/** The kinds that are masked in every source unless its row says otherwise. */
export const MASKED_EVERYWHERE: readonly PersonalKind[] = ["card", "national_id"];

export interface PersonalSettings {
  /** The actions for all text except what `ticket` covers. */
  general: PersonalActions;
  /** For what outsiders wrote in a ticket, and what agents wrote about them. It is never looser than `general`. */
  ticket: PersonalActions;
}

/** A row's action for each kind. What the row sets applies to all of its text, tickets included. */
export function personalSettings(row?: Row): PersonalSettings {
  const actions = (byDefault: (kind: PersonalKind) => PersonalAction): PersonalActions =>
    Object.fromEntries(
      PERSONAL_KINDS.map((kind) => [kind, row?.personal_data?.[kind] ?? byDefault(kind)]),
    ) as PersonalActions;
  // A row that hides who people are hides when they were born too, unless it says otherwise.
  const hidesNames = (row?.personal_data?.name ?? "keep") !== "keep";
  const isMasked = (kind: PersonalKind): boolean =>
    kind === "birth_date" ? hidesNames : MASKED_EVERYWHERE.includes(kind);
  return {
    general: actions((kind) => (isMasked(kind) ? "mask" : "keep")),
    ticket: actions(() => "mask"),
  };
}

/** The kinds of which `after` lets more in than `before`, in a ticket or elsewhere. */
export function loosenedKinds(before: Row | undefined, after: Row | undefined): PersonalKind[] {
  const [was, is] = [personalSettings(before), personalSettings(after)];
  const isLooser = (one: PersonalAction, other: PersonalAction): boolean =>
    PERSONAL_ACTIONS.indexOf(one) < PERSONAL_ACTIONS.indexOf(other);
  return PERSONAL_KINDS.filter(
    (kind) => isLooser(is.general[kind], was.general[kind]) || isLooser(is.ticket[kind], was.ticket[kind]),
  );
}
