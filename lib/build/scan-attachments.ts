import type { AttachmentOptions, AttachmentScanner } from "../attachments/attachment-scanner.ts";
import type { Attachment } from "../attachments/attachment.ts";
import { readAttachedFile } from "../attachments/local-files.ts";
import { dataUris } from "../core/attachments/data-uris.ts";
import type { AttachmentScan, DropCause } from "../core/attachments/types.ts";
import { countLineEnds, type TextPiece } from "./read-pieces.ts";
import type { ScannedFile } from "./scanned-file.ts";

const PROBLEMS: Record<DropCause, string> = {
  missing: "is missing",
  outside_input: "is outside the input folder",
  unsupported: "is, or holds something, of a kind that is not read",
  unreadable: "is damaged, encrypted or cannot be opened",
  over_limit: "is over a limit on attachments",
  timed_out: "took too long to scan",
};

/** Whether a data URI's bytes are plain text, which the scan of the surrounding text has already decoded and read. */
function isPlainText(bytes: Buffer): boolean {
  return /^[ -~\t\r\n]*$/.test(bytes.toString("latin1")) && !bytes.includes("%PDF-") && !bytes.includes(";base64,");
}

/** What `scan` does with image, PDF and office files, and with the data URIs in a text. */
export class ScanAttachments {
  private attachments?: AttachmentScanner;

  constructor(private readonly options: AttachmentOptions) {}

  static areIn({ isAttachment, text }: TextPiece): boolean {
    return isAttachment ?? text.includes(";base64,");
  }

  async addTo(file: ScannedFile, { isAttachment, path, text, linesBefore }: TextPiece): Promise<void> {
    if (isAttachment) {
      const { findings, dropped } = await this.scan({ name: path, bytes: () => readAttachedFile(path) });
      for (const { at, ...finding } of findings) file.findings.push(finding);
      if (dropped) file.failed = PROBLEMS[dropped];
    }
    let [line, from] = [linesBefore + 1, 0];
    for (const { start, base64 } of dataUris(text)) {
      line += countLineEnds(text.slice(from, start));
      from = start;
      const bytes = Buffer.from(base64, "base64");
      if (isPlainText(bytes)) continue;
      const { findings, dropped } = await this.scan({ name: path, bytes: () => bytes });
      if (dropped) file.skipped ??= `the data URI on line ${line} ${PROBLEMS[dropped]}`;
      for (const { at, ...finding } of findings) {
        // The text's own scan reads base64 too.
        const isKnown = file.findings.some((known) => known.line === line && known.fingerprint === finding.fingerprint);
        if (!isKnown) file.findings.push({ ...finding, line });
      }
    }
  }

  async close(): Promise<void> {
    await this.attachments?.close();
  }

  private async scan(attachment: Attachment): Promise<AttachmentScan> {
    // Loaded late, so that a scan of text alone starts no slower for it.
    const { AttachmentScanner } = await import("../attachments/attachment-scanner.ts");
    this.attachments ??= new AttachmentScanner(this.options);
    return this.attachments.scan(attachment);
  }
}
