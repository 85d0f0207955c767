import type { PersonalKeys } from "../../core/policy/describe-personal.ts";
import type { SourceRow } from "../../core/policy/schema.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import { countMarkers } from "../../core/survey/count-markers.ts";
import type { Db } from "../db/client.ts";
import type { Survey } from "../db/generated/client.ts";
import { readFactGroups } from "../plan/known-documents.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";

export interface ShownSurvey {
  sentAt: string;
  counts: Columns.SurveyCounts;
  markers: ReturnType<typeof countMarkers>;
  /** What the row in question says about personal data, unless there is none or it refuses the source. */
  row?: PersonalKeys;
}

/** A source's latest survey, or the `given` one. Its markers are hashes, so it can name only those that `row` or `others` name. */
export async function loadSurvey(
  db: Db,
  source: string,
  row: SourceRow | undefined,
  others: SourceRow[],
  given?: Survey | null,
): Promise<ShownSurvey | null> {
  const survey = given !== undefined ? given : await db.survey.findUnique({ where: { sourceKey: sourceKey(source) } });
  if (!survey) return null;
  const key = await loadStoredKey(db);
  return {
    sentAt: survey.sentAt.toISOString(),
    counts: survey.counts,
    markers: countMarkers(readFactGroups(survey.byFacts, survey.keyId, key), [row, ...others], key),
    row:
      row && row.decision !== "refused"
        ? { personal_data: row.personal_data, keep_personal_data: row.keep_personal_data }
        : undefined,
  };
}
