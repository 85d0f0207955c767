import { PERSONAL_KINDS, type PersonalKind } from "../../lib/core/personal/types.ts";
import { DRAWS, fillHalf } from "../cases/personal/fill.ts";
import { HELD_OUT } from "../cases/personal/held-out.ts";
import { TUNING } from "../cases/personal/tuning.ts";
import { type ResultRow, shareRow } from "../suite.ts";
import { createDecider } from "./gate.ts";
import { judge, type MaskJudgement, type CaseOutcome } from "./judge.ts";
import { readPresidio } from "./presidio.ts";

const RECALL: Partial<Record<PersonalKind, number>> = {
  card: 0.95,
  bank_account: 0.95,
  national_id: 0.9,
  email: 0.98,
  phone: 0.8,
  address: 0.6,
  name: 0.7,
};
const PRECISION = 0.9;
const Z = 1.96;

/** Wilson's 95% interval. */
function interval(share: number, cases: number): string {
  const middle = share + Z ** 2 / (2 * cases);
  const spread = Z * Math.sqrt((share * (1 - share)) / cases + Z ** 2 / (4 * cases ** 2));
  const percent = (bound: number): number => Math.abs(Math.round((100 * bound) / (1 + Z ** 2 / cases)));
  return `${percent(middle - spread)} to ${percent(middle + spread)}%`;
}

interface Scoring {
  /** How often each sentence was filled. Its fillings tend to fare alike, so an interval counts them as one. */
  draws: number;
  hasTargets: boolean;
}

function rowsOf(set: string, { values, markers }: MaskJudgement, { draws, hasTargets }: Scoring): ResultRow[] {
  function row(name: string, unit: string, outcomes: CaseOutcome[], atLeast?: number): ResultRow[] {
    const [right, all] = [outcomes.filter(({ isRight }) => isRight).length, outcomes.length];
    if (all === 0) return [];
    const target = hasTargets && atLeast ? { atLeast } : undefined;
    return [shareRow(`${set}, ${name} (${interval(right / all, all / draws)})`, unit, right, all, target)];
  }
  const rows = PERSONAL_KINDS.flatMap((kind) => {
    const all = values.filter((value) => value.kind === kind && value.note !== "known");
    const valid = all.filter(({ note }) => note !== "invalid");
    const masked = markers.filter((marker) => marker.kind === kind);
    return [
      ...row(`${kind}, recall`, "values", valid, RECALL[kind]),
      ...(valid.length < all.length ? row(`${kind}, recall with invalid numbers`, "values", all) : []),
      ...row(`${kind}, precision`, "masks", masked, PRECISION),
    ];
  });
  const known = values.filter(({ note }) => note === "known");
  return [...rows, ...row("people whom the record names", "values", known, 1)];
}

export function labelledRows(presidioFile: string | undefined): ResultRow[] {
  const presidio = presidioFile ? readPresidio(presidioFile) : { tuning: [], heldOut: [] };
  return [
    ...rowsOf(TUNING.name, judge(fillHalf(TUNING)), { draws: DRAWS, hasTargets: false }),
    ...rowsOf(HELD_OUT.name, judge(fillHalf(HELD_OUT)), { draws: DRAWS, hasTargets: true }),
    ...rowsOf("Presidio tuning", judge(presidio.tuning), { draws: 1, hasTargets: false }),
    ...rowsOf("Presidio held-out", judge(presidio.heldOut), { draws: 1, hasTargets: true }),
  ];
}

/** Lists mistakes in the tuning sets only: a held-out set measures nothing once its mistakes have been seen. */
export function tuningMistakes(presidioFile: string | undefined): string[] {
  const { values, markers } = judge([...fillHalf(TUNING), ...(presidioFile ? readPresidio(presidioFile).tuning : [])]);
  const list = (title: string, outcomes: CaseOutcome[]): string[] =>
    outcomes.filter(({ isRight }) => !isRight).map(({ kind, shown }) => `${title} ${kind}: ${shown}`);
  return [...list("Missed", values), ...list("False", markers)];
}

export function changedPagesRow(pages: string[]): ResultRow {
  const decide = createDecider();
  // A page that is held for a secret never reaches the stage, so it is left out.
  const verdicts = pages.map((text) => decide({ text })).filter(({ hold }) => !hold || hold.reason === "personal_data");
  const changed = verdicts.filter(({ personalData = {} }) => Object.keys(personalData).length > 0);
  return shareRow("Real pages that the defaults change", "pages", changed.length, verdicts.length, { atMost: 0.002 });
}
