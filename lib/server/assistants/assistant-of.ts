import { z } from "zod";
import { assistantNames, flatPolicy, writtenPolicy } from "../../core/policy/assistants.ts";
import type { Policy } from "../../core/policy/schema.ts";
import type { Actor } from "../auth/actor.ts";
import type { Db } from "../db/client.ts";
import type { Assistant } from "../db/generated/client.ts";
import { found, Refusal } from "../errors.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";

/** The assistant of a policy that names none. */
export const FIRST_ASSISTANT = 1;

/** The `assistant` field of every operation that is about one assistant. */
export const assistantInput = z.string().max(64).optional();

/** The assistant that an operation is about: a token's own, or the one that a person names, or else the first. */
export async function assistantOf(db: Db, actor: Actor, named?: string): Promise<Assistant> {
  if (actor.assistantId !== undefined) {
    const own = await db.assistant.findFirstOrThrow({ where: { id: actor.assistantId } });
    if (await isDiscontinued(db, own)) {
      throw new Refusal(
        "conflict",
        "This token was made before the policy named its assistants, and belongs to none of them. Create a token for one of them on the Tokens page.",
      );
    }
    if (named !== undefined && named !== own.name) {
      const holder = own.name === null ? "an assistant that has no name" : `the assistant ${own.name}`;
      throw new Refusal("forbidden", `This token belongs to ${holder}.`);
    }
    return own;
  }
  if (named !== undefined) return found(await db.assistant.findFirst({ where: { name: named } }), "assistant");
  const [first] = await assistantsInForce(db);
  return found(first ?? null, "assistant");
}

/** Whether the policy names assistants, of which none took the place of the unnamed one. */
async function isDiscontinued(db: Db, { id, name }: Assistant): Promise<boolean> {
  if (id !== FIRST_ASSISTANT || name !== null || (await db.assistant.count()) === 1) return false;
  return (await loadStoredPolicy(db)).assistants !== undefined;
}

/** Finds the assistant that something is made for, such as a token. If there are several, it must be named. */
export async function requireAssistant(db: Db, named: string | undefined): Promise<Assistant> {
  const all = await assistantsInForce(db);
  const chosen = named === undefined && all.length === 1 ? all[0] : all.find(({ name }) => name === named);
  if (chosen) return chosen;
  const names = assistantNames(await loadStoredPolicy(db));
  const fix = names.length > 0 ? `must be one of ${names.join(", ")}` : "the policy names none, so leave it out";
  throw new Refusal("invalid", `Assistant: ${fix}.`);
}

/** The assistants of the policy in force, oldest first. */
export async function assistantsInForce(db: Db): Promise<Assistant[]> {
  const names = assistantNames(await loadStoredPolicy(db));
  const where = names.length > 0 ? { name: { in: names } } : { id: FIRST_ASSISTANT };
  return db.assistant.findMany({ where, orderBy: { id: "asc" } });
}

/** An assistant's flat part of the workspace's policy. One that the policy does not have is allowed no source. */
export function policyOf(policy: Policy, { id, name }: Assistant): Policy {
  return id === FIRST_ASSISTANT && !policy.assistants ? policy : flatPolicy(policy, name ?? "");
}

/** `policyOf` with its rows as they are written, for an edit to start from. */
export function writtenPolicyOf(policy: Policy, { id, name }: Assistant): Policy {
  return id === FIRST_ASSISTANT && !policy.assistants ? policy : writtenPolicy(policy, name ?? "");
}

/** The flat policy in force for the assistant that an operation is about. */
export async function loadPolicyOf(db: Db, actor: Actor, named?: string): Promise<Policy> {
  return policyOf(await loadStoredPolicy(db), await assistantOf(db, actor, named));
}
