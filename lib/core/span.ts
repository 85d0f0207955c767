/** A part of a text, from the offset `start` up to `end`, which it does not include. */
export interface Span {
  start: number;
  end: number;
}
