import type { SurveyOrder } from "../../core/run/runner.ts";
import { carryOutSurvey, type SurveyContext } from "./carry-out-survey.ts";
import type { ConsoleLink } from "./links.ts";

/** An order that is still pending after this long is tried again. Each try asks every connection for its sources. */
const RETRY_MS = 60_000;

/** For shared runners: does `work` unless another process is carrying out this order. */
export type IfFree = (order: number, work: () => Promise<void>) => Promise<unknown>;

/** Carries out surveys one at a time, although each check-in and each destination repeats their orders. */
export class SurveyQueue {
  private readonly notBefore = new Map<number, number>();
  private last = Promise.resolve();

  constructor(
    private readonly context: SurveyContext,
    private readonly onNote: (line: string) => void,
    private readonly onError: (error: unknown) => void,
    private readonly ifFree: IfFree = (_, work) => work(),
  ) {}

  add(link: ConsoleLink, order: SurveyOrder): void {
    if ((this.notBefore.get(order.id) ?? 0) > Date.now()) return;
    this.notBefore.set(order.id, Infinity);
    this.last = this.last.then(async () => {
      try {
        this.context.signal.throwIfAborted();
        await this.ifFree(order.id, async () => {
          const line = await carryOutSurvey(link, order, this.context);
          if (line) this.onNote(line);
        });
      } catch (error) {
        if (!this.context.signal.aborted) this.onError(error);
      }
      this.notBefore.set(order.id, Date.now() + RETRY_MS);
    });
  }

  idle(): Promise<void> {
    return this.last;
  }
}
