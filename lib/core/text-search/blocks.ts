// Every search reads a text one block at a time, from a copy in the memory of the WebAssembly loops.
import { BLOCK, loops, memory } from "./wasm.ts";

const OVERLAP = loops.OVERLAP.value;
const ADDRESS = loops.units.value;
const LINE_BREAK = 10;
const { narrow } = loops;

/** The UTF-16 units that were loaded last. */
export const units = new Uint16Array(memory.buffer, ADDRESS, OVERLAP + BLOCK + 2);
memory.writeUInt16LE(LINE_BREAK, ADDRESS - 2);

let [loadedText, loadedStart] = ["", 0];

/**
 * Fills `units` with the block of a text that begins at `start`, and a little on either side. A line break stands for
 * the text's start and end. Returns the offset in the text of the first unit.
 */
export function loadBlock(text: string, start: number): number {
  const origin = Math.max(0, start - OVERLAP);
  if (start === loadedStart && text === loadedText) return origin;
  const size = memory.write(text.slice(origin, start + BLOCK + 1), ADDRESS, "utf16le") / 2;
  units[size] = LINE_BREAK;
  narrow(size);
  loadedText = text;
  loadedStart = start;
  return origin;
}

/** A text's UTF-16 units, perhaps with others after them. The array is reused when another text is read. */
export function unitsOf(text: string): Uint16Array {
  if (text.length <= BLOCK) {
    loadBlock(text, 0);
    return units;
  }
  const copy = new Uint16Array(text.length);
  Buffer.from(copy.buffer).write(text, "utf16le");
  return copy;
}
