import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import type { FileLink } from "../core/attachments/links.ts";
import { isWithin, walk } from "../sources/walk.ts";
import { type LinkResolver, Unscannable } from "./attachment.ts";
import { MAX_ATTACHMENT_BYTES } from "./limits.ts";

export function readAttachedFile(path: string): Uint8Array {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Unscannable("unsupported");
  if (stats.size > MAX_ATTACHMENT_BYTES) throw new Unscannable("over_limit");
  return readFileSync(path);
}

/** Pages are no attachments, and in a large folder they would be nearly all of the index. */
const PAGE_FILE = /\.(?:mdx?|markdown|html?)$/i;

const comparable = (path: string): string => path.normalize("NFC").toLowerCase();

function filesByName(root: string): Map<string, string[]> {
  const files = new Map<string, string[]>();
  for (const { relativePath, problem } of walk(root)) {
    if (problem || PAGE_FILE.test(relativePath)) continue;
    const name = comparable(basename(relativePath));
    const paths = files.get(name) ?? [];
    paths.push(`/${relativePath}`);
    files.set(name, paths);
  }
  return files;
}

/** Resolves the links of the pages under `folder`, to files that are inside it and behind no symbolic link. */
export function localFiles(folder: string): (page: string) => LinkResolver {
  const root = resolve(folder);
  let index: Map<string, string[]> | undefined;

  /** The file whose path ends so, in any letter case. Of several, the one nearest to the page. */
  function search(ending: string, from: string, isWhole: boolean): string | undefined {
    const wanted = comparable(join("/", ending).replaceAll("\\", "/"));
    const named = (index ??= filesByName(root)).get(basename(wanted)) ?? [];
    const paths = named.filter((path) => (isWhole ? comparable(path) === wanted : comparable(path).endsWith(wanted)));
    const steps = (path: string): number => relative(from, path).split(/[\\/]/).length;
    return paths.map((path) => join(root, path)).sort((a, b) => steps(a) - steps(b))[0];
  }

  function locate({ path, byName }: FileLink, from: string): string {
    const isFromRoot = path.startsWith("/");
    const direct = join(isFromRoot ? root : from, path);
    if (!isWithin(root, direct)) throw new Unscannable("outside_input");
    if (existsSync(direct)) return direct;
    // A site serves `/img/a.png` from a folder such as `static`.
    const found = byName || isFromRoot ? search(path, from, false) : search(relative(root, direct), from, true);
    if (!found) throw new Unscannable("missing");
    return found;
  }

  return (page) => (link) => ({
    name: link.path,
    bytes() {
      const path = locate(link, dirname(resolve(page)));
      if (realpathSync(path) !== join(realpathSync(root), relative(root, path))) throw new Unscannable("outside_input");
      return readAttachedFile(path);
    },
  });
}
