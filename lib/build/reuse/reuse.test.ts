import { existsSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import { spy } from "../../../test/limits/clock.ts";
import { docx } from "../../../test/limits/inputs.ts";
import { policyText, TODAY } from "../../../test/support/check.ts";
import { githubToken, presignedAddress } from "../../../test/support/credentials.ts";
import { contentsOf, tempFolder, writeFiles } from "../../../test/support/files.ts";
import { pdfOf, show } from "../../../test/support/pdfs.ts";
import { synced } from "../../../test/support/synced.ts";
import { AttachmentScanner } from "../../attachments/attachment-scanner.ts";
import { Unscannable } from "../../attachments/attachment.ts";
import { workspaceKey } from "../../core/key.ts";
import { parsePolicy } from "../../core/policy/parse-policy.ts";
import { createScanner } from "../../core/secrets/create-scanner.ts";
import { forgetDecisions } from "../../sync/listed/decision-file.ts";
import { BatchPacker } from "../batches/batch-packer.ts";
import decideTask from "../batches/decide-task.ts";
import { hashCode } from "../code-version.ts";
import { OUTPUT_FILES } from "../publish.ts";
import { runCheck } from "../run-check.ts";
import { resultFileOf } from "./result-file.ts";

const TOKEN = githubToken(3);
const EMAIL = "maria.garcia@fastmail.com";
const FOOTER = "Ask the platform team if anything here is unclear.";
const PROSE = "Drain the node, wait until its queue is empty, and then restart the service on it. ".repeat(3);
const dayAfter = (days) => new Date(Date.parse(TODAY) + days * 86_400_000).toISOString().slice(0, 10);

let packed;
/** The ids of the documents that the gate decided since the last call. */
const takeDecided = () => packed.mock.calls.splice(0).map(([{ id }]) => id);

beforeEach(() => {
  const home = tempFolder();
  for (const name of ["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "LOCALAPPDATA"]) vi.stubEnv(name, home);
  packed = vi.spyOn(BatchPacker.prototype, "add");
  packed.mockClear();
});

const PAGES = ["docs/a.md", "docs/b.md", "docs/deep/c.md", "faq/a.md", "faq/_posts/2027-02-03-news.md"];
const FRONT_MATTER = [
  ...["title: Nœuds 😀", "draft: true", "tags: [confidential]", "receipt: { policy_revision: 4 }", "title: ["],
  ...[`date: ${dayAfter(2)}`, `expirydate: ${dayAfter(3)}`, `lastmod: ${dayAfter(-8)}`],
];
const BODIES = [
  ...[PROSE, `${PROSE}"Déjà\\vu"\r\n\t😀`, "Short.", `Write to ${EMAIL}.`, `Use ${TOKEN}`, "Shown. <!-- hidden -->"],
  ...["See [the log](run.log).", "See ![[run.log]].", "Try https://example.net/tool"],
];
const OTHER_FILES = {
  "docs/run.log": ["All is well.", TOKEN],
  "faq/run.log": ["All is well.", TOKEN],
  "docs/deep/_index.md": ["---\ncascade: { draft: true }\n---\nDeep.", "Deep."],
  "docs/deep/index.md": [`---\ndate: ${dayAfter(2)}\n---\nBundle.`],
  "_config.yml": ["exclude: [faq]\ntheme: minima", "theme: minima"],
  "docs/page.html": ['<link rel="stylesheet" href="site.css"><p>Shown.</p><p class="x">Maybe.</p>'],
  "docs/dated.html": [`<meta name="date" content="${dayAfter(2)}"><meta name="date" content="2020-01-01"><p>Soon.</p>`],
  "docs/site.css": [".x { display: none }", ".x { color: black }"],
};
const ROWS = [
  ...[{}, { decision: "refused", reason: "Private." }, { exclude: ["a.md"] }, { origin: "public" }],
  ...[{ personal_data: { email: "mask" } }, { personal_data: { email: "hold" } }, { review_by: dayAfter(2) }],
  { decision: "conditional", condition: { max_age_days: 10 } },
  { statuses: ["published", "draft"], url_template: "https://docs.example.com/{path}/" },
  { review_text: true, on_secret: "fail" },
];
const GENERAL = [
  ...[{}, { hygiene: { near_duplicates: true } }, { hygiene: { quality: { min_words: 5 } } }],
  ...[{ hygiene: { boilerplate: [] } }, { hygiene: { boilerplate: [{ text: FOOTER }] } }],
  ...[{ allowed_links: ["https://example.net/"] }, { denylist: ["Drain"] }],
];

const pick = (values) => fc.constantFrom(...values);
const step = (kind, fields = {}) => fc.record({ kind: fc.constant(kind), ...fields });
const pageText = fc
  .tuple(pick(FRONT_MATTER), pick(BODIES), pick(["", "", "\ufeff"]))
  .map(([top, body, mark]) => `${mark}---\n${top}\n---\n${body}\n\n${FOOTER}\n`);
const anyPath = pick([...PAGES, ...Object.keys(OTHER_FILES)]);
const change = fc.oneof(
  step("write", { file: fc.tuple(pick(PAGES), pageText) }),
  step("write", { file: pick(Object.entries(OTHER_FILES).flatMap(([path, all]) => all.map((text) => [path, text]))) }),
  step("remove", { path: anyPath }),
  step("rename", { path: pick(PAGES), to: pick(PAGES) }),
  step("retype", { path: anyPath }),
  step("row", { source: pick(["docs", "faq"]), row: pick(ROWS) }),
  step("general", { general: pick(GENERAL) }),
  step("revision", { revision: pick([4, 5, 1000]) }),
  { weight: 3, arbitrary: step("days", { days: pick([1, 2, 3, -2]) }) },
  step("waive", { days: pick([0, 2]) }),
  step("key", { secret: pick(["one", "two"]) }),
  step("console"),
  step("damage", { how: pick(["remove", "cut", "flip"]), at: fc.nat() }),
);

/** A folder of pages and a policy, which changes act on. */
class Site {
  root = tempFolder();
  input = join(this.root, "in");
  rows = { docs: {}, faq: {} };
  general = {};
  revision = 4;
  days = 0;
  key = workspaceKey("one");
  waivedUntil;
  discloses = false;

  constructor(files) {
    writeFiles(this.input, files);
  }

  apply({ kind, path = "", ...given }) {
    const file = join(this.input, path);
    if (kind === "write") writeFiles(this.input, Object.fromEntries([given.file]));
    else if (kind === "remove") rmSync(file, { force: true });
    else if (kind === "rename" && existsSync(file)) renameSync(file, join(this.input, given.to));
    else if (kind === "retype" && existsSync(file)) {
      const { atime, mtime } = statSync(file);
      writeFileSync(file, readFileSync(file, "utf8").replace(/e(?=[^e]*$)/, "o"));
      utimesSync(file, atime, mtime);
    } else if (kind === "row") this.rows[given.source] = given.row;
    else if (kind === "general" || kind === "revision") Object.assign(this, given);
    else if (kind === "days") this.days += given.days;
    else if (kind === "waive") this.waivedUntil = dayAfter(this.days + given.days);
    else if (kind === "key") this.key = workspaceKey(given.secret);
    else if (kind === "console") this.discloses = !this.discloses;
    else if (kind === "damage") damage(resultFileOf(join(this.root, "reused")), given);
  }

  policy() {
    const { key, waivedUntil: expires, revision } = this;
    const [{ fingerprint }] = expires ? createScanner({ key }).scan([{ at: "text", text: TOKEN }]).findings : [{}];
    const waiver = { source: "docs", fingerprint, key_id: key.id, reason: "Revoked", expires };
    const waivers = expires ? ["a.md", "b.md"].map((document) => ({ ...waiver, document })) : [];
    const rows = Object.entries(this.rows).map(([name, row]) => [name, { on_secret: "hold", ...row }]);
    const base = JSON.parse(policyText(Object.fromEntries(rows)));
    return parsePolicy(JSON.stringify({ ...base, ...this.general, revision, waivers }));
  }

  /** All that a run gives. A console's upload is made of the verdicts. */
  async check(name, options = {}) {
    const [out, verdicts] = [join(this.root, name), []];
    const onVerdict = this.discloses ? (verdict) => verdicts.push(JSON.stringify(verdict)) : undefined;
    const gate = { policy: this.policy(), today: dayAfter(this.days), key: this.key };
    const report = await runCheck({ inputs: [this.input], out, onVerdict, ...gate, ...options });
    const files = contentsOf(out);
    return { report, verdicts, files: Object.values(OUTPUT_FILES).map((file) => files[file]) };
  }
}

function damage(path, { how, at }) {
  if (!existsSync(path)) return;
  if (how === "remove") return rmSync(path);
  const bytes = readFileSync(path);
  if (how === "flip") bytes[at % bytes.length] ^= 1;
  writeFileSync(path, how === "cut" ? bytes.subarray(0, at % bytes.length) : bytes);
}

const RUNS = Number(process.env.REUSE_RUNS ?? 8);

test(
  "reuse never changes a byte, whatever changes between runs",
  async () => {
    const counts = { reused: 0, fresh: 0 };
    const others = Object.fromEntries(Object.entries(OTHER_FILES).map(([path, texts]) => [path, texts.at(-1)]));
    const start = fc.record({ pages: fc.tuple(...PAGES.map(() => pageText)), row: pick(ROWS), general: pick(GENERAL) });
    const property = fc.asyncProperty(
      start,
      fc.array(change, { minLength: 8, maxLength: 12 }),
      async (first, changes) => {
        const site = new Site({ ...others, ...Object.fromEntries(PAGES.map((path, at) => [path, first.pages[at]])) });
        site.general = first.general;
        for (const one of [{ kind: "row", source: "docs", row: first.row }, ...changes]) {
          site.apply(one);
          const reused = await site.check("reused");
          counts.reused += takeDecided().length;
          expect(reused).toEqual(await site.check("fresh", { reuse: false }));
          counts.fresh += takeDecided().length;
        }
      },
    );
    await fc.assert(property, { seed: 20, numRuns: RUNS, endOnFailure: true });
    expect(counts.reused).toBeLessThan(0.7 * counts.fresh);
  },
  RUNS * 30_000,
);

const MANUAL = {
  "docs/a.md": "See [the log](run.log).",
  "docs/run.log": "All is well.",
  "docs/b.pdf": pdfOf(show("Drain the node first.", 60, 700)),
  "docs/soon.md": `---\ndate: ${dayAfter(2)}\n---\nSoon.`,
  "faq/c.md": `---\nlastmod: ${TODAY}\n---\nCherries.`,
};

test("a change has only the pages that it touches decided again", async () => {
  const site = new Site(MANUAL);
  async function decidedAfter(one) {
    site.apply(one);
    await site.check("reused");
    // What is no page is held without being read, so it has no result to reuse.
    return takeDecided().filter((id) => id !== "run.log");
  }
  expect(await decidedAfter({})).toEqual(["a.md", "b.pdf", "soon.md", "c.md"]);
  expect(await decidedAfter({})).toEqual([]);
  expect(await decidedAfter({ kind: "revision", revision: 1000 })).toEqual([]);
  expect(await decidedAfter({ kind: "waive", days: 5 })).toEqual(["a.md"]);
  expect(await decidedAfter({ kind: "days", days: 1 })).toEqual(["soon.md"]);
  expect(await decidedAfter({ kind: "retype", path: "docs/run.log" })).toEqual(["a.md"]);
  expect(await decidedAfter({ kind: "retype", path: "faq/c.md" })).toEqual(["c.md"]);
  expect(await decidedAfter({ kind: "row", source: "faq", row: { origin: "public" } })).toEqual(["c.md"]);
  const row = { decision: "conditional", condition: { max_age_days: 4 } };
  expect(await decidedAfter({ kind: "row", source: "faq", row })).toEqual(["c.md"]);
  expect(await decidedAfter({ kind: "days", days: 3 })).toEqual(["soon.md"]);
  expect(await decidedAfter({ kind: "days", days: 1 })).toEqual(["c.md"]);
  const section = ["faq/_index.md", "---\ncascade: { draft: true }\n---\nQuestions."];
  expect(await decidedAfter({ kind: "write", file: section })).toEqual(["_index.md", "c.md"]);
  expect(await decidedAfter({ kind: "key", secret: "two" })).toHaveLength(5);
});

test("a page that a presigned address holds enters once that has expired, also where an attachment has it", async () => {
  const address = presignedAddress(TODAY, 86_400);
  const site = new Site({ "docs/a.md": `Apples: ${address}`, "docs/b.md": "[Pears](b.log)", "docs/b.log": address });
  const admitted = async () => (await site.check("reused")).files.join().match(/Apples|Pears/g);
  expect(await admitted()).toBeNull();
  site.apply({ kind: "days", days: 2 });
  expect(await admitted()).toEqual(["Apples", "Pears"]);
  site.apply({ kind: "days", days: -2 });
  expect(await admitted()).toBeNull();
});

test("a change to the settings that MkDocs inherits holds a page that was admitted", async () => {
  const site = new Site({ "mkdocs.yml": "INHERIT: base.yml", "base.yml": "site_name: Help", "docs/a.md": "Apples." });
  const isAdmitted = async () => (await site.check("reused")).files.some((text) => text?.includes("Apples."));
  expect(await isAdmitted()).toBe(true);
  site.apply({ kind: "write", file: ["base.yml", "exclude_docs: a.md"] });
  expect(await isAdmitted()).toBe(false);
});

test.each([
  [
    "its converter was killed",
    "over_limit",
    (scanner) => spy(scanner, "scanPart").mockRejectedValueOnce(new Unscannable("over_limit", "was killed", true)),
  ],
  [
    "a picture failed before a part that is never read",
    "unsupported",
    (scanner) => {
      const { scanBytes } = scanner;
      const file = docx("", { "word/media/image1.png": "no picture", "word/embeddings/a.bin": "no document" });
      spy(scanner, "scanBytes").mockImplementationOnce(function () {
        return scanBytes.call(this, file);
      });
    },
  ],
])("an attachment is scanned again if %s", async (_name, cause, failOnce) => {
  const site = new Site({ "docs/a.md": "See [the log](run.log).", "docs/run.log": TOKEN });
  failOnce(AttachmentScanner.prototype);
  const { counts, attachments } = (await site.check("reused")).report;
  expect([counts.by_reason.secret_detected, attachments.dropped_by_cause]).toEqual([undefined, { [cause]: 1 }]);
  expect((await site.check("reused")).report.counts.by_reason.secret_detected).toBe(1);
});

test("results that worker threads made are reused", async () => {
  const site = new Site({ "docs/a.md": "Apples.", "faq/c.md": "Cherries." });
  const { files } = await site.check("reused", { workers: 1 });
  rmSync(join(site.root, "reused", OUTPUT_FILES.history));
  expect((await site.check("reused")).files).toEqual(files);
  expect(takeDecided()).toEqual([]);
});

/** Stands for a queue: it takes one page a batch, and reads many batches ahead. */
function poolAhead(beforeWork = () => {}) {
  return async ({ settings, key }) => {
    const work = decideTask.prepare(settings, key);
    let last = Promise.resolve();
    const run = async (items) => {
      beforeWork();
      return structuredClone(await work.run(items));
    };
    return { ahead: 12, batchSize: 500, run: (items) => (last = last.then(() => run(items))), close: work.close };
  };
}

test("reuse gives the same bytes in many batches, whatever a page's encoding and shape", async () => {
  const body = (at) => `Page ${at}: "Déjà\\vu"\r\n\t😀`;
  const shapes = [
    body,
    (at) => `\ufeff${body(at)}`,
    (at) => Buffer.from(`\ufeff---\ntitle: Nœuds\n---\n${body(at)}`, "utf16le"),
    (at) => `---\r\ntitle: Nœuds 😀\r\n---\r\n${body(at)}`,
    (at) => `---\ntitle: Only ${at}\n---`,
    (at) => `${body(at)} <!-- hidden --> Write to ${EMAIL}.`,
    (at) => body(at).repeat(at === 6 ? 5000 : 2),
    () => "",
  ];
  const pages = Array.from({ length: 96 }, (_, at) => [`docs/${at}.md`, shapes[at % shapes.length](at)]);
  const site = new Site(Object.fromEntries(pages));
  await site.check("reused");
  await site.check("fresh", { reuse: false });
  for (const [round, queue] of [undefined, () => poolAhead()].entries()) {
    site.apply({ kind: "write", file: ["docs/40.md", `Edit ${round}.`] });
    site.apply({ kind: "revision", revision: 100 ** (round + 1) });
    takeDecided();
    const reused = await site.check("reused", { queue });
    expect(takeDecided()).toEqual(["40.md"]);
    expect(reused).toEqual(await site.check("fresh", { reuse: false }));
  }
});

test("a queue's worker refuses a page that is not the one that was listed", async () => {
  const site = new Site({ "docs/a.md": "Apples." });
  const queue = () => poolAhead(() => site.apply({ kind: "write", file: ["docs/a.md", "Another machine's."] }));
  await expect(site.check("reused", { queue })).rejects.toThrow("a worker does not have it at the same path");
});

test("what is stored shows nothing of a page, goes with it, and goes when reuse is off", async () => {
  const site = new Site({ "docs/apples.md": PROSE, "docs/b.md": `Use ${TOKEN}`, "docs/c.md": "Cherries." });
  const path = resultFileOf(join(site.root, "reused"));
  await site.check("reused");
  const before = readFileSync(path);
  expect(before.toString("latin1")).not.toMatch(/apples|Drain|ghp_|Cherries/);
  site.apply({ kind: "remove", path: "docs/apples.md" });
  await site.check("reused");
  expect(readFileSync(path)).toEqual(before.subarray(10 + before.readUInt32BE(6)));
  await site.check("reused", { reuse: false });
  expect(existsSync(path)).toBe(false);
});

test("an admitted page's result, stored under a held page's name, admits nothing", async () => {
  const site = new Site({ "docs/a.md": "Apples.", "docs/b.md": `Use ${TOKEN}` });
  const path = resultFileOf(join(site.root, "reused"));
  await site.check("reused");
  const bytes = readFileSync(path);
  const end = 10 + bytes.readUInt32BE(6);
  writeFileSync(path, Buffer.concat([bytes.subarray(end, end + 6), bytes.subarray(6, end)]));
  expect((await site.check("reused")).report.counts.by_reason).toEqual({ secret_detected: 1 });
});

test("sync reuses each source's results, delivers from them, and forgets them with the source", async () => {
  const { sync, out, destination, digests } = synced();
  const folder = tempFolder({ "a.md": "Apples." });
  const source = { kind: "files", name: "docs", prepare: async () => folder };
  await sync(source);
  const delivered = digests();
  destination.documents.clear();
  takeDecided();
  await sync(source);
  expect([takeDecided(), digests()]).toEqual([[], delivered]);
  expect(existsSync(resultFileOf(out, "docs"))).toBe(true);
  forgetDecisions(out, "docs");
  expect(existsSync(resultFileOf(out, "docs"))).toBe(false);
});

test("an edit of the code, or another version of a dependency, is another release", () => {
  const code = ["attachments", "build", "core", "sources"].map((name) => [`dist/${name}/deep/a.js`, ""]);
  const root = tempFolder({ ...Object.fromEntries(code), "package.json": '{"dependencies":{"parser":"^1"}}' });
  const changes = [{}, { "dist/core/deep/a.js": "1" }, { "node_modules/parser/package.json": '{"version":"1.1.0"}' }];
  changes.push({ "node_modules/.package-lock.json": '{"packages":{"node_modules/lexer":{"version":"2.0.1"}}}' });
  const hashes = changes.map((files) => (writeFiles(root, files), hashCode(join(root, "dist"))));
  expect(new Set(hashes).size).toBe(4);
});
