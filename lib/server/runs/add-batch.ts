import { z } from "zod";
import { wholeNumber } from "../../core/policy/fields.ts";
import { MAX_BATCH_BYTES, MAX_BATCHES, runBatchSchema, runIdSchema } from "../../core/run/upload.ts";
import { found } from "../errors.ts";
import { defineCommand } from "../operation/define.ts";
import { storeBatch } from "./store-batch.ts";

export const addBatch = defineCommand({
  permission: "run:upload",
  api: {
    route: "PUT /runs/{id}/batches/{index}",
    summary: "Adds a batch of a run's documents, counted from 0.",
    output: z.object({}),
  },
  maxBodyBytes: MAX_BATCH_BYTES,
  input: runBatchSchema.extend({ id: runIdSchema, index: wholeNumber(0, MAX_BATCHES) }),
  async run({ tx, input: { id, index, entries } }) {
    await storeBatch(tx, found(await tx.run.findUnique({ where: { id, deleting: false } }), "run"), index, entries);
  },
  audit: () => null,
});
