import { randomUUID } from "node:crypto";
import {
  appendFileSync,
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  rmdirSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import lockfile from "proper-lockfile";
import { InputError } from "../core/errors.ts";
import { errorCode } from "../sources/file-errors.ts";
import { isWithin } from "../sources/walk.ts";
import { LineWriter } from "./line-writer.ts";
import { createStage, publish, settle } from "./publish.ts";

/** A killed run's lock lapses after this long, so a run waits a little longer before it gives up. */
const LOCK_STALE_MS = 10_000;
const LOCK_WAIT_MS = 15_000;
const LOCK_RETRY_MS = 250;

/** A locked output folder. What is written to it stays out of sight until `publish`. */
export interface OutputFolder {
  /** For files that last no longer than the run. The next run clears what a killed one left. */
  workArea: string;
  /** The path of a file that an earlier run published, if there is one. */
  earlier(name: string): string | undefined;
  lines(name: string): LineWriter;
  write(name: string, text: string): void;
  /** Carries an earlier file over, if there is one. */
  keep(name: string): void;
  publish(): void;
}

/** Runs `work` on the folder. Unless that publishes, the folder stays as it was, or stays absent. */
export async function withOutputFolder<T>(path: string, work: (folder: OutputFolder) => Promise<T>): Promise<T> {
  const out = resolve(path);
  const firstCreated = mkdirSync(out, { recursive: true });
  try {
    return await withLock(path, (requireLock) => withStage(out, requireLock, work));
  } finally {
    if (firstCreated) removeWhileEmpty(out, firstCreated);
  }
}

export async function withLock<T>(
  out: string,
  work: (requireLock: () => void) => Promise<T>,
  whenBusy = "another run is writing to this folder; wait for it, or use another --out",
): Promise<T> {
  const busy = new InputError({ file: out }, whenBusy);
  let lost = false;
  const release = await lockfile
    .lock(out, {
      lockfilePath: join(out, ".corpusgate.lock"),
      stale: LOCK_STALE_MS,
      update: 1000,
      retries: { retries: LOCK_WAIT_MS / LOCK_RETRY_MS, factor: 1, minTimeout: LOCK_RETRY_MS },
      onCompromised: () => (lost = true),
    })
    .catch((error: unknown) => Promise.reject(errorCode(error) === "ELOCKED" ? busy : error));
  try {
    return await work(() => {
      if (lost) throw busy;
    });
  } finally {
    if (!lost) await release();
  }
}

async function withStage<T>(
  out: string,
  requireLock: () => void,
  work: (folder: OutputFolder) => Promise<T>,
): Promise<T> {
  settle(out);
  const stageName = randomUUID();
  const stage = createStage(out, stageName);
  const writers: LineWriter[] = [];
  try {
    return await work({
      workArea: stage,
      earlier: (name) => (existsSync(join(out, name)) ? join(out, name) : undefined),
      lines(name) {
        const writer = new LineWriter(join(stage, name));
        writers.push(writer);
        return writer;
      },
      write: (name, text) => writeFileSync(join(stage, name), text, { flush: true }),
      keep(name) {
        if (existsSync(join(out, name))) linkOrCopy(join(out, name), join(stage, name));
      },
      publish() {
        requireLock();
        publish(out, stageName);
      },
    });
  } finally {
    for (const writer of writers) writer.close();
    // The staging folder is gone if it was published, or if a run that took over the lock cleared it to make its own.
    if (existsSync(stage)) settle(out);
  }
}

/** A link is safe, since a published file is only ever replaced. Some file systems have no links. */
function linkOrCopy(from: string, to: string): void {
  try {
    linkSync(realpathSync(from), to);
  } catch {
    copyFileSync(from, to, constants.COPYFILE_FICLONE);
    appendFileSync(to, "", { flush: true });
  }
}

function removeWhileEmpty(folder: string, top: string): void {
  for (let path = folder; isWithin(top, path) && readdirSync(path).length === 0; path = dirname(path)) rmdirSync(path);
}
