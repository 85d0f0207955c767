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
  [
    "a red box just above its table's cell",
    `<p:graphicFrame><p:xfrm>${place([0, 50, 400, 120])}</p:xfrm><a:graphic><a:graphicData><a:tbl>${[FIRST, SECOND].map((text) => `<a:tr><a:tc><a:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></a:txBody></a:tc></a:tr>`).join("")}</a:tbl></a:graphicData></a:graphic></p:graphicFrame>${box([80, 20, 50, 22], solid("ff0000"))}`,
    DOUBTFUL,
  ],
  ["a red box on its line, past its estimated end", body + box([250, 4, 50, 22], solid("ff0000")), DOUBTFUL],
  ["a red box that its estimate just misses", body + box([80, -20, 50, 22], solid("ff0000")), SHOWN],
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
  [
    "an ellipse that only a wide font reaches",
    body + box([160, -6, 200, 40], `<a:prstGeom prst="ellipse"/>${black()}`),
    DOUBTFUL,
  ],
  ["a large ellipse in that place", body + box([160, -40, 200, 108], `<a:prstGeom prst="ellipse"/>${black()}`), SHOWN],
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
const wordWith = (runs) => word(`<w:p>${runs}</w:p>${"<w:p/>".repeat(12)}<w:p>${run(SECOND)}</w:p>`);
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

const label = `<wps:txbx><w:txbxContent><w:p>${run("X")}</w:p></w:txbxContent></wps:txbx>`;
const pasted = '<a:blipFill><a:blip r:embed="r0"/></a:blipFill>';

test.each([
  ["a labelled black box", { inner: label }, 14, true],
  ["a black ellipse", { fill: `<a:prstGeom prst="ellipse"/>${black()}` }, 14, true],
  ["a numbered black circle", { fill: `<a:prstGeom prst="ellipse"/>${black()}`, inner: label }, 20, false, 20],
  ["a badge in colour", { fill: solid("ffc000"), inner: label }, 14, false],
  ["a logo", { fill: pasted }, 14, false],
  ["a high black box with a label", { inner: label }, 40, false],
  ["a translucent box", { fill: black('<a:alpha val="40000"/>') }, 14, false],
])("whether %s on a Word file's page may redact any paragraph", async (_, look, height, isWithheld, width = 60) => {
  const file = withParts(wordWith(floating([40, 500, width, height], { from: "page", ...look }) + run(FIRST)), {
    "word/_rels/document.xml.rels": relationships([["image", "a.png"]]),
    "word/a.png": await darkImage(),
  });
  expect((await convertOffice(file)).text.includes(FIRST)).toBe(!isWithheld);
});

test.each([
  ["on", 170, false],
  ["below", 210, true],
])("whether a black label %s a screenshot may redact the next paragraph", async (_, y, isWithheld) => {
  const screenshot = `<w:r><w:drawing><wp:inline><wp:extent cx="${emu(400)}" cy="${emu(200)}"/></wp:inline></w:drawing></w:r>`;
  const file = word(`<w:p>${floating([200, y, 60, 14], { inner: label }) + screenshot}</w:p><w:p>${run(FIRST)}</w:p>`);
  expect((await convertOffice(file)).text.includes(FIRST)).toBe(!isWithheld);
});

const blue = { fill: solid("2255aa") };
const textBox = (content, style = "") => ({
  from: "page",
  fill: "<a:noFill/>",
  inner: `${style}<wps:txbx><w:txbxContent>${content}</w:txbxContent></wps:txbx>`,
});
const firstParagraph = `<w:p>${run(FIRST)}</w:p>`;
const onBlackPanel = (...content) =>
  floating([0, 500, 300, 99], { from: "page", behind: 1 }) + floating([0, 500, 300, 99], textBox(...content));

test.each([
  ["a bar under its heading", floating([0, 300, 80, 6], { ...blue, from: "page" }) + run(FIRST)],
  ["a tab at the page's side", floating([-72, 300, 36, 20], { ...blue, from: "page" }) + run(FIRST)],
  [
    "a white box over the page number",
    floating([0, 800, 60, 20], { from: "page", fill: solid("ffffff") }) + run(FIRST),
  ],
  [
    "a black band across the top of its page",
    `<w:pPr><w:spacing w:before="600"/></w:pPr>${floating([-72, 0, 595, 90], { from: "page" }) + run(FIRST)}`,
  ],
  [
    "an old box without a fill",
    vml('<v:rect fillcolor="none" style="position:absolute;width:300pt;height:30pt"/>') + run(FIRST),
  ],
  ["a legend's key", floating([-30, 0, 24, 11], blue) + run(FIRST)],
  ["a black banner in the top margin", floating([0, 0, 500, 70], { from: "page", behind: 1 }) + run(FIRST)],
  [
    "a black sidebar that an indent keeps it off",
    `<w:pPr><w:ind w:left="4000"/></w:pPr>${floating([0, 0, 190, 700], { behind: 1 }) + run(FIRST)}`,
  ],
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

test.each([
  ["after a tab stop", floating([300, 0, 40, 14]) + `<w:r><w:tab/></w:r>${run(FIRST)}`],
  ["in an old text box", vml(oldBox) + floating([40, 4, 40, 14]).replace("behindDoc", 'relativeHeight="9" $&')],
  ["in a text box in the line", vml(oldBox.replace("position:absolute;", "")) + floating([40, 4, 40, 14])],
  ["under an old group", vml(oldGroup) + run(FIRST)],
  ["in a text box on a black panel", onBlackPanel(firstParagraph)],
  ["on a black box", floating([40, 0, 40, 14], { behind: 1 }) + run(FIRST)],
])("a hidden word %s of a Word file", async (_, runs) => {
  expect(await verdictOf(wordWith(runs))).toBe(DOUBTFUL);
});

const paragraphs = (count) => `<w:p>${run("Filler")}</w:p>`.repeat(count);
const pageBreak = '<w:r><w:br w:type="page"/></w:r>';
const pageBox = (top = 80) => floating([40, top, 40, 14], { from: "page" });
const section = (type) => `<w:sectPr><w:type w:val="${type}"/></w:sectPr>`;
const endOfSection = `<w:p><w:pPr>${section("nextPage")}</w:pPr></w:p>`;

test.each([
  [
    "beyond the estimated end of its page",
    `${paragraphs(45)}<w:p>${pageBox(700)}</w:p>${paragraphs(30) + firstParagraph}`,
    true,
  ],
  ["two pages on", `<w:p>${pageBox(700)}</w:p>${paragraphs(130) + firstParagraph}`, false],
  ["after a page break", `<w:p>${pageBox(700) + pageBreak}</w:p>${firstParagraph}`, false],
  [
    "after a break in its own paragraph",
    `<w:p>${run("A") + pageBreak + run(FIRST)}</w:p><w:p>${pageBox()}</w:p>`,
    true,
  ],
  ["in an earlier section", `${firstParagraph + endOfSection}<w:p>${pageBox()}</w:p>${section("nextPage")}`, false],
  [
    "before a continuous section",
    `${firstParagraph + endOfSection}<w:p>${pageBox()}</w:p>${section("continuous")}`,
    true,
  ],
  [
    "in a cell, from whose top it counts",
    `<w:tbl><w:tr><w:tc><w:p>${pageBox(0) + run(FIRST)}</w:p></w:tc></w:tr></w:tbl>`,
    true,
  ],
  [
    "with its anchor in a text box",
    `<w:p>${floating([0, 500, 300, 30], textBox(`<w:p>${run("A") + pageBox()}</w:p>`))}</w:p>${firstParagraph}`,
    true,
  ],
  [
    "in another column",
    `<w:p>${floating([240, 0, 40, 14])}</w:p>${paragraphs(60) + firstParagraph}<w:sectPr><w:cols w:num="2"/></w:sectPr>`,
    true,
  ],
  ["that its own paragraph may be squeezed under", `<w:p>${floating([40, 30, 40, 14], blue) + run(FIRST)}</w:p>`, true],
  [
    "that it is pulled back over from beyond the edge",
    `<w:p>${floating([700, 0, 90, 14], blue) + run(FIRST)}</w:p>`,
    true,
  ],
  ["as wide as a line", `<w:p>${floating([0, 300, 450, 40], { from: "page" })}</w:p>${firstParagraph}`, true],
])("a box on a Word file's page, and text %s", async (_, body, isWithheld) => {
  expect((await convertOffice(word(body))).text.includes(FIRST)).toBe(!isWithheld);
});

const inColour = (colour, text = FIRST) => `<w:r><w:rPr><w:color w:val="${colour}"/></w:rPr><w:t>${text}</w:t></w:r>`;
const backdrop = (at, fill = blue.fill) => floating(at, { from: "page", behind: 1, fill });
const [BANNER, SIDEBAR] = [
  [-72, 0, 595, 140],
  [-72, 0, 260, 842],
];
const inCell = (runs, look = "") =>
  `<w:tbl><w:tr><w:tc><w:tcPr>${look}</w:tcPr><w:p>${runs}</w:p></w:tc></w:tr></w:tbl>`;
const lightened =
  '<a:solidFill><a:schemeClr val="tx1"><a:lumMod val="50000"/><a:lumOff val="50000"/></a:schemeClr></a:solidFill>';

test.each([
  ["in a banner's colour", `<w:p>${backdrop(BANNER) + inColour("2255aa")}</w:p>`, DOUBTFUL],
  ["in white on a banner", `<w:p>${backdrop(BANNER) + inColour("ffffff")}</w:p>`, SHOWN],
  [
    "in a banner's colour below it",
    `<w:p>${backdrop(BANNER)}</w:p>${paragraphs(15)}<w:p>${inColour("2255aa")}</w:p>`,
    SHOWN,
  ],
  [
    "in white below a banner",
    `<w:p>${backdrop(BANNER)}</w:p>${paragraphs(15)}<w:p>${inColour("ffffff")}</w:p>`,
    DOUBTFUL,
  ],
  [
    "in a banner's colour among black words",
    `<w:p>${backdrop(BANNER) + run(`${SECOND} `.repeat(4)) + inColour("2255aa")}</w:p>`,
    DOUBTFUL,
  ],
  ["in a banner's colour from the theme", `<w:p>${backdrop(BANNER, lightened) + inColour("808080")}</w:p>`, DOUBTFUL],
  ["in a cell on a sidebar", `<w:p>${backdrop(SIDEBAR)}</w:p>${inCell(inColour("2255aa"))}`, DOUBTFUL],
  [
    "in a shaded cell on a sidebar",
    `<w:p>${backdrop(SIDEBAR)}</w:p>${inCell(inColour("2255aa"), '<w:shd w:fill="ffffff"/>')}`,
    SHOWN,
  ],
  [
    "in white in an unfilled text box",
    `<w:p>${floating([0, 500, 300, 30], textBox(`<w:p>${inColour("ffffff")}</w:p>`))}</w:p>`,
    DOUBTFUL,
  ],
])("a Word file's text %s", async (_, body, verdict) => {
  expect(await verdictOf(word(`${body + paragraphs(9)}<w:p>${run(SECOND)}</w:p>`))).toBe(verdict);
});

const blackBanner = `<w:p>${floating(BANNER, { from: "page" })}</w:p>`;
const watermark = `<w:p>${vml('<v:shape type="#_x0000_t136" style="position:absolute;margin-top:250pt;width:400pt;height:250pt;z-index:-1"/>')}</w:p>`;

test.each([
  ["black text on its black banner", blackBanner, run(FIRST), "", DOUBTFUL],
  ["red text on a banner that is marked as in front", blackBanner, inColour("ff0000"), "", SHOWN],
  ["white text on its banner", blackBanner, inColour("ffffff"), "", SHOWN],
  ["white text that its lines push off the banner", blackBanner + paragraphs(10), inColour("ffffff"), "", COVERED],
  ["white text below its banner", blackBanner, `</w:p>${paragraphs(15)}<w:p>${inColour("ffffff")}`, "", DOUBTFUL],
  ["white text on its watermark", watermark, `</w:p>${paragraphs(25)}<w:p>${inColour("ffffff")}`, "", COVERED],
  [
    "a white text box on a banner in the margin",
    `<w:p>${backdrop([-72, 0, 595, 66])}</w:p>`,
    floating([0, 20, 300, 30], textBox(`<w:p>${inColour("ffffff")}</w:p>`)),
    "",
    SHOWN,
  ],
  ["black text that its lines push off the banner", blackBanner + paragraphs(10), run(FIRST), "", SHOWN],
  ["black text on a first page without it", blackBanner, run(FIRST), "<w:titlePg/>", SHOWN],
  [
    "black text on the page after that",
    blackBanner,
    `${run("A")}</w:p><w:p>${pageBreak + run(FIRST)}`,
    "<w:titlePg/>",
    DOUBTFUL,
  ],
])("a Word file's header, and %s", async (_, header, runs, setting, verdict) => {
  const end = `<w:sectPr><w:headerReference w:type="default" r:id="r0"/><w:pgMar w:header="720"/>${setting}</w:sectPr>`;
  expect(await verdictOf(word(`<w:p>${runs}</w:p>${paragraphs(12)}<w:p>${run(SECOND)}</w:p>${end}`, { header }))).toBe(
    verdict,
  );
});

const white = `<w:p>${inColour("ffffff")}</w:p>`;
const headed = (setting = "") =>
  `<w:sectPr><w:headerReference w:type="default" r:id="r0"/><w:pgMar w:header="720"/>${setting}</w:sectPr>`;
const bannered = (body, setting, header = `<w:p>${backdrop(BANNER)}</w:p>`) =>
  word(`${body + paragraphs(12)}<w:p>${run(SECOND)}</w:p>${headed(setting)}`, {
    header,
    endnotes: body.includes("endnote") ? `<w:endnote w:id="1">${white}</w:endnote>` : "",
  });
const table = (content, settings = "", row = "") =>
  `<w:tbl><w:tblPr>${settings}</w:tblPr><w:tr><w:trPr>${row}</w:trPr><w:tc>${content}</w:tc></w:tr></w:tbl>`;
const whiteBox = (top) => `<w:p>${floating([0, top, 300, 30], textBox(white))}</w:p>`;
const TWO_COLUMNS = '<w:cols w:num="2"/>';

test.each([
  ["in a cell on it", table(white), SHOWN],
  ["in a column on it", white, SHOWN, TWO_COLUMNS],
  ["in a text box on it", whiteBox(90) + table("<w:p/>"), SHOWN],
  ["just below it", paragraphs(7) + white, DOUBTFUL],
  ["in an endnote", '<w:p><w:r><w:endnoteReference w:id="1"/></w:r></w:p>', DOUBTFUL],
  ["in a frame", white.replace("<w:p>", '$&<w:pPr><w:framePr w:y="9000"/></w:pPr>'), DOUBTFUL],
  ["in a floating table", table(white, '<w:tblpPr w:tblpY="9000"/>'), DOUBTFUL],
  ["in a row that is higher than it", table(white, "", '<w:trHeight w:val="6000"/>'), DOUBTFUL],
  ["in the second column", paragraphs(80) + white, DOUBTFUL, TWO_COLUMNS],
  ["on a centred page", white, DOUBTFUL, '<w:vAlign w:val="center"/>'],
  ["in a text box below it", whiteBox(145), DOUBTFUL],
  ["in a text box on a page with a table", whiteBox(500) + table("<w:p/>"), DOUBTFUL],
])("a Word file's banner, and white text %s", async (_, body, verdict, setting = "") => {
  expect(await verdictOf(bannered(body, setting))).toBe(verdict);
});

test.each([
  ["000000", SHOWN],
  ["ffffff", DOUBTFUL],
])("white text on a banner that fades from blue to %s", async (end, verdict) => {
  const stops = ["2255aa", end].map((colour) => `<a:gs><a:srgbClr val="${colour}"/></a:gs>`).join("");
  const header = `<w:p>${backdrop(BANNER, `<a:gradFill><a:gsLst>${stops}</a:gsLst></a:gradFill>`)}</w:p>`;
  expect(await verdictOf(bannered(white, "", header))).toBe(verdict);
});

test("white text on a banner stays when tracked changes are rejected", async () => {
  expect((await convertOffice(bannered(white), { rejectChanges: true })).text).toContain(FIRST);
});

test("a header's shapes count as comparisons on each page whose text they reach", async () => {
  const [comparisons] = stated("Comparing the shapes and text of a slide, a sheet or a text");
  const sections = `<w:p><w:pPr>${headed()}</w:pPr>${run("A")}</w:p>`.repeat(500);
  const fileWith = (at) => bannered(sections, "", `<w:p>${backdrop(at).repeat(500)}</w:p>`);
  expect((await convertOffice(fileWith([0, 0, 9, 9]))).text).toContain(SECOND);
  await expect(convertOffice(fileWith(BANNER))).rejects.toThrow(`limit of ${comparisons} comparisons`);
});

test.each([
  ["000000", "", DOUBTFUL],
  ["ff0000", "", SHOWN],
  ["000000", 'gain="19661f"', SHOWN],
])("text in %s on a Word file's dark background picture %s", async (colour, washout, verdict) => {
  const background = `<w:background><v:background><v:fill r:id="r0" type="frame" ${washout}/></v:background></w:background>`;
  const body = `<w:body><w:p>${inColour(colour)}</w:p><w:p>${inColour("ffffff", SECOND)}</w:p></w:body>`;
  const file = word(
    "",
    { settings: "<w:displayBackgroundShape/>" },
    {
      "word/document.xml": `<w:document ${XMLNS}>${background + body}</w:document>`,
      "word/_rels/document.xml.rels": relationships([["image", "a.png"]]),
      "word/a.png": await darkImage(),
    },
  );
  expect(await verdictOf(file)).toBe(verdict);
});

const band = (side) =>
  `<style:style style:name="band" style:family="graphic"><style:graphic-properties draw:fill="solid" draw:fill-color="#000000" style:run-through="${side}" style:vertical-rel="page" style:horizontal-rel="page"/></style:style>`;
const bandInHeader = `<style:header>${p(`<draw:rect draw:style-name="band" ${svg([0, 0, 595, 110])}/>`)}</style:header>`;
const sharedStyles = (styles, masters) =>
  Buffer.from(unzipSync(openDocument("text", "", styles))["content.xml"])
    .toString()
    .replace(/<office:body>.*<\/office:body>/, `<office:master-styles>${masters}</office:master-styles>`)
    .replaceAll("document-content", "document-styles");
const layout = (inner = "") => `<style:page-layout style:name="page">${inner}</style:page-layout>`;

test.each([
  ["a header's black band behind it", band("background") + layout(), bandInHeader, DOUBTFUL],
  ["a header's band in front of it", band("foreground") + layout(), bandInHeader, COVERED],
  [
    "a header as high as its band",
    band("background") +
      layout('<style:header-style><style:header-footer-properties fo:min-height="60pt"/></style:header-style>'),
    bandInHeader,
    SHOWN,
  ],
  [
    "a dark picture on its page",
    layout('<style:page-layout-properties><style:background-image xlink:href="a.png"/></style:page-layout-properties>'),
    "",
    DOUBTFUL,
  ],
  ["a header's black band behind its white letters", band("background") + layout(), bandInHeader, SHOWN, "ffffff"],
  [
    "a header's band, and white letters in an endnote of its title",
    band("background") + layout(),
    bandInHeader,
    DOUBTFUL,
    "ffffff",
    `Title<text:note text:note-class="endnote"><text:note-body><text:p text:style-name="dark">${FIRST}</text:p></text:note-body></text:note>`,
  ],
])("an OpenDocument text with %s", async (_, styles, header, verdict, colour = "000000", first = FIRST) => {
  const dark = `<style:style style:name="dark" style:family="paragraph"><style:text-properties fo:color="#${colour}"/></style:style>`;
  const parts = unzipSync(
    openDocument("text", `<text:p text:style-name="dark">${first}</text:p>${p("").repeat(9) + p(SECOND)}`, dark),
  );
  const shared = sharedStyles(styles, `<style:master-page style:page-layout-name="page">${header}</style:master-page>`);
  expect(await verdictOf(zipOf({ ...parts, "styles.xml": shared, "a.png": await darkImage() }))).toBe(verdict);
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
  expect(await verdictOf(slides([{ shapes: spaced + box([240, -20, 70, 60], solid("ff0000")) }]))).toBe(SHOWN);
});

test("an OpenDocument paragraph of many short spans has their size", async () => {
  const spans = FIRST.split(/(?= )/).map((word) => `<text:span text:style-name="small">${word}</text:span>`);
  const style = `<style:style style:name="small" style:family="text"><style:text-properties fo:font-size="8pt"/></style:style>`;
  const page = `<draw:frame ${svg([0, 0, 400, 200])}><draw:text-box>${p(spans.join("")) + p(SECOND)}</draw:text-box></draw:frame>`;
  const deck = openDocument(
    "presentation",
    `<draw:page>${page}<draw:rect ${svg([110, 0, 90, 60])}/></draw:page>`,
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

const themed = (name) => `<a:schemeClr val="${name}"/>`;
const filledBox = (fill, style) => floating([0, 500, 300, 30], { ...textBox(white, style), fill });
const whiteOldBox = (attributes, fill = "") =>
  vml(
    `<v:rect ${attributes} style="position:absolute;top:400pt;width:300pt;height:30pt">${fill}<v:textbox><w:txbxContent>${white}</w:txbxContent></v:textbox></v:rect>`,
  );

test.each([
  ["the theme's white", filledBox(`<a:solidFill>${themed("lt1")}</a:solidFill>`), COVERED],
  ["the theme's black", filledBox(`<a:solidFill>${themed("tx1")}</a:solidFill>`), SHOWN],
  [
    "its style's white",
    filledBox("", `<wps:style><a:fillRef idx="1">${themed("bg1")}</a:fillRef></wps:style>`),
    COVERED,
  ],
  ["VML's default", whiteOldBox(""), COVERED],
  ["VML's black", whiteOldBox('fillcolor="black [3200]"'), SHOWN],
])("white text in a Word text box that is filled with %s", async (_, runs, verdict) => {
  expect(await verdictOf(wordWith(runs))).toBe(verdict);
});

const blackAt = (percent) => black(`<a:alpha val="${percent * 1000}"/>`);
const wordTable = (blocks, look = "") => `<w:tbl><w:tr><w:tc><w:tcPr>${look}</w:tcPr>${blocks}</w:tc></w:tr></w:tbl>`;
const tableBox = (percent) => floating([0, 500, 300, 30], { ...textBox(wordTable(white)), fill: blackAt(percent) });

test.each([
  [0, false],
  [4, false],
  [60, true],
])("white text on a black fill of opacity %d%% is admitted: %s", async (percent, isShown) => {
  const styles = `<style:style style:name="white" style:family="text"><style:text-properties fo:color="#ffffff"/></style:style><style:style style:name="box" style:family="graphic"><style:graphic-properties draw:fill="solid" draw:fill-color="#000000" draw:opacity="${percent}%"/></style:style>`;
  const frame = (blocks) => clearFrame(blocks).replace("<draw:frame", '$& draw:style-name="box"');
  const files = [
    wordWith(tableBox(percent)),
    wordWith(whiteOldBox('fillcolor="black"', `<v:fill opacity="${percent / 100}"/>`)),
    slides([{ shapes: inked("ffffff").replace("</p:spPr>", `${blackAt(percent)}$&`) }]),
    openDocument("text", p(SECOND + frame(`<table:table>${cell(p(whiteSpan))}</table:table>`)), styles),
    openDocument("presentation", `<draw:page>${frame(p(whiteSpan) + p(SECOND))}</draw:page>`, styles),
  ];
  const verdicts = await Promise.all(files.map(verdictOf));
  expect(verdicts.map((verdict) => verdict === SHOWN)).toEqual(files.map(() => isShown));
});

test("white text in a transparent Word text box stays on a dark panel and in a dark cell's line", async () => {
  const panel = floating([0, 500, 300, 99], { from: "page", behind: 1 });
  const inLine = whiteOldBox("", '<v:fill opacity="0"/>').replace("position:absolute;top:400pt;", "");
  const inCell = wordTable(`<w:p>${inLine}</w:p>`, '<w:shd w:val="clear" w:fill="000000"/>');
  expect(await verdictOf(wordWith(panel + tableBox(0)))).toBe(SHOWN);
  expect(await verdictOf(word(`${inCell}<w:p>${run(SECOND)}</w:p>`))).toBe(SHOWN);
});

test("white text in a clear OpenDocument text box on bare paper", async () => {
  const style = `<style:style style:name="white" style:family="paragraph"><style:text-properties fo:color="#ffffff"/></style:style>`;
  const frame = `<draw:frame ${svg([0, 200, 300, 30])}><draw:text-box><text:p text:style-name="white">${FIRST}</text:p></draw:text-box></draw:frame>`;
  expect(await verdictOf(openDocument("text", p(SECOND + frame), style))).toBe(DOUBTFUL);
});

const colouredPage = (name, colour) =>
  `<style:page-layout style:name="${name}"><style:page-layout-properties fo:background-color="#${colour}"/></style:page-layout>`;
/** `pages` are the colours of the page styles. A paragraph of the style `Cover` starts a page of that name. */
function colouredText(body, pages) {
  const styles = `<style:style style:name="white" style:family="text"><style:text-properties fo:color="#ffffff"/></style:style><style:style style:name="shadow" style:family="text"><style:text-properties fo:text-shadow="1pt 1pt"/></style:style><style:style style:name="dark" style:family="graphic"><style:graphic-properties fo:background-color="#1f3864"/></style:style><style:style style:name="Cover" style:family="paragraph" style:master-page-name="Cover"/>`;
  const masters = Object.keys(pages).map(
    (name) => `<style:master-page style:name="${name}" style:page-layout-name="${name}"/>`,
  );
  const layouts = Object.entries(pages).map(([name, colour]) => colouredPage(name, colour));
  const shared = sharedStyles(layouts.join(""), masters.join(""));
  return openDocument("text", p(SECOND) + body, styles, { "styles.xml": shared });
}
const whiteSpan = `<text:span text:style-name="white">${FIRST}</text:span>`;
const note = (kind, blocks) =>
  p(`<text:note text:note-class="${kind}"><text:note-body>${blocks}</text:note-body></text:note>`);
const clearFrame = (blocks) =>
  `<draw:frame text:anchor-type="as-char" ${svg([0, 0, 300, 30])}><draw:text-box>${blocks}</draw:text-box></draw:frame>`;
const onCover = (content) => `<text:p text:style-name="Cover">${content}</text:p>`;
const [PLAIN, MIXED, DARK] = [{ Standard: "ffffff" }, { Standard: "ffffff", Cover: "1f3864" }, { Standard: "1f3864" }];

test.each([
  ["on a dark cover", onCover(whiteSpan), MIXED, SHOWN],
  ["in a text box on a dark cover", onCover(clearFrame(p(whiteSpan))), MIXED, SHOWN],
  ["in an endnote of a dark cover", onCover("Title") + note("endnote", p(whiteSpan)), MIXED, DOUBTFUL],
  ["in a link, beside a dark cover", p(`<text:a>${whiteSpan}</text:a>`), MIXED, DOUBTFUL],
  ["in a footnote's table", note("footnote", `<table:table>${cell(p(whiteSpan))}</table:table>`), MIXED, DOUBTFUL],
  ["in an endnote whose page has no style", note("endnote", p(whiteSpan)), DARK, DOUBTFUL],
  ["in an endnote on a dark page", note("endnote", p(whiteSpan)), { ...DARK, Endnote: "1f3864" }, SHOWN],
  ["with a shadow", p(clearFrame(p(`<text:span text:style-name="shadow">${whiteSpan}</text:span>`))), PLAIN, SHOWN],
  [
    "in a clear text box within a dark one",
    p(clearFrame(p(clearFrame(p(whiteSpan)))).replace("<draw:frame", '$& draw:style-name="dark"')),
    PLAIN,
    SHOWN,
  ],
  ["in a footnote's text box", note("footnote", p(clearFrame(p(whiteSpan)))), PLAIN, DOUBTFUL],
  ["in a text box's table", p(clearFrame(`<table:table>${cell(p(whiteSpan))}</table:table>`)), PLAIN, DOUBTFUL],
])("white OpenDocument text %s", async (_, body, pages, verdict) => {
  expect(await verdictOf(colouredText(body, pages))).toBe(verdict);
});

test.each([
  ["endnote", (blocks) => note("endnote", blocks)],
  ["text box's table", (blocks) => p("").repeat(3) + p(clearFrame(`<table:table>${cell(blocks)}</table:table>`))],
])("a box over an OpenDocument %s", async (_, around) => {
  const body = around(p(`<draw:rect ${svg(WHOLE)}/>${FIRST}`));
  expect(await verdictOf(colouredText(body, PLAIN))).toBe(COVERED);
});

test.each([
  ["footnote", "under a box", floating([40, 0, 40, 14]) + run(FIRST)],
  ["endnote", "under a box", floating([40, 0, 40, 14]) + run(FIRST)],
  ["footnote", "in white in a clear text box", whiteOldBox('filled="f"').replace("position:absolute;", "")],
])("a Word file's %s with text %s", async (kind, _, runs) => {
  const body = `<w:p>${run(SECOND)}</w:p>${paragraphs(3)}<w:p><w:r><w:${kind}Reference w:id="1"/></w:r></w:p>`;
  const file = word(body, { [`${kind}s`]: `<w:${kind} w:id="1"><w:p>${runs}</w:p></w:${kind}>` });
  expect(await verdictOf(file)).toBe(DOUBTFUL);
});

test.each([
  ["white text, and displays it", "ffffff", "<w:displayBackgroundShape/>", SHOWN],
  ["white text, and does not display it", "ffffff", "", COVERED],
  ["text of that colour", "1f3864", "<w:displayBackgroundShape/>", COVERED],
])("a Word file that has a dark background and %s", async (_, colour, settings, verdict) => {
  const background = '<w:background w:color="1f3864"><v:background/></w:background>';
  const body = `<w:body><w:p>${inColour(colour)}</w:p><w:p>${run(SECOND)}</w:p></w:body>`;
  const document = `<w:document ${XMLNS}>${background + body}</w:document>`;
  expect(await verdictOf(word("", { settings }, { "word/document.xml": document }))).toBe(verdict);
});
