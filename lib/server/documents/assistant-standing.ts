import { dayOf } from "../../core/dates.ts";
import type { Status } from "../../core/document.ts";
import { createMembership } from "../../core/gate/membership.ts";
import { REASONS } from "../../core/gate/reasons.ts";
import type { Policy } from "../../core/policy/schema.ts";
import { policyOf } from "../assistants/assistant-of.ts";
import type { Db } from "../db/client.ts";
import type { Assistant } from "../db/generated/client.ts";
import { reasonIn } from "../ledger/outcomes.ts";
import { type Entry, ENTRY } from "../quarantine/load-entry.ts";
import { removalOf } from "../quarantine/removal.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { type DocumentRow, type LastDecision, toDocumentRow } from "./document-row.ts";
import { loadDocuments, type SeenDocument } from "./load-documents.ts";
import { shownDetail } from "./naming.ts";
import { type SourceStanding, sourceStanding } from "./source-standing.ts";
import type { Visibility } from "./visibility.ts";

/** Why a document is in or out for one assistant, by its last run and the policy in force. */
export interface DocumentStanding extends SourceStanding {
  /** `purged` was admitted and then listed for removal, for a reason that the console does not have. */
  decision: LastDecision | "purged";
  /** Completes "Held: …", where the viewer may know it. */
  detail?: string;
  status?: Status;
  /** What the last run masked in it or held it for, where the viewer may know it. */
  personalData?: Columns.PersonalCounts;
  /** The policy in force decides otherwise than the last run did. It lets the document `in`, or keeps it `out`. */
  policyNow?: "in" | "out";
  /** The document that stayed in place of this near-duplicate. */
  survivor?: DocumentRow;
}

export async function standingOf(
  db: Db,
  visibility: Visibility,
  document: SeenDocument,
  assistant: Assistant,
): Promise<DocumentStanding> {
  const source = await sourceStanding(db, visibility.viewer, assistant, document.source);
  if (!source.row) return { ...source, decision: "source_not_reviewed" };
  if (source.row.decision === "refused") return { ...source, decision: "source_refused" };
  const { decision } = toDocumentRow(document, assistant, visibility);
  const id = document.decisions.find(({ assistantId, ending }) => assistantId === assistant.id && !ending)?.id;
  const entry = id && (await db.decision.findFirst({ where: { id }, ...ENTRY }));
  if (!entry || decision === "undisclosed") return { ...source, decision };

  const policy = policyOf(await loadStoredPolicy(db), assistant);
  const personalData = (visibility.seesPersonalData && entry.personalData) || undefined;
  const known = { ...source, decision, personalData, status: entry.status ?? undefined };
  if (decision === "near_duplicate") {
    // The hold's detail is left out: it has the survivor's id, which the viewer may not be allowed to see.
    const [survivor] = await loadDocuments(db, visibility, entry.survivorId ? [entry.survivorId] : []);
    return { ...known, survivor: survivor && toDocumentRow(survivor, assistant, visibility) };
  }
  const now = reasonIn(entry.outcome) ? judgeHeld(entry, policy) : await judgeAdmitted(db, visibility, entry, policy);
  const standing = { ...known, detail: entry.detail ?? undefined, ...now };
  return { ...standing, detail: shownDetail(standing.decision, standing.detail, document.isNamed) };
}

/** The rules of a source's row need no text, so the console can apply them before the next run does. */
function judgeHeld(
  { source, document, outcome, status, markers, updatedOn }: Entry,
  policy: Policy,
): Partial<DocumentStanding> {
  if (!status || (outcome !== "status_not_published" && outcome !== "condition_not_met")) return {};
  const facts = {
    source: source.name,
    id: document.docId,
    status,
    markers: markers ?? [],
    updatedOn: updatedOn ?? undefined,
  };
  const hold = createMembership(policy, dayOf(new Date()))(facts);
  return hold ? { decision: hold.reason, detail: hold.detail } : { policyNow: "in" };
}

async function judgeAdmitted(
  db: Db,
  visibility: Visibility,
  entry: Entry,
  policy: Policy,
): Promise<Partial<DocumentStanding>> {
  const removal = await removalOf(db, entry, policy);
  if (!removal) return {};
  const reason = REASONS.find((one) => one === removal.reason);
  return { policyNow: "out", decision: (reason && visibility.reasonOf({ ...entry, outcome: reason })) ?? "purged" };
}
