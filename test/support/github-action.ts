import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import { parse } from "yaml";
import { CLI } from "./cli-process.ts";
import { ROOT } from "./examples.ts";
import { tempFolder, writeFiles } from "./files.ts";

export const ACTION = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));

/** What the Action's install step leaves, so that it needs no registry. `npm run test:package` runs the real one. */
const INSTALLED = {
  "corpusgate-action/built-from": ROOT,
  "corpusgate-action/bin/corpusgate": `#!/bin/sh\nexec "${[process.execPath, ...CLI].join('" "')}" "$@"\n`,
};

export const readIfThere = (...path) => (existsSync(join(...path)) ? readFileSync(join(...path), "utf8") : undefined);

/** The part of GitHub's expressions that the Action and the example use: paths, `!= ''` and `&&`. */
function evaluate(expression, context) {
  if (expression.includes(" && ")) return expression.split(" && ").every((part) => evaluate(part, context));
  const [, path, isCompared] = /^([\w.-]+)( != '')?$/.exec(expression);
  const value = path.split(".").reduce((parent, name) => parent?.[name], context) ?? "";
  return isCompared ? value !== "" : value;
}

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

export const expand = (values, context) =>
  mapValues(values, (value) => String(value).replace(/\$\{\{ (.*?) \}\}/g, (_, code) => evaluate(code, context)));

function readOutputs(file) {
  const entries = (readIfThere(file) ?? "").matchAll(/^([\w-]+)(?:=(.*)|<<(.+)\n([^]*?)\n\3)$/gm);
  return Object.fromEntries([...entries].map(([, name, line, , lines]) => [name, line ?? lines]));
}

/** Stands in for actions/cache: an entry belongs to its path, is never replaced, and the newest match is restored. */
function useCache(uses, options, { cwd, cache, cacheIsFull }) {
  const { path, key } = options;
  const find = (prefix) => prefix && cache.findLast((entry) => entry.path === path && entry.key.startsWith(prefix));
  if (uses.startsWith("actions/cache/save@")) {
    if (!cacheIsFull && !find(key)) cache.push({ path, key, content: readFileSync(join(cwd, path), "utf8") });
    return 0;
  }
  const entry = find(key) ?? find(options["restore-keys"]);
  if (entry && !options["lookup-only"]) writeFiles(cwd, { [path]: entry.content });
  return !entry && options["fail-on-cache-miss"] ? 1 : 0;
}

/** Runs action.yml in `cwd`, with its shell steps in Bash as GitHub starts it. `cache` outlives the run. */
export async function runAction(given, { cwd, cache = [], cacheIsFull = false }) {
  const temp = tempFolder(INSTALLED);
  chmodSync(join(temp, "corpusgate-action/bin/corpusgate"), 0o755);
  const context = { inputs: { ...mapValues(ACTION.inputs, (input) => input.default), ...given }, steps: {} };
  let [status, log] = [0, ""];

  for (const [index, step] of ACTION.runs.steps.entries()) {
    if (status !== 0 || (step.if && !evaluate(step.if, context))) continue;
    if (step.uses) {
      status = useCache(step.uses, expand(step.with, context), { cwd, cache, cacheIsFull });
      continue;
    }
    const env = {
      ...process.env,
      PATH: [...(readIfThere(temp, "path")?.trim().split("\n") ?? []), process.env.PATH].join(delimiter),
      RUNNER_TEMP: temp,
      GITHUB_ACTIONS: "true",
      GITHUB_ACTION_PATH: ROOT,
      GITHUB_PATH: join(temp, "path"),
      GITHUB_OUTPUT: join(temp, `output-${index}`),
      GITHUB_STEP_SUMMARY: join(temp, "summary"),
      ...expand(step.env ?? {}, context),
    };
    const shell = spawn("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", step.run], { cwd, env });
    const [stdout, stderr, [code]] = await Promise.all([text(shell.stdout), text(shell.stderr), once(shell, "exit")]);
    [status, log] = [code, log + stdout + stderr];
    if (step.id) context.steps[step.id] = { outputs: readOutputs(env.GITHUB_OUTPUT) };
  }
  const outputs = expand(
    mapValues(ACTION.outputs, ({ value }) => value),
    context,
  );
  return { status, log, outputs, summary: readIfThere(temp, "summary") };
}
