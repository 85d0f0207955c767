import { fenced } from "../../core/markdown/fenced.ts";

export type Names = Pick<ReadonlyMap<string, string>, "get">;

const CODE = /(```[^]+?```|`[^`\n]+`)/;
const WRAPPED = /<([^<>|]+)(?:\|([^<>]*))?>/g;
const NAMED_MENTION = /<(?:[@#]|!subteam\^)(\w+)\|@?([^<>]+)>/g;
const LINE_MARK = /[#`~•◦▪]/;
const BULLET = /^( *)[•◦▪] /gm;
const EMPHASIS = /([*~])(?<![^\s(_].)(?=\S)([^*~\n]+)(?<=\S)\1(?=$|[\s.,:;!?)_])/g;
const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };
const SLACK_ADDRESS = /https:\/\/(?:[\w-]+\.){0,3}slack(?:-gov|-files)?\.com\/[^\s<>|"]*/g;
// A token of another kind was put there by a person, and is left for the scanner.
const EXPORT_TOKEN = /(\?|&(?:amp;)?)(?:t=(?!xox[^e])|token=xoxe-)[\w.%-]+(&(?:amp;)?)?/g;

export const joinParts = (parts: string[], separator = "\n\n"): string => parts.filter(Boolean).join(separator);
export const quote = (text: string): string => text && `> ${text.replaceAll("\n", "\n> ")}`;
export const plainTextToMarkdown = (text: string): string => escapeText(decode(text));

/** Blocks mention a group or a channel by its id alone, and the message's text has its name. */
export function withNamesIn(text: string, names: Names): Names {
  if (!text.includes("|")) return names;
  const own = new Map(Array.from(text.matchAll(NAMED_MENTION), ([, id, name]) => [id, name && decode(name)]));
  return { get: (id) => names.get(id) ?? own.get(id) };
}

/** Slack adds a token to the address of each file, which opens every file of the export. */
export function withoutExportTokens(text: string): string {
  if (!text.includes("slack")) return text;
  return text.replace(SLACK_ADDRESS, (address) =>
    address.includes("/files") || address.includes("=xoxe-")
      ? address.replace(EXPORT_TOKEN, (_, before: string, after?: string) => (after ? before : ""))
      : address,
  );
}

/** Slack's own markup as Markdown. */
export function mrkdwnToMarkdown(text: string, names: Names): string {
  if (!text.includes("`")) return prose(text, names);
  return text
    .split(CODE)
    .map((part, index, parts) => {
      if (index % 2 === 0) {
        const start = parts[index - 1]?.startsWith("```") ? part.trimStart() : part;
        return prose(parts[index + 1]?.startsWith("```") ? start.trimEnd() : start, names);
      }
      const code = decode(part.replace(WRAPPED, (_, target: string, label?: string) => label ?? target));
      return part.startsWith("```") ? `\n${fenced(code.slice(3, -3))}\n` : code;
    })
    .join("")
    .trim();
}

export function link(label: string, address: string): string {
  if (!label || !address) return label || address;
  // Slack wraps what looks like an address, even in the middle of a connection string.
  if (address === label || address.replace(/^(?:https?:\/\/|mailto:|tel:)/, "") === label) return label;
  if (!/^(?:https?|mailto|tel):/i.test(address)) return `${label} (${address})`;
  return `[${label.replace(/[[\]]/g, "\\$&")}](${/[\s()]/.test(address) ? `<${address}>` : address})`;
}

/** What a person typed must not turn into a tag, a heading or a fence that swallows later messages. */
export function escapeText(text: string): string {
  return text.replace(/<(?=[a-z/!?])|^#(?=#{0,5} )|^(?:`(?=``)|~(?=~~))/gim, "\\$&");
}

/** A name or a title, on one line. */
export function plainLine(text: string): string {
  return /[\n\r*<`]/.test(text) ? text.replace(/\s+/g, " ").replace(/[*<`]/g, "\\$&") : text;
}

/** Most messages need one step at most, and a search for a character is far quicker than a pattern. */
function prose(text: string, names: Names): string {
  if (LINE_MARK.test(text)) text = text.replace(/^(?:#(?=#{0,5} )|`(?=``)|~(?=~~))/gm, "\\$&").replace(BULLET, "$1- ");
  if (text.includes("*") || text.includes("~")) text = text.replace(EMPHASIS, "$1$1$2$1$1");
  if (text.includes("<")) {
    text = text.replace(WRAPPED, (_, target: string, label?: string) => unwrap(target, label ?? "", names));
  }
  return text.includes("&") ? decode(text.replace(/&lt;(?=[a-z/!?])/gi, "\\<")) : text;
}

function unwrap(target: string, label: string, names: Names): string {
  const [sign, id] = [target.charAt(0), target.slice(1)];
  if (sign === "@" || sign === "#") return sign + plainLine(names.get(id) ?? (label || id));
  if (sign === "!") return label || `@${id.replace(/\^.*/s, "")}`;
  return link(label, target);
}

function decode(text: string): string {
  return text.includes("&") ? text.replace(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity] ?? entity) : text;
}
