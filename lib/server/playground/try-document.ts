import { z } from "zod";
import { gateDocument } from "../../build/gate-batch.ts";
import { maskError } from "../../build/mask-error.ts";
import { type Day, dayOf } from "../../core/dates.ts";
import type { Document } from "../../core/document.ts";
import { createFloorOf } from "../../core/hygiene/near-duplicates/terms.ts";
import { createRowFinder } from "../../core/policy/find-row.ts";
import { hygieneOf } from "../../core/policy/hygiene.ts";
import { type Policy, sourceNameSchema } from "../../core/policy/schema.ts";
import { type Rename, renameInRow } from "../../core/policy/listed-ids.ts";
import { countEdits } from "../../core/review/counts.ts";
import { showingOf } from "../../core/run/run-entry.ts";
import { withShownIds } from "../policy/shown-ids.ts";
import { assistantInput, loadPolicyOf } from "../assistants/assistant-of.ts";
import { defineQuery } from "../operation/define.ts";
import type { EntryFacts } from "../quarantine/entry-facts.ts";
import { reviewTextOf, signalsOf } from "../runs/review-text.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";
import { hasOwnId, type Placing, readPasted } from "./read-pasted.ts";

export const MAX_PASTED_CHARACTERS = 200_000;

/** A query without an audit entry: nothing of what is pasted is stored or logged. */
export const tryDocument = defineQuery({
  permission: "console:use",
  input: z.object({
    text: z
      .string()
      .max(MAX_PASTED_CHARACTERS, `must be at most ${MAX_PASTED_CHARACTERS.toLocaleString("en")} characters`)
      .regex(/\S/, "must not be empty"),
    source: sourceNameSchema.optional(),
    id: z.string().trim().normalize("NFC").min(1).max(2000).optional(),
    assistant: assistantInput,
  }),
  async run({ db, actor, input }) {
    const today = dayOf(new Date());
    const policy = await loadPolicyOf(db, actor, input.assistant);
    const key = await loadStoredKey(db);
    const document = read(input.text, input, today);
    const { verdict, failures } = await gateDocument(document, {
      policy: hasOwnId(document) ? policy : withoutInclusions(policy),
      today,
      key,
    });

    const { source, id: docId, status } = verdict.facts;
    const facts: EntryFacts = {
      ...{ source, docId, status },
      outcome: showingOf(verdict),
      hold: verdict.hold,
      edits: countEdits(verdict.disclosure.posts),
      personalData: verdict.personalData,
      signals: signalsOf(verdict),
    };
    return {
      facts,
      failures,
      ...(await withShownIds(db, actor, (rename) => uncheckedOf(document, policy, rename))),
      text: reviewTextOf(verdict),
      // Without fingerprints, which would let anyone test guesses against the findings of a run.
      findings: verdict.findings.map(({ rule, confidence, at, line }) => ({ rule, confidence, at, line })),
      revision: policy.revision,
    };
  },
});

/** Drops `include` from every row, since a pasted page without an id would match none of its patterns. */
function withoutInclusions(policy: Policy): Policy {
  const rows = Object.entries(policy.sources).map(([name, row]) => [name, { ...row, include: undefined }]);
  return { ...policy, sources: Object.fromEntries(rows) };
}

/** What a run would check, and one pasted document cannot show. */
function uncheckedOf(
  document: Document,
  policy: Policy,
  rename: Rename,
): { untriedExclusions: string[]; mayBeDuplicate: boolean } {
  const row = createRowFinder(policy)(document.source)?.row;
  const { include, exclude = [] } = row ? renameInRow(row, document.source, rename) : {};
  const allOthers = include ? [`all but ${include.join(" and ")}`] : [];
  return {
    untriedExclusions: hasOwnId(document) ? [] : [...exclude, ...allOthers],
    mayBeDuplicate: createFloorOf(hygieneOf(policy, row))(document.id) !== undefined,
  };
}

function read(text: string, placing: Placing, today: Day): Document {
  try {
    return readPasted(text, placing, today);
  } catch (error) {
    throw maskError(error);
  }
}
