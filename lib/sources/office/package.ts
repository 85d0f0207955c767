import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { unescape } from "node:querystring";
import { crc32, inflateRawSync } from "node:zlib";
import { type Entry, fromBufferPromise } from "yauzl";
import { Unscannable } from "../../attachments/attachment.ts";
import { MAX_UNPACKED_BYTES } from "../../attachments/limits.ts";
import { decodeText } from "../read-text.ts";
import { PartText, type SharedStrings } from "./part-text.ts";
import { type Element, elementsOf, parseXml } from "./xml.ts";

const COMPOUND_FILE = "d0cf11e0";
/** As bytes: Node 20 never returns from a search for a UTF-16 string in a buffer that starts at an odd address. */
const ENCRYPTED_STREAM = Buffer.from("EncryptedPackage", "utf16le");
const END_RECORD = Buffer.from("504b0506", "hex");
const END_RECORD_LENGTH = 22;
const STORED = 0;
const USUAL_MAIN_PARTS = ["word/document.xml", "ppt/presentation.xml", "xl/workbook.xml"];

export interface Relationship {
  /** The last word of the relationship's type, such as `slide`. */
  type: string;
  /** A part's name, or else an address outside the file. */
  target: string;
  isExternal: boolean;
}

const encrypted = (): Unscannable => new Unscannable("unreadable", "is encrypted; save it without a password");

/** A download may add blank bytes after a ZIP's end record. Anything else there would go unscanned, so it is damage. */
function withoutPadding(zip: Buffer): Buffer {
  const record = zip.lastIndexOf(END_RECORD, -END_RECORD_LENGTH);
  if (record < 0) return zip;
  const end = record + END_RECORD_LENGTH + zip.readUInt16LE(record + END_RECORD_LENGTH - 2);
  return zip.subarray(end).every((byte) => byte <= 0x20) ? zip.subarray(0, end) : zip;
}

export const relationshipsPart = (part: string): string => part.replace(/[^/]*$/, "_rels/$&.rels");

/** The ZIP of an Office or OpenDocument file. Names are in lower case, as Office ignores their case. */
export class Package {
  private readonly parsed = new Map<string, PartText>();
  private readonly peeked = new Map<string | undefined, string>();
  /** Set if the main part is parsed with Word's layout elements. */
  isLaidOut = false;
  private readonly relationshipsByPart = new Map<string, Map<string, Relationship>>();

  private constructor(
    private readonly entries: Map<string, [Entry, Buffer]>,
    /** A file and the files embedded in it share one limit. */
    readonly budget: { bytes: number },
  ) {}

  static async open(file: Uint8Array, budget = { bytes: MAX_UNPACKED_BYTES }): Promise<Package> {
    const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
    if (bytes.toString("hex", 0, 4) === COMPOUND_FILE) {
      // Office puts an encrypted file into the container of its old formats.
      if (bytes.includes(ENCRYPTED_STREAM)) throw encrypted();
      const problem = "is encrypted, or in Office's old format; save it as .docx, .pptx or .xlsx without a password";
      throw new Unscannable("unsupported", problem);
    }
    const zip = await fromBufferPromise(withoutPadding(bytes), { decodeStrings: false });
    const entries = new Map<string, [Entry, Buffer]>();
    for await (const entry of zip.eachEntry()) {
      if ((budget.bytes -= Math.max(entry.uncompressedSize, entry.compressedSize)) < 0) {
        throw new Unscannable("over_limit", `unpacks to more than the limit of ${MAX_UNPACKED_BYTES / 2 ** 20} MB`);
      }
      if (entry.isEncrypted()) throw encrypted();
      const name = entry.fileNameRaw.toString().replaceAll("\\", "/").replace(/^\//, "").toLowerCase();
      if (name.endsWith("/")) continue;
      // Of two entries with the same name, one would go unscanned.
      if (entries.has(name)) throw new Unscannable("unreadable");
      const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
      entries.set(name, [entry, bytes.subarray(fileDataStart, fileDataStart + entry.compressedSize)]);
    }
    const opened = new Package(entries, budget);
    const manifest = "meta-inf/manifest.xml";
    if (opened.has(manifest) && /<[\w.-]+:encryption-data\s/.test(opened.withoutComments(manifest))) throw encrypted();
    return opened;
  }

  get names(): string[] {
    return [...this.entries.keys()];
  }

  /** `content.xml` in OpenDocument. Undefined for a ZIP that is no document. */
  get mainPart(): string | undefined {
    const isOpenDocument = this.has("mimetype") || this.has("meta-inf/manifest.xml");
    const candidates = [this.related("", "officeDocument"), ...USUAL_MAIN_PARTS, isOpenDocument ? "content.xml" : ""];
    return candidates.find((name) => name && this.has(name));
  }

  has(name: string): boolean {
    return this.entries.has(name);
  }

  isEmpty(name: string): boolean {
    return !this.entries.get(name)?.[0].uncompressedSize && this.bytes(name).length === 0;
  }

  /** A file that lacks a part that it names is damaged. */
  bytes(name: string | undefined): Buffer {
    const [entry, packed] = this.entries.get(name ?? "") ?? [];
    if (!entry || !packed) throw new Unscannable("unreadable");
    const isPacked = entry.compressionMethod !== STORED && packed.length > 0;
    const size = entry.uncompressedSize + 64;
    const bytes = isPacked ? inflateRawSync(packed, { maxOutputLength: size, chunkSize: size }) : packed;
    if (bytes.length > 0 && crc32(bytes) !== entry.crc32) throw new Unscannable("unreadable");
    return bytes;
  }

  /** A part's text, which is kept for its next reader. */
  peek(name: string): string {
    const text = this.text(name);
    this.peeked.set(name, text);
    return text;
  }

  text(name: string | undefined): string {
    const known = this.peeked.get(name);
    if (this.peeked.delete(name)) return known ?? "";
    const bytes = this.bytes(name);
    return bytes[0] === 0x3c && bytes[1] !== 0 && isUtf8(bytes) ? bytes.toString() : decodeText(bytes, "");
  }

  xml(name: string | undefined, take?: (element: Element) => boolean, keepsLayout = false): Element {
    if (take || !name) return parseXml(this.text(name), take);
    const text = new PartText();
    this.parsed.set(name, text);
    return parseXml(this.text(name), undefined, text, keepsLayout);
  }

  /** All the text of a part, whether or not it is shown. One that has been parsed whole is not parsed again. */
  allText(name: string, strings: SharedStrings): string {
    let text = this.parsed.get(name);
    if (!text) parseXml(this.text(name), () => true, (text = new PartText(strings)));
    return text.toString();
  }

  optionalXml(name: string | undefined): Element | undefined {
    return name && this.has(name) ? this.xml(name) : undefined;
  }

  /** A part's relationships, by id. */
  relationships(part: string): Map<string, Relationship> {
    let found = this.relationshipsByPart.get(part);
    if (found) return found;
    this.relationshipsByPart.set(part, (found = new Map()));
    for (const { attributes } of elementsOf(this.optionalXml(relationshipsPart(part)))) {
      const { Id = "", Type = "", Target = "", TargetMode } = attributes;
      const isExternal = TargetMode === "External";
      found.set(Id, {
        type: posix.basename(Type),
        target: isExternal ? Target : this.resolve(part, Target),
        isExternal,
      });
    }
    return found;
  }

  /** The parts that `part` refers to with such a type, by the ids of their relationships. */
  allRelated(part: string, types: RegExp): [id: string, name: string][] {
    const found = [...this.relationships(part)].filter(([, { type, target }]) => types.test(type) && this.has(target));
    return found.map(([id, { target }]) => [id, target]);
  }

  target(part: string, id: string | undefined): string | undefined {
    return this.relationships(part).get(id ?? "")?.target;
  }

  related(part: string | undefined, type: string): string | undefined {
    if (part === undefined) return undefined;
    return [...this.relationships(part).values()].find((one) => one.type === type)?.target;
  }

  resolve(part: string, path: string): string {
    const name = posix.resolve("/", posix.dirname(part), path.replaceAll("\\", "/")).slice(1).toLowerCase();
    return this.has(name) ? name : unescape(name).toLowerCase();
  }

  private withoutComments(name: string): string {
    return this.text(name).replace(/<!--[^]*?(?:-->|$)/g, "");
  }
}
