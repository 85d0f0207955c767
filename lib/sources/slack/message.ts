import { isObject, type Json, type JsonObject, objectIn, objectsIn } from "../../core/document.ts";
import { InputError } from "../../core/errors.ts";
import { notRead } from "../../core/documents/not-read.ts";
import { fenced } from "../../core/markdown/fenced.ts";
import { blocksToMarkdown } from "./blocks.ts";
import { stringIn, timeIn } from "./export-json.ts";
import {
  joinParts,
  link,
  mrkdwnToMarkdown,
  type Names,
  plainLine,
  quote,
  withNamesIn,
  withoutExportTokens,
} from "./mrkdwn.ts";

const MAX_MESSAGE_NESTING = 64;
/** Searching a longer message for each of its pieces would take quadratic time, so they are all scanned. */
const MAX_SEARCHED_LENGTH = 8192;

/** The fields that Slack itself fills in, and that no person or app can write to. */
const SLACKS_OWN = new Set([
  ...["type", "subtype", "ts", "thread_ts", "latest_reply", "last_read", "client_msg_id", "block_id", "edited"],
  ...["user", "user_id", "channel_id", "parent_user_id", "bot_id", "app_id", "team", "user_team", "source_team"],
  ...["user_profile", "bot_profile", "replies", "reply_users", "reactions", "permalink_public", "preview_highlight"],
  ...["thumb_tiny"],
]);

export interface MessageContent {
  markdown: string;
  /** Every other piece of text in the message, a line each. */
  dropped: string;
}

export function contentOf(message: JsonObject, names: Names, file: string, isShown: boolean): MessageContent {
  const strings: string[] = [];
  // Strings are collected first, since it also bounds the depth to which blocks are rendered.
  collect(message, strings, 0, file);
  const markdown = isShown ? withoutExportTokens(render(message, names)) : "";
  const text = stringIn(message.text);
  // Converting changes no value in the text, unless it has to escape a tag.
  const converted = isShown && !message.blocks && !text.includes("&lt;") ? text : "";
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

/** Slack shows a message's blocks, and its text only if it has none. */
function bodyOf(blocks: Json | undefined, text: string, names: Names): string {
  return (Array.isArray(blocks) && blocksToMarkdown(blocks, withNamesIn(text, names))) || mrkdwnToMarkdown(text, names);
}

function render(message: JsonObject, names: Names): string {
  const body = bodyOf(message.blocks, stringIn(message.text), names);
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
  // A message that was shared into another brings its own blocks.
  const shared = objectsIn(attachment.message_blocks).flatMap(({ message }) => objectsIn(objectIn(message).blocks));
  const head = [
    joinParts(
      [attachment.service_name, attachment.author_name, attachment.author_subname]
        .filter((name, index, all) => all.indexOf(name) === index)
        .map(convert),
      " · ",
    ),
    link(convert(attachment.title), stringIn(attachment.title_link)),
    bodyOf(shared, stringIn(attachment.text), names),
    ...objectsIn(attachment.fields).map(({ title, value }) =>
      joinParts([convert(title), typeof value === "number" ? String(value) : convert(value)], ": "),
    ),
  ];
  const card = joinParts([
    joinParts(head, "\n"),
    blocksToMarkdown(attachment.blocks, names),
    blocksToMarkdown([{ type: "actions", elements: objectsIn(attachment.actions) }], names),
    ...filesOf(attachment).map(renderFile),
  ]);
  const footer = joinParts([convert(attachment.footer), timeIn(attachment.ts)], " · ");
  const pretext = convert(attachment.pretext);
  // What is neither text nor blocks, such as a picture, is described by its fallback.
  const shown = card || (convert(attachment.fallback) === pretext ? "" : convert(attachment.fallback));
  return joinParts([pretext, quote(joinParts([shown, footer]))], "\n");
}

/** The export holds no files, only their names and the first lines of a snippet. */
function renderFile(file: JsonObject): string {
  const name = plainLine(stringIn(file.title) || stringIn(file.name));
  const preview = stringIn(file.plain_text) || stringIn(file.preview);
  const isCut = preview && !file.plain_text && (file.preview_is_truncated || Number(file.lines_more) > 0);
  const lines = [preview && fenced(preview), isCut ? notRead("the rest of a file in Slack") : ""];
  return name && joinParts([`File: ${link(name, stringIn(file.permalink))}`, ...lines], "\n");
}
