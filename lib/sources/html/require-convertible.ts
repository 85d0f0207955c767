import { Parser } from "htmlparser2";
import { Unscannable } from "../../attachments/attachment.ts";

export const MAX_HTML_DEPTH = 200;
const MAX_HTML_ELEMENTS = 200_000;
/** A browser closes more forgotten tags than this parser does, so only the tree tells the exact depth. */
const DEPTH_SLACK = 10;

export function tooDeep(): Unscannable {
  return new Unscannable("over_limit", `nests deeper than the limit of ${MAX_HTML_DEPTH} levels`);
}

/** Refuses a page before its tree is built, which takes kilobytes an element and quadratic time in its depth. */
export function requireConvertible(html: string): void {
  let [depth, elements] = [0, 0];
  const handlers = {
    onopentagname() {
      if (++depth > DEPTH_SLACK * MAX_HTML_DEPTH) throw tooDeep();
      if (++elements > MAX_HTML_ELEMENTS) {
        throw new Unscannable("over_limit", `has more than the limit of ${MAX_HTML_ELEMENTS} elements`);
      }
    },
    onclosetag: () => void depth--,
  };
  new Parser(handlers, { recognizeCDATA: true, recognizeSelfClosing: true, decodeEntities: false }).end(html);
}
