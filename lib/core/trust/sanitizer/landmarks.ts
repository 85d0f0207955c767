import { unitsOf } from "../../text-search/blocks.ts";
import { defineSigns } from "../../text-search/define-signs.ts";
import { findSigns } from "../../text-search/find-signs.ts";
import { BLOCK } from "../../text-search/wasm.ts";
import { matchAt } from "./spans.ts";

/** The offsets at which an address may show itself, by the character there. Every form of link has its sign here. */
export type LinkSigns = Record<"colon" | "doubleSlash" | "doubleBackslash" | "www" | "at" | "path", number[]>;

/** The few places in a text at which the sanitizer's patterns need to be tried. One pass finds them for all. */
export interface Landmarks {
  /** Undefined if there is none, as in most texts. */
  linkSigns?: LinkSigns;
  /** The text without its printable ASCII, which for most texts leaves little to search. */
  beyondAscii: string;
  /** Whether there is a `\` or `&` that may be an escape, a `<`, and a `]` before `(`, `[` or `:`. */
  escapes: boolean;
  tags: boolean;
  linkMarkup: boolean;
  /** Whether there is a `<!` or `<?`, and a `]:`, with which hidden markup starts. */
  comments: boolean;
  definitions: boolean;
}

const LANDMARKS = defineSigns({ sign: /[.:/?@\\&<\]]/ }, { sign: /[^\t\n\r -~]/ });

/** A top-level domain and a port are no longer than this together. */
const MAX_DOMAIN_AND_PORT = 60;
const AFTER_SCHEME = /(?<=tps?|mailto|xmpp)/iy;

const [SPACE, EXCLAMATION_MARK, AMPERSAND, PARENTHESIS, DOT, SLASH, COLON, LESS_THAN] = [
  32, 33, 38, 40, 46, 47, 58, 60,
];
const [QUESTION_MARK, AT, OPENER, BACKSLASH, CLOSER, LOWER_W] = [63, 64, 91, 92, 93, 119];

export function findLandmarks(text: string): Landmarks {
  const found: Landmarks = {
    linkSigns: undefined,
    beyondAscii: "",
    escapes: false,
    tags: false,
    linkMarkup: false,
    comments: false,
    definitions: false,
  };
  const last = text.length - 1;
  const units = unitsOf(text);
  let dot = -MAX_DOMAIN_AND_PORT;
  for (let start = 0; start < text.length; start += BLOCK) {
    const offsets = findSigns(LANDMARKS, text, start);
    for (let index = 0; index < offsets.length; index++) {
      const at = offsets[index] as number;
      const sign = units[at] as number;
      const next = at < last ? (units[at + 1] as number) : SPACE;
      if (sign === DOT) {
        if (next !== SPACE) dot = at;
        if (at > 2 && isW(units, at - 1) && isW(units, at - 2)) signsOf(found).www.push(at - 1);
      } else if (sign === SLASH || sign === QUESTION_MARK) {
        if (sign === SLASH && next === SLASH) signsOf(found).doubleSlash.push(at);
        else if (at - dot < MAX_DOMAIN_AND_PORT && isOneWord(units, dot, at)) signsOf(found).path.push(at);
        dot = -MAX_DOMAIN_AND_PORT;
      } else if (sign === COLON) {
        const opensAddress = next === SLASH || next === BACKSLASH || next === QUESTION_MARK;
        if (
          opensAddress ||
          (next > SPACE && at > 0 && (units[at - 1] as number) > COLON && matchAt(AFTER_SCHEME, text, at))
        )
          signsOf(found).colon.push(at);
      } else if (sign === CLOSER) {
        found.linkMarkup ||= next === PARENTHESIS || next === OPENER || next === COLON;
        found.definitions ||= next === COLON;
      } else if (sign === BACKSLASH || sign === AMPERSAND) {
        found.escapes ||= (next !== SPACE && next !== AMPERSAND) || sign === BACKSLASH;
        if (sign === BACKSLASH && next === BACKSLASH) signsOf(found).doubleBackslash.push(at);
      } else if (sign === AT) signsOf(found).at.push(at);
      else if (sign === LESS_THAN) {
        found.tags = true;
        found.comments ||= next === EXCLAMATION_MARK || next === QUESTION_MARK;
      } else found.beyondAscii += String.fromCharCode(sign);
    }
  }
  return found;
}

function isW(units: Uint16Array, index: number): boolean {
  return ((units[index] as number) | SPACE) === LOWER_W;
}

function signsOf(found: Landmarks): LinkSigns {
  return (found.linkSigns ??= { colon: [], doubleSlash: [], doubleBackslash: [], www: [], at: [], path: [] });
}

function isOneWord(units: Uint16Array, start: number, end: number): boolean {
  for (let index = start; index < end; index++) if ((units[index] as number) <= SPACE) return false;
  return true;
}
