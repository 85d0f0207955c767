import type { Index } from "../db/generated/client.ts";

// An index's positions have two halves. One holds its history, and the next is written to the other in steps.

const HALF = 100_000_000;

/** The positions of the half that begins at `first`. */
export function half({ first }: Pick<Index, "first">): { gte: number; lt: number } {
  return { gte: first, lt: first + HALF };
}

export function otherHalf({ first }: Pick<Index, "first">): { gte: number; lt: number } {
  return half({ first: HALF - first });
}
