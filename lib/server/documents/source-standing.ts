import { createRowFinder } from "../../core/policy/find-row.ts";
import { renameInRow } from "../../core/policy/listed-ids.ts";
import type { SourceRow } from "../../core/policy/schema.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import { policyOf } from "../assistants/assistant-of.ts";
import type { Actor } from "../auth/actor.ts";
import type { Db } from "../db/client.ts";
import type { Assistant } from "../db/generated/client.ts";
import { withShownIds } from "../policy/shown-ids.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";

/** What the policy in force says of a source for one assistant. */
export interface SourceStanding {
  assistant: string | null;
  /** The source's row. Undefined if nobody has reviewed the source. */
  row?: Pick<SourceRow, "decision" | "condition" | "reason" | "owner" | "include" | "exclude">;
  /** The request for it that is waiting, if any. */
  requestId?: number;
}

export async function sourceStanding(
  db: Db,
  viewer: Actor,
  assistant: Assistant,
  source: string,
): Promise<SourceStanding> {
  const policy = await loadStoredPolicy(db);
  const whole = createRowFinder(policyOf(policy, assistant))(source)?.row;
  const row = await withShownIds(db, viewer, (rename) => whole && renameInRow(whole, source, rename));
  const name = policy.assistants ? assistant.name : null;
  const waiting = await db.change.findMany({
    where: { state: "open", requestedSource: { not: null }, requestedFor: name },
    select: { id: true, requestedSource: true },
  });
  return {
    assistant: name,
    row: row && {
      ...{ decision: row.decision, condition: row.condition, reason: row.reason },
      ...{ owner: row.owner, include: row.include, exclude: row.exclude },
    },
    requestId: waiting.find(({ requestedSource }) => sourceKey(requestedSource ?? "") === sourceKey(source))?.id,
  };
}
