import { availableParallelism, totalmem } from "node:os";
import { isMainThread } from "node:worker_threads";

/** The memory that one OCR engine, its image and a converter may need together. */
const BYTES_PER_LANE = 2 ** 30;
/** Worker threads share the machine, and `auto` starts up to this many. */
const THREADS = 4;

/** How many attachments, or images, are worked on at once: one for each core, as far as memory goes. */
export function countLanes(): number {
  const memory = Math.min(process.constrainedMemory() || Infinity, totalmem());
  const lanes = Math.min(availableParallelism(), memory / BYTES_PER_LANE);
  return Math.max(1, Math.floor(isMainThread ? lanes : lanes / THREADS));
}
