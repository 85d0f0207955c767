// Replaces dist/cli/main.js with a bundle of the same code. The rest of dist stays file for file as lib is, for the
// library and for the threads and processes that the CLI starts.
import { readFileSync, rmSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { build, type Plugin } from "esbuild";

const LIB = resolve(import.meta.dirname, "..", "lib");

/** Code finds its neighbours by `import.meta.url`, so in the bundle that still names the module's own file in dist. */
const keepOwnUrls: Plugin = {
  name: "keep-own-urls",
  setup({ onLoad }) {
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const own = JSON.stringify(`../${relative(LIB, path).replaceAll(sep, "/").replace(/\.ts$/, ".js")}`);
      const source = readFileSync(path, "utf8");
      return { loader: "ts", contents: source.replaceAll("import.meta.url", `new URL(${own}, import.meta.url).href`) };
    });
  },
};

const leaveOut = (isLeftOut: (file: string) => boolean): Plugin => ({
  name: "leave-out",
  setup({ onResolve }) {
    onResolve({ filter: /^\./ }, ({ path, importer }) =>
      isLeftOut(resolve(dirname(importer), path)) ? { external: true } : undefined,
    );
  },
});

/** Node starts `check` a quarter of a second sooner from a few dozen files than from 450. Packages stay outside. */
export async function bundleCli(dist: string, isLeftOut: (file: string) => boolean = () => false): Promise<void> {
  rmSync(join(dist, "bundle"), { recursive: true, force: true });
  await build({
    entryPoints: { "cli/main": join(LIB, "cli", "main.ts") },
    chunkNames: "bundle/[name]-[hash]",
    outdir: resolve(dist),
    absWorkingDir: LIB,
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    logLevel: "error",
    plugins: [keepOwnUrls, leaveOut(isLeftOut)],
  });
}
