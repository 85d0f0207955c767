import { sha256 } from "../../lib/core/key.ts";
import type { SourceCounts } from "../../lib/core/run/report.ts";
import { MAX_BATCH_ENTRIES, type RunEntry } from "../../lib/core/run/upload.ts";
import type { Visitor } from "./visitor.ts";
import { sourceOf } from "./workspace.ts";

export const COMMON_SIGNAL = "external-endpoint-offer";
/** Only the last documents have it, so a list that looks through the others for it is found out. */
export const RARE_SIGNAL = "instruction-to-agents";
const RARE_DOCUMENTS = 60;
const UPLOAD_TIMEOUT_MS = 600_000;
const MEASURES = { words: 80, symbol_share: 0.1, repeated_lines: 0, link_share: 0 };

/** In each hundred documents: 75 admitted, 8 drafts, 5 of low quality, 5 near-duplicates, 6 projected, 1 with a secret. */
export function entryOf(index: number, count: number, version = 0): RunEntry {
  const [source, id] = [sourceOf(index, count), `page-${index}`];
  const raw = `Words of page ${index}, version ${version}.`;
  const title = `Page ${index}`;
  const facts = { status: "published" as const, markers: [] };
  const base = { source, id, facts, findings: [], disclosure: { title } };
  const posts = [{ at: "text", authorTrust: "external" as const, raw, projected: raw, edits: [] }];
  const admitted = { ...base, contentHash: sha256(raw), hygiene: { measures: MEASURES } };
  const lot = index % 100;

  if (index >= count - RARE_DOCUMENTS || (lot >= 18 && lot < 22)) {
    const signal = index >= count - RARE_DOCUMENTS ? RARE_SIGNAL : COMMON_SIGNAL;
    return { ...admitted, disclosure: { title, posts, signals: [{ at: "text", id: signal, note: "" }] } };
  }
  if (lot < 8) {
    return { ...base, facts: { ...facts, status: "draft" }, hold: { reason: "status_not_published", detail: "draft" } };
  }
  if (lot < 13) return { ...base, hygiene: { measures: MEASURES }, hold: { reason: "low_quality", detail: "short" } };
  if (lot < 18) {
    const survivor = index - lot + 50;
    const resembles = { source: sourceOf(survivor, count), id: `page-${survivor}`, similarity: 0.9 + lot / 1000 };
    return { ...base, hygiene: { measures: MEASURES, resembles }, hold: { reason: "near_duplicate", detail: "" } };
  }
  if (lot >= 22 && lot < 24) return { ...admitted, disclosure: { title, posts, signals: [] } };
  if (lot !== 24) return admitted;
  const fingerprint = index % 300 === 24 ? "0".repeat(32) : sha256(id).slice(0, 32);
  return {
    ...base,
    hold: { reason: "secret_suspected", detail: "a password" },
    findings: [{ rule: "password", confidence: "medium", fingerprint, shape: "12 letters", at: "text", line: 1 }],
    disclosure: { title, posts },
  };
}

/** Sends entries through the API as the CLI does, and returns the run's id. */
export async function upload(
  pipeline: Visitor,
  count: number,
  entryAt: (index: number) => RunEntry,
  partial = false,
): Promise<string> {
  const id = sha256(`${count} ${partial}`).slice(0, 32);
  const none = (): SourceCounts => ({ read: 0, admitted: 0, quarantined: 0, by_reason: {}, by_status: {} });
  const all = none();
  const bySource: Record<string, SourceCounts> = {};
  for (let index = 0; index < count; index++) {
    const { source, hold } = entryAt(index);
    for (const counts of [all, (bySource[source] ??= none())]) {
      counts.read++;
      counts[hold ? "quarantined" : "admitted"]++;
      if (hold) counts.by_reason[hold.reason] = (counts.by_reason[hold.reason] ?? 0) + 1;
    }
  }
  const counts = { ...all, to_purge: 0, by_source: bySource };
  const report = {
    format: 1,
    ok: true,
    policy_revision: 1,
    key_id: "bench",
    partial,
    counts,
    failures: [],
    warnings: [],
  };
  const batches = Math.ceil(count / MAX_BATCH_ENTRIES);
  await pipeline.api("PUT", `runs/${id}`, { report, day: "2030-01-15", batches });
  for (let batch = 0; batch < batches; batch++) {
    const first = batch * MAX_BATCH_ENTRIES;
    const entries = Array.from({ length: Math.min(MAX_BATCH_ENTRIES, count - first) }, (_, at) => entryAt(first + at));
    await pipeline.api("PUT", `runs/${id}/batches/${batch}`, { entries });
  }
  await pipeline.api("POST", `runs/${id}/complete`, {}, UPLOAD_TIMEOUT_MS);
  return id;
}
