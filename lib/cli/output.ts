export const EXIT = { passed: 0, failed: 1, couldNotRun: 2 } as const;

const CONTROLS = /[\p{Cc}\p{Bidi_Control}]/gu;
// A CI runner obeys `::name::` at the start of a line and `##[name]` anywhere, and may skip invisible characters.
const COMMAND_MARKS = /:(?<=^[\s\p{DI}]*:)(?=\p{DI}*:)|#(?=\p{DI}*#\p{DI}*\[)/gu;

const spell = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Spells out what would let a file name or an id drive the terminal or a CI runner. */
export function printable(text: string): string {
  return text.replace(CONTROLS, spell).replace(COMMAND_MARKS, spell);
}

export const grouped = (count: number): string => count.toLocaleString("en");

/** Enough of a fingerprint for a reader, and for `waive --out`. */
export const shortFingerprint = (fingerprint: string): string => fingerprint.slice(0, 12);

export function print(line = ""): void {
  process.stdout.write(`${printable(line)}\n`);
}

/** A connection string that is given to the wrong option would come back in the error about it. */
export function withoutAddresses(message: string): string {
  return message.replace(/postgres(?:ql)?(?:\+\w+)?:\/\/?[^\s]+/gi, "[connection string]");
}

export function printError(message: string): void {
  process.stderr.write(`corpusgate: ${printable(withoutAddresses(message))}\n`);
}
