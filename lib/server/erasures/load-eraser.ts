import { createEraser } from "../../core/personal/erasures.ts";
import type { Db } from "../db/client.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";

/** Masks the values that the policy in force erases. */
export async function loadEraser(db: Db): Promise<(text: string) => string> {
  return createEraser(await loadStoredPolicy(db), await loadStoredKey(db));
}
