/** In points, with `x0 <= x1` and `y0 <= y1`. */
export interface Box {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
}

export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

export const widthOf = (box: Box): number => box.x1 - box.x0;
export const heightOf = (box: Box): number => box.y1 - box.y0;
export const areaOf = (box: Box): number => widthOf(box) * heightOf(box);
export const middleX = (box: Box): number => (box.x0 + box.x1) / 2;
export const middleY = (box: Box): number => (box.y0 + box.y1) / 2;

/** Negative where there is a gap. */
export const sharedWidth = (a: Box, b: Box): number => Math.min(a.x1, b.x1) - Math.max(a.x0, b.x0);
export const sharedHeight = (a: Box, b: Box): number => Math.min(a.y1, b.y1) - Math.max(a.y0, b.y0);
export const sharedArea = (a: Box, b: Box): number => Math.max(0, sharedWidth(a, b)) * Math.max(0, sharedHeight(a, b));

export function boxBetween(xa: number, ya: number, xb: number, yb: number): Box {
  return { x0: Math.min(xa, xb), y0: Math.min(ya, yb), x1: Math.max(xa, xb), y1: Math.max(ya, yb) };
}

export function boxAround(boxes: Box[]): Box {
  let x0 = Infinity;
  let y0 = Infinity;
  let x1 = -Infinity;
  let y1 = -Infinity;
  for (const box of boxes) {
    x0 = Math.min(x0, box.x0);
    y0 = Math.min(y0, box.y0);
    x1 = Math.max(x1, box.x1);
    y1 = Math.max(y1, box.y1);
  }
  return { x0, y0, x1, y1 };
}

export function contains(outer: Box, inner: Box, slack = 0): boolean {
  const fitsAcross = inner.x0 >= outer.x0 - slack && inner.x1 <= outer.x1 + slack;
  return fitsAcross && inner.y0 >= outer.y0 - slack && inner.y1 <= outer.y1 + slack;
}

/** `first`, and then `second`. */
export function multiply(first: Matrix, second: Matrix): Matrix {
  if (second === IDENTITY) return first;
  const [a, b, c, d, e, f] = first;
  const [g, h, i, j, k, l] = second;
  return [a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + l];
}

/** The box around the transformed box. */
export function transform(box: Box, m: Matrix): Box {
  if (m === IDENTITY) return box;
  const x = middleX(box) * m[0] + middleY(box) * m[2] + m[4];
  const y = middleX(box) * m[1] + middleY(box) * m[3] + m[5];
  const across = (Math.abs(m[0]) * widthOf(box) + Math.abs(m[2]) * heightOf(box)) / 2;
  const up = (Math.abs(m[1]) * widthOf(box) + Math.abs(m[3]) * heightOf(box)) / 2;
  return { x0: x - across, y0: y - up, x1: x + across, y1: y + up };
}

/**
 * The transform from the page, where y runs up, to where text set at this angle runs right and y runs down. It is its
 * own inverse.
 */
export function readingFrame(degrees: number): Matrix {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [cos, sin, sin, -cos, 0, 0];
}

const MAX_BAND = 1200;

/** Finds what lies at some height of a page, without looking through all that is on it. */
export class Bands<Item extends Box> {
  private readonly bands = new Map<number, Item[]>();

  constructor(
    items: Item[] = [],
    private readonly bandHeight = 12,
  ) {
    for (const item of items) this.add(item);
  }

  add(item: Item): void {
    for (let band = this.bandOf(item.y0); band <= this.bandOf(item.y1); band++) {
      if (!this.bands.get(band)?.push(item)) this.bands.set(band, [item]);
    }
  }

  /** The items that cross the box's middle height, and some near it, in the order in which they were added. */
  beside(box: Box): Item[] {
    return this.bands.get(this.bandOf(middleY(box))) ?? [];
  }

  /** The items that reach between two heights, and some near them. */
  between(y0: number, y1: number): Item[] {
    const found = new Set<Item>();
    for (let band = this.bandOf(y0); band <= this.bandOf(y1); band++)
      for (const item of this.bands.get(band) ?? []) found.add(item);
    return [...found];
  }

  private bandOf(y: number): number {
    return Math.max(-MAX_BAND, Math.min(MAX_BAND, Math.floor(y / this.bandHeight)));
  }
}

/** The value that has the most weight in all. */
export function commonest<Item>(
  items: Item[],
  valueOf: (item: Item) => number,
  weightOf: (item: Item) => number,
): number {
  const weights = new Map<number, number>();
  for (const item of items) {
    const value = valueOf(item);
    weights.set(value, (weights.get(value) ?? 0) + weightOf(item));
  }
  return [...weights].sort(([, a], [, b]) => b - a)[0]?.[0] ?? 0;
}
