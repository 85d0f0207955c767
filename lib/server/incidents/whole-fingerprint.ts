import { z } from "zod";
import type { Db } from "../db/client.ts";
import { Refusal } from "../errors.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";

const WHOLE_LENGTH = 32;

export const typedFingerprintSchema = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[0-9a-f]{12,32}$/, "must be 12 to 32 hexadecimal characters");

/** Pages and the CLI print only a fingerprint's start. This finds the one that the console knows with that start. */
export async function wholeFingerprint(db: Db, start: string): Promise<string> {
  if (start.length === WHOLE_LENGTH) return start;
  const where = { fingerprint: { gte: start, lte: start.padEnd(WHOLE_LENGTH, "f") } };
  const known = [
    ...(await db.finding.groupBy({ by: ["fingerprint"], where })),
    ...(await db.incident.findMany({ where, select: { fingerprint: true } })),
    ...(await loadStoredPolicy(db)).waivers.filter(({ fingerprint }) => fingerprint.startsWith(start)),
  ];
  const [only, another] = new Set(known.map(({ fingerprint }) => fingerprint));
  if (only && !another) return only;
  const problem = only
    ? "Several fingerprints begin like this"
    : "The console knows no fingerprint that begins like this";
  throw new Refusal("invalid", `${problem}. Give all ${WHOLE_LENGTH} characters, which corpusgate scan --json prints.`);
}
