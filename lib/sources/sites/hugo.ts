import picomatch from "picomatch";
import { isObject, type Json, type JsonObject, objectIn, objectsIn } from "../../core/document.ts";
import { valueAt } from "../../core/documents/metadata-fields.ts";
import { below, crossingFolders, globs, type Matcher, merged, textsOf, toRegExp } from "./patterns.ts";
import type { Defaults, Generator, SiteFolder } from "./site.ts";

const ENDINGS = ["toml", "yaml", "yml", "json"];
const named = (...names: string[]): string[] => names.flatMap((name) => ENDINGS.map((end) => `${name}.${end}`));
/** The weakest first. */
const CONFIG_FOLDERS = ["config/_default/", "config/production/"];
const LANGUAGE_FOLDER = /^[a-z]{2}(?:-\w+)?\//;

/** Hugo joins its main file with those in `config`, where a file may also hold the one section that it is named for. */
function settingsIn(folder: SiteFolder, root = ""): JsonObject {
  const main = (at: string): JsonObject => folder.settings(...named(`${root}${at}hugo`, `${root}${at}config`)) ?? {};
  const sections = (at: string): JsonObject[] =>
    ["cascade", "languages", "module"].flatMap((name) => {
      const section = folder.settings(...named(root + at + name));
      return section ? [{ [name]: section[name] ?? section }] : [];
    });
  return [main(""), ...CONFIG_FOLDERS.flatMap((at) => [main(at), ...sections(at)])].reduce(merged);
}

/** Whether a file is in a folder that is mounted as content, and every such mount leaves it out. */
function unmounted(settings: JsonObject): Matcher {
  const mounts = objectsIn(valueAt(settings, "module.mounts")).flatMap((mount) => {
    if (!/^content(?:\/|$)/.test(textsOf(mount.target)[0] ?? "")) return [];
    const files = textsOf(mount.files);
    const unwanted = [
      ...textsOf(valueAt(mount, "excludeFiles")),
      ...files.flatMap((one) => /^! (.+)/.exec(one)?.[1] ?? []),
    ];
    const wanted = [...textsOf(valueAt(mount, "includeFiles")), ...files.filter((one) => !one.startsWith("! "))];
    const [isUnwanted, isWanted] = [globs(crossingFolders(unwanted)), globs(crossingFolders(wanted))];
    return {
      source: mount.source,
      skips: (path: string) => isUnwanted(path) || (wanted.length > 0 && !isWanted(path)),
    };
  });
  return (file) => {
    const verdicts = mounts.flatMap(({ source, skips }) => [below(source, file) ?? []].flat().map(skips));
    return verdicts.length > 0 && verdicts.every(Boolean);
  };
}

export const hugo: Generator = (folder) => {
  // Many programs have a `config.toml`, which was Hugo's name too.
  const oldText = folder.names.includes("content") && folder.text(...named("config", "config/_default/config"));
  if (!folder.find(...named("hugo", "config/_default/hugo")) && !/\bbaseURL\b/i.test(oldText || "")) return undefined;
  const own = settingsIn(folder);
  // A theme's settings count only where the site asks for them with `_merge`.
  const takesThemes = [own._merge, valueAt(own.cascade, "_merge")].some((how) => how === "deep" || how === "shallow");
  const themes = takesThemes ? textsOf(own.theme).map((theme) => settingsIn(folder, `themes/${theme}/`)) : [];
  const settings = [...themes.reverse(), own].reduce(merged);
  const ignored = textsOf(valueAt(settings, "ignoreFiles")).map((pattern) => toRegExp(pattern));
  const isUnmounted = unmounted(settings);
  const languages = Object.values(objectIn(settings.languages)).filter(isObject);
  return {
    hasBundles: true,
    excludes: (path) =>
      /^(?:archetypes|layouts|themes)\//.test(path) ||
      isUnmounted(path) ||
      ignored.some((rule) => rule.test(`/${path}`)),
    defaults: (path) =>
      [settings, ...languages].flatMap((one) => {
        const page = below(valueAt(one, "contentDir") ?? valueAt(settings, "contentDir") ?? "content", path);
        const rules = page === undefined ? [] : cascaded(one.cascade, [page]);
        return one === settings ? rules : rules.map(({ fields }) => ({ fields, isUncertain: true }));
      }),
  };
};

/** The paths that a file may have from Hugo's content folder. If no folder has that name, it can be any above. */
export function contentPaths(section: string[], file: string[]): string[] {
  const content = section.lastIndexOf("content");
  return (content < 0 ? section.map((_, at) => at) : [content]).map((at) => file.slice(at + 1).join("/"));
}

/** The rules of a `cascade` whose target takes in the page, the weakest first. `paths` are from the content folder. */
export function cascaded(cascade: Json | undefined, paths: string[]): Defaults[] {
  const pages = paths.flatMap((path) => [path, path.replace(LANGUAGE_FOLDER, "")]);
  const facts = {
    path: pages.map(
      (page) => `/${page.replace(/(?:(?:^|\/)_?index)?(?:\.[a-z]{2}(?:-\w+)?)?\.\w+$/, "").replaceAll(" ", "-")}`,
    ),
    kind: pages.map((page) => (/^_index\./.test(page) ? "home" : /\/_index\.[^/]+$/.test(page) ? "section" : "page")),
    environment: ["production"],
  };
  const rules = [cascade].flat().filter(isObject).reverse();
  return rules.flatMap((fields) => {
    const target = valueAt(fields, "target");
    const applies = Object.entries(facts).every(([name, values]) => {
      // Unlike Hugo, picomatch wants a comma between braces, and lets `/a/**` match `/a`.
      const [glob] = textsOf(valueAt(target, name));
      const pattern = glob?.replace(/\{([^,{}]*)\}/g, "$1").replace(/^\*\*(?=[^/])/, "**/*");
      return (
        !pattern ||
        values.some((value) => picomatch.isMatch(value, pattern, { nocase: true, dot: true, strictSlashes: true }))
      );
    });
    const isUncertain = isObject(target) && (paths.length > 1 || "lang" in target || "sites" in target);
    return applies ? [{ fields, isUncertain }] : [];
  });
}
