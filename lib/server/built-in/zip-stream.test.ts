import { buffer } from "node:stream/consumers";
import { strFromU8, unzipSync } from "fflate";
import { expect, it, vi } from "vitest";
import { fromBufferPromise } from "yauzl";
import { zipStream } from "./zip-stream.ts";

async function* pages(count, state = { taken: 0, isClosed: false }) {
  try {
    while (state.taken < count) yield { name: `hilfe/ü${state.taken}.md`, input: `Page ${state.taken++}` };
  } finally {
    state.isClosed = true;
  }
}

it("holds each entry under its name", async () => {
  const files = Object.entries(unzipSync(await buffer(zipStream(pages(2)))));
  expect(files.map(([name, bytes]) => `${name} ${strFromU8(bytes)}`)).toEqual([
    "hilfe/ü0.md Page 0",
    "hilfe/ü1.md Page 1",
  ]);
});

it("takes entries only as it is read, and stops when the download is cancelled", async () => {
  const state = { taken: 0, isClosed: false };
  const reader = zipStream(pages(1000, state)).getReader();
  await reader.read();
  await reader.cancel();
  await vi.waitFor(() => expect(state.isClosed).toBe(true));
  expect(state.taken).toBeLessThan(100);
});

it("fails if an entry cannot be read, so that a part never looks whole", async () => {
  async function* broken() {
    yield* pages(1);
    throw new Error("The disk failed.");
  }
  await expect(buffer(zipStream(broken()))).rejects.toThrow("The disk failed.");
});

it("counts more than 65,535 entries", async () => {
  expect((await fromBufferPromise(await buffer(zipStream(pages(65_600))))).entryCount).toBe(65_600);
});
