// Which text lies under something opaque, or on something of its own colour. A paragraph that may be partly unseen is
// left out whole, and leaves a marker.
import { Unscannable } from "../../../attachments/attachment.ts";
import { notRead } from "../../../core/documents/not-read.ts";
import { Bands, type Box, sharedHeight, sharedWidth } from "../../pdf/geometry.ts";
import { isBlack, isUnreadable, WHITE } from "../look.ts";
import { boundsOf, type Cover, inverse, type Outline, type Point, pointAt, sizeOf, veil } from "./cover.ts";
import { type Estimate, ESTIMATES, type PlacedText, setFrame, type TextFrame } from "./text-layout.ts";

export type Layer = Cover | PlacedText;
/** What is drawn, from back to front. */
export type Scene = (estimate: Estimate) => Layer[];
/** By the keys of the passages. */
export type Verdicts = Map<object, "covered" | "doubtful">;

export const MAYBE_COVERED = notRead("text that a shape or picture may hide");

/** Text is tested at points half its size apart, which is about a letter. */
const MAX_POINTS_IN_LINE = 400;
const MIN_BLACKED_OUT_LETTERS = 3;
/** A picture or a labelled shape often grazes text that can still be read. */
const MIN_COVERED_LETTERS = 6;
/** As shares of the text's size: how far a line may be from its estimate, and the thickest rule. */
const DRIFT = 0.25;
const MAX_RULE = 0.45;
/** As multiples of the text's size: the box that blacks out a few words, and how far from them it may seem to be. */
const BLACKOUT = { minHeight: 0.8, maxHeight: 2.5, minWidth: 1.5, maxWidth: 20, reach: 1.2 };
/** The share of a paragraph that must match a picture. A photograph has small patches of any colour. */
const MIN_BLENDED_SHARE = 0.75;
const MAX_COMPARISONS = 10_000_000;
/** In points. With this height, `Bands` tells apart the rows of a long sheet. */
const BAND_HEIGHT = 500;

/** How many of a passage's points there are, and how many are under a cover, or close to a blank one. */
interface Count {
  all: number;
  covered: number;
  blackedOut: number;
  /** Under a cover, or under a picture that may be clear. */
  behind: number;
}

/** The box is where the cover may meet text, and `bounds` where it is. */
interface Drawn extends Cover, Box {
  bounds: Box;
  /** Greater for a cover that is nearer to the text in the order of drawing. */
  nearness: number;
}

interface Overlap {
  text: PlacedText;
  points: Point[];
  covers: Drawn[];
}

export const isCover = (layer: Layer): layer is Cover => "outline" in layer;

/** The layer of a shape that an animation shows for only some of the time. */
export const whilePassing = (layer: Layer): Layer => (isCover(layer) ? veil(layer.matrix) : layer);

function pointsOf({ lines, size }: PlacedText): Point[] {
  return lines.flatMap(([[x, y], [toX, toY]]) => {
    const length = Math.min(MAX_POINTS_IN_LINE, Math.ceil(Math.hypot(toX - x, toY - y) / (size / 2))) || 0;
    return Array.from({ length }, (_, at): Point => {
      const share = (at + 0.5) / length;
      return [x + (toX - x) * share, y + (toY - y) * share];
    });
  });
}

/**
 * Whether the cover is a box the size of a few words, and so near the text that it may be meant for it. Boxes that are
 * not black are mostly decoration, such as a bar under a heading or a legend's key, so they must fit more closely.
 */
function mayBlackOut(cover: Drawn, text: PlacedText): boolean {
  const { isBlank, colour, hasBorder, matrix, bounds } = cover;
  if (!isBlank || text.isBlock || text.isCell) return false;
  const [width, height] = sizeOf(matrix);
  const { minHeight, maxHeight, minWidth, maxWidth, reach } = BLACKOUT;
  const isLineHigh = height >= minHeight * text.size;
  // Nothing can shift a text box against a shape if both are placed on the page.
  const slack = isLineHigh && !(cover.isOnPage && text.isOnPage) ? cover.slack : undefined;
  if (!isBlack(colour)) {
    // A white box with a border is a form's field. One in colour is part of a diagram, unless it floats alone over text.
    const isDecoration = colour === WHITE ? hasBorder : slack === undefined;
    if (isDecoration || !isLineHigh || sharedWidth(bounds, text.bounds) <= 0) return false;
  }
  const fitsWords = height <= maxHeight * text.size && width >= minWidth * text.size && width <= maxWidth * text.size;
  const gap = -Math.min(sharedHeight(bounds, text.bounds), sharedWidth(bounds, text.bounds));
  return fitsWords && gap <= Math.max(slack ?? 0, reach * text.size);
}

const touches = ({ bounds }: Drawn, text: PlacedText): boolean =>
  sharedHeight(bounds, text.bounds) >= -DRIFT * text.size && sharedWidth(bounds, text.bounds) >= 0;

async function countUnder({ text, points, covers }: Overlap): Promise<Count> {
  const [covered, blackedOut, behind] = [new Set<Point>(), new Set<Point>(), new Set<Point>()];
  for (const cover of covers) {
    if (mayBlackOut(cover, text)) for (const point of points) blackedOut.add(point);
    const toUnit = inverse(cover.matrix);
    const within = (outline: Outline, [x, y]: Point, drift = 0): boolean => {
      const [u, v] = pointAt(toUnit, x, y + drift * text.size);
      return u >= 0 && u <= 1 && v >= 0 && v <= 1 && outline(u, v);
    };
    const under = points.filter((point) => within(cover.outline, point));
    const opaque = under.length > 0 && cover.opacity ? await cover.opacity() : cover.outline;
    for (const point of under) {
      const isOpaque = opaque && within(opaque, point);
      if (isOpaque) covered.add(point);
      if (isOpaque !== false) behind.add(point);
    }
    if (!cover.isBlank || text.isBlock) continue;
    for (const point of points)
      if ([-DRIFT, 0, DRIFT].some((drift) => within(cover.outline, point, drift))) blackedOut.add(point);
  }
  const least = text.isBlock ? points.length / 2 : 0;
  return {
    all: points.length,
    covered: covered.size > least ? covered.size : 0,
    blackedOut: blackedOut.size,
    behind: behind.size,
  };
}

/** Each text with the covers before it in `layers` that it `meets`. Throws if comparing them all would take too long. */
function overlapsIn(layers: Layer[], meets: (cover: Drawn, text: PlacedText) => boolean): Overlap[] {
  const overlaps: Overlap[] = [];
  const earlier = new Bands<Drawn>([], BAND_HEIGHT);
  let comparisons = 0;
  for (const [nearness, layer] of layers.entries()) {
    if (isCover(layer)) {
      const [bounds, slack = 0] = [boundsOf(layer.matrix), layer.slack];
      earlier.add({ ...layer, ...bounds, y0: bounds.y0 - slack, y1: bounds.y1 + slack, bounds, nearness });
      continue;
    }
    const reach = BLACKOUT.reach * layer.size;
    const candidates = earlier.between(layer.bounds.y0 - reach, layer.bounds.y1 + reach);
    const near = candidates.filter(
      (cover) =>
        meets(cover, layer) &&
        (cover.page ?? layer.page) === layer.page &&
        Math.min(...sizeOf(cover.matrix)) > layer.size * MAX_RULE,
    );
    const points = near.length > 0 ? pointsOf(layer) : [];
    comparisons += candidates.length + near.length * points.length;
    if (comparisons > MAX_COMPARISONS) {
      const problem = `has so many shapes over its text that it passes the limit of ${MAX_COMPARISONS} comparisons`;
      throw new Unscannable("over_limit", `${problem}; save it as a PDF`);
    }
    if (near.length > 0) overlaps.push({ text: layer, points, covers: near });
  }
  return overlaps;
}

async function countsIn(layers: Layer[]): Promise<Map<object, Count>> {
  const counts = new Map<object, Count>();
  const overlaps = overlapsIn(layers.toReversed(), (cover, text) => touches(cover, text) || mayBlackOut(cover, text));
  for (const overlap of overlaps) counts.set(overlap.text.key, await countUnder(overlap));
  return counts;
}

/** Whether some words lie on a shape of their own colour, or most of the text on such a part of a picture. */
async function blends({ text, points, covers }: Overlap): Promise<boolean> {
  if (!covers.some(({ colour, colours }) => colours ?? isUnreadable(undefined, text.ink, colour))) return false;
  const unmet = new Set(points);
  let [onShape, onPicture] = [0, 0];
  for (const cover of covers.toSorted((a, b) => b.nearness - a.nearness)) {
    const toUnit = inverse(cover.matrix);
    const spots = [...unmet].flatMap((point): Point[] => {
      const [u, v] = pointAt(toUnit, ...point);
      return u >= 0 && u <= 1 && v >= 0 && v <= 1 && unmet.delete(point) ? [[u, v]] : [];
    });
    const colourAt = spots.length > 0 ? await cover.colours?.() : undefined;
    const { length } = spots.filter(
      (spot) =>
        cover.outline(...spot) && isUnreadable(undefined, text.ink, colourAt ? colourAt(...spot) : cover.colour),
    );
    if (colourAt) onPicture += length;
    else onShape += length;
  }
  const isMost = points.length > 0 && onShape + onPicture >= points.length * MIN_BLENDED_SHARE;
  return isMost || onShape >= MIN_COVERED_LETTERS;
}

/** The keys of the texts that blend into what is behind them in every estimate. */
async function blendedIn(scenes: Layer[][]): Promise<Set<object>> {
  let blended: Set<object> | undefined;
  for (const layers of scenes) {
    const tested = layers.filter((layer) => isCover(layer) || (layer.ink && (blended?.has(layer.key) ?? true)));
    blended = new Set();
    for (const overlap of overlapsIn(tested, touches)) if (await blends(overlap)) blended.add(overlap.text.key);
  }
  return blended ?? new Set();
}

/** Adds to `verdicts`. A blank box counts if it meets the text in any estimate, and another cover if it does in all. */
export async function findCovered(scene: Scene, verdicts: Verdicts = new Map()): Promise<Verdicts> {
  const estimates: Map<object, Count>[] = [];
  const scenes = ESTIMATES.map((estimate) => scene(estimate));
  for (const layers of scenes) estimates.push(await countsIn(layers));
  for (const key of await blendedIn(scenes)) verdicts.set(key, verdicts.get(key) ?? "doubtful");
  for (const key of new Set(estimates.flatMap((counts) => [...counts.keys()]))) {
    const counts = estimates.map((one) => one.get(key));
    const always = (test: (count: Count) => boolean): boolean => counts.every((count) => count?.all && test(count));
    if (always(({ all, covered }) => covered === all)) verdicts.set(key, "covered");
    else if (
      always(({ all, covered, behind }) => behind === all || covered >= Math.min(MIN_COVERED_LETTERS, all * 0.75)) ||
      counts.some((count) => count?.all && count.blackedOut >= Math.min(MIN_BLACKED_OUT_LETTERS, count.all))
    )
      verdicts.set(key, verdicts.get(key) ?? "doubtful");
  }
  return verdicts;
}

/** Whether any cover reaches between two heights. */
export type IsBelowCover = (top: number, bottom: number) => boolean;

/** For a sheet, whose cells are all behind its drawing. `cellsBelow` lays out only the rows that a cover reaches. */
export function findCoveredCells(
  drawing: Scene,
  cellsBelow: (isBelowCover: IsBelowCover) => TextFrame[],
): Promise<Verdicts> {
  const drawn = new Map(ESTIMATES.map((estimate) => [estimate, drawing(estimate)]));
  const [layers = []] = drawn.values();
  const boxes = layers.filter(isCover).map(({ matrix }) => boundsOf(matrix));
  const bands = new Bands(boxes, BAND_HEIGHT);
  const frames = cellsBelow((top, bottom) => bands.between(top, bottom).some(({ y0, y1 }) => y0 < bottom && y1 > top));
  return findCovered((estimate) => [
    ...frames.flatMap((frame) => setFrame(frame, estimate)),
    ...(drawn.get(estimate) ?? []),
  ]);
}
