// Loaded into each process under test. Its file in PEAKS_FOLDER is one byte long for each megabyte of its peak, which
// stays true if the process is killed. A thread takes the samples, as the main one may be busy.
import { ftruncateSync, fstatSync, openSync } from "node:fs";
import { join } from "node:path";
import { isMainThread, Worker, workerData } from "node:worker_threads";

const isWatcher = workerData === "watch-memory";
if (isMainThread || isWatcher) {
  const file = openSync(join(process.env.PEAKS_FOLDER, String(process.pid)), "a");
  const sample = () => {
    const megabytes = Math.ceil(process.memoryUsage.rss() / 2 ** 20);
    if (megabytes > fstatSync(file).size) ftruncateSync(file, megabytes);
  };
  if (isWatcher) setInterval(sample, 10);
  else {
    new Worker(new URL(import.meta.url), { workerData: "watch-memory", execArgv: [] }).unref();
    process.on("beforeExit", sample).on("exit", sample);
  }
}
