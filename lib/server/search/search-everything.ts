import { z } from "zod";
import { can } from "../../permissions.ts";
import { assistantInput, assistantOf } from "../assistants/assistant-of.ts";
import { shownTitle } from "../changes/shown-title.ts";
import type { Db } from "../db/client.ts";
import type { Change, User } from "../db/generated/client.ts";
import { type DocumentRow, toDocumentRow } from "../documents/document-row.ts";
import { loadVisibility } from "../documents/visibility.ts";
import { defineQuery } from "../operation/define.ts";
import { findDocuments, querySchema } from "./find-documents.ts";
import { sourceNames } from "./source-names.ts";
import { createMatcher } from "./words.ts";

const DOCUMENTS_SHOWN = 8;
const OTHERS_SHOWN = 4;
const CHANGES_SEARCHED = 2000;

/** The best few documents, sources, changes and people. */
export const searchEverything = defineQuery({
  permission: "console:use",
  input: z.object({ q: querySchema, assistant: assistantInput }),
  async run({ db, actor, input: { q, assistant: named } }) {
    const assistant = await assistantOf(db, actor, named);
    const visibility = await loadVisibility(db, actor);
    const found = await findDocuments(db, visibility, q);
    const documents: DocumentRow[] = [];
    for await (const document of found.documents) {
      if (documents.push(toDocumentRow(document, assistant, visibility)) === DOCUMENTS_SHOWN) break;
    }
    const sources = (await sourceNames(db)).filter(createMatcher(q)).sort((a, b) => a.length - b.length);
    return {
      documents,
      isCut: found.isCut,
      unmet: found.unmet,
      limits: visibility.limits,
      sources: sources.slice(0, OTHERS_SHOWN),
      changes: await findChanges(db, q),
      people: can(actor, "people:manage") ? await findPeople(db, q) : [],
    };
  },
});

/** Any change by its number, and the recent ones by their titles. */
async function findChanges(db: Db, q: string): Promise<Pick<Change, "id" | "title" | "state" | "requestedSource">[]> {
  const select = { id: true, title: true, state: true, requestedSource: true };
  const id = Number(/^(?:change|request)? ?#?(\d{1,9})$/i.exec(q)?.[1] ?? 0);
  const numbered = await db.change.findMany({ where: { id }, select });
  const recent = await db.change.findMany({ orderBy: { id: "desc" }, select, take: CHANGES_SEARCHED });
  const matches = createMatcher(q);
  const found = [...numbered, ...recent.filter((one) => one.id !== id && matches(shownTitle(one.title)))];
  return found.slice(0, OTHERS_SHOWN).map((one) => ({ ...one, title: shownTitle(one.title) }));
}

async function findPeople(db: Db, q: string): Promise<Pick<User, "name" | "email">[]> {
  const people = await db.user.findMany({ orderBy: { name: "asc" }, select: { name: true, email: true } });
  const matches = createMatcher(q);
  return people.filter(({ name, email }) => matches(`${name} ${email}`)).slice(0, OTHERS_SHOWN);
}
