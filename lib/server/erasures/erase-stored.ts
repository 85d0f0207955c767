// A new erasure is also applied to what the console has stored. Revisions and audit entries cannot be changed.
import { isDeepStrictEqual } from "node:util";
import { MAX_IN_LIST } from "../db/bulk.ts";
import { type Db, markErasing, thenInSteps, WORKSPACE } from "../db/client.ts";
import { Prisma } from "../db/generated/client.ts";
import { oweScrub } from "../db/scrub-files.ts";
import { latestRevision, loadStoredPolicy } from "../revisions/load-policy.ts";
import { reindexDocuments } from "../search/index-decisions.ts";
import { withTrueEdits } from "../uploads/mask-entry.ts";
import { loadWorkspace } from "../workspace/load-workspace.ts";
import { loadEraser } from "./load-eraser.ts";

type Erase = (text: string) => string;

/** Masks the next rows after the id `after`, and returns the last id that it read, if any. */
type Sweep = (tx: Db, erase: Erase, after: number) => Promise<number | undefined>;

/** Few texts are read in a step, since one can be megabytes. */
const TEXTS_A_STEP = 25;

/** A copy in which every string is masked. Numbers stay, as they are offsets and counts. */
function eraseIn<T>(value: T, erase: Erase): T {
  return JSON.parse(JSON.stringify(value), (_key, part) => (typeof part === "string" ? erase(part) : part)) as T;
}

type Page = { where: { id: { gt: number } }; orderBy: { id: "asc" }; take: number };
/** A column that is null holds no value, so it never changes. */
type Changed<Row> = { [Column in Exclude<keyof Row, "id">]?: NonNullable<Row[Column]> };

/** Writes back the columns of each row that held an erased value. */
function sweep<Row extends { id: number }>(
  read: (tx: Db, page: Page) => Promise<Row[]>,
  write: (tx: Db, change: { where: { id: number }; data: Changed<Row> }, row: Row) => Promise<unknown>,
): Sweep {
  return async (tx, erase, after) => {
    const rows = await read(tx, { where: { id: { gt: after } }, orderBy: { id: "asc" }, take: MAX_IN_LIST });
    for (const row of rows) {
      const data = changedColumns(row, erase);
      if (data) await write(tx, { where: { id: row.id }, data }, row);
    }
    return rows.at(-1)?.id;
  };
}

function changedColumns<Row extends object>(row: Row, erase: Erase): Changed<Row> | undefined {
  const changed = Object.entries(eraseIn(row, erase)).filter(
    ([column, value]) => !isDeepStrictEqual(value, row[column as keyof Row]),
  );
  return changed.length > 0 ? (Object.fromEntries(changed) as Changed<Row>) : undefined;
}

const id = true;

/** A sweep's progress is stored as an index into this list, so add new sweeps at the end. */
const SWEEPS: Sweep[] = [
  sweep(
    (tx, { where, ...page }) =>
      tx.decision.findMany({
        ...{ ...page, where: { ...where, textSentAt: { not: null } }, take: TEXTS_A_STEP },
        select: { id, text: true },
      }),
    (tx, { where, data: { text } }) =>
      tx.decision.update({ where, data: { text: text && { ...text, posts: text.posts.map(withTrueEdits) } } }),
  ),
  sweep(
    (tx, page) =>
      tx.decision.findMany({
        ...page,
        select: { id, documentId: true, title: true, url: true, detail: true, markers: true },
      }),
    async (tx, change, { documentId }) => {
      await tx.decision.update(change);
      await reindexDocuments(tx, [{ id: documentId }]);
    },
  ),
  sweep(
    (tx, page) => tx.document.findMany({ ...page, select: { id, docId: true } }),
    async (tx, change) => {
      await tx.document.update(change);
      await reindexDocuments(tx, [change.where]);
    },
  ),
  sweep(
    (tx, page) => tx.source.findMany({ ...page, select: { id, proposals: true } }),
    (tx, change) => tx.source.update(change),
  ),
  sweep(
    (tx, page) => tx.concern.findMany({ ...page, select: { id, name: true } }),
    (tx, change) => tx.concern.update(change),
  ),
  sweep(
    (tx, page) => tx.finding.findMany({ ...page, select: { id, at: true } }),
    (tx, change) => tx.finding.update(change),
  ),
  sweep(
    (tx, page) => tx.reviewNote.findMany({ ...page, select: { id, text: true } }),
    (tx, change) => tx.reviewNote.update(change),
  ),
  sweep(
    (tx, page) => tx.change.findMany({ ...page, select: { id, title: true, reason: true, decisionNote: true } }),
    (tx, change) => tx.change.update(change),
  ),
  sweep(
    (tx, page) => tx.changeEvent.findMany({ ...page, select: { id, text: true } }),
    (tx, change) => tx.changeEvent.update(change),
  ),
  sweep(
    (tx, page) => tx.writingTask.findMany({ ...page, select: { id, question: true, url: true } }),
    (tx, change) => tx.writingTask.update(change),
  ),
  sweep(
    (tx, page) => tx.notice.findMany({ ...page, select: { id, text: true } }),
    (tx, change) => tx.notice.update(change),
  ),
  sweep(
    (tx, page) => tx.playbook.findMany({ ...page, select: { id, docId: true, url: true, evidence: true } }),
    (tx, change) => tx.playbook.update(change),
  ),
  sweep(
    (tx, page) => tx.incident.findMany({ ...page, select: { id, title: true } }),
    (tx, change) => tx.incident.update(change),
  ),
  sweep(
    (tx, page) => tx.incidentEvent.findMany({ ...page, select: { id, detail: true } }),
    (tx, change) => tx.incidentEvent.update(change),
  ),
  sweep(
    async (tx, { where, take }) => {
      const select = { number: true, failures: true, warnings: true };
      const runs = await tx.run.findMany({ where: { number: where.id }, orderBy: { number: "asc" }, take, select });
      return runs.map(({ number, ...notices }) => ({ id: number, ...notices }));
    },
    (tx, { where, data }) => tx.run.update({ where: { number: where.id }, data }),
  ),
  sweepUnnumbered,
  sweep(
    (tx, page) => tx.runner.findMany({ ...page, select: { id, errors: true } }),
    (tx, change) => tx.runner.update(change),
  ),
  sweep(
    (tx, page) =>
      tx.runnerSource.findMany({
        ...page,
        select: { id, key: true, name: true, label: true, connection: true, result: true },
      }),
    (tx, change) => tx.runnerSource.update(change),
  ),
  sweep(
    (tx, page) => tx.surveyOrder.findMany({ ...page, select: { id, key: true, name: true, error: true } }),
    (tx, change) => tx.surveyOrder.update(change),
  ),
];

/** These tables have few rows, and no number to page them by. */
async function sweepUnnumbered(tx: Db, erase: Erase): Promise<undefined> {
  for (const { assistantId, indexName, pipelineId, findings } of await tx.indexAudit.findMany()) {
    const data = changedColumns({ findings }, erase);
    if (data) await tx.indexAudit.updateMany({ where: { assistantId, indexName, pipelineId }, data });
  }
  for (const { incidentId, name, evidence } of await tx.incidentTask.findMany()) {
    const data = changedColumns({ evidence }, erase);
    if (data) await tx.incidentTask.updateMany({ where: { incidentId, name }, data });
  }
  const select = { id, shownNames: true, problem: true, otherSources: true } as const;
  for (const { id, ...words } of await tx.export.findMany({ select })) {
    const data = changedColumns(words, erase);
    if (data) await tx.export.update({ where: { id }, data });
  }
}

/** Starts from the first row again, since rows that an earlier sweep has passed were not searched for this value. */
export async function beginErasing(tx: Db): Promise<void> {
  await tx.workspace.update({ where: WORKSPACE, data: { erasing: { sweep: 0, after: 0 } } });
  thenInSteps(tx, eraseStored);
}

/**
 * Starts erasing again if an erasure was added after `revision`. A command's input may have been masked under that
 * revision, and stored after the erasure's sweep ended.
 */
export async function eraseAddedSince(tx: Db, revision: number): Promise<void> {
  if ((await latestRevision(tx)) === revision) return;
  const applied = new Set((await loadStoredPolicy(tx, revision)).erasures?.map(({ hash }) => hash));
  if ((await loadStoredPolicy(tx)).erasures?.some(({ hash }) => !applied.has(hash))) await beginErasing(tx);
}

/** Takes one step in masking erased values in what is stored, and says whether there was one to take. */
export async function eraseStored(tx: Db): Promise<boolean> {
  const { erasing } = await loadWorkspace(tx);
  if (!erasing) return false;
  const run = SWEEPS[erasing.sweep];
  const after = await run?.(tx, await loadEraser(tx), erasing.after);
  const next = after === undefined ? { sweep: erasing.sweep + 1, after: 0 } : { ...erasing, after };
  await tx.workspace.update({ where: WORKSPACE, data: { erasing: run ? next : Prisma.DbNull } });
  if (run) await oweScrub(tx);
  else markErasing(tx);
  return true;
}
