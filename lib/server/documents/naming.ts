import { sourceKey } from "../../core/policy/source-names.ts";
import { WORDLESS_ID } from "../../core/wordless-id.ts";
import { hiddenTitle } from "../../hidden-title.ts";
import type { Actor } from "../auth/actor.ts";
import { inChunks } from "../db/bulk.ts";
import type { Db } from "../db/client.ts";
import type { Decision, Document } from "../db/generated/client.ts";
import { loadDocuments, type SeenDocument } from "./load-documents.ts";
import { privacyOf } from "./privacy.ts";
import { loadVisibility } from "./visibility.ts";

/** Which titles and ids one viewer may see, by document number. */
export interface Naming {
  /** Whether a document's title and link may be shown. */
  isNamed(number: number): boolean;
  /** A document's id, or a placeholder if the id may reveal a hidden title. */
  idOf(document: { id: number; docId: string }): string;
}

/** For the pages that list documents from the ledger's own rows: the queue, runs, plans and the like. */
export async function loadNaming(db: Db, viewer: Actor, numbers: number[]): Promise<Naming> {
  const visibility = await loadVisibility(db, viewer);
  if (!visibility.limits.drafts) return { isNamed: () => true, idOf: ({ docId }) => docId };
  const seen = new Map<number, SeenDocument>();
  for (const some of inChunks(numbers)) {
    for (const one of await loadDocuments(db, visibility, some)) seen.set(one.number, one);
  }
  // A document without a decision, such as one that an index audit found, is named only for viewers who may see
  // restricted documents.
  const isNamed = (number: number): boolean => seen.get(number)?.isNamed ?? !visibility.limits.restricted;
  return { isNamed, idOf: ({ id, docId }) => (isNamed(id) ? docId : (seen.get(id)?.docId ?? hiddenTitle(id))) };
}

type DocumentName = Pick<Document, "source" | "docId">;

/** `loadNaming` for records that have a document's source and id, and not its number: playbooks, audits and notices. */
export async function loadNamingById(
  db: Db,
  viewer: Actor,
  names: DocumentName[],
): Promise<{ isNamed(name: DocumentName): boolean; idOf(name: DocumentName): string }> {
  const keyOf = ({ source, docId }: DocumentName): string => JSON.stringify([sourceKey(source), docId]);
  const wanted = new Set(names.map(keyOf));
  const numbers = new Map<string, number>();
  for (const some of inChunks([...new Set(names.map(({ docId }) => docId))])) {
    for (const one of await db.document.findMany({ where: { docId: { in: some } } })) {
      if (wanted.has(keyOf(one))) numbers.set(keyOf(one), one.id);
    }
  }
  const naming = await loadNaming(db, viewer, [...numbers.values()]);
  const numberOf = (name: DocumentName): number => numbers.get(keyOf(name)) ?? 0;
  return {
    isNamed: (name) => naming.isNamed(numberOf(name)),
    idOf: (name) => naming.idOf({ id: numberOf(name), docId: name.docId }),
  };
}

/** A hold's detail, without an exclusion's pattern if the document is not named: the pattern may be the hidden id. */
export function shownDetail(
  reason: string | undefined,
  detail: string | undefined,
  isNamed: boolean,
): string | undefined {
  return reason === "excluded" && !isNamed ? "the policy excludes it" : detail;
}

/** What the audit log calls a document. Admins and auditors read the log, so it never gets the words of a draft's id. */
export function loggedId(entry: Pick<Decision, "status" | "outcome"> & { document: Document }): string {
  const { id, docId } = entry.document;
  return privacyOf(entry) === "unpublished" && !WORDLESS_ID.test(docId) ? hiddenTitle(id) : docId;
}
