import type { Reason } from "../../core/gate/reasons.ts";
import type { RunEntry } from "../../core/run/upload.ts";
import { SIGNAL_IDS, type SignalId } from "../../core/trust/types.ts";
import type { Outcome } from "../db/generated/client.ts";
import { outcomeOf, signalsOf } from "./review-text.ts";
import { sumTallies, type Tally } from "./tally.ts";

// An entry's kind is all its facets, like "held low_quality". There are few kinds, and any filter is a choice of them,
// so one index serves every filter.

/** What entries are counted and filtered by. No two of these share a name. */
export type Facet = Outcome | Reason | SignalId;

export function kindOf(entry: RunEntry): string {
  return [outcomeOf(entry), ...(entry.hold ? [entry.hold.reason] : []), ...signalsOf(entry).sort()].join(" ");
}

export function facetsOf(kind: string): Facet[] {
  return kind.split(" ") as Facet[];
}

export function signalsIn(kind: string): SignalId[] {
  return SIGNAL_IDS.filter((signal) => kind.includes(signal));
}

/** Turns counts by kind, as the database gives them, into counts by facet. */
export function countFacets(tallies: unknown[]): Tally<Facet> {
  const kinds = Object.entries(sumTallies(tallies));
  return sumTallies(kinds.flatMap(([kind, count]) => facetsOf(kind).map((facet) => ({ [facet]: count }))));
}

export function countEntries(tally: unknown): number {
  return Object.values(tally as Record<string, number>).reduce((sum, count) => sum + count, 0);
}
