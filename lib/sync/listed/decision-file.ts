import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Unchanged } from "../../build/one-source.ts";
import type { LineWriter } from "../../build/line-writer.ts";
import type { OutputFolder } from "../../build/output-folder.ts";
import { resultFileOf } from "../../build/reuse/result-file.ts";
import { InputError } from "../../core/errors.ts";
import type { Sighted } from "../../core/run/ruling.ts";
import { sourceHash } from "../../core/run/source-hash.ts";
import { readJsonRecords } from "../../sources/json-records.ts";
import type { Reach } from "./policy-hashes.ts";

/** What the gate decided of one version of a document. */
export interface StoredVerdict extends Omit<Unchanged, "document">, Pick<Sighted, "attachments"> {
  version: string;
  reach: Reach;
  policy: string;
  /** The hashes of its paragraphs, where boilerplate is proposed. */
  blocks?: number[];
}

type Line = Partial<StoredVerdict>;

const pathOf = (out: string, source: string): string => join(out, "decisions", sourceHash(source));

export const decisionFiles = (out: string, source: string): string[] =>
  [".jsonl", ".proposals.jsonl"].map((ending) => pathOf(out, source) + ending);

/**
 * Deletes the stored decisions of a source that is no longer allowed, since their labels and proposed blocks are its
 * text too.
 */
export function forgetDecisions(out: string, source: string): void {
  for (const path of [...decisionFiles(out, source), resultFileOf(out, source)]) rmSync(path, { force: true });
}

/**
 * A source's decisions, in `decisions/` of the output folder. Each is valid for its version even if its run failed, and
 * losing one only costs a fetch.
 */
export class DecisionFile {
  private readonly path: string;
  private readonly next: LineWriter;

  constructor(
    private readonly folder: OutputFolder,
    out: string,
    source: string,
  ) {
    this.path = pathOf(out, source);
    this.next = folder.lines("decisions.jsonl");
  }

  /** A line without a version stands for a document that must be fetched again. */
  decisions(): AsyncGenerator<Line> {
    return readLines<Line>(`${this.path}.jsonl`);
  }

  /** The blocks that the last run proposed as boilerplate. They are admitted text, as its report has it. */
  async proposals(): Promise<string[]> {
    const texts: string[] = [];
    for await (const { text } of readLines<{ text?: string }>(`${this.path}.proposals.jsonl`))
      if (text) texts.push(text);
    return texts;
  }

  write(line: Line): void {
    this.next.write(line);
  }

  save(proposals: string[]): void {
    const texts = this.folder.lines("proposals.jsonl");
    for (const text of proposals) texts.write({ text });
    texts.finish();
    this.next.finish();
    mkdirSync(dirname(this.path), { recursive: true });
    renameSync(texts.path, `${this.path}.proposals.jsonl`);
    renameSync(this.next.path, `${this.path}.jsonl`);
  }
}

/** If the file is damaged, the last value yielded is an empty object. */
async function* readLines<T extends object>(path: string): AsyncGenerator<Partial<T>> {
  if (!existsSync(path)) return;
  try {
    for await (const { value } of readJsonRecords(path)) yield value as Partial<T>;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    yield {};
  }
}
