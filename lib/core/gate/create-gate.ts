import type { Document } from "../document.ts";
import { keyedContentHash } from "../incidents/keyed-content-hash.ts";
import { forAssistant } from "../policy/assistants.ts";
import { createWaiverFinder } from "../policy/waivers.ts";
import { createPolicyScanner } from "../secrets/create-scanner.ts";
import type { Scanner } from "../secrets/types.ts";
import { type Draft, runStages, type ScannedDraft, type Stage, textOf } from "./draft.ts";
import type { GateOptions } from "./gate-options.ts";
import { isSecretReason } from "./reasons.ts";
import { stripBoilerplate } from "./stages/boilerplate.ts";
import { addPrintedText, removeHiddenText } from "./stages/hidden-text.ts";
import { distrustReceipt, readReceipt } from "./stages/mirror-receipt.ts";
import { holdEmptyPage } from "./stages/no-text.ts";
import {
  addPersonalScanner,
  excludeByMaskedId,
  holdPersonalData,
  maskAfterEdits,
  maskPersonalData,
} from "./stages/personal-data.ts";
import { projectStrangersText } from "./stages/projection.ts";
import { checkQuality } from "./stages/quality.ts";
import { checkRow } from "./stages/row.ts";
import { holdOwnSecrets, holdUnopenedFiles, ownFindingsOf, scanForSecrets } from "./stages/secrets.ts";
import { repairUnicode } from "./stages/well-formed.ts";
import type { Verdict } from "./verdict.ts";
import { contentHashOf, toVerdict } from "./verdicts.ts";
import { applyWaivers, type StageRunner, runIgnoring } from "./waive.ts";

export type { GateOptions };

export interface Gate {
  /**
   * Decides on one document, without side effects. The gate cannot open files, so it holds a document with a base64
   * data URI unless a pipeline has scanned that and filled in `attachments`.
   */
  decide(document: Document): Verdict;
  /** The same for each of several documents, in less time. */
  decideAll(documents: Document[]): Verdict[];
}

/** The decision, in order. The first stage that holds a document gives the reason. */
const STAGES: ((options: GateOptions, scanner: Scanner) => Stage)[] = [
  repairUnicode,
  addPersonalScanner,
  checkRow,

  readReceipt,
  addPrintedText,
  scanForSecrets,
  distrustReceipt,
  maskPersonalData,
  excludeByMaskedId,

  // These stages only edit text. Each sees what the previous one left.
  removeHiddenText,
  stripBoilerplate,
  projectStrangersText,
  maskAfterEdits,

  holdOwnSecrets,
  holdUnopenedFiles,
  holdPersonalData,
  holdEmptyPage,
  checkQuality,
];

export function createGate(given: GateOptions): Gate {
  const options = forAssistant(given);
  const { policy, key } = options;
  const scanner = createPolicyScanner(options);
  const stages = STAGES.map((create) => create(options, scanner));
  const findWaivers = createWaiverFinder(options);

  const run: StageRunner = (document, using) => runStages(stages, [document], using)[0] as Draft;

  function conclude(document: Document, strict: Draft): Verdict {
    const found = toVerdict(strict, policy);
    if (found.findings.length === 0) return found;

    const waivers = findWaivers(found.facts) ?? new Set<string>();
    const verdict = applyWaivers(document, found, waivers, { run, scanner, policy });
    if (!isSecretReason(verdict.hold?.reason)) return verdict;

    // To learn what would have entered, run the stages again as if the organization's own secrets were waived.
    const own = ownFindingsOf(strict as ScannedDraft).map(({ fingerprint }) => fingerprint);
    const text = textOf(runIgnoring(document, new Set([...waivers, ...own]), { run, scanner }));
    return { ...verdict, heldTextHash: keyedContentHash(contentHashOf(text), key) };
  }

  return {
    decide: (document) => conclude(document, run(document, scanner)),
    decideAll: (documents) =>
      runStages(stages, documents, scanner).map((draft, index) => conclude(documents[index] as Document, draft)),
  };
}
