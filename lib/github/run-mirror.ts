import { mkdirSync } from "node:fs";
import { verdictOf } from "../build/batches/decided.ts";
import { withLock } from "../build/output-folder.ts";
import { Pipeline } from "../build/pipeline.ts";
import { RunSpool } from "../build/run-spool.ts";
import type { ConsoleClient } from "../client/console-client.ts";
import { ConsoleError } from "../client/request.ts";
import { chooseAssistant } from "../core/policy/assistants.ts";
import type { Report } from "../core/run/report.ts";
import { mirrorFile } from "../core/trust/mirror-file.ts";
import { fileError } from "../sources/file-errors.ts";
import { ChangedThreads, type RepositoryOptions } from "./changed-threads.ts";
import { type DecidedThread, MirrorFolder } from "./mirror-folder.ts";

export interface MirrorOptions extends RepositoryOptions {
  out: string;
  /** The assistant that the folder is for, if `policy` has already been flattened for it. */
  assistantName?: string;
  client?: Pick<ConsoleClient, "address" | "upload">;
}

export interface MirrorResult extends Pick<ChangedThreads, "problems" | "denial"> {
  counts: { written: number; unchanged: number; held: number; removed: number };
  /** The report covers only the threads that changed. */
  report: Report;
  /** The run's page in the console. */
  url?: string;
  uploadError?: ConsoleError;
}

/** Runs the pipeline from a repository into a folder, and sends the console what it has not had. */
export async function runMirror(options: MirrorOptions): Promise<MirrorResult> {
  const { out, repository, client } = options;
  const assistant = options.assistantName ?? chooseAssistant(options.policy, options.assistant);
  const spool = client && new RunSpool();
  try {
    mkdirSync(out, { recursive: true });
    return await withLock(out, async (requireLock) => {
      const folder = new MirrorFolder(out, repository, requireLock);
      if (assistant !== undefined) folder.useAssistant(assistant);
      if (client) folder.useConsole(client.address);
      const { decided, ...result } = await sync(folder, options, spool);
      if (client && spool && decided.length > 0) {
        try {
          result.url = await client.upload(spool.finish(result.report, options.today));
        } catch (error) {
          if (!(error instanceof ConsoleError)) throw error;
          return { ...result, uploadError: error };
        }
      }
      if (decided.length > 0) folder.settle(decided, result.url !== undefined);
      return result;
    });
  } catch (error) {
    throw fileError(out, error, "written");
  } finally {
    spool?.close();
  }
}

async function sync(
  folder: MirrorFolder,
  options: MirrorOptions,
  spool: RunSpool | undefined,
): Promise<MirrorResult & { decided: DecidedThread[] }> {
  // A sync sees only what changed, so near-duplicates are left to the `check` of its folder.
  const pipeline = new Pipeline({ ...options, discloses: spool !== undefined, keepsNearDuplicates: true });
  const input = new ChangedThreads(
    { ...options, ...pipeline.options },
    { ids: [...folder.records.keys()], has: (id, version) => folder.has(id, version, spool !== undefined) },
  );
  const counts = { written: 0, unchanged: 0, held: 0, removed: 0 };
  const decided: DecidedThread[] = [];

  for await (const batch of pipeline.run(input)) {
    for (const one of batch.decided) {
      const { id, status } = one.document;
      const verdict = verdictOf(one, batch.bytes);
      const version = input.versions.get(id);
      if (verdict.admitted) {
        const file = mirrorFile(verdict.admitted, pipeline.options, input.accounts.get(id), verdict.matchedPlaces);
        const isNew = folder.write(id, file, version);
        counts[isNew ? "written" : "unchanged"]++;
      } else {
        // With no version, a thread that is held for a secret is reported by every sync, and a waiver takes effect.
        folder.withdraw(id, verdict.findings.length > 0 ? undefined : version);
        if (status !== "deleted") counts.held++;
      }
      spool?.add(verdict);
      decided.push({ id, isGone: status === "deleted" });
    }
    folder.save();
  }

  for (const document of input.passedOver) pipeline.observe(document);
  for (const id of input.unchanged) counts[folder.records.get(id)?.file ? "unchanged" : "held"]++;
  const { problems, denial, isFound } = input;
  if (problems.length === 0) counts.removed = folder.removeUnwanted();
  // A mistyped name must not leave its state in an empty folder.
  if (isFound) folder.save();
  const report = pipeline.report(pipeline.conclude(), { partial: true, toPurge: 0 });
  return { counts, problems, denial, report, decided };
}
