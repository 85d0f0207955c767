import { z } from "zod";
import { wholeNumber } from "../../core/policy/fields.ts";
import { historyPageSchema, historyVersionSchema, indexNameSchema } from "../../core/run/history-upload.ts";
import { MAX_BATCH_ENTRIES, MAX_BATCHES } from "../../core/run/upload.ts";
import { defineQuery } from "../operation/define.ts";
import { half } from "./halves.ts";
import { requireVersion } from "./require-version.ts";

export const readHistory = defineQuery({
  permission: "run:upload",
  api: {
    route: "GET /indexes/{name}/history/{version}/documents",
    summary: "A batch of the encrypted entries of an index's history, counted from 0.",
    output: historyPageSchema,
  },
  input: z.object({
    name: indexNameSchema,
    version: historyVersionSchema,
    from: wholeNumber(0, MAX_BATCHES * MAX_BATCH_ENTRIES),
  }),
  async run({ db, input: { name, version, from } }) {
    const { gte, lt } = half((await db.index.findFirst({ where: { name } })) ?? { first: 0 });
    const documents = await db.indexDocument.findMany({
      where: { indexName: name, position: { gte: gte + from, lt } },
      orderBy: { position: "asc" },
      take: MAX_BATCH_ENTRIES,
      select: { sealed: true },
    });
    // Checked afterwards, so that a history that was replaced during the read is noticed.
    await requireVersion(db, name, version);
    return { sealed: documents.map(({ sealed }) => sealed) };
  },
});
