import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, onTestFinished } from "vitest";
import { spawnCli, startWarmGate } from "../../e2e/support/processes.ts";
import { CAP_MB, capMemory } from "./harness.ts";

/** A process that stays larger is replaced, so that no case is blamed for the memory of the one before. */
const REUSED_UP_TO_MB = 200;
/** The time that a process gets to give back what it has collected. */
const SHRINKING_MS = 150;

async function runAlone(folder, args, { stdin, capMb }) {
  const cap = capMemory(folder, capMb);
  const { child, printed, closed } = spawnCli(args, { home: folder, cwd: folder, env: cap.env });
  // It stops reading at the limit.
  (stdin?.stream ?? Readable.from([])).pipe(child.stdin).on("error", () => undefined);
  const [status] = await closed;
  return { status, stderr: printed.stderr, cap };
}

/** A capped process that runs one command after another. Starting the CLI costs more than most cases do. */
function startRunner() {
  const home = mkdtempSync(join(tmpdir(), "corpusgate-test-"));
  const cap = capMemory(home);
  const env = { ...cap.env, COLLECT_ABOVE_MB: String(REUSED_UP_TO_MB) };
  const gate = startWarmGate(home, { env, execArgv: ["--expose-gc"] });
  return {
    async isReusable() {
      if (cap.nowMb() > REUSED_UP_TO_MB) await sleep(SHRINKING_MS);
      return cap.nowMb() <= REUSED_UP_TO_MB && cap.peakMb() < CAP_MB;
    },
    run: async (cwd, args) => ({ ...(await gate.run(args, { cwd })), cap }),
    async stop() {
      await gate.stop();
      rmSync(home, { recursive: true, force: true });
    },
  };
}

/** Gives the file's tests a function that runs the built CLI in `folder`, under the cap. */
export function useCappedCli() {
  let idle;
  afterAll(() => idle?.stop());

  async function runReusing(folder, args) {
    const runner = idle ?? startRunner();
    idle = undefined;
    onTestFinished(() => (idle === runner ? undefined : runner.stop()));
    const result = await runner.run(folder, args);
    if (await runner.isReusable()) idle = runner;
    return result;
  }

  return async (folder, args, { stdin, capMb } = {}) => {
    const { cap, ...result } = await (stdin || capMb
      ? runAlone(folder, args, { stdin, capMb })
      : runReusing(folder, args));
    expect(result.stderr, "a crash").not.toMatch(/^\s+at |FATAL/m);
    cap.expectWithinCap();
    return result;
  };
}
