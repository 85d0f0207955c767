import { z } from "zod";
import { dayOf } from "../../core/dates.ts";
import { plural } from "../../core/plural.ts";
import type { PolicyEdit } from "../../core/policy/edits.ts";
import { waiverSchema } from "../../core/policy/schema.ts";
import { isInForce, waiverKey } from "../../core/policy/waivers.ts";
import { auditProposal, openChange } from "../changes/open-change.ts";
import { MAX_IN_LIST } from "../db/bulk.ts";
import { found, Refusal } from "../errors.ts";
import { entryKeySchema } from "../ledger/entry-key.ts";
import { defineCommand } from "../operation/define.ts";
import { parseInput } from "../operation/parse-input.ts";
import { prose } from "../operation/screening.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";

const MAX_WAIVED_PLACES = 1000;
const { fingerprint, reason, expires } = waiverSchema.shape;

/** Opens a change that waives one or several values in one document or, without `entry`, in each that has them now. */
export const waiveFinding = defineCommand({
  permission: "change:propose",
  input: z.object({
    fingerprint: z.union([fingerprint, z.array(fingerprint).min(1).max(MAX_IN_LIST)]),
    entry: entryKeySchema.optional(),
    reason: prose(reason),
    expires,
  }),
  async run({ tx, actor, input }) {
    if (!isInForce(input, dayOf(new Date()))) throw new Refusal("invalid", "The expiry must not be in the past.");
    const values = [...new Set([input.fingerprint].flat())];
    const places = await tx.finding.findMany({
      where: { fingerprint: { in: values }, open: true, documentId: input.entry?.documentId },
      distinct: ["documentId", "fingerprint"],
      orderBy: { id: "asc" },
      include: { document: true },
      take: MAX_WAIVED_PLACES + 1,
    });
    const { rule } = found(places[0] ?? null, "finding");
    if (places.length > MAX_WAIVED_PLACES) {
      throw new Refusal("invalid", `At most ${plural(MAX_WAIVED_PLACES, "place")} can be waived at once.`);
    }
    if (new Set(places.map((place) => place.fingerprint)).size < values.length) {
      throw new Refusal(
        "conflict",
        "One of these values is no longer found, so nothing was proposed. Reload and choose again.",
      );
    }
    const existing = new Map((await loadStoredPolicy(tx)).waivers.map((waiver) => [waiverKey(waiver), waiver]));
    const { id: keyId } = await loadStoredKey(tx);
    const edits = new Map<string, PolicyEdit>();
    for (const {
      fingerprint,
      document: { docId: document, source },
    } of places) {
      const after = parseInput(waiverSchema, {
        ...{ source, document, fingerprint, key_id: keyId },
        ...{ reason: input.reason, expires: input.expires },
      });
      edits.set(waiverKey(after), { section: "waivers", before: existing.get(waiverKey(after)) ?? null, after });
    }
    const what = values.length > 1 ? plural(values.length, "finding") : `a ${rule} finding`;
    const title = `Waive ${what} in ${plural(new Set(places.map(({ documentId }) => documentId)).size, "document")}`;
    return openChange(tx, actor, { edits: [...edits.values()], reason: input.reason, title });
  },
  audit: auditProposal,
});
