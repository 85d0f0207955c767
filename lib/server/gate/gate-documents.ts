import { z } from "zod";
import { gateBatchAsync } from "../../build/gate-batch.ts";
import { dayOf } from "../../core/dates.ts";
import type { JsonObject } from "../../core/document.ts";
import { sourceNameSchema } from "../../core/policy/schema.ts";
import { batchResultSchema } from "../../core/run/batch-result.ts";
import { assistantInput, loadPolicyOf, requireAssistant } from "../assistants/assistant-of.ts";
import { defineQuery } from "../operation/define.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";

export const MAX_GATE_DOCUMENTS = 1000;
export const MAX_GATE_BYTES = 4 * 2 ** 20;

const path = z.string().min(1).max(200).optional();

/** A query without an audit entry: nothing of the batch is stored or logged. */
export const gateDocuments = defineQuery({
  permission: "gate:decide",
  api: {
    route: "POST /gate",
    summary: "Decides and projects a batch under the policy in force, and stores nothing of it.",
    output: batchResultSchema,
  },
  maxBodyBytes: MAX_GATE_BYTES,
  input: z.object({
    documents: z
      .array(z.looseObject({}))
      .max(MAX_GATE_DOCUMENTS, `must be at most ${MAX_GATE_DOCUMENTS} in one batch`)
      .describe("Native records, LangChain or LlamaIndex documents, tickets, or GitHub conversations."),
    source: sourceNameSchema.optional().describe("Names the source where a document does not."),
    assistant: assistantInput.describe("For a person, where there are several. A token has its own."),
    fields: z
      .strictObject({
        source: path,
        status: path,
        markers: path,
        id: path,
        text: path,
        title: path,
        url: path,
        date: path,
      })
      .optional()
      .describe(
        "The fields that hold these in a record, or in the metadata of a framework's document, as dotted paths.",
      ),
  }),
  async run({ db, actor, input: { documents, source, fields, assistant } }) {
    if (actor.kind === "person") await requireAssistant(db, assistant);
    const policy = await loadPolicyOf(db, actor, assistant);
    const key = await loadStoredKey(db);
    return gateBatchAsync(documents as JsonObject[], { policy, key, today: dayOf(new Date()), source, fields });
  },
});
