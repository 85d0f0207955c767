// What each site generator's settings leave out.
import { valueAt } from "../../core/documents/metadata-fields.ts";
import { docusaurus } from "./docusaurus.ts";
import { hugo } from "./hugo.ts";
import { jekyll } from "./jekyll.ts";
import { mkdocs } from "./mkdocs.ts";
import { gitignore, globs, hasUnderscore, inside, type Matcher, textsOf } from "./patterns.ts";
import { defaultOf, scriptNames, ScriptSettings } from "./script-settings.ts";
import { foldersIn, isKnown, patternsIn, propertyOf, resultsOf, type Value } from "./script-values.ts";
import type { Generator } from "./site.ts";
import { sphinx } from "./sphinx.ts";

const antora: Generator = ({ names }) => {
  if (!names.includes("antora.yml")) return undefined;
  return { excludes: (path) => /^modules\/[^/]+\/(?:(?:partials|examples)\/|(?:.*\/)?_|[^/]+\.adoc$)/.test(path) };
};

const quarto: Generator = (folder) => {
  const file = folder.find("_quarto.yml", "_quarto.yaml");
  const own = file && folder.settings(file);
  if (!own) return undefined;
  const place = { file, key: "metadata-files" };
  const all = [own, ...textsOf(own[place.key]).map((path) => folder.requiredSettings(path, place))];
  const listed = (key: string): string[] => all.flatMap((settings) => textsOf(valueAt(settings, key)));
  const targets = listed("project.render");
  const wanted = targets.filter((target) => !target.startsWith("!"));
  const unwanted = targets.flatMap((target) => (target.startsWith("!") ? target.slice(1) : []));
  // Quarto looks for `*.md` in every folder.
  const isWanted = globs(wanted.flatMap((target) => [target, `**/${target}`]));
  const isLeftOut = globs([...unwanted, ...listed("website.drafts")]);
  const isRendered: Matcher = (path) =>
    wanted.length > 0 ? isWanted(path) : !/(?:^|\/)(?:README|CLAUDE|AGENTS)\.md$/.test(path);
  return {
    excludes: (path) => /\.(?:md|ipynb)$/.test(path) && (hasUnderscore(path) || isLeftOut(path) || !isRendered(path)),
  };
};

/** A VitePress setting, with what `extends` adds. If the site has the setting, a package that it extends is ignored. */
function extended(configs: Value[], key: string): Value[] {
  const own = propertyOf(configs, key);
  const bases = resultsOf(propertyOf(configs.filter(isKnown), "extends"));
  const inherited = bases.length > 0 ? extended(bases, key) : [];
  const counts = (one: Value): boolean => own.length === 0 || one.kind !== "unknown" || one.origin !== "package";
  return [...own, ...inherited.filter(counts)];
}

const vitepress: Generator = (folder) => {
  const file = folder.find(...scriptNames(".vitepress/config", ".vitepress/config/index"));
  if (!file) return undefined;
  const scripts = new ScriptSettings(folder);
  const configs = resultsOf(defaultOf(scripts.exportsOf(file)));
  const isListed = globs(patternsIn([...extended(configs, "srcExclude"), ...scripts.assignedTo("srcExclude")]));
  const own = propertyOf(configs, "srcDir");
  const rules = foldersIn(own.length > 0 ? own : extended(configs, "srcDir").filter(isKnown), ".").map((source) =>
    inside(source, isListed),
  );
  scripts.requireNoMissedAddition();
  return { excludes: (path) => path.endsWith(".md") && rules.some((rule) => rule(path)) };
};

/** Starlight's pages are in `src/content/docs`. */
const astro: Generator = (folder) => {
  if (!folder.find(...scriptNames("astro.config"))) return undefined;
  return { excludes: (path) => /^src\/(?:pages\/(?:.*\/)?_|content\/docs\/(?:.*\/)?_[^/]*$)/.test(path) };
};

const eleventy: Generator = (folder) => {
  const list = folder.text(".eleventyignore");
  const file = folder.find(...scriptNames("eleventy.config", ".eleventy"));
  if ((list ?? file) === undefined) return undefined;
  const lines = (list ?? "").split("\n").map((line) => line.trim());
  const scripts = new ScriptSettings(folder);
  if (file) scripts.exportsOf(file);
  const added = patternsIn(scripts.assignedTo("ignores.add()"));
  scripts.requireNoMissedAddition();
  return {
    excludes: globs(["**/_includes", "**/node_modules", ...added, ...lines.filter((line) => !/^[#!]/.test(line))]),
  };
};

const mintlify: Generator = (folder) => {
  const list = folder.text(".mintignore");
  return list === undefined ? undefined : { excludes: gitignore(list) };
};

export const GENERATORS = [
  antora,
  astro,
  docusaurus,
  eleventy,
  hugo,
  jekyll,
  mintlify,
  mkdocs,
  quarto,
  sphinx,
  vitepress,
];
