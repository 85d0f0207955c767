import type { ConfirmOptions } from "../build/confirm-removals.ts";
import { requireOwner, walkHistory } from "../build/history-file.ts";
import { type PartOptions, restorePart } from "../build/history-parts.ts";
import { withOutputFolder } from "../build/output-folder.ts";
import { OUTPUT_FILES } from "../build/publish.ts";
import { sourceKey } from "../core/policy/source-names.ts";
import { DEFAULT_INDEX } from "../core/run/index-name.ts";
import type { HistoryEntry } from "../core/run/purge.ts";
import type { DocumentName } from "./destinations/destination.ts";

export type LedgerEntry = Pick<HistoryEntry, "source" | "id" | "digest" | "unconfirmed" | "purge">;

/** A map of documents, keyed by `nameKey`. */
export type Documents<T> = Map<string, T>;

export const nameKey = ({ source, id }: DocumentName): string => JSON.stringify([source, id]);

export type LedgerOptions = ConfirmOptions & PartOptions;

/**
 * Calls `visit` with each entry of a destination's history, or only with those of `source`. The console's copy is used
 * if the folder is lost or behind.
 */
export function readLedger(
  out: string,
  { console: client, index = DEFAULT_INDEX, owner, layouts }: LedgerOptions = {},
  visit: (entry: HistoryEntry) => void,
  source?: string,
): Promise<void> {
  return withOutputFolder(out, async (folder) => {
    if (!client && source === undefined) {
      // There is no other history to compare it with, so one pass is enough.
      const { assistant } = await walkHistory(folder.earlier(OUTPUT_FILES.history), visit);
      return requireOwner(out, assistant, owner ? owner.assistant : assistant);
    }
    const remote = client?.index(index, await client.key());
    const { file } = await restorePart(folder, { out, owner, layouts, remote }, source);
    await walkHistory(file, (entry) => {
      if (source === undefined || sourceKey(entry.source) === sourceKey(source)) visit(entry);
    });
  });
}
