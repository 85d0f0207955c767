import { type LinkFilter, quarantine } from "./addresses.ts";
import { plainView, type MappedText } from "./decoded-view.ts";
import type { RemovalEdit } from "./edits.ts";
import { goFrameEnd } from "./go-frames.ts";
import { type Form, FORMS, isCodeWithAt, MAIL_HOST } from "./link-forms.ts";
import { isLocal } from "./local-addresses.ts";
import type { Passage } from "./passage.ts";
import { isInSpans, matchAt, type Span } from "./spans.ts";

/** Addresses that stand in the text without link markup, in code too, since an agent follows those as well. */
export function findBareLinks(passage: Passage, isAllowed: LinkFilter): RemovalEdit[] {
  const { text, decoded } = passage;
  // Escapes count in prose but not in code or HTML, and either reading can be the link.
  const views = decoded.text === text ? [decoded] : [decoded, plainView(text)];
  const found: RemovalEdit[] = [];
  for (const view of views) {
    const signs = (view === decoded ? passage.decodedLandmarks : passage.landmarks).linkSigns;
    if (!signs) continue;
    const search = { view, passage, isAllowed, found };
    // A link sign inside a link already found is skipped. The sanitizer's next pass finds anything left over.
    const taken: Span[] = [];
    for (const form of FORMS) {
      const own = signs[form.sign];
      if (own.length === 0) continue;
      const links = findForm(form, taken.length > 0 ? own.filter((sign) => !isInSpans(taken, sign)) : own, search);
      if (form === FORMS[0]) for (const link of links) taken.push(link);
    }
  }
  if (found.length < 2) return found;
  // Of the links that start at one offset, the longest counts.
  found.sort((one, other) => one.start - other.start || other.end - one.end);
  return found.filter(({ start }, index) => index === 0 || found[index - 1]?.start !== start);
}

interface Search {
  view: MappedText;
  passage: Passage;
  isAllowed: LinkFilter;
  found: RemovalEdit[];
}

const LIVE_SIGNS = [
  { pattern: /^(?:https?|ftp):\/\//i, sign: "://", replacement: "[://]" },
  { pattern: /^\/\//, sign: "//", replacement: "[//]" },
  { pattern: /^[^/:]+@/, sign: "@", replacement: " @ " },
];

function findForm(form: Form, signs: number[], { view, passage, isAllowed, found }: Search): Span[] {
  const { text } = view;
  const links: Span[] = [];
  const { pattern } = form;
  let from = 0;
  for (const sign of signs) {
    const match = sign >= from && matchAt(pattern, text, sign);
    if (!match) continue;
    const start = match.index - (match[1]?.length ?? 0);
    from = pattern.lastIndex;
    const inCode = (): boolean => passage.isCode(view.toSource(start, from).start);
    // Only the link's first 300 characters are tested, so that a long run of near misses is not reread to its end each
    // time.
    const head = text.slice(start, linkEnd(text, from, from + 300));
    const context = { inCode, text, start, before: text.charAt(start - 1), after: text.charAt(start + head.length) };
    if (form.accepts && !form.accepts(head, context)) continue;
    const end = form.prefix === "mailto:" ? emailEnd(text, from) : linkEnd(text, from, text.length);
    const written = text.slice(start, end);
    const address = form.prefix + written;
    from = Math.max(end, from);
    if (isAllowed(address) && !mayRunOn(text, address, end)) continue;
    const isHarmless = form.sign === "at" ? isCodeWithAt(written) : isLocal(address) && !mayRunOn(text, address, end);
    if (isHarmless) {
      // A harmless address stays. If a renderer would make a link of it, one character is changed so that it does not.
      const live = inCode() ? undefined : LIVE_SIGNS.find(({ pattern }) => pattern.test(written));
      if (live) {
        const at = start + written.indexOf(live.sign);
        found.push({ kind: "link", ...view.toSource(at, at + live.sign.length), replacement: live.replacement });
      }
      continue;
    }
    const bracketed = text[start - 1] === "<" && text[end] === ">" ? 1 : 0;
    const kept = form.sign === "path" && !bracketed ? goFrameEnd(written) : "";
    const removal = quarantine(view.toSource(start - bracketed, end + bracketed - kept.length), address);
    if (/^\w/.test(kept)) removal.replacement += " ";
    found.push(removal);
    links.push({ start, end });
  }
  return links;
}

/** Most addresses hold no bracket and end in no punctuation. */
const PLAIN_REST = /[\w./#?&=%+:~-]{0,200}[a-zA-Z\d/](?=[\s<>")\]]|$)/y;
const DELIMITER = /[\s<>"`()[\]\u3001\u3002]/g;
const MARKER_START = /\[(?:QUARANTINED_URL:|SECRET:|PERSONAL:|external|text)$/;
const TRAILING = ".,;:!?'*_~|\\";

/** Where an address ends: at a space, a quote or an unmatched bracket, less the punctuation of its sentence. */
export function linkEnd(text: string, from: number, limit: number): number {
  PLAIN_REST.lastIndex = from;
  if (PLAIN_REST.test(text) && PLAIN_REST.lastIndex < limit) return PLAIN_REST.lastIndex;
  const rest = text.slice(from, limit);
  let depth = 0;
  let delimiter = matchAt(DELIMITER, rest, 0);
  for (; delimiter; delimiter = DELIMITER.exec(rest)) {
    if ("([".includes(delimiter[0])) depth++;
    else if (!")]".includes(delimiter[0]) || --depth < 0) break;
  }
  let end = delimiter?.index ?? rest.length;
  if (depth > 0) end -= MARKER_START.exec(rest.slice(Math.max(0, end - 20), end))?.[0].length ?? 0;
  while (end > 0 && TRAILING.includes(rest.charAt(end - 1))) end--;
  return from + end;
}

/** An email address ends with its host, but `git@host:path` and `user@host/path` go on. */
function emailEnd(text: string, from: number): number {
  const end = from + (matchAt(MAIL_HOST, text, from)?.[0].length ?? 0);
  return /^[:/?]\w/.test(text.slice(end, end + 2)) ? linkEnd(text, end, text.length) : end;
}

const REST_OF_WORD = /[^\s<]{0,300}/y;

/** Some renderers end a link later than others. An allowed one must not turn into another host or path by that. */
function mayRunOn(text: string, address: string, end: number): boolean {
  const rest = matchAt(REST_OF_WORD, text, end)?.[0] ?? "";
  if (rest.length === 300 || /(?:\.|%2e){2}[/\\]/i.test(rest)) return true;
  return !/\/\/[^/]*[/?#]/.test(address) && /[.@].*[\p{L}\p{N}]/u.test(rest.replace(/^(?:["']>|\]\().*/, ""));
}
