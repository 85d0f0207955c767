// Sets the environment that every suite's workers, and the programs that they start, inherit.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync, statfsSync } from "node:fs";
import { join } from "node:path";

const MEMORY = "/dev/shm";
const NEEDED_BYTES = 2 * 2 ** 30;

/** A container's is often small, and forbids programs, which some tests write. */
function isUsable(): boolean {
  if (process.platform !== "linux" || !existsSync(MEMORY)) return false;
  const { bavail, bsize } = statfsSync(MEMORY);
  return bavail * bsize >= NEEDED_BYTES && !/ \/dev\/shm .*\bnoexec\b/.test(readFileSync("/proc/mounts", "utf8"));
}

/**
 * Puts the run's temporary files in memory, unless TMPDIR names a place, and returns what removes them. Waiting for the
 * disk is nearly half of the time of a test that syncs or checks.
 */
function keepTempInMemory(): (() => void) | undefined {
  if (process.env.TMPDIR || !isUsable()) return undefined;
  const folder = (process.env.TMPDIR = mkdtempSync(join(MEMORY, "cg-")));
  // Under root, PostgreSQL runs as another user.
  chmodSync(folder, 0o711);
  return () => rmSync(folder, { recursive: true, force: true });
}

export default function setup(): (() => void) | undefined {
  // The tests reach only their own servers, and reading a proxy's certificates doubles the time that Node takes to start.
  delete process.env.NODE_EXTRA_CA_CERTS;
  // Only the speed depends on this, so a failure is ignored.
  if (process.platform === "linux") spawnSync("python3", [join(import.meta.dirname, "long-turns.py")]);
  return keepTempInMemory();
}
