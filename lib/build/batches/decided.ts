import type { InputError } from "../../core/errors.ts";
import type { AdmittedDocument, Verdict } from "../../core/gate/verdict.ts";
import type { Contender } from "../../core/hygiene/near-duplicates/find-matches.ts";
import type { Ruling, Sighted } from "../../core/run/ruling.ts";
import type { DocumentReading } from "../../sources/reader.ts";
import type { StoredResult } from "../reuse/result-file.ts";

/** Where something lies in a batch's bytes. */
export type Range = [start: number, end: number];

/** An admitted document, written out by whoever decided it. Only the history's part is still to be added. */
export interface Admission {
  /** The JSON of the admitted document. */
  line: Range;
  /** The JSON of its history entry, without `firstAdmittedOn`. */
  entry: Range;
  digest: string;
  /** The name that the index knows the document by, if a waived value is masked in its facts. */
  name?: { source: string; id: string };
}

/** The data by which near-duplicates are found. */
export interface Likeness extends Pick<Contender, "distrust" | "floor" | "checksum"> {
  signature: Range;
  shingles: Range;
  /** Set if the admitted text may hold a waived value. */
  maskedText?: string;
}

export interface Decided {
  /** The index of the document's item in the batch, and its line. */
  at: [item: number, line?: number];
  document: Sighted;
  verdict: Ruling;
  admission?: Admission;
  likeness?: Likeness;
}

/** One document of a batch, with its part of the batch's bytes, which begins at `start`. */
export interface PackedDocument {
  decided: Omit<Decided, "document"> & Partial<Decided>;
  start: number;
  bytes: Buffer;
  /** The admitted text, and where its JSON lies in the batch's bytes. */
  text?: { value: string; range: Range };
}

export interface DecidedBatch {
  decided: Decided[];
  bytes: Buffer;
}

/**
 * A batch on its way from a worker. One process takes in every worker's batches, so it must have little to do: JSON is
 * several times quicker to read than cloned objects, and the admitted documents are only copied. That takes it 0.03 s
 * for 100 MB of pages, where reading them as objects and writing them out takes 0.75 s.
 */
export interface PackedBatch {
  /** The JSON of the `Decided`, without each `document` that equals its verdict's facts. */
  json: string;
  bytes: Uint8Array;
  chunks: (Pick<DocumentReading, "document" | "place"> & { input: number })[];
  /** What the next run may reuse, by item. */
  results?: [item: number, result: StoredResult][];
  /** What stopped the batch. The documents before it still count. */
  fault?: Pick<InputError, "place" | "problem"> & { item: number };
}

export function unpack({ json, bytes }: Pick<PackedBatch, "json" | "bytes">): DecidedBatch {
  const decided = JSON.parse(json) as Decided[];
  for (const one of decided) one.document ??= one.verdict.facts;
  return { decided, bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length) };
}

export function admittedOf({ line }: Admission, bytes: Buffer): AdmittedDocument {
  return JSON.parse(bytes.toString("utf8", ...line)) as AdmittedDocument;
}

/** The whole verdict, if the batch was packed with `discloses`. */
export function verdictOf({ verdict: { blocks, ...verdict }, admission }: Decided, bytes: Buffer): Verdict {
  return (admission ? { ...verdict, admitted: admittedOf(admission, bytes) } : verdict) as Verdict;
}
