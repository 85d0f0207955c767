import type { Reason } from "../../core/gate/reasons.ts";
import { PERSONAL_MARKER } from "../../core/personal/types.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import { SECRET_MARKER } from "../../core/secrets/marker.ts";
import { can } from "../../permissions.ts";
import type { Actor } from "../auth/actor.ts";
import { inChunks } from "../db/bulk.ts";
import type { Db } from "../db/client.ts";
import { type Decision, Prisma } from "../db/generated/client.ts";
import { isHeldForSecret, reasonIn } from "../ledger/outcomes.ts";
import { addressesIn } from "../notices/recipients.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { type Privacy, privacyOf, SENT_AS_ID } from "./privacy.ts";

type Decided = Pick<Decision, "status" | "outcome">;

/** A part of the search index, in all sources or in some. */
export interface SearchScope {
  privacy: Privacy;
  sourceIds?: number[];
}

/** Why a document is held, as far as the viewer may know. */
export type ShownReason = Reason | "undisclosed";

/** What one person may learn of documents. Search, lists and a document's page all use it. */
export interface Visibility {
  viewer: Actor;
  /** What the pages must say that this person cannot see. */
  limits: { drafts: boolean; restricted: boolean; text: boolean };
  /** Whether the viewer may know that a document exists, given its current decisions. The strictest decision counts. */
  mayKnow(decisions: (Decided & Pick<Decision, "ending">)[]): boolean;
  /** Whether the viewer may see a document's title, and an id or link that may reveal it. */
  mayName(source: string, decisions: Decided[]): boolean;
  /** Why a document is held. Undefined if it was admitted. */
  reasonOf(decision: Decided): ShownReason | undefined;
  /** Whether the documents with this outcome may be listed. */
  mayList(outcome: Columns.Outcome): boolean;
  /** A condition on `"documentId"` for the documents of a source that `mayKnow` hides, if it hides any. */
  hiddenIn(key: string): Promise<Prisma.Sql | undefined>;
  /** A title, id or link without the marks that say where a secret or personal data was, unless the viewer may read runs. */
  unmarked(text: string): string;
  /** Whether counts of personal data may be shown. They tell which page to open for a card number. */
  seesPersonalData: boolean;
  /** Where the viewer's words may be looked for. */
  scopes(sourceIds?: number[]): Promise<SearchScope[]>;
}

/**
 * Unreadable documents are hidden along with those held for a secret or personal data. Otherwise a hidden reason would
 * reveal that there is one.
 */
const isSensitive = (outcome: Columns.Outcome): boolean =>
  isHeldForSecret(outcome) || outcome === "personal_data" || outcome === "unreadable";

export async function loadVisibility(db: Db, viewer: Actor): Promise<Visibility> {
  const [readsRuns, reviews] = [can(viewer, "run:read"), can(viewer, "queue:review")];
  const owned = new Set(reviews ? [] : await sourcesOwnedBy(db, viewer));
  const isRestricted = (decision: Decided): boolean => privacyOf(decision) === "restricted";
  return {
    viewer,
    limits: { drafts: !reviews, restricted: !readsRuns, text: !can(viewer, "raw-text:read") },
    mayKnow: (decisions) =>
      readsRuns || (decisions.some(({ ending }) => ending !== "withdrawn") && !decisions.some(isRestricted)),
    mayName: (source, decisions) =>
      reviews || owned.has(sourceKey(source)) || decisions.every((one) => privacyOf(one) !== "unpublished"),
    reasonOf: (decision) =>
      !readsRuns && (isSensitive(decision.outcome) || isRestricted(decision))
        ? "undisclosed"
        : reasonIn(decision.outcome),
    mayList: (outcome) => readsRuns || !(isSensitive(outcome) || SENT_AS_ID.includes(outcome)),
    hiddenIn: async (key) => (readsRuns ? undefined : isRestrictedIn(await sourceIdsOf(db, [key]))),
    unmarked: (text) => (readsRuns ? text : text.replace(SECRET_MARKER, "…").replace(PERSONAL_MARKER, "…")),
    seesPersonalData: readsRuns,
    async scopes(sourceIds) {
      const ownIds = reviews ? undefined : await sourceIdsOf(db, [...owned]);
      const scopes: SearchScope[] = [
        { privacy: "open", sourceIds },
        { privacy: "unpublished", sourceIds: ownIds?.filter((id) => sourceIds?.includes(id) ?? true) ?? sourceIds },
        { privacy: "restricted", sourceIds: readsRuns ? sourceIds : [] },
      ];
      return scopes.filter((scope) => scope.sourceIds?.length !== 0);
    },
  };
}

/**
 * Matches documents that some run, for any assistant, sent as an id alone, if that decision is in force or no decision
 * in force is newer.
 */
function isRestrictedIn(sourceIds: number[]): Prisma.Sql {
  return Prisma.sql`"documentId" IN (
    SELECT r."documentId" FROM "Decision" r
    WHERE r."sourceId" IN (${Prisma.join(sourceIds)}) AND r."status" IS NULL
      AND r."outcome" IN (${Prisma.join([...SENT_AS_ID, "status_not_published"])})
      AND (r."untilRun" IS NULL OR (r."state" = 'gone' AND NOT EXISTS (
        SELECT 1 FROM "Decision" n WHERE n."documentId" = r."documentId" AND n."untilRun" IS NULL AND n."id" > r."id"))))`;
}

/** Owners are matched by email address only, since people choose their own names. */
async function sourcesOwnedBy(db: Db, { label: email }: Actor): Promise<string[]> {
  return Object.entries((await loadStoredPolicy(db)).sources)
    .filter(([, row]) =>
      [row, ...Object.values(row.assistants ?? {})].some(({ owner = "" }) => addressesIn(owner).includes(email)),
    )
    .map(([name]) => sourceKey(name));
}

/** A source has an id for each assistant that has met it. */
export async function sourceIdsOf(db: Db, keys: string[]): Promise<number[]> {
  const ids = [];
  for (const some of inChunks(keys)) {
    ids.push(...(await db.source.findMany({ where: { key: { in: some } }, select: { id: true } })).map(({ id }) => id));
  }
  return ids;
}
