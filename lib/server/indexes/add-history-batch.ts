import { z } from "zod";
import { wholeNumber } from "../../core/policy/fields.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import { historyBatchSchema, historyVersionSchema, indexNameSchema } from "../../core/run/history-upload.ts";
import { MAX_BATCH_BYTES, MAX_BATCHES } from "../../core/run/upload.ts";
import type { IndexDocument } from "../db/generated/client.ts";
import { storable } from "../db/storable.ts";
import { defineCommand } from "../operation/define.ts";
import { docKeyOf } from "../runs/entry-identity.ts";
import { secretMasker } from "../workspace/keep-secrets-out.ts";
import { loadKey } from "../workspace/load-workspace.ts";
import { openHistory } from "./open-history.ts";

export type WaitingDocument = Omit<IndexDocument, "indexName" | "position">;

export const addHistoryBatch = defineCommand({
  permission: "run:upload",
  api: {
    route: "PUT /indexes/{name}/history/{version}/batches/{number}",
    summary: "Adds a batch of documents to a new version of an index's history, counted from 0.",
    output: z.object({}),
  },
  maxBodyBytes: MAX_BATCH_BYTES,
  input: historyBatchSchema.extend({
    name: indexNameSchema,
    version: historyVersionSchema,
    number: wholeNumber(0, MAX_BATCHES),
  }),
  async prepare({ db, input: { documents } }) {
    const key = await loadKey(db);
    const mask = await secretMasker(db);
    return documents.map(({ source: named, id, purge = null, ...kept }): WaitingDocument => {
      const source = storable(mask(named));
      const docId = storable(mask(id));
      return {
        ...kept,
        source,
        sourceKey: sourceKey(source),
        docId,
        docKey: docKeyOf(sourceKey(source), docId, key),
        purge,
      };
    });
  },
  async run({ tx, input: { name, version, number }, prepared }) {
    await openHistory(tx, name, version);
    const place = { indexName: name, historyId: version, number };
    const documents = JSON.stringify(prepared);
    await tx.indexHistoryBatch.upsert({
      where: { indexName_historyId_number: place },
      create: { ...place, documents },
      update: { documents },
    });
    return {};
  },
  audit: () => null,
});
