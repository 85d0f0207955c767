import { posix } from "node:path";
import ignore from "ignore";
import picomatch from "picomatch";
import { isObject, type Json, type JsonObject } from "../../core/document.ts";

export type Matcher = (path: string) => boolean;

export const MARKUP = /\.(?:mdx?|markdown|rst|txt|ipynb)$/i;

/** A list of texts, or one text. */
export const textsOf = (value: Json | undefined): string[] =>
  [value].flat().filter((item): item is string => typeof item === "string" && item !== "");

/** The path as seen from `folder`, if it is inside. */
export function below(folder: Json | undefined, path: string): string | undefined {
  const prefix = posix.join(".", textsOf(folder)[0] ?? ".", "/");
  return prefix === "./" ? path : path.startsWith(prefix) ? path.slice(prefix.length) : undefined;
}

/** `a/b/c` gives `a`, `a/b` and `a/b/c`. */
export const withFolders = (path: string): string[] =>
  path.split("/").map((_, at, names) => names.slice(0, at + 1).join("/"));

export const hasUnderscore: Matcher = (path) => /(?:^|\/)_/.test(path);

/** Matches the files that a glob names, and those in a folder that it names. With `bash`, `*` also crosses folders. */
export function globs(patterns: string[], { bash = false } = {}): Matcher {
  const plain = patterns.map((pattern) => pattern.replace(/^\.?\/|\/$/g, "")).filter(Boolean);
  const isMatch = picomatch(plain, { dot: true, nonegate: true, bash });
  return (path) => withFolders(path).some((part) => isMatch(part));
}

export function gitignore(...patterns: string[]): Matcher {
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns.join("\n"));
  return (path) => rules.ignores(path);
}

/** Applies `matches` to paths as seen from `folder`. A folder that is not known may be any above the file. */
export function inside(folder: string | undefined, matches: Matcher): Matcher {
  return (file) => {
    if (folder === undefined) return file.split("/").some((_, at, names) => matches(names.slice(at).join("/")));
    const path = below(folder, file);
    return path !== undefined && matches(path);
  };
}

/** Python and Go switch to ignoring case inside the pattern. */
export const toRegExp = (pattern: string, prefix = ""): RegExp =>
  new RegExp(`${prefix}(?:${pattern.replace(/^\(\?i\)/, "")})`, pattern.startsWith("(?i)") ? "i" : "");

/** Mappings are merged at every depth. Any other value, a list too, replaces the parent's. */
export function merged(parent: JsonObject, own: JsonObject): JsonObject {
  const entries = Object.entries(own).map(([key, value]) => {
    const inherited = parent[key];
    return [key, isObject(inherited) && isObject(value) ? merged(inherited, value) : value];
  });
  return { ...parent, ...(Object.fromEntries(entries) as JsonObject) };
}

/** To Sphinx and Hugo, two stars cross folders also inside a name, as in `**.inc.rst`. */
export const crossingFolders = (patterns: string[]): string[] =>
  patterns.map((pattern) => pattern.replace(/\*\*(?=[^/])/g, "**/*"));
