// A sign is a character at which something may begin, such as the `<` of a tag. This file writes the tables by which
// assembly/text-loops.ts finds signs.
import { loops, memory } from "./wasm.ts";

/**
 * One way in which a sign can stand, as classes of single characters. A neighbour beyond ASCII fits every class, and
 * the start and the end of a text count as a line break.
 */
export interface SignForm {
  sign: RegExp;
  before?: RegExp;
  after?: RegExp;
  /** A neighbour beyond ASCII does not fit `before` or `after` after all. */
  needsAscii?: boolean;
}

/** Gives the address of a set's tables, and writes them on the first call. */
export type Signs = () => number;

const BITS = 8;
const BEYOND_ASCII = 128;
const FILTER_BYTES = loops.FILTER_BYTES.value;

let allUnits: string | undefined;
let setsInUse = 0;

function unitsIn({ source, flags }: RegExp, limit?: number): number[] {
  allUnits ??= Buffer.from(new Uint16Array(0x10000).map((_, unit) => unit).buffer).toString("utf16le");
  const units: number[] = [];
  for (const { 0: run, index } of allUnits.slice(0, limit).matchAll(new RegExp(`${source}+`, `${flags}g`))) {
    for (let unit = index; unit < index + run.length; unit++) units.push(unit);
  }
  return units;
}

function mark(table: number, entries: number[], bit: number): void {
  for (const entry of entries) (memory[table + entry] as number) |= 1 << (bit % BITS);
}

function markFilter(table: number, bytes: number[], bit: number): void {
  mark(
    table,
    bytes.flatMap((byte) => [byte & 15, 16 + (byte >> 4)]),
    bit,
  );
}

function writeTables(address: number, forms: SignForm[]): number {
  let filterBit = 0;
  forms.forEach(({ sign, before, after, needsAscii }, form) => {
    const neighbours = [[loops.BEFORE, before] as const, [loops.AFTER, after] as const].map(([table, fitting]) => ({
      table: address + table.value,
      bytes: [...unitsIn(fitting ?? /[^]/, BEYOND_ASCII), ...(fitting && needsAscii ? [] : [BEYOND_ASCII])],
    }));
    const units = unitsIn(sign);
    mark(address + loops.SIGN.value + FILTER_BYTES, units, form);
    for (const { table, bytes } of neighbours) mark(table + FILTER_BYTES, bytes, form);

    // The filter looks up a byte's high and low four bits separately, and passes the byte if both entries share a bit.
    // With one bit for `<` (0x3c) and `A` (0x41), it would also pass `1` (0x31). So each high half gets its own bit.
    // After eight, bits are reused, which only lets more bytes through to the exact tables.
    const signs = [...unitsIn(sign, BEYOND_ASCII), ...((units.at(-1) ?? 0) >= BEYOND_ASCII ? [BEYOND_ASCII] : [])];
    for (const high of new Set(signs.map((byte) => byte >> 4))) {
      markFilter(
        address + loops.SIGN.value,
        signs.filter((byte) => byte >> 4 === high),
        filterBit,
      );
      for (const { table, bytes } of neighbours) markFilter(table, bytes, filterBit);
      filterBit++;
    }
  });
  return address;
}

/** The memory of a set is never freed, so each must be a constant of its module. */
export function defineSigns(...forms: SignForm[]): Signs {
  if (setsInUse === loops.MAX_SETS.value || forms.length > BITS) throw new Error("Too many signs are defined.");
  const reserved = loops.sets.value + setsInUse++ * loops.SET_BYTES.value;
  let address: number | undefined;
  return () => (address ??= writeTables(reserved, forms));
}
