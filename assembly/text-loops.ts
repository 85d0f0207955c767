// The loops that read every character of every page. They are AssemblyScript, which has instructions that take 16
// characters at once. `npm run wasm` compiles this file, and lib/core/text-search/wasm.ts is its JavaScript side.

const STEP = 16;

/** The most UTF-16 units that a search reads, or bytes that `escapeJson` reads, in one call. */
export const BLOCK = 65_536;
/** How many units of a long text are kept in front of a block. */
export const OVERLAP = 1024;
/** The text to search. It has room on either side, since a step reads past the end, and a sign's neighbours are read. */
export const units = memory.data(2 * (OVERLAP + BLOCK + 3 * STEP), STEP) + 2 * STEP;
/** The same text with a byte for each unit, which is 128 for any beyond ASCII. */
const bytes = memory.data(OVERLAP + BLOCK + 3 * STEP, STEP) + STEP;
/** Where a search writes the offsets that it finds. */
export const found = memory.data(4 * (BLOCK + STEP), STEP);

/** Fills `bytes` for a text of `size` units, and for the one unit on either side of it. */
export function narrow(size: i32): void {
  const limit = i16x8.splat(128);
  for (let step = -STEP; step <= size; step += STEP) {
    const first = i16x8.min_u(v128.load(units + 2 * step), limit);
    v128.store(bytes + step, i8x16.narrow_i16x8_u(first, i16x8.min_u(v128.load(units + 2 * step, STEP), limit)));
  }
}

// A set of signs has three tables: for the character before a sign, for the sign, and for the character after it. Each
// begins with a filter, of 16 entries for a byte's low half and 16 for its high half. A byte passes if its two entries
// share a bit. Then follows an entry for each byte, or for each unit in the case of the sign, with a bit for every form
// that it fits.
export const FILTER_BYTES = 2 * STEP;
export const BEFORE = 0;
export const AFTER = BEFORE + FILTER_BYTES + 256;
export const SIGN = AFTER + FILTER_BYTES + 256;
export const SET_BYTES = SIGN + FILTER_BYTES + 0x10000;
export const MAX_SETS = 8;
export const sets = memory.data(MAX_SETS * SET_BYTES, STEP);

/** The bits with which each of the 16 bytes from `index` on passes a filter. */
function filter(index: i32, low: v128, high: v128): v128 {
  const step = v128.load(bytes + index);
  return v128.and(i8x16.swizzle(low, v128.and(step, i8x16.splat(15))), i8x16.swizzle(high, i8x16.shr_u(step, 4)));
}

/** A bit for each of the 16 bytes that is not zero. */
function maskOf(step: v128): i32 {
  return i8x16.bitmask(i8x16.ne(step, i8x16.splat(0)));
}

/** Finds the units from `start` up to `end` that fit one of the set's forms. Returns how many there are. */
export function findSigns(set: usize, start: i32, end: i32): i32 {
  const beforeLow = v128.load(set, BEFORE);
  const beforeHigh = v128.load(set, BEFORE + STEP);
  const signLow = v128.load(set, SIGN);
  const signHigh = v128.load(set, SIGN + STEP);
  const afterLow = v128.load(set, AFTER);
  const afterHigh = v128.load(set, AFTER + STEP);
  let count = 0;
  for (let step = start; step < end; step += STEP) {
    const around = v128.and(filter(step - 1, beforeLow, beforeHigh), filter(step + 1, afterLow, afterHigh));
    const passed = v128.and(around, filter(step, signLow, signHigh));
    if (!v128.any_true(passed)) continue;
    for (let mask = maskOf(passed); mask != 0; mask &= mask - 1) {
      const index = step + ctz(mask);
      const forms =
        load<u8>(set + load<u8>(bytes + index - 1), BEFORE + FILTER_BYTES) &
        load<u8>(set + load<u16>(units + 2 * index), SIGN + FILTER_BYTES) &
        load<u8>(set + load<u8>(bytes + index + 1), AFTER + FILTER_BYTES);
      store<i32>(found + 4 * count, index);
      count += i32(forms != 0) & i32(index < end);
    }
  }
  return count;
}

/**
 * Finds the start and the end of each run of at least `least` signs, by the signs' filter alone. That is exact for a set
 * of one form in ASCII. `least` must be 16 or more, since a run inside one step is not seen. Returns how many offsets
 * there are.
 */
export function findRuns(set: usize, start: i32, end: i32, least: i32): i32 {
  const low = v128.load(set, SIGN);
  const high = v128.load(set, SIGN + STEP);
  let count = 0;
  for (let step = start, runStart = start; step <= end; step += STEP) {
    const pastEnd = -1 << min(end - step, STEP);
    const others = (~maskOf(filter(step, low, high)) | pastEnd) & 0xffff;
    if (others == 0) continue;
    const runEnd = step + ctz(others);
    if (runEnd - runStart >= least) {
      store<i32>(found + 4 * count++, runStart);
      store<i32>(found + 4 * count++, runEnd);
    }
    runStart = step + 32 - clz(others);
  }
  return count;
}

export const plain = memory.data(BLOCK + STEP, STEP);
/** `\u0001` is the longest escape. */
export const escaped = memory.data(6 * BLOCK + STEP, STEP);
/** For each ASCII character, eight bytes: its escape, and in the last of them the escape's length. */
export const escapes = memory.data(8 * 128, STEP);

/** Copies `size` bytes of UTF-8 from `plain` to `escaped`, as JSON has them in a string. Returns the new size. */
export function escapeJson(size: i32): i32 {
  let written = 0;
  for (let read = 0; read < size;) {
    const step = v128.load(plain + read);
    v128.store(escaped + written, step);
    const isMark = v128.or(i8x16.eq(step, i8x16.splat(0x22)), i8x16.eq(step, i8x16.splat(0x5c)));
    const stops = i8x16.bitmask(v128.or(isMark, i8x16.lt_u(step, i8x16.splat(0x20))));
    const most = min(size - read, STEP);
    const copied = min(ctz(stops), most);
    read += copied;
    written += copied;
    if (copied == most) continue;
    const escape = escapes + 8 * load<u8>(plain + read++);
    store<u64>(escaped + written, load<u64>(escape));
    written += load<u8>(escape, 7);
  }
  return written;
}
