// The child process of `serve`: the loop of `sync --watch`, and beside it the surveys of dropped exports.
import { lstatSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Answer, Call, ConsoleCalls, Setup } from "../../sync/built-in/calls.ts";
import { builtInConfig, builtInTokenVariable } from "../../sync/built-in/config.ts";
import { surveyNextExport } from "../../sync/built-in/survey-export.ts";
import { builtInSteps } from "../../sync/built-in/sync-exports.ts";
import { maskedMessage } from "../../sync/masked-message.ts";
import type { SyncRun } from "../../sync/run.ts";
import { withState } from "../../sync/state.ts";
import { SyncError } from "../../sync/sync-error.ts";
import { EXIT, printError } from "../output.ts";
import { limitGarbage } from "../tune-v8.ts";
import { runPrinting } from "../sync/action.ts";
import { empty, forget } from "../sync/retire.ts";

const SURVEY_LOOK_MS = 1000;

function connectToServe(): ConsoleCalls {
  const waiting = new Map<number, (answer: Answer) => void>();
  let count = 0;
  process.on("message", (answer: Answer) => waiting.get(answer.number)?.(answer));
  async function call({ name, args }: Omit<Call, "number">): Promise<unknown> {
    const number = ++count;
    const { result, failed } = await new Promise<Answer>((resolve) => {
      waiting.set(number, resolve);
      process.send?.({ number, name, args }, undefined, undefined, () => {});
    });
    waiting.delete(number);
    if (failed) throw new SyncError("the console could not answer its runner; its log says why");
    return result;
  }
  return new Proxy({} as ConsoleCalls, {
    get:
      (_, name: Call["name"]) =>
      (...args: unknown[]) =>
        call({ name, args }),
  });
}

/** Removes the folders of earlier runners of this data folder, which were killed together with their console. */
function removeEarlierFolders(own: string): void {
  const prefix = basename(own).replace(/[^-]+$/, "");
  for (const name of readdirSync(dirname(own)).filter((one) => one.startsWith(prefix) && one !== basename(own))) {
    const folder = join(dirname(own), name);
    if (lstatSync(folder, { throwIfNoEntry: false })?.uid === lstatSync(own).uid) {
      rmSync(folder, { recursive: true, force: true });
    }
  }
}

async function surveyExports(console: ConsoleCalls, data: string): Promise<never> {
  for (;;) if (!(await surveyNextExport(console, data).catch(report))) await sleep(SURVEY_LOOK_MS);
}

/** A destination that could not be emptied stays in the runs, so that the policy still reaches it. */
async function retire(run: Omit<SyncRun, "onEvent" | "onWait">, setup: Setup): Promise<void> {
  if (setup.forget !== undefined) await forget(run.config, setup.forget).catch(report);
  const name = setup.empty;
  if (name === undefined) return;
  await empty(run, name).then(() => Reflect.deleteProperty(run.config.destinations, name), report);
}

function report(error: unknown): void {
  printError(maskedMessage(error));
}

function fail(error: unknown): never {
  report(error);
  process.exit(EXIT.couldNotRun);
}

limitGarbage();
const temporary = tmpdir();
if (!process.send || !/^corpusgate-runner-\w+-\w+$/.test(basename(temporary)))
  fail(new Error("only serve starts this"));
const stop = new AbortController();
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop.abort());
// The channel closes however `serve` ends.
process.on("disconnect", () => process.exit(EXIT.couldNotRun));
process.on("exit", () => rmSync(temporary, { recursive: true, force: true }));
process.on("uncaughtException", fail);

const serve = connectToServe();
const setup = await serve.setup();
const config = builtInConfig(setup);
await withState(config.state, async (requireLock) => {
  removeEarlierFolders(temporary);
  for (const [id, token] of Object.entries(await serve.tokens())) process.env[builtInTokenVariable(Number(id))] = token;
  void surveyExports(serve, setup.data);
  await retire({ config, signal: stop.signal, requireLock }, setup);
  const builtIn = await builtInSteps(serve, setup);
  await runPrinting({ ...setup.confirmed, config, watch: true, signal: stop.signal, requireLock, builtIn });
});
process.exit(EXIT.passed);
