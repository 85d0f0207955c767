import { unzipSync } from "fflate";
import sharp from "sharp";
import { expect, test } from "vitest";
import { stated } from "../../../../test/limits/stated.ts";
import { openDocument, relationships, slides, word, workbook, XMLNS, zipOf } from "../../../../test/support/office.ts";
import { convertOffice } from "../convert-office.ts";
import { MAYBE_COVERED } from "./find-covered.ts";

const [FIRST, SECOND] = ["The old price was ninety", "Ask sales"];
const [SHOWN, COVERED, DOUBTFUL] = ["shown", "covered", "doubtful"];

/** What became of the first paragraph. The second is never covered. */
async function verdictOf(bytes) {
  const { text, hidden } = await convertOffice(bytes);
  expect(text).toContain(SECOND);
  expect(hidden.some((field) => field.text.includes(FIRST))).toBe(!text.includes(FIRST));
  return text.includes(FIRST) ? SHOWN : text.includes(MAYBE_COVERED) ? DOUBTFUL : COVERED;
}

const emu = (points) => points * 12_700;
const place = ([x, y, width, height], prefix = "a:", offset = "off", extent = "ext") =>
  `<${prefix}${offset} x="${emu(x)}" y="${emu(y)}"/><${prefix}${extent} cx="${emu(width)}" cy="${emu(height)}"/>`;
const black = (inner = "") => `<a:solidFill><a:srgbClr val="000000">${inner}</a:srgbClr></a:solidFill>`;
const [WHOLE, WORD, BESIDE] = [
  [0, 0, 300, 28],
  [80, 4, 50, 22],
  [300, 0, 90, 200],
];
const box = (at, fill = black()) =>
  `<p:sp><p:nvSpPr><p:cNvPr id="9"/></p:nvSpPr><p:spPr><a:xfrm>${place(at)}</a:xfrm>${fill}</p:spPr></p:sp>`;
const lines = [FIRST, "", SECOND].map((line) => `<a:p><a:r><a:t>${line}</a:t></a:r></a:p>`).join("");
const body = `<p:sp><p:nvSpPr/><p:spPr><a:xfrm>${place([0, 0, 400, 200])}</a:xfrm></p:spPr><p:txBody>${lines}</p:txBody></p:sp>`;
const withParts = (bytes, parts) => zipOf({ ...unzipSync(bytes), ...parts });

test.each([
  ["a box over it", body + box(WHOLE), COVERED],
  ["a box over one word", body + box(WORD), DOUBTFUL],
  ["a box over its frame's empty part", body + box(BESIDE), SHOWN],
  ["a black box that its estimate just misses", body + box([80, -20, 50, 22]), DOUBTFUL],
  ["a red box in that place", body + box([80, -20, 50, 22], black().replace("000000", "ff0000")), SHOWN],
  ["a box below it", box(WHOLE) + body, SHOWN],
  ["an unfilled box", body + box(WHOLE, "<a:noFill/>"), SHOWN],
  ["a translucent box", body + box(WHOLE, black('<a:alpha val="40000"/>')), SHOWN],
  ["a box that leaves", `${body + box(WHOLE)}<p:cTn presetClass="exit"><p:spTgt spid="9"/></p:cTn>`, SHOWN],
  [
    "a box that its group moves and enlarges",
    `${body}<p:grpSp><p:grpSpPr><a:xfrm>${place(WHOLE) + place([500, 300, 10, 10], "a:", "chOff", "chExt")}</a:xfrm></p:grpSpPr>${box([500, 300, 10, 10])}</p:grpSp>`,
    COVERED,
  ],
])("a slide's text with %s", async (_, shapes, verdict) => {
  expect(await verdictOf(slides([{ shapes }]))).toBe(verdict);
});

test.each([
  [1, COVERED],
  [0, SHOWN],
])("a slide's text under a picture of opacity %d", async (alpha, verdict) => {
  const background = { r: 9, g: 9, b: 9, alpha };
  const shapes = `${body}<p:pic><p:blipFill><a:blip r:embed="r0"/></p:blipFill><p:spPr><a:xfrm>${place(WHOLE)}</a:xfrm></p:spPr></p:pic>`;
  const deck = withParts(slides([{ shapes }]), {
    "ppt/slides/_rels/slide0.xml.rels": relationships([["image", "a.png"]]),
    "ppt/slides/a.png": await sharp({ create: { width: 8, height: 8, channels: 4, background } })
      .png()
      .toBuffer(),
  });
  expect(await verdictOf(deck)).toBe(verdict);
});

const svg = ([x, y, width, height]) => `svg:x="${x}pt" svg:y="${y}pt" svg:width="${width}pt" svg:height="${height}pt"`;
const p = (content) => `<text:p>${content}</text:p>`;
const cell = (content) => `<table:table-row><table:table-cell>${content}</table:table-cell></table:table-row>`;
const FILES = {
  odp: (at) =>
    openDocument(
      "presentation",
      `<draw:page><draw:frame ${svg([0, 0, 400, 200])}><draw:text-box>${p(FIRST) + p("") + p(SECOND)}</draw:text-box></draw:frame><draw:rect ${svg(at)}/></draw:page>`,
    ),
  odt: (at) => openDocument("text", p(`<draw:rect ${svg(at)}/>${FIRST}`) + p("").repeat(3) + p(SECOND)),
  ods: (at) =>
    openDocument(
      "spreadsheet",
      `<table:table><table:shapes><draw:rect ${svg(at)}/></table:shapes>${cell(p(FIRST)) + cell("").repeat(3) + cell(p(SECOND))}</table:table>`,
    ),
  docx([x, y, width, height], from = "paragraph") {
    const position = (axis, from, offset) =>
      `<wp:position${axis} relativeFrom="${from}"><wp:posOffset>${emu(offset)}</wp:posOffset></wp:position${axis}>`;
    const shape = `<wps:wsp xmlns:wps="urn:shape"><wps:spPr>${black()}</wps:spPr></wps:wsp>`;
    const anchor = `<wp:anchor>${position("H", "column", x) + position("V", from, y)}<wp:extent cx="${emu(width)}" cy="${emu(height)}"/><wp:wrapNone/><a:graphic><a:graphicData>${shape}</a:graphicData></a:graphic></wp:anchor>`;
    return word(
      `<w:p><w:r><w:drawing>${anchor}</w:drawing><w:t>${FIRST}</w:t></w:r></w:p><w:p/><w:p/><w:p/><w:p><w:r><w:t>${SECOND}</w:t></w:r></w:p>`,
    );
  },
  xlsx(at) {
    const row = (number, text) => `<row r="${number}"><c t="inlineStr"><is><t>${text}</t></is></c></row>`;
    const xml = `<sheetData>${row(1, FIRST) + row(5, SECOND)}</sheetData><drawing r:id="r0"/>`;
    return withParts(workbook([{ name: "A", xml }]), {
      "xl/worksheets/_rels/sheet0.xml.rels": relationships([["drawing", "d.xml"]]),
      "xl/worksheets/d.xml": `<xdr:wsDr xmlns:xdr="urn:drawing" ${XMLNS}><xdr:absoluteAnchor>${place(at, "xdr:", "pos")}<xdr:sp><xdr:spPr>${black()}</xdr:spPr></xdr:sp></xdr:absoluteAnchor></xdr:wsDr>`,
    });
  },
};

test("a black box that is placed on a Word page may be over any paragraph of that page", async () => {
  const { text } = await convertOffice(FILES.docx([40, 300, 40, 14], "page"));
  expect(text.split(MAYBE_COVERED).map((part) => part.trim())).toEqual(["", "", ""]);
});

test("a shape in a gap between words covers nothing", async () => {
  const spaced = body.replace(FIRST, `${FIRST}${" ".repeat(30)}euros`).replace(emu(400), emu(600));
  expect(
    await verdictOf(slides([{ shapes: spaced + box([240, 0, 70, 28], black().replace("000000", "ff0000")) }])),
  ).toBe(SHOWN);
});

test("an OpenDocument paragraph of many short spans has their size", async () => {
  const spans = FIRST.split(/(?= )/).map((word) => `<text:span text:style-name="small">${word}</text:span>`);
  const style = `<style:style style:name="small" style:family="text"><style:text-properties fo:font-size="8pt"/></style:style>`;
  const page = `<draw:frame ${svg([0, 0, 400, 200])}><draw:text-box>${p(spans.join("")) + p(SECOND)}</draw:text-box></draw:frame>`;
  const deck = openDocument(
    "presentation",
    `<draw:page>${page}<draw:rect ${svg([110, 0, 90, 14])}/></draw:page>`,
    style,
  );
  expect(await verdictOf(deck)).toBe(SHOWN);
});

test("a slide with too many shapes over too much text is refused", async () => {
  const [comparisons] = stated("Comparing the shapes and text of a slide, a sheet or a text");
  const count = Math.ceil(Math.sqrt(comparisons / FIRST.length));
  const deck = slides([{ shapes: body.repeat(count) + box([0, 14, 9, 9]).repeat(count * 2) }]);
  await expect(convertOffice(deck)).rejects.toThrow(`limit of ${comparisons} comparisons`);
});

test.each(Object.keys(FILES))("a box over a line, over a word, and beside them in %s", async (kind) => {
  const verdicts = [];
  for (const at of [WHOLE, [40, 0, 40, 20], BESIDE]) verdicts.push(await verdictOf(FILES[kind](at)));
  expect(verdicts).toEqual([COVERED, DOUBTFUL, SHOWN]);
});
