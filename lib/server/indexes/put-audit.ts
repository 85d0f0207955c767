import { z } from "zod";
import { auditReceiptSchema, auditUploadSchema, MAX_AUDIT_BYTES } from "../../core/chunks/audit.ts";
import { INDEX_NAME, INDEX_NAME_RULE } from "../../core/run/index-name.ts";
import { assistantOf } from "../assistants/assistant-of.ts";
import { noteAuditInIncidents } from "../incidents/note-audit.ts";
import { defineCommand } from "../operation/define.ts";
import { unscreened } from "../operation/screening.ts";
import { maskText } from "../uploads/mask-entry.ts";
import { loadScanning } from "../workspace/load-scanning.ts";
import { RETIRED } from "./index-state.ts";

export const putIndexAudit = defineCommand({
  permission: "run:upload",
  api: {
    route: "PUT /indexes/{name}/audit",
    summary: "Stores an index's latest audit: counts, fingerprints and document ids.",
    output: auditReceiptSchema,
  },
  maxBodyBytes: MAX_AUDIT_BYTES,
  input: auditUploadSchema.extend({
    name: z.string().regex(INDEX_NAME, INDEX_NAME_RULE),
    // The gate has masked these, and `prepare` masks them again.
    findings: unscreened(auditUploadSchema.shape.findings),
  }),
  async prepare({ db, actor, input }) {
    const { scanner, erase } = await loadScanning(db);
    const mask = (text: string): string => erase(maskText(text, scanner));
    const sentAt = new Date();
    return {
      store: input.store,
      // A clock that runs ahead must not shut out the audits that follow.
      startedAt: new Date(Math.min(Date.parse(input.started_at), sentAt.getTime())),
      sentAt,
      sentBy: actor.name,
      keyId: input.key_id,
      policyRevision: input.policy_revision,
      hadHistory: input.had_history,
      counts: input.counts,
      cut: input.cut,
      findings: input.findings.map((finding) => ({
        ...finding,
        rule: mask(finding.rule),
        shape: mask(finding.shape),
        documents: finding.documents.map(({ source, doc_id: id, chunks }) => ({
          source: source && mask(source),
          doc_id: id && mask(id),
          chunks,
        })),
      })),
    };
  },
  async run({ tx, actor, input: { name }, prepared }) {
    const key = { assistantId: (await assistantOf(tx, actor)).id, indexName: name };
    const fillers = await tx.pipeline.findMany({ where: { assistantId: key.assistantId, index: name, NOT: RETIRED } });
    const own = fillers.length === 1 ? fillers[0] : fillers.find((one) => one.name === actor.name);
    // An audit of one pipeline's store does not replace the audit of another's.
    const replaced = { notIn: fillers.filter((one) => one !== own).map(({ id }) => id) };
    const where = { ...key, pipelineId: replaced };
    if (!(await tx.indexAudit.count({ where: { ...where, startedAt: { gt: prepared.startedAt } } }))) {
      await tx.indexAudit.deleteMany({ where });
      const audit = await tx.indexAudit.create({ data: { ...key, pipelineId: own?.id, ...prepared } });
      await noteAuditInIncidents(tx, audit, replaced);
    }
    return { url: "/indexes" };
  },
  audit: ({ input }) => ({ action: "index.audit", subject: input.name }),
});
