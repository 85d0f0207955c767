import { found, Refusal } from "../errors.ts";
import { defineQuery } from "../operation/define.ts";
import { entryKey } from "../runs/entry-key.ts";
import { hasExpired } from "../runs/expire-text.ts";
import { loadText } from "../runs/load-text.ts";
import { entryInputSchema, loadEntry } from "./load-entry.ts";

export const getRawText = defineQuery({
  permission: "raw-text:read",
  input: entryInputSchema,
  async run({ db, input }) {
    const entry = await loadEntry(db, input.entry);
    if (await hasExpired(db, entry)) throw new Refusal("not_found", "This document's raw text has expired.");
    const { docId, source } = entry;
    return {
      text: found(await loadText(db, entry), "text"),
      key: entryKey(entry),
      docId,
      source: source.name,
      run: source.run.id,
    };
  },
  audit: ({ result: { key, source, docId, run } }) => ({
    action: "raw-text.read",
    subject: `document ${key}`,
    details: { source, id: docId, run },
  }),
});
