"use client";

import { type RefObject, useEffect, useRef, useState } from "react";
import { placeIn, rememberCursor } from "./list-place.ts";

interface Cursor {
  list: RefObject<HTMLUListElement | null>;
  /** -1 until a row has had the focus. */
  index: number;
  moveTo(index: number): void;
  move(step: number): void;
}

function focusRow(list: HTMLUListElement | null, index: number): void {
  const row = list?.children[index];
  row?.querySelector("a")?.focus({ preventScroll: true });
  row?.scrollIntoView({ block: "nearest" });
}

/** The row that keys act on, in the list of this `query`. Its link has the focus, so Enter opens it and a screen reader follows. */
export function useCursor(query: string, keys: string[]): Cursor {
  const list = useRef<HTMLUListElement>(null);
  const [place, setPlace] = useState(() => placeIn(query));
  // The cursor stays with its row. When that leaves the list, it goes to the one that takes its place.
  const kept = place.keys.map((key) => keys.indexOf(key)).find((index) => index >= 0);
  const index = kept ?? Math.min(place.index, keys.length - 1);
  const key = keys[index];
  useEffect(() => {
    if (document.activeElement === document.body) focusRow(list.current, index);
  }, [index, key]);
  useEffect(() => rememberCursor(query, keys, index), [query, keys, index]);
  return {
    list,
    index,
    moveTo: (index) => setPlace({ keys: keys.slice(index, index + 1), index }),
    move: (step) => focusRow(list.current, Math.max(0, Math.min(index + step, keys.length - 1))),
  };
}
