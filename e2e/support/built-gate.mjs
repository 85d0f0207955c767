// A hook for Node's loader that gives a test which imports lib/x.ts the built dist/x.js. Playwright would otherwise
// compile most of lib with Babel, which takes over ten seconds.
import { existsSync } from "node:fs";

const SOURCE = new URL("../../lib/", import.meta.url).href;
const BUILT = new URL("../../dist/", import.meta.url).href;

export function resolve(specifier, context, next) {
  const url = specifier.startsWith(".") ? new URL(specifier, context.parentURL).href : "";
  if (url.startsWith(BUILT)) return { url, shortCircuit: true };
  const built = url.startsWith(SOURCE) && url.replace(SOURCE, BUILT).replace(/\.ts$/, ".js");
  return built && existsSync(new URL(built)) ? { url: built, shortCircuit: true } : next(specifier, context);
}
