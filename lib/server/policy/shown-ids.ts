// A list such as `exclude` or `required` can name a draft or a restricted document. Those who may not see that id get a
// placeholder for it. A pattern with a wildcard is a rule and names no document, so everyone sees it.
import type { ListedId, Rename } from "../../core/policy/listed-ids.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import { WORDLESS_ID } from "../../core/wordless-id.ts";
import { HIDDEN_ID, hiddenTitle, numberOfHidden } from "../../hidden-title.ts";
import { can } from "../../permissions.ts";
import type { Actor } from "../auth/actor.ts";
import { inChunks } from "../db/bulk.ts";
import type { Db } from "../db/client.ts";
import type { Document } from "../db/generated/client.ts";
import { loadNaming } from "../documents/naming.ts";

/** Builds a value, and passes each listed id in it through `rename`. It is called twice, first to collect the ids. */
type Build<T> = (rename: Rename) => T;

export function listedIn(build: Build<unknown>): ListedId[] {
  const listed: ListedId[] = [];
  build((one) => (listed.push(one), one.id));
  return listed;
}

const isOfSource = (document: Document, { source }: ListedId): boolean =>
  source === undefined || sourceKey(source) === sourceKey(document.source);

const mayBeTitle = ({ id, list }: ListedId): boolean =>
  !WORDLESS_ID.test(id) && (list === "required" || !id.includes("*"));

/** Gives each of `all` as the viewer may see it: the id itself, or a placeholder. */
export async function loadRename(db: Db, viewer: Actor, all: ListedId[]): Promise<Rename> {
  const ids = all.filter(mayBeTitle).map(({ id }) => id);
  if (ids.length === 0) return ({ id }) => id;
  const known = new Map<string, Document[]>();
  for (const some of inChunks([...new Set(ids)])) {
    for (const one of await db.document.findMany({ where: { docId: { in: some } } })) {
      known.set(one.docId, [...(known.get(one.docId) ?? []), one]);
    }
  }
  const numbers = [...known.values()].flat().map(({ id }) => id);
  const naming = await loadNaming(db, viewer, numbers);
  return (listed) => {
    if (!mayBeTitle(listed)) return listed.id;
    const documents = known.get(listed.id)?.filter((one) => isOfSource(one, listed)) ?? [];
    const hidden = documents.find(({ id }) => !naming.isNamed(id));
    if (can(viewer, "run:read")) return hidden ? hiddenTitle(hidden.id) : listed.id;
    // An id that no run has sent may be a restricted document's. In the other lists it is usually a folder's name.
    const isUnknown = documents.length === 0 && (listed.list === "exclude" || listed.list === "required");
    return hidden || isUnknown ? HIDDEN_ID : listed.id;
  };
}

export async function withShownIds<T>(db: Db, viewer: Actor, build: Build<T>): Promise<T> {
  return build(await loadRename(db, viewer, can(viewer, "queue:review") ? [] : listedIn(build)));
}

/** Puts the ids back for the placeholders of `withShownIds`, which an admin's form returns with the rest of a row. */
export async function withRealIds<T>(db: Db, build: Build<T>): Promise<T> {
  const known = new Map<number | undefined, Document>();
  for (const some of inChunks([...new Set(listedIn(build).flatMap(({ id }) => numberOfHidden(id) ?? []))])) {
    for (const one of await db.document.findMany({ where: { id: { in: some } } })) known.set(one.id, one);
  }
  return build((listed) => {
    const document = known.get(numberOfHidden(listed.id));
    return document && isOfSource(document, listed) ? document.docId : listed.id;
  });
}
