import { dayOf } from "../../core/dates.ts";
import type { WorkspaceKey } from "../../core/key.ts";
import { createEraser } from "../../core/personal/erasures.ts";
import type { Policy } from "../../core/policy/schema.ts";
import { createPolicyScanner } from "../../core/secrets/create-scanner.ts";
import type { Scan, Scanner } from "../../core/secrets/types.ts";
import type { Db } from "../db/client.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadStoredKey } from "./load-workspace.ts";

/** What is needed to screen text under the policy in force. */
export interface Scanning {
  key: WorkspaceKey;
  policy: Policy;
  /** Has the built-in rules and the policy's. */
  scanner: Scanner;
  scan(text: string): Scan;
  /** Masks the values that the policy erases. */
  erase(text: string): string;
}

export async function loadScanning(db: Db): Promise<Scanning> {
  const [key, policy] = [await loadStoredKey(db), await loadStoredPolicy(db)];
  const scanner = createPolicyScanner({ policy, key, today: dayOf(new Date()) });
  const scan = (text: string): Scan => scanner.scan([{ at: "text", text }]);
  return { key, policy, scanner, scan, erase: createEraser(policy, key) };
}
