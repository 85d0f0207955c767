import type { Status } from "../../core/document.ts";
import type { Hold, Reason } from "../../core/gate/reasons.ts";
import type { EditKind, SignalId } from "../../core/trust/types.ts";
import type { Outcome, RunEntry } from "../db/generated/client.ts";
import { signalsIn } from "../runs/kinds.ts";
import { sumTallies, type Tally } from "../runs/tally.ts";

/** What the gate made of a document, without its text. */
export interface EntryFacts {
  source: string;
  docId: string;
  title?: string;
  status?: Status;
  outcome: Outcome;
  hold?: Hold;
  edits: Tally<EditKind>;
  signals: SignalId[];
}

export function toEntryFacts(entry: RunEntry, source: string): EntryFacts {
  return {
    source,
    docId: entry.docId,
    title: entry.title ?? undefined,
    status: (entry.status ?? undefined) as Status | undefined,
    outcome: entry.outcome,
    hold: entry.reason === null ? undefined : { reason: entry.reason as Reason, detail: entry.detail ?? "" },
    edits: sumTallies([entry.edits]),
    signals: signalsIn(entry.kind),
  };
}
