import { diffWordsWithSpace } from "diff";
import type { Db } from "../db/client.ts";
import { found, Refusal } from "../errors.ts";
import { defineQuery } from "../operation/define.ts";
import { entryInputSchema, loadEntry } from "../quarantine/load-entry.ts";
import { entryKey } from "../runs/entry-key.ts";
import { hasExpired } from "../runs/expire-text.ts";
import { loadText } from "../runs/load-text.ts";

export const MAX_DIFF_MS = 2000;

export interface DiffPart {
  only?: "survivor" | "duplicate";
  text: string;
}

/** A near-duplicate against its survivor, word by word. */
export const diffDuplicate = defineQuery({
  permission: "raw-text:read",
  input: entryInputSchema,
  async run({ db, input }) {
    const duplicate = await loadEntry(db, input.entry);
    const item = await db.reviewItem.findUnique({ where: { docKey: duplicate.resembles ?? "" } });
    const survivor = await loadEntry(db, found(item, "survivor"));
    const changes = diffWordsWithSpace(await textOf(db, survivor), await textOf(db, duplicate), {
      timeout: MAX_DIFF_MS,
    });
    if (!changes) throw new Refusal("invalid", "These documents are too long to compare here. Open each of them.");
    return {
      parts: changes.map(({ added, removed, value: text }): DiffPart => {
        if (added) return { only: "duplicate", text };
        return removed ? { only: "survivor", text } : { text };
      }),
      isCut: duplicate.cut || survivor.cut,
      key: entryKey(duplicate),
      source: duplicate.source.name,
      ids: [duplicate.docId, survivor.docId],
    };
  },
  audit: ({ result: { key, source, ids } }) => ({
    action: "raw-text.read-diff",
    subject: `document ${key}`,
    details: { source, documents: ids },
  }),
});

async function textOf(db: Db, entry: Awaited<ReturnType<typeof loadEntry>>): Promise<string> {
  if (await hasExpired(db, entry)) throw new Refusal("not_found", `The raw text of ${entry.docId} has expired.`);
  const stored = await loadText(db, entry);
  if (!stored) throw new Refusal("not_found", `The console does not have the text of ${entry.docId}.`);
  return stored.posts.map(({ projected }) => projected).join("\n\n");
}
