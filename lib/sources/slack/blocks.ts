import { isObject, type Json, type JsonObject } from "../../core/document.ts";
import { markdownTable } from "../files/markdown-table.ts";
import { objectIn, objectsIn, stringIn } from "./export-json.ts";
import { codeBlock, escapeText, link, mrkdwnToMarkdown, type Names, plainLine } from "./mrkdwn.ts";

const STYLES = { code: "`", bold: "**", italic: "_", strike: "~~" };

export const joinParts = (parts: string[], separator = "\n\n"): string => parts.filter(Boolean).join(separator);
export const quote = (text: string): string => text && `> ${text.replaceAll("\n", "\n> ")}`;

/** Block Kit as Markdown. Buttons, menus and other controls are left out. */
export function blocksToMarkdown(blocks: Json | undefined, names: Names): string {
  return joinParts(objectsIn(blocks).map((block) => render(block, names).trimEnd()));
}

function render(node: JsonObject, names: Names): string {
  const each = (nodes: Json | undefined): string[] => objectsIn(nodes).map((child) => render(child, names));
  const text = stringIn(node.text);
  const inner = (): string => (isObject(node.text) ? render(node.text, names) : escapeText(text));
  switch (node.type) {
    case "mrkdwn":
    case "plain_text":
      return mrkdwnToMarkdown(text, names);
    case "markdown":
      return text;
    case "header":
      return `**${inner()}**`;
    case "rich_text":
      return blocksToMarkdown(node.elements, names);
    case "rich_text_section":
      return each(node.elements).join("");
    case "rich_text_quote":
      return quote(each(node.elements).join(""));
    case "rich_text_preformatted":
      return codeBlock(
        objectsIn(node.elements)
          .map((child) => stringIn(child.text) || stringIn(child.url))
          .join(""),
      );
    case "rich_text_list": {
      const indent = "   ".repeat(Math.max(0, Math.min(Number(node.indent) || 0, 8)));
      const bullet = (index: number): string => (node.style === "ordered" ? `${index + 1}.` : "-");
      return each(node.elements)
        .map((item, index) => `${indent}${bullet(index)} ${item}`)
        .join("\n");
    }
    case "table":
      return Array.isArray(node.rows) && node.rows.length > 0 ? markdownTable(node.rows.map(each)) : "";
    case "text":
      return styled(text, objectIn(node.style));
    case "link":
      return link(escapeText(text), stringIn(node.url));
    case "user":
    case "channel": {
      const id = stringIn(node.user_id ?? node.channel_id);
      return (node.type === "user" ? "@" : "#") + plainLine(names.get(id) ?? id);
    }
    case "usergroup":
    case "broadcast":
      return `@${stringIn(node.range ?? node.usergroup_id)}`;
    case "emoji":
      return `:${stringIn(node.name)}:`;
    case "date":
    case "image":
      return escapeText(stringIn(node.fallback ?? node.alt_text));
    case "actions":
    case "input":
      return "";
    default:
      return joinParts([inner(), ...each(node.fields), each(node.elements).join(" ")], "\n");
  }
}

function styled(text: string, style: JsonObject): string {
  const words = text.trim();
  const marks = Object.entries(STYLES).filter(([name]) => style[name]);
  if (!words || marks.length === 0) return escapeText(text);
  const marked = marks.reduce((inner, [, mark]) => mark + inner + mark, style.code ? words : escapeText(words));
  return text.replace(words, () => marked);
}
