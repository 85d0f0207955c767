import type { Theme } from "./drawing.ts";
import { BLACK, type Colour, toColour, WHITE } from "./look.ts";
import type { TextMarks } from "./marks.ts";
import { child, type Element, elementsOf } from "./xml.ts";

export interface Font extends TextMarks {
  name?: string;
  points?: number;
  ink?: Colour;
}

export interface CellStyle {
  format?: string;
  font: Font;
  /** Missing if the cell is not filled. */
  fill?: { colour: Colour };
  alignment?: Element["attributes"];
}

const DATE = "yyyy-mm-dd";
/** ECMA-376, 18.8.30. Dates that each computer shows in its own order are written year first. */
const BUILT_IN: Record<string, string> = {
  ...Object.fromEntries([14, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58].map((id) => [id, DATE])),
  ...{ 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??" },
  ...{ 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss" },
  ...{ 22: `${DATE} h:mm`, 32: "h:mm", 33: "h:mm:ss", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0" },
  ...Object.fromEntries([5, 6, 37, 38, 41, 42].map((id) => [id, "#,##0;(#,##0)"])),
  ...Object.fromEntries([7, 8, 39, 40, 43, 44].map((id) => [id, "#,##0.00;(#,##0.00)"])),
};
const THEME_ORDER = ["lt1", "dk1", "lt2", "dk2", ...[1, 2, 3, 4, 5, 6].map((number) => `accent${number}`)];
const INDEXED: Record<string, Colour> = { 0: BLACK, 1: WHITE, 8: BLACK, 9: WHITE };

export function colourOf(colour: Element | undefined, theme: Theme): Colour {
  const { rgb, theme: index, indexed = "", tint } = colour?.attributes ?? {};
  if (Math.abs(Number(tint)) > 0.01) return undefined;
  if (index) return theme.get(THEME_ORDER[Number(index)] ?? "") ?? INDEXED[1 - Number(index)];
  return toColour(rgb) ?? INDEXED[indexed];
}

/** From a `font` of the styles, or the `rPr` of a part of a cell. */
export function fontOf(font: Element | undefined, theme: Theme): Font {
  const setting = (name: string): string | undefined => child(font, name)?.attributes.val;
  const alignment = setting("vertAlign");
  return {
    name: setting("name") ?? setting("rFont"),
    points: setting("sz") ? Number(setting("sz")) : undefined,
    ink: colourOf(child(font, "color"), theme),
    isStruck: Boolean(child(font, "strike")) && !/^(?:0|false)$/.test(setting("strike") ?? ""),
    script: alignment === "superscript" ? "super" : alignment === "subscript" ? "sub" : undefined,
  };
}

/** The cell styles, indexed by a cell's `s` attribute. */
export function cellStylesOf(styles: Element | undefined, theme: Theme): CellStyle[] {
  const list = (name: string): Element[] => elementsOf(child(styles, name));
  const formats = new Map(list("numFmts").map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]));
  const fonts = list("fonts").map((font) => fontOf(font, theme));
  const fills = list("fills").map((fill, index) => {
    const pattern = child(fill, "patternFill");
    const type = pattern ? (pattern.attributes.patternType ?? "none") : "gradient";
    // Excel takes the first fill for none, whatever it says.
    if (type === "none" || index === 0) return undefined;
    return { colour: type === "solid" ? colourOf(child(pattern, "fgColor"), theme) : undefined };
  });
  return list("cellXfs").map((style) => {
    const { numFmtId = "0", fontId = 0, fillId = 0 } = style.attributes;
    return {
      format: formats.get(numFmtId) ?? BUILT_IN[numFmtId],
      font: fonts[Number(fontId)] ?? {},
      fill: fills[Number(fillId)],
      alignment: child(style, "alignment")?.attributes,
    };
  });
}
