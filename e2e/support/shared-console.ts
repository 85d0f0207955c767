import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { makeCertificate } from "../../test/support/certificates.ts";
import { restoreDatabase, saveDatabase } from "./database-copy.ts";
import { runnersOf, startServer, trusting } from "./processes.ts";

/** A console that serves one test after another, since a start and the first requests cost three seconds. */
export async function startSharedConsole(home: string) {
  // Node reads whom it trusts only as it starts.
  const certificates = {
    valid: await makeCertificate(),
    ofAnotherHost: await makeCertificate({ ip: "127.0.0.2" }),
    expired: await makeCertificate({ daysLeft: -1 }),
  };
  const env = { TEST_NO_GZIP: "1", ...trusting(home, ...Object.values(certificates)) };
  const { url, setupLink, dataFolder, log, written, setEnv, clearLog, stop } = await startServer(home, env);
  const asStarted = join(home, "as-started.db");
  saveDatabase(dataFolder, asStarted);

  function removeFiles() {
    for (const name of readdirSync(dataFolder).filter((name) => !/^corpusgate\.db(-wal|-shm)?$/.test(name)))
      rmSync(join(dataFolder, name), { recursive: true, maxRetries: 3 });
  }

  const hasRunner = () => runnersOf({ log }).length > log().split(/"runner (?:died|stopped)"/).length - 1;

  return {
    /** Puts the console back to how it started: no account, and a setup link that works. */
    async lend() {
      removeFiles();
      restoreDatabase(dataFolder, asStarted);
      await setEnv({});
      clearLog();
      return { url, setupLink, dataFolder, log, written, setEnv, certificates, isShared: true };
    },
    /** Ends the built-in runner, if the test started it. Without its files, the console starts no other. */
    async takeBack() {
      if (runnersOf({ log }).length === 0) return;
      // A runner that is being replaced is waited for, so that none starts during the next test.
      await expect.poll(hasRunner).toBe(true);
      const pid = runnersOf({ log }).at(-1);
      process.kill(pid, "SIGSTOP");
      removeFiles();
      process.kill(pid, "SIGKILL");
      await expect.poll(hasRunner).toBe(false);
    },
    stop,
  };
}
