import { dayOf } from "../../core/dates.ts";
import { isInForce, waiverKey } from "../../core/policy/waivers.ts";
import { found } from "../errors.ts";
import { defineQuery } from "../operation/define.ts";
import { loadPolicy } from "../revisions/load-policy.ts";
import { entryKey } from "../runs/entry-key.ts";
import { confidenceOf } from "./found-values.ts";
import { loadPlaces, placesInputSchema } from "./places.ts";

export const getFinding = defineQuery({
  permission: "run:read",
  input: placesInputSchema,
  async run({ db, input }) {
    const { fingerprint } = input;
    const value = found(await db.foundValue.findUnique({ where: { fingerprint } }), "finding");
    const where = { fingerprint, current: true, confidence: confidenceOf(value) };
    const { rule, shape } = found(await db.runFinding.findFirst({ where, orderBy: { id: "desc" } }), "finding");
    const today = dayOf(new Date());
    const inForce = (await loadPolicy(db)).waivers.filter((waiver) => isInForce(waiver, today));
    const expiries = new Map(inForce.map((waiver) => [waiverKey(waiver), waiver.expires]));
    const { items, next } = await loadPlaces(db, input);
    const places = items.map(({ id, at, line, entry }) => ({
      ...{ id, at, line },
      entry: entryKey(entry),
      source: entry.source.name,
      docId: entry.docId,
      url: entry.url,
      waivedUntil: expiries.get(waiverKey({ source: entry.source.name, document: entry.docId, fingerprint })),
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
