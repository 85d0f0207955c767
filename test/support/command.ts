import { vi } from "vitest";
import { runCli } from "../../lib/cli/program.ts";

/** Runs `corpusgate …` in this process, and gives its exit code and all that it printed. */
export async function command(...args: string[]) {
  let output = "";
  const collect = (text) => ((output += String(text)), true);
  const spies = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, "write").mockImplementation(collect));
  vi.stubEnv("CORPUSGATE_KEY", "test");
  try {
    await runCli(args);
    return { code: process.exitCode ?? 0, output };
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
    vi.unstubAllEnvs();
  }
}

export const indexCommand = (...args: string[]) => command("index", ...args);
