import { unzipSync } from "fflate";
import { SaxesParser } from "saxes";
import { decodeText } from "../sources/read-text.ts";
import { type Part, Unscannable } from "./attachment.ts";
import { MAX_UNPACKED_BYTES } from "./limits.ts";

const BODY = /^word\/document\d*\.xml$/;
const NAMED_PART = /^word\/(comments|footnotes|endnotes|header|footer)\d*\.xml$/;
const PROPERTIES = /^(?:docProps\/\w+|customXml\/item\d+)\.xml$/;
const XML = /\.(?:xml|rels)$/;
const NO_CONTENT = /^word\/(?:theme\/|fonts\/|styles|fontTable|numbering|settings|webSettings)|\/$/;
/** With tracked deletions and field codes, which a reader of the file can bring up. */
const TEXT_ELEMENTS = new Set(["t", "delText", "instrText", "v"]);
const ENDINGS: Record<string, string> = { p: "\n", br: "\n", cr: "\n", tab: "\t", noBreakHyphen: "-", v: "\n" };

const localName = (name: string): string => name.slice(name.indexOf(":") + 1);

/** A line for each paragraph, and for each table row as in Markdown. Links and alt texts follow on lines of their own. */
function xmlText(xml: string): string {
  const parser = new SaxesParser();
  const pieces: string[] = [];
  const links: string[] = [];
  let isText = false;
  let isDeleted = false;
  let cellDepth = 0;
  parser.on("opentag", ({ name, attributes }) => {
    const element = localName(name);
    isText = TEXT_ELEMENTS.has(element);
    // Run together with the words around it, a deleted secret would lose the boundaries that it is found by.
    if (isText && isDeleted !== (element === "delText")) {
      isDeleted = !isDeleted;
      pieces.push(" ");
    }
    if (element === "tr") pieces.push("| ");
    if (element === "tc") cellDepth++;
    if (element === "txbxContent") pieces.push("\n");
    if (attributes.descr) links.push(`\n${attributes.descr}`);
    if (element === "fldSimple") links.push(`\n${attributes["w:instr"]}`);
    if (attributes.TargetMode === "External") links.push(`\n${attributes.Target}`);
  });
  parser.on("text", (text) => isText && pieces.push(text));
  parser.on("closetag", ({ name }) => {
    const element = localName(name);
    const ending = ENDINGS[element];
    isText = false;
    if (element === "tc") cellDepth--;
    if (element === "tc" || element === "tr") pieces.push(element === "tc" ? "| " : "\n");
    else if (typeof ending === "string") pieces.push(cellDepth > 0 && ending === "\n" ? " " : ending);
  });
  parser.write(xml).close();
  return pieces.join("") + links.join("");
}

/** A line for each property, as `name: value`. */
function propertiesText(xml: string): string {
  const parser = new SaxesParser();
  const lines: string[] = [];
  let property = "";
  parser.on("opentag", ({ name, attributes }) => {
    if (!name.startsWith("vt:")) property = attributes.name ?? localName(name);
  });
  parser.on("text", (text) => text.trim() && lines.push(`${property}: ${text}`));
  parser.write(xml).close();
  return lines.join("\n");
}

function unpack(bytes: Uint8Array): [name: string, content: Uint8Array][] {
  let unpacked = 0;
  const entries = unzipSync(bytes, {
    filter({ name, size, originalSize }) {
      unpacked += Math.max(size, originalSize);
      if (unpacked > MAX_UNPACKED_BYTES) {
        throw new Unscannable("over_limit", `unpacks to more than the limit of ${MAX_UNPACKED_BYTES / 2 ** 20} MB`);
      }
      return PROPERTIES.test(name) || (name.startsWith("word/") && !NO_CONTENT.test(name));
    },
  });
  return Object.entries(entries);
}

/** The body with its text boxes, comments, footnotes, headers and every other part with text, and then the images. */
export function* docxParts(bytes: Uint8Array): Generator<Part> {
  const entries = unpack(bytes);
  if (!entries.some(([name]) => BODY.test(name))) throw new Unscannable("unsupported");
  for (const [name, content] of entries.filter(([name]) => XML.test(name))) {
    if (PROPERTIES.test(name)) {
      yield { kind: "text", place: "properties", text: propertiesText(decodeText(content, "properties")) };
      continue;
    }
    const place = BODY.test(name) ? "body" : (NAMED_PART.exec(name)?.[1] ?? "other parts");
    yield { kind: "text", place, text: xmlText(decodeText(content, place)) };
  }
  let images = 0;
  for (const [name, image] of entries) {
    if (name.startsWith("word/media/")) yield { kind: "image", place: `image ${++images}`, image };
    else if (name.startsWith("word/embeddings/")) yield { kind: "opaque", place: "embedded file" };
  }
}
