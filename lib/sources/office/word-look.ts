// What lies behind a Word file's text, and whether the text stands out from it.
import { BLACK, type Colour, isSqueezed, isUnreadable, toColour, WHITE } from "./look.ts";
import { toPoints } from "./open-document-styles.ts";
import { extentArea, isFigure } from "./pictures.ts";
import { highlighted, isOn, type Properties, shaded } from "./word-styles.ts";
import { child, type Element, isTrue, type XmlNode } from "./xml.ts";

const TEXT_EFFECTS = ["w:outline", "w:shadow", "w:emboss", "w:imprint", "w14:shadow", "w14:glow"];

const hasEffect = (properties: Properties): boolean =>
  Boolean(child(properties["w14:textOutline"], "w14:solidFill")) || TEXT_EFFECTS.some((name) => isOn(properties[name]));

export const isShaded = (shading: Element | undefined): boolean => shaded(shading, "none") !== "none";

/** The colour of a run that has no shading, highlight or effect to set it off from a shape behind it. */
export function bareInk(properties: Properties, automatic: Colour): Colour {
  const isBare = highlighted(properties["w:highlight"]?.attributes["w:val"], "none") === "none";
  if (!isBare || isShaded(properties["w:shd"]) || hasEffect(properties)) return undefined;
  return toColour(properties["w:color"]?.attributes["w:val"]) ?? automatic;
}

export function isUnseen(properties: Properties, below: Colour): boolean {
  const setting = (name: string): string | undefined => properties[name]?.attributes["w:val"];
  if (properties["w:w"] && isSqueezed(parseFloat(setting("w:w") ?? ""))) return true;
  const highlight = setting("w:highlight");
  const backdrop = highlighted(highlight, shaded(properties["w:shd"], below));
  const isSetOff = hasEffect(properties);
  if (!isSetOff && child(properties["w14:textFill"], "w14:noFill")) return true;
  // The automatic colour turns white on dark shading, but not on a highlight.
  const ink = toColour(setting("w:color")) ?? (highlight === "black" ? BLACK : undefined);
  const size = setting("w:sz");
  return isUnreadable(
    size ? parseFloat(size) / (size.endsWith("pt") ? 1 : 2) : undefined,
    isSetOff ? undefined : ink,
    backdrop,
  );
}

function some(node: XmlNode, test: (element: Element) => boolean): boolean {
  return typeof node !== "string" && (test(node) || node.children.some((next) => some(next, test)));
}

const isBehindText = ({ name, attributes }: Element): boolean =>
  name === "wp:anchor"
    ? isTrue(attributes.behindDoc)
    : name.startsWith("v:") && /z-index:\s*-/.test(attributes.style ?? "");

/** Whether a drawing stands in its line, and so on the same backdrop. */
export const isInLine = (drawing: Element): boolean =>
  !some(drawing, ({ name, attributes }) => name === "wp:anchor" || /position:\s*absolute/.test(attributes.style ?? ""));

/** Not a background, and not the preview of an embedded object. */
export function isLargePicture(node: Element): boolean {
  if (node.name === "w:pict") {
    const shape = child(node, "v:shape");
    if (!shape || !child(shape, "v:imagedata") || isBehindText(shape)) return false;
    const { style = "" } = shape.attributes;
    const side = (name: string): number => toPoints(new RegExp(`(?:^|;) ?${name}:([^;]*)`).exec(style)?.[1]);
    return isFigure(side("width") * side("height"));
  }
  if (!isFigure(extentArea(child(node, "wp:extent"))) || (isBehindText(node) && child(node, "wp:wrapNone")))
    return false;
  return some(node, ({ name }) => name === "a:blip") && !some(node, ({ name }) => name === "w:txbxContent");
}

const endsPage = ({ name, attributes }: Element): boolean =>
  name === "w:lastRenderedPageBreak" || (name === "w:br" && attributes["w:type"] === "page");

/** The colour of the pages. Undefined for a picture, a pattern or a gradient. */
export function paperOf(background: Element | undefined): Colour {
  const { type = "solid", "r:id": picture } = child(background, "v:background", "v:fill")?.attributes ?? {};
  return type !== "solid" || picture ? undefined : (toColour(background?.attributes["w:color"]) ?? WHITE);
}

/** The body's blocks, cut where a page is known to end. A block that holds such an end belongs to both pages. */
export function blocksOnPictures(blocks: Element[]): Set<Element> {
  if (!blocks.some((block) => some(block, isBehindText))) return new Set();
  const pages: Element[][] = [[]];
  for (const block of blocks) {
    pages.at(-1)?.push(block);
    if (some(block, endsPage)) pages.push([block]);
  }
  return new Set(pages.filter((page) => page.some((block) => some(block, isBehindText))).flat());
}
