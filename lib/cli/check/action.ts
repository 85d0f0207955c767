import type { Workers } from "../../build/batches/run-task.ts";
import { maskError } from "../../build/mask-error.ts";
import { checkAndUpload, type CheckOptions } from "../../build/run-check.ts";
import type { InputFlags } from "../options.ts";
import { EXIT, print, printError } from "../output.ts";
import { withProgress } from "../progress.ts";
import { type GateFlags, gateSettings, inputSettings } from "../settings.ts";
import { limitGarbage } from "../tune-v8.ts";
import { reportErrorToActions, reportToActions } from "./github-actions.ts";
import { summarize } from "./summary.ts";

export interface CheckFlags extends GateFlags, InputFlags {
  partial?: boolean;
  reuse: boolean;
  confirmVanished?: string[];
  acceptShrink?: string[];
  expectHistory?: boolean;
  index: string;
  workers?: Workers;
  queue?: boolean;
  queueWait: number;
}

export async function check(inputs: string[], flags: CheckFlags): Promise<number> {
  // With a queue, the workers decide the documents, so this process needs little memory.
  if (!flags.queue) limitGarbage();
  try {
    const { out, partial, reuse, workers, confirmVanished, acceptShrink, expectHistory } = flags;
    const queue = flags.queue ? await loadQueue(flags.queueWait) : undefined;
    const reading = inputSettings(flags);
    const { client, ...settings } = await gateSettings(flags);
    const history = { confirmVanished, expectHistory, remote: client?.index(flags.index, settings.key) };

    const options = { inputs, out, partial, reuse, workers, queue, acceptShrink, ...history, ...reading, ...settings };
    const { report, url, uploadError } = await withProgress(inputs, out, (onBytes) =>
      checkAndUpload({ ...options, onBytes }),
    );
    const lines = summarize(report, {
      out,
      url,
      policy: flags.policy,
      remote: client && { address: client.address, index: flags.index },
    });
    for (const line of lines) print(line);
    reportToActions(report, lines, out);
    if (uploadError) printError(`the upload was not confirmed, but the output is written: ${uploadError.message}`);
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
