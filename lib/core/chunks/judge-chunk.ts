import type { GateOptions } from "../gate/create-gate.ts";
import { createMembership } from "../gate/membership.ts";
import { isDeniedSource } from "../gate/reasons.ts";
import { keyedLines } from "../json-strings.ts";
import { createPersonalScanner } from "../personal/create-personal-scanner.ts";
import { asRunningText } from "../personal/masked-ids.ts";
import type { PersonalScan } from "../personal/personal-scan.ts";
import type { PersonalCounts } from "../personal/types.ts";
import { EMPTY_POLICY, type Policy } from "../policy/schema.ts";
import { sourceKey } from "../policy/source-names.ts";
import { createWaiverFinder } from "../policy/waivers.ts";
import type { HistoryEntry } from "../run/purge.ts";
import { createScanner } from "../secrets/create-scanner.ts";
import type { Finding, Scan } from "../secrets/types.ts";
import { findCutSecrets } from "./cut-secrets.ts";
import type { StoredChunk } from "./identify-chunk.ts";
import { createChunkMatcher, type HistoryMatch } from "./match-chunk.ts";
import type { Problem } from "./problems.ts";
import { addsNothing } from "./same-labels.ts";
import { createWithheldChunkCheck } from "./withheld-chunks.ts";

export interface JudgeOptions extends Omit<GateOptions, "policy"> {
  /** Without a policy, sources are not judged. */
  policy?: Policy;
  /** Without a history, no chunk is reported as stale. */
  history?: HistoryEntry[];
}

export interface ChunkJudgement extends HistoryMatch {
  /** Masked, as `id` is. */
  source: string | null;
  id: string | null;
  problems: Problem[];
  findings: Finding[];
  personalData?: PersonalCounts;
  /** The chunk counts as `not_purged` only because it may belong to a document with an open removal. */
  isInDoubt: boolean;
}

export type ChunkJudge = (chunk: StoredChunk) => ChunkJudgement;

export function createChunkJudge({ policy, history = [], today, key }: JudgeOptions): ChunkJudge {
  const scanner = createScanner({ key, rules: policy?.secret_rules, today });
  const personalScanner = createPersonalScanner(policy ?? EMPTY_POLICY, key);
  const findWaivers = createWaiverFinder({ policy: policy ?? EMPTY_POLICY, today, key });
  const membership = policy && createMembership(policy, today);
  const holdsWithheldPost = createWithheldChunkCheck(policy ?? EMPTY_POLICY);
  const match = createChunkMatcher(history);
  const builtSources = new Set(history.map(({ source }) => sourceKey(source)));

  function standing({ source, id, hash }: StoredChunk, entry: HistoryEntry | undefined): Problem[] {
    if (source === undefined) return ["no_receipt"];
    const reason = membership?.(entry ?? { source, id: id ?? "", status: "published", markers: [] })?.reason;
    const problems: Problem[] = isDeniedSource(reason) ? ["source_not_allowed"] : [];
    // A chunk does not tell its status or markers, so only the history can fail it on those.
    const isBarred = entry
      ? reason !== undefined && !isDeniedSource(reason)
      : id !== undefined && reason === "excluded";
    if (entry?.purge !== undefined || isBarred) problems.push("not_purged");
    if (id === undefined || hash === undefined) return [...problems, "no_receipt"];
    const isStale = entry ? entry.contentHash !== hash : builtSources.has(sourceKey(source));
    return isStale && problems.length === 0 ? ["stale"] : problems;
  }

  // A document's chunks mostly lie together and share their metadata, which is then scanned once.
  let cleanChunk: StoredChunk | undefined;
  function scanChunk(chunk: StoredChunk): { scan: Scan; personal: PersonalScan } {
    const { text, labels, source, id = "" } = chunk;
    const isClean = cleanChunk && source === cleanChunk.source && addsNothing(labels, cleanChunk.labels);
    const fields = [{ at: "text", text }, ...(isClean ? [] : [{ at: "metadata", text: keyedLines(labels) }])];
    const scan = scanner.scan(fields);
    const texts = fields.map((field) => scan.mask(field.text));
    if (!isClean || chunk.id !== cleanChunk?.id) texts.push(asRunningText(scan.mask(id)));
    const personal = personalScanner.scanTexts(source ?? "", texts);
    if (!personal.isEmpty) for (const one of texts) personal.find(one);
    else if (scan.findings.length === 0) cleanChunk = chunk;
    return { scan, personal };
  }

  let previous: StoredChunk | undefined;
  /** A secret that a splitter cut in two counts against the chunk with its end. */
  function cutSecrets(chunk: StoredChunk): Finding[] {
    const before = previous;
    previous = chunk;
    const isNeighbour = before?.id !== undefined && before.id === chunk.id && before.source === chunk.source;
    return isNeighbour ? findCutSecrets(before.text, chunk.text, scanner) : [];
  }

  let last: { chunk: StoredChunk; entry?: HistoryEntry; problems: Problem[] } | undefined;
  function problemsOf(chunk: StoredChunk, entry: HistoryEntry | undefined): Problem[] {
    const { source, id, hash } = chunk;
    if (
      !last ||
      last.entry !== entry ||
      last.chunk.id !== id ||
      last.chunk.source !== source ||
      last.chunk.hash !== hash
    ) {
      last = { chunk, entry, problems: standing(chunk, entry) };
    }
    return last.problems;
  }

  return (chunk) => {
    const { entry, mayBelongTo } = match(chunk);
    const { source } = chunk;
    const id = entry?.id ?? chunk.id;
    const known = problemsOf({ ...chunk, id }, entry);
    const isInDoubt = mayBelongTo.length > 0 && !known.includes("not_purged");
    const { scan, personal } = scanChunk(chunk);
    const personalData = personal.counts();
    const problems: Problem[] = isInDoubt ? ["not_purged", ...known] : [...known];
    if (problems.length === 0 && holdsWithheldPost({ ...chunk, id })) problems.push("stale");
    if (personalData) problems.unshift("personal_data");
    const isNamed = source !== undefined && id !== undefined;
    const found = [...scan.findings, ...cutSecrets(chunk)];
    const waived = isNamed && found.length > 0 ? findWaivers({ source, id }) : undefined;
    const findings = found.filter(({ fingerprint }) => !waived?.has(fingerprint));
    return {
      source: source === undefined ? null : scan.mask(source),
      id: id === undefined ? null : personalData ? personal.maskId(scan.mask(id)) : scan.mask(id),
      problems: findings.length > 0 ? ["secret", ...problems] : problems,
      findings,
      personalData,
      entry,
      mayBelongTo,
      isInDoubt,
    };
  };
}
