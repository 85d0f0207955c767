import type { Db } from "../db/client.ts";
import { Refusal } from "../errors.ts";

export async function requireVersion(db: Db, name: string, version: string | null): Promise<void> {
  const index = await db.index.findUnique({ where: { name } });
  if ((index?.historyId ?? null) !== version) throw changedMeanwhile();
}

export function changedMeanwhile(): Refusal {
  return new Refusal("conflict", "Another run has changed this index's history meanwhile.");
}
