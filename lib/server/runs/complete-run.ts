import { z } from "zod";
import { runIdSchema, runStateSchema } from "../../core/run/upload.ts";
import { found, Refusal } from "../errors.ts";
import { notifyFailedBuild } from "../notices/notify-failed-build.ts";
import { defineCommand } from "../operation/define.ts";
import { finishPublication, publishRun } from "./publication.ts";
import { auditUpload, stateOf } from "./store-run.ts";

export const completeRun = defineCommand({
  permission: "run:upload",
  api: {
    route: "POST /runs/{id}/complete",
    summary: "Ends a run's upload. Only then is the run shown.",
    output: runStateSchema,
  },
  input: z.object({ id: runIdSchema }),
  async run({ tx, actor, input: { id } }) {
    const run = found(
      await tx.run.findUnique({ where: { id, deleting: false }, include: { publication: true } }),
      "run",
    );
    if (run.sequence !== null || run.publication) {
      await finishPublication(tx, run);
      return stateOf(run, "complete");
    }
    const stored = await tx.runBatch.count({ where: { runNumber: run.number } });
    if (stored < run.batchCount) {
      throw new Refusal("conflict", `Only ${stored} of this run's ${run.batchCount} batches have come.`);
    }
    if (!run.ok) await notifyFailedBuild(tx, run);
    await publishRun(tx, run, actor);
    return stateOf(run, "complete");
  },
  audit: auditUpload,
});
