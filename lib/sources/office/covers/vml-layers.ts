// The covers and the text of shapes in VML, which Word wrote until 2007.
import { IDENTITY, type Matrix, multiply } from "../../pdf/geometry.ts";
import { type Colour, isFaint, type ShapeBox, toColour, WHITE } from "../look.ts";
import { toPoints } from "../open-document-styles.ts";
import { child, type Element, elementsOf, textOf } from "../xml.ts";
import {
  CLEAR,
  type Cover,
  inverse,
  MIN_OPACITY,
  outlineNamed,
  type PicturePaint,
  placed,
  RECTANGLE,
  veil,
} from "./cover.ts";
import type { DrawingHost } from "./drawing-layers.ts";
import type { Layer } from "./find-covered.ts";
import { picturePaint } from "./picture-paint.ts";
import { type Estimate, onOwnFill, setFrame, USUAL_INSETS } from "./text-layout.ts";

export const VML_SHAPE = /^v:(?:rect|roundrect|oval|shape|group)$/;

export function cssOf({ attributes: { style = "" } }: Element): Map<string, string> {
  return new Map(style.split(";").map((entry) => entry.split(":").map((word) => word.trim()) as [string, string]));
}

/** In points, or within a group on that group's own scale. */
export function vmlBoxOf(css: Map<string, string>): ShapeBox {
  const length = (name: string): number => toPoints(css.get(name)) || Number(css.get(name)) || 0;
  return [
    length("margin-left") + length("left"),
    length("margin-top") + length("top"),
    length("width"),
    length("height"),
  ];
}

/** Of a `v:imagedata`, or of a `v:fill` that is a picture. */
export function vmlPaint({ attributes }: Element, { file, part }: DrawingHost): PicturePaint {
  const hasEffect = ["gain", "blacklevel", "grayscale"].some((name) => attributes[name]);
  return picturePaint(file, file.target(part, attributes["r:id"]), [], hasEffect);
}

const opacityOf = (value = "1"): number =>
  parseFloat(value) / (value.endsWith("f") ? 65_536 : value.endsWith("%") ? 100 : 1);

function coversOf(shape: Element, matrix: Matrix, host: DrawingHost): Cover[] {
  const { filled = "t", fillcolor = "white", stroked = "t", strokecolor = "black", type = "" } = shape.attributes;
  const [image, fill] = [child(shape, "v:imagedata"), child(shape, "v:fill")?.attributes];
  if (image) return [{ matrix, outline: RECTANGLE, ...vmlPaint(image, host) }];
  const opacity = opacityOf(fill?.opacity);
  const isClear = isFaint(opacity) && (!/^gradient/.test(fill?.type ?? "") || isFaint(opacityOf(fill?.["o:opacity2"])));
  if (/^f/.test(fill?.on ?? filled) || fillcolor === "none" || isClear) return [];
  // Of the numbered kinds, 202 is the text box and 109 the rectangle of a flowchart.
  const outline = /t(?:202|109)$/.test(type)
    ? RECTANGLE
    : shape.name === "v:shape"
      ? undefined
      : outlineNamed(shape.name);
  if (!outline || !(opacity >= MIN_OPACITY)) return [veil(matrix)];
  const colour = (fill?.type ?? "solid") === "solid" ? toColour(fillcolor.split(" ")[0]) : undefined;
  const ends = /^gradient/.test(fill?.type ?? "") ? [fillcolor, fill?.color2 ?? "white"] : [];
  const stops = [...ends.map((end) => end.split(" ")[0]), ...(fill?.colors?.match(/#\w+|white/g) ?? [])].map(toColour);
  const hasBorder = !/^f/.test(stroked) && toColour(strokecolor.split(" ")[0]) !== WHITE;
  return [{ matrix, outline, colour, stops, hasBorder, isBlank: outline === RECTANGLE && !textOf(shape).trim() }];
}

/** Undefined for a fill of more than one colour, and `CLEAR` for none. */
export function vmlFill(shape: Element, host: DrawingHost): Colour {
  const [cover] = shape.name === "v:group" ? [] : coversOf(shape, IDENTITY, host);
  return cover ? cover.colour : CLEAR;
}

/** The layers of a shape or a group whose box is `box`. */
export function vmlLayers(
  shape: Element,
  box: ShapeBox,
  host: DrawingHost,
  estimate: Estimate,
  outer = IDENTITY,
): Layer[] {
  const css = cssOf(shape);
  if (css.get("visibility") === "hidden") return [];
  const matrix = multiply(placed(box, parseFloat(css.get("rotation") ?? "0")), outer);
  if (shape.name === "v:group") {
    const { coordorigin = "0,0", coordsize = "1000,1000" } = shape.attributes;
    const [[x = 0, y = 0], [width = 1, height = 1]] = [
      coordorigin.split(",").map(Number),
      coordsize.split(",").map(Number),
    ];
    const inner = multiply(inverse(placed([x, y, width, height])), matrix);
    const parts = elementsOf(shape).filter(({ name }) => VML_SHAPE.test(name));
    return parts.flatMap((one) => vmlLayers(one, vmlBoxOf(cssOf(one)), host, estimate, inner));
  }
  const [covers, content] = [coversOf(shape, matrix, host), child(shape, "v:textbox", "w:txbxContent")];
  const passages = (content && host.passagesOf?.(content)) ?? [];
  return onOwnFill(covers, setFrame({ matrix, passages, insets: USUAL_INSETS }, estimate));
}
