import { type ChildNode, type Element, isCDATA, isTag, isText } from "domhandler";
import { escapeUTF8 as escape } from "entities/escape";
import { DomUtils, parseDocument } from "htmlparser2";
import type { Field } from "../../core/secrets/types.ts";
import { htmlToMarkdown } from "../html/html-to-markdown.ts";
import { MAX_HTML_DEPTH, requireConvertible, tooDeep } from "../html/require-convertible.ts";

const VOID = new Set(["br", "hr", "img", "col"]);
const EMPHASIS = new Set(["strong", "b", "em", "i", "s", "del"]);
const TEXT_BLOCK = new Set(["p", "li", "td", "th"]);
const DROPPED = /^(?:ac:(?:(?:default-)?parameter|placeholder|task-u?u?id|task-status|adf-attribute)|script|style)$/;
const CODE_MACRO = /^(?:code|noformat)$/;
const PANEL_MACRO = /^(?:info|note|tip|warning|panel)$/;
/** Their bodies are shown to some readers only, or to none. */
const HIDING_MACRO = /^(?:show-(?:if|to)|hide(?:-if|-from)?|hidden.*|comment|style)$/;

const child = (parent: Element, name: string): Element | undefined =>
  parent.children.filter(isTag).find((element) => element.name === name);
const plain = (element: Element | undefined): string => (element ? DomUtils.textContent(element) : "");
const tag = (name: string, html: string): string => (html ? `<${name}>${html}</${name}>` : "");
const codeBlock = (code: string, language = ""): string =>
  `<pre><code${/^[\w+#-]+$/.test(language) ? ` class="language-${language}"` : ""}>${escape(code)}</code></pre>`;
const fileAddress = (name: string): string => encodeURIComponent(name).replaceAll("(", "%28").replaceAll(")", "%29");

/** What a link, an image or a macro's parameter points at. A page has a title and no address. */
function targetOf(element: Element): { label: string; address?: string } {
  const { name, attribs = {} } = element.children.filter(isTag).find(({ name }) => name.startsWith("ri:")) ?? {};
  const file = attribs["ri:filename"];
  if (file) return { label: file, address: fileAddress(file) };
  if (name === "ri:url") return { label: "", address: attribs["ri:value"] };
  if (name === "ri:user") return { label: `@${attribs["ri:username"] ?? "user"}` };
  return { label: attribs["ri:content-title"] ?? attribs["ri:space-key"] ?? element.attribs["ac:anchor"] ?? "" };
}

function macroToHtml(macro: Element, inner: (element?: Element) => string): string {
  const name = macro.attribs["ac:name"]?.toLowerCase() ?? "";
  const parameters = macro.children.filter(isTag).filter(({ name }) => name === "ac:parameter");
  const parameter = (key: string): Element | undefined => parameters.find(({ attribs }) => attribs["ac:name"] === key);
  if (HIDING_MACRO.test(name) || plain(parameter("hidden")) === "true") return "";
  const title = tag("strong", escape(plain(parameter("title"))));
  const [rich, text] = [child(macro, "ac:rich-text-body"), child(macro, "ac:plain-text-body")];
  if (CODE_MACRO.test(name)) return tag("p", title) + codeBlock(plain(text), plain(parameter("language")));
  if (PANEL_MACRO.test(name)) return tag("blockquote", tag("p", title) + inner(rich));
  if (rich) return tag("div", tag("p", title) + inner(rich));
  if (text) return name === "html" ? "" : codeBlock(plain(text));
  if (name === "status") return title;
  if (name === "jira") return escape(plain(parameter("key")));
  const file = parameter("name");
  const { label, address } = file ? targetOf(file) : { label: "" };
  return address ? `<a href="${escape(address)}">${escape(label)}</a>` : "";
}

function elementToHtml(element: Element, inner: (element?: Element) => string): string {
  const { name, attribs } = element;
  if (DROPPED.test(name)) return "";
  switch (name) {
    case "ac:structured-macro":
    case "ac:macro":
      return macroToHtml(element, inner);
    case "ac:link": {
      const { label, address } = targetOf(element);
      const text = inner(child(element, "ac:link-body") ?? child(element, "ac:plain-text-link-body")) || escape(label);
      return address ? `<a href="${escape(address)}">${text}</a>` : text;
    }
    case "ac:image": {
      const { label, address } = targetOf(element);
      const image = address ? `<img src="${escape(address)}" alt="${escape(attribs["ac:alt"] ?? label)}">` : "";
      return image + inner(child(element, "ac:caption"));
    }
    case "ac:task-list":
      return tag("ul", inner(element));
    case "ac:task": {
      const isDone = plain(child(element, "ac:task-status")).trim() === "complete";
      return `<li><input type="checkbox"${isDone ? " checked" : ""}>${inner(element)}</li>`;
    }
    case "ac:adf-extension":
      return tag("div", inner(child(element, "ac:adf-fallback") ?? element));
    case "ac:layout-cell":
      return tag("div", inner(element));
    case "ac:emoticon":
      return escape(attribs["ac:emoji-fallback"] ?? `:${attribs["ac:name"] ?? "emoji"}:`);
    case "time":
      return inner(element) || escape(attribs.datetime ?? "");
    case "pre": {
      const language = /brush: ?([\w+#-]+)/.exec(attribs["data-syntaxhighlighter-params"] ?? "")?.[1];
      if (language) return codeBlock(plain(element), language);
    }
  }
  if (name.includes(":") || (name === "span" && Object.keys(attribs).length === 0)) return inner(element);
  const attributes = Object.entries(attribs).map(([key, value]) => ` ${key}="${escape(value)}"`);
  const start = `<${name}${attributes.join("")}>`;
  return VOID.has(name) ? start : tidy(name, start, inner(element));
}

/** The editor lays pages out with line breaks and empty blocks, which in Markdown are noise or break the syntax. */
function tidy(name: string, start: string, html: string): string {
  const isHeading = /^h[1-6]$/.test(name);
  const isEmphasis = EMPHASIS.has(name);
  if (!isHeading && !isEmphasis && !TEXT_BLOCK.has(name)) return `${start}${html}</${name}>`;
  const lines = html.split("<br>").filter((line) => line.trim());
  const text = lines.join(isHeading ? " " : "<br>").trim();
  const element = text || /^(?:li|t[dh])$/.test(name) ? `${start}${text}</${name}>` : "";
  if (!isEmphasis) return element;
  const edge = (side: string): string => (side.includes("<br>") ? "<br>" : side.trim() === side ? "" : " ");
  return (
    edge(html.startsWith("<br>") ? "<br>" : html.slice(0, 1)) +
    element +
    edge(html.endsWith("<br>") ? "<br>" : html.slice(-1))
  );
}

function toHtml(nodes: ChildNode[]): string {
  const inner = (element?: Element): string => toHtml(element?.children ?? []);
  const convert = (node: ChildNode): string =>
    isTag(node)
      ? elementToHtml(node, inner)
      : isText(node) || isCDATA(node)
        ? escape(DomUtils.textContent(node).replaceAll("\u00a0", " "))
        : "";
  return nodes.map(convert).join("");
}

function parse(markup: string): ChildNode[] {
  requireConvertible(markup);
  const { children } = parseDocument(markup, { recognizeCDATA: true, recognizeSelfClosing: true });
  let level = children.filter(isTag);
  for (let depth = 1; level.length > 0; depth++) {
    if (depth > MAX_HTML_DEPTH) throw tooDeep();
    level = level.flatMap((element) => element.children.filter(isTag));
  }
  return children;
}

/** As `name: value`, since the name is what tells a scanner that the value is a password. */
function parametersOf(nodes: ChildNode[]): string {
  return DomUtils.getElementsByTagName("ac:parameter", nodes)
    .map((parameter) => `${parameter.attribs["ac:name"] ?? ""}: ${plain(parameter)}`)
    .join("\n");
}

export interface Body {
  markup: string;
  /** Wiki markup or raw text, which is kept as it is. */
  isPlain?: boolean;
  /** A whole page of an HTML export. Its main content is shown, and all of it is scanned. */
  isFramed?: boolean;
}

function mainContent(nodes: ChildNode[]): ChildNode[] {
  return DomUtils.findOne(({ attribs }) => attribs.id === "main-content", nodes)?.children ?? [];
}

function convert({ markup, isPlain, isFramed }: Body, at: string): [string, Field[]] {
  if (isPlain) return [markup, []];
  const nodes = parse(markup);
  const unseen = [
    { at: `${at}macro parameters`, text: parametersOf(nodes) },
    { at: `${at}markup`, text: markup },
  ];
  return [htmlToMarkdown(toHtml(isFramed ? mainContent(nodes) : nodes)), unseen];
}

/** A page in storage format or rendered HTML as Markdown. Its comments are only scanned. */
export function pageContent(body: Body, comments: Body[] = []): { text: string; unseen: Field[] } {
  const [text, unseen] = convert(body, "");
  for (const [index, comment] of comments.entries()) {
    const at = `comment ${index + 1}`;
    const [said, dropped] = convert(comment, `${at} `);
    unseen.push({ at, text: said }, ...dropped);
  }
  return { text, unseen: unseen.filter(({ text }) => text) };
}
