import { MAX_BATCH_BYTES, runHeaderSchema, runIdSchema, runStateSchema } from "../../core/run/upload.ts";
import { defineCommand } from "../operation/define.ts";
import { publishRun } from "./publication.ts";
import { auditUpload, openRun, stateOf } from "./store-run.ts";

export const startRun = defineCommand({
  permission: "run:upload",
  api: {
    route: "PUT /runs/{id}",
    summary: "Starts a run's upload with its report. A run that is already complete becomes the latest again.",
    output: runStateSchema,
  },
  maxBodyBytes: MAX_BATCH_BYTES,
  input: runHeaderSchema.extend({ id: runIdSchema }),
  async run({ tx, actor, input: { id, ...header } }) {
    const run = await openRun(tx, id, header, actor.name);
    if (run.sequence === null) return stateOf(run, "uploading");
    await publishRun(tx, run, actor);
    return stateOf(run, "complete");
  },
  audit: auditUpload,
});
