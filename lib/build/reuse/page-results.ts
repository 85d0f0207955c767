import { hash } from "node:crypto";
import type { Day } from "../../core/dates.ts";
import type { Document, DocumentFacts } from "../../core/document.ts";
import { decrypt, encrypt } from "../../core/encryption.ts";
import type { GateOptions } from "../../core/gate/create-gate.ts";
import { isTooOld } from "../../core/gate/membership.ts";
import { createTermsOf } from "../../core/hygiene/near-duplicates/terms.ts";
import { createRowFinder, type RowFinder } from "../../core/policy/find-row.ts";
import { createSourceRules, hashRules } from "../../core/policy/source-rules.ts";
import { createWaiverFinder, type WaiverFinder } from "../../core/policy/waivers.ts";
import { willExpire } from "../../core/secrets/presigned.ts";
import type { DeferredPage } from "../../sources/deferred.ts";
import type { PageTrace } from "../../sources/page-trace.ts";
import type { PackSettings } from "../batches/batch-packer.ts";
import type { PackedDocument } from "../batches/decided.ts";
import { addJsonBytes } from "../batches/json-text.ts";
import { ByteList } from "../byte-list.ts";
import { codeVersion } from "../code-version.ts";
import { NAME_BYTES, type StoredResult } from "./result-file.ts";

/** What is stored in front of a result's bytes, as a line of JSON. */
interface Header extends Pick<PackedDocument, "decided" | "start">, Pick<PageTrace, "isDated" | "links"> {
  decidedOn: Day;
  updatedOn?: Day;
  revision: number;
  /** The fingerprints that were waived for the page. */
  waivers: string;
  /**
   * Set if the admitted text is the page's file from `fileStart` on, as it is for most pages. The text is then not stored,
   * and is put back at `insertAt` of the stored bytes. That makes the stored results a third of the size.
   */
  omittedText?: { insertAt: number; fileStart: number };
}

/** What a result is encrypted with, and found by. If two share a name, one fails to decrypt and is decided again. */
export interface ResultKey {
  secret: Buffer;
  name: number;
}

export interface PageResult extends Pick<Header, "decided" | "start" | "revision" | "links"> {
  /** Adds the page's part of a batch's bytes to a list. `file` is the page's bytes. */
  addBytes(list: ByteList, file: Buffer): void;
}

/**
 * Encrypts and decrypts the result of a page. The key is made from the workspace's key, the page's bytes, its place,
 * its source's rules and the code. So a result opens only while all of those are the same, nobody can read it without
 * the page itself, and nobody can write one without the workspace's key.
 */
export class PageResults {
  private readonly findRow: RowFinder;
  private readonly findWaivers: WaiverFinder;
  private readonly keyOfSource: (source: string) => string;
  private readonly plain = new ByteList();
  private readonly sourceKeys = new Map<string, string>();

  constructor(private readonly options: PackSettings & GateOptions) {
    const { policy, key, discloses, proposesEverywhere } = options;
    this.findRow = createRowFinder(policy);
    this.findWaivers = createWaiverFinder(options);
    const rulesOf = createSourceRules(policy);
    const run = hashRules([discloses, proposesEverywhere, !!createTermsOf(policy), policy.withheld_posts]);
    this.keyOfSource = (source) => key.digest("page-results", codeVersion() + run + rulesOf(source).row);
  }

  keyOf({ path, root, id, source }: DeferredPage, { content, inherited }: Omit<PageTrace, "links">): ResultKey {
    if (!this.sourceKeys.has(source)) this.sourceKeys.set(source, this.keyOfSource(source));
    const parts = [this.sourceKeys.get(source), path, root, source, id, inherited, content];
    const bytes = hash("sha512", parts.join("\0"), "buffer");
    return { secret: bytes.subarray(0, 32), name: bytes.readUIntBE(32, NAME_BYTES) };
  }

  /** Undefined for a result that must not be stored. */
  pack(page: DeferredPage, trace: PageTrace, document: Document, packed: PackedDocument): StoredResult | undefined {
    const { bytes, decided, start, text } = packed;
    const { facts, hold, findings, waived, disclosure } = decided.verdict;
    // A failure to read the page or an attachment may be a passing fault of the machine.
    const mayPass = !trace.isRead || document.attachments?.some(({ isTransient }) => isTransient);
    // Results with a waived value, a held page's text or a masked id are too sensitive to store.
    const isPrivate = waived?.length || (hold && disclosure.posts) || facts.id !== document.id;
    if (mayPass || isPrivate || findings.some(willExpire)) return undefined;

    const { body } = trace;
    const omitted = body && text?.value === body.text ? text.range : undefined;
    const [at = bytes.length, end = bytes.length] = omitted?.map((offset) => offset - start) ?? [];
    const header: Header = {
      decided,
      start,
      isDated: trace.isDated,
      links: trace.links,
      decidedOn: this.options.today,
      updatedOn: document.updatedOn,
      revision: this.options.policy.revision,
      waivers: this.waiversOf(facts),
      omittedText: body && omitted && { insertAt: at, fileStart: body.start },
    };
    const { name, secret } = this.keyOf(page, trace);
    this.plain.addText(`${JSON.stringify(header)}\n`);
    this.plain.add(bytes.subarray(0, at));
    this.plain.add(bytes.subarray(end));
    return { name, bytes: encrypt(this.plain.take(), secret) };
  }

  /**
   * Decrypts a stored result. Undefined if the day or a waiver would now change it. Throws if it is damaged. The caller
   * must still check its links.
   */
  unpack({ source }: DeferredPage, encrypted: Buffer, { secret }: ResultKey): PageResult | undefined {
    const plain = decrypt(encrypted, secret);
    const end = plain.indexOf("\n");
    const header = JSON.parse(plain.toString("utf8", 0, end)) as Header;
    const stands = this.standsToday(source, header) && header.waivers === this.waiversOf(header.decided.verdict.facts);
    if (!stands) return undefined;
    const { decided, start, revision, links, omittedText } = header;
    const bytes = plain.subarray(end + 1);
    const addBytes = (list: ByteList, file: Buffer): void => {
      list.add(bytes.subarray(0, omittedText?.insertAt));
      if (!omittedText) return;
      addJsonBytes(list, file.subarray(omittedText.fileStart));
      list.add(bytes.subarray(omittedText.insertAt));
    };
    return { decided, start, revision, links, addBytes };
  }

  private standsToday(source: string, { decidedOn, isDated, updatedOn }: Header): boolean {
    const { today } = this.options;
    if (today === decidedOn) return true;
    if (isDated || today < decidedOn) return false;
    const row = this.findRow(source)?.row;
    return updatedOn === undefined || isTooOld(updatedOn, row, today) === isTooOld(updatedOn, row, decidedOn);
  }

  private waiversOf(facts: DocumentFacts): string {
    return [...(this.findWaivers(facts) ?? [])].sort().join();
  }
}
