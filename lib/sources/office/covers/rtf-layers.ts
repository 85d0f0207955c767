// The covers and the text of an RTF file's shapes, and of the drawing objects that Word wrote until 1997.
import { IDENTITY, type Matrix, multiply } from "../../pdf/geometry.ts";
import { type Colour, isFaint, type ShapeBox, WHITE } from "../look.ts";
import { EMU_PER_POINT, TWIPS_PER_POINT } from "../pictures.ts";
import {
  bar,
  type Cover,
  inverse,
  MIN_OPACITY,
  type Outline,
  outlineNamed,
  placed,
  type Point,
  pointAt,
  polygons,
  RECTANGLE,
  veil,
} from "./cover.ts";
import type { Layer } from "./find-covered.ts";
import { type Float, inLine, type Paper, type Position } from "./page-flow.ts";
import { paintFrom, type Picture } from "./picture-paint.ts";
import { type Estimate, onOwnFill, type Passage, setFrame, USUAL_INSETS } from "./text-layout.ts";

/** Control words, such as `\shpleft`, and a shape's properties, such as `fillColor`, with their numbers. */
export type Words = Record<string, number | undefined>;

export interface Shape {
  words: Words;
  /** The shapes of a group, or the primitives of a drawing object. */
  parts: Shape[];
  passages: Passage[];
  picture?: Picture;
  /** The value of `pVerticies`. */
  vertices?: string;
}

/** Angles, opacities and crops are multiples of 1/65,536. */
const ONE = 65_536;
const FREEFORM_SIDE = 21_600;
/** LibreOffice writes "no fill" as a colour from here up. */
const NO_COLOUR = 0xfe000000;
/** The lowest `\dodhgt` of a drawing object in front of the text. */
const FRONT_LAYER = 8192;
/** By `shapeType`. Any other kind covers nothing. */
const KINDS: Record<string, number[]> = {
  rect: [1, 2, 16, 21, 22, 61, 65, 75, 84, 109, 112, 176, 202],
  ellipse: [3, 9, 10, 56, 63, 106, 120],
  other: [4, 5, 6, 7, 8, 11, 12, 13, 15, 55, 62, 66, 67, 68, 69, 70, 110, 111, 114, 116],
  line: [20, 32],
};
/** The `shapeType` that each primitive of a drawing object stands for. */
export const PRIMITIVES = new Map(
  Object.entries({ dprect: 1, dptxbx: 202, dpellipse: 3, dpline: 20, dparc: 19, dppolyline: 0, dppolygon: 0 }),
);
/** By `posrelh` or `posrelv`, and by `posh` or `posv`. */
const ORIGINS: Position["from"][] = ["margin", "page", "text", "other", "start", "end"];
const ALIGNMENTS = [undefined, 0, 0.5, 1, 0, 1];
const SIDES = ["Left", "Top", "Right", "Bottom"];

export const newShape = (words: Words = {}): Shape => ({ words, parts: [], passages: [] });

function boxOf([left = 0, top = 0, right = 0, bottom = 0]: (number | undefined)[]): ShapeBox {
  return [Math.min(left, right), Math.min(top, bottom), Math.abs(right - left), Math.abs(bottom - top)];
}

/** Red is the lowest byte. A fourth byte refers to a palette. */
const colourOf = (value: number): Colour =>
  value >= 0 && value <= 0xffffff ? Buffer.from([value, value >> 8, value >> 16]).toString("hex") : undefined;

function outlineOf({ words, vertices }: Shape, kind: string | undefined): Outline | undefined {
  if (kind) return outlineNamed(kind);
  if (words.shapeType || !vertices) return words.shapeType === undefined ? RECTANGLE : undefined;
  const { geoLeft = 0, geoTop = 0, geoRight = FREEFORM_SIDE, geoBottom = FREEFORM_SIDE } = words;
  const corners = Array.from(vertices.matchAll(/\((-?\d+),(-?\d+)\)/g), ([, x, y]): Point => [
    (Number(x) - geoLeft) / (geoRight - geoLeft),
    (Number(y) - geoTop) / (geoBottom - geoTop),
  ]);
  return polygons([corners]);
}

function coversOf(shape: Shape, matrix: Matrix): Cover[] {
  const { words, picture, passages } = shape;
  const { shapeType = 0, fillColor = 0xffffff, fillOpacity = ONE, lineColor = 0, lineWidth = 0 } = words;
  const kind = Object.keys(KINDS).find((name) => KINDS[name]?.includes(shapeType));
  if (kind === "line") {
    const isDrawn = words.fLine !== 0 && (words.lineOpacity ?? ONE) >= ONE * MIN_OPACITY;
    return isDrawn ? bar(pointAt(matrix, 0, 0), pointAt(matrix, 1, 1), lineWidth / EMU_PER_POINT) : [];
  }
  const isPicture = shapeType === 75;
  const isGradient = Number(words.fillType) >= 4 && Number(words.fillType) <= 8;
  const isClear = isFaint(Math.max(fillOpacity, isGradient ? (words.fillBackOpacity ?? ONE) : 0) / ONE);
  if (isPicture ? !picture : words.fFilled === 0 || fillColor >= NO_COLOUR || isClear) return [];
  const outline = outlineOf(shape, kind);
  if (!outline || (!isPicture && fillOpacity < ONE * MIN_OPACITY)) return [veil(matrix)];
  if (picture) {
    const crop = SIDES.map((side) => (words[`cropFrom${side}`] ?? 0) / ONE);
    const hasEffect = Boolean(words.pictureBrightness) || (words.pictureContrast ?? ONE) !== ONE;
    return [{ matrix, outline, ...paintFrom(() => picture, crop, hasEffect) }];
  }
  const isBlank = outline === RECTANGLE && !passages.some(({ text }) => text.trim());
  const hasBorder = words.fLine !== 0 && colourOf(lineColor) !== WHITE;
  const stops = isGradient ? [fillColor, words.fillBackColor ?? 0xffffff].map(colourOf) : undefined;
  return [{ matrix, outline, isBlank, hasBorder, stops, colour: words.fillType ? undefined : colourOf(fillColor) }];
}

/** Undefined for the default of white, since LibreOffice writes no colour for a text box without a fill. */
export function statedFill(shape: Shape): Colour {
  return shape.words.fillColor === undefined ? undefined : coversOf(shape, IDENTITY)[0]?.colour;
}

/** The page's colour or picture, from the shape in `\background`. */
export function backgroundOf(shape: Shape | undefined): Pick<Paper, "colour" | "picture"> {
  const [cover] = shape ? coversOf(shape, IDENTITY) : [];
  const { colour, colours, opacity } = cover ?? { colour: WHITE };
  return { colour, picture: colours && opacity && { colours, opacity } };
}

function layersOf(shape: Shape, [x, y, width, height]: ShapeBox, estimate: Estimate, outer = IDENTITY): Layer[] {
  const { words, parts, passages } = shape;
  if (words.fHidden) return [];
  const degrees = (words.rotation ?? words.relRotation ?? 0) / ONE;
  // The stated box of a shape that is nearer to upright than to level has been turned by a right angle already.
  const shift = Math.round(degrees / 90) % 2 ? (width - height) / 2 : 0;
  const box: ShapeBox = [x + shift, y - shift, width - 2 * shift, height + 2 * shift];
  const flips = (axis: string): boolean => Boolean(words[`fFlip${axis}`] ?? words[`fRelFlip${axis}`]);
  const matrix = multiply(placed(box, degrees, flips("H"), flips("V")), outer);
  if (parts.length > 0) {
    const boxNamed = (one: Words, prefix: string): ShapeBox => boxOf(SIDES.map((side) => one[prefix + side]));
    const inner = multiply(inverse(placed(boxNamed(words, "group"))), matrix);
    if (!inner.every(Number.isFinite)) return [];
    return parts.flatMap((part) => layersOf(part, boxNamed(part.words, "rel"), estimate, inner));
  }
  const insets = [words.dxTextLeft, words.dyTextTop, words.dxTextRight, words.dyTextBottom].map((inset, at) =>
    inset === undefined ? (USUAL_INSETS[at] ?? 0) : inset / EMU_PER_POINT,
  );
  const anchor = ((words.anchorText ?? 0) % 3) / 2;
  const texts = setFrame({ matrix, passages, insets, anchor, wraps: words.WrapText !== 2 }, estimate);
  const covers = coversOf(shape, matrix);
  // The reader compares runs only with a fill that is stated.
  return statedFill(shape) ? onOwnFill(covers, texts) : [...covers, ...texts];
}

/** Of a `\shp` or a `\shpgrp`. If it `isFirst` in its paragraph, its letter and line start where the paragraph does. */
export function shapeFloat(shape: Shape, isFirst: boolean, lineAlign = 0): Float {
  const { words } = shape;
  const edges = SIDES.map((side) => (words[`shp${side.toLowerCase()}`] ?? 0) / TWIPS_PER_POINT);
  const [left, top, ...size] = boxOf(edges);
  const layersAt: Float["layersAt"] = (corner, estimate) => layersOf(shape, [...corner, ...size], estimate);
  if (words.fPseudoInline) return inLine(size, lineAlign, layersAt);
  const position = (axis: "x" | "y", letter: "h" | "v", offset: number): Position => {
    const stated = words[`shpb${axis}page`] ? 1 : words[`shpb${axis}margin`] ? 0 : 2;
    const origin = words[`posrel${letter}`] ?? stated;
    const from = origin === 3 && isFirst ? "text" : (ORIGINS[origin] ?? "other");
    return { from, offset, align: ALIGNMENTS[words[`pos${letter}`] ?? 0] };
  };
  const { shpwr = shape.passages.length > 0 ? 2 : 3, shpz = 0 } = words;
  const free = words.shpfblwtxt || words.fBehindDocument ? "under" : "over";
  const wrap = shpwr === 3 ? free : shpwr === 1 ? "down" : "aside";
  return { size, x: position("x", "h", left), y: position("y", "v", top), order: shpz, wrap, layersAt };
}

/** Of a `\do`, whose primitives are read as the shapes that they stand for. */
export function drawingFloats({ words: head, parts }: Shape): Float[] {
  const origins: Point[] = [];
  return parts.flatMap(({ words, passages }) => {
    const { dpx = 0, dpy = 0, dpxsize = 0, dpysize = 0, dpfillpat = 0, dplinew = 0, dptxbxmar = 0 } = words;
    const [x, y] = origins.at(-1) ?? [0, 0];
    if (words.dpgroup) origins.push([x + dpx, y + dpy]);
    if (words.dpendgroup) origins.pop();
    if (words.dpgroup || words.dpendgroup) return [];
    const { dpfillbgcr: red = 255, dpfillbgcg: green = 255, dpfillbgcb: blue = 255 } = words;
    const inset = (dptxbxmar / TWIPS_PER_POINT) * EMU_PER_POINT;
    const shape = newShape({
      ...{
        shapeType: words.shapeType,
        shpwr: 3,
        shpz: head.dodhgt,
        shpfblwtxt: Number(Number(head.dodhgt) < FRONT_LAYER),
      },
      ...{ shpbxpage: head.dobxpage, shpbxmargin: head.dobxmargin },
      ...{ shpbypage: head.dobypage, shpbymargin: head.dobymargin },
      ...{ shpleft: x + dpx, shptop: y + dpy, shpright: x + dpx + dpxsize, shpbottom: y + dpy + dpysize },
      ...{ fFilled: dpfillpat, fillColor: red + (green << 8) + (blue << 16) },
      ...{ fillType: Number(dpfillpat > 1 || words.dpfillbggray !== undefined) },
      ...{ fLine: Number(!words.dplinehollow), lineWidth: (dplinew / TWIPS_PER_POINT) * EMU_PER_POINT },
      ...{ dxTextLeft: inset, dyTextTop: inset, dxTextRight: inset, dyTextBottom: inset },
    });
    return shapeFloat({ ...shape, passages }, false);
  });
}

/** Of paragraphs that their `format` places on the page. They lie below every shape in front of the text. */
export function frameFloat(format: Words, passages: Passage[], columnWidth: number): Float {
  const { posx = 0, posy = 0, posnegx = posx, posnegy = posy, absw, absh = 0 } = format;
  const [right, bottom] = [posnegx + (absw || columnWidth * TWIPS_PER_POINT), posnegy + Math.abs(absh)];
  const aligned = (...names: string[]): number => names.findIndex((name) => format[name]) + 1;
  const shape = newShape({
    ...{ shpleft: posnegx, shptop: posnegy, shpright: right, shpbottom: Math.max(bottom, posnegy + 1), shpz: -1 },
    ...{ shpbxpage: format.phpg, shpbxmargin: format.phmrg, shpbypage: format.pvpg, shpbymargin: format.pvmrg },
    ...{ posh: aligned("posxl", "posxc", "posxr"), posv: aligned("posyt", "posyc", "posyb") },
    ...{ fFilled: 0, dxTextLeft: 0, dyTextTop: 0, dxTextRight: 0, dyTextBottom: 0 },
  });
  return shapeFloat({ ...shape, passages }, false);
}
