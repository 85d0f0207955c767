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

/**
 * The gate is many small functions, and V8's compiler spends more time on some of its optimizations than they save.
 * Leaving those out saves 1.2 s of CPU time on 100 MB of pages.
 */
export function compileLess(): void {
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=150");
  // These were measured only on Node 20, and V8 prints an error for a flag that it has dropped.
  if (!process.versions.node.startsWith("20.")) return;
  setFlagsFromString("--no-turbo-inline-array-builtins --no-turbo-loop-peeling --interrupt-budget=200000");
}
