import { setTimeout as sleep } from "node:timers/promises";
import { HEARTBEAT_MS, type Orders } from "../../core/run/runner.ts";
import { maskedMessage } from "../masked-message.ts";
import type { SyncRun } from "../run.ts";
import { type ConsoleLink, openLinks } from "./links.ts";
import { RunnerReporter } from "./reporter.ts";
import { type IfFree, SurveyQueue } from "./survey-queue.ts";

export const CHECK_IN_MS = 3000;
const WARNING_PAUSE_MS = 3_600_000;

export interface ContactOptions extends Pick<SyncRun, "config" | "dryRun" | "signal"> {
  checkInMs?: number;
  onNote(line: string): void;
  /** Called when a request to the console fails. Syncing goes on. */
  onWarning(line: string): void;
}

/** What every runner, lone or shared, needs to report to a console and take its orders. A dry run does neither. */
export class ConsoleContact {
  readonly links: ConsoleLink[];
  readonly reporter: RunnerReporter;
  readonly surveys: SurveyQueue;
  private warnedAt = -Infinity;

  constructor(
    private readonly options: ContactOptions,
    standing: Omit<RunnerReporter["standing"], "every">,
    ifFree?: IfFree,
  ) {
    const { config, dryRun, signal, onNote } = options;
    this.links = dryRun ? [] : openLinks(config);
    this.reporter = new RunnerReporter(this.links, { every: config.every, ...standing }, this.warn);
    this.surveys = new SurveyQueue({ config, reporter: this.reporter, signal }, onNote, this.warn, ifFree);
  }

  /** Warns that a request to the console failed, at most once an hour. */
  readonly warn = (error: unknown): void => {
    if (Date.now() - this.warnedAt < WARNING_PAUSE_MS) return;
    this.warnedAt = Date.now();
    this.options.onWarning(`The console may not show this runner's state, or pass on orders: ${maskedMessage(error)}`);
  };

  /** The orders of each link that answers. */
  async askOrders(): Promise<[ConsoleLink, Orders][]> {
    const ask = async (link: ConsoleLink): Promise<[ConsoleLink, Orders][]> => [[link, await link.runner.orders()]];
    const answers = this.links.map((link) => ask(link).catch((error: unknown) => (this.warn(error), [])));
    return (await Promise.all(answers)).flat();
  }

  /** Calls `checkIn` every few seconds until `signal` aborts, and sends heartbeats until the surveys have ended too. */
  async keepCheckingIn(signal: AbortSignal, checkIn: () => Promise<void>): Promise<void> {
    this.reporter.alive();
    const heartbeat = setInterval(() => this.reporter.alive(), HEARTBEAT_MS);
    try {
      while (this.links.length > 0 && !signal.aborted) {
        await checkIn();
        await sleep(this.options.checkInMs ?? CHECK_IN_MS, undefined, { signal }).catch(() => undefined);
      }
      await this.surveys.idle();
    } finally {
      clearInterval(heartbeat);
    }
  }
}
