import { posix } from "node:path";
import { isObject, type Json, type JsonObject } from "../../core/document.ts";
import { valueAt } from "../../core/documents/metadata-fields.ts";
import { InputError } from "../../core/errors.ts";
import { gitignore, globs, inside, merged, textsOf, toRegExp } from "./patterns.ts";
import { lineNumberAt, withoutComments } from "./python-settings.ts";
import { computed, FROM_ENVIRONMENT, type Generator, type SiteFolder } from "./site.ts";

const MAX_INHERITED_FILES = 10;
/** How a hook takes a page out of the site. */
const REMOVAL = /\bfiles\.remove\(|\bInclusionLevel\.(?:EXCLUDED|DRAFT)\b/;

/** `INHERIT` names a file whose settings apply where this one has none. */
function withInherited(folder: SiteFolder, own: JsonObject, file: string, depth = 0): JsonObject {
  if (own.INHERIT === undefined) return own;
  const place = { file, key: "INHERIT" };
  if (typeof own.INHERIT !== "string" || depth === MAX_INHERITED_FILES) {
    throw new InputError(place, `must be a plain path, at most ${MAX_INHERITED_FILES} files deep; correct it`);
  }
  const path = posix.join(posix.dirname(file), own.INHERIT);
  return merged(withInherited(folder, folder.requiredSettings(path, place), path, depth + 1), own);
}

export const mkdocs: Generator = (folder) => {
  const file = folder.find("mkdocs.yml", "mkdocs.yaml");
  if (!file) return undefined;
  const settings = withInherited(folder, folder.settings(file) ?? {}, file);
  const listed = (value: Json | undefined, key: string): string[] => {
    if ([value].flat().some((one) => isObject(one) && FROM_ENVIRONMENT in one)) throw computed({ file, key });
    return textsOf(value);
  };
  for (const hook of textsOf(settings.hooks).map((path) => posix.join(path))) {
    const code = withoutComments(folder.text(hook) ?? "");
    const removal = REMOVAL.exec(code);
    if (removal) throw computed({ file: hook, line: lineNumberAt(code, removal.index) });
  }
  const byPlugin = (key: string): string[] =>
    [settings.plugins].flat().flatMap((one) => listed(valueAt(one, key), key));
  const expressions = byPlugin("exclude.regex").map((pattern) => toRegExp(pattern, "^"));
  const rules = [
    gitignore("/templates/", ...listed(settings.exclude_docs, "exclude_docs")),
    gitignore(...listed(settings.draft_docs, "draft_docs")),
    globs(byPlugin("exclude.glob"), { bash: true }),
    (path: string) => expressions.some((expression) => expression.test(path)),
  ];
  const pages = isObject(settings.docs_dir) ? undefined : (textsOf(settings.docs_dir)[0] ?? "docs");
  return { excludes: inside(pages, (path) => rules.some((rule) => rule(path))) };
};
