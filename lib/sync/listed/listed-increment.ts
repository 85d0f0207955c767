import type { Decided } from "../../build/batches/decided.ts";
import type { AdmittedEntry, History } from "../../build/history.ts";
import { maskError } from "../../build/mask-error.ts";
import type { Increment, Unchanged } from "../../build/one-source.ts";
import type { SentEntry } from "../../build/run-spool.ts";
import type { Document } from "../../core/document.ts";
import type { GateOptions } from "../../core/gate/create-gate.ts";
import { createMembership, type Membership } from "../../core/gate/membership.ts";
import type { Reason } from "../../core/gate/reasons.ts";
import { isUndisclosed } from "../../core/gate/verdicts.ts";
import { type HashedBlock, toBlocks } from "../../core/hygiene/repeated-blocks.ts";
import { createRowFinder, isPublic } from "../../core/policy/find-row.ts";
import { hygieneOf } from "../../core/policy/hygiene.ts";
import { same } from "../../core/policy/same.ts";
import type { SourceRow } from "../../core/policy/schema.ts";
import { sourceKey } from "../../core/policy/source-names.ts";
import type { Notice, Report } from "../../core/run/report.ts";
import { SECRET_MARKER } from "../../core/secrets/marker.ts";
import { willExpire } from "../../core/secrets/presigned.ts";
import type { DocumentReading, Reading } from "../../sources/reader.ts";
import type { ListedDocument, ListedSource } from "../connections/connection.ts";
import { SyncError } from "../sync-error.ts";
import type { StoredVerdict, DecisionFile } from "./decision-file.ts";
import { asError, type SourceListing } from "./list-source.ts";
import { hashPolicy, type PolicyHashes, type Reach } from "./policy-hashes.ts";

export const FETCH_BATCH = 100;
const ROW_REASONS: (Reason | undefined)[] = ["excluded", "denied_marker", "status_not_published", "condition_not_met"];

export interface IncrementOptions extends GateOptions {
  source: ListedSource;
  listing: SourceListing;
  hasConsole: boolean;
  /** The digests that the destination holds, by id. Without it, the history is trusted. */
  stored?: Map<string, string | undefined>;
  /** Whether the console has asked for an entry again. */
  isNeeded(hash: string): boolean;
  signal?: AbortSignal;
}

/**
 * Sorts a listing's documents into those held by their metadata alone, those with a reusable decision, and those to
 * fetch.
 */
export class ListedIncrement implements Increment {
  readonly keepsNearDuplicates: boolean;
  fetched = 0;
  readError?: Error;

  private readonly row: SourceRow | undefined;
  private readonly membership: Membership;
  private readonly hashes: PolicyHashes;
  private readonly heldByFacts: ListedDocument[] = [];
  /** The documents that need their text and have no decision yet, by version. */
  private readonly open = new Map<string, ListedDocument>();
  /** By id, the fetched documents that are on their way through the gate. */
  private readonly deciding = new Map<string, { listed: ListedDocument; reach: Reach }>();

  constructor(
    private readonly options: IncrementOptions,
    private readonly file: DecisionFile,
  ) {
    const { policy, today, source, listing, hasConsole } = options;
    this.row = createRowFinder(policy)(source.name)?.row;
    this.membership = createMembership(policy, today);
    this.hashes = hashPolicy(options, source.name, hasConsole);
    this.keepsNearDuplicates = !hygieneOf(policy, this.row).near_duplicates;
    this.readError = listing.error;
    for (const document of listing.documents.values()) {
      const hold = this.membership(document);
      const isForReview = hasConsole && this.row?.review_text && !isUndisclosed(document, hold);
      if (hold && !isForReview) this.heldByFacts.push(document);
      else this.open.set(this.hashes.versionOf(document), document);
    }
  }

  async *unchanged(history: Pick<History, "isConfirmed">): AsyncGenerator<Unchanged> {
    // A build that fails delivers nothing, so it needs no text for the destination.
    const willFail = await this.willFail();
    const stands = (line: Partial<StoredVerdict>): line is StoredVerdict =>
      this.isCurrent(line) && (willFail || !line.entry || this.isDelivered(line.entry, history));
    // One edit can change which of any two copies stays, and comparing them takes their text.
    if (!this.keepsNearDuplicates && !(await this.areAll(stands))) return;
    const texts = new Map(toBlocks(this.options.source.name, await this.file.proposals()));
    for await (const decision of this.file.decisions()) {
      if (!stands(decision)) continue;
      const { version, verdict, entry, sent, attachments } = decision;
      const { source, id } = this.open.get(version) as ListedDocument;
      this.open.delete(version);
      this.file.write(decision);
      const blocks = decision.blocks?.map((hash): HashedBlock => [hash, texts.get(hash) ?? ""]);
      yield { document: { ...verdict.facts, source, id, attachments }, verdict: { ...verdict, blocks }, entry, sent };
    }
  }

  async *read(): AsyncGenerator<Reading> {
    const { source, listing, signal } = this.options;
    yield* listing.gaps;
    for (const { id, source: name, status, markers, updatedOn, title, url } of this.heldByFacts) {
      const document = { id, source: name, status, markers, updatedOn, title, url, text: "", metadata: {} };
      yield { kind: "document", document, place: { file: source.name } };
    }
    const open = [...this.open.values()];
    for (let start = 0; start < open.length; start += FETCH_BATCH) {
      const awaited = new Map(open.slice(start, start + FETCH_BATCH).map((listed) => [listed.id, listed]));
      try {
        if (!this.readError) yield* this.fetch(awaited);
      } catch (error) {
        signal?.throwIfAborted();
        this.readError = asError(error);
      }
      for (const under of awaited.keys()) yield { kind: "gap", under, source: source.name, cause: "it broke off" };
    }
  }

  remember({ document, verdict, admission }: Decided, bytes: Buffer, sent: SentEntry | undefined): void {
    const fetched = this.deciding.get(document.id);
    if (!fetched) return;
    this.deciding.delete(document.id);
    const { facts, hold, findings, disclosure, blocks } = verdict;
    // A failed read or scan, a status that differs and a presigned address can end without a change in the listing.
    // So none is stored.
    const hasFailed = hold?.reason === "unreadable" || document.attachments?.some(({ isTransient }) => isTransient);
    const isPassing = hasFailed || document.status !== fetched.listed.status || findings.some(willExpire);
    // Nor is an id that holds a secret.
    if (isPassing || `${facts.source} ${facts.id}`.match(SECRET_MARKER)) return this.file.write({});

    const isMasked = facts.id !== document.id || !same(facts.markers, document.markers);
    const reach = isMasked || disclosure.mirror || ROW_REASONS.includes(hold?.reason) ? "whole" : fetched.reach;
    this.file.write({
      version: this.hashes.versionOf(fetched.listed),
      reach,
      policy: this.hashes.of[reach],
      verdict: { ...verdict, disclosure: { mirror: disclosure.mirror }, blocks: undefined },
      entry: admission && (JSON.parse(bytes.toString("utf8", ...admission.entry)) as AdmittedEntry),
      sent,
      attachments: document.attachments,
      blocks: blocks?.map(([hash]) => hash),
    });
  }

  failures(): Notice[] {
    if (!this.readError) return [];
    const source = this.options.source.name;
    const cause = this.readError instanceof SyncError ? `: ${this.readError.message}` : "";
    const { message } = maskError(new Error(`${source}: not read to its end${cause}`)) as Error;
    return [{ code: "source_unread", source, message }];
  }

  save({ hygiene }: Report): void {
    // A broken listing is not saved, so that the earlier decisions on the documents that it did not reach are kept.
    if (!this.options.listing.error) this.file.save(hygiene?.proposals.map(({ text }) => text) ?? []);
  }

  /** Takes each document out of `awaited` as it comes. */
  private async *fetch(awaited: Map<string, ListedDocument>): AsyncGenerator<DocumentReading> {
    const { source, signal } = this.options;
    signal?.throwIfAborted();
    this.fetched += awaited.size;
    for await (const reading of source.fetch([...awaited.values()])) {
      const { document } = reading;
      const listed = awaited.get(document.id);
      if (!listed || sourceKey(document.source) !== sourceKey(source.name)) {
        throw new SyncError("a fetch gave a document that was not asked for");
      }
      awaited.delete(document.id);
      this.deciding.set(document.id, { listed, reach: this.reachOf(document) });
      yield reading;
    }
    if (awaited.size > 0) throw new SyncError("a fetch left out documents that were listed");
  }

  private reachOf({ source, posts, speakers, people, isTicket }: Document): Reach {
    return (posts ?? speakers ?? people) || isTicket || (this.row && isPublic(source, this.row)) ? "authored" : "page";
  }

  /** Whether the build is known to fail before anything is fetched. */
  private async willFail(): Promise<boolean> {
    if (this.readError || (this.row && this.row.review_by < this.options.today)) return true;
    if (this.row?.on_secret === "hold") return false;
    for await (const decision of this.file.decisions()) {
      if (decision.verdict?.hold?.reason === "secret_detected" && this.isCurrent(decision)) return true;
    }
    return false;
  }

  private async areAll(stands: (line: Partial<StoredVerdict>) => boolean): Promise<boolean> {
    let count = 0;
    for await (const decision of this.file.decisions()) {
      if (!stands(decision)) return false;
      count++;
    }
    return count === this.open.size;
  }

  private isCurrent(line: Partial<StoredVerdict>): line is StoredVerdict {
    const { version = "", reach, policy, verdict, sent } = line;
    if (!this.open.has(version) || !reach || !verdict || policy !== this.hashes.of[reach]) return false;
    // A fetch can give facts that the listing lacks, and a document grows older.
    const reason = this.membership(verdict.facts)?.reason;
    if (reason && !ROW_REASONS.includes(verdict.hold?.reason)) return false;
    return !sent || !this.options.isNeeded(sent.hash);
  }

  private isDelivered(entry: AdmittedEntry, history: Pick<History, "isConfirmed">): boolean {
    const { stored } = this.options;
    return history.isConfirmed(entry) && (!stored || stored.get(entry.id) === entry.digest);
  }
}
