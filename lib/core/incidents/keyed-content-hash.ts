import type { WorkspaceKey } from "../key.ts";

/**
 * A keyed hash of the content hash of a text that holds a secret, so that a console can tell whether it admitted that
 * text before. It is keyed, since a plain hash beside the masked text would let anyone test guesses at the value.
 */
export function keyedContentHash(contentHash: string, key: WorkspaceKey): string {
  return key.digest("sealed-content", contentHash);
}
