import { plural } from "../../core/plural.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import { MAX_SURVEY_BYTES, surveyReceiptSchema, surveyUploadSchema } from "../../core/survey/survey.ts";
import { defineCommand } from "../operation/define.ts";
import { unscreened } from "../operation/screening.ts";
import { maskText } from "../uploads/mask-entry.ts";
import { loadScanning } from "../workspace/load-scanning.ts";

/** Each row costs eight of the 999 parameters that Prisma allows a query on SQLite. */
const PAGE = 100;

export const putSurveys = defineCommand({
  permission: "run:upload",
  api: {
    route: "PUT /surveys",
    summary: "Stores the counts of surveyed sources. Each replaces the earlier survey of its source.",
    output: surveyReceiptSchema,
  },
  maxBodyBytes: MAX_SURVEY_BYTES,
  // The gate has masked the sources, and `prepare` masks them again.
  input: surveyUploadSchema.extend({ sources: unscreened(surveyUploadSchema.shape.sources) }),
  async prepare({ db, actor, input }) {
    const { scanner } = await loadScanning(db);
    const sent = { sentAt: new Date(), sentBy: actor.name, keyId: input.key_id };
    const rows = input.sources.map(({ name: given, counts, by_facts: byFacts }) => {
      const name = maskText(given, scanner);
      const rules = counts.secrets_by_rule.map(({ rule, count }) => ({ rule: maskText(rule, scanner), count }));
      const figures = { documents: counts.documents, counts: { ...counts, secrets_by_rule: rules }, byFacts };
      return { sourceKey: sourceKey(name), name, ...sent, ...figures };
    });
    return [...new Map(rows.map((row) => [row.sourceKey, row])).values()];
  },
  async run({ tx, prepared: rows }) {
    for (let start = 0; start < rows.length; start += PAGE) {
      const data = rows.slice(start, start + PAGE);
      await tx.survey.deleteMany({ where: { sourceKey: { in: data.map((row) => row.sourceKey) } } });
      await tx.survey.createMany({ data });
    }
    return { sources: rows.length };
  },
  audit: ({ result }) => ({ action: "survey.upload", subject: plural(result.sources, "source") }),
});
