import { z } from "zod";
import { sourceKey } from "../../core/policy/source-names.ts";
import { can } from "../../permissions.ts";
import { assistantInput, assistantOf } from "../assistants/assistant-of.ts";
import { defineQuery } from "../operation/define.ts";
import { CONNECTED } from "./discovered.ts";
import { showRunner } from "./list-runners.ts";
import { isRecent, isWatching, loadAllowed, loadSyncStandings } from "./standing.ts";

/** One source's sync and survey state. Pages poll this every few seconds. */
export const getSourceSync = defineQuery({
  permission: "console:use",
  input: z.object({ source: z.string().min(1).max(4000), assistant: assistantInput }),
  async run({ db, actor, input }) {
    const key = sourceKey(input.source);
    const readsRuns = can(actor, "run:read");
    const { id: assistantId } = await assistantOf(db, actor, input.assistant);
    const standings = await loadSyncStandings(db, assistantId, key);
    const asked = await db.runOrder.findMany({ where: { source: { key } } });
    // A survey is of a source, so any assistant's runner can make it.
    const givers = await db.runner.findMany({ where: { sources: { some: { key, ...CONNECTED } } } });
    // An order is deleted only after its survey has arrived, so the order is read first.
    const order = givers.length > 0 ? await db.surveyOrder.findFirst({ where: { key } }) : null;
    const survey = await db.survey.findFirst({ where: { sourceKey: key }, select: { sentAt: true } });
    const progress = order?.error !== null ? "failed" : isRecent(order.progressAt) ? "running" : "waiting";
    return {
      destinations: standings.map(({ runner, source: { id, result, triedAt, syncedAt, failingSince }, state }) => ({
        runner: showRunner(runner, actor),
        state,
        result: result ? { ...result, errors: readsRuns ? result.errors : [] } : undefined,
        hasFailed: failingSince !== null,
        triedAt: triedAt?.toISOString(),
        syncedAt: syncedAt?.toISOString(),
        isAsked: asked.some(({ sourceId }) => sourceId === id),
      })),
      isAllowed: (await loadAllowed(db, assistantId))(input.source),
      mayRun: can(actor, "sync:order"),
      survey: {
        isGiven: givers.length > 0,
        isWatched: givers.some(isWatching),
        mayOrder: can(actor, "survey:order"),
        sentAt: survey?.sentAt.toISOString(),
        order: order && { progress, read: order.read, total: order.total, error: readsRuns ? order.error : null },
      },
    };
  },
});
