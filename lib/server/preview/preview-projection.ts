import { dayOf } from "../../core/dates.ts";
import type { Draft } from "../../core/gate/draft.ts";
import { policyEditSchema } from "../../core/policy/edits.ts";
import { same } from "../../core/policy/same.ts";
import { total } from "../../core/review/counts.ts";
import { PREVIEW_WEIGHT, textPage } from "../../core/review/text-page.ts";
import { isTrusted } from "../../core/trust/types.ts";
import { policyOf } from "../assistants/assistant-of.ts";
import { policyAfter } from "../changes/change-rules.ts";
import { Refusal } from "../errors.ts";
import { reasonIn } from "../ledger/outcomes.ts";
import { defineQuery } from "../operation/define.ts";
import { auditReading, readingOf } from "../quarantine/get-raw-text.ts";
import { entryInputSchema, loadEntry, requireText } from "../quarantine/load-entry.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";
import { createReplay } from "./replay-stored.ts";

/** The posts of a document that one edit to the policy in force would project differently. */
export const previewProjection = defineQuery({
  permission: "raw-text:read",
  input: entryInputSchema.extend({ edit: policyEditSchema }),
  async run({ db, actor, input }) {
    const entry = await loadEntry(db, actor, input);
    const text = await requireText(db, entry);
    const { id, outcome, assistantId, cut } = entry;
    if (reasonIn(outcome)) throw new Refusal("conflict", "This document was held, so it has no projection.");

    const findings = await db.finding.findMany({ where: { decisionId: id, waived: false } });
    const assistant = await db.assistant.findFirstOrThrow({ where: { id: assistantId } });
    const policy = await loadStoredPolicy(db);
    const options = { key: await loadStoredKey(db), today: dayOf(new Date()) };
    const stored = { source: entry.source.name, id: entry.document.docId, url: entry.url ?? undefined, text, findings };
    const after = createReplay({ ...options, policy: policyOf(policyAfter(policy, [input.edit]), assistant) })(stored);
    const before = createReplay({ ...options, policy: policyOf(policy, assistant) })(stored);
    const changed = after.posts.filter((post, index) => JSON.stringify(post) !== JSON.stringify(before.posts[index]));
    const trustChanges = after.posts.some(
      ({ authorTrust }, index) => isTrusted(authorTrust) !== isTrusted(before.posts[index]?.authorTrust ?? authorTrust),
    );
    const keysOf = ({ row }: Draft): unknown[] => [row?.personal_data, row?.keep_personal_data];
    const signals = after.trust?.contentTrust.signals ?? [];
    return {
      ...readingOf(entry),
      /** The first page of the changed posts. */
      changed: textPage({ posts: changed, signals }, { weight: PREVIEW_WEIGHT }),
      count: changed.length,
      /** The console has only a part of the document, so more may change. */
      cut,
      /** The stored text is masked already, so the preview cannot show the masks that a run would make. */
      masksMayDiffer: (trustChanges && total(entry.personalData ?? {}) > 0) || !same(keysOf(before), keysOf(after)),
      /** Why hygiene would then drop it. */
      drop: cut || before.hold ? undefined : after.hold?.detail,
      /** A secret in a stranger's post withholds that post; in a trusted one it holds the document. */
      wouldBeHeld: changed.some(
        ({ at, authorTrust }) => isTrusted(authorTrust) && findings.some((one) => one.at === at),
      ),
    };
  },
  audit: auditReading,
});
