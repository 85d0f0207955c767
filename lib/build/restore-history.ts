import type { RemoteIndex, RemotePipeline } from "../client/remote-index.ts";
import { randomId } from "../client/upload.ts";
import { withoutSuperseded } from "../core/run/known-inputs.ts";
import { type HistoryEntry, historyKey, versionsOf, withEarlier } from "../core/run/purge.ts";
import type { Report } from "../core/run/report.ts";
import {
  type HistoryState,
  HistoryWriter,
  readHistory,
  readState,
  requireOwner,
  walkHistory,
  type WrittenHistory,
} from "./history-file.ts";
import type { OutputFolder } from "./output-folder.ts";
import { OUTPUT_FILES } from "./publish.ts";
import type { SpooledRun } from "./run-spool.ts";

export interface RestoreOptions {
  out: string;
  remote?: RemoteIndex;
  /** Whose policy is in use, if one is. A policy that names no assistant has an owner without a name. */
  owner?: { assistant?: string };
}

export interface EarlierHistory {
  file: string | undefined;
  state: HistoryState;
  from: NonNullable<Report["history"]>;
  /** Gives the console, if there is one, the history that follows this one, and the run. Returns the run's address. */
  send(next: WrittenHistory, run?: SpooledRun): Promise<string | undefined>;
}

/**
 * The folder's history or the console's, whichever follows from the other, and both together if neither does. `known`
 * is the state of the folder's history, if the caller has read it.
 */
export async function restoreHistory(
  folder: OutputFolder,
  options: RestoreOptions,
  known?: HistoryState,
): Promise<EarlierHistory> {
  const { out, remote, owner } = options;
  const local = folder.earlier(OUTPUT_FILES.history);
  // A console must not be told of a damaged history. Without one, the caller goes on to read this very file.
  const stored = known ?? (await (remote ? walkHistory(local) : readState(local)));
  const found = await remote?.find(stored);
  const { assistant } = found ?? owner ?? stored;
  requireOwner(out, stored.assistant, assistant);
  const own = { file: local, state: { ...stored, assistant }, from: local === undefined ? "none" : "folder" } as const;
  if (!remote) return { ...own, send: () => Promise.resolve(undefined) };

  const theirs = found?.pipeline;
  const pipeline = theirs?.id ?? randomId();
  const [version] = theirs?.isWhole ? theirs.versions : [];
  const isSame = version !== undefined && version === stored.versions[0];
  const before = !theirs ? undefined : isSame ? local : await write(folder, "console-", remote.read(pipeline), stored);
  const send: EarlierHistory["send"] = ({ file, state }, run) => {
    const history = { before: readHistory(before), after: readHistory(file) };
    const isNew = state.versions[0] !== version;
    return remote.send({ pipeline, writes: theirs?.writes ?? 0, run, state, history: isNew ? history : undefined });
  };
  // An upload that broke off has left the console with later inputs than the folder's.
  const state = {
    ...own.state,
    pipeline: theirs?.folder ?? randomId(),
    ...(isSame && { inputs: theirs?.inputs ?? [] }),
  };
  if (!theirs || (version !== undefined && stored.versions.includes(version))) return { ...own, state, send };

  const isBehind = local === undefined || theirs.versions.includes(stored.versions[0] ?? "");
  const file =
    isBehind && !theirs.isInherited
      ? before
      : await write(folder, "merged-", merge(local, readHistory(before)), stored);
  return {
    file,
    state: followOn(state, theirs, isBehind),
    from: theirs.versions.length > 0 ? "console" : own.from,
    send,
  };
}

/** A history state that descends from both the folder's and the console's. */
function followOn(state: HistoryState, theirs: RemotePipeline, isBehind: boolean): HistoryState {
  const versions = [...new Set([...theirs.versions, ...state.versions])];
  const inputs = isBehind ? [...theirs.inputs, ...state.inputs] : [...state.inputs, ...theirs.inputs];
  return { ...state, versions, inputs: withoutSuperseded(inputs) };
}

async function write(
  folder: OutputFolder,
  prefix: string,
  entries: AsyncIterable<HistoryEntry>,
  state: HistoryState,
): Promise<string> {
  const history = new HistoryWriter(folder, prefix);
  for await (const entry of entries) history.write(entry);
  return history.finish(state).file;
}

/**
 * Merges two histories, keeping every document and removal. Where they disagree the index may hold either, so the
 * digest is dropped.
 */
async function* merge(file: string | undefined, remote: AsyncIterable<HistoryEntry>): AsyncGenerator<HistoryEntry> {
  const local = new Map<string, HistoryEntry>();
  await walkHistory(file, (entry) => local.set(historyKey(entry), entry));
  for await (const theirs of remote) {
    const ours = local.get(historyKey(theirs));
    local.delete(historyKey(theirs));
    if (!ours) yield { ...theirs, digest: undefined };
    else yield mergeEntries(ours, theirs);
  }
  for (const entry of local.values()) yield { ...entry, digest: undefined };
}

function mergeEntries(ours: HistoryEntry, theirs: HistoryEntry): HistoryEntry {
  const [firstAdmittedOn = ""] = [ours.firstAdmittedOn, theirs.firstAdmittedOn].sort();
  const agree = ours.digest === theirs.digest;
  const entry = { ...ours, firstAdmittedOn, digest: agree ? ours.digest : undefined };
  const isSettled = agree && !ours.unconfirmed && !theirs.unconfirmed;
  return { ...(isSettled ? entry : withEarlier(entry, versionsOf(theirs))), purge: ours.purge ?? theirs.purge };
}
