// The process that `openFiles` starts. It reads a request as JSON, and prints the scanned documents as its last line.
import { json } from "node:stream/consumers";
import type { Day } from "../core/dates.ts";
import type { Document } from "../core/document.ts";
import { workspaceKey } from "../core/key.ts";
import type { SecretRule } from "../core/policy/schema.ts";
import { createScanner } from "../core/secrets/create-scanner.ts";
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
const key = workspaceKey(secret);
// Nothing of a batch is stored, not even its findings.
const scanner = new AttachmentScanner(() => createScanner({ key, rules, today }), key, rules, { caches: false });
const scanned: Document[] = [];
for (const document of documents) scanned.push(await scanAttachments(document, undefined, scanner));
await scanner.close();
process.stdout.write(`\n${JSON.stringify(scanned)}`, () => process.exit());
