import { spawnSync } from "node:child_process";
import { processTime } from "./measure.ts";

const GITLEAKS = process.env.GITLEAKS ?? "gitleaks";

export const NO_GITLEAKS = "; gitleaks is not on the PATH or in GITLEAKS, so speed is NOT compared";

export function hasGitleaks(): boolean {
  const isFound = !spawnSync(GITLEAKS, ["version"]).error;
  if (!isFound && process.env.GITLEAKS) throw new Error(`GITLEAKS names ${GITLEAKS}, which cannot be run.`);
  return isFound;
}

/** Milliseconds of CPU time that its default rules take on a file or a folder. */
export function gitleaksTime(path: string): number {
  return processTime(GITLEAKS, ["dir", path, "--no-banner", "--exit-code", "0"]);
}
