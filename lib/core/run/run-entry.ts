// What a run tells a console about one document.
import { z } from "zod";
import { STATUSES } from "../document.ts";
import { REASONS } from "../gate/reasons.ts";
import { documentHygieneSchema } from "../hygiene/contract.ts";
import { personalCountsSchema } from "../personal/counts.ts";
import { MAX_ERASURES } from "../policy/schema.ts";
import { CONFIDENCES } from "../secrets/types.ts";
import { SYSTEMS } from "../trust/accounts.ts";
import { EDIT_KINDS, LEGACY_CAUSES, SIGNAL_IDS, TIERS } from "../trust/types.ts";

const count = z.int().min(0);

const findingSchema = z.object({
  rule: z.string(),
  confidence: z.enum(CONFIDENCES),
  fingerprint: z.string(),
  shape: z.string(),
  at: z.string(),
  line: count,
});

const authorSchema = z.object({
  system: z.enum(SYSTEMS).optional(),
  login: z.string().optional(),
  id: z.union([z.int(), z.string()]).optional(),
  isStaff: z.boolean().optional(),
  bot: z.boolean().optional(),
  association: z.string().optional(),
});

const postSchema = z.object({
  at: z.string(),
  login: z.string().optional(),
  author: authorSchema.optional(),
  editor: authorSchema.optional(),
  createdAt: z.string().optional(),
  authorTrust: z.enum(TIERS),
  raw: z.string(),
  projected: z.string(),
  edits: z.array(z.object({ kind: z.enum(EDIT_KINDS), start: count, end: count, replacement: z.string() })),
  /** The line of its file on which `raw` starts, where a finding's line counts the front matter above it. */
  firstLine: count.optional(),
  /** Only the start of this post was sent. */
  cut: z.literal(true).optional(),
  unsentCharacters: count.optional(),
  /** How many posts directly above this one were not sent. */
  unsentBefore: count.optional(),
});

const countsSchema = z.object({
  posts: count,
  edits: z.partialRecord(z.enum(EDIT_KINDS), count),
  signals: z.partialRecord(z.enum(SIGNAL_IDS), count),
  findings: count,
});

const keyedHashSchema = z.string().regex(/^[0-9a-f]{64}$/);

export const runEntrySchema = z.object({
  source: z.string(),
  /** Masked, so two documents whose ids differ only in a secret can share one. */
  id: z.string(),
  /** Absent for a restricted, deleted or excluded document. */
  facts: z
    .object({ status: z.enum(STATUSES), markers: z.array(z.string()), updatedOn: z.iso.date().optional() })
    .optional(),
  /** Absent for an admitted document, which has a `contentHash`. */
  hold: z.object({ reason: z.enum(REASONS), detail: z.string() }).optional(),
  contentHash: z.string().optional(),
  /** The verdict's `heldTextHash`, under the name that consoles store. It is a keyed hash, and not encrypted. */
  sealedHash: keyedHashSchema.optional(),
  /** A keyed hash of the whole document as it was written, which no policy changes. Absent where `facts` is. */
  writtenHash: keyedHashSchema.optional(),
  hygiene: documentHygieneSchema.optional(),
  /** How many different values of each kind were masked in it. */
  personalData: personalCountsSchema.optional(),
  /** The hashes of the erasures whose values were masked. */
  erased: z
    .array(z.string().regex(/^[0-9a-f]{32}$/))
    .max(MAX_ERASURES)
    .optional(),
  findings: z.array(findingSchema),
  /** The findings that a waiver let pass. */
  waived: z.array(findingSchema).optional(),
  disclosure: z.object({
    title: z.string().optional(),
    url: z.string().optional(),
    posts: z.array(postSchema).optional(),
    signals: z.array(z.object({ at: z.string(), id: z.enum(SIGNAL_IDS), note: z.string() })).optional(),
    mirror: z.enum([...LEGACY_CAUSES, "verified"]).optional(),
  }),
  /** The document was too large to send whole: posts were shortened, or posts, findings or signals left out. */
  cut: z.literal(true).optional(),
  /** The counts of the whole document, where the entry is too cut down to show them. */
  counts: countsSchema.optional(),
});

export type EntryCounts = z.output<typeof countsSchema>;
export type RunEntry = z.output<typeof runEntrySchema>;
export type RunPost = z.output<typeof postSchema>;

/** How a document is listed. In a `changed` one something was edited or flagged; a `projected` one needed neither. */
export type Showing = "held" | "changed" | "projected" | "admitted";

/** Boilerplate goes by a rule that has been reviewed already, and markup holds no words. */
const isStripping = (kind: string): boolean => kind === "boilerplate" || kind === "markup";

function isOnlyStripped(edits: RunPost["edits"]): boolean {
  return edits.length > 0 && edits.every(({ kind }) => isStripping(kind));
}

export function showingOf(entry: Pick<RunEntry, "hold" | "findings" | "disclosure" | "counts">): Showing {
  const { hold, findings, disclosure, counts } = entry;
  const { posts, signals } = disclosure;
  if (hold) return "held";
  const isEdited = posts?.some(({ raw, projected, edits }) => raw !== projected && !isOnlyStripped(edits));
  const isEditedElsewhere = counts && !Object.keys(counts.edits).every(isStripping);
  if (findings.length > 0 || signals?.length || isEdited || isEditedElsewhere) return "changed";
  // A near-duplicate's survivor and a stripped page have posts too, but only a projection looks for signals.
  return posts && signals ? "projected" : "admitted";
}
