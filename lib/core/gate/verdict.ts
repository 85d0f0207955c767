import type { Chunk, DocumentFacts, JsonObject } from "../document.ts";
import type { DocumentHygiene } from "../hygiene/contract.ts";
import type { PersonalCounts } from "../personal/types.ts";
import type { Finding } from "../secrets/types.ts";
import type { PostCounts } from "../trust/post-counts.ts";
import type { ContentTrust, LegacyCause, ProjectedPost, Signal, Tier } from "../trust/types.ts";
import type { Hold } from "./reasons.ts";

export interface Receipt {
  policy_revision: number;
  /** `sha256:` and the hash of the admitted `text`. */
  content_hash: string;
}

/** A line of `admitted.jsonl`. */
export interface AdmittedDocument {
  id: string;
  source_space: string;
  title: string | null;
  url: string | null;
  text: string;
  metadata: JsonObject;
  chunks?: Chunk[];
  receipt: Receipt;
  authorTrust?: Tier;
  contentTrust?: ContentTrust;
}

/**
 * What a console may learn of a document beyond its facts. The gate fills in only what may be disclosed, so the sender
 * need not filter it.
 */
export interface Disclosure {
  title?: string;
  url?: string;
  /**
   * The original text beside what enters, with secrets masked on both sides. Absent for internal text that enters
   * unchanged.
   */
  posts?: ProjectedPost[];
  signals?: Signal[];
  /** For a mirror file: why it was projected whole, or `verified` if its receipt let it enter as it stands. */
  mirror?: LegacyCause | "verified";
}

/**
 * The gate's answer for one document. Secrets and personal data are masked in every part of it, the id included, and waived values in
 * every part but `admitted`.
 */
export type Verdict = {
  facts: DocumentFacts;
  findings: Finding[];
  waived?: Finding[];
  disclosure: Disclosure;
  /** For a document held for a secret: a keyed hash of the content hash of the text that would have entered. */
  heldTextHash?: string;
  /** Added by a run that reports to a console: see `writtenHashOf`. */
  writtenHash?: string;
  /** Set for a document that passed the secret scan. */
  hygiene?: DocumentHygiene;
  /** The personal data that was masked, or that holds the document. */
  personalData?: PersonalCounts;
  /** The hashes of the erasures whose values were masked. */
  erased?: string[];
  /** Set for an admitted document with a post that was flagged or withheld. */
  postCounts?: PostCounts;
  /** The key of each flagged block that was stripped. */
  strippedBlocks?: string[];
  /** Set if the document enters without text that its source system hides. */
  hadHiddenText?: true;
  /** For a thread: the `at` of each entry in `withheld_posts` that names one of its posts. */
  matchedPlaces?: string[];
  /** What an admitted document's conversion could not carry over, such as "a chart". */
  notRead?: string[];
  /** Set when quality checks are on, for a thread that no trusted author is known to have opened. */
  isStrangersThread?: true;
} & ({ admitted: AdmittedDocument; hold?: undefined } | { admitted?: undefined; hold: Hold });
