import { setTimeout as sleep } from "node:timers/promises";
import type { Policy } from "../core/policy/schema.ts";
import type { Orders } from "../core/run/runner.ts";
import { clearSurveys } from "./console/carry-out-survey.ts";
import { CHECK_IN_MS, ConsoleContact, type ContactOptions } from "./console/contact.ts";
import type { ConsoleLink } from "./console/links.ts";
import { type PolicyChange, policyChange } from "./console/policy-change.ts";
import type { SyncRun, SyncEvent } from "./run.ts";
import { SyncError } from "./sync-error.ts";

const MIN_PAUSE_MS = 1000;

export type Pass = Omit<SyncRun, "onWait">;

/** Why a pass was aborted, when the runner itself goes on. */
export class PolicyChanged extends Error {}

export interface RunnerOptions
  extends ContactOptions, Pick<SyncRun, "confirmVanished" | "acceptShrink" | "requireLock" | "builtIn"> {
  watch?: boolean;
  /** Calls `runSync`, and hands `pass.onEvent` each event and whatever that throws. */
  runPass(pass: Pass): Promise<void>;
}

/** Runs every source once, or with `watch` until it is stopped. Meanwhile it reports to a console and takes its orders. */
export function runRunner(options: RunnerOptions): Promise<void> {
  return new Runner(options).run();
}

class Runner {
  private readonly console: ConsoleContact;
  /** For each destination, the latest policy whose changes have been run or scheduled. */
  private readonly policies = new Map<string, Policy>();
  /** By destination, the latest revision that a check-in has acted on. */
  private readonly revisions = new Map<string, number>();
  /** For each destination, the "Run now" orders that this runner has taken and the console still lists. */
  private readonly taken = new Map<string, Set<number>>();
  private readonly wanted = new Set<string>();
  private dueAt = 0;
  /** Whether the next pass applies a new revision. If so, its failures are retried before the interval is over. */
  private isRevised = false;
  private retries = 0;
  /** Aborted when the console reports that shared runners sync one of this runner's destinations. */
  private readonly refusal = new AbortController();
  private readonly options: RunnerOptions;
  /** Aborts the current pass, or ends the pause before the next. */
  private pass?: AbortController;
  private pause?: AbortController;

  constructor(given: RunnerOptions) {
    this.options = { ...given, signal: AbortSignal.any([given.signal, this.refusal.signal]) };
    this.console = new ConsoleContact(this.options, { watches: given.watch ?? false });
  }

  async run(): Promise<void> {
    const { config, dryRun, watch, signal } = this.options;
    if (!dryRun) clearSurveys(config);
    await this.askOrders();
    this.refusal.signal.throwIfAborted();
    const done = new AbortController();
    const checkIns = this.console.keepCheckingIn(AbortSignal.any([signal, done.signal]), () => this.checkIn());
    try {
      await this.runPasses();
      // A source that the run has just reported may have a survey waiting.
      if (!watch && !signal.aborted) await this.console.reporter.flush().then(() => this.checkIn());
    } finally {
      done.abort();
      await checkIns;
      this.console.reporter.standing.watches = false;
      if (watch && !this.refusal.signal.aborted) this.console.reporter.alive();
      await this.console.reporter.flush();
    }
    this.refusal.signal.throwIfAborted();
  }

  private async runPasses(): Promise<void> {
    const { watch, signal, confirmVanished, acceptShrink } = this.options;
    // Confirmations from the command line were true when they were typed, so they apply only until one pass completes.
    let confirmed: Partial<SyncRun> = { confirmVanished, acceptShrink };
    while (!signal.aborted) {
      if (Date.now() < this.dueAt && this.wanted.size === 0) {
        this.pause = new AbortController();
        const wake = (): void => this.pause?.abort();
        signal.addEventListener("abort", wake);
        await sleep(this.dueAt - Date.now(), undefined, { signal: this.pause.signal }).catch(() => undefined);
        signal.removeEventListener("abort", wake);
      } else if (await this.runPass(confirmed)) {
        if (!watch) return;
        confirmed = {};
      }
    }
  }

  /** Returns whether the pass ran to its end. */
  private async runPass(confirmed: Partial<SyncRun>): Promise<boolean> {
    const { config, dryRun, watch, requireLock, builtIn, signal: stop } = this.options;
    requireLock?.();
    const start = Date.now();
    const sources = start < this.dueAt ? [...this.wanted] : undefined;
    const takenNow = (): Map<string, number[]> => new Map([...this.taken].map(([name, ids]) => [name, [...ids]]));
    let orders = takenNow();
    this.wanted.clear();
    const [wasRevised, failures] = [this.isRevised, [] as SyncEvent[]];
    this.isRevised = false;
    if (!sources) this.dueAt = start + config.every * 1000;
    const pass = (this.pass = new AbortController());
    const onStop = (): void => pass.abort(stop.reason);
    stop.addEventListener("abort", onStop);
    try {
      await this.options.runPass({
        ...{ config, dryRun, requireLock, builtIn, sources, ...confirmed, signal: pass.signal },
        onEvent: (event) => {
          if (event.kind === "error" ? event.destination : event.errors.length > 0) failures.push(event);
          this.console.reporter.event(event);
        },
        onDiscovery: (discovery) => {
          // No source has been read yet, so a pass over them all answers every order that has come by now.
          if (!sources) orders = takenNow();
          this.console.reporter.discovered(discovery);
        },
        onPolicy: (destination, policy) => this.notePolicy(destination, policy, !sources),
      });
    } finally {
      stop.removeEventListener("abort", onStop);
      this.pass = undefined;
    }
    if (pass.signal.aborted) {
      this.isRevised ||= wasRevised;
      this.want({ sources, outdatesRun: false });
      this.console.reporter.finished();
      return false;
    }
    if (watch && (wasRevised || this.isRevised) && failures.length > 0) {
      const failed = failures.flatMap((event) => (event.kind === "source" ? event.source : []));
      this.retry(failed.length === failures.length ? failed : sources);
    }
    if (!sources && this.dueAt > 0) this.dueAt = Math.max(this.dueAt, Date.now() + MIN_PAUSE_MS);
    const nextIn = watch ? Math.max(0, Math.round((this.dueAt - Date.now()) / 1000)) : undefined;
    this.console.reporter.finished({ isWhole: !sources, orders, nextIn });
    return true;
  }

  private retry(sources: string[] | undefined): void {
    const pause = retryPause(this.options, this.retries++);
    if (Date.now() + pause >= this.dueAt) return void (this.isRevised = true);
    const again = (): void => {
      this.isRevised = true;
      this.want({ sources, outdatesRun: false });
    };
    void sleep(pause, undefined, { signal: this.options.signal, ref: false }).then(again, () => undefined);
  }

  private noteRevision(): void {
    this.isRevised = true;
    this.retries = 0;
  }

  /** A pass can load a revision before a check-in has heard of it, or just before one does. */
  private notePolicy(destination: string, policy: Policy, isWhole: boolean): void {
    if (this.console.links.length === 0) return;
    const known = this.policies.get(destination);
    this.policies.set(destination, policy);
    this.console.reporter.usePolicy(policy);
    if (!known) return;
    if (policy.revision !== known.revision) this.noteRevision();
    if (policy.revision < known.revision) this.want(policyChange(policy, known));
    else if (!isWhole) this.want({ ...policyChange(known, policy), outdatesRun: false });
  }

  private want({ sources, outdatesRun }: PolicyChange): void {
    if (sources) for (const source of sources) this.wanted.add(source);
    else this.dueAt = 0;
    if (outdatesRun) this.pass?.abort(new PolicyChanged());
    this.pause?.abort();
  }

  /**
   * Stops if shared runners sync a destination. This runner takes no lock, so it could put back a document that they
   * have just removed.
   */
  private async askOrders(): Promise<[ConsoleLink, Orders][]> {
    const answers = await this.console.askOrders();
    const [shared] = answers.find(([, orders]) => orders.is_shared) ?? [];
    if (!shared) return answers;
    this.refusal.abort(
      new SyncError(
        `destination ${shared.destination}: runners with --queue are syncing it; add --watch --queue to join them, or stop them all, wait one minute and start this again`,
      ),
    );
    return [];
  }

  private async checkIn(): Promise<void> {
    const answers = await this.askOrders();
    // A newer export need not change its source's row. If it does, one pass serves for both.
    for (const source of (await this.options.builtIn?.newlyApproved().catch(this.console.warn)) ?? [])
      this.wanted.add(source);
    for (const [link, orders] of answers) {
      await this.followRevision(link, orders);
      const taken = this.taken.get(link.destination);
      const sources = orders.runs.filter(({ id }) => !taken?.has(id)).map(({ source }) => source);
      this.taken.set(link.destination, new Set(orders.runs.map(({ id }) => id)));
      if (sources.length > 0) this.want({ sources, outdatesRun: false });
      for (const order of orders.surveys) this.console.surveys.add(link, order);
    }
    if (this.wanted.size > 0) this.pause?.abort();
  }

  private async followRevision(link: ConsoleLink, { revision }: Orders): Promise<void> {
    const { destination } = link;
    const earlier = this.policies.get(destination);
    if (earlier ? revision <= earlier.revision : this.pass) return;
    // There is no earlier policy if no pass could load one, as when the console was down.
    const policy = earlier && (await link.policy().catch(() => undefined));
    const known = this.policies.get(destination);
    if (policy && known && policy.revision > known.revision) {
      this.policies.set(destination, policy);
      this.noteRevision();
      this.want(policyChange(known, policy));
    } else if (!policy && this.revisions.get(destination) !== revision) {
      // Any loaded policy is outdated all the same. The next pass loads the new one, or reports why it cannot.
      this.noteRevision();
      this.want({ outdatesRun: true });
    }
    this.revisions.set(destination, revision);
  }
}

/** How long to wait after a failure that may have held up removals. It doubles with each retry. */
export const retryPause = ({ checkInMs = CHECK_IN_MS }: Pick<RunnerOptions, "checkInMs">, retries: number): number =>
  checkInMs * 2 ** retries;
