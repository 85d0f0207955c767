import type { Db } from "../db/client.ts";
import type { Runner } from "../db/generated/client.ts";
import { notify } from "../notices/notify.ts";
import { peopleWho } from "../notices/recipients.ts";
import { keepsFailing, loadSyncStandings, runnerTrouble, type SyncStanding } from "./standing.ts";

const MAX_SOURCES_AT_ONCE = 500;

/** Sends one due notice about a runner or its sources. A problem is reported once, and again if it comes back. */
export async function noticeTroubles(tx: Db): Promise<boolean> {
  const runners = await tx.runner.findMany();
  for (const runner of runners) if (await noticeRunner(tx, runner)) return true;
  for (const assistantId of new Set(runners.map((runner) => runner.assistantId))) {
    if (await noticeSources(tx, await loadSyncStandings(tx, assistantId))) return true;
  }
  return false;
}

async function noticeRunner(tx: Db, runner: Runner): Promise<boolean> {
  const trouble = runnerTrouble(runner) ?? null;
  if (trouble === runner.noticed) return false;
  if (trouble === "failing" && !keepsFailing(runner, runner.failingSince, runner.ranAt)) return false;
  await tx.runner.update({ where: { id: runner.id }, data: { noticed: trouble } });
  if (trouble) await notify(tx, `runner.${trouble}`, runner, await peopleWho(tx, "sync:order"));
  return true;
}

/** While a runner is in trouble, its own notice covers its sources too. */
function troubleOf({ runner, source, state }: SyncStanding): string | null {
  if (state === "missing") return state;
  if (runnerTrouble(runner) === "quiet" || source.result?.state === "not_found") return source.noticed;
  return state === "failing" && keepsFailing(runner, source.failingSince, source.triedAt) ? state : null;
}

async function noticeSources(tx: Db, standings: SyncStanding[]): Promise<boolean> {
  const changed = standings.filter((one) => troubleOf(one) !== one.source.noticed);
  if (!changed[0]) return false;
  const [{ runner }, noticed] = [changed[0], troubleOf(changed[0])];
  const alike = changed.filter((one) => one.runner === runner && troubleOf(one) === noticed);
  const sources = alike.slice(0, MAX_SOURCES_AT_ONCE).map(({ source }) => source);
  await tx.runnerSource.updateMany({ where: { id: { in: sources.map(({ id }) => id) } }, data: { noticed } });
  if (noticed === "missing" || noticed === "failing") {
    const facts = { sources: sources.map(({ name }) => name), destination: runner.destination };
    await notify(tx, `source.${noticed}`, facts, await peopleWho(tx, "sync:order"));
  }
  return true;
}
