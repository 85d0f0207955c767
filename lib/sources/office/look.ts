// Whether a reader can see a piece of text, judged alike in every format.

/** Six hexadecimal digits. Undefined where it cannot be told, as on a picture; such text is admitted. */
export type Colour = string | undefined;

export const WHITE = "ffffff";
export const BLACK = "000000";
const MAX_UNREADABLE_POINTS = 3;
/** The difference in each of red, green and blue, out of 255. */
const MAX_UNSEEN_DIFFERENCE = 12;

export function toColour(value: string | undefined): Colour {
  const named = value === "white" ? WHITE : value === "black" ? BLACK : value;
  return /^#?(?:[\da-f]{2})?([\da-f]{6})\b/i.exec(named ?? "")?.[1]?.toLowerCase();
}

export function isUnreadable(points: number | undefined, ink: Colour, backdrop: Colour): boolean {
  if (points !== undefined && points <= MAX_UNREADABLE_POINTS) return true;
  if (!ink || !backdrop) return false;
  const channel = (colour: string, at: number): number => parseInt(colour.slice(at, at + 2), 16);
  return [0, 2, 4].every((at) => Math.abs(channel(ink, at) - channel(backdrop, at)) <= MAX_UNSEEN_DIFFERENCE);
}

/** A fill this transparent changes no colour enough to be seen, so it counts as none. Opacity runs from 0 to 1. */
export const isFaint = (opacity: number): boolean => opacity < (MAX_UNSEEN_DIFFERENCE + 1) / 255;

export const isBlack = (colour: Colour): boolean => isUnreadable(undefined, colour, BLACK);

/** The colour of text that states none. It turns white on black paper, but not on a black shape behind it. */
export const automaticInk = (paper: Colour): Colour => (isBlack(paper) ? WHITE : BLACK);

export type ShapeBox = [left: number, top: number, width: number, height: number];

/** A box that is not known may lie anywhere. */
export function overlap(one: ShapeBox | undefined, other: ShapeBox | undefined): boolean {
  if (!one || !other) return true;
  const [[x, y, width, height], [left, top, wide, high]] = [one, other];
  return !(x > left + wide || left > x + width || y > top + high || top > y + height);
}

/** Letters squeezed to a tenth of their width or less are illegible. */
export const isSqueezed = (percent: number | undefined): boolean =>
  percent !== undefined && percent > 0 && percent <= 10;
