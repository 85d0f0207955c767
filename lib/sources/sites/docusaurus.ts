import { posix } from "node:path";
import { below, globs, hasUnderscore, inside, MARKUP, type Matcher } from "./patterns.ts";
import { defaultOf, scriptNames, ScriptSettings } from "./script-settings.ts";
import { fixedPatternsIn, foldersIn, itemsOf, patternsIn, propertyOf, resultsOf, type Value } from "./script-values.ts";
import { computed, type Generator } from "./site.ts";

const USUAL_FOLDERS = { docs: "docs", blog: "blog", pages: "src/pages" };
type Kind = keyof typeof USUAL_FOLDERS;
const KINDS = Object.keys(USUAL_FOLDERS) as Kind[];
/** A version or a translation, with the plugin's id and the page's path. */
const VERSION = /^(?:([^/]+)_)?versioned_docs\/[^/]+\/(.+)/;
const TRANSLATION = /^i18n\/[^/]+\/docusaurus-plugin-content-(?:docs(?:-([^/]+))?\/[^/]+|(blog|pages)[^/]*)\/(.+)/;

interface Plugin {
  kind: Kind;
  options: Value[];
}

/** The `[name, options]` entries of a list of presets or plugins. Throws if code of the site's makes one. */
function entriesOf(list: Value[]): [name: Value[], options: Value[]][] {
  const entries = itemsOf(list).flatMap((item) => item());
  return entries.flatMap((entry) => {
    if (entry.kind === "unknown" && entry.origin === "code") throw computed(entry.place);
    return entry.kind === "list" ? [[propertyOf([entry], "0"), propertyOf([entry], "1")]] : [];
  });
}

function contentPlugins(configs: Value[]): Plugin[] {
  const presets = propertyOf(configs, "presets");
  for (const one of presets) if (one.kind === "unknown") throw computed(one.place);
  const inPresets = entriesOf(presets).flatMap(([, options]) => options);
  const added = entriesOf(propertyOf(configs, "plugins")).flatMap(([names, options]) => {
    // A plugin of the site's own may wrap one of Docusaurus's.
    const name = names.map((one) => (one.kind === "text" ? one.text : one.kind === "function" ? "" : "content-docs"));
    const kind = KINDS.find((one) => new RegExp(`content-${one}|^\\..*${one}`).test(name.join()));
    return kind ? { kind, options } : [];
  });
  return [...added, ...KINDS.map((kind) => ({ kind, options: propertyOf(inPresets, kind) }))];
}

function skipped({ options }: Plugin, scripts: ScriptSettings, file: string): Matcher {
  const isListed = globs(patternsIn([...propertyOf(options, "exclude"), ...scripts.assignedTo("exclude")]));
  const wanted = fixedPatternsIn(propertyOf(options, "include"), { file, key: "include" });
  const isWanted = globs(wanted);
  return (path) => hasUnderscore(path) || isListed(path) || (wanted.length > 0 && !isWanted(path));
}

/** Docusaurus's settings are often in `website`, with the pages in `../docs`. */
export const docusaurus: Generator = (folder) => {
  const file = folder.find(...scriptNames("docusaurus.config", "website/docusaurus.config"));
  if (!file) return undefined;
  const home = posix.dirname(file);
  // Otherwise `website` holds all the pages, and is read as a site of its own.
  if (home !== "." && !folder.names.includes("docs") && !/["'`]\.\.["'`/]/.test(folder.text(file) ?? ""))
    return undefined;
  const scripts = new ScriptSettings(folder);
  const configs = resultsOf(defaultOf(scripts.exportsOf(file)));
  const found = contentPlugins(configs).flatMap((plugin) =>
    foldersIn(propertyOf(plugin.options, "path"), USUAL_FOLDERS[plugin.kind], home).map((path) => ({
      ...plugin,
      path,
    })),
  );
  const reachable = found.filter(({ path }) => home === "." || path === undefined || below(home, path) === undefined);
  if (reachable.length === 0) return undefined;
  for (const hook of propertyOf(propertyOf(configs, "markdown"), "parseFrontMatter")) {
    if (hook.kind === "function" && /\b(?:draft|unlisted)\s*(?::|=(?!=))/.test(hook.source)) throw computed(hook.place);
  }
  const plugins = reachable.map((plugin) => ({
    ...plugin,
    id: propertyOf(plugin.options, "id").flatMap((one) => (one.kind === "text" ? one.text : []))[0] ?? "default",
    skips: skipped(plugin, scripts, file),
  }));
  scripts.requireNoMissedAddition();
  return {
    excludes(page) {
      if (!MARKUP.test(page)) return false;
      const [version, translation] = [VERSION.exec(page), TRANSLATION.exec(page)];
      const copy = version?.[2] ?? translation?.[3];
      if (copy) {
        const [id, kind] = [version?.[1] ?? translation?.[1] ?? "default", translation?.[2] ?? "docs"];
        return hasUnderscore(copy) || plugins.some((one) => one.id === id && one.kind === kind && one.skips(copy));
      }
      // Of two plugins, the one with the nearer folder has the page.
      const holders = plugins.filter(({ path }) => path !== undefined && below(path, page) !== undefined);
      const nearest = Math.max(...holders.map(({ path = "" }) => path.length));
      const owners = holders.length > 0 ? holders.filter(({ path }) => path?.length === nearest) : plugins;
      return owners.some(({ path, skips }) => inside(path, skips)(page));
    },
  };
};
