import type { Document, DocumentFacts } from "../../core/document.ts";
import type { GateOptions } from "../../core/gate/create-gate.ts";
import { allFields } from "../../core/gate/fields.ts";
import type { AdmittedDocument, Verdict } from "../../core/gate/verdict.ts";
import { type BlockFinder, createBlockFinder } from "../../core/hygiene/boilerplate-rules.ts";
import { shinglesOf } from "../../core/hygiene/near-duplicates/shingles.ts";
import { sketchOf } from "../../core/hygiene/near-duplicates/sketch.ts";
import { createTermsOf, type TermsOf } from "../../core/hygiene/near-duplicates/terms.ts";
import { markersOf } from "../../core/documents/markers.ts";
import { digestOf } from "../../core/run/changes.ts";
import { historyEntryOf } from "../../core/run/purge.ts";
import type { Ruling, Sighted } from "../../core/run/ruling.ts";
import { writtenHashOf } from "../../core/run/written-hash.ts";
import { createPolicyScanner } from "../../core/secrets/create-scanner.ts";
import type { Scanner } from "../../core/secrets/types.ts";
import type { DocumentReading } from "../../sources/reader.ts";
import { ByteList } from "../byte-list.ts";
import type { Admission, Decided, Likeness, PackedBatch, PackedDocument, Range } from "./decided.ts";
import { addJsonText } from "./json-text.ts";

const TEXT_KEY = ',"text":"';

export interface PackSettings extends Omit<GateOptions, "key"> {
  /** Verdicts keep what only a console needs: titles, posts and measures. */
  discloses: boolean;
  /** Proposes boilerplate even where the policy does not name it, as for a console. */
  proposesEverywhere: boolean;
}

/** Does all that can be done for a decided document without knowing the others. */
export class BatchPacker {
  private readonly bytes = new ByteList();
  private readonly findBlocks: BlockFinder;
  private readonly termsOf: TermsOf | undefined;
  private scanner?: Scanner;
  private decided: Partial<Decided>[] = [];
  private chunks: PackedBatch["chunks"] = [];

  constructor(private readonly options: PackSettings & GateOptions) {
    this.findBlocks = createBlockFinder(options.policy, options.proposesEverywhere);
    this.termsOf = createTermsOf(options.policy);
  }

  add(document: Document, verdict: Verdict, [item, line]: Decided["at"]): PackedDocument {
    const { admitted } = verdict;
    const start = this.bytes.length;
    const written = admitted && this.addLine(admitted);
    const decided: PackedDocument["decided"] = {
      at: line === undefined ? [item] : [item, line],
      document: sightedOf(document, verdict.facts),
      verdict: this.rulingOf(document, verdict),
      admission: written && this.admissionOf(verdict, admitted, written.line),
      likeness: admitted && this.likenessOf(document, verdict, admitted),
    };
    this.decided.push(decided);
    return { decided, start, bytes: this.bytes.since(start), text: written?.text };
  }

  addChunk({ document, place }: DocumentReading, input: number): void {
    this.chunks.push({ document, place, input });
  }

  /** Returns all that was added since the last call, and empties the packer. */
  take(): PackedBatch {
    const packed = {
      json: JSON.stringify(this.decided),
      bytes: new Uint8Array(this.bytes.take()),
      chunks: this.chunks,
    };
    this.decided = [];
    this.chunks = [];
    return packed;
  }

  private rulingOf(document: Document, verdict: Verdict): Ruling {
    const { facts, hold, findings, waived, disclosure, heldTextHash, hygiene, strippedBlocks, isStrangersThread } =
      verdict;
    const { discloses, key } = this.options;
    return {
      facts,
      hold,
      findings,
      waived,
      disclosure: discloses ? disclosure : { mirror: disclosure.mirror },
      heldTextHash,
      writtenHash: discloses ? writtenHashOf(document, key) : undefined,
      hygiene: hygiene && (discloses ? { ...hygiene } : {}),
      strippedBlocks,
      isStrangersThread,
      personalData: verdict.personalData,
      postCounts: verdict.postCounts,
      erased: verdict.erased,
      hadHiddenText: verdict.hadHiddenText,
      matchedPlaces: verdict.matchedPlaces,
      notRead: verdict.notRead,
      blocks: this.findBlocks(document.source, verdict),
    };
  }

  private admissionOf(verdict: Verdict, admitted: AdmittedDocument, line: Range): Admission {
    const digest = digestOf(admitted);
    const entry = historyEntryOf(verdict, admitted, digest);
    return {
      line,
      entry: this.bytes.addText(JSON.stringify(entry)),
      digest,
      name: entry.masked && { source: entry.source, id: entry.id },
    };
  }

  /** Adds the same bytes as `JSON.stringify(admitted)` gives, but escapes the long text with `addJsonText`. */
  private addLine(admitted: AdmittedDocument): Pick<PackedDocument, "text"> & { line: Range } {
    const json = JSON.stringify({ ...admitted, text: "" });
    // Only strings come before the text, and a quote inside one is escaped.
    const at = json.indexOf(TEXT_KEY) + TEXT_KEY.length;
    const [start, textStart] = this.bytes.addText(json.slice(0, at));
    addJsonText(this.bytes, admitted.text);
    const [textEnd, end] = this.bytes.addText(json.slice(at));
    return { line: [start, end], text: { value: admitted.text, range: [textStart, textEnd] } };
  }

  private likenessOf(document: Document, { waived }: Verdict, admitted: AdmittedDocument): Likeness | undefined {
    if (!this.termsOf) return undefined;
    const shingles = shinglesOf(admitted.text);
    if (shingles.length === 0) return undefined;
    const { signature, checksum } = sketchOf(shingles);
    return {
      ...this.termsOf(document, admitted),
      checksum,
      signature: this.bytes.add(signature),
      shingles: this.bytes.add(shingles),
      maskedText: waived && this.mask(document, admitted.text),
    };
  }

  private mask(document: Document, text: string): string {
    this.scanner ??= createPolicyScanner(this.options);
    return this.scanner.scan(allFields(document)).mask(text);
  }
}

/** Undefined if the verdict's facts already say the same, as they usually do. */
function sightedOf(document: Document, facts: DocumentFacts): Sighted | undefined {
  const { id, source, status, updatedOn, unreadable, attachments } = document;
  const markers = markersOf(document);
  const isUnmasked =
    id === facts.id && source === facts.source && markers.every((one, at) => one === facts.markers[at]);
  if (isUnmasked && unreadable === undefined && !attachments) return undefined;
  return {
    id,
    source,
    status,
    markers,
    updatedOn,
    unreadable,
    attachments: attachments?.map(({ dropped, isTransient }) => ({ dropped, isTransient })),
  };
}
