import { createHash, randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The code that reads and decides a document. */
const FOLDERS = ["attachments", "build", "core", "sources"];
const CODE_FILE = /(?<!\.d|\.test)\.(?:[jt]s|json)$/;

let version: string | undefined;

/**
 * A hash of this code, of the versions of its dependencies and of Node's. A stored result is used only under the hash
 * that made it, so an edit in a checkout counts as a new release. If the code cannot be read, the version matches no
 * other.
 */
export function codeVersion(): string {
  try {
    return (version ??= hashCode(dirname(dirname(fileURLToPath(import.meta.url)))));
  } catch {
    return (version = randomUUID());
  }
}

/** `root` is `lib` or `dist`. */
export function hashCode(root: string): string {
  const hash = createHash("sha256").update(process.version);
  for (const folder of FOLDERS.map((name) => join(root, name))) {
    const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => CODE_FILE.test(name));
    for (const name of names.sort()) hash.update(`\0${name}\0`).update(readFileSync(join(folder, name)));
  }
  const manifest = join(root, "..", "package.json");
  const text = readFileSync(manifest, "utf8");
  // Not imported, since the console's bundler replaces an imported `createRequire` and cannot follow this one.
  const { resolve } = process.getBuiltinModule("node:module").createRequire(manifest);
  for (const name of Object.keys((JSON.parse(text) as { dependencies?: object }).dependencies ?? {})) {
    const installed = resolve.paths(name)?.map((folder) => join(folder, name, "package.json"));
    const found = installed?.find((path) => existsSync(path));
    if (found) hash.update(readFileSync(found));
  }
  // npm lists here all that it installed, so the dependencies of dependencies count too.
  for (const folder of resolve.paths("any") ?? []) {
    const installed = join(folder, ".package-lock.json");
    if (existsSync(installed)) hash.update(readFileSync(installed));
  }
  return hash.update(text).digest("hex");
}
