// Replaces dist/cli/main.js with a bundle of the same code. The rest of dist stays file for file as lib is, for the
// library and for the threads and processes that the CLI starts.
import { chmodSync, rmSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { build, type Plugin } from "rolldown";

const LIB = resolve(import.meta.dirname, "..", "lib");

/** Each module here is bundled into one file with all its imports, except those that an earlier file already holds. */
const WHOLE_FILES: [name: string, ...path: string[]][] = [
  ["program", "cli", "program.ts"],
  ["scanner", "core", "secrets", "create-scanner.ts"],
  ["check", "cli", "check", "action.ts"],
];

/** Code finds its neighbours by `import.meta.url`, so in the bundle that still names the module's own file in dist. */
const keepOwnUrls: Plugin = {
  name: "keep-own-urls",
  transform(source, file) {
    if (!source.includes("import.meta.url")) return undefined;
    const own = JSON.stringify(`../${relative(LIB, file).replaceAll(sep, "/").replace(/\.ts$/, ".js")}`);
    return source.replaceAll("import.meta.url", `new URL(${own}, import.meta.url).href`);
  },
};

/**
 * Node starts `check` a third of a second sooner from a few files than from 450. Packages stay outside the
 * bundle. This is Rolldown because esbuild turns constants into variables, which slows the scanner's loops.
 */
export async function bundleCli(dist: string, isLeftOut: (file: string) => boolean = () => false): Promise<void> {
  rmSync(join(dist, "bundle"), { recursive: true, force: true });
  await build({
    input: { "cli/main": join(LIB, "cli", "main.ts") },
    cwd: LIB,
    platform: "node",
    external: (name, importer = LIB) =>
      !(name.startsWith(".") || isAbsolute(name)) || isLeftOut(resolve(dirname(importer), name)),
    plugins: [keepOwnUrls],
    output: {
      dir: resolve(dist),
      chunkFileNames: "bundle/[name]-[hash].js",
      comments: false,
      codeSplitting: {
        groups: WHOLE_FILES.map(([name, ...path]) => ({ name, test: (file) => file === join(LIB, ...path) })),
      },
    },
  });
  chmodSync(join(dist, "cli", "main.js"), 0o755);
}
