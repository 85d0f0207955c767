import type { ShapeBox } from "../look.ts";
import { EMU_PER_POINT } from "../pictures.ts";
import { child, type Element, elementsOf, everyElement } from "../xml.ts";
import { type Cover, placed, RECTANGLE } from "./cover.ts";
import { type DrawingHost, drawingLayers, paintOf } from "./drawing-layers.ts";
import { findCovered, isCover, type Verdicts } from "./find-covered.ts";
import { ESTIMATES } from "./text-layout.ts";

const ANIMATIONS: Record<string, "appears" | "moves" | undefined> = { entr: "appears", exit: "appears", path: "moves" };

/** A slide, its layout or its master. */
interface Sheet {
  part: string;
  root: Element | undefined;
}

/** What lies behind a slide's own shapes: the picture of its background, and the shapes of its master and layout. */
function backdropsOf(sheets: Sheet[], [, , width, height]: ShapeBox = [0, 0, 0, 0], host: DrawingHost): Cover[] {
  const { part = "", root } = sheets.find((one) => child(one.root, "p:cSld", "p:bg")) ?? {};
  const picture = child(root, "p:cSld", "p:bg", "p:bgPr", "a:blipFill");
  const matrix = placed([0, 0, width / EMU_PER_POINT, height / EMU_PER_POINT]);
  const hiding = sheets.findIndex((one) => /^(?:0|false)$/.test(one.root?.attributes.showMasterSp ?? ""));
  const shapes = sheets
    .slice(1, hiding < 0 ? undefined : hiding + 1)
    .toReversed()
    .flatMap((template) => {
      const tree = child(template.root, "p:cSld", "p:spTree");
      const children = elementsOf(tree).filter((shape) => !child(elementsOf(shape)[0], "p:nvPr", "p:ph"));
      return drawingLayers(tree && { ...tree, children }, { ...host, part: template.part }, ESTIMATES[0]).filter(
        isCover,
      );
    });
  return picture ? [{ matrix, outline: RECTANGLE, ...paintOf(picture, { ...host, part }) }, ...shapes] : shapes;
}

/** What is covered on a PowerPoint slide all the while that it is shown. `sheets` are the slide, its layout and master. */
export function coveredOnSlide(
  slide: Element,
  sheets: Sheet[],
  bounds: ShapeBox | undefined,
  host: DrawingHost,
): Promise<Verdicts> {
  const animations = new Map<string | undefined, "appears" | "moves">();
  for (const effect of everyElement(slide, /^p:cTn$/)) {
    const kind = effect.attributes.presetClass ?? "";
    // An emphasis may shrink a shape, turn it or make it transparent.
    const reveals = kind === "emph" && everyElement(effect, /^p:(?:animScale|animRot|animEffect)$/).length > 0;
    const animation = reveals ? "appears" : ANIMATIONS[kind];
    if (!animation) continue;
    for (const target of everyElement(effect, /^p:spTgt$/)) {
      const { spid } = target.attributes;
      if (!child(target, "p:txEl") && animations.get(spid) !== "moves") animations.set(spid, animation);
    }
  }
  const animationOf = (shape: Element): "appears" | "moves" | undefined =>
    animations.get(child(elementsOf(shape)[0], "p:cNvPr")?.attributes.id ?? "");
  const backdrops = backdropsOf(sheets, bounds, host);
  return findCovered((estimate) => [
    ...backdrops,
    ...drawingLayers(child(slide, "p:cSld", "p:spTree"), { ...host, animationOf }, estimate),
  ]);
}
