import type { Status } from "../../core/document.ts";

/** Who may view a page, as far as the export tells. */
export type Access = "open" | "unknown" | "restricted";

export interface AncestryLink {
  access: Access;
  parent?: string;
}

const STATUS = new Map<string, Status>([
  ["current", "published"],
  ["draft", "draft"],
  ["archived", "archived"],
  ["deleted", "deleted"],
  ["trashed", "deleted"],
]);

export const sourceOf = (spaceKey: string): string => `confluence/${spaceKey}`;

export function strictestAccess(...all: Access[]): Access {
  return all.includes("restricted") ? "restricted" : all.includes("unknown") ? "unknown" : "open";
}

/** A view restriction holds for all pages below it, which carry no mark of their own. */
export function inheritedAccess(linkOf: (id: string) => AncestryLink | undefined): (id: string) => Access {
  const known = new Map<string, Access>();
  return (page) => {
    const chain = new Map<string, Access>();
    let id: string | undefined = page;
    while (id !== undefined && !known.has(id) && !chain.has(id)) {
      const link = linkOf(id);
      chain.set(id, link?.access ?? "unknown");
      id = link?.parent;
    }
    const inCircle = (): Access => strictestAccess("unknown", ...new Set(chain.values()));
    let access = id === undefined ? "open" : (known.get(id) ?? inCircle());
    for (const [below, own] of [...chain].reverse()) known.set(below, (access = strictestAccess(access, own)));
    return access;
  };
}

export function statusOf(word: string | undefined, access: Access, isSpaceArchived: boolean): Status {
  const status = STATUS.get(word?.toLowerCase() ?? "") ?? "unknown";
  if (status === "deleted") return status;
  if (access === "restricted") return access;
  if (isSpaceArchived) return "archived";
  return status === "published" && access === "unknown" ? "unknown" : status;
}
