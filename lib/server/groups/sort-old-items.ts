import type { Db } from "../db/client.ts";
import { chooseAnew, loadLive } from "../ledger/change-decisions.ts";
import { loadText } from "../ledger/expire-text.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";
import { findConcerns } from "./find-concerns.ts";
import { recountGroups } from "./recount-groups.ts";
import { type DecisionConcerns, storeConcerns } from "./store-concerns.ts";

const DECISIONS_A_STEP = 100;

/** One step in grouping the items that a migration left unsorted, since SQL cannot read their posts. */
export async function sortOldItems(tx: Db): Promise<boolean> {
  const assistants = await tx.assistant.findMany({ select: { id: true } });
  const group = await tx.itemGroup.findFirst({
    where: { assistantId: { in: assistants.map(({ id }) => id) }, key: "unsorted" },
  });
  if (!group) return false;
  const unsorted = await tx.concern.findMany({ where: { groupId: group.id }, take: DECISIONS_A_STEP });
  if (unsorted.length === 0) {
    await tx.itemGroup.delete({ where: { id: group.id } });
    return true;
  }
  const key = await loadStoredKey(tx);
  const decisions = await tx.decision.findMany({
    where: { id: { in: unsorted.map(({ decisionId }) => decisionId) } },
    orderBy: { id: "asc" },
    omit: { text: true },
    include: { document: true, signals: true, findings: true },
  });
  const sorted: DecisionConcerns[] = [];
  for (const { id, document, outcome, detail, cut, edits, findings, signals } of decisions) {
    const text = await loadText(tx, { id });
    const decided = {
      ...{ source: document.source, id: document.docId, outcome, detail, posts: text?.posts ?? [] },
      findings: findings.filter(({ waived }) => !waived),
      signals: signals.map(({ signal }) => signal),
      isIncomplete: cut || (!text && Object.keys(edits ?? {}).length > 0),
    };
    sorted.push({ decisionId: id, documentId: document.id, concerns: findConcerns(decided, key) });
  }
  await tx.concern.deleteMany({ where: { id: { in: unsorted.map(({ id }) => id) } } });
  await recountGroups(tx, [group.id]);
  await storeConcerns(tx, group.assistantId, sorted);
  await chooseAnew(tx, await loadLive(tx, group.assistantId, [...new Set(sorted.map((one) => one.documentId))]));
  return true;
}
