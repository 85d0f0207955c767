import { personalMarker, type PersonalMatch } from "./types.ts";
import { isInCells } from "./values/card-cells.ts";

export interface MaskEdit {
  start: number;
  end: number;
  replacement: string;
}

const SCHEME = /(?:mailto|tel|sms):$/i;
const LINE_START = /(?:^|[\r\n])[ \t>*+\d.)-]*$/;
const LOOK_BACK = 80;

/** The edits that put a marker in the place of each of these matches, which are sorted and do not overlap. */
export function maskEdits(text: string, matches: PersonalMatch[]): MaskEdit[] {
  let last = 0;
  return matches.map(({ kind, start, end }) => {
    const before = text.slice(Math.max(0, start - LOOK_BACK), start);
    const from = Math.max(last, start - (SCHEME.exec(before)?.[0].length ?? 0));
    last = end;
    const written = text.slice(start, end);
    // Each cell gets a marker of its own, so that the row keeps its columns.
    if (kind === "card" && isInCells(written))
      return { start, end, replacement: written.replace(/\d+/g, personalMarker(kind)) };
    // A marker is in brackets, so Markdown would read it as a link, or as the definition of one.
    const next = text.charAt(end);
    const wouldLink = next === "(" || next === "[" || (next === ":" && LINE_START.test(before));
    return { start: from, end, replacement: personalMarker(kind) + (wouldLink ? " " : "") };
  });
}
