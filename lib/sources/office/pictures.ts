// A picture that is large enough to hold facts leaves a marker, as in a PDF. Sizes are in points.
import { notRead } from "../../core/documents/not-read.ts";
import type { Element } from "./xml.ts";

export const PICTURE = notRead("a picture");
export const EMU_PER_POINT = 12_700;
export const TWIPS_PER_POINT = 20;
const A4_AREA = 595 * 842;
/** The areas are shares of the page. */
const FIGURE_AREA = 0.06;
const BACKGROUND_AREA = 0.9;

export const isFigure = (area: number, page = A4_AREA): boolean => area >= page * FIGURE_AREA;

/** With text on it, such a picture is a background. */
export const fillsPage = (area: number, page: number): boolean => area >= page * BACKGROUND_AREA;

/** The area of an element with `cx` and `cy`. */
export const extentArea = (extent: Element | undefined): number =>
  (Number(extent?.attributes.cx) * Number(extent?.attributes.cy)) / EMU_PER_POINT ** 2;
