import { attachmentFindings } from "../attachments/findings.ts";
import type { Chunk, Document, DocumentFacts } from "../document.ts";
import { sha256 } from "../key.ts";
import type { SourceRow } from "../policy/schema.ts";
import type { Finding, Scan, Scanner } from "../secrets/types.ts";
import type { Projector } from "../trust/project-posts.ts";
import { threadMarkdown } from "../trust/thread-markdown.ts";
import { isTrusted, type LegacyCause, type ProjectedPost } from "../trust/types.ts";
import { allFields, identityFields, maskedFacts, postsOf } from "./fields.ts";
import { mapStrings } from "../json-strings.ts";
import type { Hold, Reason } from "./reasons.ts";
import type { AdmittedDocument, Disclosure, Verdict } from "./verdict.ts";

export interface Tools {
  scanner: Scanner;
  projector: Projector;
  revision: number;
}

type Content = Pick<AdmittedDocument, "title" | "url" | "text" | "metadata" | "chunks">;

const UNDISCLOSED: Reason[] = ["source_not_reviewed", "source_refused", "excluded"];

/** Whether a document is held in such a way that nothing but its id is looked at. */
export function isUndisclosed({ status }: DocumentFacts, hold: Hold | undefined): boolean {
  return !!hold && (UNDISCLOSED.includes(hold.reason) || status === "restricted" || status === "deleted");
}

/** For a document that failed the source, status or condition check. It has no findings: it would not have entered. */
export function heldVerdict(document: Document, hold: Hold, row: SourceRow | undefined, { scanner }: Tools): Verdict {
  if (isUndisclosed(document, hold)) {
    const facts = maskedFacts({ ...document, markers: [] }, scanner.scan(identityFields(document)));
    return { facts, hold, findings: [], disclosure: {} };
  }
  const scan = scanner.scan(allFields(document));
  const disclosure = { ...labels(document, scan), ...(row?.review_text && { posts: maskedPosts(document, scan) }) };
  const masked = { ...hold, detail: scan.mask(hold.detail) };
  return { facts: maskedFacts(document, scan), hold: masked, findings: [], disclosure };
}

/** For a document of our own, which enters as it is or not at all. */
export function plainVerdict(document: Document, { scanner, revision }: Tools): Verdict {
  const scan = scanner.scan(allFields(document));
  const facts = maskedFacts(document, scan);
  const findings = [...maskedFindings(document, scan), ...attachmentFindings(document.attachments, scan)];
  const disclosure = labels(document, scan);
  const hold = secretHold(findings);
  if (hold) return { facts, hold, findings, disclosure: { ...disclosure, posts: maskedPosts(document, scan) } };
  const { title = null, url = null, text, metadata, chunks } = document;
  return {
    facts,
    findings,
    disclosure,
    admitted: admit(facts, { title, url, text, metadata, ...(chunks && { chunks }) }, revision),
  };
}

/** For a thread, or a document of a public source. A secret that a stranger could have written never holds it. */
export function projectedVerdict(document: Document, row: SourceRow, tools: Tools): Verdict {
  const { scanner, projector, revision } = tools;
  const isThread = document.posts !== undefined;
  const scan = scanner.scan(allFields(document));
  const projection = projector.project(postsOf(document), { scan, row, unit: isThread ? "post" : "paragraph" });
  const { posts, authorTrust, contentTrust } = projection;
  const facts = maskedFacts(document, scan);
  const findings = [
    ...maskedFindings(document, scan),
    ...projection.findings,
    ...attachmentFindings(document.attachments, scan),
  ];
  const titlePost = posts.find(({ at }) => at === "title");
  const shown = { ...labels(document, scan), ...(titlePost && { title: titlePost.raw }) };
  const disclosure = { ...shown, posts, signals: contentTrust.signals };

  const ours = ownFields(posts, isThread);
  const ourAttachments = document.attachments?.filter(({ field }) => ours.has(field));
  for (const { at } of attachmentFindings(ourAttachments, scan)) ours.add(at);
  const hold = secretHold(findings.filter(({ at }) => ours.has(at)));
  if (hold) return { facts, hold, findings, disclosure };

  // Otherwise a stranger could rename a thread, and so remove it, by posting its repository's name as a password.
  if (isThread) Object.assign(facts, { id: document.id, source: document.source });
  const url = disclosure.url ?? null;
  const content = {
    title: titlePost?.projected ?? null,
    url,
    text: isThread ? threadMarkdown(posts) : (posts.at(-1)?.projected ?? ""),
    metadata: mapStrings(document.metadata, (text) => (text === url ? text : projector.projectText(text, scan))),
  };
  const chunks = projectedChunks(document.chunks, content.text, (text) => projector.projectText(text, scan));
  return {
    facts,
    findings,
    disclosure,
    admitted: { ...admit(facts, { ...content, ...chunks }, revision), authorTrust, contentTrust },
  };
}

/** A chunk seen alone can keep what the whole lost, such as the end of a hidden comment. Then none is given. */
function projectedChunks(
  chunks: Chunk[] | undefined,
  whole: string,
  project: (text: string) => string,
): Pick<Content, "chunks"> {
  const projected = chunks?.map(({ id, text, metadata }) => ({
    id: id && project(id),
    text: project(text),
    metadata: mapStrings(metadata, project),
  }));
  let position = 0;
  return projected?.every(({ text }) => (position = whole.indexOf(text, position)) >= 0) ? { chunks: projected } : {};
}

/** For a mirrored thread: as it stands if its receipt holds, and otherwise projected whole, whatever it claims. */
export function mirroredVerdict(
  document: Document,
  fault: LegacyCause | undefined,
  row: SourceRow,
  tools: Tools,
): Verdict {
  const { receipt, authorTrust, contentTrust, ...metadata } = document.metadata;
  const unclaimed = { ...document, metadata };
  if (!fault) {
    const verdict = plainVerdict(unclaimed, tools);
    if (verdict.admitted) {
      const trust = { authorTrust, contentTrust } as unknown as Pick<AdmittedDocument, "authorTrust" | "contentTrust">;
      return {
        ...verdict,
        admitted: { ...verdict.admitted, ...trust },
        disclosure: { ...verdict.disclosure, mirror: "verified" },
      };
    }
  }
  const verdict = projectedVerdict(unclaimed, row, tools);
  return { ...verdict, disclosure: { ...verdict.disclosure, mirror: fault ?? "secret" } };
}

export function contentHashOf(text: string): string {
  return `sha256:${sha256(text)}`;
}

function admit({ id, source }: DocumentFacts, content: Content, revision: number): AdmittedDocument {
  const receipt = { policy_revision: revision, content_hash: contentHashOf(content.text) };
  return { id, source_space: source, ...content, receipt };
}

/** The fields of a projected document that no stranger could have written. */
export function ownFields(posts: Pick<ProjectedPost, "at" | "authorTrust">[], isThread: boolean): Set<string> {
  const trusted = posts.filter((post) => isTrusted(post.authorTrust)).map(({ at }) => at);
  return new Set(["id", "source", "url", ...(isThread ? ["markers"] : []), ...trusted]);
}

export function secretHold(findings: Finding[]): Hold | undefined {
  const sure = findings.find(({ confidence }) => confidence === "high");
  const finding = sure ?? findings[0];
  if (!finding) return undefined;
  const place = `${finding.rule}, at line ${finding.line} of ${finding.at}`;
  return sure
    ? { reason: "secret_detected", detail: `this page holds a secret (${place})` }
    : { reason: "secret_suspected", detail: `this page may hold a secret (${place})` };
}

/** A conversion's raw markup repeats the text, so there only the values that the text lacks are findings. */
function maskedFindings({ unseen = [] }: Document, scan: Scan): Finding[] {
  const dropped = new Set(unseen.map(({ at }) => at));
  const seen = new Set(
    scan.findings.filter(({ at }) => !dropped.has(at)).map(({ fingerprint, confidence }) => fingerprint + confidence),
  );
  return scan.findings
    .filter(({ at, fingerprint, confidence }) => !dropped.has(at) || !seen.has(fingerprint + confidence))
    .map((finding) => ({ ...finding, at: scan.mask(finding.at) }));
}

function labels({ title, url }: Document, scan: Scan): Disclosure {
  const disclosure: Disclosure = {};
  if (title !== undefined) disclosure.title = scan.mask(title);
  if (url !== undefined) disclosure.url = scan.mask(url);
  return disclosure;
}

/** The text of a held document, for a reviewer. Nothing was projected, so both sides are the same. */
export function maskedPosts(document: Document, scan: Scan): ProjectedPost[] {
  return postsOf(document).map(({ at, text }) => unprojectedPost(scan.mask(at), scan.mask(text)));
}

export function unprojectedPost(at: string, raw: string): ProjectedPost {
  return { at, authorTrust: "unclassified", raw, projected: raw, edits: [] };
}
