import { z } from "zod";
import type { Erasure } from "../../core/policy/schema.ts";
import { defineQuery } from "../operation/define.ts";
import { type ListPage, listQuerySchema, pageOf } from "../operation/list-page.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadWorkspace } from "../workspace/load-workspace.ts";
import { type ErasureStanding, loadErasureStandings } from "./erasure-standing.ts";

const ERASURES_A_PAGE = 20;

export interface ListedErasure {
  erasure: Erasure;
  stores: ErasureStanding[];
}

export const listErasures = defineQuery({
  permission: "run:read",
  input: z.object({ pages: listQuerySchema }),
  /** `isErasing` says that the console has not yet masked all that it had stored. */
  async run({ db, input: { pages } }): Promise<ListPage<ListedErasure> & { isErasing: boolean }> {
    const { erasures = [] } = await loadStoredPolicy(db);
    const starts = await db.erasureProof.groupBy({ by: ["hash"], _min: { fromRun: true } });
    const firstRun = new Map(starts.map(({ hash, _min }) => [hash, _min.fromRun]));
    const ageOf = ({ hash }: Erasure): number => firstRun.get(hash) ?? Number.MAX_SAFE_INTEGER;
    const { rows, paging } = pageOf(
      erasures.toSorted((a, b) => ageOf(b) - ageOf(a)),
      pages,
      { size: ERASURES_A_PAGE },
    );
    const storesOf = await loadErasureStandings(
      db,
      rows.map(({ hash }) => hash),
    );
    return {
      rows: rows.map((erasure) => ({ erasure, stores: storesOf(erasure.hash) })),
      paging,
      isErasing: (await loadWorkspace(db)).erasing !== null,
    };
  },
});
