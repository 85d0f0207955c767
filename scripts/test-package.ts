// Installs the package outside the checkout, and uses it there: from `npm pack`'s tarball, or with --git from the last
// commit. Installing needs the registry. The rest runs with no network where `unshare` allows that.
import { execFileSync, spawnSync } from "node:child_process";
import { lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Report } from "../lib/core/run/report.ts";
import { pdf, screenshot } from "../test/support/screenshots.ts";

const ROOT = resolve(import.meta.dirname, "..");
const ONLY_LOOPBACK = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];

const folder = mkdtempSync(join(tmpdir(), "corpusgate-package-"));
const modules = join(folder, "node_modules");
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

/** These files need the parts that are loaded late: threads, converters, OCR and its data. */
async function checkDocuments(): Promise<void> {
  const pages = join(folder, "help-center");
  mkdirSync(pages);
  writeFileSync(join(pages, "page.html"), '<h1>Setup</h1><p>Plug it in. <img src="shot.png"></p>');
  writeFileSync(join(pages, "shot.png"), await screenshot(["The light turns green."]));
  writeFileSync(join(pages, "guide.pdf"), await pdf("Refunds take five days."));
  const policy = join(modules, "corpusgate/examples/corpus-policy.yaml");
  runOffline(folder, env.TEST_CLI, "check", pages, "--policy", policy, "--out", "out", "--workers", "1");
  const { counts, attachments } = JSON.parse(readFileSync(join(folder, "out/report.json"), "utf8")) as Report;
  if (counts.admitted !== 2 || !attachments?.scanned || attachments.dropped > 0)
    throw new Error("A file was not read.");
}

try {
  const origin = process.argv.includes("--git") ? `git+${pathToFileURL(ROOT).href}` : pack();
  run(folder, "npm", "install", "--prefix", folder, "--no-audit", "--no-fund", origin);
  const before = changeTimes();

  await checkDocuments();
  runOffline(folder, process.execPath, "--input-type=module", "--eval", 'import { gateBatch } from "corpusgate"');
  runOffline(ROOT, "npx", "playwright", "test", "e2e/loop", "e2e/access.spec", "--workers=1", "--timeout=600000");

  const written = [...changeTimes()].filter(([path, time]) => before.get(path) !== time).map(([path]) => path);
  if (written.length > 0) throw new Error(`It wrote into node_modules: ${written.join(", ")}`);
  console.log(`The package works ${canCutOff ? "offline" : "(the network was left on)"}, and left node_modules alone.`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
