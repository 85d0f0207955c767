import { isWildcard, sourceKey } from "../../core/policy/source-names.ts";
import type { Db } from "../db/client.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";

/** Every source that has a row, or that a run or a survey has seen. */
export async function sourceNames(db: Db): Promise<string[]> {
  const select = { name: true };
  const met = [...(await db.survey.findMany({ select })), ...(await db.source.findMany({ select }))];
  const listed = Object.keys((await loadStoredPolicy(db)).sources).filter((name) => !isWildcard(name));
  const names = [...met.map(({ name }) => name), ...listed];
  return [...new Map(names.map((name) => [sourceKey(name), name])).values()].sort();
}
