// The first step of action.yml: builds corpusgate-gate from this tree into RUNNER_TEMP, and puts `corpusgate` on the
// job's PATH. It runs before anything is installed, so it imports only Node, and it writes nothing into this tree.
import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";

const ROOT = resolve(import.meta.dirname, "..");
const HOME = join(process.env.RUNNER_TEMP, "corpusgate-action");
const STAMP = join(HOME, "built-from");
const SOURCES = ["lib", "scripts", "docs", "examples", "LICENSE", "README.md", "CHANGELOG.md"];
const SETTINGS = ["package.json", "package-lock.json", "tsconfig.json", "tsconfig.build.json"];

/** Given the whole lock file and a shorter package.json, npm installs only those packages, at their locked versions. */
function installLocked(folder) {
  cpSync(join(ROOT, "package-lock.json"), join(folder, "package-lock.json"));
  const options = ["--include=optional", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  execFileSync("npm", ["install", "--prefix", folder, "--package-lock", ...options], { cwd: folder, stdio: "inherit" });
}

function install() {
  const [tools, gate, bin] = ["tools", "gate", "bin"].map((name) => join(HOME, name));
  const source = join(tools, "source");
  rmSync(HOME, { recursive: true, force: true });
  for (const name of [...SOURCES, ...SETTINGS]) cpSync(join(ROOT, name), join(source, name), { recursive: true });

  const { rolldown, typescript, tsx } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).devDependencies;
  writeFileSync(join(tools, "package.json"), JSON.stringify({ dependencies: { rolldown, typescript, tsx } }));
  installLocked(tools);
  const build = ["--import", "tsx", "scripts/pack-gate.ts", "--unpacked", gate];
  execFileSync(process.execPath, build, { cwd: source, stdio: "inherit" });
  rmSync(tools, { recursive: true });

  installLocked(gate);
  mkdirSync(bin);
  symlinkSync(join(gate, "dist/cli/main.js"), join(bin, "corpusgate"));
  writeFileSync(STAMP, ROOT);
}

// A job that uses the Action twice, for two assistants, builds once.
if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== ROOT) install();
appendFileSync(process.env.GITHUB_PATH, `${join(HOME, "bin")}\n`);
