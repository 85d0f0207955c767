import { type Colour, isFaint, toColour } from "./look.ts";
import { child, type Element, elementsOf } from "./xml.ts";

type Settings = Element["attributes"];

export interface OpenDocumentStyle {
  /** The style's text properties. */
  text: Settings;
  /** The properties of the paragraph, cell, shape or page itself. */
  box: Settings;
}

const POINTS: Record<string, number> = { pt: 1, pc: 12, px: 0.75, in: 72, cm: 72 / 2.54, mm: 7.2 / 2.54 };

export const toPoints = (length = ""): number => parseFloat(length) * (POINTS[length.slice(-2)] ?? NaN);

/** `inner` over `outer`. A font size in percent is a share of the outer one. */
export function overlaid(outer: Settings, inner: Settings): Settings {
  const size = inner["fo:font-size"];
  const settings = { ...outer, ...inner };
  const base = outer["fo:font-size"];
  if (size?.endsWith("%") && base && !base.endsWith("%"))
    settings["fo:font-size"] = `${(toPoints(base) * parseFloat(size)) / 100}pt`;
  // These properties belong to the colour that they were set with, so they are not inherited past it.
  if (inner["fo:color"])
    for (const name of ["style:use-window-font-color", "loext:opacity"]) settings[name] = inner[name];
  return settings;
}

export const isStruck = (text: Settings): boolean => (text["style:text-line-through-style"] ?? "none") !== "none";

/** Older frames state a background's transparency in place of a fill. A gradient of opacity overrides both. */
export function isTransparent(box: Settings): boolean {
  const older = box["draw:fill"] ? 100 : 100 - parseFloat(box["style:background-transparency"] ?? "0");
  return !box["draw:opacity-name"] && isFaint(parseFloat(box["draw:opacity"] ?? `${older}`) / 100);
}

export const isFilled = (box: Settings): boolean =>
  Boolean(box.picture) ||
  (((box["draw:fill"] ?? "none") !== "none" || Boolean(toColour(box["fo:background-color"]))) && !isTransparent(box));

export function backdropOf(box: Settings, below: Colour): Colour {
  if (!isFilled(box)) return below;
  const fill = box["draw:fill"] ?? "none";
  if (box.picture || (box["draw:opacity"] ?? "100%") !== "100%") return undefined;
  if (fill !== "none") return fill === "solid" ? toColour(box["draw:fill-color"]) : undefined;
  return toColour(box["fo:background-color"]);
}

export class OpenDocumentStyles {
  private readonly styles = new Map<string, Element>();
  private readonly resolved = new Map<string, OpenDocumentStyle>();

  /** Later lists win over earlier ones. */
  constructor(lists: (Element | undefined)[]) {
    for (const style of lists.flatMap((list) => elementsOf(list))) {
      const { "style:family": family = style.name, "style:name": name = "" } = style.attributes;
      this.styles.set(`${family.startsWith("number:") ? "number" : family} ${name}`, style);
      // Conditional formatting calls a style by the name that users see.
      const label = style.attributes["style:display-name"];
      if (label && family === "table-cell" && !this.source(family, label)) this.styles.set(`${family} ${label}`, style);
    }
  }

  /** Number formats have the family "number". */
  source(family: string, name: string | undefined): Element | undefined {
    return this.styles.get(`${family} ${name}`);
  }

  ofShape({ attributes }: Element): OpenDocumentStyle {
    const name = attributes["presentation:style-name"];
    return name ? this.get("presentation", name) : this.get("graphic", attributes["draw:style-name"]);
  }

  /** A style with all that it inherits. The name "" gives the family's default. */
  get(family: string, name: string | undefined): OpenDocumentStyle {
    const key = `${family} ${name}`;
    const known = this.resolved.get(key);
    if (known) return known;
    const style: OpenDocumentStyle = { text: {}, box: {} };
    // Set first, as styles may be each other's parents.
    this.resolved.set(key, style);
    const source = this.styles.get(key);
    const parent = source?.attributes["style:parent-style-name"];
    if (parent) Object.assign(style, this.get(family, parent));
    for (const properties of elementsOf(source)) {
      // A picture behind it, or a rule that restyles it. A cell's rules are evaluated.
      const isUncertain =
        (properties.name === "style:map" && family !== "table-cell") ||
        child(properties, "style:background-image")?.attributes["xlink:href"];
      if (properties.name !== "style:text-properties")
        style.box = { ...style.box, ...properties.attributes, ...(isUncertain && { picture: "true" }) };
      else style.text = overlaid(style.text, properties.attributes);
    }
    const format = source?.attributes["style:data-style-name"];
    if (format) style.box = { ...style.box, format };
    if (name === "Source_20_Text") style.text = { ...style.text, code: "true" };
    return style;
  }
}
