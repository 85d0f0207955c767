import { copyFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import sharp from "sharp";
import { beforeEach, expect, test, vi } from "vitest";
import { pipeline, policyText, record } from "../../test/support/check.ts";
import * as fake from "../../test/support/credentials.ts";
import { contentsOf, tempFolder } from "../../test/support/files.ts";
import { docx, pdf, screenshot } from "../../test/support/screenshots.ts";
import { workspaceKey } from "../core/key.ts";
import { parsePolicy } from "../core/policy/parse-policy.ts";
import { MAX_ATTACHMENTS_PER_DOCUMENT } from "./limits.ts";
import { Ocr } from "./ocr.ts";

const token = fake.githubToken(1);
const leak = (options) => screenshot(["$ gh auth token", token], options);
const dataUri = (bytes) => `data:image/png;base64,${Buffer.from(bytes).toString("base64")}`;
let home;
let ocr;

beforeEach(() => {
  home = tempFolder();
  for (const name of ["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "LOCALAPPDATA"]) vi.stubEnv(name, home);
  ocr = vi.spyOn(Ocr.prototype, "read");
  ocr.mockClear();
});

async function checkFolder(folder, options = {}) {
  const run = pipeline();
  const report = await run.check([], { inputs: [folder], source: "help", ...options });
  const places = run
    .lines("quarantine")
    .map(({ doc_id, findings }) => [doc_id, [...new Set(findings.map(({ at }) => at))].join()]);
  return { run, report, held: Object.fromEntries(places) };
}

test("a secret in a screenshot holds each page that links it, and no other", async () => {
  const { run, report, held } = await checkFolder(
    tempFolder({
      "a.md": '![shot](static/img/my%20shot.png "Title")',
      "b.md": '<img alt="x" src="/img/my shot.png">',
      "c.md": "![[my shot.png|300]]",
      "d.md": "![ok](plain.png) ![far](https://example.com/a.png)",
      "static/img/my shot.png": await leak({ dark: true }),
      "plain.png": await screenshot([
        "Settings > Tokens",
        "Your password must have 12 characters",
        "commit 9fceb02d0ae5",
      ]),
      "stray.png": await leak({ size: 16 }),
    }),
  );
  expect(held).toEqual({
    "a.md": "attachment static/img/my shot.png",
    "b.md": "attachment /img/my shot.png",
    "c.md": "attachment my shot.png",
  });
  expect(report.attachments).toEqual({ scanned: 4, dropped: 0, dropped_by_cause: {}, media_files: 3 });
  expect(ocr).toHaveBeenCalledTimes(2);
  expect(JSON.stringify([contentsOf(run.out), contentsOf(home)])).not.toMatch(/gh auth|ghp_/);
});

test("a secret in light text on a narrow dark strip holds its page", async () => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="760" height="120"><rect width="100%" height="100%" fill="#f6f6f6"/>
    <text x="24" y="28" font-family="sans-serif" font-size="14">Run this command to sign in:</text>
    <rect x="16" y="50" width="728" height="24"/>
    <text x="22" y="67" font-family="monospace" font-size="14" fill="#0c0">$ export GH=${token}</text></svg>`;
  const strip = await sharp(Buffer.from(svg)).png().toBuffer();
  const { held } = await checkFolder(tempFolder({ "a.md": "![](a.png)", "a.png": strip }));
  expect(held).toEqual({ "a.md": "attachment a.png" });
});

test("the cache answers a second run, and what OCR read outlasts the key", async () => {
  const folder = tempFolder({ "a.md": "![](a.png)", "a.png": await leak() });
  const first = await checkFolder(folder);
  expect((await checkFolder(folder)).run.lines("quarantine")).toEqual(first.run.lines("quarantine"));
  expect(ocr).toHaveBeenCalledTimes(1);
  const key = workspaceKey("other");
  const other = (await checkFolder(folder, { key })).run.lines("quarantine");
  expect(other).not.toEqual(first.run.lines("quarantine"));
  expect(ocr).toHaveBeenCalledTimes(1);
  expect((await checkFolder(folder, { key, reuse: false })).run.lines("quarantine")).toEqual(other);
  expect(ocr).toHaveBeenCalledTimes(2);
});

test("a clean picture's cache entries, copied over another's, let no secret in", async () => {
  const entries = () => Object.entries(contentsOf(home)).filter(([name, text]) => text && /[\da-f]{64}$/.test(name));
  await checkFolder(tempFolder({ "a.md": "![](a.png)", "a.png": await screenshot(["Welcome back"]) }));
  const clean = entries().map(([name]) => name);
  expect(clean).toHaveLength(2);
  const folder = tempFolder({ "a.md": "![](a.png)", "a.png": await leak() });
  await checkFolder(folder);
  for (const [name] of entries()) {
    const sibling = clean.find((one) => dirname(one) === dirname(name));
    if (name !== sibling) copyFileSync(join(home, sibling), join(home, name));
  }
  expect(Object.keys((await checkFolder(folder)).held)).toEqual(["a.md"]);
});

test("a waiver lets a cached finding pass, in its own page only", async () => {
  const folder = tempFolder({ "a.md": "See ![](a.png)", "b.md": "See ![](a.png)", "a.png": await leak() });
  const { run, report } = await checkFolder(folder);
  const [{ fingerprint }] = run.lines("quarantine")[0].findings;
  const waiver = { source: "help", document: "a.md", fingerprint, key_id: report.key_id, reason: "Revoked" };
  const waivers = [{ ...waiver, expires: "2027-04-01" }];
  const policy = parsePolicy(JSON.stringify({ ...JSON.parse(policyText({ help: {} })), waivers }));
  expect(Object.keys((await checkFolder(folder, { policy })).held)).toEqual(["b.md"]);
  expect(ocr).toHaveBeenCalledTimes(1);
});

test("linked PDF, DOCX and text files are scanned, with their images", async () => {
  const files = {
    "text.pdf": await pdf(token),
    "scan.pdf": await pdf("Scanned", await leak()),
    "comment.docx": docx({ comments: token }),
    "header.docx": docx({ header2: token }),
    "picture.docx": docx({}, await leak()),
    "deploy.log": token,
  };
  const pages = Object.keys(files).map((name) => [`${name}.md`, `See [this][1].\n\n[1]: ${name}`]);
  const { held } = await checkFolder(tempFolder({ ...files, ...Object.fromEntries(pages) }));
  expect(held).toMatchObject({
    "text.pdf.md": "attachment text.pdf (page 1)",
    "scan.pdf.md": "attachment scan.pdf (image 1 on page 1)",
    "comment.docx.md": "attachment comment.docx (comments)",
    "header.docx.md": "attachment header.docx (header)",
    "picture.docx.md": "attachment picture.docx (image 1)",
    "deploy.log.md": "attachment deploy.log",
  });
});

test("what is missing, outside or cannot be scanned is counted, and its page enters", async () => {
  const huge = sharp({ create: { width: 8000, height: 7000, channels: 3, background: "white" } });
  const root = tempFolder({
    "outside.png": await leak(),
    "in/a.md": "![](gone.png) ![](../outside.png) ![](link.png) ![](cut.png) ![](huge.png) [film](a.mp4)",
    "in/cut.png": (await leak()).subarray(0, 200),
    "in/huge.png": await huge.png().toBuffer(),
    "in/a.mp4": Buffer.alloc(20),
  });
  symlinkSync(join(root, "outside.png"), join(root, "in/link.png"));
  const { run, report } = await checkFolder(join(root, "in"));
  expect(run.lines("admitted").map(({ id }) => id)).toEqual(["a.md"]);
  const causes = { missing: 1, outside_input: 2, unreadable: 1, over_limit: 1, unsupported: 1 };
  expect(report.attachments.dropped_by_cause).toEqual(causes);
  expect(report.warnings.map(({ code }) => code)).toEqual(["attachments_dropped"]);
});

test("a draft's attachments, and those of an unlisted source, are never opened", async () => {
  const text = `![](${dataUri(await leak())})`;
  const report = await pipeline().check([
    record("a", { text, status: "draft" }),
    record("b", { text, source_space: "hr" }),
  ]);
  expect(report.attachments).toMatchObject({ scanned: 0, dropped: 0 });
  expect(ocr).not.toHaveBeenCalled();
});

test("a data URI with a secret holds its record, and one that cannot be scanned leaves the text", async () => {
  const run = pipeline();
  const uri = dataUri(await leak());
  await run.check([record("a", { text: `<img src="${uri}">` })]);
  expect(run.lines("quarantine")[0].findings[0].at).toBe("attachment data URI 1 in text");

  const clean = dataUri(await screenshot(["Welcome back"]));
  await run.check([record("b", { text: `![x](${uri.slice(0, 300)}) ![y](${clean})` })]);
  expect(run.lines("admitted")[0].text).toBe(`![x](attachment-dropped) ![y](${clean})`);
});

test("attachments past a document's limit are dropped", async () => {
  const uris = Array.from({ length: MAX_ATTACHMENTS_PER_DOCUMENT + 2 }, (_, n) =>
    dataUri(`a note with the number ${n}`),
  );
  const report = await pipeline().check([record("a", { text: uris.join(" ") })]);
  expect(report.attachments.dropped_by_cause).toEqual({ over_limit: 2 });
});
