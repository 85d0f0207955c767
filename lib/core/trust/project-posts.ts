import { keptValuesOf } from "../personal/kept-values.ts";
import type { Policy, SourceRow } from "../policy/schema.ts";
import type { Finding, Scan, Scanner } from "../secrets/types.ts";
import { systemOf } from "./accounts.ts";
import { createClassifier, type RowTrust } from "./classify.ts";
import { maskedAuthor } from "./masked-author.ts";
import { isQuarantine } from "./sanitizer/markers.ts";
import { createSanitizer, type Sanitized } from "./sanitizer/sanitize.ts";
import { findSignals, quotedPayloadSignal } from "./signals.ts";
import {
  type ContentTrust,
  isTrusted,
  type Post,
  type ProjectedPost,
  type Projection,
  type Signal,
  type TextEdit,
} from "./types.ts";
import { createCauseFinder, type DocumentName, type WithholdingPolicy } from "./withheld-posts.ts";
import { withhold, type WithheldUnit, toWithheldPost, withoutSignalMarkers } from "./withhold.ts";

export interface ProjectOptions {
  /** The scan of the document that the posts are from, with each post as a field. */
  scan: Scan;
  row?: RowTrust & Pick<SourceRow, "keep_personal_data" | "on_signal">;
  unit: WithheldUnit;
  /** The source and id of their document, by which `withheld_posts` names them. A masked id is a second name. */
  names?: DocumentName[];
  /** Posts to withhold for a cause that their text does not show. */
  withheld?: ContentTrust["withheld"];
  /** The thread's address as its source gives it. A link to a thread of the same repository becomes `#12`. */
  threadUrl?: string;
  /** Whether GitHub renders the texts, titles aside. Without it, each post's author tells. */
  isMarkdown?: boolean;
}

export interface Projector {
  /** `findings` are those beyond the scan's: secrets that came together only once hidden text was removed. */
  project(posts: Post[], options: ProjectOptions): Projection & { findings: Finding[] };
  /** Projects a string that is no post, such as a value in metadata, as untrusted. */
  projectText(text: string, scan: Scan, row?: ProjectOptions["row"], isMarkdown?: boolean): string;
}

type Untrusted = Sanitized & { raw: string; findings: Finding[] };

const MAX_CACHED_LOGINS = 10_000;
const TIMESTAMP = /^\d{4}-\d\d-\d\d(?:T[\d:.+-]{5,24}Z?)?$/;

export function createProjector(
  policy: Pick<Policy, "roster" | "denylist" | "allowed_links"> & WithholdingPolicy,
  scanner: Scanner,
): Projector {
  const classify = createClassifier(policy.roster);
  const sanitizeMarkdown = createSanitizer(policy);
  const sanitizePlain = createSanitizer(policy, { isMarkdown: false });
  const findCauses = createCauseFinder(policy);

  const logins = new Map<string, string>();

  /** Cached, since the same few people write most posts. */
  function projectLogin(login: string): string {
    const known = logins.get(login);
    if (known !== undefined) return known;
    const { projected } = sanitizePlain(login);
    if (logins.size < MAX_CACHED_LOGINS) logins.set(login, projected);
    return projected;
  }

  function projectUntrusted(post: Post, hasSecret: boolean, options: ProjectOptions): Untrusted {
    const { at, text } = post;
    const sanitize = isShownAsMarkdown(post, options.isMarkdown) ? sanitizeMarkdown : sanitizePlain;
    const { scan, row, unit, threadUrl } = options;
    const kept = row?.keep_personal_data;
    const isKept = kept && ((address: string): boolean => keptValuesOf(kept).hasLink(address));
    const raw = scan.mask(text);
    const sanitized = sanitize(raw, hasSecret ? withhold(raw, unit) : [], isKept, threadUrl);
    const { projected, edits, payloads } = sanitized;
    if (!edits.some((edit) => joinsText(raw, edit))) return { raw, projected, edits, payloads, findings: [] };
    // A removal may have joined the halves of a secret. They stand in `raw` too, so the joined text takes its place.
    const rescan = scanner.scan([{ at: scan.mask(at), text: sanitized.projected }], scan.waived);
    const masked = scan.mask(rescan.mask(sanitized.projected));
    if (masked === sanitized.projected) return { raw, ...sanitized, findings: [] };
    return { raw: masked, ...sanitize(masked, withhold(masked, unit), isKept, threadUrl), findings: rescan.findings };
  }

  function project(posts: Post[], options: ProjectOptions): ReturnType<Projector["project"]> {
    const { scan, row } = options;
    const withSecret = scan.findings.length > 0 ? new Set(scan.findings.map(({ at }) => at)) : undefined;
    // Payloads are hashed only once a trusted post follows them.
    const unlisted: string[] = [];
    let quarantinedSoFar: Set<string> | undefined;
    const findings: Finding[] = [];
    const signals: Signal[] = [];

    function trustedTexts(at: string, post: Post): Pick<ProjectedPost, "raw" | "projected" | "edits"> {
      const raw = scan.mask(post.text);
      for (const payload of unlisted.splice(0)) (quarantinedSoFar ??= new Set()).add(payload);
      const repeats = quarantinedSoFar && sanitizePlain(raw).payloads.some((one) => quarantinedSoFar?.has(one));
      if (repeats) signals.push(quotedPayloadSignal(at));
      return { raw, projected: raw, edits: [] };
    }

    function untrustedTexts(at: string, post: Post): Pick<ProjectedPost, "raw" | "projected" | "edits"> {
      const texts = projectUntrusted(post, withSecret?.has(post.at) ?? false, options);
      for (const payload of texts.payloads) unlisted.push(payload);
      for (const finding of texts.findings) findings.push(finding);
      for (const signal of findSignals(at, withoutSignalMarkers(texts.raw))) signals.push(signal);
      return texts;
    }

    const projected = posts.map((post): ProjectedPost => {
      const authorTrust = classify(post, row);
      const trusted = isTrusted(authorTrust);
      const at = scan.mask(post.at);
      const login = post.author?.login && scan.mask(post.author.login);
      const { raw, projected, edits } = trusted ? trustedTexts(at, post) : untrustedTexts(at, post);
      return {
        at,
        login: login && !trusted ? projectLogin(login) : login,
        author: post.author && maskedAuthor(post.author, scan, trusted),
        editor: post.editor && maskedAuthor(post.editor, scan, trusted),
        createdAt: post.createdAt && TIMESTAMP.exec(post.createdAt)?.[0],
        authorTrust,
        raw,
        projected,
        edits,
      };
    });
    // Withholding comes last, so that a withheld post keeps its signals, and a later quote of its links is flagged.
    const causes = findCauses({ posts, projected, signals, row, names: options.names, known: options.withheld });
    const withheld: ContentTrust["withheld"] = [];
    for (const [index, cause] of causes.entries()) {
      const post = projected[index];
      if (!cause || !post?.raw) continue;
      projected[index] = toWithheldPost(post, cause);
      withheld.push({ at: post.at, cause });
    }
    const quarantined = projected.reduce((sum, { edits }) => sum + edits.filter(isQuarantine).length, 0);
    return {
      posts: projected,
      authorTrust: projected.find(({ at }) => at === "body")?.authorTrust ?? "unclassified",
      contentTrust: { projected: true, quarantined, signals, ...(withheld.length > 0 && { withheld }) },
      findings,
    };
  }

  return {
    project,
    projectText: (text, scan, row, isMarkdown) =>
      projectUntrusted({ at: "text", text }, false, { scan, row, unit: "post", isMarkdown }).projected,
  };
}

/** Titles, strings outside a post, and posts in other systems than GitHub are shown with their markup. */
function isShownAsMarkdown({ at, author, editor }: Post, isKnown?: boolean): boolean {
  return at !== "title" && (isKnown ?? (at !== "text" && systemOf(author ?? editor ?? {}) === "github"));
}

/** A link's opening bracket after a space or a parenthesis, the commonest removal, joins nothing. */
function joinsText(text: string, { kind, start, replacement }: TextEdit): boolean {
  return replacement === "" && (kind !== "link" || /[^\s(]/.test(text.charAt(start - 1)));
}
