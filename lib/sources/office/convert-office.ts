import { type AttachmentPart, Unscannable } from "../../attachments/attachment.ts";
import { packageParts, readRtf } from "../../attachments/office.ts";
import type { Converted, ConvertOptions } from "../files/converted.ts";
import { readStructure } from "./anydoc.ts";
import { HiddenText } from "./hidden-text.ts";
import { documentMarkdown } from "./markdown.ts";
import { Package } from "./package.ts";
import type { Element } from "./xml.ts";
import { hasFloats } from "./word-layout.ts";

type Reader = (
  file: Package,
  part: string,
  root: Element,
  hidden: HiddenText,
  options: ConvertOptions,
) => Promise<string>;

/** By the root element of the main part. */
const READERS: Record<string, () => Promise<Reader>> = {
  "w:document": async () => (await import("./word.ts")).wordMarkdown,
  "p:presentation": async () => (await import("./slides.ts")).slidesMarkdown,
  workbook: async () => (await import("./sheets.ts")).sheetsMarkdown,
  "office:document-content": async () => (await import("./open-document.ts")).openDocumentMarkdown,
};
/** Cached, since importing a module again goes through the loader. */
const loaded = new Map<string, Reader>();

async function converted(
  text: string,
  hidden: HiddenText,
  parts: Iterable<AttachmentPart> | AsyncIterable<AttachmentPart>,
): Promise<Converted> {
  const result: Converted = { text: text && `${text}\n`, hidden: hidden.fields, unseen: [], mayHoldImages: false };
  for await (const part of parts) {
    if (part.kind === "text") result.unseen.push({ at: part.place, text: part.text });
    else result.mayHoldImages = true;
  }
  return result;
}

/** A Word, PowerPoint, Excel, OpenDocument or RTF file, whichever its bytes say that it is. */
export async function convertOffice(bytes: Uint8Array, options: ConvertOptions = {}): Promise<Converted> {
  const rtf = await readRtf(bytes);
  if (rtf) {
    const structure = readStructure("rtf", await rtf.visible());
    return converted(documentMarkdown(structure, rtf.hidden), rtf.hidden, rtf.parts);
  }
  const file = await Package.open(bytes);
  const part = file.mainPart ?? "";
  const stories = file.allRelated(part, /^(?:header|footer|footnotes|endnotes)$/).map(([, name]) => name);
  file.isLaidOut = [part, ...stories].some((name) => hasFloats(file.peek(name)));
  const root = file.xml(part, undefined, file.isLaidOut);
  const read = loaded.get(root.name) ?? (Object.hasOwn(READERS, root.name) ? await READERS[root.name]?.() : undefined);
  if (!read) throw new Unscannable("unsupported");
  loaded.set(root.name, read);
  const hidden = new HiddenText();
  return converted(await read(file, part, root, hidden, options), hidden, packageParts(file));
}
