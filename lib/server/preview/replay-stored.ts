import type { Document } from "../../core/document.ts";
import type { GateOptions } from "../../core/gate/create-gate.ts";
import { type Draft, runStages, type Stage } from "../../core/gate/draft.ts";
import { postsOf, unprojectedPost } from "../../core/gate/fields.ts";
import { stripBoilerplate } from "../../core/gate/stages/boilerplate.ts";
import { removeHiddenText } from "../../core/gate/stages/hidden-text.ts";
import { holdEmptyPage } from "../../core/gate/stages/no-text.ts";
import { projectStrangersText } from "../../core/gate/stages/projection.ts";
import { checkQuality } from "../../core/gate/stages/quality.ts";
import { findUnprinted } from "../../core/markdown/unprinted.ts";
import { createRowFinder } from "../../core/policy/find-row.ts";
import type { RunPost } from "../../core/run/run-entry.ts";
import { createPolicyScanner } from "../../core/secrets/create-scanner.ts";
import type { Finding } from "../../core/secrets/types.ts";

export interface ReplayInput {
  source: string;
  id: string;
  /** A thread's address, by which a link into its own repository becomes `#12`. */
  url?: string;
  text: Columns.ReviewText;
  findings: Finding[];
}

/** How `removeHiddenText` writes, after the text, a passage that a reader took out of it. */
const HIDDEN_PASSAGE = /^\n\n\[(.*)\]\n([^]*)$/;

/** Runs the gate's own editing stages, and those that judge their result, over a document's stored, masked text. */
export function createReplay(options: GateOptions): (stored: ReplayInput) => Draft {
  const { policy } = options;
  const scanner = createPolicyScanner(options);
  const findRow = createRowFinder(policy);
  const editing = [removeHiddenText(), stripBoilerplate(options), projectStrangersText(options, scanner)];
  const judging = [holdEmptyPage(), checkQuality(options)];
  return (stored) => {
    const { source, text, findings } = stored;
    const asScanned: Stage<Draft> = ({ document }) => ({
      row: findRow(source)?.row,
      scan: { findings, mask: (masked) => masked },
      posts: postsOf(document).map(({ at, text }) => unprojectedPost(at, text)),
      mirror: text.legacy,
    });
    return runStages([asScanned, ...editing, ...judging], [toDocument(stored)], scanner)[0] as Draft;
  };
}

function toDocument({ source, id, url, text: { posts } }: ReplayInput): Document {
  const document: Document = { source, id, status: "published", markers: [], metadata: {}, text: "" };
  const page = posts.find(({ at }) => at === "text");
  if (page && posts.every(({ at }) => at === "text" || at === "title")) {
    return { ...document, title: posts.find(({ at }) => at === "title")?.raw, ...asRead(page) };
  }
  const written = posts.map(({ at, raw, author, editor, createdAt }) => ({ at, text: raw, author, editor, createdAt }));
  return { ...document, url, posts: written };
}

/**
 * Rebuilds a page as its reader returned it. It was read as Markdown if the run removed text that Markdown does not
 * display.
 */
function asRead({ raw, edits }: RunPost): Pick<Document, "text" | "hidden" | "isMarkdown"> {
  const hidden: NonNullable<Document["hidden"]> = [];
  let length = raw.length;
  for (const { kind, start, end } of edits.toReversed()) {
    const [, at, text] = (kind === "hidden" && end === length && HIDDEN_PASSAGE.exec(raw.slice(start, end))) || [];
    if (at === undefined || text === undefined) break;
    hidden.unshift({ at, text });
    length = start;
  }
  const text = raw.slice(0, length);
  const [unprinted] = findUnprinted(text);
  const isMarkdown = !!unprinted && edits.some(({ start, end }) => start <= unprinted.start && unprinted.end <= end);
  return { text, hidden, isMarkdown };
}
