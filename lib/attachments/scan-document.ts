import { dataUris } from "../core/attachments/data-uris.ts";
import { fileLinks } from "../core/attachments/links.ts";
import type { ScannedAttachment } from "../core/attachments/types.ts";
import type { Document } from "../core/document.ts";
import { postsOf } from "../core/gate/fields.ts";
import { keyedLines, mapStrings } from "../core/json-strings.ts";
import type { AttachmentScanner } from "./attachment-scanner.ts";
import type { Attachment, LinkResolver } from "./attachment.ts";
import { MAX_ATTACHMENTS_IN_A_DOCUMENT } from "./limits.ts";

const DROPPED_MARKER = "attachment-dropped";

interface Found extends Attachment {
  field: string;
  /** A data URI's payload. */
  base64?: string;
}

function inlineAttachments(text: string, field: string): Found[] {
  return dataUris(text).map(({ base64 }, index) => {
    return { name: `data URI ${index + 1} in ${field}`, field, base64, bytes: () => Buffer.from(base64, "base64") };
  });
}

function findAttachments(document: Document, resolveLink?: LinkResolver): Found[] {
  const fields = [...postsOf(document), { at: "metadata", text: keyedLines(document.metadata) }];
  const linked = resolveLink ? fileLinks(document.text).map((link) => resolveLink(link)) : [];
  const names = new Set(linked.map(({ name }) => name));
  const unlinked = resolveLink?.attached?.filter(({ name }) => !names.has(name)) ?? [];
  const files = [...linked, ...unlinked].map((file) => ({ ...file, field: "text" }));
  return [...files, ...fields.flatMap(({ at, text }) => inlineAttachments(text, at))];
}

export function hasAttachments(document: Document, resolveLink?: LinkResolver, embedded: Attachment[] = []): boolean {
  return embedded.length > 0 || findAttachments(document, resolveLink).length > 0;
}

function withoutDataUris(document: Document, payloads: Set<string>): Document {
  const strip = (text: string): string => {
    let [kept, from] = ["", 0];
    for (const { start, end } of dataUris(text).filter(({ base64 }) => payloads.has(base64))) {
      kept += text.slice(from, start) + DROPPED_MARKER;
      from = end;
    }
    return kept + text.slice(from);
  };
  const { title, text, metadata, posts } = document;
  return {
    ...document,
    text: strip(text),
    metadata: mapStrings(metadata, strip),
    ...(title && { title: strip(title) }),
    ...(posts && { posts: posts.map((post) => ({ ...post, text: strip(post.text) })) }),
  };
}

/**
 * The document with its attachments' findings, and without the data URIs that could not be scanned or hold a secret:
 * a picture cannot be masked, and a held page's text goes to reviewers.
 */
export async function scanAttachments(
  document: Document,
  resolveLink: LinkResolver | undefined,
  scanner: AttachmentScanner,
  embedded: Attachment[] = [],
): Promise<Document> {
  const attachments: ScannedAttachment[] = [];
  const dropped = new Set<string>();
  const inside = embedded.map((attachment): Found => ({ ...attachment, field: "text" }));
  for (const found of [...inside, ...findAttachments(document, resolveLink)]) {
    const isOverLimit = attachments.length >= MAX_ATTACHMENTS_IN_A_DOCUMENT;
    const scan = isOverLimit ? { findings: [], dropped: "over_limit" as const } : await scanner.scan(found);
    attachments.push({ name: found.name, field: found.field, ...scan });
    if (found.base64 && (scan.dropped || scan.findings.length > 0)) dropped.add(found.base64);
  }
  if (attachments.length === 0) return document;
  return { ...(dropped.size > 0 ? withoutDataUris(document, dropped) : document), attachments };
}
