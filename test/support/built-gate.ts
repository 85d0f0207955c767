import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import type { Plugin } from "vitest/config";

const ROOT = join(import.meta.dirname, "..", "..");
const SOURCE = join(ROOT, "lib");
const BUILT = join(ROOT, "dist");

/** dist/x.js for lib/x.ts, if that is built. */
export function builtFileOf(file: string): string | undefined {
  const name = relative(SOURCE, file);
  const built = join(BUILT, name.replace(/\.ts$/, ".js"));
  return name.endsWith(".ts") && !name.startsWith("..") && existsSync(built) ? built : undefined;
}

/**
 * Gives a test that imports lib/x.ts the built dist/x.js, where there is one. Node then loads it without Vite, and the
 * threads and processes that it starts need no TypeScript loader.
 */
export const importBuiltGate: Plugin = {
  name: "import-built-gate",
  enforce: "pre",
  async resolveId(specifier, importer) {
    const resolved = await this.resolve(specifier, importer);
    return builtFileOf(resolved?.id ?? ROOT) ?? resolved;
  },
};
