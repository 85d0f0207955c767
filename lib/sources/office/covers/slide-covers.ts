import { child, type Element, elementsOf, everyElement } from "../xml.ts";
import { type DrawingHost, drawingLayers } from "./drawing-layers.ts";
import { findCovered, type Verdicts } from "./find-covered.ts";

const ANIMATIONS: Record<string, "appears" | "moves" | undefined> = { entr: "appears", exit: "appears", path: "moves" };

/** What is covered on a PowerPoint slide all the while that it is shown. Its layout and master lie below its shapes. */
export function coveredOnSlide(slide: Element, host: DrawingHost): Promise<Verdicts> {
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
  return findCovered((estimate) =>
    drawingLayers(child(slide, "p:cSld", "p:spTree"), { ...host, animationOf }, estimate),
  );
}
