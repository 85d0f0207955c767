import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { configFolder } from "../build/load-key.ts";
import { InputError } from "../core/errors.ts";
import { sha256 } from "../core/key.ts";
import type { Policy } from "../core/policy/schema.ts";
import { OtherKeyError, publicKeySchema, type VerifiedPolicy, verifyPolicy } from "../core/policy/signature.ts";
import { errorCode } from "../sources/file-errors.ts";
import { readText } from "../sources/read-text.ts";
import { ConsoleError, parseAnswer } from "./request.ts";

const pinSchema = z.object({
  format: z.literal(1),
  console: z.string(),
  /** Oldest first. Only the last may sign; the others are kept so that naming a retired key does not revive it. */
  keys: z.array(publicKeySchema).min(1),
  revision: z.number(),
  /** The signature of the first policy file that this machine was given under this revision. */
  seal: z.string(),
  /**
   * That signature by assistant, since each has its own policy file. If absent, `seal` is the unnamed assistant's.
   */
  seals: z.record(z.string(), z.string()).optional(),
});

const UNNAMED = "";

type Pin = z.output<typeof pinSchema>;

export interface Expected {
  /** A key that this machine has not met replaces its pin. */
  publicKey?: string;
  /** The revision to ask for. By default, the latest. */
  revision?: number;
  /** The name of the token's assistant. */
  assistant?: string;
}

/**
 * Verifies a console's policy against the keys and revision pinned on this machine, and updates the pin. One
 * `recipient` must always get the same file under one revision.
 */
export function acceptPolicy(source: string, address: string, expected: Expected, recipient = UNNAMED): Policy {
  const { publicKey, revision } = expected;
  const file = join(configFolder(), "consoles", `${sha256(address).slice(0, 16)}.json`);
  const stored = readPin(file);
  const pin = publicKey === undefined || stored?.keys.includes(publicKey) ? stored : undefined;
  const { policy, keys, seal } = verifyPulled(source, address, pin?.keys.at(-1) ?? publicKey);
  const gave = `${address}: the console gave revision ${policy.revision}`;

  if (revision !== undefined && policy.revision !== revision) throw new ConsoleError(`${gave}, not ${revision}`);
  if (pin && policy.revision < pin.revision) {
    const ways = `to go back, roll back in the console; if it was restored from a backup, delete ${file}`;
    throw new ConsoleError(`${gave}, which is older than revision ${pin.revision} that this machine has seen; ${ways}`);
  }
  const same = policy.revision === pin?.revision ? pin : undefined;
  const seals = new Map(same && Object.entries(same.seals ?? { [UNNAMED]: same.seal }));
  const seen = seals.get(recipient);
  if (seen === undefined) {
    const known = [...new Set([...(pin?.keys ?? []), ...keys])];
    const noted = { seal: same?.seal ?? seal, seals: Object.fromEntries(seals.set(recipient, seal)) };
    writePin(file, { format: 1, console: address, keys: known, revision: policy.revision, ...noted });
  } else if (seal !== seen) {
    const way = `if it was restored from a backup, delete ${file}`;
    throw new ConsoleError(`${gave}, but not the one that this machine has seen under that number; ${way}`);
  }
  return policy;
}

function verifyPulled(source: string, address: string, trustedKey: string | undefined): VerifiedPolicy {
  try {
    return verifyPolicy(source, `${address}api/v1/policy`, trustedKey);
  } catch (error) {
    if (!(error instanceof OtherKeyError)) throw error;
    throw new ConsoleError(`${error.message}; if that is expected, give --public-key the key on the Revisions page`);
  }
}

function readPin(file: string): Pin | undefined {
  if (!existsSync(file)) return undefined;
  const pin = parseAnswer(readText(file), pinSchema);
  if (!pin) throw new InputError({ file }, "is not a console's pinned key; delete it, and run with --public-key");
  return pin;
}

function writePin(file: string, pin: Pin): void {
  const draft = `${file}.${randomUUID()}`;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(draft, `${JSON.stringify(pin, null, 2)}\n`, { flush: true });
    renameSync(draft, file);
  } catch (error) {
    throw new InputError({ file }, `the console's key cannot be pinned (${errorCode(error)}); make this writable`);
  }
}
