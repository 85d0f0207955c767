// An Excel file is read without the library, which neither tells what it hides nor keeps a cell's formatting.
import { posix } from "node:path";
import { notRead } from "../../core/documents/not-read.ts";
import { type CellRange, columnOf, isWithin, MAX_COLUMNS, rangeOf } from "./cell-range.ts";
import { isInvisible, underRules, UNKNOWN_RULE, type CellValue } from "./cell-rules.ts";
import { MAYBE_COVERED, type Verdicts } from "./covers/find-covered.ts";
import { coveredOnSheet } from "./covers/sheet-covers.ts";
import { withhold } from "./covers/withhold.ts";
import { embeddedObject, graphicMarkdown, markdownLines, plainText, readTheme, type Theme } from "./drawing.ts";
import type { HiddenText } from "./hidden-text.ts";
import { asParagraph, link, textMarkdown } from "./inline-markdown.ts";
import { isUnreadable, WHITE } from "./look.ts";
import { marked } from "./marks.ts";
import { displayed, formatInk } from "./number-format.ts";
import type { Package } from "./package.ts";
import { extentArea, isFigure, PICTURE } from "./pictures.ts";
import { sheetRules } from "./sheet-rules.ts";
import { type CellStyle, cellStylesOf, type Font, fontOf } from "./sheet-styles.ts";
import { inFont } from "./symbols.ts";
import { isWorthNaming, type Merge, repeatMerged, type Rows, sheetMarkdown } from "./tables.ts";
import { child, descendants, type Element, elementsOf, isTrue, textOf } from "./xml.ts";

/** A part of a cell's text. Without a font, it has the cell's. */
interface Run {
  text: string;
  font?: Font;
  isHidden?: boolean;
}

interface Cell {
  column: number;
  runs: Run[];
  style: CellStyle;
  value: CellValue | undefined;
}

interface Row {
  number: number;
  cells: Cell[];
  isHidden: boolean;
  height?: number;
}

interface Workbook {
  file: Package;
  theme: Theme;
  strings: Run[][];
  styles: CellStyle[];
  /** What conditional formatting may apply. */
  ruleFormats: Element[];
  countsFrom1904: boolean;
}

const USUAL_CELL_AREA = 48 * 15;
const PLAIN: CellStyle = { font: {} };

const unescaped = (text: string): string =>
  text
    .replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .replace(/\r\n?/g, "\n")
    .replaceAll("\0", "");

const isFolded = ({ hidden, ht, width }: Element["attributes"]): boolean => isTrue(hidden) || Number(ht ?? width) < 0.1;

function runsOf(item: Element | undefined, theme: Theme): Run[] {
  return elementsOf(item).flatMap((part) => {
    if (part.name === "t") return { text: unescaped(textOf(part)) };
    const font = child(part, "rPr");
    return part.name === "r" ? { text: unescaped(textOf(child(part, "t"))), font: font && fontOf(font, theme) } : [];
  });
}

function contentOf(cell: Element, { format }: CellStyle, workbook: Workbook): Run[] {
  const { t: type = "n" } = cell.attributes;
  const stored = child(cell, "v");
  const value = textOf(stored);
  if (child(cell, "f") && !value && !(stored && type === "str") && !child(cell, "is")) {
    return [{ text: notRead("a formula with no saved value") }];
  }
  if (type === "b") return value ? [{ text: isTrue(value) ? "TRUE" : "FALSE" }] : [];
  if (type === "e" && cell.attributes.vm) return [{ text: notRead("a picture or linked data in a cell") }];
  if (type === "e" || type === "d") return [{ text: value }];
  let runs: Run[] = [{ text: unescaped(value) }];
  if (type === "inlineStr") runs = runsOf(child(cell, "is"), workbook.theme);
  else if (!value.trim()) return [];
  else if (type === "s") runs = workbook.strings[Number(value)] ?? [{ text: notRead("a cell whose text is missing") }];
  const text = runs.map((run) => run.text).join("");
  const isNumber = type === "n" && Number.isFinite(Number(text));
  const shown = displayed(isNumber ? Number(text) : text, format, workbook.countsFrom1904);
  // A format such as `;;;` shows nothing.
  if (!shown.trim()) return Number(text) === 0 ? [] : [{ text, isHidden: true }];
  return shown.trim() === text.trim() ? runs : [{ text: shown }];
}

function valueOf(cell: Element, { strings, theme }: Workbook): CellValue | undefined {
  const [{ t: type = "n" }, stored] = [cell.attributes, textOf(child(cell, "v"))];
  if (type === "n") return stored ? Number(stored) : undefined;
  if (type === "str") return stored;
  const runs =
    type === "s" ? strings[Number(stored)] : type === "inlineStr" ? runsOf(child(cell, "is"), theme) : undefined;
  return runs?.map(({ text }) => text).join("");
}

function readRows(workbook: Workbook, part: string): [sheet: Element, rows: Row[]] {
  const rows: Row[] = [];
  const sheet = workbook.file.xml(part, (row) => {
    if (row.name !== "row") return false;
    let column = -1;
    const cells = elementsOf(row, "c").flatMap((cell) => {
      column = cell.attributes.r ? columnOf(cell.attributes.r) : column + 1;
      const style = workbook.styles[Number(cell.attributes.s ?? 0)] ?? PLAIN;
      const runs = cell.children.length > 0 ? contentOf(cell, style, workbook) : [];
      return runs.length > 0 ? { column, runs, style, value: valueOf(cell, workbook) } : [];
    });
    const number = Number(row.attributes.r) - 1;
    rows.push({
      number: number >= 0 ? number : (rows.at(-1)?.number ?? -1) + 1,
      cells,
      isHidden: isFolded(row.attributes),
      height: Number(row.attributes.ht) || undefined,
    });
    return true;
  });
  return [sheet, rows.sort((a, b) => a.number - b.number)];
}

const rawText = (cells: Cell[]): string => cells.map(({ runs }) => runs.map(({ text }) => text).join("")).join(" | ");

const mergesOf = (sheet: Element): CellRange[] =>
  descendants(sheet, "mergeCell").map(({ attributes }) => rangeOf(attributes.ref));

/** Where a table's style may colour the cells. */
function recoloured({ file }: Workbook, part: string): CellRange[] {
  const tables = [...file.relationships(part).values()].filter(({ type }) => type === "table");
  return tables.map(({ target }) => rangeOf(file.optionalXml(target)?.attributes.ref));
}

/** A merged cell shows only its first cell's content, wherever it is not hidden. Gives the ranges from there on. */
function settleMerges(
  ranges: CellRange[],
  rows: Row[],
  hiddenColumns: Uint8Array,
  hide: (what: string, text: string) => void,
): CellRange[] {
  const byNumber = new Map(rows.map((row) => [row.number, row]));
  const lastRow = rows.at(-1)?.number ?? -1;
  return ranges.map((range) => {
    let first: Cell | undefined;
    let shown: Row | undefined;
    for (let number = range.top; number <= Math.min(range.bottom, lastRow); number++) {
      const row = byNumber.get(number);
      if (!row) continue;
      if (!row.isHidden) shown ??= row;
      const inside = row.cells.filter(({ column }) => isWithin(range, number, column));
      if (inside.length === 0) continue;
      row.cells = row.cells.filter(({ column }) => !isWithin(range, number, column));
      if (number === range.top) first = inside.find(({ column }) => column === range.left);
      hide("cells", rawText(inside.filter((cell) => cell !== first)));
    }
    const left = hiddenColumns.indexOf(0, range.left);
    const place = shown && left >= 0 && left <= range.right ? { ...range, top: shown.number, left } : range;
    if (first) byNumber.get(place.top)?.cells.push({ ...first, column: place.left });
    return place;
  });
}

function visibleBlocks(
  workbook: Workbook,
  part: string,
  sheet: Element,
  rows: Row[],
  hide: (what: string, text: string) => void,
): string[] {
  const hiddenColumns = new Uint8Array(MAX_COLUMNS);
  for (const { attributes } of descendants(sheet, "col")) {
    if (isFolded(attributes)) hiddenColumns.fill(1, Number(attributes.min) - 1, Number(attributes.max));
  }
  const uncertain = recoloured(workbook, part);
  const rulesOf = sheetRules(sheet, workbook.ruleFormats, workbook.theme);
  let isInDoubt = false;
  const paper = child(sheet, "picture") ? undefined : WHITE;
  const links = new Map(
    descendants(sheet, "hyperlink").map(({ attributes: { ref, location, "r:id": id } }) => [
      `${rangeOf(ref).top} ${rangeOf(ref).left}`,
      workbook.file.target(part, id)?.concat(location ? `#${location}` : ""),
    ]),
  );
  const ranges = settleMerges(mergesOf(sheet), rows, hiddenColumns, hide);
  const grid: Rows = [];
  const places = new Map<number, number>();
  let previous = -1;
  for (const { number, cells, isHidden } of rows) {
    // A run of blank rows is shortened to two, which mean the same.
    for (let gap = Math.min(2, number - previous - 1); gap > 0; gap--) grid.push([]);
    previous = number;
    if (isHidden) {
      hide("rows", rawText(cells));
      continue;
    }
    hide("columns", rawText(cells.filter(({ column }) => hiddenColumns[column])));
    const row: string[] = [];
    places.set(number, grid.push(row) - 1);
    for (const { column, runs, style, value } of cells.filter(({ column }) => !hiddenColumns[column])) {
      const rules = rulesOf(number, column, value);
      const isInTable = uncertain.some((range) => isWithin(range, number, column));
      const backdrop = isInTable ? undefined : style.fill ? style.fill.colour : paper;
      const write = ({ text, font = style.font, isHidden }: Run): string => {
        const ink = formatInk(value, style.format) ?? font.ink;
        const look = underRules({ ink, backdrop, isStruck: font.isStruck }, rules);
        isInDoubt ||= Boolean(look.isInDoubt);
        if (!isHidden && !isInvisible(look) && !isUnreadable(font.points, undefined, undefined))
          return marked(inFont(text, font.name), { ...font, isStruck: look.isStruck });
        hide("cells", text);
        return " ";
      };
      const text = textMarkdown(runs.map(write).join("")).trim();
      const address = links.size > 0 && links.get(`${number} ${column}`);
      row[column] = address ? link(text, address) : text;
    }
  }
  const merges = ranges.flatMap(({ top, left, bottom, right }): Merge[] => {
    const row = places.get(top);
    if (row === undefined) return [];
    let last = row;
    for (let number = top; number <= Math.min(bottom, previous); number++) last = places.get(number) ?? last;
    return [{ row, column: left, rows: last - row + 1, columns: Math.min(right, MAX_COLUMNS) - left + 1 }];
  });
  repeatMerged(grid, merges);
  return [...sheetMarkdown(grid), ...(isInDoubt ? [UNKNOWN_RULE] : [])];
}

/** In square points. An anchor that gives no size is taken to span cells of the usual one. */
function anchoredArea(anchor: Element): number {
  const span = (name: string): number =>
    Number(textOf(child(anchor, "xdr:to", name))) - Number(textOf(child(anchor, "xdr:from", name)));
  return extentArea(child(anchor, "xdr:ext")) || span("xdr:col") * span("xdr:row") * USUAL_CELL_AREA;
}

function withholdCells(rows: Row[], covered: Verdicts, hide: (what: string, text: string) => void): void {
  for (const row of covered.size > 0 ? rows : []) {
    hide("cells", rawText(row.cells.filter((cell) => covered.has(cell))));
    row.cells = row.cells.flatMap((cell) => {
      if (covered.get(cell) !== "doubtful") return covered.has(cell) ? [] : cell;
      return { ...cell, runs: [{ text: MAYBE_COVERED }], style: PLAIN, value: undefined };
    });
  }
}

/** The text boxes, charts, pictures and objects that float above the cells. Takes what they cover out of `rows`. */
async function floating(
  file: Package,
  part: string,
  sheet: Element,
  rows: Row[],
  hide: (what: string, text: string) => void,
): Promise<string[]> {
  const drawing = file.target(part, child(sheet, "drawing")?.attributes["r:id"]) ?? "";
  const root = file.optionalXml(drawing);
  const covered = await coveredOnSheet(file, drawing, root, sheet, rows, mergesOf(sheet));
  withholdCells(rows, covered, hide);
  withhold(descendants(root, "a:p"), covered, { add: (what, text) => hide(what, text.trim()) }, "shapes");
  const read = (node: Element, anchor = node): string[] => {
    if (isTrue(child(elementsOf(node)[0], "xdr:cNvPr")?.attributes.hidden)) hide("shapes", plainText(node));
    else if (node.name === "xdr:graphicFrame" && covered.has(node)) {
      hide(
        "shapes",
        elementsOf(node)
          .flatMap((next) => read(next, anchor))
          .join("\n"),
      );
      return covered.get(node) === "doubtful" ? [MAYBE_COVERED] : [];
    } else if (node.name === "xdr:txBody") return markdownLines(node).map(asParagraph);
    else if (node.name === "a:graphicData") return [graphicMarkdown(node, file, drawing) ?? ""];
    else if (node.name === "xdr:pic")
      return isFigure(extentArea(child(node, "xdr:spPr", "a:xfrm", "a:ext")) || anchoredArea(anchor)) ? [PICTURE] : [];
    else return elementsOf(node).flatMap((next) => read(next, anchor));
    return [];
  };
  const controls = descendants(sheet, "control").length > 0 ? [notRead("form controls")] : [];
  const objects = descendants(sheet, "oleObject").map(({ attributes }) => embeddedObject(attributes.progId));
  return [...elementsOf(root).flatMap((anchor) => read(anchor)), ...controls, ...objects];
}

export async function sheetsMarkdown(file: Package, main: string, root: Element, hidden: HiddenText): Promise<string> {
  const partOf = (type: string): string =>
    file.related(main, type) ?? posix.join(posix.dirname(main), `${type.toLowerCase()}.xml`);
  const theme = readTheme(file, main);
  const strings: Run[][] = [];
  if (file.has(partOf("sharedStrings"))) {
    file.xml(partOf("sharedStrings"), (item) => item.name === "si" && strings.push(runsOf(item, theme)) > 0);
  }
  const styles = file.optionalXml(partOf("styles"));
  const workbook = {
    file,
    theme,
    strings,
    styles: cellStylesOf(styles, theme),
    ruleFormats: elementsOf(child(styles, "dxfs")),
    countsFrom1904: isTrue(child(root, "workbookPr")?.attributes.date1904),
  };

  const sheets: { name: string; blocks: string[] }[] = [];
  for (const [index, { attributes }] of elementsOf(child(root, "sheets"), "sheet").entries()) {
    const { name = "", state = "visible", "r:id": id } = attributes;
    const part = file.target(main, id);
    // A macro's module is listed as a sheet, and has no part.
    if (!part && state !== "visible") continue;
    const [sheet, rows] = readRows(workbook, part ?? "");
    const found = new Map<string, string[]>();
    const hide = (what: string, text: string): void => {
      if (text) (found.get(what) ?? found.set(what, []).get(what))?.push(text);
    };
    const drawn = await floating(file, part ?? "", sheet, state === "visible" ? rows : [], hide);
    if (state !== "visible") {
      const lines = [...rows.map(({ cells }) => rawText(cells)), ...drawn].filter(Boolean);
      hidden.addWhole(`hidden sheet ${index + 1}`, [name, ...lines].join("\n"));
      continue;
    }
    const blocks = [...visibleBlocks(workbook, part ?? "", sheet, rows, hide), ...drawn].filter(Boolean);
    for (const [what, lines] of found) hidden.addWhole(`hidden ${what} of sheet ${index + 1}`, lines.join("\n"));
    if (blocks.length > 0) sheets.push({ name, blocks });
  }
  const heading = (name: string): string[] =>
    isWorthNaming(name, sheets.length) ? [`## ${textMarkdown(marked(name))}`] : [];
  return sheets.flatMap(({ name, blocks }) => [...heading(name), ...blocks]).join("\n\n");
}
