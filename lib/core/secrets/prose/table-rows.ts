import { isIdentifier } from "./judge-value.ts";
import { alignedRows, listTableRows } from "./table-layouts.ts";
import { cellsOf, isBorder, lineAt, type CellSpans } from "./table-lines.ts";
import { type SecretTerm, textBefore } from "./term.ts";
import { endOf } from "./value.ts";

const MAX_HEADER = 2000;

const quotedOrBare = (separator: string): RegExp =>
  new RegExp(String.raw`(?<=^|${separator})(?: ?"(?:[^"]|"")*"(?=${separator}|\r?$)|[^${separator}]*)`, "g");
const CELLS: Record<string, RegExp> = {
  "|": /(?:\\.|[^|\\])+/g,
  "│": /[^│]+/g,
  "\t": quotedOrBare("\t"),
  ";": quotedOrBare(";"),
  ",": quotedOrBare(","),
};

/** Markdown, Confluence and Jira markup, grids, CSV and TSV: a row a line. */
function* lineRows(text: string, from: number, separator: string): Generator<CellSpans> {
  for (let start = from; start < text.length;) {
    const line = lineAt(text, start);
    if (line.includes(separator)) yield cellsOf(line, start, CELLS[separator] as RegExp);
    else if (!isBorder(line)) return;
    start += line.length + 1;
  }
}

/** A `csv-table` of reStructuredText has its headings in an option, and its rows after an empty line. */
function* csvTableRows(text: string, from: number): Generator<CellSpans> {
  yield cellsOf(lineAt(text, from), from, CELLS[","] as RegExp);
  const gap = /\n[ \r]{0,40}\n/.exec(text.slice(from, from + MAX_HEADER));
  if (gap) yield* lineRows(text, from + gap.index + gap[0].length, ",");
}

/** MediaWiki: `|-` parts the rows, and cells share a line or have one each. */
function* wikiRows(text: string, from: number): Generator<CellSpans> {
  let row: CellSpans = [];
  for (let start = from; text[start] === "|" || text[start] === "!";) {
    const line = lineAt(text, start);
    if (line.startsWith("|}")) break;
    if (line.startsWith("|-")) {
      yield row;
      row = [];
    } else row.push(...cellsOf(line, start, /(?<=^[|!]|\|\||!! )(?:(?!\|\|| !! ).)+/g));
    start += line.length + 1;
  }
  yield row;
}

function* htmlRows(text: string, from: number): Generator<CellSpans> {
  const tags = /<(\/?)(t[dhr]|table)\b[^<>]{0,500}>/gi;
  tags.lastIndex = from;
  let row: CellSpans = [];
  let cellStart: number | undefined;
  for (let tag; (tag = tags.exec(text)) && tag[2]?.toLowerCase() !== "table";) {
    if (cellStart !== undefined) row.push({ start: cellStart, end: tag.index });
    const isRow = tag[2]?.toLowerCase() === "tr";
    cellStart = isRow || tag[1] ? undefined : tags.lastIndex;
    if (isRow && row.length > 0) {
      yield row;
      row = [];
    }
  }
  yield row;
}

/** The rest of a cell that its noun ends, apart from a remark. */
export const CELL_END = String.raw`(?: (?:for|of|de) [\w -]{1,24}| (?:API|value))?(?:(?: |<br ?/?>)?\([^()\n]{1,30}\))?(?:[ \xa0*_\x60":]|<br ?/?>|</(?:b|strong|code|p|span|em)>){0,60}`;
const ENDS_CELL = new RegExp(String.raw`${CELL_END}(?:[|│,;\t\r\n]|!!|</t[dh]|(?<=[ \xa0]{2}))`, "iy");

/** Where the cell ends, if `term` is the last of one. */
export const endOfCell = (text: string, term: SecretTerm): number | undefined => endOf(ENDS_CELL, text, term.end);

const lineAbove = (text: string, lineStart: number): string =>
  lineStart < 2 ? "" : text.slice(text.lastIndexOf("\n", lineStart - 2) + 1, lineStart);

/** Whether a line that ends in its separator may be part of a list in code, such as an enum or an import. */
function mayBeListInCode(line: string, above: string, separator: string): boolean {
  if (!line.trimEnd().endsWith(separator)) return false;
  if (/[{[(][^{[(}\])]*$/.test(line) || /[{[(]\s*$/.test(above)) return true;
  // A spreadsheet's rows end in separators too, but have no spaces between their cells.
  if (/[,;]\S/.test(line)) return false;
  const [isIndented, continuesList] = [/^\s/.test(line) && /^\s+\S/.test(above), above.trimEnd().endsWith(separator)];
  // Several names could be the headings of a table that is typed in a code block, or below "Hi Dana,".
  return /[,;]\s+\S/.test(line) ? isIndented && continuesList : isIndented || continuesList;
}

/** Empties the cells below the headings that hold an identifier, as the items of a list in code do. */
function* withoutIdentifiers(text: string, rows: Generator<CellSpans>): Generator<CellSpans> {
  const headings = rows.next();
  if (!headings.done) yield headings.value;
  for (const row of rows) {
    yield row.map(({ start, end }) => ({ start: isIdentifier(text.slice(start, end)) ? end : start, end }));
  }
}

/** The rows of the table in whose first row `term` stands, beginning with that one. */
export function rowsFrom(text: string, term: SecretTerm, cellEnd: number): Generator<CellSpans> | undefined {
  // `password:` at the end of a line is a setting, and "a key, and" a sentence.
  if (/^(?::\r?\n|, \w+ )/.test(text.slice(term.end, cellEnd + 12))) return undefined;
  const before = textBefore(text, term.start, MAX_HEADER);
  const offset = term.start - before.length;
  if (/<\/t[dh]$/i.test(text.slice(cellEnd - 4, cellEnd))) {
    const rowStart = Math.max(before.lastIndexOf("<tr"), before.lastIndexOf("<TR"));
    const isFirst = rowStart !== -1 && !/<\/td>\s*<\/tr>\s*$/i.test(textBefore(before, rowStart, 80));
    return isFirst ? htmlRows(text, offset + rowStart) : undefined;
  }
  let lineStart = before.lastIndexOf("\n") + 1;
  if (lineStart === 0 && offset > 0) return undefined;
  if (before.startsWith("!", lineStart)) {
    const previous = (): number => before.lastIndexOf("\n", lineStart - 2) + 1;
    while (lineStart > 0 && before[previous()] === "!") lineStart = previous();
    return wikiRows(text, offset + lineStart);
  }
  const line = lineAt(text, offset + lineStart);
  if (line.length > MAX_HEADER) return undefined;
  if (/^ {0,40}[*+-] /.test(line)) {
    const rows = listTableRows(text, offset, before);
    if (rows) return rows;
  }
  const option = /^ {1,40}:header: /.exec(line)?.[0];
  if (option) return csvTableRows(text, offset + lineStart + option.length);
  const above = lineAbove(before, lineStart);
  const separator = Object.keys(CELLS).find((char) => line.includes(char));
  if (!separator) return alignedRows(text, offset + lineStart, line, above);
  // Most commas are punctuation, not CSV delimiters.
  if (separator !== "|" && separator !== "│" && /(?: [^ ,;\t]+){6}/.test(line)) return undefined;
  // Converters put an empty header above a table that marks none, so its headings come after the border.
  const rowAbove = above.includes(separator) && isBorder(above) ? lineAbove(before, lineStart - above.length) : above;
  const isFirst = rowAbove.split(separator).filter((cell) => cell.trim()).length < 2;
  if (!isFirst) return undefined;
  const rows = lineRows(text, offset + lineStart, separator);
  const mayBeCode = (separator === "," || separator === ";") && mayBeListInCode(line, above, separator);
  return mayBeCode ? withoutIdentifiers(text, rows) : rows;
}
