import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { InputError } from "../core/errors.ts";
import { fileError } from "./file-errors.ts";
import { placeholderProblem } from "./placeholders.ts";

export interface WalkEntry {
  /** The path to open, and to show in messages. */
  path: string;
  /** The path from the input folder, with forward slashes. */
  relativePath: string;
  isFolder: boolean;
  /** Set if the entry's target is unknown, as with a broken link, so that it may stand for a folder. */
  isUnresolved?: true;
  /** Why this entry must not or cannot be read. */
  problem?: string;
  /** For a link to a place inside the folder: that place, as `relativePath` would give it. */
  target?: string;
}

export interface WalkOptions {
  /** Leaves out a file, or a folder with all that is in it. */
  skip?: (entry: WalkEntry) => boolean;
}

const VERSION_CONTROL = new Set([".git", ".hg", ".svn"]);

/** Yields the files under a folder in order of name, and a folder only if it has a `problem`. */
export function* walk(folder: string, { skip }: WalkOptions = {}): Generator<WalkEntry> {
  // The entries still to come, the next one last. A generator for each folder would hand every file up through them all.
  const waiting: [Dirent, WalkEntry][] = [];

  function enter(parent: string, prefix: string): void {
    const base = pathPrefix(parent);
    for (const child of list(parent).reverse()) {
      waiting.push([
        child,
        { path: base + child.name, relativePath: prefix + child.name, isFolder: child.isDirectory() },
      ]);
    }
  }

  /** What to yield for an entry. Undefined for a folder that can be entered. */
  function visit(child: Dirent, entry: WalkEntry): WalkEntry | undefined {
    if (child.isFile()) return entry;
    if (child.isSymbolicLink()) return { ...entry, ...inspectLink(entry.path, folder) };
    if (!entry.isFolder) return { ...entry, problem: "is not a regular file" };
    try {
      return void enter(entry.path, `${entry.relativePath}/`);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { ...entry, problem: error.problem };
    }
  }

  enter(folder, "");
  for (let next; (next = waiting.pop());) {
    const found = VERSION_CONTROL.has(next[0].name) || skip?.(next[1]) ? undefined : visit(...next);
    if (found) yield found;
  }
}

/** All that `join` puts before a name, so that a folder is normalized once and not for each of its files. */
export const pathPrefix = (folder: string): string => join(folder, "_").slice(0, -1);

export function subfolders(folder: string): string[] {
  return list(folder).flatMap((child) => (child.isDirectory() ? [child.name] : []));
}

export function namesIn(folder: string): string[] {
  return list(folder).map(({ name }) => name);
}

function list(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    throw fileError(folder, error);
  }
}

// A link inside the input is not followed either: what it points at is read under its own name, and following it
// would let a page of a refused source, or an excluded one, enter under another.
function inspectLink(
  path: string,
  folder: string,
): Pick<WalkEntry, "isFolder" | "isUnresolved" | "problem" | "target"> {
  try {
    const [root, real] = [realpathSync(folder), realpathSync(path)];
    const target = isWithin(root, real) ? relative(root, real).split(sep).join("/") : undefined;
    const where = target === undefined ? "out of the input folder" : "to another place in the input folder";
    return { isFolder: statSync(path).isDirectory(), problem: `is a link ${where}, and was not followed`, target };
  } catch {
    const problem = placeholderProblem(path);
    if (problem) return { isFolder: false, problem };
    return { isFolder: false, isUnresolved: true, problem: "is a broken link" };
  }
}

export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}
