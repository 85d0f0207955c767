import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, sep } from "node:path";
import picomatch from "picomatch";
import type { TestProjectInlineConfiguration } from "vitest/config";
import { isBuildCurrent } from "../../scripts/build-age.mjs";
import { builtFileOf, importBuiltGate } from "./built-gate.mjs";
import { onNode20 } from "./v8-flags.ts";

const ROOT = join(import.meta.dirname, "..", "..");

const MOCK = /\bvi\.(?:mock|doMock)\("(?<module>[^"]+)"/g;
const SPY_ON_EXPORT = /import \* as (\w+) from "(?<module>[^"]+)"(?=[^]*\bspy(?:On)?\(\1,)/g;
const RESETS_MODULES = /\bvi\.resetModules\(/;
/** A library can still wait for a fake timer after the test has ended. A fake date alone leaves nothing behind. */
const FAKES_TIMERS = /\b(?:useFakeTimers\((?!\{ toFake: \["Date"\])|fakeTimers\()/;

/** V8 optimizes and collects garbage later, which saves a seventh of the CPU time of a console's test. */
const LESS_BACKGROUND_WORK = onNode20([
  "--interrupt-budget=400000",
  "--max-inlined-bytecode-size-cumulative=150",
  "--wasm-tiering-budget=200000000",
  "--min-semi-space-size=64",
  "--max-semi-space-size=64",
  "--initial-old-space-size=512",
]);

function filesMatching(patterns: string[]): string[] {
  const matches = picomatch(patterns);
  return ["lib", "components", "scripts", "test"]
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((name) => `${folder}/${name}`))
    .map((file) => file.replaceAll(sep, "/"))
    .filter((file) => matches(file));
}

/** Whether code in dist may import this module, which a test `file` names. */
function isImportedByBuilt(module: string, file: string): boolean {
  if (!module.startsWith(".")) return !module.startsWith("next/");
  return builtFileOf(join(ROOT, dirname(file), module)) !== undefined;
}

/**
 * Most files share a process with others, so that each worker loads the product once. A file that mocks a module or
 * fakes timers is isolated in a process of its own. Only Vite can replace a module or its export, so a file that does
 * this to what the built code imports must load the source.
 */
function projectOf(file: string): "shared" | "isolated" | "source" {
  const text = readFileSync(join(ROOT, file), "utf8");
  const mocks = [...text.matchAll(MOCK)];
  const replaced = [...mocks, ...text.matchAll(SPY_ON_EXPORT)].flatMap(({ groups }) => groups?.module ?? []);
  if (RESETS_MODULES.test(text) || replaced.some((module) => isImportedByBuilt(module, file))) return "source";
  return mocks.length > 0 || FAKES_TIMERS.test(text) ? "isolated" : "shared";
}

export function projects(include: string[]): TestProjectInlineConfiguration[] {
  const files = filesMatching(include).map((file) => ({ file, project: projectOf(file) }));
  const filesOf = (name: string): string[] => files.flatMap(({ file, project }) => (project === name ? file : []));
  const [isolated, source] = [filesOf("isolated"), filesOf("source")];
  const home = mkdtempSync(join(tmpdir(), "corpusgate-home-"));
  process.once("exit", () => rmSync(home, { recursive: true, force: true }));
  const resolve = { alias: { "@": ROOT } };
  const test = {
    setupFiles: [
      "test/support/restore-process.ts",
      ...(process.env.API_DESCRIPTIONS ? ["test/support/check-exchanges.ts"] : []),
    ],
    execArgv: LESS_BACKGROUND_WORK,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // The tests must never reach a database that the shell happens to name, nor the user's own keys and caches.
    env: {
      DATABASE_URL: "",
      XDG_CONFIG_HOME: join(home, "config"),
      XDG_CACHE_HOME: join(home, "cache"),
      TEST_RUN_FOLDER: home,
    },
  };
  // In watch mode the source is about to change.
  const plugins = process.argv.includes("run") && isBuildCurrent() ? [importBuiltGate] : [];
  const server = { deps: { external: [/\/dist\/.*\.js$/] } };
  return [
    {
      resolve,
      plugins,
      test: { ...test, name: "shared", include, exclude: [...isolated, ...source], isolate: false, server },
    },
    { resolve, plugins, test: { ...test, name: "isolated", include: isolated, server } },
    { resolve, test: { ...test, name: "source", include: source } },
  ];
}
