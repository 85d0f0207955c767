// A bar or a comma in a password reads as a cell's border. The row then has more cells than the table's headings.
import type { Span } from "../detector.ts";
import { termsIn, textBefore } from "./term.ts";

/** How far the table is read above a value, and its row after it. */
const ABOVE = 4000;
const AFTER = 400;

function countCells(row: string, border: string): number {
  return row.replace(/\\.|"[^"]*"|`[^`]*`|^\s*\|+|\|+\s*$/g, "").split(border === "|" ? /\|+/ : border).length;
}

/** Widens a value's span over as many cells as its row has too many. `borders` are the characters that can part cells. */
export function withSurplusCells(text: string, { start, end }: Span, borders: string): Span {
  const [rest = ""] = text.slice(end, end + AFTER).split(/[\r\n]/, 1);
  const border = rest.trimStart().charAt(0);
  if (!border || !borders.includes(border)) return { start, end };
  const lines = textBefore(text, start, ABOVE).split("\n");
  const row = `${lines.pop()}value${rest}`;
  const top = lines.findLastIndex((line) => !line.includes(border)) + 1;
  // Where the headings are out of reach, the first whole row stands in for them.
  const rows = lines.slice(top === 0 && start > ABOVE ? 1 : top);
  const headings = rows.slice(0, 2).find((line) => termsIn(line).length > 0) ?? rows[0];
  const surplus = headings === undefined ? 0 : countCells(row, border) - countCells(headings, border);
  if (surplus <= 0) return { start, end };
  const cells = new RegExp(String.raw`^(?:\s*[${border}]+[^${border}]*[^\s${border}]){1,${surplus}}`).exec(rest);
  return { start, end: end + (cells?.[0].length ?? 0) };
}
