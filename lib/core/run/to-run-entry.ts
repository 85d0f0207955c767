import { isDeniedSource, isExclusion } from "../gate/reasons.ts";
import type { Verdict } from "../gate/verdict.ts";
import { fitEntry } from "./fit-entry.ts";
import type { RunEntry } from "./run-entry.ts";

/** What a console may learn of one document: of a refused or unlisted source nothing, as the report has its counts. */
export function toRunEntry(verdict: Verdict): RunEntry | undefined {
  const { facts, hold, admitted, findings, waived, disclosure, heldTextHash, writtenHash, hygiene } = verdict;
  if (isDeniedSource(hold?.reason)) return undefined;
  const { source, id, status, markers, updatedOn } = facts;
  if (isExclusion(hold?.reason) || status === "restricted" || status === "deleted") {
    return { source, id, hold, findings: [], disclosure: {} };
  }
  const contentHash = admitted?.receipt.content_hash;
  const entry = {
    source,
    id,
    facts: { status, markers, updatedOn },
    hold,
    contentHash,
    sealedHash: heldTextHash,
    writtenHash,
    findings,
    waived,
    disclosure,
    hygiene,
    personalData: verdict.personalData,
    erased: verdict.erased,
  };
  return fitEntry(entry);
}
