import { join } from "node:path";
import { z } from "zod";
import { confirmOutput, type ConfirmOptions, readIndexState } from "../../build/confirm-removals.ts";
import { OUTPUT_FILES } from "../../build/publish.ts";
import { readOutput } from "../../build/read-output.ts";
import { runCheck } from "../../build/run-check.ts";
import { remoteIndex } from "../../client/remote-index.ts";
import { auditReceiptSchema, type AuditUpload } from "../../core/chunks/audit.ts";
import { ChunkTally } from "../../core/chunks/chunk-tally.ts";
import { createChunkJudge } from "../../core/chunks/judge-chunk.ts";
import { dayOf } from "../../core/dates.ts";
import type { GateOptions } from "../../core/gate/create-gate.ts";
import { policyOf } from "../assistants/assistant-of.ts";
import type { Actor } from "../auth/actor.ts";
import { issueToken } from "../auth/secret-tokens.ts";
import type { Db } from "../db/client.ts";
import { loadStoredPolicy } from "../revisions/load-policy.ts";
import { loadStoredKey } from "../workspace/load-workspace.ts";
import { localApi } from "./local-api.ts";

export interface ExamplePipeline {
  /** Gates the inputs and sends the run. If the build passes, its output is confirmed. */
  run(at: Date): Promise<void>;
  /** Audits a made-up store that has each document of the last run as one chunk. */
  audit(at: Date): Promise<void>;
}

interface Setting {
  assistantId: number;
  /** The assistant's name, which need not be in the policy yet. */
  name: string;
  inputs: string[];
  /** Where its output folder goes. */
  folder: string;
}

const admittedSchema = z.object({
  id: z.string(),
  source_space: z.string(),
  text: z.string(),
  receipt: z.object({ content_hash: z.string() }),
});

/** A pipeline that does what a real one does with the CLI. Its token is revoked from the start, and nobody is told it. */
export async function examplePipeline(tx: Db, author: Actor, setting: Setting): Promise<ExamplePipeline> {
  const { assistantId, inputs } = setting;
  const [name, index, out] = [
    `Example ${setting.name} build`,
    `${setting.name}-kb`,
    join(setting.folder, setting.name),
  ];
  const grants = ["runs:write" as const];
  const { id } = await tx.apiToken.create({
    data: {
      ...{ name, assistantId, scopes: grants, tokenHash: issueToken().tokenHash },
      ...{ createdBy: author.label, revokedAt: new Date() },
    },
  });
  const api = localApi(tx, { kind: "token", id, name, label: `token ${name}`, grants, assistantId });
  const key = await loadStoredKey(tx);
  const remote = remoteIndex(api, index, key);
  const history: ConfirmOptions = { index, console: { key: () => Promise.resolve(key), index: () => remote } };

  async function gateOptions(at: Date): Promise<GateOptions> {
    const assistant = await tx.assistant.findFirstOrThrow({ where: { id: assistantId } });
    return { policy: policyOf(await loadStoredPolicy(tx), assistant), today: dayOf(at), key };
  }

  return {
    async run(at) {
      const { ok } = await runCheck({ ...(await gateOptions(at)), inputs, out, remote, reuse: false });
      if (ok) await confirmOutput(out, history);
      await tx.run.updateMany({ where: { pipeline: { tokenId: id }, day: dayOf(at) }, data: { sentAt: at } });
    },

    async audit(at) {
      const options = await gateOptions(at);
      const { admitted, purges } = await readIndexState(out, history);
      const judge = createChunkJudge({ ...options, history: [...admitted, ...purges] });
      const tally = new ChunkTally();
      for await (const one of readOutput(join(out, OUTPUT_FILES.admitted), admittedSchema)) {
        const { source_space: source, text, receipt } = one;
        tally.add(judge({ source, id: one.id, isIdStated: true, text, hash: receipt.content_hash, labels: {} }));
      }
      const audit: AuditUpload = {
        ...{ format: 1, store: "pgvector", started_at: at.toISOString(), key_id: key.id, had_history: true },
        ...{ policy_revision: options.policy.revision, counts: tally.counts, findings: tally.findings(), cut: false },
      };
      await api.ask(auditReceiptSchema, "PUT", `indexes/${index}/audit`, JSON.stringify(audit));
    },
  };
}
