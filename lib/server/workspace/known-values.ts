import { fingerprintOf } from "../../core/secrets/create-scanner.ts";
import { secretMarker } from "../../core/secrets/marker.ts";
import { possibleValues } from "../../core/secrets/possible-values.ts";
import { inChunks } from "../db/bulk.ts";
import type { Db } from "../db/client.ts";
import type { Scanning } from "./load-scanning.ts";

/** Takes the place of a rule's name in a marker or a refusal. */
export const KNOWN_VALUE = { rule: "known-value" };

export interface KnownValues {
  mask(text: string): string;
  /**
   * Whether a text holds a known value. Values that only outsiders have posted do not count, or they could keep any
   * name off the denylist.
   */
  refuses(text: string): boolean;
}

/**
 * Finds the values in `texts` that have the fingerprint of a finding, an incident or a waiver, such as a bare password,
 * which no rule would find. The cost depends on the texts, and not on how many findings there are.
 */
export async function findFingerprintedValues(
  db: Db,
  { key, policy }: Pick<Scanning, "key" | "policy">,
  texts: string[],
): Promise<KnownValues> {
  const { waivers, sources } = policy;
  // A source's name is stored already, and its row must stay editable even if it is also someone's password.
  const possible = [...possibleValues(texts)].filter((value) => !Object.hasOwn(sources, value));
  const values = new Map(possible.map((value) => [fingerprintOf(value, key), value]));

  // The texts may bring a fingerprint along with its value, as those of a new incident do.
  const ours = new Set<string | null>(texts.map((text) => text.trim().toLowerCase()));
  for (const { fingerprint } of waivers) ours.add(fingerprint);
  const outsiders = new Set<string>();
  for (const chunk of inChunks([...values.keys()])) {
    const where = { fingerprint: { in: chunk } };
    for (const one of await db.incident.findMany({ where, select: { fingerprint: true } })) ours.add(one.fingerprint);
    for (const one of await db.finding.groupBy({ by: ["fingerprint", "ours"], where })) {
      (one.ours ? ours : outsiders).add(one.fingerprint);
    }
  }

  const known = [...values]
    .filter(([fingerprint]) => ours.has(fingerprint) || outsiders.has(fingerprint))
    .map(([fingerprint, value]) => ({ value, isOurs: ours.has(fingerprint) }))
    .sort((a, b) => b.value.length - a.value.length);
  return {
    mask: (text) => known.reduce((rest, { value }) => rest.replaceAll(value, secretMarker(KNOWN_VALUE.rule)), text),
    refuses: (text) => known.some(({ value, isOurs }) => isOurs && text.includes(value)),
  };
}
