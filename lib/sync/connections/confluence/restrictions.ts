import { z } from "zod";
import { isObject, type JsonObject } from "../../../core/document.ts";
import { accessOf, listAt, firstTextAt } from "../../../sources/confluence/rest-content.ts";
import { type Access, strictestAccess } from "../../../sources/confluence/status.ts";
import { HttpStatusError } from "../../http.ts";
import { batchesOf, findByIds } from "./lists.ts";
import type { Site } from "./site.ts";

const IDS_PER_SEARCH = 100;

/**
 * Do not expand the restrictions of `ancestors`: one draft or trashed ancestor turns the whole reply into a 404
 * (CONFCLOUD-77618).
 */
export const RESTRICTIONS = "restrictions.read.restrictions.user,restrictions.read.restrictions.group";

/** The ids of a page and of everything above it. An empty id stands for what the reply does not tell. */
export function lineageOf(content: JsonObject): string[] {
  const ancestors = listAt(content, "ancestors") ?? (content.type === "blogpost" ? [] : [{}]);
  return [content, ...ancestors].map((one) => /^\d+$/.exec(firstTextAt(one, "id") ?? "")?.[0] ?? "");
}

/** Undefined if the account cannot see the item, or it is gone. */
export async function readRestriction({ http }: Site, id: string): Promise<Access | undefined> {
  const reply = await http.send(`/rest/api/content/${id}/restriction/byOperation/read`, {
    query: { expand: "restrictions.user,restrictions.group" },
    allow: [403, 404],
  });
  return reply.ok ? accessOf({ restrictions: { read: reply.json(z.custom<JsonObject>(isObject)) } }) : undefined;
}

/** Each item's own read restriction, as seen in one listing or one batch. */
export class Restrictions {
  private readonly own = new Map<string, Access>([["", "unknown"]]);

  constructor(private readonly site: Site) {}

  note(content: JsonObject): void {
    const id = firstTextAt(content, "id") ?? "";
    this.own.set(id, strictestAccess(this.own.get(id) ?? "open", accessOf(content)));
  }

  /** Whether this lineage's access is already certain, so that `lookUp` is not needed. */
  settles(lineage: string[]): boolean {
    return lineage.every((id) => this.own.has(id)) || this.accessOf(lineage) === "restricted";
  }

  accessOf(lineage: string[]): Access {
    return strictestAccess(...lineage.map((id) => this.own.get(id) ?? "unknown"));
  }

  /**
   * Reads the restrictions that are not yet known, such as those of folders: in batches, and one by one where the
   * search lacks an item.
   */
  async lookUp(ids: string[]): Promise<void> {
    const missing = [...new Set(ids)].filter((id) => !this.own.has(id));
    for (const batch of batchesOf(missing, IDS_PER_SEARCH)) {
      const found = await findByIds(this.site, batch, RESTRICTIONS).catch(unlessNotFound);
      for (const id of batch) {
        const access = accessOf(found?.get(id) ?? {});
        this.own.set(id, access === "unknown" ? ((await readRestriction(this.site, id)) ?? access) : access);
      }
    }
  }
}

function unlessNotFound(error: unknown): undefined {
  if (!(error instanceof HttpStatusError && error.status === 404)) throw error;
}
