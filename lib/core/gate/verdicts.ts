import { withoutUnopenedFiles } from "../attachments/embedded-files.ts";
import { type Document, type DocumentFacts, MEMBERS_DATA } from "../document.ts";
import { notReadIn } from "../documents/not-read.ts";
import { sha256 } from "../key.ts";
import { withPersonalData } from "../personal/create-personal-scanner.ts";
import type { PersonalScan } from "../personal/personal-scan.ts";
import type { Policy, SourceRow } from "../policy/schema.ts";
import { templateLink } from "../policy/url-template.ts";
import type { Scan } from "../secrets/types.ts";
import { countFlaggedPosts } from "../trust/post-counts.ts";
import { isTrusted, type ProjectedPost } from "../trust/types.ts";
import { type Draft, textOf } from "./draft.ts";
import { allFields, identityFields, maskedFacts, postsOf, unprojectedPost } from "./fields.ts";
import { type Hold, isDeniedSource, type Reason } from "./reasons.ts";
import type { AdmittedDocument, Disclosure, Verdict } from "./verdict.ts";

const UNDISCLOSED: Reason[] = ["source_not_reviewed", "source_refused", "excluded", "denied_marker"];

/** Whether a document is held in such a way that nothing but its id leaves the gate. */
export function isUndisclosed({ status }: DocumentFacts, hold: Hold | undefined): boolean {
  return !!hold && (UNDISCLOSED.includes(hold.reason) || status === "restricted" || status === "deleted");
}

/** Builds the verdict from a finished draft. The admitted text and the disclosure come from the same posts. */
export function toVerdict(draft: Draft, { revision }: Policy): Verdict {
  const { document, scan, personal, findings, hold, hygiene, strippedBlocks, isStrangersThread } = draft;
  if (!scan || hold?.reason === "excluded") return heldByRow(draft, hold as Hold);
  const facts = maskedFacts(document, scan);
  // A thread's id and source are not masked for secrets. Otherwise a stranger could rename the thread, and so remove
  // it, by posting its repository's name as a password.
  if (document.posts && hygiene) Object.assign(facts, { id: document.id, source: document.source });
  Object.assign(facts, withoutPersonalData(facts, personal));
  const disclosure = disclosureOf(draft, facts.id, personal ? withPersonalData(scan, personal) : scan);
  const personalData = personal?.counts();
  if (personalData) disclosure.posts = draft.posts;
  const verdict: Verdict = hold
    ? { facts, hold, findings, disclosure }
    : { facts, findings, disclosure, admitted: admit(draft, facts, disclosure, revision) };
  if (personalData) verdict.personalData = personalData;
  if (personalData && personal?.erased().length) verdict.erased = personal.erased();
  if (hygiene) verdict.hygiene = hygiene;
  if (hygiene && strippedBlocks) verdict.strippedBlocks = strippedBlocks;
  if (isStrangersThread) verdict.isStrangersThread = true;
  if (!verdict.admitted) return verdict;
  const postCounts = draft.trust && countFlaggedPosts(draft.trust.contentTrust);
  if (postCounts) verdict.postCounts = postCounts;
  if (draft.hadHiddenText) verdict.hadHiddenText = true;
  if (draft.matchedPlaces) verdict.matchedPlaces = draft.matchedPlaces;
  // Only a converter writes such a marker. In a stranger's text it would be a way to put words into the report.
  const notRead = draft.trust ? [] : notReadIn(verdict.admitted.text);
  return notRead.length > 0 ? Object.assign(verdict, { notRead }) : verdict;
}

/** The source's name is not masked, since it comes from the policy. */
function withoutPersonalData(facts: DocumentFacts, personal: PersonalScan | undefined): DocumentFacts {
  if (!personal || personal.isEmpty) return facts;
  return { ...facts, id: personal.maskId(facts.id), markers: facts.markers.map((marker) => personal.mask(marker)) };
}

function admit(draft: Draft, facts: DocumentFacts, { url }: Disclosure, revision: number): AdmittedDocument {
  const { document, posts, metadata = document.metadata, chunks, trust } = draft;
  const text = textOf(draft);
  return {
    id: facts.id,
    source_space: facts.source,
    title: posts.find(({ at }) => at === "title")?.projected ?? null,
    url: url ?? null,
    text,
    metadata,
    ...(chunks && { chunks }),
    receipt: { policy_revision: revision, content_hash: contentHashOf(text) },
    ...trust,
  };
}

/** Text is disclosed if a reviewer has something to see: it was projected, edited or held. */
function disclosureOf({ document, row, posts, trust, mirror, hold }: Draft, shownId: string, scan: Scan): Disclosure {
  const disclosure = labels(document, shownId, row, scan);
  const isProjected = trust && mirror !== "verified";
  if (isProjected || hold || posts.some(({ edits }) => edits.length > 0)) disclosure.posts = posts;
  if (isProjected) {
    const title = posts.find(({ at }) => at === "title");
    if (title) disclosure.title = title.raw;
    disclosure.signals = trust.contentTrust.signals;
  }
  if (mirror) disclosure.mirror = mirror;
  return disclosure;
}

/** A document that its row keeps out is scanned only to be masked. It has no findings: it would not have entered. */
function heldByRow(draft: Draft, hold: Hold): Verdict {
  const { document, row, scanner, personalScanner } = draft;
  if (isUndisclosed(document, hold)) {
    const secrets = scanner.scan(identityFields(document));
    const facts = maskedFacts({ ...document, markers: [], metadata: {} }, secrets);
    const { isTicket, people } = document;
    // The text is scanned too, since only it may show that a number in the id is personal data. That is skipped for a
    // denied source, which can have millions of documents.
    const read = isDeniedSource(hold.reason) ? { ...facts, isTicket, people, text: "", metadata: {} } : document;
    const personal = draft.personal ?? personalScanner?.scanDocument(read, { ...secrets, lacksBase64: false });
    return { facts: withoutPersonalData(facts, personal), hold, findings: [], disclosure: {} };
  }
  const secrets = scanner.scan(allFields(document));
  const personal = personalScanner?.scanDocument(document, secrets);
  const scan = personal ? withPersonalData(secrets, personal) : secrets;
  const posts = row?.review_text && maskedPosts(withoutUnopenedFiles(document), scan);
  const facts = withoutPersonalData(maskedFacts(document, secrets), personal);
  const disclosure = { ...labels(document, facts.id, row, scan), ...(posts && { posts }) };
  const masked = { ...hold, detail: scan.mask(hold.detail) };
  return { facts, hold: masked, findings: [], disclosure };
}

function labels(
  { id, title, url, derivedUrl }: Document,
  shownId: string,
  row: SourceRow | undefined,
  scan: Scan,
): Disclosure {
  const disclosure: Disclosure = {};
  if (title !== undefined) disclosure.title = scan.mask(title);
  // An id with a masked value in it would give a link that leads nowhere, or that tells what was masked.
  const built = templateLink(row?.url_template, id) ?? derivedUrl;
  const isUsable = built !== undefined && shownId === id && scan.mask(id) === id;
  const link = isUsable && !url?.trim() ? built : url;
  if (link !== undefined) disclosure.url = scan.mask(link);
  return disclosure;
}

/** A document's masked text before any edit, so `raw` and `projected` are equal. */
export function maskedPosts(document: Document, scan: Scan): ProjectedPost[] {
  return postsOf(document).map(({ at, text }) => unprojectedPost(scan.mask(at), scan.mask(text)));
}

export function contentHashOf(text: string): string {
  return `sha256:${sha256(text)}`;
}

/** The fields of a projected document that no stranger could have written. */
export function ownFields(posts: Pick<ProjectedPost, "at" | "authorTrust">[], isThread: boolean): Set<string> {
  const trusted = posts.filter((post) => isTrusted(post.authorTrust)).map(({ at }) => at);
  return new Set(["id", "source", "url", ...(isThread ? ["markers", MEMBERS_DATA] : []), ...trusted]);
}
