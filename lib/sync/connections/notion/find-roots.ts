import { join } from "node:path";
import { z } from "zod";
import { SyncError } from "../../sync-error.ts";
import { readState, writeState } from "../state-file.ts";
import { Ancestry, rootOf } from "./ancestry.ts";
import { ListCutShort, type NotionApi } from "./api.ts";
import { idSchema, type NotionItem, type Ref } from "./objects.ts";
import { plainText } from "./rich-text.ts";

/** Tries both kinds, since an id does not say whether it is a page's or a database's. */
export async function getRoot(api: NotionApi, id: string): Promise<NotionItem | undefined> {
  return (await api.get({ object: "page", id })) ?? (await api.get({ object: "database", id }));
}

export function titleOf(item: NotionItem | undefined): string | undefined {
  if (item?.object === "database") return plainText(item.title) || undefined;
  const properties = item?.object === "page" ? Object.values(item.properties) : [];
  return plainText(properties.find(({ type }) => type === "title")?.title) || undefined;
}

/** The items that the search finds without finding their parent. */
async function searchTops(api: NotionApi): Promise<Ref[]> {
  const found = new Map<string, { ref: Ref; parent?: string }>();
  try {
    for await (const { object, id, parent } of api.search()) {
      if (object === "page") found.set(id, { ref: { object, id }, parent: parent?.id });
      else if (parent) found.set(parent.id, { ref: parent });
    }
  } catch (error) {
    if (!(error instanceof ListCutShort)) throw error;
    throw new SyncError('Notion broke off its search for shared pages. Name the top pages under "roots".');
  }
  return [...found.values()].filter(({ parent }) => !parent || !found.has(parent)).map(({ ref }) => ref);
}

/**
 * The titles, by id, of the top pages and databases that are shared, or once were. The search can miss a page that it found
 * before, and only a source that is still listed can tell that its pages have gone.
 */
export async function findRoots(api: NotionApi, state: string): Promise<Map<string, string | undefined>> {
  const file = { path: join(state, "roots.json") };
  const roots = new Set(await readState(file, z.array(idSchema)));
  const titles = new Map<string, string | undefined>();
  const ancestry = new Ancestry(api);
  for (const ref of await searchTops(api)) {
    const item = await ancestry.get(ref);
    const root = item && rootOf([item, ...(await ancestry.above(item))], undefined);
    if (!root || root.in_trash) continue;
    roots.add(root.id);
    titles.set(root.id, titleOf(root));
  }
  const ids = [...roots].sort();
  await writeState(file, ids);
  return new Map(ids.map((id) => [id, titles.get(id)]));
}
