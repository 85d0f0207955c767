// The process that `openFiles` starts. It reads a request as JSON, and prints the scanned documents as its last line.
import { json } from "node:stream/consumers";
import type { Day } from "../core/dates.ts";
import type { Document } from "../core/document.ts";
import { workspaceKey } from "../core/key.ts";
import type { SecretRule } from "../core/policy/schema.ts";
import { AttachmentScanner } from "./attachment-scanner.ts";
import { scanAttachments } from "./scan-document.ts";

export interface OpenRequest {
  documents: Document[];
  /** The workspace's key. */
  secret: string;
  rules: SecretRule[];
  today: Day;
}

const { documents, secret, rules, today } = (await json(process.stdin)) as OpenRequest;
// Nothing of a batch is stored, not even its findings.
const scanner = new AttachmentScanner({ key: workspaceKey(secret), rules, today, caches: false });
const scanned: Document[] = [];
for (const document of documents) scanned.push(await scanAttachments(document, undefined, scanner));
await scanner.close();
process.stdout.write(`\n${JSON.stringify(scanned)}`, () => process.exit());
