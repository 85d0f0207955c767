import { openFiles, openFilesSync } from "../attachments/open-files.ts";
import type { Document } from "../core/document.ts";
import { createGate, type Gate } from "../core/gate/create-gate.ts";
import type { Verdict } from "../core/gate/verdict.ts";
import { forAssistant } from "../core/policy/assistants.ts";
import { ReportBuilder, type ReporterOptions } from "../core/run/reporter.ts";
import type { Ruling, Sighted } from "../core/run/ruling.ts";
import type { Sightings } from "../core/run/sightings.ts";
import { BatchPacker, type PackSettings } from "./batches/batch-packer.ts";
import { type DecidedBatch, unpack, verdictOf } from "./batches/decided.ts";
import type { Workers } from "./batches/run-task.ts";
import { decideInputs, type DecideOptions, type PipelineInput } from "./decide-inputs.ts";
import { dropNearDuplicates, dropNearDuplicatesWithin } from "./drop-near-duplicates.ts";

export interface PipelineOptions
  extends ReporterOptions, Partial<Pick<DecideOptions, "discloses" | "proposesEverywhere" | "reuse" | "results">> {
  workers?: Workers;
  /** For an output that is gated again as a whole, which is when its near-duplicates are dropped. */
  keepsNearDuplicates?: boolean;
}

/**
 * One run, the same for every way in:
 *
 *     input > attachments > the gate's stages > near-duplicates > rules of the run > output
 *
 * Give it documents with `run` or `decide`, write what comes back to the output, and then `conclude`.
 */
export class Pipeline {
  /** With the chosen assistant's policy. */
  readonly options: PipelineOptions & PackSettings;
  private readonly reporter: ReportBuilder;
  private ownGate?: Gate;

  constructor(options: PipelineOptions) {
    this.options = { discloses: false, proposesEverywhere: false, ...forAssistant(options) };
    this.reporter = new ReportBuilder(this.options);
  }

  /** Streams an input of any size. */
  async *run(input: PipelineInput): AsyncGenerator<DecidedBatch> {
    const { policy, keepsNearDuplicates } = this.options;
    const decided = decideInputs(input, this.options);
    const batches = keepsNearDuplicates ? decided : dropNearDuplicates(decided, policy, input.sightings);
    for await (const batch of batches) yield this.count(batch);
  }

  /** For whole documents in memory. None of their text is written to disk. */
  async decide(documents: Document[]): Promise<Verdict[]> {
    return this.decideOpened(await openFiles(documents, this.options));
  }

  decideSync(documents: Document[]): Verdict[] {
    return this.decideOpened(openFilesSync(documents, this.options));
  }

  /** Shows the rules of the run a document that the input passed over, without counting it. */
  observe(document: Document): void {
    this.reporter.observe(document, this.gate.decide(document));
  }

  /** Counts a document that an earlier run decided, as if this run had decided it. */
  recall(document: Sighted, verdict: Ruling, sightings: Sightings): void {
    sightings.addSource(document.source, 0, true);
    sightings.add(document, verdict.hold?.reason ?? "admitted", verdict.facts.id);
    this.reporter.add(document, verdict);
  }

  /** What the rules of the run say. In a snapshot, a document that was not seen is gone. */
  conclude(isSnapshot = false): ReturnType<ReportBuilder["conclude"]> {
    return this.reporter.conclude(isSnapshot);
  }

  report(...outcome: Parameters<ReportBuilder["report"]>): ReturnType<ReportBuilder["report"]> {
    return this.reporter.report(...outcome);
  }

  private get gate(): Gate {
    return (this.ownGate ??= createGate(this.options));
  }

  private decideOpened(documents: Document[]): Verdict[] {
    const packer = new BatchPacker(this.options);
    this.gate.decideAll(documents).forEach((verdict, at) => packer.add(documents[at] as Document, verdict, [at]));
    const batch = unpack(packer.take());
    const { decided, bytes } = this.count(this.options.keepsNearDuplicates ? batch : dropNearDuplicatesWithin(batch));
    return decided.map((one) => verdictOf(one, bytes));
  }

  private count(batch: DecidedBatch): DecidedBatch {
    for (const { document, verdict } of batch.decided) this.reporter.add(document, verdict);
    return batch;
  }
}
