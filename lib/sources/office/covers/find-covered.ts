// Which text lies under something opaque. A paragraph that may be partly covered is left out whole, and leaves a marker.
import { notRead } from "../../../core/documents/not-read.ts";
import { type Box, sharedHeight, sharedWidth } from "../../pdf/geometry.ts";
import { boundsOf, type Cover, inverse, type Outline, type Point, pointAt, sizeOf } from "./cover.ts";
import { type Estimate, ESTIMATES, type PlacedText } from "./text-layout.ts";

export type Layer = Cover | PlacedText;
/** What is drawn, from back to front. */
export type Scene = (estimate: Estimate) => Layer[];
/** By the keys of the passages. */
export type Verdicts = Map<object, "covered" | "doubtful">;

export const MAYBE_COVERED = notRead("text that a shape or picture may cover");

/** Text is tested at points half its size apart, which is about a letter. */
const MAX_POINTS_IN_LINE = 400;
const MIN_BLACKED_OUT_LETTERS = 3;
/** A picture or a labelled shape often grazes text that can still be read. */
const MIN_COVERED_LETTERS = 6;
/** As shares of the text's size: how far a line may be from its estimate, and the thickest rule. */
const DRIFT = 0.25;
const MAX_RULE = 0.45;

/** How many of a passage's points there are, and how many are under a cover, or close to a blank one. */
interface Count {
  all: number;
  covered: number;
  blackedOut: number;
  /** Under a cover, or under a picture that may be clear. */
  behind: number;
}

interface Drawn extends Cover {
  bounds: Box;
}

export const isCover = (layer: Layer): layer is Cover => "outline" in layer;

function pointsOf({ lines, size }: PlacedText): Point[] {
  return lines.flatMap(([[x, y], [toX, toY]]) => {
    const length = Math.min(MAX_POINTS_IN_LINE, Math.ceil(Math.hypot(toX - x, toY - y) / (size / 2))) || 0;
    return Array.from({ length }, (_, at): Point => {
      const share = (at + 0.5) / length;
      return [x + (toX - x) * share, y + (toY - y) * share];
    });
  });
}

async function countUnder(text: PlacedText, covers: Drawn[]): Promise<Count> {
  const points = pointsOf(text);
  const [covered, blackedOut, behind] = [new Set<Point>(), new Set<Point>(), new Set<Point>()];
  for (const cover of covers) {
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

async function countsIn(layers: Layer[]): Promise<Map<object, Count>> {
  const counts = new Map<object, Count>();
  const above: Drawn[] = [];
  for (const layer of layers.toReversed()) {
    if (isCover(layer)) {
      above.push({ ...layer, bounds: boundsOf(layer.matrix) });
      continue;
    }
    const near = above.filter(
      ({ bounds, matrix, page = layer.page }) =>
        sharedHeight(bounds, layer.bounds) >= -DRIFT * layer.size &&
        sharedWidth(bounds, layer.bounds) >= 0 &&
        page === layer.page &&
        Math.min(...sizeOf(matrix)) > layer.size * MAX_RULE,
    );
    if (near.length > 0) counts.set(layer.key, await countUnder(layer, near));
  }
  return counts;
}

/** Adds to `verdicts`. A blank box counts if it meets the text in any estimate, and another cover if it does in all. */
export async function findCovered(scene: Scene, verdicts: Verdicts = new Map()): Promise<Verdicts> {
  const estimates: Map<object, Count>[] = [];
  for (const estimate of ESTIMATES) estimates.push(await countsIn(scene(estimate)));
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
