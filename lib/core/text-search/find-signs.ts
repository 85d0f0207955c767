import { loadBlock } from "./blocks.ts";
import type { Signs } from "./define-signs.ts";
import { BLOCK, loops, memory } from "./wasm.ts";

const found = new Int32Array(memory.buffer, loops.found.value, BLOCK);
const { findSigns: findInBlock, findRuns: findRunsInBlock } = loops;

/** The offsets of the signs in the block that begins at `start`. A list for a whole text could fill the memory. */
export function findSigns(signs: Signs, text: string, start: number): number[] {
  const origin = loadBlock(text, start);
  const count = findInBlock(signs(), start - origin, Math.min(text.length, start + BLOCK) - origin);
  const offsets: number[] = [];
  for (let index = 0; index < count; index++) offsets.push(origin + (found[index] as number));
  return offsets;
}

/** Searches one text. Trying a pattern only at signs is several times as fast as searching with the pattern. */
export class SignSearch {
  private listedBlock = -1;
  private offsets: number[] = [];
  private index = 0;

  constructor(
    private readonly signs: Signs,
    private readonly text: string,
  ) {}

  /** The first match at or after `from` of a sticky pattern, every match of which must begin with one of the signs. */
  next(pattern: RegExp, from: number): RegExpExecArray | null {
    const { text } = this;
    for (let start = from - (from % BLOCK); start < text.length; start += BLOCK) {
      if (start !== this.listedBlock) {
        this.offsets = findSigns(this.signs, text, start);
        this.listedBlock = start;
        this.index = 0;
      }
      const { offsets } = this;
      while (this.index > 0 && (offsets[this.index - 1] as number) >= from) this.index--;
      for (; this.index < offsets.length; this.index++) {
        const offset = offsets[this.index] as number;
        if (offset < from) continue;
        pattern.lastIndex = offset;
        const match = pattern.exec(text);
        if (match) return match;
      }
    }
    return null;
  }
}

/**
 * Pairs of a start and an end, for the runs of at least `least` signs. A run is cut short at the end of a block, and its
 * rest may be listed as another. `least` must be 16 or more, and the set must be one ASCII class, without neighbours.
 */
export function findRuns(signs: Signs, text: string, least: number): number[] {
  if (text.length < least) return [];
  const runs: number[] = [];
  for (let start = 0; start < text.length; start += BLOCK) {
    const origin = loadBlock(text, start);
    const from = Math.max(0, start - least + 1) - origin;
    const count = findRunsInBlock(signs(), from, Math.min(text.length, start + BLOCK) - origin, least);
    for (let index = 0; index < count; index++) runs.push(origin + (found[index] as number));
  }
  return runs;
}
