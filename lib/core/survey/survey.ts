import { z } from "zod";
import { STATUSES } from "../document.ts";
import { PERSONAL_KINDS, type PersonalCounts, type PersonalKind } from "../personal/types.ts";
import { factGroupSchema } from "../run/report.ts";

export const MAX_SURVEYED_SOURCES = 10_000;
export const MAX_SURVEY_BYTES = 16 * 1024 * 1024;

export const AGES = ["month", "quarter", "year", "three_years", "older", "undated"] as const;
export type Age = (typeof AGES)[number];

const count = z.int32().min(0);

/** All that a console learns of a surveyed source, besides its name and its fact groups. */
export const surveyCountsSchema = z.object({
  documents: count,
  unreadable: count,
  by_status: z.partialRecord(z.enum(STATUSES), count),
  by_age: z.partialRecord(z.enum(AGES), count),
  /** Counts occurrences, so a repeated value counts each time. The same goes for personal data. */
  secrets_by_rule: z.array(z.object({ rule: z.string().regex(/^[\w.:/-]{1,100}$/), count })).max(1000),
  documents_with_secrets: count,
  emails: count,
  phones: count,
  cards: count,
  /** A survey of release 0.2 did not count these five. */
  bank_accounts: count.optional(),
  national_ids: count.optional(),
  addresses: count.optional(),
  names: count.optional(),
  birth_dates: count.optional(),
  attachments: count,
  outside_authors: count,
  /** Part of the source could not be listed, or it has more outside authors than are remembered. */
  incomplete: z.boolean(),
});

/** `PUT /surveys`. Markers are in it only as the keyed hashes of the fact groups. */
export const surveyUploadSchema = z.object({
  format: z.literal(1),
  key_id: z.string().regex(/^[0-9a-f]{12}$/),
  sources: z
    .array(
      z.object({ name: z.string().min(1).max(4000), counts: surveyCountsSchema, by_facts: z.array(factGroupSchema) }),
    )
    .max(MAX_SURVEYED_SOURCES),
});

export const surveyReceiptSchema = z.object({ sources: count });

export type SurveyCounts = z.output<typeof surveyCountsSchema>;
export type SurveyUpload = z.output<typeof surveyUploadSchema>;

/** The field that counts each kind of personal data. */
export const PERSONAL_FIELDS = {
  card: "cards",
  bank_account: "bank_accounts",
  national_id: "national_ids",
  email: "emails",
  phone: "phones",
  address: "addresses",
  name: "names",
  birth_date: "birth_dates",
} as const satisfies Record<PersonalKind, keyof SurveyCounts>;

/** A survey's personal data by kind. A kind that it did not count is left out, and one that it did not find is 0. */
export function surveyedPersonalData(counts: SurveyCounts): PersonalCounts {
  const all = PERSONAL_KINDS.map((kind) => [kind, counts[PERSONAL_FIELDS[kind]]] as const);
  return Object.fromEntries(all.filter(([, count]) => count !== undefined));
}

export interface SourceSurvey extends SurveyCounts {
  name: string;
  /** Masked, commonest first. Those of restricted and deleted documents are left out. */
  by_marker: { marker: string; count: number }[];
  /** Uses of the markers for which there was no room. */
  other_markers: number;
}
