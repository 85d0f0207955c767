import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { restoreDatabase, saveDatabase } from "./database-copy.ts";
import { startServer } from "./processes.ts";

/** A console that serves one test after another, since a start and the first requests cost three seconds. */
export async function startSharedConsole(home: string) {
  const { url, setupLink, dataFolder, log, written, setEnv, clearLog, stop } = await startServer(home);
  const asStarted = join(home, "as-started.db");
  saveDatabase(dataFolder, asStarted);
  return {
    /** Puts the console back to how it started: no account, and a setup link that works. */
    async lend() {
      if (log().includes('"runner started"')) throw new Error("A test that starts the runner needs its own console.");
      for (const name of readdirSync(dataFolder).filter((name) => !/^corpusgate\.db(-wal|-shm)?$/.test(name)))
        rmSync(join(dataFolder, name), { recursive: true });
      restoreDatabase(dataFolder, asStarted);
      await setEnv({});
      clearLog();
      return { url, setupLink, dataFolder, log, written, setEnv, isShared: true };
    },
    stop,
  };
}
