import { localFiles } from "../../attachments/local-files.ts";
import type { LinkResolver } from "../../attachments/attachment.ts";
import type { Status } from "../../core/document.ts";
import type { GateOptions } from "../../core/gate/create-gate.ts";
import { sha256 } from "../../core/key.ts";
import type { DeferredPage } from "../../sources/deferred.ts";
import { inheritedStatuses } from "../../sources/page-file.ts";
import { areLinksUnchanged } from "../../sources/page-trace.ts";
import { borrowBytes } from "../../sources/read-text.ts";
import type { PackSettings } from "../batches/batch-packer.ts";
import type { DecideItem } from "../batches/decide-task.ts";
import type { Decided, DecidedBatch, PackedBatch, PackedDocument } from "../batches/decided.ts";
import { ByteList } from "../byte-list.ts";
import { type PageResult, PageResults, type ResultKey } from "./page-results.ts";
import type { EarlierRecord, ResultFile } from "./result-file.ts";

const RECEIPT = '"receipt":{"policy_revision":';
const GROUP_PAGES = 40;
const GROUP_BYTES = 512 * 1024;

type Page = DeferredPage & { input: number };

interface Found {
  result: PageResult;
  stored: EarlierRecord;
}

interface Folder {
  root: string;
  statusOf: (path: string) => Status;
  linksOf: (path: string) => LinkResolver;
}

/** If a result is damaged or its page cannot be read, the page is decided again, and its reader reports any fault. */
function orUndefined<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/**
 * Takes the pages whose earlier results still stand out of a run's work, and puts those results back in input order.
 * Later steps cannot tell them from new ones, so the rules of the run and the upload see every document as before.
 */
export class Reuse {
  private readonly results: PageResults;
  private readonly found = new WeakMap<DecideItem, Found>();
  private readonly bytes = new ByteList();
  private readonly files = new ByteList();
  /** The bytes of the reused results, in input order. The first `mergedBytes` of them are in batches already. */
  private readonly pending = new ByteList();
  private mergedBytes = 0;
  private folder?: Folder;

  constructor(
    private readonly file: ResultFile,
    private readonly options: PackSettings & GateOptions,
  ) {
    this.results = new PageResults(options);
  }

  /**
   * Gives each item, or a placeholder for a page whose earlier result stands. A changed page goes on as a path, and its
   * reader, often in another thread or on another machine, reads and hashes it again. So a result is always stored
   * under the hash of the bytes that were decided, even if the file is edited in between.
   */
  async *replace(items: AsyncIterable<DecideItem>): AsyncGenerator<DecideItem> {
    let [pages, bytes]: [Page[], number] = [[], 0];
    for await (const item of items) {
      const isPage = "root" in item && !this.file.isEmpty;
      if (isPage) {
        pages.push(item);
        bytes += item.size;
        if (pages.length < GROUP_PAGES && bytes < GROUP_BYTES) continue;
      }
      if (pages.length > 0) yield* await this.replaceGroup(pages);
      [pages, bytes] = [[], 0];
      if (!isPage) yield item;
    }
    yield* await this.replaceGroup(pages);
  }

  /** Each step is done for all the pages before the next begins, which takes a tenth off an unchanged run. */
  private async replaceGroup(pages: Page[]): Promise<DecideItem[]> {
    const ranges = pages.map(({ path }) => orUndefined(() => this.files.add(borrowBytes(path))));
    const bytes = this.files.take();
    const files = ranges.map((range) => range && bytes.subarray(...range));
    const keys = pages.map((page, at) => orUndefined(() => files[at] && this.keyOf(page, files[at])));
    const earlier = pages.map((page, at) => orUndefined(() => this.open(page, keys[at])));
    const items: DecideItem[] = [...pages];
    for (const [at, { root, path, name, input }] of pages.entries()) {
      const found = earlier[at];
      if (!found || !(await areLinksUnchanged(found.result.links, this.folderOf(root).linksOf(path)))) continue;
      const start = this.pending.length;
      found.result.addBytes(this.pending, files[at] as Buffer);
      items[at] = { kind: "reused", name, size: this.pending.length - start, input };
      this.found.set(items[at], found);
    }
    return items;
  }

  private folderOf(root: string): Folder {
    if (this.folder?.root === root) return this.folder;
    return (this.folder = { root, statusOf: inheritedStatuses(root, this.options.today), linksOf: localFiles(root) });
  }

  private keyOf(page: Page, file: Buffer): ResultKey {
    const inherited = this.folderOf(page.root).statusOf(page.path);
    return this.results.keyOf(page, { inherited, content: sha256(file) });
  }

  private open(page: Page, key: ResultKey | undefined): Found | undefined {
    const stored = key && this.file.find(key.name);
    const result = stored && this.results.unpack(page, this.file.read(stored), key);
    return result && { result, stored };
  }

  /**
   * Adds the reused pages to the batch that was made of `items`, and stores all results for the next run. The batch's
   * bytes are valid only until the next call.
   */
  merge(items: DecideItem[], batch: DecidedBatch, { results, fault }: PackedBatch): DecidedBatch {
    const fresh = new Map(results);
    const reused: Decided[] = [];
    for (const [index, item] of items.slice(0, fault?.item).entries()) {
      const found = this.found.get(item);
      const stored = found?.stored ?? fresh.get(index);
      if (stored) this.file.add(stored);
      if (!found || item.kind !== "reused") continue;
      if (reused.length === 0) this.bytes.add(batch.bytes);
      const own = this.pending.since(this.mergedBytes).subarray(0, item.size);
      this.mergedBytes += item.size;
      const { decided, bytes } = place(found.result, own, this.bytes.length, this.options.policy.revision);
      decided.at = [index];
      decided.document ??= decided.verdict.facts;
      reused.push(decided as Decided);
      this.bytes.add(bytes);
    }
    if (reused.length === 0) return batch;
    // A pool reads up to 32 batches ahead, and dropping after each batch would move every byte that often.
    if (this.mergedBytes >= this.pending.length / 4) {
      this.pending.dropFirst(this.mergedBytes);
      this.mergedBytes = 0;
    }
    return { decided: [...batch.decided, ...reused].sort((a, b) => a.at[0] - b.at[0]), bytes: this.bytes.take() };
  }
}

/** Moves a result's ranges to `offset` of a batch's bytes, and writes this run's revision into its receipt. */
function place(
  result: PageResult,
  stored: Buffer,
  offset: number,
  revision: number,
): Pick<PackedDocument, "decided" | "bytes"> {
  const { decided, start } = result;
  const { admission, likeness } = decided;
  let bytes = stored;
  if (!admission) return { decided, bytes };
  if (revision !== result.revision) {
    // The admitted line comes first, and none of a document's own keys come after its receipt.
    const at = bytes.lastIndexOf(RECEIPT, admission.line[1] - start - RECEIPT.length) + RECEIPT.length;
    const rest = bytes.subarray(at + String(result.revision).length);
    bytes = Buffer.concat([bytes.subarray(0, at), Buffer.from(String(revision)), rest]);
  }
  const shift = offset - start + bytes.length - stored.length;
  admission.line = [offset, admission.line[1] + shift];
  for (const range of [admission.entry, ...(likeness ? [likeness.signature, likeness.shingles] : [])]) {
    range[0] += shift;
    range[1] += shift;
  }
  return { decided, bytes };
}
