import { dayOf } from "../../core/dates.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import { type SurveyCounts, surveyUploadSchema } from "../../core/survey/survey.ts";
import { Surveyor } from "../../core/survey/surveyor.ts";
import { hasFiles } from "../../exports/stored-files.ts";
import type { ConsoleCalls } from "../../sync/built-in/calls.ts";
import { policyOf } from "../assistants/assistant-of.ts";
import { dataFolder } from "../config.ts";
import { database, type Db, transaction } from "../db/client.ts";
import { Prisma } from "../db/generated/client.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadStoredKey, loadWorkspace } from "../workspace/load-workspace.ts";
import { loadMask } from "./mask-words.ts";

/** Attempts are limited, so that an export that crashes its reader cannot block the runner's removals for ever. */
const MAX_ATTEMPTS = 3;
const MAX_NAMED_SOURCES = 100;
const MAX_PROBLEM_CHARACTERS = 1000;

const UNSURVEYED = { state: "waiting", ending: null, problem: null, survey: { equals: Prisma.DbNull } };

export const nextSurvey: ConsoleCalls["nextSurvey"] = async () => {
  const db = database();
  const waiting = await db.export.findMany({ where: UNSURVEYED, orderBy: { createdAt: "asc" } });
  const next = waiting.find(({ folder, sizes }) => hasFiles(dataFolder(), folder, sizes.length));
  if (!next) return null;
  const { id, source, folder, names, attempts, assistantId } = next;
  if (attempts >= MAX_ATTEMPTS) {
    await noteSurvey(id, {
      problem: `the runner stopped ${attempts} times while it read this export; try a smaller one`,
    });
    return null;
  }
  await transaction((tx) => tx.export.updateMany({ where: { id }, data: { attempts: attempts + 1, counted: 0 } }));
  const policy = policyOf(
    await loadStoredPolicy(db),
    await db.assistant.findFirstOrThrow({ where: { id: assistantId } }),
  );
  return { id, source, folder, names, policy, key: (await loadWorkspace(db)).key };
};

export const noteSurvey: ConsoleCalls["noteSurvey"] = (id, news) =>
  transaction(async (tx) => {
    const one = await tx.export.findFirst({ where: { id, ...UNSURVEYED } });
    if (!one) return;
    const data =
      "counted" in news
        ? news
        : "problem" in news
          ? { problem: (await loadMask(tx))(news.problem).slice(0, MAX_PROBLEM_CHARACTERS) }
          : await sortSources(tx, one.source, news.survey);
    await tx.export.update({ where: { id }, data });
  });

/** The survey stays with its export until that is approved, so that no request can rewrite a source's own. */
async function sortSources(db: Db, source: string, upload: unknown): Promise<Prisma.ExportUpdateInput> {
  const { key_id: keyId, sources } = surveyUploadSchema.parse(upload);
  const own = sources.find(({ name }) => sourceKey(name) === sourceKey(source)) ?? (await emptySurvey(db, source));
  const others = sources.filter((one) => one !== own && one.counts.documents > 0);
  const mask = await loadMask(db);
  const largest = others
    .sort((a, b) => b.counts.documents - a.counts.documents)
    .slice(0, MAX_NAMED_SOURCES)
    .map(({ name, counts }) => ({ name: mask(name), documents: counts.documents, lacksStatus: lacksStatus(counts) }));
  return {
    survey: { keyId, sentAt: new Date().toISOString(), counts: own.counts, byFacts: own.by_facts },
    otherSources: { total: others.length, largest },
  };
}

/**
 * Whether the documents have no status, as in Slack and Notion exports. None of them enters unless the row allows
 * `unknown`.
 */
export const lacksStatus = ({ by_status: counts }: SurveyCounts): boolean => !!counts.unknown && !counts.published;

type Surveyed = ReturnType<Surveyor["upload"]>["sources"][number];

async function emptySurvey(db: Db, source: string): Promise<Surveyed> {
  const surveyor = new Surveyor({
    policy: await loadStoredPolicy(db),
    key: await loadStoredKey(db),
    today: dayOf(new Date()),
  });
  surveyor.meet(source, false);
  return surveyor.upload().sources[0] as Surveyed;
}
