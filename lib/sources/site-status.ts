// What a site generator leaves unpublished for where a file lies.
import { realpathSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import type { Day } from "../core/dates.ts";
import { isObject, type JsonObject, type Status } from "../core/document.ts";
import { valueAt } from "../core/documents/metadata-fields.ts";
import { bundleStatus, pageStatus, strictest } from "../core/documents/page-status.ts";
import { InputError } from "../core/errors.ts";
import { type FolderMarks, frontMatterOf, marksIn } from "./sites/folder-marks.ts";
import { sitesIn, withinTimeLimit } from "./sites/read-site.ts";
import { isRepository, isSharedFolder } from "./sites/repository.ts";
import type { Defaults, StaticSite } from "./sites/site.ts";
import { namesIn, pathPrefix } from "./walk.ts";

const POST_DAY = /^(\d{4})-(\d\d?)-(\d\d?)-/;
/** A generator's output folders. Their files are published, so the site settings above them do not apply. */
const OUTPUT_FOLDERS = new Set(["_site", "_build", "_book"]);

/** Each time limit starts a thread, which costs more than matching a page. So a folder's files are matched in groups. */
const GROUP_SIZE = 100;
const MAX_GROUP_MS = 500;
const TOO_COMPLEX = "one of their patterns or variables is invalid, circular or too slow to work out; simplify it";

/** What a site's patterns say of one file. */
interface Matched {
  isExcluded: boolean;
  layers: Defaults[];
}

/** What holds in a folder, from the files in and above it. */
interface Scope {
  status: Status;
  /** The nearest settings. A site inside another is built on its own. `problem` is why they cannot be followed. */
  settings?: { folder: string; sites: StaticSite[]; problem?: string };
  defaults: FolderMarks["defaults"];
  /** The folder's names, if patterns apply to it, and the group of them that was matched last. */
  names: string[];
  group?: { end: number; matched: Map<string, Matched | undefined> };
}

const OUTSIDE: Scope = { status: "published", defaults: [], names: [] };

/** `onProblem` is told why, if the status is unknown because the site's settings cannot be followed. */
export type StatusOfFile = (file: string, onProblem?: (problem: string) => void) => Status;

/** Tells the status that a file has from its name, its folders and its site's settings, which may be above `root`. */
export function statusesUnder(root: string, today: Day): StatusOfFile {
  const scopes = new Map<string, Scope>();
  let last: { given: string; folder: string; base: string } | undefined;
  let real: string | undefined;
  let top: string | undefined;

  function scopeOf(folder: string): Scope {
    let scope = scopes.get(folder);
    if (!scope) scopes.set(folder, (scope = enter(folder, folder === top ? OUTSIDE : scopeOf(dirname(folder)), today)));
    return scope;
  }
  return (path, onProblem) => {
    // The input may be a link to a folder of a site.
    real ??= realpathSync(root);
    top ??= siteRootAbove(real) ?? real;
    const given = dirname(path);
    if (last?.given !== given) {
      const folder = join(real, relative(root, given));
      last = { given, folder, base: pathPrefix(folder) };
    }
    const file = last.base + basename(path);
    const scope = scopeOf(last.folder);
    const status = strictest([scope.status, postStatus(file, today), statusByRules(file, scope, today)]);
    if (scope.settings?.problem) onProblem?.(scope.settings.problem);
    return status;
  };
}

/** The nearest folder with a site's settings, from `folder` up to the top of its repository. */
function siteRootAbove(folder: string): string | undefined {
  if (isSharedFolder(folder) || OUTPUT_FOLDERS.has(basename(folder))) return undefined;
  let names: string[];
  try {
    names = namesIn(folder);
  } catch {
    return undefined;
  }
  if (settingsIn(folder, names)) return folder;
  return isRepository(folder) ? undefined : siteRootAbove(dirname(folder));
}

function settingsIn(folder: string, names: string[]): Scope["settings"] {
  try {
    const sites = sitesIn(folder, names);
    return sites.length > 0 ? { folder, sites } : undefined;
  } catch (error) {
    return { folder, sites: [], problem: error instanceof InputError ? error.message : TOO_COMPLEX };
  }
}

function enter(folder: string, outer: Scope, today: Day): Scope {
  if (basename(folder).toLowerCase() === "_drafts") {
    return { ...outer, status: strictest([outer.status, "draft"]), names: [], group: undefined };
  }
  const names = namesIn(folder);
  const settings = settingsIn(folder, names) ?? outer.settings;
  const { defaults, bundles, isDamaged } = marksIn(folder, names);
  // Without settings, the pages may be Hugo's.
  const hasBundles = settings?.sites.some((site) => site.hasBundles) ?? true;
  const bundled = hasBundles ? bundles.map((fields) => bundleStatus(fields, today)) : [];
  return {
    status: strictest([outer.status, ...bundled, isDamaged ? "unknown" : undefined]),
    settings,
    defaults: [...outer.defaults, ...defaults],
    names: settings || outer.defaults.length + defaults.length > 0 ? names : [],
  };
}

/** Jekyll dates a post by its file's name. */
function postStatus(file: string, today: Day): Status | undefined {
  const day = POST_DAY.exec(basename(file))
    ?.slice(1)
    .map((part) => part.padStart(2, "0"))
    .join("-");
  return day && day > today && file.split(sep).includes("_posts") ? "draft" : undefined;
}

function statusByRules(file: string, scope: Scope, today: Day): Status | undefined {
  const { settings } = scope;
  if (settings?.problem || scope.status === "unknown") return "unknown";
  if (!settings && scope.defaults.length === 0) return undefined;
  let matched: Matched;
  try {
    matched = matchInGroup(file, scope) ?? withinTimeLimit(() => match(file, scope));
  } catch {
    // Marked as damaged, since the next page would run into the time limit again.
    if (settings) settings.problem = TOO_COMPLEX;
    else scope.status = strictest([scope.status, "unknown"]);
    return "unknown";
  }
  return strictest([matched.isExcluded ? "draft" : undefined, statusByDefaults(file, matched.layers, today)]);
}

function match(file: string, { settings, defaults }: Scope): Matched {
  const path = settings ? relative(settings.folder, file).split(sep).join("/").normalize("NFC") : "";
  const sites = settings?.sites ?? [];
  return {
    isExcluded: sites.some((site) => site.excludes(path)),
    layers: [...sites.flatMap((site) => site.defaults?.(path) ?? []), ...defaults.flatMap((given) => given(file))],
  };
}

/** Matches a file together with those that follow it. Undefined if the file must be matched alone. */
function matchInGroup(file: string, scope: Scope): Matched | undefined {
  const name = basename(file);
  if (scope.group?.matched.has(name)) return scope.group.matched.get(name);
  const start = scope.names.indexOf(name, scope.group?.end);
  if (start < 0) return undefined;
  const names = scope.names.slice(start, start + GROUP_SIZE);
  const matched = new Map<string, Matched | undefined>(names.map((one) => [one, undefined]));
  scope.group = { end: start + names.length, matched };
  try {
    const folder = dirname(file);
    withinTimeLimit(() => names.forEach((one) => matched.set(one, match(join(folder, one), scope))), MAX_GROUP_MS);
  } catch {
    // Each file that was not reached gets the whole time limit when its turn comes.
  }
  return matched.get(name);
}

/** A default holds a page unless the page, or a nearer default, sets the same name. */
function statusByDefaults(file: string, layers: Defaults[], today: Day): Status | undefined {
  if (layers.every(({ fields }) => pageStatus(fields, today) === "published")) return undefined;
  const own = /\.(?:md|markdown|mdx)$/i.test(file) ? frontMatterOf(file) : {};
  return strictest(
    layers.map(({ fields }, at) => {
      const nearer = layers.slice(at + 1).flatMap((layer) => (layer.isUncertain ? [] : [layer.fields]));
      return pageStatus([...nearer, own].reduce(overridden, fields), today);
    }),
  );
}

/** `defaults` without what `nearer` sets. */
function overridden(defaults: JsonObject, nearer: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(defaults).flatMap(([name, value]) => {
      const other = valueAt(nearer, name);
      if (other === undefined) return [[name, value]];
      return isObject(value) ? [[name, isObject(other) ? overridden(value, other) : value]] : [];
    }),
  ) as JsonObject;
}
