import { createRowFinder } from "../../core/policy/find-row.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import { doneSchema, MAX_BATCH_BYTES, uploadEndSchema, uploadIdSchema } from "../../core/run/upload.ts";
import { policyOf } from "../assistants/assistant-of.ts";
import { inChunks } from "../db/bulk.ts";
import { type Db, type Job, scrubIfOwed, thenInSteps } from "../db/client.ts";
import { Prisma, type Run } from "../db/generated/client.ts";
import { proveErasures } from "../erasures/prove-erasures.ts";
import { noteRunInIncidents } from "../incidents/note-run.ts";
import { refreshSources } from "../ledger/sources.ts";
import { notifyFailedBuild } from "../notices/notify-failed-build.ts";
import { defineCommand } from "../operation/define.ts";
import { unscreened } from "../operation/screening.ts";
import { noteSightings } from "../playbook/sightings.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadUpload, requireRun, type Uploading } from "./load-upload.ts";
import { supersede } from "./start-run.ts";

export const completeUpload = defineCommand({
  permission: "run:upload",
  api: {
    route: "POST /uploads/{upload}/complete",
    summary: "Ends an upload. Only then is its run listed, and its history whole.",
    output: doneSchema,
  },
  maxBodyBytes: MAX_BATCH_BYTES,
  input: uploadEndSchema.extend({
    upload: uploadIdSchema,
    // Not screened, since these names are only looked up.
    goneSources: unscreened(uploadEndSchema.shape.goneSources),
  }),
  async run({ tx, actor, input: { upload, history, goneSources } }) {
    const pipeline = await loadUpload(tx, actor, upload);
    if (history) {
      const data = { ...history, isWhole: true, writes: { increment: 1 } };
      await tx.pipeline.update({ where: { id: pipeline.id }, data });
    }
    if (pipeline.uploadRun === null) {
      await proveErasures(tx, pipeline.id);
      return {};
    }
    const run = await requireRun(tx, pipeline);
    await tx.apiToken.update({ where: { id: actor.id }, data: { ranRevision: run.revision, ranAt: run.sentAt } });
    await forgetSources(tx, pipeline, run, goneSources);
    if (run.partial && run.ok) await supersede(tx, pipeline, run, await sourcesWithoutFailure(tx, pipeline, run));
    if (!run.ok) await notifyFailedBuild(tx, pipeline.assistant, run);
    thenInSteps(tx, finishRun(run));
    return { run: run.id };
  },
  audit: ({ result: { run } }) => (run ? { action: "run.upload", subject: `run ${run}` } : null),
});

/** A run's sources in which its pipeline has no document left that fails a build. */
async function sourcesWithoutFailure(
  tx: Db,
  { assistant }: Uploading,
  { number, pipelineId, revision }: Run,
): Promise<{ id: number }[]> {
  const findRow = createRowFinder(policyOf(await loadStoredPolicy(tx, revision), assistant));
  const fails = { pipelineId, untilRun: null, outcome: "secret_detected", findings: { some: { ours: true } } } as const;
  const failing = new Set(
    (await tx.decision.groupBy({ by: ["sourceId"], where: fails })).map(({ sourceId }) => sourceId),
  );
  const sources = await tx.source.findMany({
    where: { counts: { some: { runNumber: number } } },
    select: { id: true, name: true },
  });
  return sources.filter(({ id, name }) => !failing.has(id) || findRow(name)?.row.on_secret === "hold");
}

async function forgetSources(tx: Db, pipeline: Uploading, run: Run, names: string[]): Promise<void> {
  for (const keys of inChunks(names.map(sourceKey))) {
    const where = { assistantId: pipeline.assistantId, key: { in: keys } };
    await supersede(
      tx,
      pipeline,
      { ...run, partial: false },
      await tx.source.findMany({ where, select: { id: true } }),
    );
    await tx.source.updateMany({
      where: { ...where, lastRun: { OR: [{ pipelineId: pipeline.id }, { pipeline: { isLegacy: true } }] } },
      data: { lastRunNumber: run.number, byStatus: {}, byFacts: Prisma.DbNull, proposals: Prisma.DbNull },
    });
  }
}

/** The work that follows a run's decisions. Every step is idempotent, so a retry repairs a failure. */
export function finishRun(run: Run): Job {
  const steps: Job[] = [
    noteRunInIncidents(run),
    async (tx) => {
      await tx.run.updateMany({ where: { number: run.number }, data: { complete: true } });
      await noteSightings(tx);
      await proveErasures(tx, run.pipelineId);
      // A source's first complete run counts as its review, even if it was counted while the upload was under way.
      await tx.source.updateMany({ where: { lastRunNumber: run.number, reviewedAt: null }, data: { isStale: true } });
      return false;
    },
    refreshSources,
  ];
  return async (tx) => {
    if (!(await steps[0]?.(tx))) steps.shift();
    await scrubIfOwed(tx);
    return steps.length > 0;
  };
}
