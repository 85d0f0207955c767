import type { DocumentFacts, JsonObject } from "../../../core/document.ts";
import { listAt, spaceKeyOf, firstTextAt } from "../../../sources/confluence/rest-content.ts";
import { factsOf } from "../../../sources/confluence/rest-document.ts";
import { type Access, sourceOf, statusOf } from "../../../sources/confluence/status.ts";
import { SyncError } from "../../sync-error.ts";
import { listAll } from "./lists.ts";
import { RESTRICTIONS } from "./restrictions.ts";
import type { Site } from "./site.ts";

/** All that a page's facts are made from. */
export const FACTS = `space,version,ancestors,metadata.labels,${RESTRICTIONS}`;

export interface Space {
  key: string;
  name?: string;
  isArchived: boolean;
}

export async function listSpaces(site: Site): Promise<Space[]> {
  const spaces = new Map<string, Space>();
  // A space of Data Center need not give its status, so each status is asked for.
  for (const status of site.isCloud ? [undefined] : ["current", "archived"]) {
    for await (const space of listAll(site, site.isCloud ? "/api/v2/spaces" : "/rest/api/space", { status })) {
      const key = firstTextAt(space, "key");
      if (!key) throw new SyncError("Confluence listed a space without its key.");
      spaces.set(key, {
        key,
        name: firstTextAt(space, "name"),
        isArchived: (firstTextAt(space, "status") ?? status) === "archived",
      });
    }
  }
  return [...spaces.values()];
}

/** The search index can still have a page in the space that it was moved from. */
export function isInSpace(content: JsonObject, { key }: Space): boolean {
  return (spaceKeyOf(content) ?? key) === key;
}

/** Whether the reply has all of a page's labels. One that was left out may be the one that would hold the page. */
function hasAllLabels(content: JsonObject): boolean {
  const labels = listAt(content, "metadata.labels");
  const limit = Number(firstTextAt(content, "metadata.labels.limit") ?? Infinity);
  return labels !== undefined && labels.length < limit && !firstTextAt(content, "metadata.labels._links.next");
}

/** Gives a page's facts once its access is known, without keeping the reply in memory until then. */
export function factsIn(space: Space, content: JsonObject): (access: Access) => DocumentFacts {
  const spaceStatus = firstTextAt(content, "space.status");
  const isArchived = spaceStatus ? spaceStatus === "archived" : space.isArchived;
  const facts = factsOf(content, sourceOf(space.key), "open", isArchived);
  const word = firstTextAt(content, "status");
  const isWhole = hasAllLabels(content);
  return (access) => {
    // What cannot be read counts as restricted, and not as `unknown`, which a policy may admit.
    const status = statusOf(word, isWhole && access === "open" ? "open" : "restricted", isArchived);
    return { ...facts, status: status === "unknown" ? "restricted" : status };
  };
}
