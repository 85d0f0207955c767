import { dayOf } from "../../core/dates.ts";
import { isInForce, waiverKey } from "../../core/policy/waivers.ts";
import { loadNaming } from "../documents/naming.ts";
import { found } from "../errors.ts";
import { entryKey } from "../ledger/entry-key.ts";
import { defineQuery } from "../operation/define.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { countPlaces, loadOpenFindings, placesInputSchema } from "./places.ts";

export const getFinding = defineQuery({
  permission: "run:read",
  input: placesInputSchema,
  async run({ db, actor, input }) {
    const { fingerprint } = input;
    const value = found((await countPlaces(db, [fingerprint])).get(fingerprint), "finding");
    const where = { fingerprint, open: true, confidence: value.confidence };
    const { rule, shape } = found(await db.finding.findFirst({ where, orderBy: { id: "desc" } }), "finding");
    const today = dayOf(new Date());
    const inForce = (await loadStoredPolicy(db)).waivers.filter((waiver) => isInForce(waiver, today));
    const expiries = new Map(inForce.map((waiver) => [waiverKey(waiver), waiver.expires]));
    const { items, next } = await loadOpenFindings(db, input);
    const naming = await loadNaming(
      db,
      actor,
      items.map(({ document }) => document.id),
    );
    const places = items.map(({ id, at, line, decision, document }) => ({
      ...{ id, at, line, source: document.source, docId: naming.idOf(document) },
      entry: decision ? entryKey(decision) : "",
      url: naming.isNamed(document.id) ? (decision?.url ?? null) : null,
      waivedUntil: expiries.get(waiverKey({ source: document.source, document: document.docId, fingerprint })),
    }));
    const incident = await db.incident.findUnique({ where: { fingerprint }, select: { id: true, state: true } });
    return {
      fingerprint,
      rule,
      confidence: where.confidence,
      shape,
      count: value.places,
      places,
      next,
      today,
      incident,
    };
  },
});
