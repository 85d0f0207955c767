import { z } from "zod";
import { runIdSchema } from "../../core/run/upload.ts";
import { found } from "../errors.ts";
import { defineQuery } from "../operation/define.ts";
import { COMPLETE } from "./run-facts.ts";

const RUNS_SHOWN = 30;

/** The whole runs of the same pipeline up to this one, oldest first. Others read other sources, and do not compare. */
export const getRunTrend = defineQuery({
  permission: "run:read",
  input: z.object({ id: runIdSchema }),
  async run({ db, input: { id } }) {
    const { sequence, sentBy } = found(await db.run.findFirst({ where: { id, AND: COMPLETE } }), "run");
    const runs = await db.run.findMany({
      where: { sequence: { lte: sequence ?? 0 }, sentBy, partial: false, AND: COMPLETE },
      orderBy: { sequence: "desc" },
      select: { id: true, number: true, ok: true, read: true, admitted: true },
      take: RUNS_SHOWN,
    });
    return runs.reverse();
  },
});
