import { listItems } from "../../core/lists/list-edits.ts";
import { defineQuery } from "../operation/define.ts";
import { listQuerySchema, pageOf } from "../operation/list-page.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { secretMasker } from "../workspace/keep-secrets-out.ts";
import { givenListSchema, MAX_IMPORT_BYTES, readGivenText } from "./given-text.ts";

/** No entry is longer, so only what is skipped is ever cut. */
const MAX_SHOWN = 500;

/** A page of what `importList` would read, and one of what it would skip. Nothing is stored. */
export const previewList = defineQuery({
  permission: "change:propose",
  maxBodyBytes: MAX_IMPORT_BYTES,
  input: givenListSchema.extend({ pages: listQuerySchema }),
  async run({ db, input: { list, given, tier, system, pages } }) {
    const mask = await secretMasker(db);
    const items = listItems(await loadStoredPolicy(db), { list, tier, system, ...readGivenText(given) }).map(
      ({ line, text, note, edit, skipped, fault }, index) => {
        const masked = mask(text);
        const shown = { index, line, text: masked.slice(0, MAX_SHOWN).toWellFormed() };
        if (masked !== text) return { ...shown, note: "Holds a secret", read: false, canTake: false, invalid: true };
        return { ...shown, note, read: Boolean(edit) && !skipped, canTake: Boolean(edit), invalid: Boolean(fault) };
      },
    );
    const read = items.filter((item) => item.read);
    const invalid = items.filter((item) => item.invalid);
    const skipped = [...invalid, ...items.filter((item) => !item.read && !item.invalid)];
    return {
      read: pageOf(read, pages, { name: "read" }),
      skipped: pageOf(skipped, pages, { name: "skipped" }),
      invalid: invalid.length,
      /** The indexes of all that were read, which are ticked at first. */
      ticked: read.map(({ index }) => index),
    };
  },
});
