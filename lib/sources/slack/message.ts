import { isObject, type Json, type JsonObject } from "../../core/document.ts";
import { InputError } from "../../core/errors.ts";
import { blocksToMarkdown, joinParts, quote } from "./blocks.ts";
import { objectsIn, stringIn } from "./export-json.ts";
import { codeBlock, link, mrkdwnToMarkdown, type Names, plainLine, withoutExportTokens } from "./mrkdwn.ts";

const MAX_MESSAGE_NESTING = 64;
/** Searching a longer message for each of its pieces would take quadratic time, so they are all scanned. */
const MAX_SEARCHED_LENGTH = 8192;

/** What Slack itself fills in, and no person or app can write into. */
const SLACKS_OWN = new Set([
  ...["type", "subtype", "ts", "thread_ts", "latest_reply", "last_read", "client_msg_id", "block_id", "edited"],
  ...["user", "user_id", "channel_id", "parent_user_id", "bot_id", "app_id", "team", "user_team", "source_team"],
  ...["user_profile", "bot_profile", "replies", "reply_users", "reactions", "permalink_public", "preview_highlight"],
  ...["thumb_tiny"],
]);

export interface Content {
  markdown: string;
  /** Every other piece of text in the message, a line each. */
  dropped: string;
}

export function contentOf(message: JsonObject, names: Names, file: string, isShown: boolean): Content {
  const strings: string[] = [];
  // This comes first, since it also bounds the depth to which blocks are rendered.
  collect(message, strings, 0, file);
  const markdown = isShown ? withoutExportTokens(render(message, names)) : "";
  const text = stringIn(message.text);
  // Converting changes no value in the text, unless it has to escape a tag.
  const converted = isShown && !hasLayout(message) && !text.includes("&lt;") ? text : "";
  const isShort = converted.length + markdown.length <= MAX_SEARCHED_LENGTH;
  const dropped = strings.filter(
    (piece) => piece !== converted && !(isShort && (converted.includes(piece) || markdown.includes(piece))),
  );
  if (dropped.length === 0) return { markdown, dropped: "" };
  return { markdown, dropped: withoutExportTokens(dropped.join("\n")) };
}

function collect(value: Json | undefined, strings: string[], depth: number, file: string): void {
  if (typeof value === "string") return void strings.push(value);
  if (depth > MAX_MESSAGE_NESTING) {
    throw new InputError({ file }, `has a message nested deeper than the limit of ${MAX_MESSAGE_NESTING} levels`);
  }
  if (Array.isArray(value)) for (const item of value) collect(item, strings, depth + 1, file);
  else if (isObject(value)) {
    for (const key in value) if (!SLACKS_OWN.has(key)) collect(value[key], strings, depth + 1, file);
  }
}

/** A person's `rich_text` repeats the text. With an app's blocks, the text is only what a notification says. */
function hasLayout({ text, blocks }: JsonObject): boolean {
  return Array.isArray(blocks) && blocks.some((block) => !text || !isObject(block) || block.type !== "rich_text");
}

function render(message: JsonObject, names: Names): string {
  const body =
    (hasLayout(message) && blocksToMarkdown(message.blocks, names)) || mrkdwnToMarkdown(stringIn(message.text), names);
  if (!message.attachments && !message.files && !message.file) return body;
  return joinParts([
    body,
    ...objectsIn(message.attachments).map((attachment) => renderAttachment(attachment, names)),
    ...filesOf(message).map(renderFile),
  ]);
}

export function filesOf({ files, file, subtype }: JsonObject): JsonObject[] {
  return subtype === "file_share" && !files && isObject(file) ? [file] : objectsIn(files);
}

function renderAttachment(attachment: JsonObject, names: Names): string {
  const convert = (value: Json | undefined): string => mrkdwnToMarkdown(stringIn(value), names);
  const card = joinParts(
    [
      convert(attachment.author_name),
      link(convert(attachment.title), stringIn(attachment.title_link)),
      convert(attachment.text),
      ...objectsIn(attachment.fields).map(({ title, value }) => joinParts([convert(title), convert(value)], ": ")),
      blocksToMarkdown(attachment.blocks, names),
      convert(attachment.footer),
    ],
    "\n",
  );
  return joinParts([convert(attachment.pretext), quote(card)], "\n") || quote(convert(attachment.fallback));
}

/** The export holds no files, only their names and the first lines of a snippet. */
function renderFile(file: JsonObject): string {
  const name = plainLine(stringIn(file.title) || stringIn(file.name));
  const preview = stringIn(file.plain_text) || stringIn(file.preview);
  return name && joinParts([`File: ${link(name, stringIn(file.permalink))}`, preview && codeBlock(preview)], "\n");
}
