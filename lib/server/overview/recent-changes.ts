import type { Day } from "../../core/dates.ts";
import { rowFor } from "../../core/policy/assistant-rows.ts";
import type { PolicyEdit, SourceEntry } from "../../core/policy/edits.ts";
import { same } from "../../core/policy/same.ts";
import { FIRST_ASSISTANT } from "../assistants/assistant-of.ts";
import { shownTitle } from "../changes/shown-title.ts";
import type { Db } from "../db/client.ts";
import type { Assistant, Change } from "../db/generated/client.ts";

const SHOWN = 3;
/** An import's edits can fill megabytes, so changes are read one at a time, and no more than this many. */
const MAX_READ = 20;

export type RecentChange = Pick<Change, "id" | "title" | "requestedSource"> & { at: string };

/** The latest changes of the policy since a day that concern an assistant, newest first. */
export async function recentChanges(db: Db, assistant: Assistant, since: Day): Promise<RecentChange[]> {
  const revisions = await db.revision.findMany({
    where: { changeId: { not: null }, createdAt: { gte: new Date(since) } },
    select: { createdAt: true, change: { select: { id: true, title: true, requestedSource: true } } },
    orderBy: { number: "desc" },
    take: MAX_READ,
  });
  const isOnlyOne = (await db.assistant.count()) === 1;
  const recent: RecentChange[] = [];
  for (const { createdAt, change } of revisions) {
    if (!change || recent.length === SHOWN) break;
    const where = { id: change.id };
    const edits = isOnlyOne ? [] : (await db.change.findFirstOrThrow({ where, select: { edits: true } })).edits;
    if (isOnlyOne || edits.some((edit) => concerns(edit, assistant)))
      recent.push({ ...change, title: shownTitle(change.title), at: createdAt.toISOString() });
    if (assistant.id !== FIRST_ASSISTANT && edits.some((edit) => adds(edit, assistant))) break;
  }
  return recent;
}

function adds(edit: PolicyEdit, { name }: Assistant): boolean {
  return edit.section === "assistants" && !edit.before && edit.after?.name === name;
}

function concerns(edit: PolicyEdit, { id, name }: Assistant): boolean {
  if (edit.section === "assistants") return (edit.after ?? edit.before)?.name === name;
  if (edit.section !== "sources") return true;
  if (edit.assistant !== undefined) return edit.assistant === name;
  // Until the policy named its assistants, each row was the first one's.
  const own = (entry: SourceEntry | null): unknown =>
    entry && (id === FIRST_ASSISTANT && !entry.row.assistants ? entry.row : rowFor(entry.row, name ?? ""));
  return !same(own(edit.before), own(edit.after));
}
