import { z } from "zod";
import { can } from "../../permissions.ts";
import type { Actor } from "../auth/actor.ts";
import type { Runner } from "../db/generated/client.ts";
import { defineQuery } from "../operation/define.ts";
import {
  isTroubled,
  isWatching,
  loadSyncStandings,
  runnerTrouble,
  type RunnerTrouble,
  type SyncStanding,
} from "./standing.ts";

const SOURCES_SHOWN = 10;

export interface ShownRunner {
  id: number;
  destination: string;
  everySeconds: number;
  isWatching: boolean;
  seenAt: string;
  ranAt?: string;
  /** When a runner that watches starts its next run. */
  nextAt?: string;
  trouble?: RunnerTrouble;
  /** An error can name a path or a document, so only those who read runs get any. */
  errors: string[];
}

export function showRunner(runner: Runner, viewer: Actor): ShownRunner {
  const { id, destination, everySeconds, seenAt, ranAt, nextAt, errors } = runner;
  return {
    ...{ id, destination, everySeconds, seenAt: seenAt.toISOString(), ranAt: ranAt?.toISOString() },
    isWatching: isWatching(runner),
    nextAt: isWatching(runner) && nextAt && nextAt > new Date() ? nextAt.toISOString() : undefined,
    trouble: runnerTrouble(runner),
    errors: can(viewer, "run:read") ? errors : [],
  };
}

/** Every assistant's runners, each with its sources that are not kept up to date. */
export const listRunners = defineQuery({
  permission: "console:use",
  input: z.object({}),
  async run({ db, actor }) {
    const runners = await db.runner.findMany({ orderBy: [{ assistantId: "asc" }, { destination: "asc" }] });
    const assistants = await db.assistant.findMany({ where: { id: { in: runners.map((one) => one.assistantId) } } });
    const standings: SyncStanding[][] = [];
    for (const { id } of assistants) standings.push(await loadSyncStandings(db, id));
    return runners.map((runner) => {
      const own = standings.flat().filter((one) => one.runner.id === runner.id);
      const troubled = own.filter((one) => isTroubled(one) || one.state === "empty");
      return {
        ...showRunner(runner, actor),
        assistant: assistants.find(({ id }) => id === runner.assistantId)?.name ?? undefined,
        synced: own.filter(({ state }) => state === "synced").length,
        troubled: {
          items: troubled.slice(0, SOURCES_SHOWN).map(({ source, state }) => ({ name: source.name, state })),
          total: troubled.length,
        },
      };
    });
  },
});
