// Loaded into each process under test. Its files in PEAKS_FOLDER are one byte long for each megabyte of its peak and of
// what it holds now, which stays true if the process is killed. A thread takes the samples, as the main one may be busy.
import { ftruncateSync, fstatSync, openSync } from "node:fs";
import { join } from "node:path";
import { isMainThread, Worker, workerData } from "node:worker_threads";

const isWatcher = workerData === "watch-memory";
if (isMainThread || isWatcher) {
  const [peak, now] = ["peak", "now"].map((kind) =>
    openSync(join(process.env.PEAKS_FOLDER, `${process.pid}.${kind}`), "a"),
  );
  const sample = () => {
    const megabytes = Math.ceil(process.memoryUsage.rss() / 2 ** 20);
    if (megabytes > fstatSync(peak).size) ftruncateSync(peak, megabytes);
    ftruncateSync(now, megabytes);
    return megabytes;
  };
  if (isWatcher) setInterval(sample, 10);
  else {
    new Worker(new URL(import.meta.url), { workerData: "watch-memory", execArgv: [] }).unref();
    process.on("exit", sample).on("beforeExit", () => {
      // The second collection gives back the pages that the first has emptied.
      if (sample() > Number(process.env.COLLECT_ABOVE_MB)) for (let round = 0; round < 2; round++) globalThis.gc?.();
    });
  }
}
