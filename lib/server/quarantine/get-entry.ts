import { withoutNoted } from "../../core/documents/markers.ts";
import { createRowFinder } from "../../core/policy/find-row.ts";
import { policyOf } from "../assistants/assistant-of.ts";
import type { Db } from "../db/client.ts";
import { entryKey } from "../ledger/entry-key.ts";
import { expiryLine, hasExpired } from "../ledger/expire-text.ts";
import { defineQuery } from "../operation/define.ts";
import { PAGE_SIZE } from "../operation/paging.ts";
import { toPlaybookFacts, WITH_STEPS } from "../playbook/playbook-facts.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { RUN_FACTS, type RunFacts, toRunFacts } from "../runs/run-facts.ts";
import { loadEntryNaming, toEntryFacts } from "./entry-facts.ts";
import { findItems, type ItemFacts, toItemFacts } from "./item-facts.ts";
import { type Entry, entryInputSchema, loadEntry } from "./load-entry.ts";
import { removalOf } from "./removal.ts";

const FINDINGS_SHOWN = 10;

export const getEntry = defineQuery({
  permission: "run:read",
  input: entryInputSchema,
  async run({ db, actor, input }) {
    const entry = await loadEntry(db, actor, input);
    const { documentId } = entry;
    const assistant = await db.assistant.findFirstOrThrow({ where: { id: entry.assistantId } });
    const findings = await db.finding.findMany({
      where: { decisionId: entry.id, waived: false },
      orderBy: { id: "asc" },
      select: { rule: true, confidence: true, fingerprint: true, shape: true, at: true, line: true },
      take: FINDINGS_SHOWN,
    });
    const countFindings = (waived: boolean): Promise<number> =>
      db.finding.count({ where: { decisionId: entry.id, waived } });
    const playbooks = await db.playbook.findMany({
      where: { docKey: entry.document.key, open: true },
      orderBy: { id: "desc" },
      include: WITH_STEPS,
      take: PAGE_SIZE,
    });
    const holdings = await db.holding.findMany({
      where: { documentId, sealed: { not: null } },
      select: { state: true, pipeline: { select: { assistantId: true, index: true, name: true } } },
    });
    const [item] = await findItems(db, assistant, [documentId]);
    const gone: ItemFacts = { id: documentId, state: "gone", digest: "", mine: false };
    const expired = hasExpired(entry, await expiryLine(db));
    const policy = policyOf(await loadStoredPolicy(db), assistant);
    const naming = await loadEntryNaming(db, actor, [entry]);
    return {
      ...toEntryFacts(entry, naming),
      key: entryKey(entry),
      assistant: assistant.name,
      url: naming.isNamed(documentId) ? entry.url : null,
      markers: withoutNoted(entry.markers ?? []),
      updatedOn: entry.updatedOn,
      /** The first few findings. */
      findings,
      findingCount: entry.counts?.findings ?? (await countFindings(false)),
      hasWaived: (await countFindings(true)) > 0,
      counts: entry.counts,
      playbooks: playbooks.map(toPlaybookFacts).map(({ id, at, next }) => ({ id, at, next })),
      hasText: entry.textSentAt !== null && !expired,
      hadText: entry.edits !== null,
      expired,
      /** Why the decision ended. Null while it is in force. */
      ending: entry.ending,
      removal: await removalOf(db, entry, policy),
      item: item ? toItemFacts(item, actor) : gone,
      /** Whether this decision is the document's current queue item. */
      latest: item?.id === entry.id,
      cut: entry.cut,
      screened: entry.screened,
      owner: createRowFinder(policy)(entry.source.name)?.row.owner,
      run: await lastRunOf(db, entry),
      /** What is known of the document now in each of this assistant's indexes that may hold it. */
      indexes: holdings
        .filter(({ pipeline }) => pipeline.assistantId === assistant.id)
        .map(({ state, pipeline }) => ({ state, index: pipeline.index, pipeline: pipeline.name })),
    };
  },
});

/** The last run that made this decision, unless that has been deleted. A partial one may not have read the document. */
async function lastRunOf(db: Db, { pipelineId, sourceId, fromRun, untilRun }: Entry): Promise<RunFacts | null> {
  const run = await db.run.findFirst({
    where: {
      ...{ pipelineId, number: { gte: fromRun, lt: untilRun ?? undefined } },
      OR: [{ number: fromRun }, { partial: false, complete: true, sources: { some: { sourceId, read: { gt: 0 } } } }],
    },
    orderBy: { number: "desc" },
    select: RUN_FACTS,
  });
  return run && toRunFacts(run);
}
