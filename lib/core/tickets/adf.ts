import { type JsonObject, objectIn, objectsIn } from "../document.ts";
import { daysOf } from "../documents/fields.ts";
import { notRead } from "../documents/not-read.ts";
import { fenced } from "../markdown/fenced.ts";
import { textIn } from "./json.ts";
import { quoted, tableRows } from "./markdown.ts";

/** Called for each person whom a text mentions. Returns the name to write. */
export type Mention = (id: string | undefined, name?: string) => string;

/** Atlassian Document Format as Markdown. Bold and italics are dropped, since their signs could split a value. */
export function adfToMarkdown(document: JsonObject, mention: Mention): string {
  const each = (node: JsonObject): string[] => objectsIn(node.content).map(render);
  const inline = (node: JsonObject): string => each(node).join("");
  const blocks = (node: JsonObject, separator = "\n\n"): string => each(node).filter(Boolean).join(separator);
  const item = (label: string, text: string): string => label + text.replaceAll("\n", `\n${" ".repeat(label.length)}`);

  function render(node: JsonObject): string {
    const attrs = objectIn(node.attrs);
    switch (node.type) {
      case "text":
        return withMarks(node);
      case "hardBreak":
        return "\n";
      case "rule":
        return "---";
      case "paragraph":
      case "caption":
        return inline(node);
      case "heading":
        return `${"#".repeat(Math.min(Math.max(Number(attrs.level) || 1, 1), 6))} ${inline(node)}`;
      case "codeBlock":
        return fenced(inline(node), textIn(attrs.language));
      case "blockquote":
      case "panel":
        return quoted(blocks(node));
      case "bulletList":
      case "decisionList":
        return each(node)
          .map((text) => item("- ", text))
          .join("\n");
      case "orderedList":
        return each(node)
          .map((text, index) => item(`${Number(attrs.order ?? 1) + index}. `, text))
          .join("\n");
      case "listItem":
      case "taskList":
        return blocks(node, "\n");
      case "taskItem":
      case "blockTaskItem":
        return item(attrs.state === "DONE" ? "- [x] " : "- [ ] ", inline(node));
      case "decisionItem":
        return inline(node);
      case "table":
        return tableRows(objectsIn(node.content).map(each));
      case "expand":
      case "nestedExpand":
        return [textIn(attrs.title), blocks(node)].filter(Boolean).join("\n\n");
      case "mention":
        return mention(textIn(attrs.id), textIn(attrs.text)?.replace(/^@/, ""));
      case "emoji":
      case "status":
        return textIn(attrs.text) ?? textIn(attrs.shortName) ?? "";
      case "date":
        return daysOf(Number(attrs.timestamp))[0] ?? "";
      case "inlineCard":
      case "blockCard":
      case "embedCard":
        return textIn(attrs.url) ?? textIn(objectIn(attrs.data).url) ?? notRead("an embedded object");
      case "media":
      case "mediaInline":
        return notRead("an attached file");
      case "placeholder":
        return "";
      default:
        return "content" in node ? blocks(node) : notRead("an embedded object");
    }
  }

  return render({ content: [], ...document });
}

function withMarks({ text, marks }: JsonObject): string {
  const plain = typeof text === "string" ? text : "";
  const find = (type: string): JsonObject | undefined => objectsIn(marks).find((mark) => mark.type === type);
  let marked = find("code") && !plain.includes("`") ? `\`${plain}\`` : plain;
  if (find("strike")) marked = `~~${marked}~~`;
  if (objectIn(find("subsup")?.attrs).type === "sup") marked = `^${marked}`;
  const address = textIn(objectIn(find("link")?.attrs).href);
  return address && address.replace(/^mailto:/, "") !== plain ? `[${marked}](${address})` : marked;
}
