/** A finite automaton as one flat table, so that each character costs two look-ups. */
export interface Automaton {
  /** For each UTF-16 unit, what to add to a state to reach its cell in the table. */
  columns: Int32Array;
  /** A cell holds the next state, negated if reaching it is a hit. State 0 is the start. */
  table: Int32Array;
  /** The state depends on no more characters than this, so reading can begin that far before any place. */
  memory: number;
}

const BLOCK = 16_384;
const MAX_MEMORY = 1024;
const units = new Uint16Array(MAX_MEMORY + BLOCK);
const unitBytes = Buffer.from(units.buffer);

/**
 * Calls `onHit`, in order, with the offset after each hit and the state reached. Each look-up waits for the one before,
 * so a block of text is read in four lanes at once, which a processor overlaps. On real pages that is twice as fast as
 * a plain loop, and saves about 0.15 s for 100 MB, of the 2.5 s that `scan` takes.
 */
export function runAutomaton(automaton: Automaton, text: string, onHit: (end: number, state: number) => void): void {
  const { length } = text;
  for (let start = 0; start < length; start += BLOCK) {
    const origin = Math.max(0, start - automaton.memory);
    const size = load(length <= BLOCK ? text : text.slice(origin, start + BLOCK));
    // All of a block is read before the first call, since a caller may run an automaton of its own.
    const hits = readBlock(automaton, start - origin, size);
    for (let index = 0; index < hits.length; index += 2)
      onHit(origin + (hits[index] as number), hits[index + 1] as number);
  }
}

let loaded = "";

/** Copies a block into `units`, which is quicker to loop over than a string. One text is often read several times. */
function load(block: string): number {
  if (block !== loaded) unitBytes.write(block, "utf16le");
  loaded = block;
  return block.length;
}

/** A text's UTF-16 units, perhaps with others after them. The array is reused when another text is read. */
export function unitsOf(text: string): Uint16Array {
  if (text.length <= BLOCK) {
    load(text);
    return units;
  }
  const copy = new Uint16Array(text.length);
  Buffer.from(copy.buffer).write(text, "utf16le");
  return copy;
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
    const skipped = lane === 0 ? from : steps - offset;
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

/** The offsets of the UTF-16 units that `wanted` marks with a 1. The next call reuses the array. */
export function findUnits(wanted: Uint8Array, text: string): Int32Array {
  if (text.length <= BLOCK) return offsets.subarray(0, markUnits(wanted, load(text)));
  const found = new Int32Array(text.length);
  let total = 0;
  for (let start = 0; start < text.length; start += BLOCK) {
    const count = markUnits(wanted, load(text.slice(start, start + BLOCK)));
    for (let index = 0; index < count; index++) found[total++] = start + (offsets[index] as number);
  }
  return found.subarray(0, total);
}

const offsets = new Int32Array(BLOCK);

function markUnits(wanted: Uint8Array, size: number): number {
  let count = 0;
  for (let index = 0; index < size; index++) if (wanted[units[index] as number] === 1) offsets[count++] = index;
  return count;
}

/**
 * Pairs of a start and an end, for the runs of at least `least` units that `wanted` marks. A run is cut short at the
 * end of a block, and its rest may be listed as another.
 */
export function findRuns(wanted: Uint8Array, text: string, least: number): number[] {
  const runs: number[] = [];
  for (let origin = 0; origin + least <= text.length; origin += BLOCK - least + 1) {
    const count = markRuns(wanted, load(text.slice(origin, origin + BLOCK)), least);
    for (let index = 0; index < count; index++) runs.push(origin + (offsets[index] as number));
  }
  return runs;
}

/**
 * Each try reads backwards from where a run would have to reach, so most of the text is never looked at. That is 14
 * times as fast as a pattern, and saves over a second for 100 MB.
 */
function markRuns(wanted: Uint8Array, size: number, least: number): number {
  const text = units;
  let count = 0;
  for (let start = 0, known = 0; start + least <= size;) {
    let index = start + least - 1;
    while (index >= known && wanted[text[index] as number] === 1) index--;
    const isRun = index < known;
    known = start + least;
    if (isRun) {
      for (index = known; index < size && wanted[text[index] as number] === 1;) index++;
      offsets[count++] = start;
      offsets[count++] = index;
      known = index + 1;
    }
    start = index + 1;
  }
  return count;
}
