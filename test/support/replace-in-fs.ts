import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { afterAll, beforeAll } from "vitest";

/** While the file's tests run, a call of one of these functions of node:fs goes to `call(name, original, args)`. */
export function replaceInFs(names: string[], call) {
  const originals = Object.fromEntries(names.map((name) => [name, fs[name]]));
  beforeAll(() => {
    for (const name of names) fs[name] = (...args) => call(name, originals[name], args);
    syncBuiltinESMExports();
  });
  afterAll(() => {
    Object.assign(fs, originals);
    syncBuiltinESMExports();
  });
}
