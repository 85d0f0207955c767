import { readFileSync } from "node:fs";

export const MB = 2 ** 20;
const UNITS = { MB, GB: 2 ** 30, second: 1000, minute: 60_000, hour: 3_600_000, day: 86_400_000 };
const FIGURE = /(\d+(?:,\d{3})*)(?: (MB|GB|second|minute|hour|day))?/g;

/** The figures of each row of the manual's page, with sizes in bytes and times in milliseconds. */
export const STATED = new Map(
  readFileSync("docs/limits.md", "utf8")
    .split("\n")
    .filter((line) => line.startsWith("|") && !/^\| (What|---) \|/.test(line))
    .map((line) => {
      const [, what, limit] = line.split("|").map((cell) => cell.trim());
      const figures = [...limit.matchAll(FIGURE)];
      return [what, figures.map(([, digits, unit]) => Number(digits.replaceAll(",", "")) * (UNITS[unit] ?? 1))];
    }),
);

export function stated(what) {
  if (!STATED.has(what)) throw new Error(`docs/limits.md has no row "${what}"`);
  return STATED.get(what);
}

export const inMilliseconds = (count, unit) => count * UNITS[unit];
