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
 * V8's defaults suit a server that runs for days. In a run of seconds, its compiler spends more time on some
 * optimizations than they save, and its young generation grows too slowly. This saves 1.3 s on 100 MB of pages.
 * Most other flags are unsafe once V8 runs: those for the collector's threads hang it, and `--no-regexp-tier-up` crashes it.
 */
export function tuneForShortRun(): void {
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=150");
  // These were measured only on Node 20, and V8 prints an error for a flag that it has dropped.
  if (!process.versions.node.startsWith("20.")) return;
  setFlagsFromString("--no-turbo-inline-array-builtins --no-turbo-loop-peeling");
  setFlagsFromString("--interrupt-budget=100000 --bytecode-size-allowance-per-tick=50");
  // The longest functions are generators that do little themselves, and each takes tens of milliseconds to optimize.
  setFlagsFromString("--max-optimized-bytecode-size=800");
  // A pattern is compiled straight to machine code. Nearly all are run often enough to end up as that.
  setFlagsFromString("--regexp-tier-up-ticks=0");
  setFlagsFromString("--semi-space-growth-factor=16");
}
