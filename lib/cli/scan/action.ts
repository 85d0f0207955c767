import type { Workers } from "../../build/batches/run-task.ts";
import { loadKey } from "../../build/load-key.ts";
import { scanPaths } from "../../build/scan-paths.ts";
import type { ScannedFile } from "../../build/scanned-file.ts";
import { dayOf } from "../../core/dates.ts";
import { plural } from "../../core/plural.ts";
import { EXIT, print, printError } from "../output.ts";
import { groupSecrets } from "./secrets.ts";

export interface ScanFlags {
  policy?: string;
  assistant?: string;
  json?: boolean;
  sarif?: boolean;
  workers: Workers;
}

function printJson({ path, findings }: ScannedFile): void {
  for (const { line, rule, confidence, fingerprint } of findings) {
    print(JSON.stringify({ path, line, rule, confidence, fingerprint }));
  }
}

function printPlain(files: ScannedFile[], scanned: number, left: number): void {
  const secrets = groupSecrets(files);
  for (const { rule, confidence, fingerprint, places } of secrets) {
    const names = places.map(({ path, line }) => (line === 0 ? `${path} (in the name)` : `${path}:${line}`));
    print(`${names[0]}: ${rule}, ${confidence} confidence, fingerprint ${fingerprint}`);
    for (const name of names.slice(1)) print(`  also ${name}`);
  }
  const places = secrets.reduce((sum, secret) => sum + secret.places.length, 0);
  const spread = places > secrets.length ? ` (${places} places)` : "";
  const rest = left > 0 ? `; ${left} not scanned` : "";
  print(`${plural(secrets.length, "finding")}${spread} in ${plural(scanned, "file")}${rest}.`);
}

async function printSarif(files: ScannedFile[]): Promise<void> {
  const { toSarif } = await import("./sarif.ts");
  print(JSON.stringify(toSarif(files)));
}

/** The finders are loaded only for a path with digits, since they too take longer to start than a small scan. */
async function withoutPersonalData(path: string): Promise<string> {
  return /\d/.test(path) ? (await import("../../core/personal/mask-path.ts")).maskPath(path) : path;
}

export async function scan(paths: string[], flags: ScanFlags): Promise<number> {
  const { policy, json, sarif, workers } = flags;
  // The policy's code is loaded only when it is needed, since the policy's parser takes longer to start than a small
  // scan.
  const rules = policy === undefined ? [] : await (await import("../settings.ts")).chooseSecretRules(flags);
  const totals = { findings: 0, scanned: 0, skipped: 0, failed: 0 };
  const notable: ScannedFile[] = [];
  for await (const file of scanPaths(paths, { key: loadKey(), rules, today: dayOf(new Date()), workers })) {
    const problem = file.failed ?? file.skipped;
    const isNotable = problem || file.findings.length > 0;
    if (isNotable) file.path = await withoutPersonalData(file.path);
    if (json) printJson(file);
    else if (isNotable) notable.push(file);
    if (problem) printError(`${file.path}: not scanned: ${problem}`);
    totals.findings += file.findings.length;
    totals[file.failed ? "failed" : file.skipped ? "skipped" : "scanned"]++;
  }
  if (sarif) await printSarif(notable);
  else if (!json) printPlain(notable, totals.scanned, totals.failed + totals.skipped);
  if (totals.findings > 0) return EXIT.failed;
  return totals.failed > 0 ? EXIT.couldNotRun : EXIT.passed;
}
