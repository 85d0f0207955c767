// Where the cursor was in each list, so that coming back from a document returns to it. It lasts until a reload.

export interface CursorPosition {
  /** The keys that the cursor's row may have, best first. */
  keys: string[];
  /** The row index to use if none of those keys is in the list any longer. -1 until a row has had the focus. */
  index: number;
}

const places = new Map<string, CursorPosition & { rows: string[] }>();

export const groupKey = (id: number | string): string => `group ${id}`;

/** The query of a list, without the group by which a document was reached from it. */
export function listQuery(params: URLSearchParams): string {
  const query = new URLSearchParams([...params].filter(([name]) => name !== "via"));
  query.sort();
  return query.size > 0 ? `?${query}` : "";
}

export function placeIn(query: string): CursorPosition {
  return places.get(query) ?? { keys: [], index: -1 };
}

export function rememberCursor(query: string, rows: string[], index: number): void {
  places.set(query, { rows, index, keys: rows.slice(index, index + 1) });
}

/** Moves a list's cursor to a document that was reached with `j` or `k`, or else to the row after it. */
export function followDocument(query: string, keys: string[]): void {
  const { rows = [], index = 0 } = places.get(query) ?? {};
  places.set(query, { rows, index, keys });
}

/** Whether a row lies beyond the page of the list that was last shown. */
export function isOffPage(query: string, key: string): boolean {
  const rows = places.get(query)?.rows ?? [];
  return rows.length > 0 && !rows.includes(key);
}
