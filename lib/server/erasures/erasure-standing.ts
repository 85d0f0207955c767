import { assistantsInForce } from "../assistants/assistant-of.ts";
import type { Db } from "../db/client.ts";
import type { ErasureProof, IndexAudit, Pipeline } from "../db/generated/client.ts";
import { countOwed, IN_USE } from "../indexes/index-state.ts";
import { auditDoubts, auditOf } from "../overview/standing.ts";
import { latestRevision, loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadRunnerTest } from "../runners/runner-pipelines.ts";
import { type IndexedSource, lastRunPassed, loadIndexedSources } from "./prove-erasures.ts";

const MAX_NAMED_SOURCES = 5;

/** A reason why an erasure is not yet confirmed for one store. */
export type ErasureGap =
  /** No pipeline has told the console what it puts into this index, or no run had the erasure in its policy. */
  | { kind: "no_pipeline" | "not_run" }
  /** The last run failed or its upload broke off; or its pipeline names no index, so nothing can be confirmed. */
  | { kind: "run_failed" | "no_index" }
  | { kind: "unread"; sources: string[]; count: number }
  /** Document counts are capped, like the queue's. `audit_found` counts chunks. */
  | { kind: "to_load" | "to_remove" | "audit_found"; count: number };

export interface ErasureStanding {
  assistant: string | null;
  index: string | null;
  pipeline?: string;
  /** Whether a runner fills the index, so that nobody has commands to run. */
  hasRunner?: boolean;
  /** In how many documents the pipeline's runs found the value. Unset until one has run under the erasure. */
  documents?: number;
  /** Empty if the erasure is confirmed. */
  gaps: ErasureGap[];
  confirmedAt?: string;
  /** `problems` counts chunks. Only an audit whose policy had the erasure has `searched` them for the value. */
  audit?: { at: string; problems: number; searched: boolean };
}

type Audit = Pick<IndexAudit, "assistantId" | "indexName" | "pipelineId" | "startedAt" | "counts"> & {
  /** The hashes of the erasures in its policy. */
  erased: Set<string>;
};
type Store = (hash: string) => ErasureStanding | [];

/** Where each of these erasures stands in every assistant's indexes. */
export async function loadErasureStandings(db: Db, hashes: string[]): Promise<(hash: string) => ErasureStanding[]> {
  const inForce = new Set((await assistantsInForce(db)).map(({ id }) => id));
  const allPipelines = await db.pipeline.findMany({ where: IN_USE, orderBy: { name: "asc" } });
  const allAudits = await loadAudits(db);

  const isRunners = await loadRunnerTest(db);

  const stores: Store[] = [];
  for (const { id, name: assistant } of await db.assistant.findMany({ orderBy: { id: "asc" } })) {
    const pipelines = allPipelines.filter(({ assistantId }) => assistantId === id);
    const audits = allAudits.filter(({ assistantId }) => assistantId === id);
    const hasIndex = pipelines.some(({ index }) => index !== null);
    for (const pipeline of pipelines) {
      const judge = await createJudge(db, pipeline, hashes, auditOf(pipeline, pipelines, audits));
      // A mirror with no other gap is left out: it only feeds another pipeline, whose runs are the evidence for the
      // index.
      const isMirror = hasIndex && !pipeline.isLegacy;
      stores.push((hash) => {
        const standing = judge(hash);
        return isMirror && standing.gaps[0]?.kind === "no_index"
          ? []
          : { assistant, hasRunner: isRunners(pipeline), ...standing };
      });
    }
    const unfilled = audits.filter(({ indexName }) => !pipelines.some(({ index }) => index === indexName));
    const gaps: ErasureGap[] = [{ kind: "no_pipeline" }];
    for (const audit of unfilled)
      stores.push((hash) => ({ assistant, index: audit.indexName, gaps, audit: tell(audit, hash) }));
    if (inForce.has(id) && pipelines.length + unfilled.length === 0)
      stores.push(() => ({ assistant, index: null, gaps }));
  }
  return (hash) => stores.flatMap((store) => store(hash));
}

async function loadAudits(db: Db): Promise<Audit[]> {
  const latest = await latestRevision(db);
  const audits: Audit[] = [];
  for (const audit of await db.indexAudit.findMany({ omit: { findings: true }, orderBy: { indexName: "asc" } })) {
    const { policyRevision: revision } = audit;
    const policy = revision !== null && revision <= latest ? await loadStoredPolicy(db, revision) : undefined;
    audits.push({ ...audit, erased: new Set(policy?.erasures?.map(({ hash }) => hash)) });
  }
  return audits;
}

function tell(audit: Audit, hash: string): NonNullable<ErasureStanding["audit"]> {
  const [doubt] = auditDoubts(audit);
  return {
    at: audit.startedAt.toISOString(),
    problems: doubt?.kind === "audit_found" ? doubt.count : 0,
    searched: audit.erased.has(hash),
  };
}

async function createJudge(
  db: Db,
  { id: pipelineId, index, name }: Pipeline,
  hashes: string[],
  lastAudit: Audit | undefined,
): Promise<(hash: string) => Omit<ErasureStanding, "assistant">> {
  const where = { pipelineId, hash: { in: hashes } };
  const proofs = await db.erasureProof.findMany({ where });
  const sightings = await db.erasureSighting.groupBy({ by: ["hash"], where, _count: true });
  const isOpen = proofs.some(({ confirmedAt }) => !confirmedAt);
  const sources: IndexedSource[] = isOpen ? await loadIndexedSources(db, pipelineId) : [];
  const { toPurge, unconfirmed } = await countOwed(db, pipelineId);
  const hasPassed = await lastRunPassed(db, pipelineId);

  function gapsOf({ fromRun }: ErasureProof): ErasureGap[] {
    if (index === null) return [{ kind: hasPassed ? "no_index" : "run_failed" }];
    const unread = sources.filter(({ readIn }) => readIn < fromRun).map((source) => source.name);
    const gaps: ErasureGap[] = [];
    if (unread.length > 0)
      gaps.push({ kind: "unread", sources: unread.slice(0, MAX_NAMED_SOURCES), count: unread.length });
    if (unconfirmed > 0) gaps.push({ kind: "to_load", count: unconfirmed });
    if (toPurge > 0) gaps.push({ kind: "to_remove", count: toPurge });
    // With no other gap, the upload that would have recorded the proof broke off.
    return hasPassed && gaps.length > 0 ? gaps : [{ kind: "run_failed" }, ...gaps];
  }

  return (hash) => {
    const proof = proofs.find((one) => one.hash === hash);
    const audit = lastAudit && tell(lastAudit, hash);
    const store = { index, pipeline: name, audit };
    if (!proof) return { ...store, gaps: [{ kind: "not_run" }] };
    const documents = sightings.find((one) => one.hash === hash)?._count ?? 0;
    if (!proof.confirmedAt) return { ...store, documents, gaps: gapsOf(proof) };
    // Even an old audit counts: a run replaces only its own documents, and may have left the chunks that the audit
    // found.
    const gaps: ErasureGap[] = audit?.problems ? [{ kind: "audit_found", count: audit.problems }] : [];
    return { ...store, documents, gaps, confirmedAt: proof.confirmedAt.toISOString() };
  };
}
