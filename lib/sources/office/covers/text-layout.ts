// An office file does not say where its letters land, and its fonts are not at hand. So their places are estimated.
import { type Box, boxAround, boxBetween, type Matrix, multiply } from "../../pdf/geometry.ts";
import type { Colour } from "../look.ts";
import { type Cover, placed, type Point, pointAt, sizeOf } from "./cover.ts";

/** How wide a font runs beside Arial, and how high its lines are beside its size. */
export interface Estimate {
  width: number;
  height: number;
}

/** Common fonts lie between these, from Calibri and Times to Verdana. */
export const ESTIMATES: [Estimate, ...Estimate[]] = [
  { width: 0.88, height: 1.14 },
  { width: 1, height: 1.19 },
  { width: 1.12, height: 1.23 },
];

/** A paragraph or a cell. Lengths are in points. */
export interface Passage {
  /** Stands for it in the verdicts. */
  key: object;
  text: string;
  size: number;
  /** 0 for left, 0.5 for centred and 1 for right. */
  align?: number;
  indent?: number;
  before?: number;
  after?: number;
  /** A multiple of the usual height of a line. */
  spacing?: number;
  /** Of the whole, as with a picture in the line. */
  minHeight?: number;
  isMonospaced?: boolean;
  /** Those of its runs, in order. Left out if it has shading. */
  inks?: Ink[];
}

export interface Ink {
  /** Undefined if a highlight or an effect sets the letters off. */
  colour: Colour;
  letters: number;
}

/** The segment through the middle of a row of letters. */
type Line = [from: Point, to: Point];

/** A passage in its place. */
export interface PlacedText {
  key: object;
  size: number;
  lines: Line[];
  bounds: Box;
  /** Where it may really be, however wrong the estimate is. */
  room: Box;
  /** The top left of its paragraph. */
  corner: Point;
  inks?: Ink[];
  page?: number;
  /** The colour of its page. */
  paper?: Colour;
  /** How far across and down a setting that is not followed, such as a tab stop, may move it. */
  leeway?: Point;
  /** Set in a text box whose place on the page the file states. */
  isOnPage?: boolean;
  /** Set for a text box that is placed on the page: how far up or down it may be from its estimate, against the body's text. */
  slack?: number;
  /** Set for a chart or a diagram, whose lines only stand for its area. */
  isBlock?: boolean;
  /** Set for a cell of a sheet, whose place the file states. */
  isCell?: boolean;
}

/** How far text may be from its estimate, as a share of its distance from a place that is known. */
export const MAX_DRIFT = 0.4;
const MIN_SHRUNK_SIZE = 6;
export const USUAL_INSETS = [7.2, 3.6, 7.2, 3.6];

export const inkOfRun = (text: string, colour: Colour): Ink[] =>
  text.trim() ? [{ colour, letters: text.length }] : [];

/** A shape's layers. Text on its own shape's colour is judged with its runs, so only a picture is compared with it here. */
export function onOwnFill(covers: Cover[], texts: PlacedText[]): (Cover | PlacedText)[] {
  const isFilled = covers.some(({ opacity }) => !opacity);
  return [...covers, ...texts.map((text) => (isFilled ? { ...text, inks: undefined } : text))];
}

export const alignmentOf = (name = ""): number =>
  /^(?:ctr|cent|middle)/.test(name) ? 0.5 : /^(?:r|right|end|b|bottom)$/.test(name) ? 1 : 0;

export const isMonospaced = (font = ""): boolean => /mono|courier|consol|menlo|code/i.test(font);

/** As a share of the font's size. */
function widthOf(word: string, isEven: boolean | undefined): number {
  let width = 0;
  for (const letter of word) {
    if (letter >= "\u2e80") width += 1;
    else if (letter === "\t") width += 2;
    else if (isEven) width += 0.6;
    else if (" .,:;'!|()-/ijlftrI".includes(letter)) width += 0.28;
    else width += "mwMW@%".includes(letter) ? 0.83 : letter === letter.toLowerCase() ? 0.54 : 0.68;
  }
  return width;
}

type Stretch = [start: number, end: number];

/** Where the letters of each line are. A wide gap, such as one that leaves room for a picture, ends a stretch. */
function wrapped({ text, size, isMonospaced }: Passage, room: number, estimate: Estimate): Stretch[][] {
  const measure = (word: string): number => widthOf(word, isMonospaced) * size * estimate.width;
  return text.split("\n").flatMap((line) => {
    const rows: Stretch[][] = [[]];
    let at = measure(/^\s*/.exec(line)?.[0] ?? "") % room;
    let last: Stretch | undefined;
    for (const [, word = "", gap = ""] of line.matchAll(/([\u2e80-\uffff]|[^\s\u2e80-\uffff]{1,40})(\s*)/g)) {
      const width = measure(word);
      if (last && at + width > room) {
        rows.push([]);
        [at, last] = [0, undefined];
      }
      if (!last || at - last[1] > size) {
        last = [at, at];
        rows.at(-1)?.push(last);
      }
      last[1] = Math.min(room, at + width);
      at += width + measure(gap);
    }
    return rows;
  });
}

/** Sets a passage in a column that starts at `left` and `top`. Gives where the next one starts too. */
export function setPassage(
  passage: Passage,
  [left, top]: Point,
  width: number,
  estimate: Estimate,
  wraps = true,
): [text: PlacedText, bottom: number] {
  const { key, size, align = 0, indent = 0, before = 0, after = 0, spacing = 1, minHeight = 0 } = passage;
  const room = Math.max(size, width - indent);
  const pitch = size * estimate.height * spacing;
  const rows = wrapped(passage, wraps ? room : Infinity, estimate);
  const bottom = top + before + Math.max(minHeight, rows.length * pitch);
  const lines = rows.flatMap((row, at) => {
    const x = left + indent + (room - (row.at(-1)?.[1] ?? 0)) * align;
    const y = bottom - (rows.length - at - 0.53) * pitch;
    return row.map(([start, end]): Line => [
      [x + start, y],
      [x + end, y],
    ]);
  });
  return [{ ...placedText(key, size, lines, [left, top]), inks: passage.inks }, bottom + after];
}

function placedText(key: object, size: number, lines: Line[], corner: Point): PlacedText {
  const bounds = boxAround(lines.map(([from, to]) => boxBetween(...from, ...to)));
  return { key, size, lines, bounds, room: bounds, corner };
}

export interface TextFrame {
  /** Takes the unit square to the frame's place. */
  matrix: Matrix;
  passages: Passage[];
  /** Left, top, right and bottom. */
  insets?: number[];
  /** 0 for top, 0.5 for middle and 1 for bottom. */
  anchor?: number;
  wraps?: boolean;
  columns?: number;
  /** Whether text that is too long is made smaller. */
  shrinks?: boolean;
  /** Set for a cell on a slide, whose row grows and moves with the table's text. */
  isInTable?: boolean;
  /** Set for a cell of a sheet, which cuts off what runs over its sides. */
  isCell?: boolean;
}

export function setFrame(frame: TextFrame, estimate: Estimate): PlacedText[] {
  const { passages, insets: [left = 0, top = 0, right = 0, bottom = 0] = [], anchor = 0, columns = 1 } = frame;
  const [a, b, c, d] = frame.matrix;
  // A shape that is flipped does not mirror its text, and one that is scaled does not scale it.
  const upright = a * d < b * c ? multiply([-1, 0, 0, 1, 1, 0], frame.matrix) : frame.matrix;
  const [width, height] = sizeOf(upright);
  const toPage = multiply([1 / width, 0, 0, 1 / height, 0, 0], upright);
  const [wide, high] = [(width - left - right) / columns, height - top - bottom];
  let y = 0;
  const texts = passages.map((passage, at) => {
    const [text, next] = setPassage(
      at === 0 ? { ...passage, before: 0 } : passage,
      [left, y],
      wide,
      estimate,
      frame.wraps,
    );
    y = next;
    return text;
  });
  const largest = passages.reduce((most, { size }) => Math.max(most, size), 0);
  if (frame.shrinks && y > high * columns && largest > MIN_SHRUNK_SIZE) {
    const smaller = passages.map((one) => ({ ...one, size: one.size * 0.9, before: (one.before ?? 0) * 0.9 }));
    return setFrame({ ...frame, passages: smaller }, estimate);
  }
  const move = ([across, down]: Point): Point => {
    const x = frame.isCell ? Math.max(0, Math.min(width, across)) : across;
    const column = columns > 1 ? Math.min(columns - 1, Math.floor(down / high)) : 0;
    return pointAt(toPage, x + column * wide, top + down - column * high + (columns > 1 ? 0 : (high - y) * anchor));
  };
  // The error grows with the distance from the side that the text is anchored to, but takes no text out of its frame.
  const drift = (at: number): number => (anchor === 0.5 ? y / 2 : Math.abs(at - y * anchor)) * MAX_DRIFT;
  const [all, frameTop] = [boxAround(texts.map(({ bounds }) => bounds)), (y - high) * anchor];
  const [start, end] = [Math.min(all.y0, frameTop), Math.max(all.y1, frameTop + high * columns)];
  const shift = frame.isInTable ? height * MAX_DRIFT : 0;
  return texts.map(({ key, size, lines, bounds: { x0, y0, x1, y1 }, corner, inks }, at) => {
    const moved = lines.map(([from, to]): Line => [move(from), move(to)]);
    const aside = passages[at]?.text.includes("\t") ? wide : size + ((x1 - x0) * MAX_DRIFT) / 2;
    const room = boxBetween(
      ...move([Math.max(0, x0 - aside), Math.max(start, y0 - drift(y0)) - shift]),
      ...move([Math.min(left + wide + right, x1 + aside), Math.min(end, y1 + drift(y1)) + shift]),
    );
    return { ...placedText(key, size, moved, move(corner)), room, inks, isCell: frame.isCell };
  });
}

/** Where rows or columns of these sizes start and end, as shares of their table. */
function sharesOf(sizes: number[]): number[] {
  const total = sizes.reduce((sum, size) => sum + (size || 1), 0);
  let reached = 0;
  return [0, ...sizes.map((size) => (reached += (size || 1) / total))];
}

/** Gives the place of a cell, by its column, row and spans, in a table that fills `matrix`. */
export function cellPlaces(
  widths: number[],
  heights: number[],
  matrix: Matrix,
): (x: number, y: number, columns: number, rows: number) => Matrix {
  const [across, down] = [sharesOf(widths), sharesOf(heights)];
  return (x, y, columns, rows) => {
    const [left = 0, top = 0, right = 1, bottom = 1] = [across[x], down[y], across[x + columns], down[y + rows]];
    return multiply(placed([left, top, right - left, bottom - top]), matrix);
  };
}

/** What has no lines to estimate, such as a chart, as a few lines across its box. */
export function blockAt(key: object, matrix: Matrix): PlacedText {
  const lines = [0.1, 0.3, 0.5, 0.7, 0.9].map((v): Line => [pointAt(matrix, 0.05, v), pointAt(matrix, 0.95, v)]);
  return { ...placedText(key, sizeOf(matrix)[0] / 10, lines, pointAt(matrix, 0, 0)), isBlock: true };
}
