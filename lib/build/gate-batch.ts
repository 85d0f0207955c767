import { type Document, isObject, type JsonObject } from "../core/document.ts";
import { anyToDocument } from "../core/documents/any-to-document.ts";
import { BatchFields } from "../core/documents/batch-fields.ts";
import type { FrameworkOptions } from "../core/documents/framework-to-document.ts";
import { nestsDeeper } from "../core/documents/front-matter.ts";
import { mergeChunks } from "../core/documents/merge-chunks.ts";
import { InputError } from "../core/errors.ts";
import type { GateOptions } from "../core/gate/create-gate.ts";
import type { Verdict } from "../core/gate/verdict.ts";
import type { BatchResult } from "../core/run/batch-result.ts";
import { historyKey } from "../core/run/purge.ts";
import type { Notice } from "../core/run/report.ts";
import { MAX_JSON_DEPTH } from "../sources/json-records.ts";
import { maskError } from "./mask-error.ts";
import { Pipeline } from "./pipeline.ts";

export type BatchOptions = GateOptions & FrameworkOptions;

/**
 * `check` for documents in memory. It keeps no history, so it purges nothing. A batch that fails admits none. It blocks
 * while embedded files are scanned, so a server should call `gateBatchAsync`.
 */
export function gateBatch(values: JsonObject[], options: BatchOptions): BatchResult {
  try {
    const pipeline = new Pipeline(options);
    const { documents, warnings } = readBatch(values, options);
    return resultOf(pipeline.decideSync(documents), pipeline, warnings);
  } catch (error) {
    throw maskError(error);
  }
}

/** `gateBatch`, but other work goes on while embedded files are scanned. */
export async function gateBatchAsync(values: JsonObject[], options: BatchOptions): Promise<BatchResult> {
  try {
    const pipeline = new Pipeline(options);
    const { documents, warnings } = readBatch(values, options);
    return resultOf(await pipeline.decide(documents), pipeline, warnings);
  } catch (error) {
    throw maskError(error);
  }
}

/** One document's whole verdict, and what would fail a build that has it. */
export async function gateDocument(
  document: Document,
  options: GateOptions,
): Promise<{ verdict: Verdict; failures: Notice[] }> {
  const pipeline = new Pipeline({ ...options, discloses: true });
  const [verdict] = (await pipeline.decide([document])) as [Verdict];
  return { verdict, failures: pipeline.conclude().failures };
}

function resultOf(verdicts: Verdict[], pipeline: Pipeline, inputWarnings: Notice[]): BatchResult {
  const { ok, failures, warnings } = pipeline.conclude();
  return {
    ok,
    policy_revision: pipeline.options.policy.revision,
    admitted: ok ? verdicts.flatMap(({ admitted }) => admitted ?? []) : [],
    quarantined: verdicts.flatMap(({ facts, hold, findings }) => {
      // Without fingerprints, which would let a caller test guesses against the findings of a run.
      const places = findings.map(({ rule, confidence, at, line }) => ({ rule, confidence, at, line }));
      return hold ? { doc_id: facts.id, space: facts.source, ...hold, findings: places } : [];
    }),
    failures,
    // A batch is part of a source, so a pattern need not match in it.
    warnings: [...inputWarnings, ...warnings.filter(({ code }) => code !== "pattern_unmatched")],
  };
}

function readBatch(values: JsonObject[], options: FrameworkOptions): { documents: Document[]; warnings: Notice[] } {
  const namedFields = new BatchFields(options.fields);
  const documents = wholeDocuments(values, { ...options, namedFields });
  return { documents, warnings: namedFields.conclude() };
}

function wholeDocuments(values: JsonObject[], options: FrameworkOptions): Document[] {
  const groups = new Map<string, [Document, ...Document[]]>();
  for (const [index, value] of values.entries()) {
    const place = { file: `documents[${index}]` };
    if (!isObject(value)) throw new InputError(place, "must be an object");
    if (nestsDeeper(value, MAX_JSON_DEPTH)) {
      throw new InputError(place, `nests deeper than the limit of ${MAX_JSON_DEPTH} levels`);
    }
    const document = anyToDocument(value, options, place);
    const key = historyKey(document);
    const group = groups.get(key);
    if (!group) groups.set(key, [document]);
    else if (group[0].chunks && document.chunks) group.push(document);
    else throw new InputError({ ...place, key: "id" }, "is the id of an earlier document of this source");
  }
  return [...groups.values()].map(mergeChunks);
}
