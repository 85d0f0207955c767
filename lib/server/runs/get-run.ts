import { z } from "zod";
import { type Reason, REASONS } from "../../core/gate/reasons.ts";
import { type Casualty, casualtySchema } from "../../core/hygiene/contract.ts";
import { type Notice, noticeSchema } from "../../core/run/report.ts";
import { runIdSchema } from "../../core/run/upload.ts";
import { type Confidence, CONFIDENCES } from "../../core/secrets/types.ts";
import { found } from "../errors.ts";
import { defineQuery } from "../operation/define.ts";
import { beforeSchema, PAGE_SIZE, pagedSchema, toPage } from "../operation/paging.ts";
import { entryKey } from "./entry-key.ts";
import { countFacets } from "./kinds.ts";
import { COMPLETE, runFactsSchema, toRunFacts } from "./run-facts.ts";
import { sumTallies } from "./tally.ts";

const byReason = z.partialRecord(z.enum(REASONS), z.int());

const sourceSchema = runFactsSchema
  .pick({ read: true, admitted: true, quarantined: true })
  .extend({ id: z.int(), name: z.string(), byReason, changed: z.int() });

const findingSchema = z.object({
  id: z.int(),
  rule: z.string(),
  confidence: z.enum(CONFIDENCES),
  fingerprint: z.string(),
  at: z.string(),
  line: z.int(),
  entry: z.string(),
  source: z.string(),
  docId: z.string(),
});

const runSchema = runFactsSchema.extend({
  day: z.iso.date(),
  failures: z.array(noticeSchema),
  warnings: z.array(noticeSchema),
  byReason,
  sources: z.array(sourceSchema),
  casualties: z.array(casualtySchema),
  findings: pagedSchema(findingSchema),
});

export const getRun = defineQuery({
  permission: "run:read",
  api: {
    route: "GET /runs/{id}",
    summary: "A run: its failures, its counts, and a page of its findings.",
    output: runSchema,
  },
  input: z.object({ id: runIdSchema, before: beforeSchema }),
  async run({ db, input: { id, before } }) {
    const include = { sources: { orderBy: { key: "asc" } } } as const;
    const run = found(await db.run.findFirst({ where: { id, AND: COMPLETE }, include }), "run");
    const rows = await db.runFinding.findMany({
      where: { runNumber: run.number, id: { lt: before } },
      orderBy: { id: "desc" },
      include: { entry: { select: { docId: true, source: { select: { name: true } } } } },
      take: PAGE_SIZE + 1,
    });
    const findings = rows.map(({ id, rule, confidence, fingerprint, at, line, entry, ...place }) => ({
      ...{ id, rule, fingerprint, at, line },
      confidence: confidence as Confidence,
      entry: entryKey(place),
      source: entry.source.name,
      docId: entry.docId,
    }));
    return {
      ...toRunFacts(run),
      day: run.day,
      failures: run.failures as Notice[],
      warnings: run.warnings as Notice[],
      byReason: sumTallies<Reason>(run.sources.map(({ byReason }) => byReason)),
      sources: run.sources.map(({ id, name, read, admitted, quarantined, byReason, tally }) => ({
        ...{ id, name, read, admitted, quarantined },
        byReason: sumTallies<Reason>([byReason]),
        changed: countFacets([tally]).changed ?? 0,
      })),
      casualties: (run.casualties ?? []) as Casualty[],
      findings: toPage(findings, ({ id }) => id),
    };
  },
});
