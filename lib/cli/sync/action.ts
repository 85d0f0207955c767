import { loadConfig } from "../../sync/config.ts";
import { maskedMessage } from "../../sync/masked-message.ts";
import { runSync } from "../../sync/run-sync.ts";
import type { SyncEvent } from "../../sync/run.ts";
import { type Pass, PolicyChanged, type RunnerOptions, runRunner } from "../../sync/runner.ts";
import { withState } from "../../sync/state.ts";
import { EXIT, print, printError } from "../output.ts";
import { limitGarbage } from "../tune-v8.ts";
import { closingLine, exitCodeOf, resultLines } from "./lines.ts";
import { empty, forget } from "./retire.ts";

export interface SyncFlags {
  config: string;
  watch?: boolean;
  queue?: boolean;
  dryRun?: boolean;
  confirmVanished?: string[];
  acceptShrink?: string[];
  empty?: string;
  forget?: string;
}

const SIGNALS = ["SIGINT", "SIGTERM"];

export async function sync(flags: SyncFlags): Promise<number> {
  limitGarbage();
  if (flags.queue && !flags.watch)
    throw new Error("--queue needs --watch, since shared runners work until they are stopped");
  const config = loadConfig(flags.config);
  const stop = new AbortController();
  // A second signal does not wait for the step in hand, and the next run repairs the rest.
  const onSignal = (): void => (stop.signal.aborted ? process.exit(EXIT.couldNotRun) : stop.abort());
  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    return await withState(config.state, (requireLock) => {
      const settings = { ...flags, config, signal: stop.signal, requireLock };
      if (flags.empty !== undefined) return empty(settings, flags.empty);
      if (flags.forget !== undefined) return forget(config, flags.forget);
      return flags.queue ? share(settings) : runPrinting(settings);
    });
  } finally {
    for (const signal of SIGNALS) process.off(signal, onSignal);
  }
}

/** Runs the runner, prints what it does, and gives the exit code. */
export async function runPrinting(options: Omit<RunnerOptions, "runPass" | "onNote" | "onWarning">): Promise<number> {
  let code: number = EXIT.couldNotRun;
  await runRunner({
    ...options,
    async runPass(pass) {
      if (options.watch) print(`Run of ${new Date().toISOString().slice(0, 19)}Z`);
      code = await runAndPrint(pass, options.watch);
    },
    onNote: print,
    onWarning: printError,
  });
  return options.watch ? EXIT.passed : code;
}

async function runAndPrint(pass: Pass, watch?: boolean): Promise<number> {
  const { dryRun = false, signal } = pass;
  let code: number = EXIT.passed;
  let changes = 0;
  function onEvent(event: SyncEvent): void {
    pass.onEvent(event);
    code = Math.max(code, exitCodeOf(event));
    if (event.kind === "source") changes += event.added + event.updated + event.removed;
    printEvent(event, pass, watch);
  }

  try {
    await runSync({ ...pass, onEvent, onWait, onNote: (line) => print(maskedMessage(line)) });
  } catch (error) {
    if (signal.aborted) {
      const isOutdated = signal.reason instanceof PolicyChanged;
      print(
        isOutdated
          ? "The policy has changed, so the run starts again."
          : "Stopped before the run was complete. The next run does the rest.",
      );
      return EXIT.couldNotRun;
    }
    onEvent({ kind: "error", error });
  }
  print(closingLine(code, dryRun, changes, !pass.sources));
  return code;
}

async function share(settings: Omit<Pass, "onEvent">): Promise<number> {
  const { shareWork } = await import("../../sync/shared/share-work.ts");
  const onEvent = (event: SyncEvent): void => printEvent(event, settings, true);
  await shareWork({ ...settings, onEvent, onWait, onNote: print, onWarning: printError });
  return EXIT.passed;
}

function printEvent(
  event: SyncEvent,
  { config, dryRun = false }: Pick<Pass, "config" | "dryRun">,
  watch?: boolean,
): void {
  if (event.kind === "error")
    return printError(maskedMessage([event.at ?? [], maskedMessage(event.error)].flat().join(": ")));
  for (const line of resultLines(event, { dryRun, watch, policy: config.policy })) print(maskedMessage(line));
  for (const message of new Set(event.errors.map(maskedMessage))) {
    printError(maskedMessage(`${event.source} -> ${event.destination}: ${message}`));
  }
}

function onWait(name: string, seconds: number): void {
  if (process.stderr.isTTY) printError(`${name}: waiting ${Math.ceil(seconds)} s for its service`);
}
