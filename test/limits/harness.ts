import { appendFileSync, mkdirSync, readdirSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../support/files.ts";
import { MB, stated } from "./stated.ts";

const SEED = Number(process.env.LIMITS_SEED ?? 20_270_201);
/** What a process may hold, unless a case says otherwise. */
export const CAP_MB = 512;

/** A seeded whole number. */
export const between = (min, max) =>
  fc.sample(fc.noBias(fc.integer({ min, max })), { seed: SEED + max, numRuns: 1 })[0];
/** Up to a twentieth past a limit. */
export const past = (limit) => limit + between(1, Math.ceil(limit / 20));
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** One test for each case that `casesFor` makes from the figures of a row of docs/limits.md. */
export function limitTests(check) {
  return (what, casesFor) =>
    describe(what, () => {
      for (const [name, make] of Object.entries(casesFor(...stated(what)))) {
        test(`${name} (seed ${SEED})`, { timeout: 180_000 }, async () => check(await make()));
      }
    });
}

/** In place of a file's content: one that starts with `head`, and takes no room on the disk. */
export const sparse = (head = "", size = 64 * 1024 * MB) => ({ head, size });

export function writeInput(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    writeFiles(folder, { [name]: content.head ?? content });
    if (content.size > statSync(join(folder, name)).size) truncateSync(join(folder, name), content.size);
    if (content.tail) appendFileSync(join(folder, name), content.tail);
  }
}

/** A stream that never ends, and counts how much of it was taken. */
export function endless(head, filler) {
  const chunk = Buffer.from(filler.repeat(65_536 / filler.length));
  const taken = { bytes: 0 };
  function* chunks() {
    for (yield Buffer.from(head); ; taken.bytes += chunk.length) yield chunk;
  }
  return { stream: Readable.from(chunks(), { objectMode: false }), taken };
}

/** The environment that caps Node's heap, and a check of the peak of each process, since buffers lie outside it. */
export function capMemory(folder, capMb = CAP_MB) {
  const peaks = join(folder, "peaks");
  mkdirSync(peaks);
  const watcher = pathToFileURL(join(import.meta.dirname, "watch-memory.mjs"));
  const largest = (kind) =>
    Math.max(...readdirSync(peaks).flatMap((name) => (name.endsWith(kind) ? statSync(join(peaks, name)).size : [])));
  const peakMb = () => largest(".peak");
  return {
    peakMb,
    nowMb: () => largest(".now"),
    env: { NODE_OPTIONS: `--max-old-space-size=${capMb} --import ${watcher}`, PEAKS_FOLDER: peaks },
    expectWithinCap() {
      expect(peakMb(), "peak memory in MB").toBeGreaterThan(20);
      expect(peakMb(), "peak memory in MB").toBeLessThan(capMb);
    },
  };
}
