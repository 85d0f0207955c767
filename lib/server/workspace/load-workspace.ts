import { type WorkspaceKey, workspaceKey } from "../../core/key.ts";
import { type Db, WORKSPACE } from "../db/client.ts";
import type { Workspace } from "../db/generated/client.ts";

export function loadWorkspace(db: Db): Promise<Workspace> {
  return db.workspace.findUniqueOrThrow({ where: WORKSPACE });
}

/** The key behind the workspace's fingerprints and hashes. */
export async function loadStoredKey(db: Db): Promise<WorkspaceKey> {
  return workspaceKey((await loadWorkspace(db)).key);
}
