// Gives a test that imports lib/x.ts the built dist/x.js, where there is one. Node then loads it without Vite or Babel,
// and the threads and processes that it starts need no TypeScript loader.
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const SOURCE = fileURLToPath(new URL("../../lib/", import.meta.url));
const BUILT = fileURLToPath(new URL("../../dist/", import.meta.url));

/** dist/x.js for lib/x.ts, if that is built. */
export function builtFileOf(file) {
  const name = relative(SOURCE, file);
  const built = join(BUILT, name.replace(/\.ts$/, ".js"));
  return name.endsWith(".ts") && !name.startsWith("..") && existsSync(built) ? built : undefined;
}

/** The plugin for Vitest. */
export const importBuiltGate = {
  name: "import-built-gate",
  enforce: "pre",
  async resolveId(specifier, importer) {
    const resolved = await this.resolve(specifier, importer);
    return builtFileOf(resolved?.id ?? SOURCE) ?? resolved;
  },
};

/** The hook for Node's loader, for Playwright. */
export function resolve(specifier, context, next) {
  const file = specifier.startsWith(".") ? fileURLToPath(new URL(specifier, context.parentURL)) : SOURCE;
  const built = file.startsWith(BUILT) ? file : builtFileOf(file);
  return built ? { url: pathToFileURL(built).href, shortCircuit: true } : next(specifier, context);
}
