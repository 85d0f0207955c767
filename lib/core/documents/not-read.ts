import { matchAllFrom } from "../trust/sanitizer/spans.ts";

const MARKER = /\[Not read: ([^\]\n]{1,80})\]/g;
const MARKER_HERE = new RegExp(MARKER, "y");

/** The placeholder for something that a converter cannot carry over. `what` is a fixed label, such as "a chart". */
export const notRead = (what: string): string => `[Not read: ${what}]`;

export const withoutNotRead = (text: string): string => text.replace(MARKER, "");

/** The distinct labels of the `[Not read: …]` placeholders in a text. */
export function notReadIn(text: string): string[] {
  return [...new Set(matchAllFrom(MARKER_HERE, "[N", text).map(([, what = ""]) => what))];
}
