import { z } from "zod";
import { STATUSES } from "../document.ts";
import type { GateOptions } from "../gate/create-gate.ts";
import { createMembership } from "../gate/membership.ts";
import type { Reason } from "../gate/reasons.ts";
import type { AdmittedDocument, Verdict } from "../gate/verdict.ts";
import { sourceKey } from "../policy/source-names.ts";
import { createWaiverFinder } from "../policy/waivers.ts";
import { CONFIDENCES } from "../secrets/types.ts";
import type { Sightings } from "./sightings.ts";

export const GONE = "gone_from_source";

/** A document that an earlier run admitted, with the facts that it had then. */
export const historyEntrySchema = z.object({
  source: z.string(),
  id: z.string(),
  /** The source and id as they may be shown, where a waived value is part of them. */
  masked: z.object({ source: z.string(), id: z.string() }).optional(),
  status: z.enum(STATUSES),
  markers: z.array(z.string()),
  updatedOn: z.string().optional(),
  /** The findings that waivers let pass. */
  waived: z.array(z.object({ fingerprint: z.string(), confidence: z.enum(CONFIDENCES) })).optional(),
  contentHash: z.string(),
  /** Of all that a pipeline indexes: text, title, link and metadata. Absent where the index may hold something else. */
  digest: z.string().optional(),
  firstAdmittedOn: z.string(),
  /** Under `max_shrink`, of a document of the last passing run: how many its source had then. It outlasts purges. */
  sourceSize: z.int().min(0).optional(),
  /** Why it must leave the index: a reason for holding it, or `gone_from_source`. */
  purge: z.string().optional(),
});
export type HistoryEntry = z.output<typeof historyEntrySchema>;

/** The index knows a document by the id that entered, in which a waived value is not masked. */
export function historyEntryOf(
  { facts, waived = [] }: Verdict,
  { id, source_space: source, receipt }: AdmittedDocument,
  digest: string,
): Omit<HistoryEntry, "firstAdmittedOn"> {
  return {
    source,
    id,
    masked: facts.id === id && facts.source === source ? undefined : { source: facts.source, id: facts.id },
    status: facts.status,
    markers: facts.markers,
    updatedOn: facts.updatedOn,
    waived: waived.length > 0 ? waived.map(({ fingerprint, confidence }) => ({ fingerprint, confidence })) : undefined,
    contentHash: receipt.content_hash,
    digest,
  };
}

export type Removal = HistoryEntry & { purge: string };

export const historyKey = ({ source, id }: Pick<HistoryEntry, "source" | "id">): string =>
  JSON.stringify([sourceKey(source), id]);

export interface PurgeContext {
  sightings: Sightings;
  /** Why the policy no longer allows a document as it was admitted. */
  objection: (entry: HistoryEntry) => Reason | undefined;
  partial: boolean;
}

export function createObjection(options: GateOptions): PurgeContext["objection"] {
  const membership = createMembership(options.policy, options.today);
  const findWaivers = createWaiverFinder(options);
  function lapsedWaiver(entry: HistoryEntry): Reason | undefined {
    const lapsed = entry.waived?.filter(({ fingerprint }) => !findWaivers(entry.masked ?? entry)?.has(fingerprint));
    if (!lapsed?.length) return undefined;
    return lapsed.some(({ confidence }) => confidence === "high") ? "secret_detected" : "secret_suspected";
  }
  return (entry) => membership(entry)?.reason ?? lapsedWaiver(entry);
}

/** Why a document that was admitted earlier, and that this run does not deliver again, must leave the index. */
export function purgeReason(entry: HistoryEntry, { sightings, objection, partial }: PurgeContext): string | undefined {
  const outcome = sightings.outcomeOf(entry);
  // A failed build delivers nothing, so what it would have admitted closes no entry.
  if (outcome) return outcome === "admitted" ? entry.purge : outcome;
  const gone = !partial && sightings.wasReadWhole(entry.source);
  return objection(entry) ?? entry.purge ?? (gone ? GONE : undefined);
}
