import { SyncError } from "../../sync-error.ts";
import type { NotionApi } from "./api.ts";
import type { NotionItem, Ref } from "./objects.ts";

const MAX_DEPTH = 1000;

/** Looks up the ancestors of pages, and caches each one. */
export class Ancestry {
  private readonly known = new Map<string, NotionItem | undefined>();
  private readonly api: NotionApi;

  constructor(api: NotionApi) {
    this.api = api;
  }

  async get(ref: Ref): Promise<NotionItem | undefined> {
    const key = `${ref.object}/${ref.id}`;
    if (!this.known.has(key)) this.known.set(key, await this.api.get(ref));
    return this.known.get(key);
  }

  /** The pages, databases and blocks above an item, nearest first, as far as they are shared. */
  async above(item: NotionItem): Promise<NotionItem[]> {
    const ancestors: NotionItem[] = [];
    for (let ref = item.parent; ref;) {
      const parent = await this.get(ref);
      if (!parent) break;
      if (ancestors.push(parent) > MAX_DEPTH)
        throw new SyncError(`Notion has a page more than ${MAX_DEPTH} levels deep.`);
      ref = parent.parent;
    }
    return ancestors;
  }
}

/** Given an item and its ancestors: the nearest that `roots` names or, without `roots`, the top page or database. */
export function rootOf(line: NotionItem[], roots: string[] | undefined): NotionItem | undefined {
  const candidates = line.filter(({ object }) => object !== "block");
  return roots ? candidates.find(({ id }) => roots.includes(id)) : candidates.at(-1);
}

/** An item's ancestors, from the top down. Undefined unless the item belongs to the source of `root`. */
export async function lineUnder(
  { root, roots }: { root: string; roots?: string[] },
  ancestry: Ancestry,
  item: NotionItem,
): Promise<NotionItem[] | undefined> {
  const ancestors = await ancestry.above(item);
  return rootOf([item, ...ancestors], roots)?.id === root ? ancestors.reverse() : undefined;
}
