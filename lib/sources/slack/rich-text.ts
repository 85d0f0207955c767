import { type Json, type JsonObject, objectIn, objectsIn } from "../../core/document.ts";
import { notRead } from "../../core/documents/not-read.ts";
import { fenced } from "../../core/markdown/fenced.ts";
import { stringIn, timeIn } from "./export-json.ts";
import { escapeText, link, type Names, plainLine, quote } from "./mrkdwn.ts";

/** The innermost first. */
const STYLES = { code: "`", bold: "**", italic: "_" };
const MAX_LIST_INDENT = 8;

/** A `rich_text` block as Markdown. Slack splits a nested list into one list for each run of items. */
export function richTextToMarkdown(block: JsonObject, names: Names): string {
  let [markdown, wasList] = ["", false];
  for (const part of objectsIn(block.elements)) {
    const isList = part.type === "rich_text_list";
    const text = renderPart(part, names).trimEnd();
    if (text) markdown += (markdown && (isList && wasList ? "\n" : "\n\n")) + text;
    wasList = isList;
  }
  return markdown;
}

function renderPart(part: JsonObject, names: Names): string {
  switch (part.type) {
    case "rich_text_section":
      return renderLine(part.elements, names);
    case "rich_text_quote":
      return quote(renderLine(part.elements, names).trimEnd());
    case "rich_text_preformatted": {
      const pieces = objectsIn(part.elements).map(
        (one) => stringIn(one.text) || stringIn(one.url) || words(one, names),
      );
      return fenced(pieces.join(""));
    }
    case "rich_text_list": {
      const indent = "   ".repeat(Math.max(0, Math.min(Number(part.indent) || 0, MAX_LIST_INDENT)));
      // `offset` counts the items that came before an interruption.
      const first = (Number(part.offset) || 0) + 1;
      const items = objectsIn(part.elements).map((item, index) => {
        const bullet = `${indent}${part.style === "ordered" ? `${first + index}.` : "-"} `;
        const lines = renderPart(item, names).trimEnd();
        return bullet + lines.replaceAll("\n", `\n${" ".repeat(bullet.length)}`);
      });
      return items.join("\n");
    }
    default:
      return renderLine([part], names);
  }
}

/** Neighbours that are struck share one pair of marks, since `~~a~~~~b~~` is not Markdown. */
function renderLine(elements: Json | undefined, names: Names): string {
  let [line, struck] = ["", ""];
  for (const element of objectsIn(elements)) {
    const style = objectIn(element.style);
    let text = style.code && element.type === "text" ? stringIn(element.text) : words(element, names);
    for (const [name, mark] of Object.entries(STYLES)) if (style[name]) text = marked(text, mark);
    if (style.strike) struck += text;
    else [line, struck] = [line + marked(struck, "~~") + text, ""];
  }
  return line + marked(struck, "~~");
}

const marked = (text: string, mark: string): string => text && text.replace(/\S(?:.*\S)?/g, `${mark}$&${mark}`);

function words(element: JsonObject, names: Names): string {
  const named = (sign: string, id: Json | undefined): string =>
    sign + plainLine(names.get(stringIn(id)) ?? stringIn(id));
  switch (element.type) {
    case "text":
      return escapeText(stringIn(element.text));
    case "user":
    case "canvas_user_mention":
      return named("@", element.user_id);
    case "usergroup":
      return named("@", element.usergroup_id);
    case "team":
      return named("@", element.team_id);
    case "channel":
      return named("#", element.channel_id);
    case "broadcast":
      return named("@", element.range);
    case "emoji":
      return `:${plainLine(stringIn(element.name))}:`;
    case "color":
      return escapeText(stringIn(element.value));
    case "date":
      return link(escapeText(stringIn(element.fallback)) || timeIn(element.timestamp), stringIn(element.url));
    default:
      // Links, and mentions of messages, canvases, workflows and the like.
      return (
        link(escapeText(stringIn(element.text) || stringIn(element.label)), stringIn(element.url)) ||
        notRead("part of a Slack message")
      );
  }
}
