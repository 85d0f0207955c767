import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Worker as Thread } from "node:worker_threads";
import pLimit from "p-limit";
import type { Worker } from "tesseract.js";
import type { Recognized } from "../core/attachments/picture-pages.ts";
import { withinTime } from "../within-time.ts";
import { type Pixels, Unscannable } from "./attachment.ts";
import { countLanes } from "./lanes.ts";
import { MAX_IMAGE_MS } from "./limits.ts";

function timedOut(): never {
  throw new Unscannable("timed_out");
}

async function startEngine(): Promise<Worker> {
  const { createWorker, OEM } = (await import("tesseract.js")).default;
  const languageData = dirname(createRequire(import.meta.url).resolve("@tesseract.js-data/eng"));
  const worker = await createWorker("eng", OEM.LSTM_ONLY, {
    // With a folder as its path and no cache, the engine neither downloads nor writes anything.
    langPath: join(languageData, "4.0.0_best_int"),
    cacheMethod: "none",
    // The job's promise is rejected too. Without a handler the error would also be thrown where nothing can catch it.
    errorHandler: () => undefined,
  });
  // Tesseract reads a doubtful line again inverted, which is 40% of its time on dense screenshots. That must stay on:
  // light text on a dark strip without padding is still light after `prepareImage`.
  await worker.setParameters({ preserve_interword_spaces: "1", user_defined_dpi: "300", debug_file: "/dev/null" });
  return worker;
}

/** An engine takes longer to start than to read most images, so it waits this long for the next one. */
const SPARE_MS = 30_000;
const spares = new Map<Worker, NodeJS.Timeout>();

/** Tesseract.js gives its thread as `worker`, though its types leave that out. It has no other way to `unref` it. */
const threadOf = (engine: Worker): Thread => (engine as Worker & { worker: Thread }).worker;

/** A spare engine does not keep the process alive. */
function keepSpare(engine: Worker): void {
  threadOf(engine).unref();
  const end = (): void => {
    spares.delete(engine);
    void engine.terminate();
  };
  spares.set(engine, setTimeout(end, SPARE_MS).unref());
}

function takeSpare(): Worker | undefined {
  const [engine] = spares.keys();
  if (!engine) return undefined;
  clearTimeout(spares.get(engine));
  spares.delete(engine);
  threadOf(engine).ref();
  return engine;
}

/** Reads the text in images, offline. It takes an engine for each image that must be read at once. */
export class Ocr {
  private readonly inLane = pLimit(countLanes());

  /** A page that was rendered for OCR needs no enlarging. */
  read(image: Uint8Array | Pixels, { enlarges = true } = {}): Promise<Recognized> {
    return this.inLane(() => this.recognize(image, enlarges));
  }

  private async recognize(image: Uint8Array | Pixels, enlarges: boolean): Promise<Recognized> {
    const { prepareImage } = await import("./prepare-image.ts");
    const prepared = await withinTime(prepareImage(image, enlarges), MAX_IMAGE_MS, timedOut);
    if (!prepared) return { text: "", confidence: 0 };
    const engine = takeSpare() ?? (await withinTime(startEngine(), MAX_IMAGE_MS, timedOut));
    try {
      const { data } = await withinTime(engine.recognize(prepared), MAX_IMAGE_MS, timedOut);
      keepSpare(engine);
      return { text: data.text, confidence: data.confidence };
    } catch (error) {
      await engine.terminate();
      throw error;
    }
  }
}
