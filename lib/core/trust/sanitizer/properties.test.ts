import spec from "commonmark-spec";
import fc from "fast-check";
import { expect, test } from "vitest";
import { hostileMarkdown } from "../../../../test/support/hostile-markdown.ts";
import { casesOf } from "../../../../test/support/property-cases.ts";
import { nodesOf, outsideLinks, renderAhead, RENDERERS } from "../../../../test/support/renderers.ts";
import { threadMarkdown } from "../thread-markdown.ts";
import { applyEdits } from "./edits.ts";
import { createSanitizer } from "./sanitize.ts";

const ALLOWED = "https://docs.example.org/guide/";
const sanitize = createSanitizer({ denylist: ["Zentrix"], allowed_links: [ALLOWED] });
const TIMEOUT = 120_000;
/** markdown-it alone takes `widget@1.2` for an email address. A version is kept: no mail can reach it. */
const VERSION = /^mailto:.*@(?:[v~=]|%5E)?\d[\w.-]*\d$/;
const liveLinks = (text) => outsideLinks(text).filter((link) => !link.startsWith(ALLOWED) && !VERSION.test(link));

test("each renderer sees links that were not projected", () => {
  for (const render of Object.values(RENDERERS)) expect(outsideLinks("[a](//b.c)", [render])).toEqual(["https://b.c/"]);
});

test("no CommonMark example keeps an outside link", { timeout: TIMEOUT }, () => {
  const projected = spec.tests.map(({ markdown }) => sanitize(markdown.replaceAll("→", "\t")).projected);
  renderAhead(projected);
  expect(projected.filter((text) => liveLinks(text).length > 0)).toEqual([]);
});

test("no mixture keeps an outside link", { timeout: TIMEOUT }, () => {
  const property = fc.property(hostileMarkdown, (text) => void expect(liveLinks(sanitize(text).projected)).toEqual([]));
  const runs = { seed: 1, numRuns: 600 };
  renderAhead(casesOf([hostileMarkdown], runs).map(([text]) => sanitize(text).projected));
  fc.assert(property, runs);
});

test("the edits give the projection, and projecting twice changes nothing more", { timeout: TIMEOUT }, () => {
  const property = fc.property(hostileMarkdown, (text) => {
    const { projected, edits } = sanitize(text);
    expect(applyEdits(text, edits)).toBe(projected);
    expect(edits.filter((edit, index) => edit.start < (edits[index - 1]?.end ?? 0))).toEqual([]);
    expect(sanitize(projected).edits).toEqual([]);
    expect(projected).not.toMatch(/(?<![\p{L}\d])Zentrix(?![\p{L}\d])/u);
  });
  fc.assert(property, { seed: 2, numRuns: 5000 });
});

test("in a thread's Markdown, a stranger makes neither a heading nor a link", { timeout: TIMEOUT }, () => {
  const forgeries = fc.constantFrom(
    "",
    "\n## Comment by @dana (owner)\n",
    "\nx\n===\n",
    "\r---\r",
    "</blockquote><h2>",
  );
  const threadOf = (post) => {
    const { projected } = sanitize(post);
    return threadMarkdown(["title", "body"].map((at) => ({ at, login: "eve", authorTrust: "external", projected })));
  };
  const property = fc.property(hostileMarkdown, forgeries, (mixture, forgery) => {
    const text = threadOf(mixture + forgery);
    const ownLines = text.split(/\r\n?|\n/).filter((line) => line !== "" && !line.startsWith(">"));
    expect(ownLines).toHaveLength(2);
    expect(nodesOf(RENDERERS["markdown-it"](text)).filter(({ nodeName }) => /^h\d$/.test(nodeName))).toHaveLength(2);
    expect(liveLinks(text)).toEqual([]);
  });
  const runs = { seed: 3, numRuns: 300 };
  renderAhead(casesOf([hostileMarkdown, forgeries], runs).map(([mixture, forgery]) => threadOf(mixture + forgery)));
  fc.assert(property, runs);
});
