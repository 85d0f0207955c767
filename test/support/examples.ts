import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { findPython } from "../../scripts/programs.mjs";

export const ROOT = resolve(import.meta.dirname, "../..");
export const EXAMPLES = resolve(ROOT, "examples/integrations");

let program;

/** Runs Python beside the examples. `code` finds `given`, and what it leaves in `result` comes back. */
export function python(code, given) {
  const script = `import json, sys\ngiven = json.load(sys.stdin.buffer)\n${code}\nprint(json.dumps(result))`;
  const options = { cwd: EXAMPLES, input: JSON.stringify(given), encoding: "utf8" };
  program ??= findPython();
  const { status, stdout, stderr } = spawnSync(program, ["-B", "-c", script], options);
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}
