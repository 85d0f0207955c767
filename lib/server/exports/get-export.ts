import { z } from "zod";
import { hasFiles } from "../../exports/stored-files.ts";
import { changeIdSchema } from "../changes/change-rules.ts";
import { dataFolder, hasBuiltInRunner } from "../config.ts";
import type { Export } from "../db/generated/client.ts";
import { defineQuery } from "../operation/define.ts";
import { totalOf } from "./begin-export.ts";
import { ENDINGS } from "./endings.ts";
import { exportOf } from "./request-export.ts";
import { lacksStatus } from "./survey-exports.ts";
import { applyPolicyEdits } from "../../core/policy/edits.ts";
import { assistantsAround } from "../assistants/assistants-around.ts";
import { catchUp } from "../changes/catch-up.ts";
import type { Db } from "../db/client.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { exportsToShare, isStored, requestOf } from "./share-exports.ts";

/** Whether this console takes exports, and what may be shown of a request's. Nothing gives out its files. */
export const getExport = defineQuery({
  permission: "console:use",
  input: z.object({ id: changeIdSchema.optional() }),
  async run({ db, input }) {
    const dropped = input.id === undefined ? null : await exportOf(db, input.id);
    return {
      takesExports: hasBuiltInRunner(),
      dropped: dropped && { ...showExport(dropped), isKept: await isKeptForOthers(db, dropped) },
      shared: dropped || input.id === undefined ? [] : await sharedBy(db, input.id),
    };
  },
});

async function isKeptForOthers(db: Db, { ending, folder }: Export): Promise<boolean> {
  return ending !== null && (await db.export.count({ where: { folder, ending: null } })) > 0;
}

export interface SharedExport {
  source: string;
  assistant: string | null;
  request: number | null;
  names: string[];
  droppedAt: string;
  isStored: boolean;
}

/** The exports, approved for other assistants, that would be read if this open change were approved. */
async function sharedBy(db: Db, id: number): Promise<SharedExport[]> {
  const change = await db.change.findFirst({ where: { id, state: "open" } });
  if (!change || (await db.export.count({ where: { state: "approved" } })) === 0) return [];
  const before = await loadStoredPolicy(db);
  const { edits, conflicts } = await catchUp(db, before, change);
  if (conflicts.length > 0) return [];
  const after = applyPolicyEdits(before, edits).policy;
  const shared = await exportsToShare(db, await assistantsAround(db, before, after, edits), before, after);
  return Promise.all(
    shared.map(async ({ assistant, dropped }) => ({
      ...{ source: dropped.source, assistant: assistant.name, request: await requestOf(db, dropped) },
      ...{ names: dropped.shownNames, droppedAt: dropped.createdAt.toISOString(), isStored: isStored(dropped) },
    })),
  );
}

export interface ShownExport {
  id: string;
  names: string[];
  files: number;
  bytes: number;
  expiresAt: string;
  deletedBecause?: string;
  /** Whether a runner on this instance can read it. */
  isHere: boolean;
  counted: number;
  problem: string | null;
  /** How many documents the requested source has. Undefined until the survey is done. */
  documents?: number;
  lacksStatus: boolean;
  otherSources: Columns.OtherSources;
}

function showExport(one: Export): ShownExport {
  return {
    ...{ id: one.id, names: one.shownNames, files: one.sizes.length, bytes: totalOf(one.sizes) },
    expiresAt: one.expiresAt.toISOString(),
    deletedBecause: one.ending ? ENDINGS[one.ending] : undefined,
    isHere: hasBuiltInRunner() && hasFiles(dataFolder(), one.folder, one.sizes.length),
    ...{ counted: one.counted, problem: one.problem, documents: one.survey?.counts.documents },
    lacksStatus: !!one.survey && lacksStatus(one.survey.counts),
    otherSources: one.otherSources ?? { total: 0, largest: [] },
  };
}
