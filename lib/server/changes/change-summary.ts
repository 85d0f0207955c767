import type { Decision } from "../../core/policy/schema.ts";
import type { ChangeState, Prisma } from "../db/generated/client.ts";
import { requestedEdit } from "./requested-edit.ts";
import { shownTitle } from "./shown-title.ts";

export const WITH_PEOPLE = {
  author: { select: { id: true, name: true } },
  decider: { select: { id: true, name: true } },
  revision: { select: { number: true } },
} as const;

export interface ChangeSummary {
  id: number;
  version: number;
  title: string;
  reason: string;
  state: ChangeState;
  requestedSource: string | null;
  /** The assistant that a request is for, where the policy names assistants. */
  requestedFor: string | null;
  /** For an approved request: what the source became. */
  granted?: Decision;
  author: string;
  createdAt: string;
  decider?: string;
  decidedAt?: string;
  decisionNote: string | null;
  selfApproved: boolean;
  /** Whether the change took effect without a second person, because it lets nothing more in. */
  tightened: boolean;
  revision?: number;
}

export function summarizeChange(change: Prisma.ChangeGetPayload<{ include: typeof WITH_PEOPLE }>): ChangeSummary {
  const { id, version, title, reason, state, requestedSource, requestedFor, decisionNote } = change;
  const approved = state === "approved";
  return {
    ...{ id, version, title: shownTitle(title), reason, state, requestedSource, requestedFor, decisionNote },
    granted: approved ? requestedEdit(change)?.after.row.decision : undefined,
    author: change.author.name,
    createdAt: change.createdAt.toISOString(),
    decider: change.decider?.name,
    decidedAt: change.decidedAt?.toISOString(),
    selfApproved: change.approval === "self",
    tightened: change.approval === "tightening",
    revision: change.revision?.number,
  };
}
