// Which text lies under something opaque, or on something of its own colour. A paragraph that may be partly unseen is
// left out whole, and leaves a marker.
import { Unscannable } from "../../../attachments/attachment.ts";
import { notRead } from "../../../core/documents/not-read.ts";
import { Bands, type Box, boxAround, sharedHeight, sharedWidth } from "../../pdf/geometry.ts";
import { type Colour, isBlack, isUnreadable, WHITE } from "../look.ts";
import { boundsOf, CLEAR, type Cover, inverse, type Outline, type Point, pointAt, sizeOf, veil } from "./cover.ts";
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
/** How many letters of each colour in a paragraph are compared with a picture behind it, at the least. */
const PICTURE_SAMPLES = 12;
const MAX_COMPARISONS = 10_000_000;
/** In points. With this height, `Bands` tells apart the rows of a long sheet. */
const BAND_HEIGHT = 500;
/** `Bands` can tell apart little more than this many, so a long text gets higher bands. */
const MAX_BANDS = 1000;

/** Counts a passage's sample points, of which there is about one for each letter. */
interface Count {
  all: number;
  /** Under an opaque cover. */
  covered: number;
  /** Under an opaque cover that is about as high as a line. */
  patched: number;
  /** Under or near a cover that looks like a redaction. */
  blackedOut: number;
  /** Under a cover, or under a picture that may be clear. */
  behind: number;
}

/** A cover as `Bands` keeps it. Its own box takes in its `reach`, and `bounds` is only the shape. */
interface IndexedCover extends Cover, Box {
  bounds: Box;
  /** Its index among the layers. */
  drawOrder: number;
}

interface Backdrop {
  colour: Colour;
  stops?: Colour[];
  isPicture: boolean;
}

interface Overlap {
  text: PlacedText;
  points: Point[];
  covers: IndexedCover[];
}

export const isCover = (layer: Layer): layer is Cover => "outline" in layer;

/** The layer of a shape that an animation shows for only some of the time. */
export const whilePassing = (layer: Layer): Layer => (isCover(layer) ? veil(layer.matrix) : layer);

/** Gives a point for every `step` letters. */
function pointsOf({ lines, size }: PlacedText, step: number): Point[] {
  return lines.flatMap(([[x, y], [toX, toY]]) => {
    const length = Math.min(MAX_POINTS_IN_LINE, Math.ceil(Math.hypot(toX - x, toY - y) / ((size * step) / 2))) || 0;
    return Array.from({ length }, (_, at): Point => {
      const share = (at + 0.5) / length;
      return [x + (toX - x) * share, y + (toY - y) * share];
    });
  });
}

const isOnSamePage = (cover: Cover, text: PlacedText): boolean => (cover.page ?? text.page) === text.page;

/** Whether the cover looks like a redaction, and could be over the text. */
function mayBlackOut(cover: IndexedCover, text: PlacedText): boolean {
  const { isBlank, colour, hasBorder, matrix, bounds } = cover;
  // Nothing can shift a text box against a shape if both are placed on one page.
  const reach = cover.isOnPage && text.isOnPage && cover.page === text.page ? undefined : cover.reach;
  // A white box with a border is a form's field.
  if (!(isBlank || reach) || text.isBlock || text.isCell || text.lines.length === 0 || (colour === WHITE && hasBorder))
    return false;
  const [width, height] = sizeOf(matrix);
  const { minHeight, maxHeight, minWidth, maxWidth } = BLACKOUT;
  if (width < minWidth * text.size) return false;
  const [isDark, isLineHigh] = [isBlack(colour), height >= minHeight * text.size];
  const fitsWords = height <= maxHeight * text.size && width <= maxWidth * text.size;
  if (!isBlank && !(isLineHigh && fitsWords)) return false;
  // A larger box is judged by the estimate, unless it is black and not tied to a paragraph.
  if (isLineHigh && (fitsWords || (isDark && reach && cover.page !== undefined))) {
    const [area, middle] = [reach ?? bounds, (bounds.x0 + bounds.x1) / 2];
    const isAcross = sharedWidth(reach ?? { ...bounds, x0: middle, x1: middle }, text.room) >= 0;
    if (isAcross && -sharedHeight(area, text.room) <= (reach ? (text.slack ?? 0) : 0)) return true;
  }
  // A box in colour that is only near the text is decoration, such as a bar under a heading or a legend's key.
  const isPlain = isDark || (colour === WHITE && isLineHigh && sharedWidth(bounds, text.bounds) > 0);
  const gap = -Math.min(sharedHeight(bounds, text.bounds), sharedWidth(bounds, text.bounds));
  return isPlain && fitsWords && isOnSamePage(cover, text) && gap <= BLACKOUT.reach * text.size;
}

const touches = (cover: IndexedCover, text: PlacedText): boolean =>
  isOnSamePage(cover, text) &&
  sharedHeight(cover.bounds, text.bounds) >= -DRIFT * text.size &&
  sharedWidth(cover.bounds, text.bounds) >= 0;

/**
 * How many letters apart to compare a text with its backdrops: every letter if a shape has one of its colours, a sample
 * if there is only a picture, and undefined if nothing can match.
 */
function blendStep({ inks = [] }: PlacedText, covers: Cover[]): number | undefined {
  const counts = new Map<Colour, number>();
  for (const { colour, letters } of inks) if (colour) counts.set(colour, (counts.get(colour) ?? 0) + letters);
  if (covers.some(({ colour }) => [...counts.keys()].some((ink) => isUnreadable(undefined, ink, colour)))) return 1;
  if (counts.size === 0 || !covers.some(({ colours }) => colours)) return undefined;
  return Math.max(1, [...counts.values()].reduce((a, b) => Math.min(a, b)) / PICTURE_SAMPLES);
}

async function countUnder({ text, points, covers }: Overlap): Promise<Count> {
  const [covered, patched] = [new Set<Point>(), new Set<Point>()];
  const [blackedOut, behind] = [new Set<Point>(), new Set<Point>()];
  for (const cover of covers) {
    if (mayBlackOut(cover, text)) for (const point of points) blackedOut.add(point);
    if (!isOnSamePage(cover, text)) continue;
    const toUnit = inverse(cover.matrix);
    const within = (outline: Outline, [x, y]: Point, drift = 0): boolean => {
      const [u, v] = pointAt(toUnit, x, y + drift * text.size);
      return u >= 0 && u <= 1 && v >= 0 && v <= 1 && outline(u, v);
    };
    const under = points.filter((point) => within(cover.outline, point));
    const opaque = under.length > 0 && cover.opacity ? await cover.opacity() : cover.outline;
    const isPatch = sizeOf(cover.matrix)[1] <= BLACKOUT.maxHeight * text.size;
    for (const point of under) {
      const isOpaque = opaque && within(opaque, point);
      if (isOpaque) covered.add(point);
      if (isOpaque && isPatch) patched.add(point);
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
    patched: patched.size > least ? patched.size : 0,
    blackedOut: blackedOut.size,
    behind: behind.size,
  };
}

const isWordOf = (all: number, letters: number): boolean => letters >= Math.min(MIN_COVERED_LETTERS, all * 0.75);

function mayBeRedacted(count: Count | undefined): boolean {
  if (!count?.all) return false;
  const { all, patched, blackedOut } = count;
  return isWordOf(all, patched) || blackedOut >= Math.min(MIN_BLACKED_OUT_LETTERS, all);
}

export function checkComparisons(count: number): void {
  if (count <= MAX_COMPARISONS) return;
  const problem = `has so many shapes over its text that it passes the limit of ${MAX_COMPARISONS} comparisons`;
  throw new Unscannable("over_limit", `${problem}; save it as a PDF`);
}

/**
 * Each text with the covers before it in `layers` that it `meets`. `stepFor` gives how many letters apart its points
 * are, or nothing to skip the text. Throws past the limit of comparisons.
 */
function overlapsIn(
  layers: Layer[],
  meets: (cover: IndexedCover, text: PlacedText) => boolean,
  stepFor: (text: PlacedText, covers: IndexedCover[]) => number | undefined = () => 1,
): Overlap[] {
  const overlaps: Overlap[] = [];
  const lowest = layers.reduce((most, layer) => (isCover(layer) ? most : Math.max(most, layer.corner[1] || 0)), 0);
  const earlier = new Bands<IndexedCover>([], Math.max(BAND_HEIGHT, lowest / MAX_BANDS));
  let comparisons = 0;
  for (const [drawOrder, layer] of layers.entries()) {
    if (isCover(layer)) {
      const bounds = boundsOf(layer.matrix);
      earlier.add({ ...layer, ...boxAround([bounds, layer.reach ?? bounds]), bounds, drawOrder });
      continue;
    }
    const [{ y0, y1 }, margin] = [boxAround([layer.bounds, layer.room]), layer.slack ?? BLACKOUT.reach * layer.size];
    const candidates = layer.lines.length > 0 ? earlier.between(y0 - margin, y1 + margin) : [];
    const near = candidates.filter(
      (cover) => meets(cover, layer) && Math.min(...sizeOf(cover.matrix)) > layer.size * MAX_RULE,
    );
    const step = near.length > 0 && stepFor(layer, near);
    const points = step ? pointsOf(layer, step) : [];
    comparisons += candidates.length + near.length * points.length;
    checkComparisons(comparisons);
    if (step) overlaps.push({ text: layer, points, covers: near });
  }
  return overlaps;
}

/** By the keys of the texts that have a cover in front of them. */
async function countsIn(layers: Layer[]): Promise<Map<object, Count>> {
  const counts = new Map<object, Count>();
  const overlaps = overlapsIn(layers.toReversed(), (cover, text) => touches(cover, text) || mayBlackOut(cover, text));
  for (const overlap of overlaps) counts.set(overlap.text.key, await countUnder(overlap));
  return counts;
}

/** The colour of the letter at each of `count` points, which are spread evenly over the text. */
function inksAlong({ inks = [] }: PlacedText, count: number): Colour[] {
  const total = inks.reduce((sum, { letters }) => sum + letters, 0);
  const along: Colour[] = [];
  let reached = 0;
  for (const { colour, letters } of inks) {
    reached += letters;
    while (along.length < (reached / total) * count) along.push(colour);
  }
  return along;
}

/** What lies right behind each point. Undefined where nothing does, or only a veil. */
async function backdropsAt(points: Point[], covers: IndexedCover[]): Promise<(Backdrop | undefined)[]> {
  const found = points.map((): Backdrop | undefined => undefined);
  let unmet = [...points.entries()];
  for (const cover of covers.toSorted((a, b) => b.drawOrder - a.drawOrder)) {
    if (unmet.length === 0) break;
    const [toUnit, colourAt] = [inverse(cover.matrix), await cover.colours?.()];
    unmet = unmet.filter(([at, [x, y]]) => {
      const [u, v] = pointAt(toUnit, x, Math.min(y, cover.floor ?? y));
      if (!(u >= 0 && u <= 1 && v >= 0 && v <= 1)) return true;
      const colour = colourAt ? colourAt(u, v) : cover.colour;
      if (colour === CLEAR) return true;
      if (cover.outline(u, v)) found[at] = { colour, stops: cover.stops, isPicture: Boolean(colourAt) };
      return false;
    });
  }
  return found;
}

/** Whether some words lie on a shape of their own colour, or most of one colour's letters on such a part of a picture. */
async function blends({ text, points, covers }: Overlap): Promise<boolean> {
  const inks = inksAlong(text, points.length);
  const tallies = new Map(inks.map((ink) => [ink, { all: 0, blended: 0, onShape: 0 }]));
  for (const [at, backdrop] of (await backdropsAt(points, covers)).entries()) {
    const tally = tallies.get(inks[at]);
    if (!tally) continue;
    tally.all++;
    if (!isUnreadable(undefined, inks[at], backdrop?.colour)) continue;
    tally.blended++;
    if (!backdrop?.isPicture) tally.onShape++;
  }
  return [...tallies.values()].some(
    ({ all, blended, onShape }) =>
      onShape >= MIN_COVERED_LETTERS ||
      blended >= Math.max(all * MIN_BLENDED_SHARE, Math.min(MIN_BLACKED_OUT_LETTERS, points.length)),
  );
}

/** The keys of the texts that blend into what is behind them in every estimate, or else in any. */
async function blendedIn(scenes: Layer[][], inEvery: boolean): Promise<Set<object>> {
  let blended = new Set<object>();
  for (const [at, layers] of scenes.entries()) {
    // One miss settles "in every estimate", and one match settles "in any".
    const isUndecided = ({ key, inks }: PlacedText): boolean =>
      inks !== undefined && (at === 0 || blended.has(key) === inEvery);
    const tested = layers.filter((layer) => isCover(layer) || isUndecided(layer));
    if (inEvery) blended = new Set();
    for (const overlap of overlapsIn(tested, touches, blendStep))
      if (await blends(overlap)) blended.add(overlap.text.key);
  }
  return blended;
}

/** Whether all of the text lies on colours that are known to differ from the paper's, wherever its leeway takes it. */
async function isBacked({
  text: { paper, leeway: [right, down] = [0, 0] },
  points,
  covers,
}: Overlap): Promise<boolean> {
  const shares = right || down ? [0, 0.5, 1] : [0];
  const places = shares.flatMap((share) => points.map(([x, y]): Point => [x + right * share, y + down * share]));
  const colours = (await backdropsAt(places, covers)).flatMap((one) => (one?.stops?.length ? one.stops : one?.colour));
  return colours.every((colour) => colour && !isUnreadable(undefined, colour, paper));
}

/** For each text with letters in the paper's colour: whether a shape or a picture sets it off in every scene. */
export async function findBacked(scenes: Layer[][]): Promise<Map<object, boolean>> {
  const isTested = (layer: Layer): layer is PlacedText =>
    !isCover(layer) && Boolean(layer.inks?.some(({ colour }) => isUnreadable(undefined, colour, layer.paper)));
  const backed = new Map<object, boolean>();
  for (const layers of scenes.filter((layers) => layers.some(isTested))) {
    const tested = layers.filter((layer) => isCover(layer) || isTested(layer));
    const overlaps = new Map(overlapsIn(tested, touches).map((overlap) => [overlap.text, overlap]));
    for (const text of layers.filter(isTested)) {
      const overlap = backed.get(text.key) === false ? undefined : overlaps.get(text);
      backed.set(text.key, overlap ? await isBacked(overlap) : false);
    }
  }
  return backed;
}

/**
 * A blank box or a line-high cover counts if it meets the text in any estimate, and a larger one if it does in all. So
 * does a backdrop of the text's colour, unless the text `isFlowing` over pages, where the estimates lie far apart.
 */
export async function findCovered(scene: Scene, isFlowing = false): Promise<Verdicts> {
  const verdicts: Verdicts = new Map();
  const estimates: Map<object, Count>[] = [];
  const scenes = ESTIMATES.map((estimate) => scene(estimate));
  for (const layers of scenes) estimates.push(await countsIn(layers));
  for (const key of await blendedIn(scenes, !isFlowing)) verdicts.set(key, "doubtful");
  for (const key of new Set(estimates.flatMap((counts) => [...counts.keys()]))) {
    const counts = estimates.map((one) => one.get(key));
    const always = (test: (count: Count) => boolean): boolean => counts.every((count) => count?.all && test(count));
    if (always(({ all, covered }) => covered === all)) verdicts.set(key, "covered");
    else if (
      always(({ all, covered, behind }) => behind === all || isWordOf(all, covered)) ||
      counts.some(mayBeRedacted)
    )
      verdicts.set(key, "doubtful");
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
