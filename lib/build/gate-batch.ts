import { type Document, isObject, type JsonObject } from "../core/document.ts";
import { anyToDocument } from "../core/documents/any-to-document.ts";
import type { FrameworkOptions } from "../core/documents/framework-to-document.ts";
import { nestsDeeper } from "../core/documents/front-matter.ts";
import { mergeChunks } from "../core/documents/merge-chunks.ts";
import { InputError } from "../core/errors.ts";
import { createGate, type GateOptions } from "../core/gate/create-gate.ts";
import type { BatchResult, HeldDocument } from "../core/run/batch-result.ts";
import { historyKey } from "../core/run/purge.ts";
import { createRunRules } from "../core/run/run-rules.ts";
import { MAX_JSON_DEPTH } from "../sources/json-records.ts";
import { maskError } from "./mask-error.ts";

export type BatchOptions = GateOptions & FrameworkOptions;

/** `check` for documents in memory. It keeps no history, so it purges nothing. A batch that fails admits none. */
export function gateBatch(values: JsonObject[], options: BatchOptions): BatchResult {
  const gate = createGate(options);
  const rules = createRunRules(options.policy, options.today);
  const admitted: BatchResult["admitted"] = [];
  const quarantined: HeldDocument[] = [];
  try {
    for (const document of wholeDocuments(values, options)) {
      const verdict = gate.decide(document);
      for (const rule of rules) rule.observe(document, verdict);
      // Without fingerprints, which would let a caller test guesses against the findings of a run.
      const findings = verdict.findings.map(({ rule, confidence, at, line }) => ({ rule, confidence, at, line }));
      if (!verdict.hold) admitted.push(verdict.admitted);
      else quarantined.push({ doc_id: verdict.facts.id, space: verdict.facts.source, ...verdict.hold, findings });
    }
  } catch (error) {
    throw maskError(error);
  }
  const notices = rules.map((rule) => rule.conclude(false));
  const failures = notices.flatMap((notice) => notice.failures ?? []);
  // A batch is part of a source, so a pattern need not match in it.
  const warnings = notices
    .flatMap((notice) => notice.warnings ?? [])
    .filter(({ code }) => code !== "pattern_unmatched");
  const ok = failures.length === 0;
  return {
    ok,
    policy_revision: options.policy.revision,
    admitted: ok ? admitted : [],
    quarantined,
    failures,
    warnings,
  };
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
