import { loadBlock, units } from "./blocks.ts";
import { BLOCK } from "./wasm.ts";

/** A finite automaton as one flat table, so that each character costs two look-ups. */
export interface Automaton {
  /** For each UTF-16 unit, what to add to a state to reach its cell in the table. */
  columns: Int32Array;
  /** A cell holds the next state, negated if reaching it is a hit. State 0 is the start. */
  table: Int32Array;
  /** The state depends on no more characters than this, at most 1,024, so reading can begin that far before any place. */
  memory: number;
}

/**
 * Calls `onHit`, in order, with the offset after each hit and the state reached. Each look-up waits for the one before,
 * so a block of text is read in four lanes at once, which a processor overlaps. On real pages that is twice as fast as
 * a plain loop, and saves about 0.15 s for 100 MB, of the 2.5 s that `scan` takes.
 */
export function runAutomaton(automaton: Automaton, text: string, onHit: (end: number, state: number) => void): void {
  const { length } = text;
  for (let start = 0; start < length; start += BLOCK) {
    const origin = loadBlock(text, start);
    const size = Math.min(length, start + BLOCK) - origin;
    // All of a block is read before the first call, since a caller may run an automaton of its own.
    const hits = readBlock(automaton, start - origin, size);
    for (let index = 0; index < hits.length; index += 2)
      onHit(origin + (hits[index] as number), hits[index + 1] as number);
  }
}

const LANES = 4;
/** For each step at which some lane had a hit: the number of steps taken, then every lane's cell. */
const stops = new Int32Array((1 + LANES) * units.length);

/** Gives pairs of an end and a state, for the hits after `from`. */
function readBlock({ table, columns, memory }: Automaton, from: number, size: number): number[] {
  // Each later lane starts at least `memory` early, and its hits count from where the one before it ends.
  const offset = (Math.max(0, size - memory) / LANES) | 0;
  const steps = size - (LANES - 1) * offset;
  const filled = readLanes(table, columns, steps, offset);
  const hits: number[] = [];
  for (let lane = 0; lane < LANES; lane++) {
    const skipped = Math.max(from - lane * offset, lane === 0 ? 0 : steps - offset);
    for (let stop = 0; stop < filled; stop += 1 + LANES) {
      const taken = stops[stop] as number;
      const cell = stops[stop + 1 + lane] as number;
      if (cell < 0 && taken > skipped) hits.push(lane * offset + taken, -cell);
    }
  }
  return hits;
}

/** The hot loop, kept free of calls. Returns how much of `stops` it filled. */
function readLanes(table: Int32Array, columns: Int32Array, steps: number, offset: number): number {
  const text = units;
  const twice = 2 * offset;
  const thrice = 3 * offset;
  let filled = 0;
  for (let index = 0, a = 0, b = 0, c = 0, d = 0; index < steps; index++) {
    a = table[(a + (columns[text[index] as number] as number)) | 0] as number;
    b = table[(b + (columns[text[(index + offset) | 0] as number] as number)) | 0] as number;
    c = table[(c + (columns[text[(index + twice) | 0] as number] as number)) | 0] as number;
    d = table[(d + (columns[text[(index + thrice) | 0] as number] as number)) | 0] as number;
    if ((a | b | c | d) >= 0) continue;
    stops[filled++] = index + 1;
    stops[filled++] = a;
    stops[filled++] = b;
    stops[filled++] = c;
    stops[filled++] = d;
    a = Math.abs(a) | 0;
    b = Math.abs(b) | 0;
    c = Math.abs(c) | 0;
    d = Math.abs(d) | 0;
  }
  return filled;
}
