import { describeFields, type FieldChange } from "../../core/policy/describe.ts";
import { type Rename, renameInEdit } from "../../core/policy/listed-ids.ts";
import type { Decision } from "../../core/policy/schema.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import type { Actor } from "../auth/actor.ts";
import { shownTitle } from "../changes/shown-title.ts";
import type { Db } from "../db/client.ts";
import type { Approval, Prisma } from "../db/generated/client.ts";
import { loadWorkspace } from "../workspace/load-workspace.ts";
import { withShownIds } from "./shown-ids.ts";

const HISTORY_PAGE_SIZE = 20;
const MAX_VALUE_LENGTH = 200;

/** The change that made a revision. */
export interface RowApproval {
  id: number;
  requestedSource: string | null;
  decider: string;
  /** Null for a refused request, whose refusal became a row. */
  grounds: Approval | null;
}

/** One revision's effect on one assistant's row. */
export interface RowEvent {
  revision: number;
  at: string;
  /** The row's name, which is a wildcard where that covers the source. */
  name: string;
  before?: Decision;
  after?: Decision;
  fields: FieldChange[];
  change?: RowApproval & { title: string; author: string; reason: string; note: string | null };
}

export interface RowHistory {
  latest?: RowEvent;
  /** The change that made the current decision, if the latest change did not. */
  decided?: RowEvent;
  items: RowEvent[];
  next?: number;
  /** Revisions of an earlier release are still being read, so the oldest events may be missing. */
  isPartial: boolean;
}

const NAME = { select: { name: true } } as const;
/** Leaves out the edits, of which a change may have thousands. */
const CHANGE = {
  select: {
    ...{ id: true, requestedSource: true, title: true, reason: true, decisionNote: true, approval: true },
    ...{ author: NAME, decider: NAME },
  },
} as const;
const WITH_CHANGE = { revision: { select: { createdAt: true, change: CHANGE } } } as const;

function toApproval({ id, requestedSource, decider, approval }: Prisma.ChangeGetPayload<typeof CHANGE>): RowApproval {
  return { id, requestedSource, decider: decider?.name ?? "", grounds: approval };
}

function shorten(value: string | undefined): string | undefined {
  return value && value.length > MAX_VALUE_LENGTH ? `${value.slice(0, MAX_VALUE_LENGTH).toWellFormed()}…` : value;
}

function toEvent(stored: Prisma.RowChangeGetPayload<{ include: typeof WITH_CHANGE }>, rename: Rename): RowEvent {
  const { edit } = stored;
  const { createdAt, change } = stored.revision;
  return {
    revision: stored.revisionNumber,
    at: createdAt.toISOString(),
    name: (edit.after ?? edit.before)?.name ?? "",
    before: edit.before?.row.decision,
    after: edit.after?.row.decision,
    fields: describeFields(renameInEdit(edit, rename)).map((one) => ({
      ...one,
      before: shorten(one.before),
      after: shorten(one.after),
    })),
    change: change
      ? {
          ...toApproval(change),
          ...{
            title: shownTitle(change.title),
            author: change.author.name,
            reason: change.reason,
            note: change.decisionNote,
          },
        }
      : undefined,
  };
}

/**
 * The changes to a source's own row and to the wildcard row that covers it, newest first, starting below the revision
 * `before`.
 */
export async function loadRowHistory(
  db: Db,
  viewer: Actor,
  assistantId: number,
  { name, refusedBy }: { name: string; refusedBy?: string },
  before?: number,
): Promise<RowHistory> {
  // One query for each row, so that each reads no more than it returns.
  async function find(where: Prisma.RowChangeWhereInput, take: number): Promise<RowEvent[]> {
    const events: RowEvent[] = [];
    for (const one of refusedBy === undefined ? [name] : [refusedBy, name]) {
      const stored = await db.rowChange.findMany({
        where: { assistantId, sourceKey: sourceKey(one), ...where },
        orderBy: { revisionNumber: "desc" },
        include: WITH_CHANGE,
        take,
      });
      events.push(...(await withShownIds(db, viewer, (rename) => stored.map((event) => toEvent(event, rename)))));
    }
    return events.sort((a, b) => b.revision - a.revision);
  }
  const [[latest], [decided]] = [await find({}, 1), await find({ decides: true }, 1)];
  const events = await find({ revisionNumber: { lt: before } }, HISTORY_PAGE_SIZE + 1);
  // A page ends with a whole revision, which may have altered both rows.
  const last = events[HISTORY_PAGE_SIZE - 1]?.revision ?? 0;
  const items = events.filter(({ revision }) => revision >= last);
  return {
    latest,
    decided: decided?.revision === latest?.revision ? undefined : decided,
    items,
    next: items.length < events.length ? last : undefined,
    isPartial: (await loadWorkspace(db)).unreadRevision !== null,
  };
}

/** For each of these sources, finds the change that last altered its row. */
export async function loadApprovals<Source extends { name: string; refusedBy?: string }>(
  db: Db,
  assistantId: number,
  sources: Source[],
): Promise<(source: Source) => RowApproval | undefined> {
  const keysOf = ({ name, refusedBy = name }: Source): string[] => [sourceKey(name), sourceKey(refusedBy)];
  const groups = await db.rowChange.groupBy({
    by: ["sourceKey"],
    where: { assistantId, sourceKey: { in: [...new Set(sources.flatMap(keysOf))] } },
    _max: { revisionNumber: true },
  });
  const latest = new Map(groups.map((group) => [group.sourceKey, group._max.revisionNumber ?? 0]));
  const revisions = await db.revision.findMany({
    where: { number: { in: [...new Set(latest.values())] } },
    select: { number: true, change: CHANGE },
  });
  const approvals = new Map(revisions.map(({ number, change }) => [number, change ? toApproval(change) : undefined]));
  return (source) => approvals.get(Math.max(...keysOf(source).map((key) => latest.get(key) ?? 0)));
}
