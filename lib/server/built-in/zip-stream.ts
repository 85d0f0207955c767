import { once } from "node:events";
import { Readable } from "node:stream";
import { promisify } from "node:util";
import ZipStream from "zip-stream";
import { ByteList } from "../../build/byte-list.ts";

export interface ZipEntry {
  name: string;
  input: Uint8Array | string;
}

/** A ZIP that takes its entries only as fast as it is read. Past 65,535 entries or 4 GB it is a ZIP64. */
export function zipStream(entries: AsyncIterable<ZipEntry>): ReadableStream<Uint8Array> {
  return Readable.toWeb(Readable.from(zipChunks(entries), { highWaterMark: 1 })) as ReadableStream<Uint8Array>;
}

/** Until the end, `zip-stream` keeps about 500 bytes of each entry for the ZIP's directory. zip.js keeps 8 KB. */
async function* zipChunks(entries: AsyncIterable<ZipEntry>): AsyncGenerator<Uint8Array> {
  const zip = new ZipStream({ store: true });
  const add = promisify(zip.entry.bind(zip));
  // The directory comes all at once, in 20 pieces an entry. Waiting in the stream, they would take 5 KB an entry.
  const written = new ByteList();
  zip.on("data", (piece: Buffer) => written.add(piece));
  await once(zip, "resume");
  for await (const { name, input } of entries) {
    await add(Buffer.from(input), { name });
    yield Buffer.from(written.take());
  }
  zip.finalize();
  await once(zip, "end");
  yield written.take();
}
