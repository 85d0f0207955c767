import type { PlaceState } from "../../core/incidents/confirm.ts";
import { type Assessment, assess } from "../../core/incidents/exposure.ts";
import { keyedContentHash } from "../../core/incidents/keyed-content-hash.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import { inChunks } from "../db/bulk.ts";
import type { Db } from "../db/client.ts";
import type { Prisma } from "../db/generated/client.ts";
import type { PipelineStore } from "../indexes/index-state.ts";
import { isHeldForSecret } from "../ledger/outcomes.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";

/** A document that has held a secret, as the ledger has it now. */
export interface SecretLocation {
  documentId: number;
  source: string;
  docId: string;
  state: PlaceState;
  /** The run that showed that state. */
  runNumber: number | null;
  assessment: Assessment;
  findings: Found[];
  /** One for each version of the document that an index was offered, except a confirmed version without the secret. */
  indexes: Holder[];
  /** The pipelines that admitted the document with the secret, and name no index. */
  untracked: string[];
}

export interface Holder extends PipelineStore {
  /** `may`: the store may hold the secret, because a removal or a delivery is not confirmed. */
  state: "holds" | "may" | "ended";
}

const HOLDER_STATES = { confirmed: "holds", offered: "may", to_purge: "may", ended: "ended" } as const;

const DECISION = {
  select: { pipelineId: true, fromRun: true, untilRun: true, ending: true, outcome: true, cut: true, sealedHash: true },
} as const;

type DecisionFacts = Prisma.DecisionGetPayload<typeof DECISION>;
type Found = { id: number; at: string; waived: boolean; decision: DecisionFacts | null };

/** Each document in which a run or an audit has found this value, other than in an outsider's post. */
export async function loadPlaces(db: Db, fingerprint: string | null): Promise<SecretLocation[]> {
  if (fingerprint === null) return [];
  const key = await loadStoredKey(db);
  const found = new Map<number, Found[]>();
  const select = { id: true, documentId: true, at: true, waived: true, decision: DECISION };
  for (const { documentId, ...one } of await db.finding.findMany({ where: { fingerprint, ours: true }, select })) {
    found.set(documentId, [...(found.get(documentId) ?? []), one]);
  }
  const wasRead = createSourceCheck(db);
  const places: SecretLocation[] = [];
  for (const ids of inChunks([...found.keys()])) {
    const holdings = { omit: { sealed: true }, include: { pipeline: { select: { assistantId: true, index: true } } } };
    const documents = await db.document.findMany({
      where: { id: { in: ids } },
      include: { decisions: DECISION, holdings },
    });
    for (const { id, source, docId, decisions, holdings } of documents) {
      const findings = found.get(id) ?? [];
      // The hash covers the text alone, so it proves nothing of a secret in a title or an attachment.
      const texts = new Set(findings.filter(({ at }) => at === "text").map(({ decision }) => decision?.sealedHash));
      const wasWaived = (one: (typeof holdings)[number]): boolean => one.waived?.includes(fingerprint) ?? false;
      const holds = (one: (typeof holdings)[number]): boolean =>
        wasWaived(one) || texts.has(keyedContentHash(one.contentHash, key));
      const [day] = holdings.map(({ firstAdmittedOn }) => firstAdmittedOn).sort();
      const assessment = assess({
        sourceKnown: day === undefined && (await wasRead(source, findings)),
        firstAdmitted: day === undefined ? undefined : new Date(day),
        sameContentAdmitted: holdings.some(holds),
        waived: holdings.some(wasWaived),
        audited: findings.some(({ decision }) => !decision),
      });
      const indexes = holdings.flatMap((one): Holder | [] => {
        const { assistantId, index } = one.pipeline;
        if (index === null || (one.state === "confirmed" && !holds(one))) return [];
        return { assistantId, index, pipelineId: one.pipelineId, state: HOLDER_STATES[one.state] };
      });
      const untracked = holdings
        .filter((one) => one.pipeline.index === null && holds(one))
        .map((one) => one.pipelineId);
      places.push({
        ...{ documentId: id, source, docId, assessment, findings, indexes, untracked },
        ...stateOf(findings, decisions),
      });
    }
  }
  return places;
}

/** Whether a passed run, other than those that found the secret, has read a source. */
function createSourceCheck(db: Db): (source: string, findings: Found[]) => Promise<boolean> {
  const passed = new Map<string, number[]>();
  return async (source, findings) => {
    const where = { source: { key: sourceKey(source) }, run: { ok: true, complete: true } };
    if (!passed.has(source)) {
      const { _min, _max } = await db.sourceCount.aggregate({
        where,
        _min: { runNumber: true },
        _max: { runNumber: true },
      });
      passed.set(
        source,
        [_min.runNumber, _max.runNumber].flatMap((number) => number ?? []),
      );
    }
    return (passed.get(source) ?? []).some((number) => findings.every(({ decision }) => decision?.fromRun !== number));
  };
}

/** Only what came after the secret was last seen can show it gone, and each pipeline that saw it must show that. */
function stateOf(findings: Found[], decisions: DecisionFacts[]): Pick<SecretLocation, "state" | "runNumber"> {
  const seen = findings.flatMap(({ decision }) => decision ?? []);
  const present = seen.find(({ untilRun }) => untilRun === null);
  if (present) return { state: "present", runNumber: present.fromRun };

  const ends = [...new Set(seen.map(({ pipelineId }) => pipelineId))].map((id) => {
    const last = decisions.filter(({ pipelineId }) => pipelineId === id).reduce(later);
    if (last.untilRun === null) return isScanned(last) ? last.fromRun : null;
    return last.ending === "gone" ? last.untilRun : cleanSince(decisions, last.untilRun);
  });
  const runs = seen.length > 0 ? ends : [cleanSince(decisions, 0)];
  const isClean = runs.every((number): number is number => number !== null);
  return isClean ? { state: "clean", runNumber: Math.max(...runs) } : { state: "unscanned", runNumber: null };
}

const later = (a: DecisionFacts, b: DecisionFacts): DecisionFacts =>
  (b.untilRun ?? Infinity) >= (a.untilRun ?? Infinity) ? b : a;

/** The run, from `since` on, in which any pipeline scanned the document or found it gone. */
function cleanSince(decisions: DecisionFacts[], since: number): number | null {
  const inForce = decisions.filter(({ untilRun }) => untilRun === null);
  const scanned = inForce.find((one) => one.fromRun >= since && isScanned(one));
  const last = inForce.length === 0 && decisions.length > 0 ? decisions.reduce(later) : undefined;
  return scanned?.fromRun ?? (last?.ending === "gone" && (last.untilRun ?? 0) >= since ? last.untilRun : null);
}

/**
 * Whether a decision shows a complete scan. A document that was too large to send whole may have had findings left out.
 */
function isScanned({ outcome, cut }: DecisionFacts): boolean {
  const isDropped =
    isHeldForSecret(outcome) || ["personal_data", "no_text", "low_quality", "near_duplicate"].includes(outcome);
  return isDropped ? !cut : outcome === "admitted" || outcome === "changed" || outcome === "projected";
}
