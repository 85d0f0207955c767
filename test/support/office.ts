import { strToU8, zipSync } from "fflate";

type Files = Record<string, string | Uint8Array>;

const OOXML = "http://schemas.openxmlformats.org";
const TYPES = `${OOXML}/officeDocument/2006/relationships`;
const declared = (namespaces: Record<string, string>) =>
  Object.entries(namespaces)
    .map(([prefix, uri]) => `xmlns:${prefix}="${uri}"`)
    .join(" ");
export const XMLNS = declared({
  a: `${OOXML}/drawingml/2006/main`,
  c: `${OOXML}/drawingml/2006/chart`,
  dgm: `${OOXML}/drawingml/2006/diagram`,
  m: `${OOXML}/officeDocument/2006/math`,
  o: "urn:schemas-microsoft-com:office:office",
  p: `${OOXML}/presentationml/2006/main`,
  r: TYPES,
  v: "urn:schemas-microsoft-com:vml",
  w: `${OOXML}/wordprocessingml/2006/main`,
  wp: `${OOXML}/drawingml/2006/wordprocessingDrawing`,
});
const SHEET_XMLNS = `xmlns="${OOXML}/spreadsheetml/2006/main" ${XMLNS}`;
const odf = (name: string) => `urn:oasis:names:tc:opendocument:xmlns:${name}:1.0`;
const ODF_XMLNS = declared({
  ...Object.fromEntries(["office", "presentation", "style", "table", "text"].map((name) => [name, odf(name)])),
  draw: odf("drawing"),
  fo: odf("xsl-fo-compatible"),
  svg: odf("svg-compatible"),
  xlink: "http://www.w3.org/1999/xlink",
});

export const zipOf = (files: Files) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, file]) => [name, typeof file === "string" ? strToU8(file) : file]),
    ),
  );

/** Each is a type and a target. Its id is `r` and its position, from 0. */
export function relationships(list: [type: string, target: string][]) {
  const entry = ([type, target]: [string, string], index: number) =>
    `<Relationship Id="r${index}" Type="${TYPES}/${type}" Target="${target}"${target.includes("://") ? ' TargetMode="External"' : ""}/>`;
  return `<Relationships xmlns="${OOXML}/package/2006/relationships">${list.map(entry).join("")}</Relationships>`;
}

/** `parts` are the content of `styles`, `numbering` and the like. */
export function word(body: string, parts: Record<string, string> = {}, files: Files = {}) {
  const all = Object.entries({ document: `<w:body>${body}</w:body>`, ...parts });
  return zipOf({
    "_rels/.rels": relationships([["officeDocument", "word/document.xml"]]),
    "word/_rels/document.xml.rels": relationships(Object.keys(parts).map((name) => [name, `${name}.xml`])),
    ...Object.fromEntries(all.map(([name, xml]) => [`word/${name}.xml`, `<w:${name} ${XMLNS}>${xml}</w:${name}>`])),
    ...files,
  });
}

export function slides(list: { shapes: string; attributes?: string; background?: string; notes?: string }[]) {
  const files: Files = {
    "_rels/.rels": relationships([["officeDocument", "ppt/presentation.xml"]]),
    "ppt/presentation.xml": `<p:presentation ${XMLNS}><p:sldIdLst>${list.map((_, index) => `<p:sldId id="${256 + index}" r:id="r${index}"/>`).join("")}</p:sldIdLst><p:sldSz cx="9000000" cy="6000000"/></p:presentation>`,
    "ppt/_rels/presentation.xml.rels": relationships(list.map((_, index) => ["slide", `slides/slide${index}.xml`])),
  };
  for (const [index, { shapes, attributes = "", background = "", notes }] of list.entries()) {
    files[`ppt/slides/slide${index}.xml`] =
      `<p:sld ${XMLNS} ${attributes}><p:cSld>${background}<p:spTree>${shapes}</p:spTree></p:cSld></p:sld>`;
    if (!notes) continue;
    files[`ppt/slides/_rels/slide${index}.xml.rels`] = relationships([
      ["notesSlide", `../notesSlides/notes${index}.xml`],
    ]);
    files[`ppt/notesSlides/notes${index}.xml`] =
      `<p:notes ${XMLNS}><p:cSld><p:spTree>${notes}</p:spTree></p:cSld></p:notes>`;
  }
  return zipOf(files);
}

export function workbook(
  sheets: { name: string; xml: string; state?: string }[],
  { styles = "", strings = "", settings = "" } = {},
) {
  const entry = ({ name, state = "visible" }: (typeof sheets)[0], index: number) =>
    `<sheet name="${name}" sheetId="${index + 1}" state="${state}" r:id="r${index + 2}"/>`;
  return zipOf({
    "_rels/.rels": relationships([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook ${SHEET_XMLNS}>${settings}<sheets>${sheets.map(entry).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationships([
      ["styles", "styles.xml"],
      ["sharedStrings", "sharedStrings.xml"],
      ...sheets.map((_, index): [string, string] => ["worksheet", `worksheets/sheet${index}.xml`]),
    ]),
    "xl/styles.xml": `<styleSheet ${SHEET_XMLNS}>${styles}</styleSheet>`,
    "xl/sharedStrings.xml": `<sst ${SHEET_XMLNS}>${strings}</sst>`,
    ...Object.fromEntries(
      sheets.map(({ xml }, index) => [
        `xl/worksheets/sheet${index}.xml`,
        `<worksheet ${SHEET_XMLNS}>${xml}</worksheet>`,
      ]),
    ),
  });
}

export function openDocument(
  kind: "text" | "presentation" | "spreadsheet",
  body: string,
  styles = "",
  files: Files = {},
) {
  return zipOf({
    mimetype: `application/vnd.oasis.opendocument.${kind}`,
    "content.xml": `<office:document-content ${ODF_XMLNS}><office:automatic-styles>${styles}</office:automatic-styles><office:body><office:${kind}>${body}</office:${kind}></office:body></office:document-content>`,
    ...files,
  });
}
