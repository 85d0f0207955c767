import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { isBuildCurrent } from "../../scripts/build-age.mjs";
import { policyText } from "../support/check.ts";
import { EXAMPLES, ROOT } from "../support/examples.ts";
import { tempFolder } from "../support/files.ts";

const read = (...path) => readFileSync(join(...path), "utf8");

it("shows or links in the docs each example, and no other code", () => {
  const page = read(ROOT, "docs/integrations.md");
  const blocks = [...page.matchAll(/^```\w+\n(.*?)^```$/gms)].map((match) => match[1]);
  const unlinked = readdirSync(EXAMPLES).filter((name) => !page.includes(`](../examples/integrations/${name})`));
  expect(blocks.sort()).toEqual(unlinked.map((name) => read(EXAMPLES, name)).sort());
});

/** Runs an example in a package that has our exports, pointed at their sources if the build is out of date. */
function run(name) {
  const isBuilt = isBuildCurrent();
  const built = JSON.stringify(JSON.parse(read(ROOT, "package.json")).exports);
  const exports = isBuilt ? built : built.replace(/dist(\/\w+)\.js/g, "lib$1.ts");
  const cwd = tempFolder({
    "package.json": `{"name": "corpusgate", "type": "module", "exports": ${exports}}`,
    "corpus-policy.yaml": policyText({ "help-center": {} }),
    [name]: read(EXAMPLES, name),
  });
  for (const folder of [isBuilt ? "dist" : "lib", "node_modules"])
    symlinkSync(join(ROOT, folder), join(cwd, folder), "junction");
  const env = { ...process.env, CORPUSGATE_KEY: "test" };
  return execFileSync(process.execPath, isBuilt ? [name] : ["--import", "tsx", name], { cwd, env, encoding: "utf8" });
}

it("runs the library's example", () => {
  expect(run("library.mjs")).toBe("Embed refunds: Refunds take five days.\nHeld pricing: this page is a draft\n");
});

it("runs the LangChain example", () => {
  expect(JSON.parse(run("langchain.mjs"))).toMatchObject([
    {
      pageContent: "Refunds take five days.",
      metadata: { source_space: "help-center", doc_id: "refunds.md", receipt: { policy_revision: 4 } },
    },
  ]);
});
