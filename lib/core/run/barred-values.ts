import type { GateOptions } from "../gate/create-gate.ts";
import { createErasureFinder } from "../personal/erasures.ts";
import { asRunningText } from "../personal/masked-ids.ts";
import { createWaiverFinder } from "../policy/waivers.ts";
import { createPolicyScanner } from "../secrets/create-scanner.ts";
import type { HistoryEntry } from "./purge.ts";

/** Whether an admitted document's id or texts hold a value that the policy now erases, or now calls a secret. */
export function createBarredValueFinder(options: GateOptions): (entry: HistoryEntry, texts: string[]) => boolean {
  const { policy, key } = options;
  const findWaivers = createWaiverFinder(options);
  const findErased = createErasureFinder(policy, key);
  const scanner = policy.secret_rules.length > 0 ? createPolicyScanner(options) : undefined;
  return (entry, given) => {
    const texts = [entry.id, asRunningText(entry.id), ...given];
    if (findErased && texts.some((text) => findErased(text).length > 0)) return true;
    const findings = scanner?.scan(texts.map((text, index) => ({ at: String(index), text }))).findings ?? [];
    return findings.some(({ fingerprint }) => !findWaivers(entry.masked ?? entry)?.has(fingerprint));
  };
}
