import { FROM_EXPORT } from "../../core/run/runner.ts";
import { can } from "../../permissions.ts";
import type { Actor } from "../auth/actor.ts";
import type { Db } from "../db/client.ts";
import { loadSyncStandings, type SyncState } from "./standing.ts";

export interface Discovered {
  name: string;
  label?: string;
  /** The source's state in each destination, unless it is denied and has been removed from there. */
  sync: { destination: string; state: SyncState; syncedAt?: string }[];
}

/** The sources that an assistant's runners give, by `sourceKey`. */
export async function loadDiscovered(db: Db, assistantId: number): Promise<Map<string, Discovered>> {
  const all = new Map<string, Discovered>();
  for (const { runner, source, state } of await loadSyncStandings(db, assistantId)) {
    if (state === "denied" && !source.isGiven) continue;
    const one = all.get(source.key) ?? { name: source.name, label: source.label ?? undefined, sync: [] };
    all.set(source.key, one);
    const syncedAt = source.syncedAt?.toISOString();
    if (state !== "denied") one.sync.push({ destination: runner.destination, state, syncedAt });
  }
  return all;
}

/**
 * The title of a private drive or page can itself be confidential. Someone who may not read runs sees a label only of
 * an allowed source, or by typing all of it, which is how they find a source that is named by an id.
 */
export function maySeeLabel(viewer: Actor, label: string, isAllowed: boolean, typed = ""): boolean {
  return isAllowed || can(viewer, "run:read") || label.trim().toLowerCase() === typed.trim().toLowerCase();
}

/** The sources that a connection gives, and not a dropped export. */
export const CONNECTED = { isGiven: true, connection: { not: FROM_EXPORT } };
