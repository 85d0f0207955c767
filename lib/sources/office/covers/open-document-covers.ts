// What shapes cover in an OpenDocument presentation or spreadsheet.
import { child, type Element, elementsOf, everyElement } from "../xml.ts";
import { type Cover, placed, type Point, RECTANGLE } from "./cover.ts";
import { findCovered, findCoveredCells, type IsBelowCover, isCover, type Verdicts } from "./find-covered.ts";
import { lengthOf, type OpenDocumentLayers, orderOf, partsOf, repeats, shapesIn } from "./open-document-layers.ts";
import { A4 } from "./page-flow.ts";
import { alignmentOf, ESTIMATES, type TextFrame } from "./text-layout.ts";
import { ownText } from "./withhold.ts";

const ANIMATIONS: Record<string, "appears" | "moves" | undefined> = {
  entrance: "appears",
  exit: "appears",
  "motion-path": "moves",
};
const USUAL_CELL: Point = [64, 12.8];

/** What lies behind a slide's own shapes: the `picture` of its background, and the shapes of its master. */
export function backdropsOfPage(
  master: Element | undefined,
  picture: Element | undefined,
  layout: Element["attributes"],
  layers: OpenDocumentLayers,
): Cover[] {
  const matrix = placed([0, 0, lengthOf(layout["fo:page-width"]), lengthOf(layout["fo:page-height"])]);
  const shapes = shapesIn(master).filter(({ attributes }) => !attributes["presentation:class"]);
  const covers = shapes.flatMap((shape) => layers.layers(shape, [0, 0], ESTIMATES[0])).filter(isCover);
  return picture ? [{ matrix, outline: RECTANGLE, ...layers.paint(picture) }, ...covers] : covers;
}

export function coveredOnPage(page: Element, backdrops: Cover[], layers: OpenDocumentLayers): Promise<Verdicts> {
  const { animations } = layers;
  for (const effect of everyElement(page, /^anim:/)) {
    const kind = effect.attributes["presentation:preset-class"] ?? "";
    // An emphasis may shrink a shape, turn it or make it transparent.
    const reveals =
      kind === "emphasis" && /grow|shrink|spin|transparen/.test(effect.attributes["presentation:preset-id"] ?? "");
    const animation = reveals ? "appears" : ANIMATIONS[kind];
    if (!animation) continue;
    for (const { attributes } of [effect, ...everyElement(effect, /^anim:/)]) {
      const id = attributes["smil:targetElement"];
      if (id && attributes["anim:sub-item"] !== "text" && animations.get(id) !== "moves") animations.set(id, animation);
    }
  }
  for (const { attributes } of everyElement(page, /^presentation:(?:show|hide)-shape$/))
    animations.set(attributes["draw:shape-id"], "appears");
  const shapes = shapesIn(page).toSorted((a, b) => orderOf(a) - orderOf(b));
  return findCovered((estimate) => [
    ...backdrops,
    ...shapes.flatMap((shape) => layers.layers(shape, [0, 0], estimate)),
  ]);
}

export async function coveredInTable(sheet: Element, layers: OpenDocumentLayers): Promise<Verdicts> {
  if (everyElement(sheet, /^draw:/).length === 0) return new Map();
  const lefts = [0];
  for (const width of layers.columnWidths(sheet)) lefts.push((lefts.at(-1) ?? 0) + width);
  const leftOf = (column: number): number =>
    lefts.at(-1) ? (lefts[column] ?? lefts.at(-1) ?? 0) : column * USUAL_CELL[0];
  const shapes = shapesIn(child(sheet, "table:shapes")).map((shape): [Element, Point] => [shape, [0, 0]]);
  const cells: { cell: Element; row: Element; column: number; top: number; height: number }[] = [];
  let top = 0;
  for (const row of partsOf(sheet, "table:table-row")) {
    if ((row.attributes["table:visibility"] ?? "visible") !== "visible") continue;
    const height = layers.rowHeight(row) || USUAL_CELL[1];
    let column = 0;
    for (const cell of elementsOf(row)) {
      for (const shape of shapesIn(cell)) shapes.push([shape, [leftOf(column), top]]);
      if (elementsOf(cell, "text:p").some(ownText)) cells.push({ cell, row, column, top, height });
      column += repeats(cell, "columns-repeated");
    }
    top += height * repeats(row, "rows-repeated");
  }
  shapes.sort(([a], [b]) => orderOf(a) - orderOf(b));
  const inFront = shapes.filter(([{ attributes }]) => attributes["table:table-background"] !== "true");
  const cellsBelow = (isBelowCover: IsBelowCover): TextFrame[] =>
    cells.flatMap(({ cell, row, column, top, height: usual }, at): TextFrame[] => {
      const height = usual * repeats(cell, "rows-spanned");
      if (!isBelowCover(top, top + height)) return [];
      const { attributes } = cell;
      const { text, box } = layers.styles.get(
        "table-cell",
        attributes["table:style-name"] ?? row.attributes["table:default-cell-style-name"],
      );
      const isNumber = (attributes["office:value-type"] ?? "string") !== "string";
      const align = box["fo:text-align"] ?? (isNumber ? "end" : "start");
      const wraps = box["fo:wrap-option"] === "wrap";
      const next = cells[at + 1];
      // Text runs on over the empty cells to its right.
      const runsOn = alignmentOf(align) === 0 && !wraps;
      const right = runsOn
        ? next?.row === row
          ? leftOf(next.column)
          : leftOf(column) + A4.width * 4
        : leftOf(column + repeats(cell, "columns-spanned"));
      return [
        {
          matrix: placed([leftOf(column), top, right - leftOf(column), height]),
          passages: layers.passages(cell, { text, box: { "fo:text-align": align } }),
          insets: [1, 0, 1, 0],
          anchor: alignmentOf(box["style:vertical-align"]?.replace("automatic", "bottom") ?? "bottom"),
          wraps,
          isCell: true,
        },
      ];
    });
  return findCoveredCells(
    (estimate) => inFront.flatMap(([shape, origin]) => layers.layers(shape, origin, estimate)),
    cellsBelow,
  );
}
