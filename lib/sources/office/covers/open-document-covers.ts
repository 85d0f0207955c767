// What shapes cover in an OpenDocument presentation, text or spreadsheet.
import { child, descendants, type Element, elementsOf, everyElement } from "../xml.ts";
import { type Cover, placed, type Point } from "./cover.ts";
import { findCovered, findCoveredCells, type IsBelowCover, isCover, type Verdicts } from "./find-covered.ts";
import { lengthOf, type OpenDocumentLayers, partsOf, repeats } from "./open-document-layers.ts";
import {
  A4,
  type Block,
  coveredInFlow,
  type Float,
  type FlowParagraph,
  inLine,
  type Paper,
  type Position,
} from "./page-flow.ts";
import { alignmentOf, ESTIMATES, type TextFrame } from "./text-layout.ts";
import { ownText } from "./withhold.ts";

const ANIMATIONS: Record<string, "appears" | "moves" | undefined> = {
  entrance: "appears",
  exit: "appears",
  "motion-path": "moves",
};
const USUAL_CELL: Point = [64, 12.8];

const orderOf = ({ attributes }: Element): number => Number(attributes["draw:z-index"]) || 0;
const shapesIn = (parent: Element | undefined): Element[] =>
  elementsOf(parent).flatMap((node) =>
    node.name === "draw:a" ? elementsOf(node) : node.name.startsWith("draw:") ? node : [],
  );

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
  return picture ? [layers.picture(picture, matrix), ...covers] : covers;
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

function floatOf(shape: Element, layers: OpenDocumentLayers): Float {
  const { box } = layers.styles.ofShape(shape);
  const size = layers.sizeOf(shape);
  const isOnPage = shape.attributes["text:anchor-type"] === "page";
  const position = (axis: string, key: string): Position => {
    const [relation = isOnPage ? "page" : "", align = "from"] = [box[`style:${axis}-rel`], box[`style:${axis}-pos`]];
    const from =
      relation === "page-content"
        ? "margin"
        : relation.startsWith("page")
          ? "page"
          : /^(?:paragraph|$)/.test(relation)
            ? "text"
            : "other";
    return {
      from,
      offset: lengthOf(shape.attributes[key]),
      align: align.startsWith("from") ? undefined : alignmentOf(align),
    };
  };
  const [x, y] = [position("horizontal", "svg:x"), position("vertical", "svg:y")];
  const { "style:wrap": wrap = shape.name === "draw:frame" ? "none" : "run-through", "style:run-through": side } = box;
  return {
    size,
    x,
    y,
    order: orderOf(shape),
    wrap: wrap === "run-through" ? (side === "background" ? "under" : "over") : wrap === "none" ? "down" : "aside",
    layersAt: ([left, top], estimate) => layers.layers(shape, [left - x.offset, top - y.offset], estimate),
  };
}

/** The shapes that are tied to a text box's paragraphs. Their height on the page is not worked out. */
function floatsInside(frame: Element, { x }: Float, layers: OpenDocumentLayers): Float[] {
  const shapes = descendants(child(frame, "draw:text-box"), "text:p").flatMap(shapesIn);
  const floats = shapes.filter(({ name }) => name !== "draw:frame").map((shape) => floatOf(shape, layers));
  return floats.map((float) => ({
    ...float,
    x: float.x.from === "text" ? { ...x, offset: x.offset + float.x.offset } : float.x,
    y: { ...float.y, from: "other" },
  }));
}

function blocksOf(parent: Element, layers: OpenDocumentLayers): Block[] {
  return elementsOf(parent).flatMap((node): Block[] => {
    if (node.name === "table:table") {
      const widths = layers.columnWidths(node);
      return partsOf(node, "table:table-row").map((row) => ({
        minHeight: layers.rowHeight(row),
        cells: elementsOf(row).flatMap((cell, at) => {
          const width = widths.slice(at, at + repeats(cell, "columns-spanned")).reduce((sum, one) => sum + one, 0);
          return cell.name === "table:table-cell" ? { width, blocks: blocksOf(cell, layers) } : [];
        }),
      }));
    }
    if (!/^text:[ph]$/.test(node.name)) {
      const isShown =
        /^text:(?!tracked-changes|.*-source$)/.test(node.name) && node.attributes["text:display"] !== "none";
      return isShown ? blocksOf(node, layers) : [];
    }
    const shapes = [node, ...descendants(node, "text:span")].flatMap(shapesIn);
    const isInLine = ({ attributes }: Element): boolean => attributes["text:anchor-type"] === "as-char";
    const { box } = layers.styles.get("paragraph", node.attributes["text:style-name"]);
    const fell = child(node, "text:soft-page-break") && "fell";
    const passage = layers.passage(node, layers.styles.get("paragraph", ""), parent.name === "text:list-item" ? 2 : 0);
    const paragraph: FlowParagraph = {
      ...passage,
      minHeight: shapes.filter(isInLine).reduce((most, shape) => Math.max(most, layers.sizeOf(shape)[1]), 0),
      floats: shapes.flatMap((shape) => {
        const float = floatOf(shape, layers);
        const own = isInLine(shape) ? inLine(float.size, passage.align ?? 0, float.layersAt) : float;
        return [own, ...floatsInside(shape, own, layers)];
      }),
      notes: descendants(node, "text:note")
        .filter(({ attributes }) => attributes["text:note-class"] !== "endnote")
        .flatMap((note) => layers.passages(child(note, "text:note-body"), layers.styles.get("paragraph", ""))),
      pageStart: box["fo:break-before"] === "page" ? "forced" : fell,
      endsPage: box["fo:break-after"] === "page",
    };
    return [paragraph];
  });
}

/** `layout` has the properties of the first page style. */
export async function coveredInText(
  body: Element,
  layout: Element["attributes"],
  layers: OpenDocumentLayers,
): Promise<Verdicts> {
  if (everyElement(body, /^draw:/).length === 0) return new Map();
  const side = (name: string): number => lengthOf(layout[`fo:margin-${name}`] ?? layout["fo:margin"] ?? "2cm");
  const paper: Paper = {
    width: lengthOf(layout["fo:page-width"]) || A4.width,
    height: lengthOf(layout["fo:page-height"]) || A4.height,
    margins: [side("left"), side("top"), side("right"), side("bottom")],
  };
  const onPages = shapesIn(body).map((shape) => ({
    ...floatOf(shape, layers),
    page: Number(shape.attributes["text:anchor-page-number"] ?? 1) - 1,
  }));
  return coveredInFlow(blocksOf(body, layers), paper, onPages);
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
