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
const solid = (colour) => black().replace("000000", colour);
const [WHOLE, WORD, BESIDE] = [
  [0, 0, 300, 28],
  [80, 4, 50, 22],
  [300, 0, 90, 200],
];
const box = (at, fill = black()) =>
  `<p:sp><p:nvSpPr><p:cNvPr id="9"/></p:nvSpPr><p:spPr><a:xfrm>${place(at)}</a:xfrm>${fill}</p:spPr></p:sp>`;
const lines = [FIRST, "", SECOND].map((line) => `<a:p><a:r><a:t>${line}</a:t></a:r></a:p>`).join("");
const body = `<p:sp><p:nvSpPr/><p:spPr><a:xfrm>${place([0, 0, 400, 200])}</a:xfrm></p:spPr><p:txBody>${lines}</p:txBody></p:sp>`;
const inked = (colour) => body.replace("<a:t>", `<a:rPr>${solid(colour)}</a:rPr><a:t>`);
const picture = `<p:pic><p:blipFill><a:blip r:embed="r0"/></p:blipFill><p:spPr><a:xfrm>${place(WHOLE)}</a:xfrm></p:spPr></p:pic>`;
const darkImage = (alpha = 1) =>
  sharp({ create: { width: 8, height: 8, channels: 4, background: { r: 9, g: 9, b: 9, alpha } } })
    .png()
    .toBuffer();
const withParts = (bytes, parts) => zipOf({ ...unzipSync(bytes), ...parts });

test.each([
  ["a box over it", body + box(WHOLE), COVERED],
  ["a box over one word", body + box(WORD), DOUBTFUL],
  ["a box over its frame's empty part", body + box(BESIDE), SHOWN],
  ["a black box that its estimate just misses", body + box([80, -20, 50, 22]), DOUBTFUL],
  ["a red box in that place", body + box([80, -20, 50, 22], solid("ff0000")), SHOWN],
  ["a white box in that place", body + box([80, -20, 50, 22], solid("ffffff")), DOUBTFUL],
  ["a thin white bar in that place", body + box([80, -12, 50, 10], solid("ffffff")), SHOWN],
  ["a legend's white key beside it", body + box([-30, 4, 30, 20], solid("ffffff")), SHOWN],
  [
    "a chart between it and a panel of its colour",
    `${box(WHOLE, solid("ff0000"))}<p:graphicFrame><p:xfrm>${place(WHOLE)}</p:xfrm></p:graphicFrame>${inked("ff0000")}`,
    SHOWN,
  ],
  ["a form's field in that place", body + box([80, -20, 50, 22], `${solid("ffffff")}<a:ln>${black()}</a:ln>`), SHOWN],
  ["a box of its colour below a word", box(WORD) + inked("000000"), DOUBTFUL],
  ["a box of another colour below it", box(WHOLE) + inked("ffff00"), SHOWN],
  [
    "a shade between it and a box of its colour",
    box(WHOLE, solid("ff0000")) + box(WHOLE, black('<a:alpha val="70000"/>')) + inked("ff0000"),
    SHOWN,
  ],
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
  ["under an opaque picture", body + picture, 1, COVERED],
  ["under a clear picture", body + picture, 0, SHOWN],
  ["on a picture of its colour", picture + inked("000000"), 1, DOUBTFUL],
  ["on a clear picture of its colour", picture + inked("000000"), 0, SHOWN],
  ["on a picture of another colour", picture + inked("ffffff"), 1, SHOWN],
])("a slide's text %s", async (_, shapes, alpha, verdict) => {
  const deck = withParts(slides([{ shapes }]), {
    "ppt/slides/_rels/slide0.xml.rels": relationships([["image", "a.png"]]),
    "ppt/slides/a.png": await darkImage(alpha),
  });
  expect(await verdictOf(deck)).toBe(verdict);
});

test("a slide's text on a background picture of its colour", async () => {
  const parts = unzipSync(slides([{ shapes: inked("000000") }]));
  const replaced = (name, tag, xml) => ({ [name]: Buffer.from(parts[name]).toString().replace(tag, xml) });
  const deck = zipOf({
    ...parts,
    ...replaced(
      "ppt/slides/slide0.xml",
      "<p:spTree>",
      '<p:bg><p:bgPr><a:blipFill><a:blip r:embed="r0"/></a:blipFill></p:bgPr></p:bg>$&',
    ),
    "ppt/slides/_rels/slide0.xml.rels": relationships([["image", "a.png"]]),
    "ppt/slides/a.png": await darkImage(),
  });
  expect(await verdictOf(deck)).toBe(DOUBTFUL);
});

const svg = ([x, y, width, height]) => `svg:x="${x}pt" svg:y="${y}pt" svg:width="${width}pt" svg:height="${height}pt"`;
const p = (content) => `<text:p>${content}</text:p>`;
const cell = (content) => `<table:table-row><table:table-cell>${content}</table:table-cell></table:table-row>`;
const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
const wordWith = (runs, end = "") => word(`<w:p>${runs}</w:p>${"<w:p/>".repeat(12)}<w:p>${run(SECOND)}</w:p>${end}`);
function floating([x, y, width, height], { from = "paragraph", fill = black(), behind = 0, inner = "" } = {}) {
  const position = (axis, from, offset) =>
    `<wp:position${axis} relativeFrom="${from}"><wp:posOffset>${emu(offset)}</wp:posOffset></wp:position${axis}>`;
  const shape = `<wps:wsp xmlns:wps="urn:shape"><wps:spPr>${fill}</wps:spPr>${inner}</wps:wsp>`;
  return `<w:r><w:drawing><wp:anchor behindDoc="${behind}">${position("H", "column", x) + position("V", from, y)}<wp:extent cx="${emu(width)}" cy="${emu(height)}"/><wp:wrapNone/><a:graphic><a:graphicData>${shape}</a:graphicData></a:graphic></wp:anchor></w:drawing></w:r>`;
}
const vml = (shape) => `<w:r><w:pict xmlns:v="urn:schemas-microsoft-com:vml">${shape}</w:pict></w:r>`;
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
  docx: (at) => wordWith(floating(at) + run(FIRST)),
  xlsx(at) {
    const row = (number, text) => `<row r="${number}"><c t="inlineStr"><is><t>${text}</t></is></c></row>`;
    const xml = `<sheetData>${row(1, FIRST) + row(5, SECOND)}</sheetData><drawing r:id="r0"/>`;
    return withParts(workbook([{ name: "A", xml }]), {
      "xl/worksheets/_rels/sheet0.xml.rels": relationships([["drawing", "d.xml"]]),
      "xl/worksheets/d.xml": `<xdr:wsDr xmlns:xdr="urn:drawing" ${XMLNS}><xdr:absoluteAnchor>${place(at, "xdr:", "pos")}<xdr:sp><xdr:spPr>${black()}</xdr:spPr></xdr:sp></xdr:absoluteAnchor></xdr:wsDr>`,
    });
  },
};

test.each([
  ["000000", "page"],
  ["ffffff", "page"],
  ["4472c4", "margin"],
  ["4472c4", "line"],
])("a box in %s that is placed from a Word file's %s may be over any paragraph of its page", async (colour, from) => {
  const { text } = await convertOffice(
    wordWith(floating([40, 300, 40, 14], { from, fill: solid(colour) }) + run(FIRST)),
  );
  expect(text.split(MAYBE_COVERED).map((part) => part.trim())).toEqual(["", "", ""]);
});

const blue = { fill: solid("2255aa") };
const textBox = (content, style = "") => ({
  from: "page",
  fill: "<a:noFill/>",
  inner: `${style}<wps:txbx><w:txbxContent>${content}</w:txbxContent></wps:txbx>`,
});
const firstParagraph = `<w:p>${run(FIRST)}</w:p>`;
const onBlackPanel = (...content) =>
  floating([0, 500, 300, 99], { from: "page" }) + floating([0, 500, 300, 99], textBox(...content));

test.each([
  ["a bar under its heading", floating([0, 300, 80, 6], { ...blue, from: "page" }) + run(FIRST)],
  ["a tab at the page's side", floating([-72, 300, 36, 20], { ...blue, from: "page" }) + run(FIRST)],
  [
    "a white box over the page number",
    floating([0, 800, 60, 20], { from: "page", fill: solid("ffffff") }) + run(FIRST),
  ],
  ["a legend's key", floating([-30, 0, 24, 11], blue) + run(FIRST)],
  ["a black banner that a header keeps it off", floating([0, 60, 500, 40], { from: "page", behind: 1 }) + run(FIRST)],
  ["a black sidebar that an indent keeps it off", floating([60, 0, 200, 700], { behind: 1 }) + run(FIRST)],
  [
    "a bar below its text box",
    floating([0, 500, 300, 30], textBox(firstParagraph)) + floating([200, 600, 90, 12], { from: "page" }),
  ],
  [
    "a black panel behind a text box whose style is white",
    onBlackPanel(firstParagraph, '<wps:style><a:fontRef><a:schemeClr val="lt1"/></a:fontRef></wps:style>'),
  ],
  [
    "a black panel behind a text box's table",
    onBlackPanel(`<w:tbl><w:tr><w:tc>${firstParagraph}</w:tc></w:tr></w:tbl>`),
  ],
])("a Word file keeps its text with %s", async (_, runs) => {
  expect((await convertOffice(wordWith(runs))).text).toContain(FIRST);
});

const oldBox = `<v:rect style="position:absolute;width:300pt;height:30pt"><v:textbox><w:txbxContent><w:p>${run(FIRST)}</w:p></w:txbxContent></v:textbox></v:rect>`;
const oldGroup = `<v:group style="position:absolute;width:100pt;height:14pt" coordsize="10,10"><v:rect fillcolor="black" style="left:4;width:4;height:10"/></v:group>`;
const long = `${"Some words first. ".repeat(4)}${FIRST}`;

test.each([
  ["after a tab stop", floating([300, 0, 40, 14]) + `<w:r><w:tab/></w:r>${run(FIRST)}`],
  ["in a narrow column", floating([0, 36, 40, 12]) + run(long), '<w:sectPr><w:cols w:num="4"/></w:sectPr>'],
  ["in an old text box", vml(oldBox) + floating([40, 4, 40, 14]).replace("behindDoc", 'relativeHeight="9" $&')],
  ["in a text box in the line", vml(oldBox.replace("position:absolute;", "")) + floating([40, 4, 40, 14])],
  ["under an old group", vml(oldGroup) + run(FIRST)],
  ["in a text box on a black panel", onBlackPanel(firstParagraph)],
  ["on a black box", floating([40, 0, 40, 14], { behind: 1 }) + run(FIRST)],
])("a hidden word %s of a Word file", async (_, runs, end) => {
  expect(await verdictOf(wordWith(runs, end))).toBe(DOUBTFUL);
});

test("a box over a word of a footnote", async () => {
  const file = wordWith(`${floating([40, 686, 40, 14])}<w:r><w:footnoteReference w:id="1"/></w:r>`);
  const notes = `<w:footnotes ${XMLNS}><w:footnote w:id="1"><w:p>${run(FIRST)}</w:p></w:footnote></w:footnotes>`;
  expect(await verdictOf(withParts(file, { "word/footnotes.xml": notes }))).toBe(DOUBTFUL);
});

test("a box that is tied to a paragraph of an OpenDocument text box", async () => {
  const inner = p(`<draw:rect ${svg([40, 0, 40, 14])}/>${FIRST}`);
  const frame = `<draw:frame ${svg([100, 200, 300, 30])}><draw:text-box>${inner}</draw:text-box></draw:frame>`;
  const { text } = await convertOffice(openDocument("text", p(frame)));
  expect(text.trim()).toBe(MAYBE_COVERED);
});

test("a box with an empty paragraph, as LibreOffice saves it, may be over any paragraph of its page", async () => {
  const rect = `<draw:rect text:anchor-type="page" ${svg([80, 300, 40, 14])}><text:p/></draw:rect>`;
  const { text } = await convertOffice(openDocument("text", rect + p(FIRST)));
  expect(text.trim()).toBe(MAYBE_COVERED);
});

test("an OpenDocument slide's text on a picture of its colour", async () => {
  const style = `<style:style style:name="dark" style:family="paragraph"><style:text-properties fo:color="#000000"/></style:style>`;
  const image = `<draw:frame ${svg(WHOLE)}><draw:image xlink:href="a.png"/></draw:frame>`;
  const text = `<draw:text-box><text:p text:style-name="dark">${FIRST}</text:p>${p("") + p(SECOND)}</draw:text-box>`;
  const page = `<draw:page>${image}<draw:frame ${svg([0, 0, 400, 200])}>${text}</draw:frame></draw:page>`;
  expect(await verdictOf(withParts(openDocument("presentation", page, style), { "a.png": await darkImage() }))).toBe(
    DOUBTFUL,
  );
});

test("a shape in a gap between words covers nothing", async () => {
  const spaced = body.replace(FIRST, `${FIRST}${" ".repeat(30)}euros`).replace(emu(400), emu(600));
  expect(await verdictOf(slides([{ shapes: spaced + box([240, 0, 70, 28], solid("ff0000")) }]))).toBe(SHOWN);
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
