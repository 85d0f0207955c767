// The covers and the text of OpenDocument shapes, which are alike on a slide, on a sheet and in a text.
import { commonest, IDENTITY, type Matrix, multiply } from "../../pdf/geometry.ts";
import {
  isFilled,
  isTransparent,
  type OpenDocumentStyle,
  type OpenDocumentStyles,
  overlaid,
  toPoints,
} from "../open-document-styles.ts";
import { MAX_COLUMNS } from "../cell-range.ts";
import { type Colour, toColour, WHITE } from "../look.ts";
import type { Package } from "../package.ts";
import { child, type Element, elementsOf, textOf } from "../xml.ts";
import {
  bar,
  type Cover,
  inverse,
  MIN_OPACITY,
  type Outline,
  outlineNamed,
  type PicturePaint,
  placed,
  type Point,
  pointAt,
  polygons,
  RECTANGLE,
  veil,
} from "./cover.ts";
import { type Layer, whilePassing } from "./find-covered.ts";
import { picturePaint } from "./picture-paint.ts";
import {
  alignmentOf,
  blockAt,
  cellPlaces,
  inkOfRun,
  type Estimate,
  isMonospaced,
  onOwnFill,
  type Passage,
  setFrame,
  USUAL_INSETS,
} from "./text-layout.ts";
import { ownText } from "./withhold.ts";

type Settings = Element["attributes"];

export const lengthOf = (value: string | undefined): number => toPoints(value) || 0;
export const repeats = ({ attributes }: Element, what: string): number =>
  Number(attributes[`table:number-${what}`]) || 1;
export const orderOf = ({ attributes }: Element): number => Number(attributes["draw:z-index"]) || 0;
export const shapesIn = (parent: Element | undefined): Element[] =>
  elementsOf(parent).flatMap((node) =>
    node.name === "draw:a" ? elementsOf(node) : node.name.startsWith("draw:") ? node : [],
  );
export const isDense = (opacity = "100%"): boolean => parseFloat(opacity) / 100 >= MIN_OPACITY;

/** A table's rows or columns, out of their groups. */
export const partsOf = (table: Element, name: string): Element[] =>
  elementsOf(table).flatMap((part) =>
    part.name === name
      ? part
      : /^table:table-(?:header-\w+|\w+-group|rows|columns)$/.test(part.name)
        ? partsOf(part, name)
        : [],
  );

/** `draw:transform` applies its steps from left to right, and turns anticlockwise, in radians. */
function transformOf(steps = ""): Matrix {
  return [...steps.matchAll(/(\w+)\s*\(([^)]*)\)/g)].reduce((matrix, [, name, list = ""]) => {
    const values = list.trim().split(/[\s,]+/);
    const [a = 0, b = a, c = 0, d = 0] = values.map(parseFloat);
    const known: Record<string, Matrix> = {
      rotate: [Math.cos(a), -Math.sin(a), Math.sin(a), Math.cos(a), 0, 0],
      translate: [1, 0, 0, 1, lengthOf(values[0]), lengthOf(values[1])],
      scale: [a, 0, 0, b, 0, 0],
      skewX: [1, 0, -Math.tan(a), 1, 0, 0],
      matrix: [a, b, c, d, lengthOf(values[4]), lengthOf(values[5])],
    };
    return multiply(matrix, known[name ?? ""] ?? IDENTITY);
  }, IDENTITY);
}

function outlineOf(shape: Element): Outline | undefined {
  const { name, attributes } = shape;
  if (name === "draw:polygon") {
    const numbers = (list = ""): number[] =>
      list
        .trim()
        .split(/[\s,]+/)
        .map(Number);
    const [x = 0, y = 0, width = 1, height = 1] = numbers(attributes["svg:viewBox"]);
    const toUnit = inverse(placed([x, y, width, height]));
    const values = numbers(attributes["draw:points"]);
    return polygons([values.flatMap((value, at) => (at % 2 ? [pointAt(toUnit, values[at - 1] ?? 0, value)] : []))]);
  }
  if (name === "draw:frame" || name === "draw:caption") return RECTANGLE;
  const kind = child(shape, "draw:enhanced-geometry")?.attributes["draw:type"] ?? name;
  // A free outline may leave any part of its box open.
  return /^draw:(?:path|measure|control|page-thumbnail)$|non-primitive/.test(kind)
    ? undefined
    : outlineNamed(kind.replace(/^ooxml-/, ""));
}

/** Undefined for letters that something else sets off. */
function inkOf(look: Settings, automatic: Colour): Colour {
  const isSetOff =
    look["style:text-outline"] === "true" ||
    (look["fo:text-shadow"] ?? "none") !== "none" ||
    toColour(look["fo:background-color"]);
  if (isSetOff) return undefined;
  return look["style:use-window-font-color"] === "true" ? automatic : (toColour(look["fo:color"]) ?? automatic);
}

export class OpenDocumentLayers {
  /** By a shape's id: whether an animation shows the slide without it, or moves it. */
  readonly animations = new Map<string | undefined, "appears" | "moves">();

  constructor(
    private readonly file: Package,
    readonly styles: OpenDocumentStyles,
    private readonly isHidden: (shape: Element) => boolean,
    private readonly usualSize: number,
  ) {}

  /** `automatic` is the colour of text that states none. In a shape, that follows what is behind it. */
  passage(paragraph: Element, outer: OpenDocumentStyle, depth = 0, automatic?: Colour): Passage {
    const own = this.styles.get("paragraph", paragraph.attributes["text:style-name"]);
    const box: Settings = { ...outer.box, "fo:margin-top": undefined, "fo:margin-bottom": undefined, ...own.box };
    const text = ownText(paragraph);
    const plain = [outer.text, own.text].reduce(overlaid, { "fo:font-size": `${this.usualSize}pt` });
    const runs = this.runsIn(paragraph, plain);
    const sizeIn = ({ look }: { look: Settings }): number => toPoints(look["fo:font-size"]) || this.usualSize;
    const size = commonest(runs, sizeIn, (run) => run.text.trim().length) || sizeIn({ look: plain });
    const look = runs.find((run) => run.text.trim() && sizeIn(run) === size)?.look ?? plain;
    const line = box["fo:line-height"] ?? "";
    return {
      key: paragraph,
      text,
      size,
      align: alignmentOf(box["fo:text-align"]),
      indent: lengthOf(own.box["fo:margin-left"]) + depth * size * 1.2,
      before: lengthOf(box["fo:margin-top"] ?? (depth > 0 ? outer.box["fo:margin-top"] : undefined)),
      after: lengthOf(box["fo:margin-bottom"]),
      spacing: (line.endsWith("%") ? parseFloat(line) / 100 : toPoints(line) / size / 1.2) || 1,
      isMonospaced: isMonospaced(look["style:font-name"] ?? look["fo:font-family"]),
      inks: isFilled(own.box) ? undefined : runs.flatMap((run) => inkOfRun(run.text, inkOf(run.look, automatic))),
    };
  }

  private runsIn(parent: Element, look: Settings): { look: Settings; text: string }[] {
    return parent.children.flatMap((node) => {
      if (typeof node === "string") return { look, text: node };
      const inner = overlaid(look, this.styles.get("text", node.attributes["text:style-name"]).text);
      if (/^text:(?:span|a)$/.test(node.name)) return this.runsIn(node, inner);
      return { look: inner, text: node.name.startsWith("text:") && node.name !== "text:note" ? ownText(node) : "" };
    });
  }

  passages(parent: Element | undefined, style: OpenDocumentStyle, depth = 0): Passage[] {
    return elementsOf(parent).flatMap((node) => {
      if (/^text:[ph]$/.test(node.name)) return this.passage(node, style, depth);
      // A cell's shading may lie between its text and a shape behind it.
      if (node.name.startsWith("table:")) {
        const { box } = this.styles.get(node.name.slice("table:".length), node.attributes["table:style-name"]);
        return this.passages(node, style).map((one) => (isFilled(box) ? { ...one, inks: undefined } : one));
      }
      return /^text:(?:list|section)/.test(node.name)
        ? this.passages(node, style, depth + Number(node.name === "text:list"))
        : [];
    });
  }

  /** The layers of a shape or a group, whose positions are counted from `origin`. */
  layers(shape: Element, origin: Point, estimate: Estimate): Layer[] {
    const { name, attributes } = shape;
    const animation = this.animations.get(attributes["xml:id"] ?? attributes["draw:id"] ?? "");
    if (!name.startsWith("draw:") || this.isHidden(shape) || animation === "moves") return [];
    const layers = /^draw:[ga]$/.test(name)
      ? elementsOf(shape).flatMap((part) => this.layers(part, origin, estimate))
      : this.ownLayers(shape, origin, estimate);
    return animation ? layers.map(whilePassing) : layers;
  }

  sizeOf(shape: Element): Point {
    const least = child(shape, "draw:text-box")?.attributes;
    return [
      lengthOf(shape.attributes["svg:width"] ?? least?.["fo:min-width"]),
      lengthOf(shape.attributes["svg:height"] ?? least?.["fo:min-height"]),
    ];
  }

  private ownLayers(shape: Element, origin: Point, estimate: Estimate): Layer[] {
    const { name, attributes } = shape;
    const at = (key: string): number => lengthOf(attributes[`svg:${key}`]);
    const toPage = multiply(transformOf(attributes["draw:transform"]), [1, 0, 0, 1, ...origin]);
    const style = this.styles.ofShape(shape);
    const { box } = style;
    if (name === "draw:line") {
      const width =
        box["draw:stroke"] !== "none" && isDense(box["svg:stroke-opacity"]) ? lengthOf(box["svg:stroke-width"]) : 0;
      return bar(pointAt(toPage, at("x1"), at("y1")), pointAt(toPage, at("x2"), at("y2")), width);
    }
    if (attributes["presentation:placeholder"] === "true") return [];
    const matrix = multiply(placed([at("x"), at("y"), ...this.sizeOf(shape)]), toPage);
    const table = child(shape, "table:table");
    if (table) return this.tableLayers(table, matrix, estimate);
    if (child(shape, "draw:object") ?? child(shape, "draw:object-ole")) return [veil(matrix), blockAt(shape, matrix)];
    const textBox = child(shape, "draw:text-box");
    const side = (key: string): number => lengthOf(box[`fo:padding-${key}`] ?? box["fo:padding"]);
    const text = setFrame(
      {
        matrix,
        passages: this.passages(textBox ?? child(shape, "draw:image") ?? shape, style),
        insets: ["left", "top", "right", "bottom"].map(side),
        anchor: alignmentOf(box["draw:textarea-vertical-align"]),
        wraps: box["fo:wrap-option"] !== "no-wrap" || Boolean(textBox),
        shrinks: box["style:shrink-to-fit"] === "true" || box["draw:fit-to-size"] === "shrink-to-fit",
      },
      estimate,
    );
    return onOwnFill(this.covers(shape, box, matrix), text);
  }

  private covers(shape: Element, box: Settings, matrix: Matrix): Cover[] {
    const outline = outlineOf(shape);
    // A vector picture comes with a copy in pixels.
    const image = elementsOf(shape, "draw:image").at(-1);
    if (image) {
      return [
        outline && isDense(box["draw:image-opacity"])
          ? { matrix, outline: RECTANGLE, ...this.paint(image, box) }
          : veil(matrix),
      ];
    }
    // A shape is filled unless it says otherwise, and a frame is not.
    const usual = shape.name !== "draw:frame" || toColour(box["fo:background-color"]) ? "solid" : "none";
    const fill = isTransparent(box) ? "none" : (box["draw:fill"] ?? usual);
    const isSolid = fill === "hatch" ? box["draw:fill-hatch-solid"] === "true" : fill !== "none";
    const isClear =
      !isDense(box["draw:opacity"]) ||
      box["draw:opacity-name"] ||
      parseFloat(box["style:background-transparency"] ?? "0") > 5;
    const isBlank =
      outline === RECTANGLE &&
      !textOf(child(shape, "draw:text-box")).trim() &&
      !this.passages(shape, { text: {}, box }).some(({ text }) => text.trim());
    if (!outline || !isSolid || isClear) return fill === "none" ? [] : [veil(matrix)];
    const colour = fill === "solid" ? toColour(box["draw:fill-color"] ?? box["fo:background-color"]) : undefined;
    const line = box["draw:stroke"] ?? box["fo:border"] ?? (shape.name === "draw:frame" ? "none" : "solid");
    const hasBorder = line !== "none" && toColour(box["svg:stroke-color"]) !== WHITE;
    return [{ matrix, outline, isBlank, colour, hasBorder }];
  }

  /** `image` is a `draw:image`, a `draw:fill-image` or a `style:background-image`, and `box` its shape's style. */
  paint(image: Element, box: Settings = {}): PicturePaint {
    const hasEffect =
      (box["draw:color-mode"] ?? "standard") !== "standard" ||
      ["luminance", "contrast"].some((name) => parseFloat(box[`draw:${name}`] ?? "0") !== 0);
    return picturePaint(this.file, this.file.resolve("", image.attributes["xlink:href"] ?? ""), [], hasEffect);
  }

  /** A table on a slide, whose frame has the sum of its rows' heights. */
  private tableLayers(table: Element, matrix: Matrix, estimate: Estimate): Layer[] {
    const rows = partsOf(table, "table:table-row");
    const heights = rows.map((row) => this.rowHeight(row));
    const placeOf = cellPlaces(this.columnWidths(table), heights, matrix);
    return rows.flatMap((row, y) =>
      elementsOf(row).flatMap((cell, x) => {
        const style = this.styles.get(
          "table-cell",
          cell.attributes["table:style-name"] ?? row.attributes["table:default-cell-style-name"],
        );
        const place = placeOf(x, y, repeats(cell, "columns-spanned"), repeats(cell, "rows-spanned"));
        const anchor = alignmentOf(style.box["draw:textarea-vertical-align"]);
        const frame = {
          matrix: place,
          passages: this.passages(cell, style),
          insets: USUAL_INSETS,
          anchor,
          isInTable: true,
        };
        return onOwnFill([veil(place)], setFrame(frame, estimate));
      }),
    );
  }

  /** Zero where a width is not stated. */
  columnWidths(table: Element): number[] {
    const widths: number[] = [];
    for (const column of partsOf(table, "table:table-column")) {
      const { box } = this.styles.get("table-column", column.attributes["table:style-name"]);
      const width =
        (column.attributes["table:visibility"] ?? "visible") === "visible" ? lengthOf(box["style:column-width"]) : 0;
      for (let left = repeats(column, "columns-repeated"); left > 0 && widths.length < MAX_COLUMNS; left--)
        widths.push(width);
    }
    return widths;
  }

  rowHeight(row: Element): number {
    const { box } = this.styles.get("table-row", row.attributes["table:style-name"]);
    return lengthOf(box["style:row-height"] ?? box["style:min-row-height"]);
  }
}
