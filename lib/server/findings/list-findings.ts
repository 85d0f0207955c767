import { z } from "zod";
import { defineQuery } from "../operation/define.ts";
import { beforeSchema, PAGE_SIZE, toPage } from "../operation/paging.ts";
import { confidenceOf } from "./found-values.ts";
import { WITH_DOCUMENT } from "./places.ts";

/** One row for each value, with its latest place. */
export const listFindings = defineQuery({
  permission: "run:read",
  input: z.object({ before: beforeSchema }),
  async run({ db, input: { before } }) {
    const values = await db.foundValue.findMany({
      where: { latestId: { lt: before } },
      orderBy: { latestId: "desc" },
      take: PAGE_SIZE + 1,
    });
    const where = { id: { in: values.flatMap(({ latestId }) => latestId ?? []) } };
    const latest = new Map(
      (await db.runFinding.findMany({ where, include: WITH_DOCUMENT })).map((one) => [one.id, one]),
    );
    const findings = values.flatMap((value) => {
      const place = latest.get(value.latestId ?? 0);
      if (!place) return [];
      const { id, fingerprint, rule, shape, entry } = place;
      return {
        ...{ id, fingerprint, rule, shape },
        confidence: confidenceOf(value),
        places: value.places,
        source: entry.source.name,
        docId: entry.docId,
      };
    });
    return toPage(findings, ({ id }) => id);
  },
});
