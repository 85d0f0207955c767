import { cpSync, existsSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { assistantPolicy, readPolicy } from "../build/choose-policy.ts";
import { HistoryLayouts } from "../build/history-parts.ts";
import { loadKey } from "../build/load-key.ts";
import { writeRows } from "../build/rows-file.ts";
import { type ConsoleClient, createConsoleClient } from "../client/console-client.ts";
import { dayOf } from "../core/dates.ts";
import type { GateOptions } from "../core/gate/create-gate.ts";
import type { Policy } from "../core/policy/schema.ts";
import { publicKeySchema } from "../core/policy/signature.ts";
import { sourceKey } from "../core/policy/source-names.ts";
import type { SyncConfig } from "./config.ts";
import { credential } from "./credential.ts";
import type { StoredDocument } from "./destinations/destination.ts";
import { type DestinationSettings, openDestination } from "./destinations/kinds.ts";
import { dryConsole, dryDestination } from "./dry-run.ts";
import { type Documents, nameKey } from "./ledger.ts";
import { rememberPlace } from "./places.ts";
import type { SyncRun, Target } from "./run.ts";
import { historyName } from "./state.ts";
import { SyncError } from "./sync-error.ts";

interface Rules extends Pick<GateOptions, "policy" | "key"> {
  assistantName: string | undefined;
  client?: ConsoleClient;
}

export const dryRunFolder = ({ state }: SyncConfig): string => join(state, "dry-run-copy");

export function publicKeyOf({ public_key: given }: SyncConfig): string | undefined {
  const { data, error } = publicKeySchema.optional().safeParse(given ?? process.env.CORPUSGATE_PUBLIC_KEY);
  if (error) throw new SyncError(`CORPUSGATE_PUBLIC_KEY ${error.issues[0]?.message}`);
  return data;
}

/** Undefined where a console has the policy. */
export function readPolicyFile(config: SyncConfig): Policy | undefined {
  return readPolicy(config.policy, publicKeyOf(config));
}

export const tokenVariable = (settings: DestinationSettings): string =>
  settings.console_token_env ?? "CORPUSGATE_TOKEN";

async function rulesOf(
  config: SyncConfig,
  name: string,
  settings: DestinationSettings,
  whole?: Policy,
): Promise<Rules> {
  const [{ assistant }, variable] = [settings, tokenVariable(settings)];
  const client = config.console === undefined ? undefined : createConsoleClient(config.console, credential(variable));
  const key = await client?.key();
  const refuse = (problem: string): Error => config.errorAt(["destinations", name, "assistant"], problem);
  const choice = { whole, client, tokenVariable: variable, assistant, publicKey: publicKeyOf(config), refuse };
  const { policy, assistantName } = await assistantPolicy(choice);
  if (!policy) throw config.errorAt(["policy"], "is required");
  return { policy, assistantName, key: key ?? loadKey(), client };
}

/** Verifies the policy, and lists what the destination holds. `whole` is the policy of the file, if there is one. */
export async function openTarget(
  run: SyncRun,
  name: string,
  settings: DestinationSettings,
  whole?: Policy,
): Promise<Target> {
  const { config, dryRun, share, signal } = run;
  if (config.destinationErrors.has(name)) throw config.destinationErrors.get(name);
  const { client: real, ...rules } = await rulesOf(config, name, settings, whole);

  const folder = historyName(name, rules.assistantName);
  const kept = join(config.state, "destinations", folder);
  const out = dryRun || share ? join(share?.folder ?? dryRunFolder(config), folder) : kept;
  let client = real && dryRun ? dryConsole(real) : real;
  if (real && share) {
    const index = share.index(real.index(name, rules.key), { kept, name: folder, key: rules.key });
    client = { key: () => Promise.resolve(rules.key), index: () => index };
  }
  if (dryRun && existsSync(kept)) {
    const filter = (path: string): boolean => basename(path) !== ".corpusgate.lock";
    cpSync(kept, out, { recursive: true, verbatimSymlinks: true, filter });
  }
  const reports = dryRun || share ? undefined : join(config.state, "last-reports", name);
  if (reports && !run.sources) rmSync(reports, { recursive: true, force: true });

  const onWait = (seconds: number): void => run.onWait(name, seconds);
  const context = { name, source: share?.spellings?.[0], resolvePath: config.resolvePath, credential, signal, onWait };
  const opened = await openDestination(settings, context);
  const stored: Target["stored"] = new Map();
  try {
    for (const source of share?.spellings ?? [undefined]) {
      for await (const one of opened.list(source)) storedOf(stored, one.source).set(nameKey(one), one);
    }
    if (!dryRun && !share?.spellings) rememberPlace(config, name);
  } catch (error) {
    await opened.close();
    throw error;
  }
  // `removeBarred` applies the policy to the whole history first. A shared runner's job has only one source's history.
  const layouts = share ? undefined : new HistoryLayouts();
  return {
    name,
    destination: dryRun ? dryDestination(opened) : opened,
    build: {
      ...rules,
      out,
      layouts,
      rows: writeRows(rules),
      today: dayOf(new Date()),
      ignore: config.ownFolders,
      reuse: config.reuse,
      remote: client?.index(name, rules.key),
    },
    ledger: { console: client, index: name, owner: { assistant: rules.assistantName }, layouts },
    stored,
    reports,
  };
}

export function storedOf(stored: Target["stored"], source: string): Documents<StoredDocument> {
  const documents = stored.get(sourceKey(source)) ?? new Map<string, StoredDocument>();
  stored.set(sourceKey(source), documents);
  return documents;
}
