import { SECTION_LABELS } from "../../core/policy/describe.ts";
import type { PolicyEdit } from "../../core/policy/edits.ts";
import type { Finding } from "../../core/secrets/types.ts";
import type { Db } from "../db/client.ts";
import { Refusal } from "../errors.ts";
import { findFingerprintedValues, KNOWN_VALUE } from "./known-values.ts";
import { loadScanning } from "./load-scanning.ts";

// `screenInput` screens what people type. These helpers serve it, and screen text that comes another way: from a file,
// an old revision, a gate or an identity provider.

export function secretRefusal(what: string, { rule }: Pick<Finding, "rule">): Refusal {
  return new Refusal("invalid", `${what} holds a secret (${rule}), so nothing was saved. Take it out.`);
}

/** Returns a function that masks secrets and erased values, for use on many texts. */
export async function secretMasker(db: Db): Promise<(text: string) => string> {
  const { scan, erase } = await loadScanning(db);
  return (text) => erase(scan(text).mask(text));
}

export async function maskSecrets(db: Db, text: string): Promise<string> {
  return (await secretMasker(db))(text);
}

/**
 * Refuses edits that would bring a secret into the policy. Text that a row has already is left alone, so that such a
 * row can still be tightened, corrected or removed.
 */
export async function refuseSecretsIn(db: Db, edits: PolicyEdit[]): Promise<void> {
  const { scan, key, policy } = await loadScanning(db);
  const known = await findFingerprintedValues(db, { key, policy }, edits.flatMap(addedTexts));
  for (const edit of edits) {
    const added = addedTexts(edit);
    const [finding] = added.flatMap((text) => scan(text).findings);
    if (!finding && !added.some(known.refuses)) continue;
    const row = edit.section === "sources" && edit.after && known.mask(scan(edit.after.name).mask(edit.after.name));
    throw secretRefusal(
      row ? `The row of ${row}` : `An entry under ${SECTION_LABELS[edit.section]}`,
      finding ?? KNOWN_VALUE,
    );
  }
}

function addedTexts({ before, after }: PolicyEdit): string[] {
  const kept = new Set(textsOf(before));
  return textsOf(after).filter((text) => !kept.has(text));
}

/** Every text and key in a value. */
function textsOf(value: unknown): string[] {
  if (typeof value === "string") return [value];
  if (typeof value !== "object" || value === null) return [];
  return (Array.isArray(value) ? value : Object.entries(value)).flatMap(textsOf);
}
