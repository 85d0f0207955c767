// A mirror file with a valid receipt was projected by its sync, and enters as it stands.
// Without one it is projected whole. The claim to be a thread never loosens a rule: see `ownFindings`.
import { keyedLines } from "../../json-strings.ts";
import { claimsToBeThread, createReceiptCheck } from "../../trust/mirror-file.ts";
import type { Draft, Stage } from "../draft.ts";
import type { GateOptions } from "../gate-options.ts";

/** Takes the receipt, and the trust that it vouches for, out of the metadata. */
export function readReceipt(options: GateOptions): Stage<Draft> {
  const check = createReceiptCheck(options);
  return ({ document }) => {
    if (!claimsToBeThread(document)) return undefined;
    const { receipt = null, authorTrust = null, contentTrust = null, ...metadata } = document.metadata;
    const { fault, withheldFor, matchedPlaces } = check(document);
    if (!fault) {
      const trust = { authorTrust, contentTrust } as unknown as Draft["trust"];
      return { document: { ...document, metadata }, mirror: "verified", trust, matchedPlaces };
    }
    // These fields do not enter the index, but must be scanned: anyone may have typed a secret there.
    const claims = { at: "receipt", text: keyedLines({ receipt, authorTrust, contentTrust }) };
    const unseen = [...(document.unseen ?? []), claims];
    return { document: { ...document, metadata, unseen }, mirror: fault, withheldFor };
  };
}

/** A receipt does not cover a secret that the sync did not find. */
export function distrustReceipt(): Stage {
  return ({ mirror, findings }) =>
    mirror === "verified" && findings.length > 0 ? { mirror: "secret", trust: undefined } : undefined;
}
