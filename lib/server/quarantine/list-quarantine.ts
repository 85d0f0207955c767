import { sourceKey } from "../../core/policy/source-names.ts";
import { found } from "../errors.ts";
import { defineQuery } from "../operation/define.ts";
import { PAGE_SIZE } from "../operation/paging.ts";
import { countFacets } from "../runs/kinds.ts";
import { COMPLETE } from "../runs/run-facts.ts";
import { filterSchema } from "./filter.ts";
import { findEntries } from "./find-entries.ts";
import { countChoices, type Counts, findItems } from "./find-items.ts";

export const listQuarantine = defineQuery({
  permission: "run:read",
  input: filterSchema,
  async run({ db, actor, input }) {
    const select = { id: true, number: true, ok: true };
    const recent = await db.run.findMany({ where: COMPLETE, orderBy: { sequence: "desc" }, select, take: PAGE_SIZE });
    const run = input.run && found(await db.run.findFirst({ where: { id: input.run, AND: COMPLETE }, select }), "run");
    const met = await db.runSource.findMany({
      where: run ? { runNumber: run.number } : { latest: true },
      orderBy: [{ key: "asc" }, { id: "asc" }],
      select: { id: true, name: true, key: true, quarantined: true, tally: true },
    });
    const key = input.source && sourceKey(input.source);
    const sources = key ? met.filter((source) => source.key === key) : met;
    const tally = countFacets(sources.map(({ tally }) => tally));

    const take = PAGE_SIZE + 1;
    const matches = run ? await findEntries(db, sources, input, take) : await findItems(db, input, actor, take);
    const items = matches.slice(0, PAGE_SIZE);
    const counts: Counts = run ? tally : await countChoices(db, input, actor);
    return {
      items,
      next: matches.length > PAGE_SIZE ? items.at(-1)?.key : undefined,
      counts,
      /** Held documents of refused and unlisted sources, of which the console has only this count. */
      unlisted: sources.reduce((sum, { quarantined }) => sum + quarantined, 0) - (tally.held ?? 0),
      runs: run && !recent.some(({ id }) => id === run.id) ? [...recent, run] : recent,
      sources: met.map(({ name }) => name),
    };
  },
});
