import { type Day, daysBetween, isDay } from "../dates.ts";
import type { Document, DocumentFacts, Status } from "../document.ts";
import { deniableMarkersOf, denyKey, type Marked, withoutNoted } from "../documents/markers.ts";
import { InputError } from "../errors.ts";
import { denyMarkersOf } from "../policy/deny-markers.ts";
import { createRowFinder } from "../policy/find-row.ts";
import { compileGlob } from "../policy/globs.ts";
import type { Policy, SourceRow } from "../policy/schema.ts";
import { statusesOf } from "../policy/statuses.ts";
import type { Hold } from "./reasons.ts";

/** The checks that need no text: source, id, markers, status and condition. Undefined means that all of them pass. */
export type Membership = (
  facts: DocumentFacts & Marked & Pick<Document, "unreadable" | "siteProblem">,
) => Hold | undefined;

export const STATUS_DETAILS: Record<Status, string> = {
  published: "this page is published, and its source lets in only other statuses",
  draft: "this page is a draft",
  archived: "this page is archived",
  deleted: "this page was deleted",
  restricted: "this page is restricted",
  unknown: "the input does not say that this page is published",
};

const SITE_DETAIL = "its site's settings cannot be followed: ";

/** Whether a page is held because it is not known what its site leaves out. */
export const isHeldForSite = ({ detail }: Hold): boolean => detail.startsWith(SITE_DETAIL);

const DENIED_DETAIL = "the policy keeps out pages marked ";

/** The policy's marker that the detail of a `denied_marker` hold names. */
export function deniedMarkerIn(detail: string): string {
  return detail.slice(DENIED_DETAIL.length);
}

export function createMembership(policy: Policy, today: Day): Membership {
  // Without a day, no review would be overdue and no document too old.
  if (!isDay(today)) throw new InputError({ file: "options", key: "today" }, "must be a day, such as 2027-03-01");
  const findRow = createRowFinder(policy);
  const idChecks = new Map(Object.values(policy.sources).map((row) => [row, createIdCheck(row)]));

  return (facts) => {
    const row = findRow(facts.source)?.row;
    if (!row) return { reason: "source_not_reviewed", detail: "nobody has reviewed this source" };
    if (row.decision === "refused") return { reason: "source_refused", detail: "this source was refused" };

    const exclusion = idChecks.get(row)?.(facts.id) ?? checkDeniedMarkers(facts, row);
    if (exclusion) return exclusion;

    const unreadable: Hold | undefined =
      facts.unreadable === undefined ? undefined : { reason: "unreadable", detail: facts.unreadable };
    // If the status is unknown because the file could not be read, "unreadable" is the more useful reason.
    if (unreadable && facts.status === "unknown") return unreadable;
    return checkStatus(facts, row) ?? checkCondition(facts, row, today) ?? unreadable;
  };
}

export const excludedBy = (glob: string): Hold => ({ reason: "excluded", detail: `the policy excludes ${glob}` });

function createIdCheck({ include, exclude = [] }: SourceRow): (id: string) => Hold | undefined {
  const inclusions = include?.map(compileGlob);
  const exclusions = exclude.map((glob) => ({ glob, test: compileGlob(glob) }));
  return (id) => {
    const exclusion = exclusions.find(({ test }) => test(id));
    if (exclusion) return excludedBy(exclusion.glob);
    if (!inclusions || inclusions.some((test) => test(id))) return undefined;
    return { reason: "excluded", detail: "its id matches none of the patterns that the policy includes" };
  };
}

function checkDeniedMarkers(facts: DocumentFacts & Marked, row: SourceRow): Hold | undefined {
  // Restricted and deleted documents never enter, and their markers are never disclosed.
  if (facts.status === "restricted" || facts.status === "deleted") return undefined;
  const given = new Set(deniableMarkersOf(facts).map(denyKey));
  const denied = given.size > 0 && denyMarkersOf(row).find((marker) => given.has(denyKey(marker)));
  return denied ? { reason: "denied_marker", detail: DENIED_DETAIL + denied } : undefined;
}

function checkStatus(facts: DocumentFacts & Pick<Document, "siteProblem">, row: SourceRow): Hold | undefined {
  const countsAsPublished = facts.status === "draft" && hasMarker(facts, row.condition?.draft_marker);
  const mayEnter = statusesOf(row).some((one) => one === facts.status || (one === "published" && countsAsPublished));
  if (mayEnter) return undefined;
  const problem = facts.status === "unknown" && facts.siteProblem;
  const detail = problem ? `${SITE_DETAIL}${problem}` : STATUS_DETAILS[facts.status];
  return { reason: "status_not_published", detail };
}

function checkCondition(facts: DocumentFacts, row: SourceRow, today: Day): Hold | undefined {
  const { marker, max_age_days: maxAge } = row.condition ?? {};
  const unmet = (detail: string): Hold => ({ reason: "condition_not_met", detail });
  if (marker !== undefined && !hasMarker(facts, marker)) return unmet(`this page is not marked ${marker}`);
  if (maxAge === undefined) return undefined;
  if (facts.updatedOn === undefined) return unmet("the input does not say when this page was last updated");
  return isTooOld(facts.updatedOn, row, today) ? unmet(`this page is older than ${maxAge} days`) : undefined;
}

/** Whether a page that was last updated on `updatedOn` is past its row's maximum age on `day`. */
export function isTooOld(updatedOn: Day, row: SourceRow | undefined, day: Day): boolean {
  return daysBetween(updatedOn, day) > (row?.condition?.max_age_days ?? Infinity);
}

function hasMarker(facts: DocumentFacts, marker: string | undefined): boolean {
  return marker !== undefined && withoutNoted(facts.markers).some((given) => markerKey(given) === markerKey(marker));
}

/** What markers are compared by. */
export function markerKey(marker: string): string {
  return marker.trim().toLowerCase();
}
