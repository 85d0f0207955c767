import type { z } from "zod";
import { loadKey } from "../build/load-key.ts";
import { loadPolicy } from "../build/load-policy.ts";
import { type ConsoleClient, createConsoleClient } from "../client/console-client.ts";
import { type Day, dayOf } from "../core/dates.ts";
import type { GateOptions } from "../core/gate/create-gate.ts";
import { day, line } from "../core/policy/fields.ts";
import { type Policy, sourceNameSchema } from "../core/policy/schema.ts";
import { publicKeySchema, verifyPolicy } from "../core/policy/signature.ts";
import { readText } from "../sources/read-text.ts";
import type { InputSettings } from "../sources/reader.ts";
import type { InputFlags } from "./options.ts";

interface PolicyFlags {
  policy?: string;
  revision?: number;
  publicKey?: string;
}

export interface GateFlags extends PolicyFlags {
  out: string;
  console?: string;
  today?: string;
}

const fieldPath = line(200);

export function parseFlag<T>(name: string, typed: string | undefined, schema: z.ZodType<T>): T | undefined {
  const { data, error } = schema.optional().safeParse(typed);
  if (error) throw new Error(`${name} ${error.issues[0]?.message}`);
  return data;
}

export function chooseDay({ today }: { today?: string }): Day {
  return parseFlag("--today", today, day) ?? dayOf(new Date());
}

export function chooseConsole({ console: url }: { console?: string }): ConsoleClient | undefined {
  return url === undefined ? undefined : createConsoleClient(url, process.env.CORPUSGATE_TOKEN);
}

/** The file if one is given, or else the console's policy if there is a console. */
export async function choosePolicy(flags: PolicyFlags, client: ConsoleClient | undefined): Promise<Policy | undefined> {
  const { policy, revision } = flags;
  const publicKey = parseFlag("--public-key", flags.publicKey, publicKeySchema);
  if (policy === undefined) return client?.policy({ revision, publicKey });
  return publicKey === undefined ? loadPolicy(policy) : verifyPolicy(readText(policy), policy, publicKey).policy;
}

/** The policy, the key and the day, from files or from a console. */
export async function gateSettings(flags: GateFlags): Promise<GateOptions & { client?: ConsoleClient }> {
  if (flags.out.trim() === "") throw new Error("--out must name a folder");
  const today = chooseDay(flags);
  const client = chooseConsole(flags);
  const key = await client?.key();
  const policy = await choosePolicy(flags, client);
  if (!policy) {
    throw new Error("give the policy with --policy FILE (corpusgate init drafts one), or a console with --console URL");
  }
  return { today, policy, key: key ?? loadKey(), client };
}

/** To be spread into the options of `readInput`, `runCheck` or `runPlan`. */
export function inputSettings(flags: InputFlags): InputSettings {
  return {
    source: parseFlag("--source", flags.source, sourceNameSchema),
    format: flags.format,
    fields: {
      source: parseFlag("--source-field", flags.sourceField, fieldPath),
      status: parseFlag("--status-field", flags.statusField, fieldPath),
      markers: parseFlag("--markers-field", flags.markersField, fieldPath),
      id: parseFlag("--id-field", flags.idField, fieldPath),
    },
  };
}
