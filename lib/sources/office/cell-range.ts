export const MAX_COLUMNS = 16_384;

/** Rows and columns count from 0, and both ends are included. */
export interface CellRange {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** The column of a reference such as `AB12`. */
export function columnOf(reference: string): number {
  const letters = /^\$?([A-Z]{1,3})/i.exec(reference)?.[1]?.toUpperCase() ?? "A";
  return [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

export function rangeOf(reference = ""): CellRange {
  const [from = "", to = from] = reference.split(":");
  const rowOf = (cell: string): number => Number(cell.replace(/\D/g, "")) - 1;
  return { top: rowOf(from), left: columnOf(from), bottom: rowOf(to), right: columnOf(to) };
}

export const isWithin = ({ top, left, bottom, right }: CellRange, row: number, column: number): boolean =>
  row >= top && row <= bottom && column >= left && column <= right;
