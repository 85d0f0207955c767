import type { Document } from "../../document.ts";
import { withoutDataUris } from "../../attachments/embedded-files.ts";
import { findUnprinted, namesMarkdown } from "../../markdown/unprinted.ts";
import { applyEdits } from "../../trust/sanitizer/edits.ts";
import type { TextEdit } from "../../trust/types.ts";
import type { Draft, PostEdits, Stage } from "../draft.ts";

/** Where its reader does not say, as for a record, a document is Markdown if its id names such a file. */
export function isMarkdown({ isMarkdown: isKnown, id, posts }: Document): boolean {
  return !posts && (isKnown ?? namesMarkdown(id));
}

/** The edits that remove comments and hidden elements from a page's text, which masks or edits may have changed. */
export function unprintedIn(text: string, { document, unprinted }: Draft): TextEdit[] {
  return text === unprinted?.text ? [...unprinted.edits] : findUnprinted(text, !!document.chunks);
}

/** Removing a comment can join the two halves of a secret, so the text is scanned without its comments too. */
export function addPrintedText(): Stage<Draft> {
  return ({ document }) => {
    if (!isMarkdown(document)) return undefined;
    const edits = findUnprinted(document.text, !!document.chunks);
    const unprinted = { text: document.text, edits };
    if (edits.length === 0) return { unprinted };
    let removed = 0;
    const cuts = edits.map(({ start, end }) => end - (removed += end - start));
    const printed = { at: "text without comments", text: applyEdits(document.text, edits), cuts };
    return { unprinted, document: { ...document, unseen: [...(document.unseen ?? []), printed] } };
  };
}

/** Removes what a reader of the page does not see. A thread's posts are left to projection, which knows their authors. */
export function removeHiddenText(): Stage {
  return (draft) => {
    const { document, posts, scan, trust } = draft;
    const text = posts.find(({ at }) => at === "text")?.projected;
    if (text === undefined || trust) return undefined;
    const edits = isMarkdown(document) ? unprintedIn(text, draft) : [];

    // The reader has already removed hidden passages from the text. Append them, so that a reviewer sees them as
    // removed.
    let raw = text;
    for (const { at, text: passage } of document.hidden ?? []) {
      const start = raw.length;
      raw += `\n\n[${scan.mask(at)}]\n${withoutDataUris(scan.mask(passage))}`;
      edits.push({ kind: "hidden", start, end: raw.length, replacement: "" });
    }
    if (edits.length === 0) return undefined;
    return {
      edits: posts.map(({ at }): PostEdits => (at === "text" ? { raw, edits } : { edits: [] })),
      hadHiddenText: edits.some(({ kind }) => kind === "hidden") || undefined,
    };
  };
}
