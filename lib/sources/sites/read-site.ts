import { realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { createContext, Script } from "node:vm";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { isObject, type Json, type JsonObject } from "../../core/document.ts";
import { InputError } from "../../core/errors.ts";
import { problemOf } from "../file-errors.ts";
import { placeholderProblem } from "../placeholders.ts";
import { readText } from "../read-text.ts";
import { isWithin } from "../walk.ts";
import { GENERATORS } from "./generators.ts";
import { withFolders } from "./patterns.ts";
import { repositoryRootOf } from "./repository.ts";
import { doesNotParse, FROM_ENVIRONMENT, type StaticSite, type SiteFolder } from "./site.ts";

const MAX_SETTINGS_BYTES = 1024 * 1024;
const MAX_SETTINGS_FILES = 100;
const MAX_PATTERN_MS = 5000;

let clock: { script: Script; context: { run?: () => unknown } } | undefined;

/** A site's patterns are input, and one can be written to backtrack for hours. This runs our code only, not the site's. */
export function withinTimeLimit<Result>(run: () => Result, milliseconds = MAX_PATTERN_MS): Result {
  clock ??= { script: new Script("run()"), context: createContext({}) };
  clock.context.run = run;
  return clock.script.runInContext(clock.context, { timeout: milliseconds }) as Result;
}

/** MkDocs's `!ENV` takes a value from the environment. */
const ENVIRONMENT_TAGS = [
  { tag: "!ENV", resolve: () => ({ [FROM_ENVIRONMENT]: true }) },
  { tag: "!ENV", collection: "seq" as const, resolve: () => ({ [FROM_ENVIRONMENT]: true }) },
];

/** Other tags, such as MkDocs's `!!python/name`, are passed over, and their values kept as data. */
export function parseSettings(name: string, text: string): JsonObject {
  try {
    const parsed: unknown = name.endsWith(".toml")
      ? parseToml(text)
      : parseYaml(text, { merge: true, uniqueKeys: false, logLevel: "error", customTags: ENVIRONMENT_TAGS });
    // Through JSON, dates become text and an alias that holds itself is refused.
    const settings = JSON.parse(JSON.stringify(parsed ?? {})) as Json;
    return isObject(settings) ? settings : {};
  } catch (error) {
    const { line, linePos } = error as { line?: number; linePos?: { line: number }[] };
    throw doesNotParse({ file: name, line: line ?? linePos?.[0]?.line });
  }
}

function siteFolder(folder: string, names: string[]): SiteFolder {
  const present = new Set([...names, ".."]);
  // Reading a withheld file throws, so that its settings count as damaged.
  const isThere = (path: string): boolean => isFile(join(folder, path)) || isWithheld(folder, path);
  const find = (...paths: string[]): string | undefined =>
    paths.find((path) => present.has(path.split("/")[0] ?? "") && isThere(path));
  const opened = new Set<string>();
  const read = (path: string): string => {
    const [place, file] = [{ file: path }, join(folder, path)];
    if (opened.add(path).size > MAX_SETTINGS_FILES)
      throw new InputError(place, `is past the limit of ${MAX_SETTINGS_FILES} files of settings; import fewer`);
    if (isFile(file) && !isWithin(realpathSync(repositoryRootOf(folder)), realpathSync(file)))
      throw new InputError(place, "is outside the site's repository, or a link that leads out of it; copy it in");
    try {
      return readText(file, MAX_SETTINGS_BYTES);
    } catch (error) {
      throw new InputError(place, problemOf(error));
    }
  };
  return {
    names,
    find,
    text(...paths) {
      const path = find(...paths);
      return path && read(path);
    },
    settings(...paths) {
      const path = find(...paths);
      return path ? parseSettings(path, read(path)) : undefined;
    },
    requiredSettings(path, place) {
      if (!isThere(path)) throw new InputError(place, "names a file that is missing; add it");
      return parseSettings(path, read(path));
    },
  };
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Whether a placeholder stands for the file, or for a folder on the way to it. */
function isWithheld(folder: string, path: string): boolean {
  return withFolders(path).some((step) => placeholderProblem(join(folder, step)) !== undefined);
}

/** Every settings file's name, or its folder's, has one of these. Most folders have none. */
const MAY_BE_SETTINGS =
  /^(?:conf|_config|_quarto|hugo|mkdocs|antora|website$|\.vitepress|\.eleventy|\.mintignore)|\.config\./;

/** The sites whose settings are in a folder with these names. Throws if settings cannot be read. */
export function sitesIn(folder: string, names: string[]): StaticSite[] {
  if (!names.some((name) => MAY_BE_SETTINGS.test(name))) return [];
  const files = siteFolder(folder, names);
  return withinTimeLimit(() => GENERATORS.flatMap((generator) => generator(files) ?? []));
}
