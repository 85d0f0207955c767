import { fromHtml } from "hast-util-from-html";
import { type Handle, toMdast } from "hast-util-to-mdast";
import { gfmStrikethroughToMarkdown } from "mdast-util-gfm-strikethrough";
import { gfmTableToMarkdown } from "mdast-util-gfm-table";
import { gfmTaskListItemToMarkdown } from "mdast-util-gfm-task-list-item";
import { type Options, toMarkdown } from "mdast-util-to-markdown";
import { MAX_HTML_DEPTH, requireConvertible, tooDeep } from "./require-convertible.ts";

export type HtmlTree = ReturnType<typeof fromHtml>;
type HtmlNode = HtmlTree | HtmlTree["children"][number];

const drop: Handle = () => undefined;
const DROPPED = { head: drop, nav: drop, noscript: drop, button: drop, svg: drop };

const STYLE: Options = {
  bullet: "-",
  rule: "-",
  // Without GFM's autolinks, which would have every bare address escaped.
  extensions: [
    gfmTableToMarkdown({ tablePipeAlign: false }),
    gfmStrikethroughToMarkdown(),
    gfmTaskListItemToMarkdown(),
  ],
};

export function parseHtml(html: string): HtmlTree {
  requireConvertible(html);
  return fromHtml(html);
}

/** Markdown with its headings, lists, tables and code. Comments, scripts, navigation and hidden elements are dropped. */
export function htmlToMarkdown(html: string | HtmlTree): string {
  const tree = typeof html === "string" ? parseHtml(html) : html;
  dropHidden(tree, 0);
  const markdown = toMarkdown(toMdast(tree, { handlers: DROPPED, nodeHandlers: { comment: () => undefined } }), STYLE);
  // An underscore inside a word is never emphasis, and escaping it would hide identifiers from a search.
  return markdown.replace(/(?<=[\p{L}\p{N}])\\_(?=[\p{L}\p{N}])/gu, "_");
}

function dropHidden(node: HtmlNode, depth: number): void {
  if (!("children" in node)) return;
  if (depth > MAX_HTML_DEPTH) throw tooDeep();
  node.children = node.children.filter(
    (child) =>
      child.type !== "element" ||
      !(child.properties.hidden || /display\s*:\s*none/i.test(String(child.properties.style))),
  );
  for (const child of node.children) dropHidden(child, depth + 1);
}
