import { crossingFolders, globs, MARKUP } from "./patterns.ts";
import { PythonSettings } from "./python-settings.ts";
import type { Generator } from "./site.ts";

export const sphinx: Generator = (folder) => {
  const code = folder.text("conf.py");
  const hasIndex = folder.names.includes("index.rst");
  if (!code || !(hasIndex || /sphinx|exclude_patterns|html_theme/i.test(code))) return undefined;
  const settings = new PythonSettings(folder, "conf.py");
  const added = settings.extensions().flatMap((file) => settings.listed("exclude_patterns", file, { isLenient: true }));
  const isListed = globs(crossingFolders([...settings.listed("exclude_patterns"), ...added]));
  const wanted = settings.listedOnce("include_patterns");
  const isWanted = globs(crossingFolders(wanted));
  return {
    excludes: (path) =>
      MARKUP.test(path)
        ? isListed(path) || (wanted.length > 0 && !isWanted(path))
        : path.startsWith("_") && isListed(path),
  };
};
