import type { Chunk, Document } from "../document.ts";
import type { DocumentHygiene } from "../hygiene/contract.ts";
import type { PersonalScanner } from "../personal/create-personal-scanner.ts";
import type { PersonalScan } from "../personal/personal-scan.ts";
import type { SourceRow } from "../policy/schema.ts";
import type { Finding, Scan, Scanner } from "../secrets/types.ts";
import { applyEdits, composeEdits, editChunks } from "../trust/sanitizer/edits.ts";
import { threadMarkdown } from "../trust/thread-markdown.ts";
import type { ProjectedPost, Projection, TextEdit, WithheldCause } from "../trust/types.ts";
import { unprojectedPost } from "./fields.ts";
import type { Hold } from "./reasons.ts";
import type { Disclosure } from "./verdict.ts";

/** A document on its way through the stages, with their results so far. */
export interface Draft {
  /**
   * The document as read, until personal data is masked in it. Its id, markers and authors never change. Edits are in
   * `posts`.
   */
  document: Document;
  scanner: Scanner;
  personalScanner?: PersonalScanner;
  /** The policy's row for the document's source. */
  row?: SourceRow;
  /** Absent if the document was held before the scan. */
  scan?: Scan;
  personal?: PersonalScan;
  findings: Finding[];
  /** The title and text, or a thread's posts. `raw` is as written apart from masks, and `projected` is what enters. */
  posts: ProjectedPost[];
  /** The cached result of `textOf`, cleared by the next edit. */
  text?: string;
  chunks?: Chunk[];
  /** The comments and hidden elements of a Markdown page's text as it was read, so that they are looked for once. */
  unprinted?: { text: string; edits: TextEdit[] };
  /** Whether it embeds a file that no pipeline has scanned. */
  hasUnopenedFiles?: boolean;
  /** What enters in place of the document's own metadata. */
  metadata?: Document["metadata"];
  /** The result of projection, if the document was projected. */
  trust?: Omit<Projection, "posts">;
  mirror?: Disclosure["mirror"];
  /** Set for a mirror file that may contain a post which the policy withholds. */
  withheldFor?: WithheldCause;
  hadHiddenText?: true;
  matchedPlaces?: string[];
  strippedBlocks?: string[];
  hygiene?: DocumentHygiene;
  isStrangersThread?: true;
  hold?: Hold;
}

export type ScannedDraft = Draft & { row: SourceRow; scan: Scan };

/** A stage's edits of one post. Their offsets are into the text that earlier stages left. */
export interface PostEdits {
  edits: TextEdit[];
  /** Replaces the post's raw text, if the edits exposed a secret in it. */
  raw?: string;
  /** Who wrote the post, from the stage that works that out. */
  byline?: Omit<ProjectedPost, "raw" | "projected" | "edits">;
}

/** What a stage adds to a draft. It changes text only through `edits`, which has an item for each of the posts. */
export type StageResult = Partial<Draft> & { edits?: PostEdits[] };

export type Stage<Given extends Draft = ScannedDraft> = (draft: Given) => StageResult | undefined;

/**
 * Runs the stages in order on each document, until one holds it. A stage does all the documents before the next stage
 * begins, which keeps its code in the processor's cache.
 */
export function runStages(stages: Stage[], documents: Document[], scanner: Scanner): Draft[] {
  const drafts = documents.map((document): Draft => ({ document, scanner, findings: [], posts: [] }));
  for (const stage of stages) {
    for (const draft of drafts) {
      // The stages before the scan are declared as `Stage<Draft>`, so they cannot rely on it.
      const result = draft.hold ? undefined : stage(draft as ScannedDraft);
      if (!result) continue;
      if (result.edits) edit(draft, result.edits);
      Object.assign(draft, result);
    }
  }
  return drafts;
}

function edit(draft: Draft, all: PostEdits[]): void {
  draft.text = undefined;
  draft.posts = draft.posts.map((post, index) => {
    const { raw = post.projected, edits, byline = post } = all[index] as PostEdits;
    if (post.at === "text" && draft.chunks) draft.chunks = editChunks(draft.chunks, raw, edits);
    const earlier = raw === post.projected ? post : unprojectedPost(post.at, raw);
    const { at, login, author, editor, createdAt, authorTrust } = byline;
    const projected = applyEdits(raw, edits);
    const composed = earlier.edits.length === 0 ? edits : composeEdits(earlier.edits, raw, edits);
    return { at, login, author, editor, createdAt, authorTrust, raw: earlier.raw, projected, edits: composed };
  });
}

/** The text that enters if no stage holds the document. */
export function textOf(draft: Draft): string {
  return (draft.text ??= draft.document.posts ? threadMarkdown(draft.posts) : (draft.posts.at(-1)?.projected ?? ""));
}
