import {
  doneSchema,
  holdingBatchSchema,
  MAX_BATCH_BYTES,
  type SentHolding,
  uploadIdSchema,
} from "../../core/run/upload.ts";
import { inChunks, insertRows, updateRows } from "../db/bulk.ts";
import type { Holding } from "../db/generated/client.ts";
import { storable } from "../../core/storable.ts";
import { Refusal } from "../errors.ts";
import { noteWaivedValues } from "../incidents/note-waived.ts";
import { ensureDocuments, nameDocument } from "../ledger/documents.ts";
import { noteMoves } from "../ledger/note-moves.ts";
import { defineCommand } from "../operation/define.ts";
import { unscreened } from "../operation/screening.ts";
import { secretMasker } from "../workspace/keep-secrets-out.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";
import { loadUpload } from "./load-upload.ts";

type Version = Pick<Holding, "documentId" | "contentHash" | "waived">;
const versionKey = ({ documentId, contentHash, waived }: Version): string => [documentId, contentHash, waived].join();

function toRow(documentId: number, sent: SentHolding): Omit<Holding, "id" | "pipelineId"> {
  const { confirmed, purge = null, waived, ...kept } = sent;
  const state = purge ? "to_purge" : confirmed ? "confirmed" : "offered";
  return { ...kept, documentId, state, purge, waived: waived.length > 0 ? waived : null };
}

export const addHoldings = defineCommand({
  permission: "run:upload",
  api: {
    route: "POST /uploads/{upload}/holdings",
    summary: "Stores what the pipeline's index now holds of some documents.",
    output: doneSchema,
  },
  maxBodyBytes: MAX_BATCH_BYTES,
  // The gate has masked this, and `prepare` masks the names again.
  input: unscreened(holdingBatchSchema.extend({ upload: uploadIdSchema })),
  async prepare({ db, input: { documents } }) {
    const mask = await secretMasker(db);
    const naming = { key: await loadStoredKey(db), text: (text: string): string => storable(mask(text)) };
    return documents.map((document) => ({ name: nameDocument(document, naming), holdings: document.holdings }));
  },
  async run({ tx, actor, input: { upload }, prepared: documents }) {
    const { id: pipelineId, assistantId, index, uploadRun } = await loadUpload(tx, actor, upload);
    if (index === null) throw new Refusal("invalid", "This upload names no index.");
    await tx.pipeline.update({ where: { id: pipelineId }, data: { isWhole: false, writes: { increment: 1 } } });
    const idOf = await ensureDocuments(
      tx,
      documents.map(({ name }) => name),
    );
    const stored = await tx.holding.findMany({
      where: { documentId: { in: documents.map(({ name }) => idOf(name)) }, sealed: { not: null } },
      omit: { sealed: true },
    });
    const ending = new Set(stored.filter((one) => one.pipelineId === pipelineId));
    const byVersion = new Map([...ending].map((one) => [versionKey(one), one]));

    const rows = documents.flatMap(({ name, holdings }) => holdings.map((holding) => toRow(idOf(name), holding)));
    if (uploadRun !== null) await noteMoves(tx, uploadRun, [...ending], rows);
    const [added, changed]: [Omit<Holding, "id">[], (Partial<Holding> & { id: number })[]] = [[], []];
    for (const row of rows) {
      const same = byVersion.get(versionKey(row));
      const { state, purge, sealed, firstAdmittedOn } = row;
      if (same && ending.delete(same)) changed.push({ id: same.id, state, purge, sealed, firstAdmittedOn });
      else added.push({ ...row, pipelineId });
    }
    for (const ids of inChunks([...ending].map(({ id }) => id))) {
      await tx.holding.updateMany({ where: { id: { in: ids } }, data: { state: "ended", purge: null, sealed: null } });
    }
    await updateRows(tx, "Holding", changed);
    await insertRows(tx, "Holding", added);
    await noteWaivedValues(tx, { assistantId, index, pipelineId }, added);

    const left = new Set(rows.map(({ documentId }) => documentId));
    return { index, confirmed: [...ending].filter(({ documentId }) => !left.has(documentId)).length };
  },
  audit: ({ result: { index, confirmed } }) =>
    confirmed > 0 ? { action: "index.confirm", subject: `index ${index}`, details: { confirmed } } : null,
});
