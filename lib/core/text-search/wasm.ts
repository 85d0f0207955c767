// The JavaScript side of assembly/text-loops.ts, which says what each export is. Against the quickest loops and patterns
// that JavaScript has, those loops save about 0.4 s on 100 MB of pages, or a twentieth of `check`.
import compiled from "./text-loops.json" with { type: "json" };

type Size = "BLOCK" | "OVERLAP" | "FILTER_BYTES" | "SET_BYTES" | "MAX_SETS";
type Address = "units" | "found" | "sets" | "BEFORE" | "AFTER" | "SIGN" | "plain" | "escaped" | "escapes";

interface TextLoops extends Record<Size | Address, { value: number }> {
  memory: WebAssembly.Memory;
  narrow(size: number): void;
  findSigns(set: number, start: number, end: number): number;
  findRuns(set: number, start: number, end: number, least: number): number;
  escapeJson(size: number): number;
}

// WebAssembly's memory is little-endian everywhere, but typed arrays follow the processor, so searches would miss secrets.
const isLittleEndian = new Uint8Array(Uint16Array.of(1).buffer)[0] === 1;
if (!isLittleEndian) throw new Error("Corpusgate needs a little-endian processor, such as x64 or arm64.");

const { exports } = new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(compiled.base64, "base64")));

export const loops = exports as unknown as TextLoops;
/** The loops' whole memory. It never grows, so views of it stay valid. */
export const memory = Buffer.from(loops.memory.buffer);
export const BLOCK = loops.BLOCK.value;
