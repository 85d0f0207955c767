// No list reads more rows than it shows. An index leads to one outcome's, signal's or group's documents in order,
// and a page is merged from those of its filter.
import type { Reason } from "../../core/gate/reasons.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import type { Showing } from "../../core/run/run-entry.ts";
import { SIGNAL_IDS, type SignalId } from "../../core/trust/types.ts";
import { assistantOf } from "../assistants/assistant-of.ts";
import type { Actor } from "../auth/actor.ts";
import type { Db } from "../db/client.ts";
import type { Prisma } from "../db/generated/client.ts";
import { found } from "../errors.ts";
import { HELD, HELD_AS_INTENDED, inForceAfter, needsReview } from "../ledger/outcomes.ts";
import { BEING_DELETED } from "../runs/run-facts.ts";
import type { Tally } from "../runs/tally.ts";
import type { Filter } from "./filter.ts";
import { MAX_COUNTED } from "./limits.ts";
import { type Listed, loadListed } from "./load-listed.ts";

export type Counts = Tally<Showing | Reason | SignalId | NonNullable<Filter["state"]>>;
export type Side = "before" | "after";

type Where = Prisma.DecisionWhereInput;
type State = Filter["state"] | "clear";
/** What a run counts as held. Other files are listed only under their own reason. */
const HELD_DOCUMENTS = HELD.filter((reason) => reason !== "not_a_document");
const COUNTED = { take: MAX_COUNTED + 1 };
const capped = (count: number): number => Math.min(count, COUNTED.take);
const BY_DOCUMENT = { orderBy: { documentId: "asc" }, ...COUNTED } as const;

/** The counts above zero, in the order of `keys`. */
async function tally<Key extends string>(
  keys: readonly Key[],
  countOf: (key: Key) => Promise<number> | number | undefined,
): Promise<Tally<Key>> {
  const counts: Tally<Key> = {};
  for (const key of keys) {
    const count = await countOf(key);
    if (count) counts[key] = count;
  }
  return counts;
}

/** One assistant's queue, or its documents after one run, as a filter narrows them. */
export class Search {
  private readonly stateCounts: Partial<Record<NonNullable<State>, Promise<number>>> = {};

  private constructor(
    private readonly db: Db,
    private readonly viewer: Actor,
    private readonly filter: Filter,
    readonly scope: { assistantId: number; sourceId?: number },
    readonly run?: { id: string; number: number; ok: boolean; pipelineId: string },
  ) {}

  static async of(db: Db, viewer: Actor, filter: Filter): Promise<Search> {
    const select = { id: true, number: true, ok: true, pipelineId: true, pipeline: { select: { assistantId: true } } };
    const where = { id: filter.run, NOT: BEING_DELETED };
    const run = filter.run ? found(await db.run.findFirst({ where, select }), "run") : undefined;
    const assistantId = run?.pipeline.assistantId ?? (await assistantOf(db, viewer, filter.assistant)).id;
    if (!filter.source) return new Search(db, viewer, filter, { assistantId }, run);
    const source = await db.source.findFirst({
      where: { assistantId, key: sourceKey(filter.source) },
      select: { id: true },
    });
    return new Search(db, viewer, filter, { assistantId, sourceId: source?.id ?? 0 }, run);
  }

  /** The nearest matches on one side of a document, which need not match itself. */
  async nearest(start: number, side: Side, take: number): Promise<{ id: number; documentId: number }[]> {
    const { signal, show, reason, group } = this.filter;
    const held = reason ? HELD : HELD_DOCUMENTS;
    const shown: Columns.Outcome[] = !show ? [...held, "changed"] : show === "held" ? held : [show];
    const isTask = (outcome: Columns.Outcome): boolean => needsReview({ outcome });
    const outcomes = shown.filter((outcome) =>
      reason ? outcome === reason : this.run || show === "projected" || isTask(outcome),
    );
    const documentId = side === "after" ? { gt: start } : { lt: start };
    const page = { orderBy: { documentId: side === "after" ? "asc" : "desc" }, take } as const;
    const among = this.among(outcomes.some(isTask) ? undefined : "clear");
    if (group) {
      const decision = { ...this.scope, ...among, outcome: { in: outcomes }, signals: signal && { some: { signal } } };
      const where = { groupId: group, isOpen: true, documentId, decision };
      const concerns = await this.db.concern.findMany({ where, ...page });
      return concerns.map(({ decisionId, documentId }) => ({ id: decisionId, documentId }));
    }
    if (signal && this.startsFromSignals()) {
      const where = { ...this.scope, signal, documentId, decision: { ...among, outcome: { in: outcomes } } };
      const signals = await this.db.signal.findMany({ where, ...page });
      return signals.map(({ decisionId, documentId }) => ({ id: decisionId, documentId }));
    }
    const where = { ...this.within(among), documentId, signals: signal && { some: { signal } } };
    const select = { id: true, documentId: true };
    const pages = outcomes.map((outcome) =>
      this.db.decision.findMany({ where: { ...where, outcome }, select, ...page }),
    );
    const order = side === "after" ? 1 : -1;
    return (await Promise.all(pages))
      .flat()
      .sort((a, b) => order * (a.documentId - b.documentId))
      .slice(0, take);
  }

  /** The first matches after the filter's cursor, in the order in which their documents were first met. */
  async list(take: number): Promise<Listed[]> {
    const matches = await this.nearest(this.filter.before?.documentId ?? 0, "after", take);
    const ids = matches.map(({ id }) => id);
    return loadListed(this.db, ids, this.viewer, this.run !== undefined);
  }

  countState(state: State = this.filter.state ?? "open"): Promise<number> {
    const where = this.within(this.among(state));
    return (this.stateCounts[state] ??= this.db.decision.count({
      where,
      orderBy: [{ outcome: "asc" }, { documentId: "asc" }],
      ...COUNTED,
    }));
  }

  /** For the chosen source: the count of each state, and within the chosen state, of each outcome and signal. */
  async countChoices(): Promise<Counts> {
    const outcomes = [...HELD, "changed" as const].filter((outcome) => this.run || needsReview({ outcome }));
    const isShort = await this.isShort(this.filter.state);
    const counts: Counts = await this.countOutcomes(this.filter.state, outcomes, isShort);
    Object.assign(counts, await this.countOutcomes("clear", ["projected"], false));
    counts.held = capped(HELD_DOCUMENTS.reduce((sum, reason) => sum + (counts[reason] ?? 0), 0));
    Object.assign(counts, await this.countSignals(isShort));
    for (const state of this.run ? [] : (["open", "mine", "resolved"] as const))
      counts[state] = await this.countState(state);
    return Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0));
  }

  /** What the policy holds as intended in the chosen source, by reason. */
  async countIntended(): Promise<Tally<Reason>> {
    return this.run ? {} : this.countOutcomes("clear", HELD_AS_INTENDED, await this.isShort("clear"));
  }

  /** Whether no count in this state can reach the cap. One query can then count all outcomes, or all signals. */
  private async isShort(state: State): Promise<boolean> {
    return !this.run && (await this.countState(state)) <= MAX_COUNTED;
  }

  private async countOutcomes<Outcome extends Columns.Outcome>(
    state: State,
    outcomes: readonly Outcome[],
    isShort: boolean,
  ): Promise<Tally<Outcome>> {
    const where = this.within(this.among(state));
    if (!isShort)
      return tally(outcomes, (outcome) => this.db.decision.count({ where: { ...where, outcome }, ...BY_DOCUMENT }));
    const groups = await this.db.decision.groupBy({ by: ["outcome"], where, _count: true });
    return tally(outcomes, (outcome) => groups.find((group) => group.outcome === outcome)?._count);
  }

  private async countSignals(isShort: boolean): Promise<Tally<SignalId>> {
    const decision = this.among();
    if (!this.startsFromSignals()) {
      return tally(SIGNAL_IDS, (signal) =>
        this.db.decision.count({ where: { ...this.within(decision), signals: { some: { signal } } }, ...BY_DOCUMENT }),
      );
    }
    const where = { ...this.scope, decision };
    if (!isShort)
      return tally(SIGNAL_IDS, (signal) => this.db.signal.count({ where: { ...where, signal }, ...BY_DOCUMENT }));
    const groups = await this.db.signal.groupBy({ by: ["signal"], where, _count: true });
    return tally(SIGNAL_IDS, (signal) => groups.find((group) => group.signal === signal)?._count);
  }

  /**
   * Whether to start the query from the Signal table. That suits open items, since few flagged ones are claimed or
   * resolved.
   */
  private startsFromSignals(): boolean {
    return this.run !== undefined || (this.filter.state ?? "open") === "open";
  }

  private among(state: State = this.filter.state): Where {
    if (this.run) return inForceAfter(this.run);
    return state === "mine" ? { state: "open", claimerId: this.viewer.id } : { state: state ?? "open" };
  }

  /** A source and a pipeline each belong to one assistant, so a filter on either needs no `assistantId`. */
  private within(among: Where): Where {
    const { assistantId, sourceId } = this.scope;
    return {
      ...among,
      sourceId,
      assistantId: among.claimerId || !(sourceId !== undefined || this.run) ? assistantId : undefined,
    };
  }
}
