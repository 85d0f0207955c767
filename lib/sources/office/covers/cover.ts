// An opaque shape or picture, and where it lies. Lengths are in points, and y runs down.
import { type Box, type Matrix, multiply, transform } from "../../pdf/geometry.ts";
import type { Colour, ShapeBox } from "../look.ts";

export type Point = [x: number, y: number];
/** Whether a point of the unit square is painted. */
export type Outline = (u: number, v: number) => boolean;

export interface PicturePaint {
  /** Where the picture is opaque. Gives undefined if that cannot be told. */
  opacity(): Promise<Outline | undefined>;
  /** Its colour at each point of the unit square, or `CLEAR`. Left out if an effect, such as a washout, changes them. */
  colours?(): Promise<(u: number, v: number) => Colour>;
}

export interface Cover extends Partial<PicturePaint> {
  /** Takes the unit square to the shape's place. */
  matrix: Matrix;
  outline: Outline;
  /** A plain rectangle without text, which is how people black text out. */
  isBlank?: boolean;
  /** Of a solid fill. */
  colour?: Colour;
  /** The colours that a gradient runs through. */
  stops?: Colour[];
  /** Whether a line that is not white is drawn around it. */
  hasBorder?: boolean;
  /** Set for a blank box or a black bar on a page of text: the area of the estimated layout that it may really be over. */
  reach?: Box;
  /** Set for a page's backdrop. Lines that are estimated to lie below this height count as the page's last. */
  floor?: number;
  /** Set if it covers only the text of this page. */
  page?: number;
  /** Set if the file states its place on the page. */
  isOnPage?: boolean;
}

export const CLEAR = "clear";
export const UNIT: Box = { x0: 0, y0: 0, x1: 1, y1: 1 };
/** Text shows through a fill that is less opaque. */
export const MIN_OPACITY = 0.95;
const MIN_BAR_WIDTH = 6;

const disc =
  (radius: number): Outline =>
  (u, v) =>
    Math.hypot(u - 0.5, v - 0.5) <= radius;

export const RECTANGLE: Outline = () => true;
const [ELLIPSE, MIDDLE] = [disc(0.5), disc(0.3)];

/** A chart, a table, or a fill that is translucent or of unknown outline. It covers no text, but changes the colour behind the text on it. */
export const veil = (matrix: Matrix): Cover => ({ matrix, outline: () => false });

/** By the name that DrawingML, OpenDocument or VML gives a shape. Most kinds are known to fill only their middle. */
export function outlineNamed(name: string): Outline | undefined {
  if (
    /line|connector(?<!flowChartConnector)|brace|bracket|arc$|frame|donut|ring|smoking|corner$(?<!foldedCorner)|circular|curved|uturn|bent|moon/i.test(
      name,
    )
  )
    return undefined;
  if (/rect|process|^(?:plaque|bevel|foldedCorner|borderCallout\d|cube|can)$/i.test(name)) return RECTANGLE;
  return /ellipse|circle|oval|cloud|agon$/i.test(name) ? ELLIPSE : MIDDLE;
}

/** By the even-odd rule. */
export function polygons(rings: Point[][]): Outline {
  return (u, v) => {
    let isInside = false;
    for (const ring of rings) {
      ring.forEach(([x, y], at) => {
        const [lastX, lastY] = ring.at(at - 1) ?? [x, y];
        if (y > v !== lastY > v && u < x + ((lastX - x) * (v - y)) / (lastY - y)) isInside = !isInside;
      });
    }
    return isInside;
  };
}

export const pointAt = ([a, b, c, d, e, f]: Matrix, x: number, y: number): Point => [
  a * x + c * y + e,
  b * x + d * y + f,
];

export function inverse([a, b, c, d, e, f]: Matrix): Matrix {
  const scale = a * d - b * c;
  return [d / scale, -b / scale, -c / scale, a / scale, (c * f - d * e) / scale, (b * e - a * f) / scale];
}

export const sizeOf = ([a, b, c, d]: Matrix): [width: number, height: number] => [Math.hypot(a, b), Math.hypot(c, d)];

export const boundsOf = (matrix: Matrix): Box => transform(UNIT, matrix);

/** Takes the unit square to a box that is flipped, and then turned clockwise, about its middle. */
export function placed([x, y, width, height]: ShapeBox, degrees = 0, flipsX = false, flipsY = false): Matrix {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const [wide, high] = [flipsX ? -width : width, flipsY ? -height : height];
  return multiply([wide, 0, 0, high, -wide / 2, -high / 2], [cos, sin, -sin, cos, x + width / 2, y + height / 2]);
}

/** A line that is thick enough to black out text. */
export function bar([x, y]: Point, [toX, toY]: Point, width: number): Cover[] {
  if (!(width >= MIN_BAR_WIDTH)) return [];
  const scale = width / Math.hypot(toX - x, toY - y);
  const [c, d] = [(y - toY) * scale, (toX - x) * scale];
  return [{ matrix: [toX - x, toY - y, c, d, x - c / 2, y - d / 2], outline: RECTANGLE, isBlank: true }];
}
