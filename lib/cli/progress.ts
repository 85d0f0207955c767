import type { SingleBar } from "cli-progress";
import { inputBytes } from "../sources/read-input.ts";

/** A bar on standard error, which draws only on a terminal. */
export async function progressBar(format: string): Promise<SingleBar> {
  const { SingleBar } = await import("cli-progress");
  return new SingleBar({
    format,
    barCompleteChar: "█",
    barIncompleteChar: "░",
    clearOnComplete: true,
    // Otherwise wrapping is switched off, and stays off in the terminal after an interrupt.
    linewrap: true,
  });
}

/** Shows how much of the input `work` has read, on standard error and only on a terminal. */
export async function withProgress<T>(
  inputs: string[],
  out: string | undefined,
  work: (onBytes?: (count: number) => void) => Promise<T>,
): Promise<T> {
  const total = process.stderr.isTTY ? inputs.reduce((sum, input) => sum + inputBytes(input, out), 0) : 0;
  if (total === 0) return work();
  const bar = await progressBar("Reading {bar} {percentage}% in {duration_formatted}");
  bar.start(total, 0);
  try {
    return await work((count) => bar.increment(count));
  } finally {
    bar.stop();
  }
}
