import type { RemoteIndex } from "../client/remote-index.ts";
import type { Policy } from "../core/policy/schema.ts";
import type { Notice, Report } from "../core/run/report.ts";
import type { SyncResult } from "../core/run/runner.ts";
import type { BuildSourceOptions, ReadSource } from "./build-source.ts";
import type { SyncConfig } from "./config.ts";
import type { LiveSource } from "./connections/connection.ts";
import type { Destination, StoredDocument } from "./destinations/destination.ts";
import type { Documents, LedgerOptions } from "./ledger.ts";
import type { Reconciled } from "./reconcile.ts";
import type { IndexPlace } from "./shared/shared-index.ts";

/** One pass over every connection and destination. */
export interface SyncRun {
  config: SyncConfig;
  dryRun?: boolean;
  /** Builds only these sources, and any that had something to remove. Removals still cover every source. */
  sources?: string[];
  /** Sources whose missing documents are really gone. */
  confirmVanished?: string[];
  acceptShrink?: string[];
  share?: Share;
  signal: AbortSignal;
  /** Throws if the run must not go on. It is asked before each source. */
  requireLock?: () => void;
  /** Called when a connection or destination waits for its service. */
  onWait(name: string, seconds: number): void;
  onEvent(event: SyncEvent): void;
  /** The policy by which a destination is about to be synced. */
  onPolicy?(destination: string, policy: Policy): void;
  onDiscovery?(discovery: Discovery): void;
  /** Called with a line that is worth showing, and is no failure. */
  onNote?: (line: string) => void;
  builtIn?: BuiltIn;
}

/** What the runner of `serve` does beyond that of `sync`. */
export interface BuiltIn {
  /** The approved exports of a destination's assistant. */
  exportsOf(run: SyncRun, target: Target): Promise<DroppedSource[]>;
  /** The sources that have got an approved export since this was last asked. */
  newlyApproved(): Promise<string[]>;
  syncSource(run: SyncRun, target: Target, source: LiveSource | ReadSource): Promise<SourceOutcome>;
}

export interface DroppedSource {
  name: string;
  sync(): Promise<SourceOutcome>;
}

/** An error without a `destination` concerns them all. */
export type SyncEvent = SourceResult | { kind: "error"; at?: string; destination?: string; error: unknown };

/** What became of one source in one destination. Any entry in `errors` means that a part could not run. */
export interface SourceResult extends Reconciled {
  kind: "source";
  source: string;
  destination: string;
  /** The assistant whose decisions applied, if the policy names assistants. */
  assistant?: string;
  /** `not_found` is a source that a failed connection may have, and `gone` a vanished one that was confirmed. `kept` has no export to read, and its documents stay. */
  state: SyncResult["state"];
  /** Failures of the policy. */
  failures: Notice[];
  report?: Report;
  /** Whether part of the source could not be listed. That part keeps its earlier documents. */
  hasGap?: boolean;
  /** The folder with copies of that report and of the list of held documents. */
  reportFolder?: string;
  /** The run's page in the console. */
  url?: string;
}

/** A destination during one run, with its assistant's policy and its output folder. */
export interface Target {
  name: string;
  destination: Destination;
  build: BuildSourceOptions;
  ledger: LedgerOptions;
  /** The documents in the destination, by `sourceKey`. */
  stored: Map<string, Documents<StoredDocument>>;
  /** Where the report of each source is kept. A dry run and a shared runner keep none. */
  reports?: string;
}

/** How one of several runners opens its targets. */
export interface Share {
  /** The parent of the targets' output folders, used instead of the state folder. */
  folder: string;
  /** The spellings of the one source that the targets are opened for. */
  spellings?: string[];
  index(whole: RemoteIndex, place: IndexPlace): RemoteIndex;
}

export interface Discovery {
  /** By `sourceKey`. A name that two connections give has no `source`. */
  found: Map<string, { name: string; connection: string; source?: LiveSource }>;
  /** The connections that could not say which sources they have. */
  failed: string[];
  /** By destination, the exports that were approved for its assistant. */
  exports?: Map<string, DroppedSource[]>;
}

export type SourceOutcome = Partial<SourceResult> & Pick<SourceResult, "state">;
