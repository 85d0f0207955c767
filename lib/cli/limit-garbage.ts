import { setFlagsFromString } from "node:v8";

const LARGE_BYTES = 220e6;
const CHECK_EVERY_MS = 100;

/**
 * On a large machine V8 lets garbage grow to three times what is in use, in each thread. Collecting sooner keeps a large
 * run under 512 MB, but would cost a small one a tenth of its time, so it begins once the process has grown.
 */
export function limitGarbage(): void {
  const timer = setInterval(() => {
    if (process.memoryUsage.rss() < LARGE_BYTES) return;
    setFlagsFromString("--heap-growing-percent=30");
    clearInterval(timer);
  }, CHECK_EVERY_MS).unref();
}
