import { expect, onTestFinished, test, vi } from "vitest";

test("the loops refuse to load on a big-endian processor", async () => {
  const swapped = vi.spyOn(Uint16Array, "of").mockReturnValue(new Uint16Array([0x100]));
  onTestFinished(() => swapped.mockRestore());
  vi.resetModules();
  await expect(import("./wasm.ts")).rejects.toThrow("needs a little-endian processor");
});
