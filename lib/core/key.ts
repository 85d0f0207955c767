import { createHmac, hash } from "node:crypto";

/** The one key of a workspace, behind fingerprints and mirror receipts. It is in neither the policy nor the outputs. */
export interface WorkspaceKey {
  /** Names the key without revealing it. */
  id: string;
  /** A keyed hash in hex. `purpose` keeps one use's hashes from standing in for another's. */
  digest(purpose: string, text: string): string;
  /** What the key was made from, for making it again in a worker thread. */
  reveal(): string;
}

export function workspaceKey(secret: string): WorkspaceKey {
  const digest = (purpose: string, text: string): string =>
    createHmac("sha256", secret).update(`${purpose}\0`).update(text).digest("hex");
  return { id: digest("key-id", "").slice(0, 12), digest, reveal: () => secret };
}

export function sha256(text: string | Uint8Array): string {
  return hash("sha256", text);
}
