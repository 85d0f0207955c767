import { notRead } from "../documents/not-read.ts";
import { fenced } from "../markdown/fenced.ts";
import type { Mention } from "./adf.ts";

/** A block that is never closed runs to the end, as in Jira. */
const CODE = /(?<!\{)\{(code|noformat)(?::([^{}\n]{0,200}))?\}([^]*?)(?:\{\1\}|$)/g;
const STYLE = /\{(?:color|quote|anchor)(?::[^{}\n]{0,200})?\}/g;
const PANEL = /\{panel(?::([^{}\n]{0,200}))?\}/g;
const INLINE = new RegExp(
  [
    String.raw`\{\{(?<code>[^{}\n]{1,500})\}\}`,
    String.raw`\[~(?:accountid:)?(?<account>[^[\]\n]{1,200})\]`,
    String.raw`\[(?:(?<label>[^[\]|\n]{0,500})\|)?(?<address>(?:https?://|mailto:)[^[\]|\s]{1,2000})(?:\|[\w -]{0,100})?\]`,
    String.raw`(?<file>\[\^[^[\]\n]{1,200}\]|(?<!\S)![^!\s][^!|\n]{0,200}\.(?:png|jpe?g|gif|svg|webp)(?:\|[^!\n]{0,200})?!)`,
  ].join("|"),
  "gi",
);

/**
 * Jira's wiki markup as Markdown. Signs of emphasis stay as they are: converters that rewrite them also rewrite
 * `snake_case` and `+44`, which hides secrets and phone numbers from the scanners.
 */
export function wikiToMarkdown(markup: string, mention: Mention): string {
  const text = markup.replace(/\r\n?/g, "\n");
  const parts: string[] = [];
  let position = 0;
  for (const { 0: whole, 2: language, 3: code = "", index } of text.matchAll(CODE)) {
    parts.push(prose(text.slice(position, index), mention), fenced(code, language?.split("|")[0]));
    position = index + whole.length;
  }
  return [...parts, prose(text.slice(position), mention)].filter(Boolean).join("\n\n");
}

function prose(text: string, mention: Mention): string {
  return text
    .replace(STYLE, (tag) => (tag === "{quote}" ? "\n" : ""))
    .replace(PANEL, (_, settings = "") => `\n${/title=([^|]*)/.exec(settings as string)?.[1] ?? ""}\n`)
    .replace(INLINE, (...match) => {
      const { code, account, label, address } = match.at(-1) as Record<string, string | undefined>;
      if (code) return `\`${code}\``;
      if (account) return mention(account);
      if (!address) return notRead("an attached file");
      const bare = address.replace(/^mailto:/, "");
      return label && label !== bare ? `[${label}](${address})` : bare;
    })
    .split("\n")
    .map(line)
    .join("\n")
    .trim();
}

function line(text: string): string {
  if (text.startsWith("||")) {
    const cells = text.split("||").filter((cell) => cell.trim());
    return `| ${cells.join(" | ")} |\n|${" --- |".repeat(cells.length)}`;
  }
  return text
    .replace(
      /^ ?([*#]{1,8}) /,
      (_, marks: string) => "   ".repeat(marks.length - 1) + (marks.endsWith("#") ? "1. " : "- "),
    )
    .replace(/^h([1-6])\. /, (_, level: string) => `${"#".repeat(Number(level))} `)
    .replace(/^bq\. /, "> ");
}
