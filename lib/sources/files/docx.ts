import { selectAll } from "hast-util-select";
import mammoth from "mammoth";
import { Unscannable } from "../../attachments/attachment.ts";
import { docxParts } from "../../attachments/docx.ts";
import { htmlToMarkdown, parseHtml } from "../html/html-to-markdown.ts";
import type { Converted } from "./converted.ts";

/** Word puts an encrypted document into the container of its old format. */
const COMPOUND_FILE = Buffer.from("d0cf11e0", "hex");
const CODE_STYLES = ["Code", "Source Code", "Code Block", "HTML Preformatted", "Preformatted Text"];
const STYLES = [
  "p[style-name='Title'] => h1:fresh",
  ...CODE_STYLES.map((name) => `p[style-name='${name}'] => pre > code:separator('\\n')`),
  ...["Verbatim Char", "HTML Code"].map((name) => `r[style-name='${name}'] => code`),
  ...["Quote", "Intense Quote"].map((name) => `p[style-name='${name}'] => blockquote > p:fresh`),
];
/** Mammoth links each note and its mark to each other, by anchors that Markdown does not keep. */
const NOTE_MARK = /<a href="#(?:foot|end)note-\d+"[^>]*>(\[\d+\])<\/a>/g;
const NOTE_RETURN_OR_IMAGE = /<a href="#(?:foot|end)note-ref-\d+">↑<\/a>|<img [^>]*>/g;

export async function convertDocx(bytes: Buffer): Promise<Converted> {
  if (bytes.subarray(0, 4).equals(COMPOUND_FILE)) {
    throw new Unscannable("unsupported", "is encrypted, or in Word's old format; save it as .docx without a password");
  }
  // First, since this is what limits how far the file may expand.
  const parts = [...docxParts(bytes)];
  const { value } = await mammoth.convertToHtml(
    { buffer: bytes },
    {
      styleMap: STYLES,
      includeEmbeddedStyleMap: false,
      convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: "" })),
    },
  );
  const page = parseHtml(value.replace(NOTE_MARK, "$1").replace(NOTE_RETURN_OR_IMAGE, ""));
  // Few authors mark a table's header row, and a Markdown table must have one.
  for (const cell of selectAll("table > tbody:first-child > tr:first-child > td", page)) cell.tagName = "th";
  return {
    text: htmlToMarkdown(page),
    unseen: parts.flatMap((part) => (part.kind === "text" ? [{ at: part.place, text: part.text }] : [])),
    mayHoldImages: parts.some(({ kind }) => kind !== "text"),
  };
}
