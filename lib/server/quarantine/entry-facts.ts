import type { Status } from "../../core/document.ts";
import type { Hold } from "../../core/gate/reasons.ts";
import type { Showing } from "../../core/run/run-entry.ts";
import { SIGNAL_IDS, type SignalId } from "../../core/trust/types.ts";
import { hiddenTitle } from "../../hidden-title.ts";
import type { Actor } from "../auth/actor.ts";
import type { Db } from "../db/client.ts";
import { loadNaming, type Naming, shownDetail } from "../documents/naming.ts";
import { reasonIn, showingIn } from "../ledger/outcomes.ts";
import type { Entry } from "./load-entry.ts";

/** What the gate made of a document, without its text. */
export interface EntryFacts {
  source: string;
  docId: string;
  title?: string;
  status?: Status;
  outcome: Showing;
  hold?: Hold;
  edits: Columns.EditCounts;
  /** The personal data that was masked in the document, or for which it is held. */
  personalData?: Columns.PersonalCounts;
  signals: SignalId[];
}

/** Includes survivors, since a near-duplicate's detail names the document that stayed. */
export function loadEntryNaming(db: Db, viewer: Actor, entries: Entry[]): Promise<Naming> {
  const numbers = entries.flatMap(({ documentId, survivorId }) => (survivorId ? [documentId, survivorId] : documentId));
  return loadNaming(db, viewer, numbers);
}

export function toEntryFacts(entry: Entry, naming: Naming): EntryFacts {
  const { source, document, title, status, outcome, survivorId, edits, signals } = entry;
  const reason = reasonIn(outcome);
  const hidesSurvivor = reason === "near_duplicate" && survivorId && !naming.isNamed(survivorId);
  const own = shownDetail(reason, entry.detail ?? undefined, naming.isNamed(document.id));
  const detail = hidesSurvivor ? `this page is nearly the same as ${hiddenTitle(survivorId)}` : own;
  return {
    source: source.name,
    docId: naming.idOf(document),
    title: naming.isNamed(document.id) ? (title ?? undefined) : undefined,
    status: status ?? undefined,
    outcome: showingIn(outcome),
    hold: reason && { reason, detail: detail ?? "" },
    edits: edits ?? {},
    personalData: entry.personalData ?? undefined,
    signals: SIGNAL_IDS.filter((id) => signals.some(({ signal }) => signal === id)),
  };
}
