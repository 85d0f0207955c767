import { randomUUID } from "node:crypto";
import { readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { loadKey } from "../../build/load-key.ts";
import { loadPolicy } from "../../build/load-policy.ts";
import { type FoundValue, readFindings } from "../../build/read-findings.ts";
import { addDays, type Day } from "../../core/dates.ts";
import { InputError } from "../../core/errors.ts";
import { workspaceKey } from "../../core/key.ts";
import { plural } from "../../core/plural.ts";
import { addWaivers } from "../../core/policy/add-waivers.ts";
import { chooseAssistant } from "../../core/policy/assistants.ts";
import { day } from "../../core/policy/fields.ts";
import { type Policy, type Waiver, waiverSchema } from "../../core/policy/schema.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import { DEFAULT_WAIVER_DAYS, isInForce, waiverKey } from "../../core/policy/waivers.ts";
import { createPolicyScanner } from "../../core/secrets/create-scanner.ts";
import { fileError } from "../../sources/file-errors.ts";
import { print } from "../output.ts";
import { chooseDay, parseFlag } from "../settings.ts";

export interface WaiveFlags {
  policy: string;
  assistant?: string;
  reason: string;
  out?: string;
  source?: string;
  document?: string;
  all?: boolean;
  expires?: string;
  today?: string;
}

const SHOWN_DOCUMENTS = 5;

export async function waive(typed: string, flags: WaiveFlags): Promise<void> {
  const today = chooseDay(flags);
  const expires = parseFlag("--expires", flags.expires, day) ?? addDays(today, DEFAULT_WAIVER_DAYS);
  if (!isInForce({ expires }, today)) throw new Error("--expires must not be in the past");
  const reason = parseFlag("--reason", flags.reason, waiverSchema.shape.reason) ?? "";
  const policy = loadPolicy(flags.policy);
  if (flags.assistant !== undefined) chooseAssistant(policy, flags.assistant, flags.policy);
  const found = await choose(typed.trim().toLowerCase(), flags);
  const waivers = found.map((value) => waiverSchema.parse({ ...value, reason, expires }));
  requireNoSecret(waivers, policy, today);
  requireOneKey(
    waivers,
    policy.waivers.filter((waiver) => isInForce(waiver, today)),
    flags.policy,
  );
  editFile(flags.policy, (source) => addWaivers(source, waivers, flags.policy));
  for (const { source, document } of waivers) print(`Waived until ${expires} in ${source}: ${document}`);
  print(`Wrote ${plural(waivers.length, "waiver")} to ${flags.policy}.`);
}

async function choose(start: string, { out, source, document, all }: WaiveFlags): Promise<FoundValue[]> {
  if (!/^[0-9a-f]{8,32}$/.test(start))
    throw new Error("give the finding's fingerprint as check printed it, never its value");
  if (out === undefined) {
    if (source && document && start.length === 32)
      return [{ source, document, fingerprint: start, key_id: loadKey().id }];
    throw new Error("give the check's output folder with --out, or the whole fingerprint with --source and --document");
  }
  const found = (await readFindings(out, start)).filter(
    (one) => sourceKey(one.source) === sourceKey(source ?? one.source) && one.document === (document ?? one.document),
  );
  if (found.length === 0) {
    throw new InputError({ file: out }, `the last check has no such finding${source || document ? " there" : ""}`);
  }
  if (new Set(found.map(({ fingerprint }) => fingerprint)).size > 1) {
    throw new Error("several fingerprints begin like this; give more of it");
  }
  if (found.length === 1 || all) return found;
  const names = found.slice(0, SHOWN_DOCUMENTS).map((one) => `${one.source}: ${one.document}`);
  throw new Error(
    `this value is in ${plural(found.length, "document")}, such as ${names.join(", ")}; choose one with --source and --document, or give --all`,
  );
}

function requireNoSecret(waivers: Waiver[], policy: Policy, today: Day): void {
  const scanner = createPolicyScanner({ policy, key: workspaceKey(""), today });
  const fields = waivers.flatMap(({ reason, document }) => [
    { at: "--reason", text: reason },
    { at: "--document", text: document },
  ]);
  const [finding] = scanner.scan(fields).findings;
  if (finding) throw new Error(`${finding.at} may hold a secret (${finding.rule}); take the value out`);
}

function requireOneKey(added: Waiver[], inForce: Waiver[], file: string): void {
  const keyId = added[0]?.key_id;
  const replaced = new Set(added.map(waiverKey));
  const other = inForce.find((waiver) => waiver.key_id !== keyId && !replaced.has(waiverKey(waiver)));
  if (!other) return;
  throw new InputError(
    { file, key: "waivers" },
    `were made with the key ${other.key_id}, but this finding with the key ${keyId}; set CORPUSGATE_KEY to the workspace's key and check again`,
  );
}

/** Replaces the file in one step, so that a full disk cannot leave half a policy. */
function editFile(file: string, edit: (source: string) => string): void {
  const path = realpathSync(file);
  const bytes = readFileSync(path);
  if (!Buffer.from(bytes.toString()).equals(bytes))
    throw new InputError({ file }, "is not UTF-8; save it as that first");
  const edited = edit(bytes.toString());
  const draft = `${path}.${randomUUID()}`;
  try {
    writeFileSync(draft, edited, { mode: statSync(path).mode, flush: true });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw fileError(file, error, "written");
  }
}
