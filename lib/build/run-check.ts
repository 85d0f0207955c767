import { existsSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { RemoteIndex } from "../client/remote-index.ts";
import { ConsoleError } from "../client/request.ts";
import { InputError } from "../core/errors.ts";
import type { GateOptions } from "../core/gate/create-gate.ts";
import type { Verdict } from "../core/gate/verdict.ts";
import { Coverage } from "../core/hygiene/coverage.ts";
import { chooseAssistant, forAssistant } from "../core/policy/assistants.ts";
import { sourceKey } from "../core/policy/source-names.ts";
import { Listing } from "../core/run/listing.ts";
import { createObjection } from "../core/run/purge.ts";
import type { AttachmentCounts, Report } from "../core/run/report.ts";
import type { Ruling, Sighted } from "../core/run/ruling.ts";
import { fileError } from "../sources/file-errors.ts";
import { inspectInput } from "../sources/read-input.ts";
import { verdictOf } from "./batches/decided.ts";
import type { Workers } from "./batches/run-task.ts";
import type { StartPool } from "./batches/task.ts";
import type { WrittenHistory } from "./history-file.ts";
import { type HistoryPart, type PartOptions, restorePart } from "./history-parts.ts";
import { History } from "./history.ts";
import { ListedFiles } from "./listed-files.ts";
import { maskError } from "./mask-error.ts";
import { type Increment, type OneSource, requireOwnSource } from "./one-source.ts";
import { type OutputFolder, withOutputFolder } from "./output-folder.ts";
import { Pipeline } from "./pipeline.ts";
import { OUTPUT_FILES } from "./publish.ts";
import { ResultFile, resultFileOf } from "./reuse/result-file.ts";
import { writeRows } from "./rows-file.ts";
import { type InputOptions, RunInputs } from "./run-inputs.ts";
import { RunSpool } from "./run-spool.ts";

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
  /** The assistant that the folder belongs to, if `policy` is one assistant's flat part already. */
  assistantName?: string;
  /** The console that gets the run, and keeps the history beside the folder. */
  remote?: RemoteIndex;
  /** With false, every page is decided again, and no result is stored for the next run. */
  reuse?: boolean;
  /** Worker threads that decide documents. By default there are none. */
  workers?: Workers;
  /** Other processes that decide documents in place of threads, through files in the output folder's work area. */
  queue?: (workArea: string) => StartPool;
  /** Called for each document, in input order, before it is known whether the build passes. */
  onVerdict?: (verdict: Verdict) => void;
  /** The last step before the output folder changes. If it throws, the folder stays as it was. */
  beforePublish?: (report: Report) => Promise<void>;
}

/** The extra options that only `sync` gives. */
export interface BuildOptions extends CheckOptions, PartOptions {
  /** Other folders that are not read where they lie inside an input. */
  ignore?: string[];
  /**
   * The run is responsible for this source alone. Of the others in the history it lists only what the policy removes.
   */
  only?: OneSource;
  /** `writeRows` of this policy, for a caller that makes many runs with it. */
  rows?: string;
  /** Ends the run between two batches of documents. */
  signal?: AbortSignal;
}

export interface CheckResult {
  report: Report;
  /** What the run saw of each document, and which are gone. */
  listing: Listing;
  /** The run's page in the console. */
  url?: string;
  /** Why a failed build did not reach the console. */
  uploadError?: ConsoleError;
}

/**
 * Gates the inputs into the output folder. A build that fails by policy is a report with `ok: false`; one that cannot
 * run throws, and changes nothing.
 */
export async function runCheck(options: CheckOptions): Promise<Report> {
  return (await checkAndUpload(options)).report;
}

/** `runCheck`, with what became of the upload. */
export async function checkAndUpload(given: BuildOptions): Promise<CheckResult> {
  const spool = given.remote && new RunSpool();
  let results: ResultFile | undefined;
  try {
    const assistant = given.assistantName ?? chooseAssistant(given.policy, given.assistant);
    const options = forAssistant(given);
    if (!options.only?.increment) for (const input of options.inputs) requireNotOutput(input, options.out);
    return await withOutputFolder(options.out, async (folder) => {
      const earlier = await restorePart(folder, { ...options, owner: { assistant } }, options.only?.source);
      if (options.expectHistory && earlier.from === "none") throw noHistory(options);
      const increment = options.only?.increment?.(folder);
      results = new ResultFile(resultFileOf(options.out, options.only?.source), join(folder.workArea, "results"));
      const { report, written, listing } = await build(folder, earlier, options, { spool, increment, results });
      folder.write(OUTPUT_FILES.report, `${JSON.stringify(report, null, 2)}\n`);
      folder.write(OUTPUT_FILES.rows, options.rows ?? writeRows(options));
      await options.beforePublish?.(report);
      const upload = await tryUpload(report, earlier.send(written, spool?.finish(report, options.today, listing)));
      increment?.save(report);
      results.save();
      folder.publish();
      return { report, listing, ...upload };
    });
  } catch (error) {
    // Readers name their own files, so a bare file system error is the output's.
    throw maskError(fileError(given.out, error, "written"));
  } finally {
    spool?.close();
    results?.close();
  }
}

/**
 * A passing build is published only if the upload succeeds. A failing one is published regardless, since its removals
 * must not wait for the console.
 */
async function tryUpload(
  { ok }: Report,
  sending: Promise<string | undefined>,
): Promise<Omit<CheckResult, "report" | "listing">> {
  try {
    return { url: await sending };
  } catch (error) {
    if (!(error instanceof ConsoleError)) throw error;
    if (!ok) return { uploadError: error };
    throw new ConsoleError(
      `the upload was not confirmed, so the output folder is as it was; run it again. ${error.message}`,
    );
  }
}

function noHistory({ out, remote }: CheckOptions): InputError {
  const problem = remote ? "has no history, nor has the console for this token and --index" : "has no history";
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
  earlier: HistoryPart,
  options: BuildOptions,
  { spool, increment, results }: { spool?: RunSpool; increment?: Increment; results: ResultFile },
): Promise<{ report: Report; written: WrittenHistory; listing: Listing }> {
  const { today, partial = false, onVerdict, only } = options;
  const isOwn = (source: string): boolean =>
    !only || (only.source !== undefined && sourceKey(source) === sourceKey(only.source));
  const admitted = folder.lines(OUTPUT_FILES.admitted);
  const quarantine = folder.lines(OUTPUT_FILES.quarantine);
  const history = await History.open(earlier.folder, earlier.file, today);
  const accepted = [...(options.acceptShrink ?? []), ...(options.confirmVanished ?? [])];
  const coverage = new Coverage(options.policy, accepted, isOwn);
  const files = spool && !partial ? new ListedFiles(options) : undefined;
  const inputs = new RunInputs(options, (file) => files?.add(file), increment);
  const attachments: AttachmentCounts = { scanned: 0, dropped: 0, dropped_by_cause: {}, media_files: 0 };

  const pipeline = new Pipeline({
    ...options,
    coverage,
    results: options.reuse === false ? undefined : results,
    workers: options.queue?.(folder.workArea) ?? options.workers,
    discloses: (onVerdict ?? spool) !== undefined,
    proposesEverywhere: spool !== undefined,
    keepsNearDuplicates: increment?.keepsNearDuplicates,
  });
  const hold = ({ facts, hold, findings }: Ruling): void =>
    quarantine.write({ doc_id: facts.id, space: facts.source, ...hold, findings });
  for await (const { document, verdict, entry, sent } of increment?.unchanged(history) ?? []) {
    pipeline.recall(document, verdict, inputs.sightings);
    if (entry) history.keep(entry);
    else hold(verdict);
    countAttachments(attachments, document);
    if (sent) spool?.addSent(verdict.facts.source, sent);
  }
  for await (const { decided, bytes } of pipeline.run(inputs)) {
    // Files are read synchronously, so yield to the event loop to let an abort arrive.
    if (options.signal) await setImmediate(undefined, { signal: options.signal });
    for (const one of decided) {
      const { document, verdict, admission } = one;
      if (!isOwn(document.source)) requireOwnSource(verdict, only);
      if (admission) {
        const change = history.add(verdict.facts, admission, bytes);
        admitted.writeWith(bytes, admission.line, `"change":"${change}","digest":"${admission.digest}"`);
      } else hold(verdict);
      countAttachments(attachments, document);
      onVerdict?.(verdictOf(one, bytes));
      const sent = spool?.add(verdictOf(one, bytes));
      increment?.remember(one, bytes, sent);
    }
  }
  attachments.media_files = inputs.mediaFiles;

  const match = only ? undefined : inputs.match(earlier.state.inputs, history.sources);
  if (only?.source !== undefined) inputs.sightings.addSource(only.source, 0);
  const unread = increment?.failures() ?? [];
  const listing = new Listing(
    inputs.sightings,
    match ?? { absenceOf: (source) => (isOwn(source) ? undefined : "elsewhere") },
    // What could not be read is not gone, whatever was confirmed.
    { ...options, confirmVanished: unread.length > 0 ? [] : options.confirmVanished?.filter(isOwn) },
  );
  const context = { listing, objection: createObjection(options) };
  await history.review(context, coverage);
  const conclusion = pipeline.conclude(!partial);
  const absences = listing.conclude();
  const failures = [...unread, ...conclusion.failures, ...absences.failures];
  const warnings = [...inputs.warnings, ...(files?.warnings ?? []), ...absences.warnings, ...conclusion.warnings];
  const ok = failures.length === 0;
  for (const verdict of files?.verdicts(listing) ?? []) spool?.addFile(verdict);

  quarantine.finish();
  admitted.finish();
  if (!ok) rmSync(admitted.path);
  const known =
    (partial ? match?.nextAfterPartial() : match?.next(absences.failures.length === 0)) ?? earlier.state.inputs;
  const state = { ...earlier.state, inputs: known };
  const written = await earlier.complete(await history.finish(context, { passed: ok, coverage, state }));
  const report = pipeline.report({ ok, failures, warnings }, { partial, toPurge: written.toPurge });
  const changes = ok ? history.changes : undefined;
  return { report: { ...report, attachments, history: earlier.from, changes }, written, listing };
}

function countAttachments(counts: AttachmentCounts, { attachments }: Sighted): void {
  for (const { dropped } of attachments ?? []) {
    counts[dropped ? "dropped" : "scanned"]++;
    if (dropped) counts.dropped_by_cause[dropped] = (counts.dropped_by_cause[dropped] ?? 0) + 1;
  }
}
