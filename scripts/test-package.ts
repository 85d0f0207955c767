// Installs the package outside the checkout, and uses it there: from `npm pack`'s tarball, or with --git from the last
// commit. Installing needs the registry. The rest runs with no network where `unshare` allows that.
import { execFileSync, spawnSync } from "node:child_process";
import { lstatSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const ROOT = resolve(import.meta.dirname, "..");
const ONLY_LOOPBACK = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];

const folder = mkdtempSync(join(tmpdir(), "corpusgate-package-"));
const modules = join(folder, "node_modules");
const installed = join(modules, "corpusgate");
const env = {
  ...process.env,
  CORPUSGATE_KEY: "test",
  XDG_CACHE_HOME: folder,
  TEST_CLI: join(modules, ".bin/corpusgate"),
};
const canCutOff = spawnSync("unshare", [...ONLY_LOOPBACK, "true"]).status === 0;

function run(cwd: string, program: string, ...args: string[]): void {
  execFileSync(program, args, { cwd, env, stdio: "inherit" });
}

function runOffline(cwd: string, program: string, ...args: string[]): void {
  if (canCutOff) run(cwd, "unshare", ...ONLY_LOOPBACK, program, ...args);
  else run(cwd, program, ...args);
}

function pack(): string {
  run(ROOT, "npm", "pack", "--loglevel=warn", "--pack-destination", folder);
  return join(folder, ...readdirSync(folder).filter((name) => name.endsWith(".tgz")));
}

/** A folder's time also shows a file that was written and removed again. */
function changeTimes(): Map<string, number> {
  const paths = ["", ...readdirSync(modules, { recursive: true, encoding: "utf8" })];
  return new Map(paths.map((path) => [path, lstatSync(join(modules, path)).ctimeMs]));
}

try {
  const origin = process.argv.includes("--git") ? `git+${pathToFileURL(ROOT).href}` : pack();
  run(folder, "npm", "install", "--prefix", folder, "--no-audit", "--no-fund", origin);
  const before = changeTimes();

  const example = (name: string): string => join(installed, "examples", name);
  const inputs = ["pages", "threads.json", "chat.jsonl"].map(example);
  runOffline(folder, env.TEST_CLI, "check", ...inputs, "--policy", example("corpus-policy.yaml"), "--out", "out");
  runOffline(folder, env.TEST_CLI, "scan", join(installed, "docs/images"), "--workers", "1");
  runOffline(folder, process.execPath, "--input-type=module", "--eval", 'import { gateBatch } from "corpusgate"');
  runOffline(ROOT, "npx", "playwright", "test", "e2e/loop.spec.ts", "e2e/access.spec.ts", "--workers", "1");

  const written = [...changeTimes()].filter(([path, time]) => before.get(path) !== time).map(([path]) => path);
  if (written.length > 0) throw new Error(`It wrote into node_modules: ${written.join(", ")}`);
  console.log(`The package works ${canCutOff ? "offline" : "(the network was left on)"}, and left node_modules alone.`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
