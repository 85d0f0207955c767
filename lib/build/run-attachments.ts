import { AttachmentScanner } from "../attachments/attachment-scanner.ts";
import { hasAttachments, scanAttachments } from "../attachments/scan-document.ts";
import type { Document } from "../core/document.ts";
import type { GateOptions } from "../core/gate/create-gate.ts";
import { createMembership, type Membership } from "../core/gate/membership.ts";
import type { DocumentReading } from "../sources/reader.ts";

/** A run's step between reading and deciding, which is the only one that opens attachments. */
export class RunAttachments {
  private readonly membership: Membership;
  private readonly scanner: AttachmentScanner;

  constructor({ policy, today, key, reuse }: GateOptions & { reuse?: boolean }) {
    this.membership = createMembership(policy, today);
    this.scanner = new AttachmentScanner({ key, rules: policy.secret_rules, today, caches: reuse });
  }

  /** Whether a document has attachments to scan. If a check that needs no text holds it, they are not opened. */
  areIn({ document, resolveLink, embedded }: DocumentReading): boolean {
    return hasAttachments(document, resolveLink, embedded) && !this.membership(document);
  }

  scan({ document, resolveLink, embedded }: DocumentReading): Promise<Document> {
    return scanAttachments(document, resolveLink, this.scanner, embedded);
  }

  close(): Promise<void> {
    return this.scanner.close();
  }
}
