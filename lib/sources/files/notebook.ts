import { stripVTControlCharacters } from "node:util";
import { dataUris } from "../../core/attachments/data-uris.ts";
import { withoutDataUris } from "../../core/attachments/embedded-files.ts";
import { isObject, type JsonObject } from "../../core/document.ts";
import { valueAt } from "../../core/documents/metadata-fields.ts";
import { notRead } from "../../core/documents/not-read.ts";
import type { Field } from "../../core/secrets/types.ts";
import { htmlToMarkdown } from "../html/html-to-markdown.ts";
import type { Converted } from "./converted.ts";
import { wholeFile, withoutFrontMatter } from "./markup-source.ts";
import { type Cell, parseNotebook } from "./notebook-format.ts";
import { fencedUnlessBlank, outputsToMarkdown } from "./notebook-outputs.ts";
import { visibilityOf } from "./notebook-visibility.ts";
import { convertRst } from "./rst.ts";

const BASE64_TYPE = /^(?:image\/(?!svg)|application\/pdf$)/;
/** A JSON string, what stands before it if it is a key's value, and the comma after it. */
const JSON_STRING = /(: *)?("[^"\\]*(?:\\.[^"\\]*)*")(,)?/g;
const FRONT_MATTER = /^\s*---[ \t]*\r?\n\s*(?:#.*\n\s*)*[\w-]+:/;
const INLINE_PICTURE = /!\[([^\]\n]*)\]\((?:attachment:|attachment-dropped)[^)\n]*\)/g;
/** The other objects in a notebook's metadata are the state of its tools. */
const NESTED_MARKS = new Set(["build", "params", "search"]);

/** `images` are the pictures of all its cells, hidden or not, to be scanned as attachments. */
export function convertNotebook(source: string): Converted & { images: Uint8Array[] } {
  const { cells, metadata } = parseNotebook(source);
  const front = takeFrontMatter(cells);
  const page = { ...metadata, ...front };
  const named = valueAt(metadata, "language_info.name") ?? valueAt(metadata, "kernelspec.language");
  const language = typeof named === "string" ? named : "";
  const hidden: Field[] = [];
  const shown: string[] = [];

  cells.forEach((cell, index) => {
    const hide = (part: string, text: string): void => {
      if (text.trim()) hidden.push({ at: `${part} of cell ${index + 1}`, text: withoutPictures(text) });
    };
    const visibility = visibilityOf(cell, page);
    if (visibility.hidesInput) hide("hidden input", cell.source);
    else shown.push(cell.cell_type === "code" ? fencedUnlessBlank(cell.source, language) : proseOf(cell, hide));
    shown.push(outputsToMarkdown(cell.outputs.filter((output) => !visibility.hidesOutput(output))));
    hide("hidden output", outputsToMarkdown(cell.outputs.filter((output) => visibility.hidesOutput(output))));
  });

  const pictures = new Set(cells.flatMap(picturesOf).map((base64) => base64.replace(/\s/g, "")));
  const own = Object.entries(metadata).filter(([name, value]) => !isObject(value) || NESTED_MARKS.has(name));
  return {
    text: `${withoutPictures(shown.flatMap((part) => part.trim() || []).join("\n\n"))}\n`,
    isMarkdown: true,
    fields: { ...Object.fromEntries(own), ...front },
    hidden,
    unseen: [wholeFile(readableSource(source))],
    images: [...pictures].filter(Boolean).map((base64) => Buffer.from(base64, "base64")),
  };
}

/** Takes out the front matter, which Quarto and nbdev keep in a raw or Markdown cell, nearly always the first. */
function takeFrontMatter(cells: Cell[]): JsonObject {
  const cell = cells.find(({ cell_type: type, source }, at) => {
    return (type === "raw" || (type === "markdown" && at === 0)) && FRONT_MATTER.test(source);
  });
  if (!cell) return {};
  const { fields, lines } = withoutFrontMatter(cell.source);
  cell.source = lines.join("\n");
  return fields;
}

/** A raw cell may name the markup that it is in. */
function proseOf({ cell_type: type, source, metadata }: Cell, hide: (part: string, text: string) => void): string {
  const format = type === "raw" ? (metadata.raw_mimetype ?? metadata.format) : undefined;
  if (format === "text/html") return htmlToMarkdown(source);
  if (format !== "text/restructuredtext" && format !== "text/x-rst") return source;
  const { text, hidden = [] } = convertRst(source);
  hide("hidden text", hidden.map((passage) => passage.text).join("\n"));
  return text;
}

function withoutPictures(text: string): string {
  return withoutDataUris(text).replace(INLINE_PICTURE, (_, label: string) => `${label} ${notRead("a picture")}`.trim());
}

function picturesOf({ source, outputs, attachments }: Cell): string[] {
  const bundles = [...outputs.map(({ data }) => data), ...Object.values(attachments ?? {})];
  const contents: [string, string][] = [["", source], ...bundles.flatMap((bundle) => Object.entries(bundle))];
  return [...contents, ...outputs.map(({ text }) => ["", text] as const)].flatMap(([type, content]) =>
    BASE64_TYPE.test(type) ? content : dataUris(content).map(({ base64 }) => base64),
  );
}

/** The file line for line, with JSON's escapes undone, and without its pictures, whose base64 can look like any key. */
function readableSource(source: string): string {
  let key = "";
  return source.replace(JSON_STRING, (whole, colon: string = "", literal: string, comma: string = "", at: number) => {
    const text = JSON.parse(literal) as string;
    if (/^\s*:/.test(source.slice(at + whole.length, at + whole.length + 8))) {
      key = text;
      return whole;
    }
    const kept = BASE64_TYPE.test(key) ? "" : stripVTControlCharacters(withoutDataUris(text)).replace(/[\r\n]/g, " ");
    return colon ? `${colon}"${kept}"${comma}` : `${kept} `;
  });
}
