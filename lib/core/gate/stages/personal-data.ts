import { withoutUnopenedFiles } from "../../attachments/embedded-files.ts";
import { attachmentFindings } from "../../attachments/findings.ts";
import type { Document } from "../../document.ts";
import { mapStrings } from "../../json-strings.ts";
import { describeCounts } from "../../personal/counts.ts";
import { createPersonalScanner, withPersonalData } from "../../personal/create-personal-scanner.ts";
import { maskChunkLabels, maskChunkTexts } from "../../personal/mask-chunks.ts";
import { findJoined, maskJoined } from "../../personal/mask-joined.ts";
import type { PersonalScan } from "../../personal/personal-scan.ts";
import { personalSettings } from "../../personal/settings.ts";
import { personalMarker } from "../../personal/types.ts";
import { compileGlob } from "../../policy/globs.ts";
import { applyEdits, editChunks } from "../../trust/sanitizer/edits.ts";
import { type Author, isTrusted, type ProjectedPost } from "../../trust/types.ts";
import type { Draft, ScannedDraft, Stage } from "../draft.ts";
import { postsOf, unprojectedPost } from "../fields.ts";
import type { GateOptions } from "../gate-options.ts";
import { excludedBy } from "../membership.ts";
import { isMarkdown, unprintedIn } from "./hidden-text.ts";

/** This stage runs before the row's checks, since a document that they hold has its id and title masked too. */
export function addPersonalScanner({ policy, key }: GateOptions): Stage<Draft> {
  const result = { personalScanner: createPersonalScanner(policy, key) };
  return () => result;
}

/** Puts a masked copy in the document's place, after the secret scan has read the original. No later stage sees a value. */
export function maskPersonalData(): Stage {
  return (draft) => {
    const { document: given, scan, findings, chunks: unmasked, personalScanner, hasUnopenedFiles } = draft;
    const document = hasUnopenedFiles ? withoutUnopenedFiles(given) : given;
    const personal = personalScanner?.scanDocument(document, scan);
    if (!personal) return undefined;
    const page =
      isMarkdown(document) && !unmasked ? maskAcrossComments(scan.mask(document.text), draft, personal) : undefined;
    // An attachment's name is output only with a finding.
    const attached = attachmentFindings(document.attachments, scan).length;
    if (personal.isEmpty && attached === 0) return { personal };

    const { mask } = withPersonalData(scan, personal);
    const { title, url, text, metadata, posts, hidden, attachments } = document;
    const chunks = unmasked && maskChunkLabels(maskChunkTexts(unmasked, personal), scan, personal);
    const isInChunks = chunks && text === joined(document);
    const masked: Document = {
      ...document,
      title: title && mask(title),
      url: url && mask(url),
      text: isInChunks ? joined({ chunks }) : mask(page ?? text),
      metadata: mapStrings(metadata, (label) => personal.maskLabel(scan.mask(label))),
      posts: posts?.map((post) => ({ ...post, text: mask(post.text) })),
      chunks,
      hidden: hidden?.map((passage) => ({ ...passage, text: mask(passage.text) })),
      attachments: attachments?.map((file) => (file.findings.length > 0 ? { ...file, name: mask(file.name) } : file)),
    };
    return {
      personal,
      document: masked,
      posts: postsOf(masked).map(({ at, text }) => unprojectedPost(scan.mask(at), text)),
      chunks,
      findings: [...findings.slice(0, findings.length - attached), ...attachmentFindings(masked.attachments, scan)],
    };
  };
}

/** People see only the masked id, so a pattern that they write for it must hold too. */
export function excludeByMaskedId(): Stage {
  return ({ document, row, scan, personal }) => {
    if (!row?.exclude || !personal || personal.isEmpty) return undefined;
    const id = personal.maskId(scan.mask(document.id));
    const glob = id !== document.id && row.exclude.find((one) => compileGlob(one)(id));
    return glob ? { hold: excludedBy(glob) } : undefined;
  };
}

/** Masks values that a comment splits. This runs first, since one piece can pass for a value of another kind. */
function maskAcrossComments(raw: string, draft: Draft, personal: PersonalScan): string {
  const edits = unprintedIn(raw, draft);
  if (edits.length === 0) return raw;
  const post = { ...unprojectedPost("text", raw), projected: applyEdits(raw, edits), edits };
  return maskJoined(post, findJoined(post, personal, false)).raw;
}

function joined({ chunks = [] }: Pick<Document, "chunks">): string {
  return chunks.map(({ text }) => text).join("\n\n");
}

/** Masks what the edits brought to light: values that a removal has joined, and the bylines that projection adds. */
export function maskAfterEdits(): Stage {
  return (draft) => {
    const { document, personal, metadata } = draft;
    if (!personal || (!metadata && draft.posts.every(({ edits }) => edits.length === 0))) return undefined;
    let { chunks } = draft;
    const posts = draft.posts.map((post) => {
      const isOutsiders = document.isTicket === true && !isTrusted(post.authorTrust);
      const masks = findJoined(post, personal, isOutsiders);
      if (post.at === "text" && chunks) chunks = editChunks(chunks, post.projected, masks);
      return maskByline(maskJoined(post, masks), personal, isOutsiders && masksNames(draft));
    });
    if (!metadata) return { posts, chunks, text: undefined };
    chunks &&= maskChunkLabels(chunks, draft.scan, personal);
    return { posts, chunks, text: undefined, metadata: mapStrings(metadata, (label) => personal.maskLabel(label)) };
  };
}

function masksNames({ row }: ScannedDraft): boolean {
  return personalSettings(row).ticket.name !== "keep";
}

/** A customer's username can be any form of their name, so all of it is masked. */
function maskByline(post: ProjectedPost, personal: PersonalScan, hidesLogin: boolean): ProjectedPost {
  const maskLogin = (login: string | undefined): string | undefined =>
    login && (hidesLogin ? personalMarker("name") : personal.mask(login));
  const maskAuthor = (author: Author | undefined): Author | undefined => {
    if (!author) return undefined;
    const { id, login } = author;
    return { ...author, login: maskLogin(login), id: typeof id === "string" ? personal.mask(id) : id };
  };
  return { ...post, login: maskLogin(post.login), author: maskAuthor(post.author), editor: maskAuthor(post.editor) };
}

export function holdPersonalData(): Stage {
  return ({ personal, document }) => {
    // The id and the markers are masked only in the verdict.
    if (personal && !personal.isEmpty) for (const text of [document.id, ...document.markers]) personal.find(text);
    const held = personal?.heldCounts();
    return (
      held && { hold: { reason: "personal_data", detail: `this page holds personal data (${describeCounts(held)})` } }
    );
  };
}
