import { plural } from "../../core/plural.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import type { HistoryEntry } from "../../core/run/purge.ts";
import type { Reading } from "../../sources/reader.ts";
import { buildSource, type ReadSource } from "../build-source.ts";
import { readLedger } from "../ledger.ts";
import { reconcile } from "../reconcile.ts";
import type { BuiltIn, SourceOutcome, SyncRun, Target } from "../run.ts";
import { SyncError } from "../sync-error.ts";
import { syncSource } from "../sync-source.ts";
import { storedOf } from "../target.ts";
import type { ApprovedExport, ConsoleCalls, Setup } from "./calls.ts";
import { createStaleTest, noteTextRules, readDelivered } from "./delivered-text.ts";
import { deliveredFolder, destinationName } from "./folders.ts";
import { withExport } from "./read-export.ts";

const DROP_AGAIN =
  "the policy now asks for changes to the text, and the export has been deleted; drop the export again";

/** What the built-in runner adds to an ordinary run. */
export async function builtInSteps(console: ConsoleCalls, setup: Setup): Promise<BuiltIn> {
  let known = new Set<string>();
  async function newlyApproved(): Promise<string[]> {
    const all = (await Promise.all(setup.assistants.map(({ name }) => console.approvedExports(name)))).flat();
    const fresh = all.filter(({ id }) => !known.has(id));
    known = new Set(all.map(({ id }) => id));
    return fresh.map(({ source }) => source);
  }
  // Discards the exports that are approved already, since the first run reads them anyway.
  await newlyApproved();
  return {
    newlyApproved,
    async exportsOf(run, target) {
      const all = await console.approvedExports(target.build.assistantName ?? null);
      return all.map((one) => ({ name: one.source, sync: () => syncExport(run, target, one, setup) }));
    },
    syncSource: syncNotingRules,
  };
}

const syncNotingRules: BuiltIn["syncSource"] = async (run, target, source) => {
  const where = { state: run.config.state, destination: target.name };
  noteTextRules(where, source.name, target.build.policy, false);
  const outcome = await syncSource(run, target, source);
  const { report, failures, lacking, strays, hasGap } = outcome;
  if (report?.ok && !failures?.length && !lacking && !strays && !hasGap) {
    noteTextRules(where, source.name, target.build.policy, true);
  }
  return outcome;
};

async function syncExport(
  run: SyncRun,
  target: Target,
  approved: ApprovedExport,
  setup: Setup,
): Promise<SourceOutcome> {
  const { source: name, revision, isHere } = approved;
  // The export was approved after this run loaded its policy. It must wait for the row that its approver wrote.
  if (revision > target.build.policy.revision) return { state: "kept" };
  if (!isHere) return removeStale(run, target, name, setup);
  try {
    return await withExport(setup.data, approved, (read) => {
      const source: ReadSource = { kind: "read", name, read: () => onlyOf(name, read(target.build.today)) };
      // The approver saw the export's size, so documents that only an earlier export had are really gone.
      return syncNotingRules({ ...run, confirmVanished: [name], acceptShrink: [name] }, target, source);
    });
  } catch (error) {
    run.signal.throwIfAborted();
    const { errors = [], ...outcome } = await removeStale(run, target, name, setup);
    return { ...outcome, state: "unread", errors: [error, ...errors] };
  }
}

/**
 * Keeps only the requested source. An export can hold others that nobody requested, and the policy may allow some of
 * them.
 */
async function* onlyOf(name: string, readings: AsyncIterable<Reading>): AsyncGenerator<Reading> {
  for await (const reading of readings) {
    const source = reading.kind === "document" ? reading.document.source : "source" in reading && reading.source;
    if (!source || sourceKey(source) === sourceKey(name)) yield reading;
  }
}

/** Without its export, a document whose text would have to change can only be removed. */
async function removeStale(
  run: SyncRun,
  target: Target,
  name: string,
  { data, assistants }: Setup,
): Promise<SourceOutcome> {
  const { destination, build, ledger } = target;
  const id = assistants.find((one) => one.name === (build.assistantName ?? null))?.id ?? 0;
  const isStale = createStaleTest({ state: run.config.state, destination: target.name }, build);
  const stale: HistoryEntry[] = [];
  function note(entry: HistoryEntry): void {
    if (entry.purge !== undefined) return;
    if (isStale(entry, () => readDelivered(deliveredFolder(data, id), destinationName(id), entry))) stale.push(entry);
  }
  await readLedger(build.out, ledger, note, name);
  if (stale.length === 0) return { state: "kept" };

  async function* read(): AsyncGenerator<Reading> {
    for (const { source, id, status, markers, updatedOn } of stale) {
      const document = { source, id, status, markers, updatedOn, text: "", metadata: {}, unreadable: DROP_AGAIN };
      yield { kind: "document", document, place: { file: name } };
    }
  }
  const { uploadError } = await buildSource({ ...build, source: { kind: "read", name, read, isPartial: true } });
  const stored = storedOf(target.stored, name);
  const options = { destination, out: build.out, source: name, stored, ledger, signal: run.signal };
  const { removed, errors } = await reconcile({ ...options, passed: false });
  const why = new SyncError(`${plural(stale.length, "document")} had to go: ${DROP_AGAIN}`);
  return { state: "kept", removed, errors: [why, ...errors, ...(uploadError ? [uploadError] : [])] };
}
