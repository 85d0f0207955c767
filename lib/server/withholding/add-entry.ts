import { line } from "../../core/policy/fields.ts";
import { createEntryFinder, type PolicyEdit, policyEditSchema } from "../../core/policy/edits.ts";
import type { BlockedAuthor, WithheldPost } from "../../core/policy/schema.ts";
import type { Actor } from "../auth/actor.ts";
import { openChange, type OpenedChange } from "../changes/open-change.ts";
import type { Db } from "../db/client.ts";
import { Refusal } from "../errors.ts";
import { parseInput } from "../operation/parse-input.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";

export const reasonSchema = line(500).optional();

const DUPLICATE_MESSAGES = {
  withheld_posts: "The policy already withholds this post.",
  blocked_authors: "The policy already blocks this author.",
};

/** Adds one withheld post or blocked author. That only tightens the policy, so it makes a revision at once. */
export async function addEntry(
  tx: Db,
  actor: Actor,
  section: keyof typeof DUPLICATE_MESSAGES,
  entry: BlockedAuthor | WithheldPost,
): Promise<OpenedChange> {
  const edit = parseInput(policyEditSchema, { section, before: null, after: entry }) as PolicyEdit;
  if (createEntryFinder(await loadStoredPolicy(tx))(edit)) throw new Refusal("conflict", DUPLICATE_MESSAGES[section]);
  return openChange(tx, actor, { edits: [edit], reason: entry.reason });
}
