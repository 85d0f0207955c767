import { existsSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { RemoteHistory } from "../client/remote-history.ts";
import { InputError } from "../core/errors.ts";
import type { GateOptions } from "../core/gate/create-gate.ts";
import type { Verdict } from "../core/gate/verdict.ts";
import { Coverage } from "../core/hygiene/coverage.ts";
import { createObjection } from "../core/run/purge.ts";
import type { AttachmentCounts, Report } from "../core/run/report.ts";
import { Reporter } from "../core/run/reporter.ts";
import type { Sighted } from "../core/run/ruling.ts";
import { fileError } from "../sources/file-errors.ts";
import { inspectInput } from "../sources/read-input.ts";
import { verdictOf } from "./batches/decided.ts";
import type { Workers } from "./batches/run-task.ts";
import type { StartPool } from "./batches/task.ts";
import { decideInputs } from "./decide-inputs.ts";
import { dropNearDuplicates } from "./drop-near-duplicates.ts";
import type { WrittenHistory } from "./history-file.ts";
import { History } from "./history.ts";
import { maskError } from "./mask-error.ts";
import { type OutputFolder, withOutputFolder } from "./output-folder.ts";
import { OUTPUT_FILES } from "./publish.ts";
import { type EarlierHistory, restoreHistory } from "./restore-history.ts";
import { writeRows } from "./rows-file.ts";
import { type InputOptions, RunInputs } from "./run-inputs.ts";

export interface CheckOptions extends GateOptions, InputOptions {
  /** The output folder. */
  out: string;
  /** The input is not a full snapshot of its sources, so a missing document is not purged. */
  partial?: boolean;
  /** Sources of which more than half is really gone, and may be purged. */
  confirmVanished?: string[];
  /** Sources that may shrink by more than `max_shrink` in this run. */
  acceptShrink?: string[];
  /** Finding no history is an error. */
  expectHistory?: boolean;
  /** Where the history is kept beside the folder. */
  remoteHistory?: RemoteHistory;
  /** Worker threads that decide documents. Without it there are none. */
  workers?: Workers;
  /** Other processes that decide documents in place of threads, through files in the output folder's work area. */
  queue?: (workArea: string) => StartPool;
  /** Called for each document, in input order, before it is known whether the build passes. */
  onVerdict?: (verdict: Verdict) => void;
  /** The last step before the output folder changes. If it throws, the folder stays as it was. */
  beforePublish?: (report: Report, sendHistory: () => Promise<void>) => Promise<void>;
}

/**
 * Gates the inputs into the output folder. A build that fails by policy is a report with `ok: false`; one that cannot
 * run throws, and changes nothing.
 */
export async function runCheck(options: CheckOptions): Promise<Report> {
  try {
    for (const input of options.inputs) requireNotOutput(input, options.out);
    return await withOutputFolder(options.out, async (folder) => {
      const earlier = await restoreHistory(folder, options.remoteHistory);
      if (options.expectHistory && earlier.from === "none") throw noHistory(options);
      const { report, written } = await build(folder, earlier, options);
      folder.write(OUTPUT_FILES.report, `${JSON.stringify(report, null, 2)}\n`);
      folder.write(OUTPUT_FILES.rows, writeRows(options));
      const sendHistory = (): Promise<void> => earlier.send(written);
      await (options.beforePublish ? options.beforePublish(report, sendHistory) : sendHistory());
      folder.publish();
      return report;
    });
  } catch (error) {
    // Readers name their own files, so a bare file system error is the output's.
    throw maskError(fileError(options.out, error, "written"));
  }
}

function noHistory({ out, remoteHistory }: CheckOptions): InputError {
  const problem = remoteHistory ? "has no history, nor has the console for this --index" : "has no history";
  return new InputError({ file: out }, `${problem}; restore the folder, or leave out --expect-history on a first run`);
}

function requireNotOutput(input: string, out: string): void {
  if (inspectInput(input).kind === "stream" || !existsSync(out)) return;
  const written = ["", ...Object.values(OUTPUT_FILES)].map((name) => join(realpathSync(out), name));
  if (written.includes(realpathSync(input))) {
    throw new InputError({ file: input }, "is both input and output; choose another --out");
  }
}

async function build(
  folder: OutputFolder,
  earlier: EarlierHistory,
  options: CheckOptions,
): Promise<{ report: Report; written: WrittenHistory }> {
  const { today, partial = false, onVerdict } = options;
  const admitted = folder.lines(OUTPUT_FILES.admitted);
  const quarantine = folder.lines(OUTPUT_FILES.quarantine);
  const history = await History.open(folder, earlier.file, today);
  const coverage = new Coverage(options.policy, [...(options.acceptShrink ?? []), ...(options.confirmVanished ?? [])]);
  const reporter = new Reporter({ ...options, coverage });
  const inputs = new RunInputs(options);
  const attachments: AttachmentCounts = { scanned: 0, dropped: 0, dropped_by_cause: {}, media_files: 0 };

  const batches = decideInputs(inputs, {
    ...options,
    workers: options.queue?.(folder.workArea) ?? options.workers,
    discloses: onVerdict !== undefined,
    proposesEverywhere: options.remoteHistory !== undefined,
  });
  for await (const { decided, bytes } of dropNearDuplicates(batches, options.policy, inputs.sightings)) {
    for (const one of decided) {
      const { document, verdict, admission } = one;
      const { facts, hold, findings } = verdict;
      if (admission) {
        const change = history.add(facts, admission, bytes);
        admitted.writeWith(bytes, admission.line, `"change":"${change}","digest":"${admission.digest}"`);
      } else quarantine.write({ doc_id: facts.id, space: facts.source, ...hold, findings });
      countAttachments(attachments, document);
      reporter.add(document, verdict);
      onVerdict?.(verdictOf(one, bytes));
    }
  }
  attachments.media_files = inputs.mediaFiles;

  const context = { sightings: inputs.sightings, objection: createObjection(options), partial };
  const vanishings = await history.review(context, coverage);
  const { warnings, ...conclusion } = reporter.conclude(!partial);
  const vanished = vanishings.holdBack(options.confirmVanished ?? []);
  const failures = [...conclusion.failures, ...vanished];
  const ok = failures.length === 0;
  quarantine.finish();
  admitted.finish();
  if (!ok) rmSync(admitted.path);
  const written = await history.finish(context, ok, coverage);
  const { toPurge } = written;
  const report = reporter.report({ ok, failures, warnings: [...inputs.warnings, ...warnings] }, { partial, toPurge });
  const changes = ok ? history.changes : undefined;
  return { report: { ...report, attachments, history: earlier.from, changes }, written };
}

function countAttachments(counts: AttachmentCounts, { attachments }: Sighted): void {
  for (const { dropped } of attachments ?? []) {
    counts[dropped ? "dropped" : "scanned"]++;
    if (dropped) counts.dropped_by_cause[dropped] = (counts.dropped_by_cause[dropped] ?? 0) + 1;
  }
}
