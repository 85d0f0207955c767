import type { ScannedAttachment } from "./attachments/types.ts";
import type { Day } from "./dates.ts";
import type { Person } from "./personal/types.ts";
import type { Field } from "./secrets/types.ts";
import type { Author, Post } from "./trust/types.ts";

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const objectIn = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});
export const objectsIn = (value: Json | undefined): JsonObject[] =>
  Array.isArray(value) ? value.filter(isObject) : [];

export const STATUSES = ["published", "draft", "archived", "deleted", "restricted", "unknown"] as const;
export type Status = (typeof STATUSES)[number];

/** The facts that the policy's source, status and condition checks read. None comes from the body. */
export interface DocumentFacts {
  /** Unique within its source. */
  id: string;
  source: string;
  status: Status;
  /** The markers that the reader found. `markersOf` adds those in the metadata. */
  markers: string[];
  updatedOn?: Day;
}

/** A piece of a document, as LangChain or LlamaIndex saved it. */
export interface Chunk {
  id: string | null;
  text: string;
  metadata: JsonObject;
  /** Where the splitter says that it starts. */
  start?: number;
}

/**
 * The `at` of the `unseen` field for the data that members' chat messages carry besides their text. A secret there
 * counts as the organization's own.
 */
export const MEMBERS_DATA = "message data";

/** What every reader yields. */
export interface Document extends DocumentFacts {
  title?: string;
  url?: string;
  /** A link that the reader built from ids, where the export gives none. A row's `url_template` takes its place. */
  derivedUrl?: string;
  /** Empty for a thread, whose text is in `posts`. */
  text: string;
  /** Whether `text` is a Markdown source, with comments that its readers do not see. Without it, the id tells. */
  isMarkdown?: boolean;
  metadata: JsonObject;
  /** The front matter of a page's file, as written. Used to give findings their line numbers, and never output. */
  frontMatter?: string;
  /** A thread's authored fields, its title among them, in reading order. */
  posts?: Post[];
  /** The authors of a chat that is kept as one text because only members wrote in it. Never output. */
  speakers?: Author[];
  /** A support ticket, in which all of an outsider's personal data is masked by default. Only a reader says so. */
  isTicket?: boolean;
  /** The people that the record names in its own fields: requester, authors and recipients. Never output. */
  people?: Person[];
  /** The authors outside the organization, where the reader can tell. Counted, never output. */
  outsideAuthors?: string[];
  /** How many attachments the export names but does not contain. */
  remoteAttachments?: number;
  /** The chunks that the document arrived in. `text` contains each of them, and `metadata` what they share. */
  chunks?: Chunk[];
  /**
   * Passages that the source system hides, such as speaker notes. Each `at` is a fixed label. The passages are not in
   * `text`, but are scanned and shown to reviewers as removed.
   */
  hidden?: Field[];
  /** What conversion to Markdown drops, such as comments and link targets. Scanned, and never output. */
  unseen?: Field[];
  /**
   * The scanned attachments, filled in by the build because the gate opens no files. Their findings count as the
   * document's.
   */
  attachments?: ScannedAttachment[];
  /** Why the document could not be read. It never quotes the content. */
  unreadable?: string;
  /** Why its site's settings cannot be followed, which makes its status unknown. It names a file and a place. */
  siteProblem?: string;
}
