import { z } from "zod";
import { historyStateSchema, historyVersionSchema, indexNameSchema } from "../../core/run/history-upload.ts";
import { defineQuery } from "../operation/define.ts";
import { half } from "./halves.ts";

export const getHistory = defineQuery({
  permission: "run:upload",
  api: {
    route: "GET /indexes/{name}/history",
    summary: "The version of an index's history, and whether the console has ever had the given one.",
    output: historyStateSchema,
  },
  input: z.object({ name: indexNameSchema, version: historyVersionSchema.optional() }),
  async run({ db, input: { name, version } }) {
    const index = await db.index.findFirst({ where: { name } });
    if (!index) return { version: null, documents: 0, known: false };
    const where = { indexName: name, position: half(index) };
    const last = await db.indexDocument.findFirst({ where, orderBy: { position: "desc" }, select: { position: true } });
    return {
      version: index.historyId,
      documents: last ? last.position - index.first + 1 : 0,
      known: (await db.indexHistory.count({ where: { indexName: name, id: version ?? "", complete: true } })) > 0,
    };
  },
});
