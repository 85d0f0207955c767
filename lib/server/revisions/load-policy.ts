import { wholeNumber } from "../../core/policy/fields.ts";
import { type Policy, policyFileSchema } from "../../core/policy/schema.ts";
import type { Db } from "../db/client.ts";
import { found } from "../errors.ts";

export const revisionSchema = wholeNumber(0, 2 ** 31 - 1);

export async function latestRevision(db: Db): Promise<number> {
  return (await db.revision.aggregate({ _max: { number: true } }))._max.number ?? 0;
}

/**
 * A cache: nearly every request needs the policy, and validating a large one takes longer than the rest of most
 * requests.
 */
const parsed = new Map<string, Policy>();
const MAX_PARSED = 4;

/** The policy of a revision, or else the one in force. It is shared between requests, and so frozen. */
export async function loadStoredPolicy(db: Db, number?: number): Promise<Policy> {
  const revision = await db.revision.findFirst({
    where: { number },
    orderBy: { number: "desc" },
    select: { json: true },
  });
  const { json } = found(revision, "revision");
  const policy = parsed.get(json) ?? freeze(policyFileSchema.parse(JSON.parse(json)));
  if (!parsed.has(json) && parsed.size === MAX_PARSED) parsed.clear();
  parsed.set(json, policy);
  return policy;
}

function freeze<T>(value: T): T {
  if (typeof value === "object" && value !== null) Object.values(value).forEach(freeze);
  return Object.freeze(value);
}
