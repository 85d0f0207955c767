// The one rule for when a runner or a source is in trouble. Pages and notices both use it.
import { createRowFinder } from "../../core/policy/find-row.ts";
import { HEARTBEAT_MS } from "../../core/run/runner.ts";
import { policyOf } from "../assistants/assistant-of.ts";
import type { Db } from "../db/client.ts";
import type { Runner, RunnerSource } from "../db/generated/client.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";

export const MIN_GRACE_MS = 10 * 60_000;

export type RunnerTrouble = "quiet" | "failing";
/**
 * `waiting`: allowed, but not synced since. `missing`: no longer offered by this runner. `empty`: synced, but nothing
 * was admitted.
 */
export type SyncState = "denied" | "waiting" | "synced" | "empty" | "failing" | "missing" | "overdue";

const isOlder = (time: Date | null, ms: number): boolean => time !== null && Date.now() - time.getTime() > ms;
const graceOf = ({ everySeconds }: Runner): number => Math.max(MIN_GRACE_MS, everySeconds * 500);
const isLate = (runner: Runner, time: Date | null): boolean =>
  isOlder(time, runner.everySeconds * 1000 + graceOf(runner));

export const isRecent = (time: Date | null): boolean => time !== null && !isOlder(time, 3 * HEARTBEAT_MS);
export const isWatching = (runner: Runner): boolean => runner.watches && isRecent(runner.seenAt);

/** Whether a later run, at least an interval on, has failed as well. */
export function keepsFailing({ everySeconds }: Runner, since: Date | null, latest: Date | null): boolean {
  // Half an interval is enough, since runs start an interval apart but are reported when they end.
  return !!since && !!latest && latest.getTime() - since.getTime() >= Math.max(everySeconds * 500, 60_000);
}

export function runnerTrouble(runner: Runner): RunnerTrouble | undefined {
  const hasDied = runner.watches && isOlder(runner.seenAt, MIN_GRACE_MS);
  if (hasDied || isLate(runner, runner.ranAt ?? runner.createdAt)) return "quiet";
  return runner.failingSince ? "failing" : undefined;
}

export function syncState(runner: Runner, source: RunnerSource, isAllowed: boolean): SyncState {
  const wasDenied = source.result?.state === "refused" || source.result?.state === "unlisted";
  // A denied source fails when its documents could not be removed.
  if (!isAllowed) return wasDenied && source.failingSince ? "failing" : "denied";
  if (!source.isGiven) return "missing";
  if (runnerTrouble(runner) === "quiet") return "overdue";
  if (source.failingSince) return "failing";
  // A run that could not open the destination has no result for any source.
  if (wasDenied || !source.triedAt) return runner.failingSince ? "failing" : "waiting";
  if (isLate(runner, source.triedAt)) return "overdue";
  return source.result?.admitted === 0 ? "empty" : "synced";
}

export async function loadAllowed(db: Db, assistantId: number): Promise<(source: string) => boolean> {
  const assistant = await db.assistant.findFirstOrThrow({ where: { id: assistantId } });
  const findRow = createRowFinder(policyOf(await loadStoredPolicy(db), assistant));
  return (source) => (findRow(source)?.row.decision ?? "refused") !== "refused";
}

export interface SyncStanding {
  runner: Runner;
  source: RunnerSource;
  state: SyncState;
}

export const isTroubled = ({ state }: SyncStanding): boolean => ["failing", "missing", "overdue"].includes(state);

/** Each source of an assistant's runners, or the one with this key. A source that has moved to another runner is not missing. */
export async function loadSyncStandings(db: Db, assistantId: number, key?: string): Promise<SyncStanding[]> {
  const runners = await db.runner.findMany({ where: { assistantId }, orderBy: { destination: "asc" } });
  if (runners.length === 0) return [];
  const isAllowed = await loadAllowed(db, assistantId);
  const all: SyncStanding[] = [];
  for (const runner of runners) {
    for (const source of await db.runnerSource.findMany({ where: { runnerId: runner.id, key } })) {
      all.push({ runner, source, state: syncState(runner, source, isAllowed(source.name)) });
    }
  }
  const given = new Set(all.filter(({ source }) => source.isGiven).map(({ source }) => source.key));
  return all.filter(({ source }) => source.isGiven || source.failingSince || !given.has(source.key));
}
