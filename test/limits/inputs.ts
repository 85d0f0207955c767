import { constants, crc32, deflateRawSync, gzipSync } from "node:zlib";
import { Zip } from "fflate";
import { policyText } from "../support/check.ts";
import { times } from "./harness.ts";
import { MB } from "./stated.ts";

const DEFLATE = 8;
const OPEN = { requires_published: false };
export const POLICY = policyText({ help: OPEN, "confluence/OPS": OPEN, "slack/general": OPEN });

export const nested = (levels, inner = "1") => "[".repeat(levels) + inner + "]".repeat(levels);

/** Compressed by zlib, which is ten times as fast as fflate on a bomb. */
export function zip(files) {
  const chunks = [];
  const archive = new Zip((_, chunk) => chunks.push(chunk));
  for (const [filename, content] of Object.entries(files)) {
    const entry = { filename, size: Buffer.byteLength(content), crc: crc32(content), compression: DEFLATE };
    archive.add(entry);
    entry.ondata(null, deflateRawSync(content, { strategy: constants.Z_RLE }), true);
  }
  archive.end();
  return Buffer.concat(chunks);
}

/** Little-endian numbers, each as `[bytes, value]`. */
function pack(...fields) {
  return Buffer.concat(
    fields.map(([bytes, value]) => Buffer.from(new BigUint64Array([BigInt(value)]).buffer, 0, bytes)),
  );
}

/** A sparse ZIP of `size` bytes, whose directory lists files of `sizes` and claims to list `count`. */
export function zipDirectory({ size = 0, sizes = [], count = sizes.length }) {
  const entries = sizes.map((unpacked, index) => {
    const name = Buffer.from(`${index}.md`);
    const start = pack(
      [4, 0x02014b50],
      [6, 0],
      [2, 8],
      [8, 0],
      [4, 1],
      [4, unpacked],
      [2, name.length],
      [8, 0],
      [8, 0],
    );
    return Buffer.concat([start, name]);
  });
  const listing = Buffer.concat(entries);
  const end64 = pack([4, 0x06064b50], [8, 44], [4, 0], [8, 0], [8, count], [8, count], [8, listing.length], [8, size]);
  const locator = pack([4, 0x07064b50], [4, 0], [8, size + listing.length], [4, 1]);
  const end = pack([4, 0x06054b50], [4, 0], [4, 2 ** 32 - 1], [4, 2 ** 32 - 1], [4, 2 ** 32 - 1], [2, 0]);
  return { head: "", size, tail: Buffer.concat([listing, end64, locator, end]) };
}

/** The same ZIP, whose last file claims to unpack to `size` bytes. */
export function understated(bytes, size) {
  const forged = Buffer.from(bytes);
  forged.writeUInt32LE(size, forged.lastIndexOf("PK\x01\x02") + 24);
  return forged;
}

export function gzipBomb(head, filler, gigabytes) {
  const member = gzipSync(Buffer.alloc(16 * MB, filler));
  return Buffer.concat([gzipSync(head), ...times(64 * gigabytes, () => member)]);
}

export function pdf(pages, stream = Buffer.from("BT /F 12 Tf (Hello) Tj ET"), filter = "") {
  const kids = times(pages, (page) => `${page + 4} 0 R`).join(" ");
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Kids [${kids}] /Count ${pages} >>`,
    `<< /Length ${stream.length} ${filter} >>\nstream\n${stream.toString("latin1")}\nendstream`,
    ...times(pages, () => "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 99 99] /Contents 3 0 R >>"),
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF`, "latin1");
}

/** Some megabytes, whose one page unpacks to eight gigabytes. A repeated line unpacks twice as fast as a repeated byte. */
export function pdfBomb() {
  const block = deflateRawSync(Buffer.alloc(16 * MB, "% Just a remark\n"), { finishFlush: constants.Z_FULL_FLUSH });
  return pdf(1, Buffer.concat([Buffer.from([0x78, 0x9c]), ...times(512, () => block)]), "/Filter /FlateDecode");
}

export function docx(body, files = {}) {
  const namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
  return zip({ "word/document.xml": `<w:document ${namespace}><w:body>${body}</w:body></w:document>`, ...files });
}

export function wiki(...texts) {
  const page = (text, index) =>
    `<page><title>P${index}</title><ns>0</ns><revision><text>${text}</text></revision></page>`;
  return `<mediawiki>\n${texts.map(page).join("")}</mediawiki>`;
}

export function confluence(...bodies) {
  const page = (value, id) => ({ id, type: "page", space: { key: "OPS" }, body: { storage: { value } } });
  return JSON.stringify({ results: bodies.map(page) });
}

export const slack = (day) => ({
  "in/channels.json": JSON.stringify([{ id: "C01", name: "general" }]),
  "in/general/2026-03-02.json": day,
});
