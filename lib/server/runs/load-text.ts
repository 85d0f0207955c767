import type { Db } from "../db/client.ts";
import type { ReviewText } from "./review-text.ts";

/** An entry's text, while that is stored. */
export async function loadText(db: Db, { textHash }: { textHash: string | null }): Promise<ReviewText | undefined> {
  const stored = textHash === null ? null : await db.runText.findUnique({ where: { hash: textHash } });
  return stored ? (JSON.parse(stored.json) as ReviewText) : undefined;
}
