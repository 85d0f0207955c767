import { isAbsolute, normalize, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Location, Log, Notification, Result } from "sarif";
import type { ScannedFile } from "../../build/scan-paths.ts";
import { plural } from "../../core/plural.ts";
import { isWithin } from "../../sources/walk.ts";
import { VERSION } from "../version.ts";
import { groupSecrets, type Secret, type SecretPlace } from "./secrets.ts";

/** GitHub refuses a log with more in one result. */
export const MAX_SARIF_PLACES = 1000;

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/** Relative to the working folder where it can be, since that is how viewers match a file to a repository's. */
function uriOf(path: string): string {
  if (isAbsolute(path) && !isWithin(process.cwd(), path)) return pathToFileURL(path).href;
  const route = isAbsolute(path) ? relative(process.cwd(), path) : normalize(path);
  return route.split(sep).map(encodeURIComponent).join("/");
}

function locationOf({ path, line }: SecretPlace): Location {
  const artifactLocation = { uri: uriOf(path) };
  if (line > 0) return { physicalLocation: { artifactLocation, region: { startLine: line } } };
  return { physicalLocation: { artifactLocation }, message: { text: "In the file's name." } };
}

function resultOf({ rule, confidence, fingerprint, places }: Secret): Result {
  const where = plural(places.length, "place");
  const fingerprints = { "secret/v1": fingerprint };
  return {
    ruleId: rule,
    level: confidence === "high" ? "error" : "warning",
    message: { text: `A secret (${rule}, ${confidence} confidence) stands in ${where}. Rotate it, then remove it.` },
    locations: places.slice(0, MAX_SARIF_PLACES).map(locationOf),
    occurrenceCount: places.length,
    fingerprints,
    partialFingerprints: fingerprints,
    properties: { confidence },
  };
}

function notificationsOf({ path, failed, skipped }: ScannedFile): Notification[] {
  const problem = failed ?? skipped;
  if (!problem) return [];
  const locations = [{ physicalLocation: { artifactLocation: { uri: uriOf(path) } } }];
  return [{ level: failed ? "error" : "note", message: { text: `Not scanned: ${problem}.` }, locations }];
}

/** A SARIF 2.1.0 log. It holds no value and no snippet. */
export function toSarif(files: ScannedFile[]): Log {
  const secrets = groupSecrets(files);
  const rules = [...new Set(secrets.map(({ rule }) => rule))].map((id) => ({
    id,
    shortDescription: { text: `Secret in a document: ${id}` },
    help: { text: "Rotate the secret, then remove it from each place. If it is a false alarm, waive it." },
    properties: { tags: ["security", "external/cwe/cwe-312"] },
  }));
  const invocation = {
    executionSuccessful: !files.some(({ failed }) => failed),
    toolExecutionNotifications: files.flatMap(notificationsOf),
  };
  const tool = { driver: { name: "Corpusgate", version: VERSION, rules } };
  return {
    version: "2.1.0",
    $schema: SCHEMA,
    runs: [{ tool, invocations: [invocation], results: secrets.map(resultOf) }],
  };
}
