import { z } from "zod";
import { PERSONAL_MARKER } from "../../core/personal/types.ts";
import { SECRET_MARKER } from "../../core/secrets/marker.ts";
import { WORDLESS_ID } from "../../core/wordless-id.ts";
import type { Db } from "../db/client.ts";
import type { Decision } from "../db/generated/client.ts";
import { wordsOf } from "../search/words.ts";
import type { Visibility } from "./visibility.ts";

const CURRENT = {
  ...{ id: true, documentId: true, assistantId: true, sourceId: true, state: true, ending: true },
  ...{ outcome: true, status: true, title: true, url: true },
} as const;

export const documentNumberSchema = z.coerce
  .number()
  .int()
  .positive()
  .max(2 ** 31 - 1);

/** A document, as much of it as one person may see. */
export interface SeenDocument {
  number: number;
  source: string;
  /** False for a draft whose title the viewer may not see. It then has no link, and an id only if that has no words. */
  isNamed: boolean;
  /** False where searching for its id would be searching for its hidden title. */
  isFoundById: boolean;
  title?: string;
  docId?: string;
  url?: string;
  /** The document's current decisions, one for each assistant whose runs have seen it. */
  decisions: Omit<Pick<Decision, keyof typeof CURRENT>, "title" | "url">[];
}

/** The only way in which documents are read for these pages. It keeps their order, and leaves out what is hidden. */
export async function loadDocuments(db: Db, visibility: Visibility, numbers: number[]): Promise<SeenDocument[]> {
  if (numbers.length === 0) return [];
  const documents = new Map(
    (await db.document.findMany({ where: { id: { in: numbers } } })).map((one) => [one.id, one]),
  );
  const where = { documentId: { in: numbers }, OR: [{ untilRun: null }, { state: "gone" as const }] };
  const all = (await db.decision.findMany({ where, select: CURRENT })).sort((a, b) => b.id - a.id);

  return [...new Set(numbers)].flatMap((number) => {
    const document = documents.get(number);
    const decisions = all.filter(({ documentId }) => documentId === number);
    // A decision that ended long ago says nothing of a document that a later run has seen.
    const newestInForce = decisions.find(({ ending }) => ending === null)?.id ?? 0;
    const current = decisions.filter(({ id, ending }) => ending === null || id > newestInForce);
    if (!document || decisions.length === 0 || !visibility.mayKnow(current)) return [];

    const isNamed = visibility.mayName(document.source, current);
    const title = current.find((one) => one.title?.trim())?.title ?? undefined;
    const url =
      current.find((one) => one.url && !one.url.match(SECRET_MARKER) && !one.url.match(PERSONAL_MARKER))?.url ??
      undefined;
    const showsId = isNamed || WORDLESS_ID.test(document.docId);
    return {
      ...{ number, isNamed, source: visibility.unmarked(document.source) },
      isFoundById: showsId || (title !== undefined && !sharesWord(document.docId, title)),
      title: isNamed && title ? visibility.unmarked(title) : undefined,
      docId: showsId ? visibility.unmarked(document.docId) : undefined,
      url: isNamed ? url : undefined,
      decisions: decisions.filter(({ state }) => state !== null),
    };
  });
}

function sharesWord(id: string, title: string): boolean {
  const letters = wordsOf(id).join(" ");
  return wordsOf(title).some((word) => (word.length > 2 && letters.includes(word)) || wordsOf(id).includes(word));
}
