import { htmlToMarkdown } from "../html/html-to-markdown.ts";
import { escapeHtml, inlineHtml, renderTemplates, renderWikiLinks } from "./inline.ts";

const RAW_START = /<!--|<(nowiki|pre|syntaxhighlight|source|math|ref|references|gallery|includeonly)(\s[^<>]*|\/)?>/gi;
const WRAPPERS = /<\/?(?:noinclude|onlyinclude|poem)>|__(?:(?:NO|FORCE)?TOC|NOEDITSECTION|NOINDEX|NOTITLE)__/g;
/** XML cannot carry this character, so no page holds it. */
const KEPT = /\uffff(\d+)\uffff/g;
const LISTS: Record<string, string> = { "*": "ul", "#": "ol" };

export function wikitextToMarkdown(wikitext: string): string {
  return htmlToMarkdown(wikitextToHtml(wikitext));
}

/** Wikitext as HTML, without its comments, footnotes, files and categories. */
function wikitextToHtml(wikitext: string): string {
  const kept: string[] = [];
  const text = setAsideRaw(wikitext.trimStart(), (html) => `\uffff${kept.push(html) - 1}\uffff`);
  // What follows a dropped template or file must not pass for indented code.
  const anchored = text.replace(WRAPPERS, "").replace(/^(?=\{\{|\[\[)/gm, `\uffff${kept.push("") - 1}\uffff`);
  const lines = renderWikiLinks(renderTemplates(anchored)).split("\n");
  return blocksHtml(lines).replace(KEPT, (_, index: string) => kept[Number(index)] ?? "");
}

/** Takes out the tags whose content is not wikitext. One that is never closed runs to the end. */
function setAsideRaw(text: string, keep: (html: string) => string): string {
  const starts = new RegExp(RAW_START);
  let [result, position] = ["", 0];
  for (let start; (start = starts.exec(text));) {
    const [tag, name = "", attributes = ""] = start;
    const ends = new RegExp(name ? `</${name}\\s*>` : "-->", "gi");
    ends.lastIndex = starts.lastIndex;
    const end = tag.endsWith("/>") ? { index: starts.lastIndex, 0: "" } : ends.exec(text);
    const html = rawHtml(name.toLowerCase(), attributes, text.slice(starts.lastIndex, end?.index));
    result += text.slice(position, start.index) + keep(html);
    starts.lastIndex = position = end ? end.index + end[0].length : text.length;
  }
  return result + text.slice(position);
}

function rawHtml(name: string, attributes: string, content: string): string {
  if (name === "nowiki") return escapeHtml(content);
  if (!["pre", "syntaxhighlight", "source", "math"].includes(name)) return "";
  const code = escapeHtml(name === "pre" ? content : content.replaceAll("&", "&amp;")).replace(/^\n/, "");
  if (name === "math" || /\binline\b/.test(attributes)) return `<code>${code}</code>`;
  const language = /\blang\s*=\s*["']?([\w+#-]+)/.exec(attributes)?.[1];
  return `<pre><code${language ? ` class="language-${language}"` : ""}>${code}</code></pre>`;
}

function blocksHtml(lines: string[]): string {
  let [html, list, tables, wasCode] = ["", "", 0, false];
  for (const line of lines) {
    const trimmed = line.trim();
    const marks = /^[*#:;]{0,20}/.exec(line)?.[0] ?? "";
    const nextList = marks.replace(/[:;]/g, "");
    const opensTable = /^:*\{\|/.test(trimmed);
    const isCode = tables === 0 && !opensTable && /^ +[^\s<\uffff]/.test(line);
    if (isCode !== wasCode) html += isCode ? "<pre>" : "</pre>";
    html += changeList(list, nextList);
    [list, wasCode] = [nextList, isCode];

    if (isCode) html += `${escapeHtml(line.slice(1))}\n`;
    else if (opensTable) [html, tables] = [`${html}<table>`, tables + 1];
    else if (tables > 0 && trimmed.startsWith("|}")) [html, tables] = [`${html}</table>`, tables - 1];
    else if (tables > 0 && /^[|!]/.test(trimmed)) html += tableLine(trimmed);
    else if (marks) html += (list ? "<li>" : "<p>") + inlineHtml(line.slice(marks.length));
    else html += textLine(trimmed);
  }
  return html;
}

function changeList(from: string, to: string): string {
  let same = 0;
  while (same < from.length && from[same] === to[same]) same++;
  const tags = (marks: string): string[] =>
    marks
      .slice(same)
      .split("")
      .map((mark) => `${LISTS[mark]}>`);
  return [
    ...tags(from)
      .reverse()
      .map((tag) => `</${tag}`),
    ...tags(to).map((tag) => `<${tag}`),
  ].join("");
}

function tableLine(line: string): string {
  if (line.startsWith("|-")) return "<tr>";
  const tag = line.startsWith("|+") ? "caption" : line.startsWith("!") ? "th" : "td";
  const cells = line.slice(tag === "caption" ? 2 : 1).split(tag === "th" ? /!!|\|\|/ : "||");
  return cells
    .map((cell) => {
      const bar = cell.indexOf("|");
      const spans = cell.slice(0, Math.max(bar, 0)).match(/(?:col|row)span="?\d{1,2}\b/g) ?? [];
      return `<${tag} ${spans.join(" ").replaceAll('"', "")}>${inlineHtml(cell.slice(bar + 1))} `;
    })
    .join("");
}

function textLine(line: string): string {
  if (line === "") return "<p>";
  if (/^-{4,}$/.test(line)) return "<hr>";
  const [, marks, title] = /^(={1,6})(.+)\1(?: ?\uffff\d+\uffff)?$/.exec(line) ?? [];
  return marks && title ? `<h${marks.length}>${inlineHtml(title)}</h${marks.length}>` : `${inlineHtml(line)} `;
}
