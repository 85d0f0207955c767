import { createInterface } from "node:readline/promises";
import { confirmRemovals } from "../../build/confirm-removals.ts";
import { createChunkJudge } from "../../core/chunks/judge-chunk.ts";
import type { Problem } from "../../core/chunks/problems.ts";
import { plural } from "../../core/plural.ts";
import type { HistoryEntry } from "../../core/run/purge.ts";
import { withStore } from "../../stores/open-store.ts";
import { carryOutPurge, planPurge, type PurgeJob, type PurgeResult } from "../../stores/purge-store.ts";
import { StoreError } from "../../stores/store.ts";
import { EXIT, grouped, print } from "../output.ts";
import { printDocuments } from "./print-chunks.ts";
import type { StoreFlags } from "./store-options.ts";
import { storeSettings } from "./store-settings.ts";

export interface PurgeFlags extends StoreFlags {
  also?: Problem[];
  yes?: boolean;
  rewrite?: boolean;
}

type Confirm = (entries: HistoryEntry[]) => Promise<number>;

export async function purge(flags: PurgeFlags): Promise<number> {
  const { out, index, also = [], rewrite = false, yes = false } = flags;
  checkFlags(flags);
  const { store: options, judging, purges, client } = await storeSettings(flags);
  const judge = createChunkJudge(judging);
  const confirm: Confirm = async (entries) =>
    out === undefined || entries.length === 0 ? 0 : confirmRemovals(out, entries, { console: client, index });
  const isDone = await withStore(options, (store) => runPurge({ store, judge, purges, also, rewrite }, yes, confirm));
  return isDone ? EXIT.passed : EXIT.failed;
}

function checkFlags({ out, policy, console: url, also = [], rewrite }: PurgeFlags): void {
  if (out === undefined && also.length === 0 && !rewrite) {
    throw new Error(
      "say what to delete: the entries of purge.jsonl with --out DIR, or what an audit finds with --also",
    );
  }
  if (out === undefined && also.includes("stale")) throw new Error("--also stale needs the history in --out");
  const ofPolicy = also.find((problem) => ["source_not_allowed", "not_purged", "personal_data"].includes(problem));
  if (ofPolicy && (policy ?? url) === undefined) throw new Error(`--also ${ofPolicy} needs --policy or --console`);
}

async function runPurge(job: PurgeJob, yes: boolean, confirm: Confirm): Promise<boolean> {
  const plan = await planPurge(job);
  const { chunks } = plan.chosen.counts;
  if (chunks === 0 && job.purges.length === 0 && !job.rewrite) {
    print(`Nothing to delete among the ${plural(plan.kept, "chunk")} of ${job.store.table}.`);
    return true;
  }
  print(`To delete from ${job.store.table}: ${plural(chunks, "chunk")}, leaving ${grouped(plan.kept)}.`);
  printDocuments(plan.chosen.documents());
  if (job.purges.length > 0)
    print(`To clear afterwards: ${plural(job.purges.length, "entry", "entries")} of purge.jsonl.`);
  if (job.store.kind === "lancedb") print("The table will be rewritten, and all of its old versions removed.");
  if (!yes && !(await askToDelete())) {
    print("Nothing was deleted. Confirm at a terminal, or with --yes.");
    return false;
  }

  // Admitted documents that lose chunks are marked first, so that the next check delivers them again even if this run
  // stops halfway.
  await confirm(plan.thinned);
  const result = await carryOutPurge(job, plan).catch((error: unknown) => {
    if (!(error instanceof StoreError)) throw error;
    const rerun = job.purges.length > 0 ? "No entry was cleared; run it again" : "Run it again with --rewrite";
    throw new StoreError(`${error.message}. ${rerun} to finish`);
  });
  const left = result.left + result.inDoubt.counts.chunks;
  print(`Deleted ${plural(result.deleted, "chunk")}; reading back found ${left ? grouped(left) : "none"} left.`);
  printDocuments(result.inDoubt.documents());
  printRemains(result);
  const cleared = await confirm(result.proven);
  const open = job.purges.length - result.proven.length;
  if (job.purges.length > 0) print(`Cleared ${plural(cleared, "entry", "entries")}; ${open} still open.`);
  if (result.inDoubt.counts.chunks > 0) {
    print(
      "Chunks with an entry's id or hash were kept, since they name another document, another source or none. Give the --id-field, --source-field or --source that check had. If they belong to other documents, use corpusgate index confirm.",
    );
  }
  return open === 0 && result.left === 0;
}

async function askToDelete(): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question("This cannot be undone. Delete? [y/N] ").catch(() => "");
  terminal.close();
  return /^y(?:es)?$/i.test(answer.trim());
}

function printRemains({ mayRemain, unidentified }: PurgeResult): void {
  print("The text may remain in:");
  if (unidentified > 0) print(`  - ${plural(unidentified, "chunk")} with no source or no document id to match`);
  for (const place of mayRemain) print(`  - ${place}`);
}
