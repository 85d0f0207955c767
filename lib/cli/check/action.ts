import { setFlagsFromString } from "node:v8";
import { maskError } from "../../build/mask-error.ts";
import { type CheckOptions, runCheck } from "../../build/run-check.ts";
import { RunSpool } from "../../build/run-spool.ts";
import type { ConsoleClient } from "../../client/console-client.ts";
import { ConsoleError } from "../../client/request.ts";
import type { Report } from "../../core/run/report.ts";
import type { CheckFlags } from "../check.ts";
import { EXIT, print, printError } from "../output.ts";
import { withProgress } from "../progress.ts";
import { gateSettings, inputSettings } from "../settings.ts";
import { reportErrorToActions, reportToActions } from "./github-actions.ts";
import { summarize } from "./summary.ts";

export async function check(inputs: string[], flags: CheckFlags): Promise<number> {
  // On a large machine V8 lets garbage grow to three times what is in use, in each thread. Collecting sooner costs a
  // tenth more time, which is not worth it where workers make the garbage.
  if (!flags.queue) setFlagsFromString("--heap-growing-percent=30");
  try {
    const { out, partial, workers, confirmVanished, acceptShrink, expectHistory } = flags;
    const queue = flags.queue ? await loadQueue(flags.queueWait) : undefined;
    const reading = inputSettings(flags);
    const { client, ...settings } = await gateSettings(flags);
    const history = { confirmVanished, expectHistory, remoteHistory: client?.history(flags.index, settings.key) };

    const options = { inputs, out, partial, workers, queue, acceptShrink, ...history, ...reading, ...settings };
    const { report, url, uploadError } = await withProgress(inputs, out, async (onBytes): Promise<Result> =>
      client ? checkAndUpload({ ...options, onBytes }, client) : { report: await runCheck({ ...options, onBytes }) },
    );
    const lines = summarize(report, { out, url, policy: flags.policy });
    for (const line of lines) print(line);
    reportToActions(report, lines);
    if (uploadError) printError(`the run was not uploaded, but its output is written: ${uploadError.message}`);
    return report.ok ? EXIT.passed : EXIT.failed;
  } catch (error) {
    const masked = maskError(error);
    reportErrorToActions(masked);
    throw masked;
  }
}

async function loadQueue(waitSeconds: number): Promise<CheckOptions["queue"]> {
  const { queueUrl } = await import("../../queue/connect.ts");
  const { queuePool } = await import("../../queue/queue-pool.ts");
  const url = queueUrl();
  return (workArea) => queuePool({ url, waitSeconds }, workArea);
}

interface Result {
  report: Report;
  url?: string;
  uploadError?: ConsoleError;
}

/**
 * A passing build that cannot be uploaded changes nothing, and is simply run again. A failing one is published all the
 * same, since its removals must not wait for the console.
 */
async function checkAndUpload(options: CheckOptions, client: ConsoleClient): Promise<Result> {
  const spool = new RunSpool();
  const upload: Omit<Result, "report"> = {};
  async function beforePublish(report: Report, sendHistory: () => Promise<void>): Promise<void> {
    try {
      upload.url = await client.upload(spool.finish(report, options.today));
      // Last, since the next run calls unchanged whatever this history lists.
      await sendHistory();
    } catch (error) {
      if (!(error instanceof ConsoleError)) throw error;
      if (report.ok)
        throw new ConsoleError(`the run was not uploaded, so nothing was changed; run it again. ${error.message}`);
      upload.uploadError = error;
    }
  }
  try {
    const report = await runCheck({ ...options, onVerdict: (verdict) => spool.add(verdict), beforePublish });
    return { report, ...upload };
  } finally {
    spool.close();
  }
}
