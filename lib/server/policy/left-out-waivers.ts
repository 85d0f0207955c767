import { z } from "zod";
import { dayOf } from "../../core/dates.ts";
import type { PolicyEdit } from "../../core/policy/edits.ts";
import { type Policy, waiverSchema } from "../../core/policy/schema.ts";
import { documentKey, isInForce, waiverKey } from "../../core/policy/waivers.ts";
import { changeIdSchema } from "../changes/change-rules.ts";
import type { Db } from "../db/client.ts";
import type { Finding } from "../db/generated/client.ts";
import { inChunks } from "../db/bulk.ts";
import { found } from "../errors.ts";
import { defineQuery } from "../operation/define.ts";
import { type ListPage, listQuerySchema, pageOf } from "../operation/list-page.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";
import { loadShow } from "./shown-policy.ts";

// A fingerprint is a keyed hash, so a waiver that was made with another key matches nothing here. An import leaves it
// out, and its change offers the same terms for what a run with this workspace's key finds in that document.

export const leftOutWaiversSchema = z.array(
  waiverSchema.pick({ source: true, document: true, reason: true, expires: true }),
);
export type LeftOutWaiver = z.output<typeof leftOutWaiversSchema>[number];

const placeOf = ({ source, document }: LeftOutWaiver): string => documentKey(source, document);

/** `file` without the waivers of other keys. In their documents, the waivers that `current` has stay. */
export function leaveOutWaivers(file: Policy, current: Policy, keyId: string): [Policy, LeftOutWaiver[]] {
  const leftOut = file.waivers
    .filter((waiver) => waiver.key_id !== keyId)
    .map(({ source, document, reason, expires }) => ({ source, document, reason, expires }));
  const places = new Set(leftOut.map(placeOf));
  const kept = current.waivers.filter((waiver) => places.has(placeOf(waiver)));
  return [{ ...file, waivers: [...kept, ...file.waivers.filter((waiver) => waiver.key_id === keyId)] }, leftOut];
}

type Found = Pick<Finding, "fingerprint" | "rule" | "shape" | "line">;

export interface LeftOutDocument extends LeftOutWaiver {
  expired: boolean;
  /** How many waivers in force the policy has for this document. */
  waived: number;
  /** Each value in the document that is not waived, with the edit that would waive it. Empty if its id is hidden. */
  findings: (Found & { edit: PolicyEdit })[];
}

/** The documents whose waivers an import left out, and what runs have found in each since. */
export const listLeftOutWaivers = defineQuery({
  permission: "change:propose",
  input: z.object({ id: changeIdSchema, pages: listQuerySchema }),
  async run({ db, actor, input: { id, pages } }): Promise<ListPage<LeftOutDocument>> {
    const change = found(await db.change.findUnique({ where: { id } }), "change");
    const leftOut = leftOutWaiversSchema.parse(change.leftOutWaivers ?? []);
    const { waivers: show } = await loadShow(db, actor, leftOut);
    const today = dayOf(new Date());
    const { id: keyId } = await loadStoredKey(db);
    const { waivers } = await loadStoredPolicy(db);
    const existing = new Map(waivers.map((waiver) => [waiverKey(waiver), waiver]));
    const inForce = groupByPlace(waivers.filter((waiver) => isInForce(waiver, today)));
    const open = await findOpen(db, leftOut);

    const documents = [...groupByPlace(leftOut)].map(([place, all]) => {
      const live = all.filter((waiver) => isInForce(waiver, today));
      const terms = sharedTerms(live.length > 0 ? live : all);
      const shown = show(terms);
      const findings = [...(live.length > 0 && shown === terms ? (open.get(place)?.values() ?? []) : [])].flatMap(
        (finding) => {
          const after = { ...terms, fingerprint: finding.fingerprint, key_id: keyId };
          const before = existing.get(waiverKey(after)) ?? null;
          return before && isInForce(before, today)
            ? []
            : { ...finding, edit: { section: "waivers" as const, before, after } };
        },
      );
      return { ...shown, expired: live.length === 0, waived: inForce.get(place)?.length ?? 0, findings };
    });
    return pageOf(documents, pages, { name: "left-out" });
  },
});

function groupByPlace(waivers: LeftOutWaiver[]): Map<string, LeftOutWaiver[]> {
  const groups = new Map<string, LeftOutWaiver[]>();
  for (const waiver of waivers) groups.set(placeOf(waiver), [...(groups.get(placeOf(waiver)) ?? []), waiver]);
  return groups;
}

/** Nothing tells which of a document's waivers was for which value, so each value gets all reasons and the first expiry. */
function sharedTerms(waivers: LeftOutWaiver[]): LeftOutWaiver {
  const first = waivers.reduce((a, b) => (b.expires < a.expires ? b : a));
  const reasons = [...new Set(waivers.map(({ reason }) => reason))].join("; ");
  return { ...first, reason: waiverSchema.shape.reason.safeParse(reasons).data ?? first.reason };
}

/** The open findings in these waivers' documents, by document and then by fingerprint. */
async function findOpen(db: Db, waivers: LeftOutWaiver[]): Promise<Map<string, Map<string, Found>>> {
  const byPlace = new Map<string, Map<string, Found>>();
  for (const ids of inChunks([...new Set(waivers.map(({ document }) => document))])) {
    const where = { open: true, document: { docId: { in: ids } } };
    const findings = await db.finding.findMany({ where, include: { document: true }, orderBy: { id: "asc" } });
    for (const { fingerprint, rule, shape, line, document } of findings) {
      const place = documentKey(document.source, document.docId);
      byPlace.set(place, (byPlace.get(place) ?? new Map()).set(fingerprint, { fingerprint, rule, shape, line }));
    }
  }
  return byPlace;
}
