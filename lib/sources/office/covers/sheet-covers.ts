import { lastStartingBy } from "../../../core/trust/sanitizer/spans.ts";
import { type CellRange, MAX_COLUMNS } from "../cell-range.ts";
import type { ShapeBox } from "../look.ts";
import type { Package } from "../package.ts";
import type { CellStyle } from "../sheet-styles.ts";
import { child, descendants, type Element, elementsOf, isTrue, textOf } from "../xml.ts";
import { placed, type Point } from "./cover.ts";
import { drawingLayers, points } from "./drawing-layers.ts";
import { findCoveredCells, type IsBelowCover, type Scene, type Verdicts } from "./find-covered.ts";
import { alignmentOf, type TextFrame } from "./text-layout.ts";

interface SheetCell {
  column: number;
  runs: { text: string }[];
  style: CellStyle;
  value: unknown;
}

export interface SheetRow {
  number: number;
  cells: SheetCell[];
  isHidden: boolean;
  height?: number;
}

const POINTS_PER_CHARACTER = 5.25;

/** Gives where a row or column starts. `sizes` are those that are not `usual`, in order. */
function edges(sizes: [index: number, size: number][], usual: number): (index: number) => number {
  let sum = 0;
  const after = sizes.map(([index, size]) => ({ start: index + 1, extra: (sum += size - usual) }));
  return (index) => index * usual + (lastStartingBy(after, index)?.extra ?? 0);
}

/** The cells of an Excel sheet, and the paragraphs and charts of its `drawing`, that the shapes there cover. */
export async function coveredOnSheet(
  file: Package,
  part: string,
  drawing: Element | undefined,
  sheet: Element,
  rows: SheetRow[],
  merged: CellRange[],
): Promise<Verdicts> {
  if (!drawing) return new Map();
  const { defaultColWidth = 9.14, defaultRowHeight = 15 } = child(sheet, "sheetFormatPr")?.attributes ?? {};
  const widths = Array<number>(MAX_COLUMNS).fill(Number(defaultColWidth));
  for (const {
    attributes: { min, max, width = defaultColWidth, hidden },
  } of descendants(sheet, "col"))
    widths.fill(isTrue(hidden) ? 0 : Number(width), Number(min) - 1, Number(max));
  const leftOf = edges(
    widths.map((width, at) => [at, width * POINTS_PER_CHARACTER]),
    0,
  );
  const usual = Number(defaultRowHeight);
  const topOf = edges(
    rows.map(({ number, height, isHidden }) => [number, isHidden ? 0 : (height ?? usual)]),
    usual,
  );

  const cornerOf = (marker: Element | undefined): Point => {
    const value = (name: string): string => textOf(child(marker, `xdr:${name}`));
    return [
      leftOf(Number(value("col"))) + points(value("colOff")),
      topOf(Number(value("row"))) + points(value("rowOff")),
    ];
  };
  const boxOf = (anchor: Element): ShapeBox => {
    const [from, to, place] = [
      child(anchor, "xdr:from"),
      child(anchor, "xdr:to"),
      child(anchor, "xdr:pos")?.attributes,
    ];
    const [x, y] = from ? cornerOf(from) : [points(place?.x), points(place?.y)];
    const { cx, cy } = child(anchor, "xdr:ext")?.attributes ?? {};
    const [right, bottom] = to ? cornerOf(to) : [x + points(cx), y + points(cy)];
    const [width, height] = [right - x, bottom - y];
    // The anchor of a shape that is turned on its side is turned with it.
    const isOnSide = Math.round(Number(descendants(anchor, "a:xfrm")[0]?.attributes.rot ?? 0) / 5_400_000) % 2 !== 0;
    return isOnSide ? [x + (width - height) / 2, y + (height - width) / 2, height, width] : [x, y, width, height];
  };
  const scene: Scene = (estimate) =>
    elementsOf(drawing).flatMap((anchor) => drawingLayers(anchor, { file, part, size: 11 }, estimate, boxOf(anchor)));
  const merges = new Map(merged.map((range) => [`${range.top} ${range.left}`, range]));
  const tallest = merged.reduce((most, { top, bottom }) => Math.max(most, bottom - top), 0);

  const framesOf = ({ number, cells, isHidden }: SheetRow, isBelowCover: IsBelowCover): TextFrame[] => {
    const [top, reach] = [topOf(number), topOf(number + 1 + tallest)];
    if (isHidden || !isBelowCover(top, reach)) return [];
    return cells.map((cell, at): TextFrame => {
      const { column, runs, style, value } = cell;
      const { horizontal = "general", vertical = "bottom", wrapText } = style.alignment ?? {};
      const range = merges.get(`${number} ${column}`);
      const align = horizontal === "general" ? Number(typeof value === "number") : alignmentOf(horizontal);
      // Text runs on over the empty cells to its right.
      const runsOn = align === 0 && !range && !isTrue(wrapText);
      const end = runsOn ? (cells[at + 1]?.column ?? MAX_COLUMNS) : (range?.right ?? column) + 1;
      const [left, size] = [leftOf(column), style.font.points ?? 11];
      const width = leftOf(end) - left;
      const text = runs.map((run) => run.text).join("");
      const shown = isTrue(wrapText) ? text : text.replaceAll("\n", " ");
      return {
        matrix: placed([left, top, width, topOf((range?.bottom ?? number) + 1) - top]),
        passages: [{ key: cell, text: shown, size, align }],
        insets: [2, 0, 2, 0],
        anchor: alignmentOf(vertical),
        wraps: isTrue(wrapText),
        isCell: true,
      };
    });
  };
  return findCoveredCells(scene, (isBelowCover) => rows.flatMap((row) => framesOf(row, isBelowCover)));
}
