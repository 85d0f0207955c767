import { sourceKey } from "../../core/policy/source-names.ts";
import type { RunHeader, RunState } from "../../core/run/upload.ts";
import { sha256 } from "../../core/key.ts";
import type { AuditEvent } from "../audit/append-audit.ts";
import { insertRows } from "../db/bulk.ts";
import type { Db } from "../db/client.ts";
import type { Prisma, Run } from "../db/generated/client.ts";
import { Refusal } from "../errors.ts";
import { storeProposals } from "../hygiene/store-proposals.ts";
import { createScreen } from "./screen.ts";

/** Finds the run, or stores its header. */
export async function openRun(tx: Db, id: string, header: RunHeader, sentBy: string): Promise<Run> {
  const headerHash = sha256(JSON.stringify(header));
  const known = await tx.run.findUnique({ where: { id } });
  if (known && known.headerHash !== headerHash) throw new Refusal("conflict", "Another run has this id.");
  if (known && (await isWhole(tx, known))) {
    // It becomes the latest again, and a later run may have displaced its proposals.
    await storeProposals(tx, known, header.report.hygiene?.proposals);
    return known;
  }
  if (known) await retire(tx, known);

  const { report, day, batches } = header;
  const revision = report.policy_revision;
  if (!(await tx.revision.count({ where: { number: revision } }))) {
    throw new Refusal("invalid", `This console has no revision ${revision}. Run the gate with the console's policy.`);
  }
  const screen = await createScreen(tx, { revision, day });
  const { read, admitted, quarantined, to_purge: toPurge, by_source: bySource } = report.counts;
  const run = await tx.run.create({
    data: {
      ...{ id, headerHash, sentBy, day, revision, read, admitted, quarantined, toPurge },
      sentAt: new Date(),
      batchCount: batches,
      ok: report.ok,
      partial: report.partial,
      keyId: screen.text(report.key_id),
      failures: report.failures.map(screen.notice),
      warnings: report.warnings.map(screen.notice),
      casualties: report.hygiene?.casualties.map((casualty) => ({ ...casualty, class: screen.text(casualty.class) })),
    },
  });
  const sources = Object.entries(bySource).map(
    ([source, { by_reason: byReason, by_status: byStatus, by_facts: byFacts, ...counts }]) => {
      const name = screen.text(source);
      return { runNumber: run.number, name, key: sourceKey(name), byReason, byStatus, byFacts, tally: {}, ...counts };
    },
  );
  // New documents join the queue in the order of these rows.
  sources.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
  await insertRows(tx, "RunSource", sources satisfies Prisma.RunSourceCreateManyInput[]);
  await storeProposals(tx, run, report.hygiene?.proposals);
  return run;
}

/** A run that is being published may yet erase some of an earlier one's text. */
async function isWhole(db: Db, { number, sequence, erased }: Run): Promise<boolean> {
  if (await db.publication.count({ where: { runNumber: number } })) return true;
  return !erased && (sequence === null || (await db.publication.count()) === 0);
}

/** Keeps a run whose text is no longer whole as history under another id, so that its own can be sent afresh. */
async function retire(tx: Db, { id, number }: Run): Promise<void> {
  await tx.run.update({ where: { number }, data: { id: sha256(`${id} ${number}`).slice(0, id.length) } });
}

export function stateOf({ id }: Run, state: RunState["state"]): RunState {
  return { state, url: `/runs/${id}` };
}

export function auditUpload({ input, result }: { input: { id: string }; result: RunState }): AuditEvent | null {
  return result.state === "complete" ? { action: "run.upload", subject: `run ${input.id}` } : null;
}
