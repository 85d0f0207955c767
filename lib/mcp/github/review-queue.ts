import { hash } from "node:crypto";
import { RunSpool } from "../../build/run-spool.ts";
import type { ConsoleClient } from "../../client/console-client.ts";
import { ConsoleError } from "../../client/request.ts";
import type { Day } from "../../core/dates.ts";
import type { Verdict } from "../../core/gate/verdict.ts";
import { historyKey } from "../../core/run/purge.ts";
import type { Report } from "../../core/run/report.ts";
import { showingOf } from "../../core/run/run-entry.ts";
import { toRunEntry } from "../../core/run/to-run-entry.ts";
import { withinTime } from "../../within-time.ts";

const MAX_UPLOAD_WAIT_SECONDS = 3;
const MAX_CLOSING_SECONDS = 10;
const MAX_WAITING_RUNS = 50;
const MAX_REMEMBERED_THREADS = 50_000;
const RETRY_MS = 60_000;
/** A refused upload is tried again, since the cause may be that a mirror or another server began a later one. */
const MAX_REFUSALS = 3;

interface PendingRun {
  verdicts: Verdict[];
  report: Report;
  day: Day;
}

const NOT_SENT = "What was flagged or held here has not reached the console's review queue.";
const keyOf = ({ facts }: Verdict): string => historyKey(facts);

/** Sends what was flagged or held to a console, one run at a time, as runs that fill no index. */
export class ReviewQueue {
  /** For each thread that has needed review: a hash of its entry, and whether the console has that entry. */
  private readonly known = new Map<string, { digest?: string; isSent: boolean }>();
  private readonly waiting: (PendingRun & { refusals: number; onSent(): void; onLost(): void })[] = [];
  private sending?: Promise<void>;
  private retry?: NodeJS.Timeout;

  constructor(
    private readonly client: Pick<ConsoleClient, "upload">,
    private readonly warn: (message: string) => void,
  ) {}

  /** Sends a run only if it has news for a reviewer. */
  add(run: PendingRun): void {
    const news = run.verdicts.flatMap((verdict) => this.noteChange(verdict) ?? []);
    if (news.length === 0) return;
    const onSent = (): void => news.forEach((state) => (state.isSent = true));
    // Dropping the hash makes the next read of the thread send it again.
    const onLost = (): void => news.forEach((state) => delete state.digest);
    if (this.waiting.length < MAX_WAITING_RUNS) this.waiting.push({ ...run, refusals: 0, onSent, onLost });
    else {
      onLost();
      this.warn(`${MAX_WAITING_RUNS} runs wait for the console, so a thread will be sent only when it is read again`);
    }
    void this.send();
  }

  /** Waits briefly for these threads to reach the console, and says so if they have not. */
  async warningFor(verdicts: Verdict[]): Promise<string | undefined> {
    const isBehind = (): boolean => verdicts.some((verdict) => this.known.get(keyOf(verdict))?.isSent === false);
    if (isBehind()) await this.sendWithin(MAX_UPLOAD_WAIT_SECONDS);
    return isBehind() ? NOT_SENT : undefined;
  }

  async close(): Promise<void> {
    await this.sendWithin(MAX_CLOSING_SECONDS);
    clearTimeout(this.retry);
    if (this.waiting.length > 0) this.warn(`runs that never reached the console: ${this.waiting.length}`);
  }

  private noteChange(verdict: Verdict): { digest?: string; isSent: boolean } | undefined {
    const entry = toRunEntry(verdict);
    const key = keyOf(verdict);
    const before = this.known.get(key);
    if (!entry || (!before && !["held", "changed"].includes(showingOf(entry)))) return undefined;
    const state = { digest: hash("sha256", JSON.stringify(entry), "base64"), isSent: false };
    if (before?.digest === state.digest) return undefined;
    this.known.delete(key);
    this.known.set(key, state);
    if (this.known.size > MAX_REMEMBERED_THREADS) this.known.delete(this.known.keys().next().value as string);
    return state;
  }

  private sendWithin(seconds: number): Promise<void> {
    return withinTime(this.send(), seconds * 1000, () => undefined);
  }

  private send(): Promise<void> {
    return (this.sending ??= this.sendInOrder().finally(() => {
      this.sending = undefined;
      clearTimeout(this.retry);
      if (this.waiting.length > 0) this.retry = setTimeout(() => void this.send(), RETRY_MS).unref();
    }));
  }

  private async sendInOrder(): Promise<void> {
    for (let run = this.waiting[0]; run; run = this.waiting[0]) {
      try {
        await this.upload(run);
        run.onSent();
      } catch (error) {
        const isKnown = error instanceof ConsoleError;
        const willRetry = (isKnown && error.isPassing) || ++run.refusals < MAX_REFUSALS;
        const next = willRetry ? "will be tried again" : "will be sent when they are read again";
        this.warn(`flagged threads were not uploaded, and ${next}: ${isKnown ? error.message : "the upload failed"}`);
        if (willRetry) return;
        run.onLost();
      }
      this.waiting.shift();
    }
  }

  private async upload({ verdicts, report, day }: PendingRun): Promise<void> {
    const spool = new RunSpool();
    try {
      for (const verdict of verdicts) spool.add(verdict);
      await this.client.upload(spool.finish(report, day));
    } finally {
      spool.close();
    }
  }
}
