import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { expect, it } from "vitest";
import { spy } from "../../../test/limits/clock.ts";
import { MB, stated } from "../../../test/limits/stated.ts";
import { pipeline } from "../../../test/support/check.ts";
import { tempFolder, writeFiles } from "../../../test/support/files.ts";
import { statusesUnder } from "../site-status.ts";

const config = (settings) => `export default { ${settings} };`;
const docs = (options, rest = "") => config(`presets: [["classic", { docs: ${options} }]], ${rest}`);
const marked = (fields) => `---\n${fields}\n---\nText.`;

function statuses(files, pages, input = ".") {
  const folder = tempFolder({ ...Object.fromEntries(pages.map((page) => [page, "Text."])), ...files });
  const statusOf = statusesUnder(join(folder, input), "2027-01-15");
  return pages.map((page) => statusOf(join(folder, page)));
}

it.each([
  ["no settings", {}, "", "_a.md _b/c.md"],
  [
    "Docusaurus",
    {
      "docusaurus.config.ts": docs(
        "{ exclude: ['team/**', // 'old/**',\n] }",
        "plugins: [['content-docs', { id: 'api', path: 'docs/team/api' }]]",
      ),
    },
    "docs/_a.mdx docs/_b/c.md blog/_d.md versioned_docs/version-1/_e.md docs/team/f.md",
    "docs/a_b.md docs/old/g.md docs/team/api/h.md static/_i.md",
  ],
  [
    "Docusaurus beside",
    { "website/docusaurus.config.js": docs("{ path: '../docs' }") },
    "docs/_a.md",
    "docs/a.md _b.md",
  ],
  ["a bundle that is none", { "mkdocs.yml": "site_name: A", "docs/index.md": marked("draft: true") }, "", "docs/a.md"],
  [
    "MkDocs",
    {
      "mkdocs.yml":
        "docs_dir: ./src/\nx: !!python/name:a.b\ny: !ENV [A, b]\nexclude_docs: |\n  *.inc.md\n  !keep.inc.md\n  /team/\ndraft_docs: |\n  wip/\nplugins:\n- exclude: {glob: ['*.old.md']}",
    },
    "src/a/b.inc.md src/team/c.md src/a/wip/d.md src/templates/e.md src/a/b/f.old.md",
    "src/keep.inc.md src/a/team/c.md team/c.md src/_g.md",
  ],
  [
    "Jekyll",
    {
      "_config.yml":
        "exclude: [team/, '*.old.md']\ninclude: [_pages]\ncollections: {docs: {output: true}, staff: {}}\ndefaults:\n- {scope: {path: soon}, values: {published: false}}\n- {scope: {path: soon/now}, values: {published: true}}",
    },
    "team/a.md a/b.old.md _staff/c.md _includes/d.md _docs/_e.md _posts/notes.md soon/f.md",
    "_docs/a.md _pages/b.md news/_posts/2020-01-01-c.md a/team/d.md soon/now/e.md",
  ],
  ["a site inside another", { "_config.yml": "exclude: [w]", "w/mkdocs.yml": "site_name: A" }, "", "w/docs/a.md"],
  [
    "Hugo's settings",
    {
      "hugo.toml": `ignoreFiles = ['\\.old\\.md$']\n[[cascade]]\ndraft = true\n[cascade.target]\npath = '{/team/**}'`,
    },
    "content/a.old.md content/team/b.md content/en/team/c/index.md archetypes/default.md",
    "content/team/_index.md content/teams.md content/other/team/d.md",
  ],
  [
    "cascades",
    {
      "content/_index.md": marked(
        "cascade:\n- {draft: true, _target: {path: /a/**, kind: page}}\n- {draft: true, target: {environment: staging}}",
      ),
      "content/a/own.md": marked("draft: false"),
      "content/a/b/_index.md": marked("cascade: {draft: false}"),
      "content/a/c/_index.de.md": marked("cascade: {draft: false}"),
    },
    "content/a/x.md content/a/c/x.md",
    "content/x.md content/a/own.md content/a/b/x.md content/a/d/_index.md",
  ],
  [
    "a default that a page only adds to",
    { ".meta.yml": "search: {exclude: true}", "a.md": marked("search: {boost: 2}") },
    "a.md",
    "",
  ],
  [
    "Sphinx",
    {
      "conf.py": "exclude_patterns = [\n '_build', # 'a',\n 'team/*', '**.inc.rst']\nif x:\n  exclude_patterns = ['b']",
    },
    "_build/a.html team/b.rst c/d.inc.rst b/b.rst",
    "a/a.rst c/team/b.rst",
  ],
  [
    "Antora",
    { "antora.yml": "name: a" },
    "modules/a/partials/b.adoc modules/a/pages/_c.adoc",
    "modules/a/pages/examples/d.adoc",
  ],
  [
    "Quarto",
    { "_quarto.yml": "website: {drafts: [b.md]}", "c/_metadata.yml": "draft: true" },
    "_a.md b.md c/d.ipynb README.md",
    "e.ipynb",
  ],
  [
    "VitePress",
    { ".vitepress/config.mts": config("srcDir: 'src', srcExclude: ['**/TODO.md']") },
    "src/TODO.md",
    "src/_a.md",
  ],
  ["Starlight", { "astro.config.mjs": "x" }, "src/content/docs/_a.md src/pages/_b/c.md", "src/content/docs/a.md"],
  ["Eleventy", { ".eleventyignore": "# a\r\n./team/\r\nREADME.md" }, "team/a.md README.md", "a/README.md"],
  ["Mintlify", { ".mintignore": "*.draft.mdx" }, "a/b.draft.mdx", "a/b.mdx"],
])("%s", (_, files, held, published) => {
  const [drafts, others] = [held, published].map((list) => list.split(" ").filter(Boolean));
  const pages = [...drafts, ...others];
  const found = statuses(files, pages);
  expect(pages.filter((_, at) => found[at] === "draft")).toEqual(drafts);
  expect(pages.filter((_, at) => found[at] === "published")).toEqual(others);
});

it("reads settings above the input, but not above its repository or for a built site", () => {
  const site = { "docusaurus.config.js": "x" };
  expect(statuses(site, ["docs/_a.md"], "docs")).toEqual(["draft"]);
  expect(statuses({ ...site, "docs/.git/HEAD": "x" }, ["docs/_a.md"], "docs")).toEqual(["published"]);
  expect(statuses({ "_config.yml": "title: A" }, ["_site/a.html"], "_site")).toEqual(["published"]);
  const hugo = { "hugo.toml": "", "content/_index.md": marked("cascade: {draft: true}") };
  expect(statuses(hugo, ["content/a/b.md"], "content/a")).toEqual(["draft"]);
});

it("finds the settings of an input that is a link", () => {
  const folder = tempFolder({ "site/docusaurus.config.js": "x", "site/docs/_a.md": "A." });
  symlinkSync(join(folder, "site/docs"), join(folder, "link"));
  expect(statusesUnder(join(folder, "link"), "2027-01-15")(join(folder, "link/_a.md"))).toBe("draft");
});

it("holds a site whose settings do not parse", () => {
  expect(statuses({ "a/mkdocs.yml": "exclude_docs: [" }, ["a/docs/b.md", "c.md"])).toEqual(["unknown", "published"]);
});

it("gives up once on a pattern that takes too long", () => {
  const limit = stated("A site's settings")[3];
  const givenUpAfter = [];
  const { runInContext } = Script.prototype;
  // Fake timers do not reach this clock, so a match is stopped early, and the time that it was given is noted.
  spy(Script.prototype, "runInContext").mockImplementation(function (context, { timeout }) {
    try {
      return runInContext.call(this, context, { timeout: Math.min(timeout, 500) });
    } catch (error) {
      givenUpAfter.push(timeout);
      throw error;
    }
  });
  const pages = [1, 2, 3, 4, 5].map((number) => `content/${"a".repeat(60)}${number}.md`);
  expect(new Set(statuses({ "hugo.toml": "ignoreFiles = ['(a+)+$']" }, pages))).toEqual(new Set(["unknown"]));
  expect(givenUpAfter).toContain(limit);
  expect(givenUpAfter.reduce((sum, time) => sum + time)).toBeLessThan(2 * limit);
});

it("follows MkDocs's INHERIT, and holds the pages if it cannot", () => {
  const pages = ["en/docs/wip/a.md", "en/docs/team/b.md", "en/docs/c.md"];
  const files = {
    "en/mkdocs.yml": "INHERIT: ../shared/site.yml\nexclude_docs: team/",
    "shared/site.yml": "INHERIT: base.yml\nexclude_docs: c.md",
  };
  const withBase = (base) => statuses({ ...files, "shared/base.yml": base }, pages);
  expect(withBase("draft_docs: wip/").map((status) => status === "draft")).toEqual([true, true, false]);
  expect(withBase("INHERIT: site.yml")).toEqual(["unknown", "unknown", "unknown"]);
  expect(statuses(files, pages)).toEqual(["unknown", "unknown", "unknown"]);
});

it("keeps an inherited plugin's exclusions when the site sets another of its options", () => {
  const files = {
    "mkdocs.yml": "INHERIT: base.yml\nplugins: { exclude: { regex: [] } }",
    "base.yml": "plugins: { exclude: { glob: [team/*] } }",
  };
  expect(statuses(files, ["docs/a.md", "docs/team/b.md"])).toEqual(["published", "draft"]);
});

it("gives each page of a large folder its own status, in any order", () => {
  const pages = Array.from({ length: 250 }, (_, number) => `docs/${number}.md`);
  const expected = pages.map((page) => (page.endsWith("7.md") ? "draft" : "published"));
  const settings = { "mkdocs.yml": "draft_docs: '*7.md'" };
  expect(statuses(settings, pages)).toEqual(expected);
  expect(statuses(settings, pages.toReversed())).toEqual(expected.toReversed());
});

const [DOCUSAURUS, VITEPRESS, SPHINX] = ["docusaurus.config.js", ".vitepress/config.ts", "conf.py"];

it.each([
  [DOCUSAURUS, docs("{ exclude: hidden }")],
  [DOCUSAURUS, docs("{ exclude: ['a/**', ...hidden] }")],
  [DOCUSAURUS, docs("require('./missing.json')")],
  [DOCUSAURUS, "module.exports = require('@acme/site')"],
  [DOCUSAURUS, config("markdown: { parseFrontMatter(page) { page.draft = true; } }")],
  [VITEPRESS, config("srcExclude: [`${team}/**`]")],
  [VITEPRESS, `import base from '@acme/site'; ${config("extends: base")}`],
  [VITEPRESS, config("...JSON.parse(text)")],
  [VITEPRESS, "config.srcExclude = hidden"],
  [SPHINX, "exclude_patterns = ['_build'] + hidden"],
  [SPHINX, "exclude_patterns = []\nexclude_patterns.append(team + '/*')"],
  [SPHINX, "from shared import exclude_patterns"],
  [SPHINX, "from shared import *\nhtml_theme = 'furo'"],
  [SPHINX, "from shared import *\nexclude_patterns += ['_build']"],
  [SPHINX, "exclude_patterns = []\nhide(exclude_patterns)"],
  [SPHINX, "exclude_patterns = []\nexclude_patterns[:] = ['docs']"],
  [SPHINX, "exclude_patterns = '_build', 'docs'"],
  [SPHINX, "name = 'a'\nfor name in teams:\n  exclude_patterns.append(name)"],
  [SPHINX, "name = 'do'\nname += 'cs'\nexclude_patterns = [name]"],
  [SPHINX, "# sphinx\ninclude_patterns = ['**']\nif public:\n  include_patterns = ['help/**']"],
  [DOCUSAURUS, docs("{ include: isPublic ? ['help/**'] : ['**'] }")],
  [DOCUSAURUS, docs("{ include: ['help/**', ...(isPublic ? [] : ['**'])] }")],
  [VITEPRESS, `const all = []; const same = all; same.push('docs'); ${config("srcExclude: all")}`],
  [VITEPRESS, `const all = []; all.push.apply(all, more); ${config("srcExclude: all")}`],
  [VITEPRESS, `import hide from 'hide'; const all = []; hide(all); ${config("srcExclude: all")}`],
  [VITEPRESS, "const hide = (l) => l.push('docs'); const a = { srcExclude: [] }; hide(a.srcExclude); export default a"],
  [
    VITEPRESS,
    `import { Team } from './team'; ${config("srcExclude: [Team.Docs]")}`,
    { ".vitepress/team.ts": "export enum Team { Docs = 'docs' }" },
  ],
  [
    VITEPRESS,
    "import { base } from './base'; import './more'; export default base",
    {
      ".vitepress/base.ts": "export const all = []; export const base = { srcExclude: all }",
      ".vitepress/more.ts": "import { all } from './base'; all.push('docs')",
    },
  ],
  [VITEPRESS, "export * from './other'", { ".vitepress/other.ts": "export * from './config'" }],
  ["mkdocs.yml", "exclude_docs: !ENV HIDDEN"],
  ["mkdocs.yml", "draft_docs: !ENV [HIDDEN, a]"],
])("holds a site whose %s computes its exclusions: %s", (name, code, files = {}) => {
  expect(statuses({ [name]: code, ...files }, ["docs/a.md"])).toEqual(["unknown"]);
});

it.each([
  [DOCUSAURUS, docs("{ exclude: [...GlobExcludeDefault, `team/**`] }", "plugins: [require('a'), ['b', { exclude }]]")],
  [DOCUSAURUS, docs("{ include: ['*.md'] }")],
  [DOCUSAURUS, docs("require('./docs.json')"), { "docs.json": '{ "exclude": ["team/**"] }' }],
  [
    VITEPRESS,
    `import { base } from '../base.js'; ${config("...base, vite: { optimizeDeps: { exclude: deps } }")}`,
    {
      "base.ts":
        "const all: string[] = []; all.push('team'); export const base = { srcExclude: all.map((a) => `docs/${a}`) }",
    },
  ],
  [VITEPRESS, `import base from '@acme/site'; ${config("extends: base, srcExclude: a ? ['docs/team/**'] : []")}`],
  [SPHINX, "exclude_patterns: list[str] = []\r\nif public:\r\n  exclude_patterns.append('docs/team') # staff\r\n"],
  [SPHINX, "from shared import *\nexclude_patterns = ['docs/team']"],
  [SPHINX, "import os\nexclude_patterns = ('_build',)\nexclude_patterns.extend([\n  r'docs/team',\n])"],
  [SPHINX, "from shared import HIDDEN\nexclude_patterns = ['a'] + HIDDEN", { "shared.py": "HIDDEN = ['docs/team']" }],
  [SPHINX, "exclude_patterns = []\nsame = exclude_patterns\nsame.append('docs/team')"],
  [VITEPRESS, `let all = ['team']; all = all.map((a) => 'docs/' + a); ${config("srcExclude: all")}`],
  [VITEPRESS, `const all = []; (all as string[]).push('docs/team'); ${config("srcExclude: all")}`],
  [VITEPRESS, `const dev = isDev && { srcExclude: [] }; ${config("srcExclude: ['docs/team'], ...dev")}`],
  [VITEPRESS, `const key = 'srcExclude'; ${config("[key]: ['docs/team']")}`],
  [VITEPRESS, `const resolve = (a) => 'docs/' + a; ${config("srcExclude: [resolve('team')]")}`],
  ["eleventy.config.js", "export default ({ ignores }) => { ignores.add('docs/team'); }"],
  ["mkdocs.yml", "plugins: [{ exclude: { regex: ['te.m/'] } }]"],
  ["hugo.toml", "", { "config/production/hugo.toml": "ignoreFiles = ['team']" }],
  ["hugo.toml", "[[module.mounts]]\nsource = 'docs'\ntarget = 'content'\nexcludeFiles = 'team/**'"],
  ["eleventy.config.js", "export default (site) => { site.ignores.add('docs/team'); }"],
  ["_quarto.yml", "metadata-files: [more.yml]", { "more.yml": "website: { drafts: [docs/team/b.md] }" }],
])("follows the plain data of %s: %s", (name, code, files = {}) => {
  expect(statuses({ [name]: code, ...files }, ["docs/a.md", "docs/team/b.md"])).toEqual(["published", "draft"]);
});

function problemOf(folder) {
  let found;
  statusesUnder(folder, "2027-01-15")(join(folder, "a.md"), (problem) => (found = problem));
  return found;
}

it("follows neither an import nor a link out of the repository", () => {
  const folder = tempFolder({ "list.json": "[]", "site/.git/HEAD": "x", "site/own.json": "[]" });
  symlinkSync(join(folder, "list.json"), join(folder, "site/out.json"));
  symlinkSync(join(folder, "site/own.json"), join(folder, "site/in.json"));
  const importing = (path) => {
    writeFiles(folder, { [`site/${VITEPRESS}`]: config(`srcExclude: require('${path}')`) });
    return problemOf(join(folder, "site"));
  };
  expect(importing("../../list.json")).toMatch(/^\.\.\/list\.json: is outside/);
  expect(importing("../out.json")).toMatch(/^out\.json: is outside/);
  expect(importing("../in.json")).toBeUndefined();
});

it("refuses settings past their limits, and quotes nothing of them", () => {
  const [files, bytes, steps] = stated("A site's settings");
  const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
  const withScript = (code, more) => problemOf(tempFolder({ [VITEPRESS]: code, ...more }));
  const chain = times(files, (at) => [`.vitepress/${at}.js`, `import './${at + 1}.js'`]);
  expect(withScript("import './0.js'", Object.fromEntries(chain))).toContain(`limit of ${files} files`);
  expect(withScript(" ".repeat(bytes + 1))).toContain(`limit of ${bytes / MB} MB`);
  const doubled = times(40, (at) => `const a${at + 1} = [...a${at}, ...a${at}];`).join("");
  expect(withScript(`const a0 = ['a']; ${doubled} ${config("srcExclude: a40")}`)).toContain(`limit of ${steps} steps`);
  expect(withScript(config(`srcExclude: ${"[".repeat(100_000)}`))).toContain("does not parse");
  expect(withScript("const password = 'opensesame' opensesame }")).toBe(`${VITEPRESS}:1: does not parse; correct it`);
  const sums = times(40, (at) => `a${at + 1} = a${at} + a${at}\n`).join("");
  expect(problemOf(tempFolder({ [SPHINX]: `a0 = ['a']\n${sums}exclude_patterns = a40` }))).toBeUndefined();
});

it("heeds a change to an imported file, and warns once with the place that it cannot follow", async () => {
  const folder = tempFolder({
    [VITEPRESS]: `import hidden from './hidden'; ${config("srcExclude: hidden")}`,
    "a.md": "Refunds take five days.",
    "b.md": "Shipping is free.",
  });
  const run = pipeline();
  const checkWith = (list) => {
    writeFileSync(join(folder, ".vitepress/hidden.js"), `\nexport default ${list};`);
    return run.check([], { inputs: [folder], source: "help" });
  };
  await checkWith("[]");
  expect(run.lines("quarantine")).toEqual([]);
  await checkWith("['b.md']");
  expect(run.lines("quarantine").map(({ doc_id }) => doc_id)).toEqual(["b.md"]);
  const { warnings } = await checkWith("find()");
  expect(run.lines("quarantine")).toHaveLength(2);
  expect(warnings.filter(({ code }) => code === "unreadable").map(({ message }) => message)).toEqual([
    expect.stringMatching(/\.vitepress\/hidden\.js:2: .*plain list/),
  ]);
});
