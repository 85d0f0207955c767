import sharp from "sharp";
import { expect, test } from "vitest";
import { convertOffice } from "../convert-office.ts";
import { MAYBE_COVERED } from "./find-covered.ts";

const { raw } = String;
const [FIRST, SECOND] = ["The old price was ninety", "Ask sales"];
const [SHOWN, COVERED, DOUBTFUL] = ["shown", "covered", "doubtful"];
/** Left, top, right and bottom, in twips. */
const [LINE, WORD, BESIDE] = [
  [0, 0, 6000, 280],
  [800, 0, 1600, 280],
  [6000, 0, 8000, 4000],
];

const convert = (body) =>
  convertOffice(
    Buffer.from(
      raw`{\rtf1\ansi{\colortbl;\red255\green255\blue255;}${body}\par\pard${raw`\par`.repeat(9)} ${SECOND}\par}`,
    ),
  );
const properties = (all) =>
  Object.entries(all)
    .map(([name, value]) => raw`{\sp{\sn ${name}}{\sv ${value}}}`)
    .join("");
const edges = ([left, top, right, bottom]) => raw`\shpleft${left}\shptop${top}\shpright${right}\shpbottom${bottom}`;
const shape = (at, own = {}, words = "", inner = "") =>
  raw`{\shp{\*\shpinst${edges(at)}\shpwr3${words}${properties({ shapeType: 1, fillColor: 0, ...own })}${inner}}}`;
const group = raw`{\shpgrp{\*\shpinst${edges(LINE)}\shpwr3${properties({ groupLeft: 50, groupRight: 60, groupBottom: 10 })}{\shp{\*\shpinst${properties({ shapeType: 1, relLeft: 50, relRight: 60, relBottom: 10 })}}}}}`;
const drawing = (fill, layer = 8192) =>
  raw`{\*\do\dobxcolumn\dobypara\dodhgt${layer}\dpgroup\dpcount2\dpx0\dpy900\dprect\dpx0\dpy-900\dpxsize6000\dpysize280\dpfillbgcr0\dpfillbgcg0\dpfillbgcb0\dpfillpat${fill}\dpendgroup}`;
const textBox = shape([0, 4000, 6000, 4500], { shapeType: 202, fFilled: 0 }, raw`\shpz1`, raw`{\shptxt ${FIRST}\par}`);
const onPage = (top) => shape([1800, top, 7800, top + 280], { posrelh: 1, posrelv: 1, fillColor: 255 });
const row = (cell) => raw`\trowd\cellx4000\cellx8000\intbl Pay\cell ${cell}\cell\row\pard`;
const header = (content) => raw`{\header${content}\par}`;
const banner = (words) => shape([0, 0, 12000, 2000], { posrelh: 1, posrelv: 1 }, words);
const wordBanner = header(banner(raw`\shpfhdr1`));
const background = (fillColor) =>
  raw`\viewbksp1{\*\background${shape([0, 0, 0, 0], { fillColor }, raw`\shpfblwtxt1`)}}`;
const white = (text) => raw`{\cf1 ${text}}`;

async function verdictOf(body) {
  const { text, hidden } = await convert(body);
  expect(text).toContain(SECOND);
  expect(hidden.some((field) => field.text.includes(FIRST))).toBe(!text.includes(FIRST));
  return text.includes(FIRST) ? SHOWN : text.includes(MAYBE_COVERED) ? DOUBTFUL : COVERED;
}

test.each([
  ["a box over it", shape(LINE) + FIRST, COVERED],
  ["a box over one word", shape(WORD) + FIRST, DOUBTFUL],
  [
    "a box tied to its first letter",
    raw`{\field{\*\fldinst SHAPE}{\fldrslt${shape(WORD, { posrelh: 3 })}}}${FIRST}`,
    DOUBTFUL,
  ],
  ["a box tied to the next paragraph", raw`${FIRST}\par${shape([0, -280, 6000, 0])}`, COVERED],
  ["a box placed on the page", onPage(1440) + FIRST, COVERED],
  ["such a box on the next page", raw`${FIRST}\par\page${onPage(1440)}`, SHOWN],
  ["such a box in the next section", raw`${FIRST}\par\sect${onPage(1440)}`, SHOWN],
  ["a box beside it", shape(BESIDE) + FIRST, SHOWN],
  ["a box that it wraps around", shape(LINE, {}, raw`\shpwr2`) + FIRST, SHOWN],
  ["a box in its line", shape(LINE, { fPseudoInline: 1 }) + FIRST, SHOWN],
  ["a yellow box behind it", shape(LINE, { fillColor: 65535 }, raw`\shpfblwtxt1`) + FIRST, SHOWN],
  ["a box of its colour behind it", shape(LINE, { fBehindDocument: 1 }) + FIRST, DOUBTFUL],
  ["a black box behind white letters", shape(LINE, {}, raw`\shpfblwtxt1`) + white(FIRST), SHOWN],
  ["an unfilled box", shape(LINE, { fFilled: 0 }) + FIRST, SHOWN],
  ["a translucent box", shape(LINE, { fillOpacity: 30000 }) + FIRST, SHOWN],
  ["a hidden box", shape(LINE, { fHidden: 1 }) + FIRST, SHOWN],
  ["a deleted box", raw`{\deleted${shape(LINE)}}${FIRST}`, SHOWN],
  ["a box in the header", raw`{\header${shape(LINE)}\par}${FIRST}`, SHOWN],
  ["a header's banner over it", header(banner()) + FIRST, COVERED],
  ["Word's black banner behind it", header(banner(raw`\shpfhdr1`)) + FIRST, DOUBTFUL],
  ["Word's black banner, and white letters", header(banner(raw`\shpfhdr1`)) + white(FIRST), SHOWN],
  ["white letters just below a banner", wordBanner + raw`\par `.repeat(3) + white(FIRST), DOUBTFUL],
  ["a banner, and a white endnote", raw`${wordBanner}See{\footnote\ftnalt ${white(FIRST)}}`, DOUBTFUL],
  ["a banner, and a white frame", raw`${wordBanner}\pvpara\posy5000 ${white(FIRST)}`, DOUBTFUL],
  ["a banner, and a white floating table", wordBanner + row(white(FIRST)).replace("trowd", "$&\\tposy5000"), DOUBTFUL],
  ["a banner, and a white cell on it", wordBanner + row(white(FIRST)), SHOWN],
  ["a banner, and white letters on a centred page", raw`\vertalc${wordBanner + white(FIRST)}`, DOUBTFUL],
  [
    "a header's picture that is not marked as behind it",
    header(shape([0, 0, 9000, 2000], { shapeType: 75, pib: raw`{\pict\jpegblip ffd8ffe0}` })) + FIRST,
    SHOWN,
  ],
  ["a header that pushes it off the banner", header(banner(raw`\shpfhdr1`) + raw`\par `.repeat(5)) + FIRST, SHOWN],
  ["a box in its footnote", raw`See{\footnote ${shape(WORD) + FIRST}}`, DOUBTFUL],
  [
    "a box in its text box",
    shape([0, 8000, 6000, 8500], { fFilled: 0 }, "", raw`{\shptxt ${shape(WORD) + FIRST}\par}`),
    DOUBTFUL,
  ],
  ["a white page, and white letters", background(0xffffff) + white(FIRST), DOUBTFUL],
  ["a black page, and white letters", background(0) + white(FIRST), SHOWN],
  ["a black page that is not displayed", background(0).replace(raw`\viewbksp1`, "") + white(FIRST), DOUBTFUL],
  [
    "a transparent box between white letters and a black panel",
    shape([0, 3500, 7000, 5000]) +
      shape([0, 4000, 6000, 4500], { fillOpacity: 0 }, raw`\shpz1`, raw`{\shptxt ${white(FIRST)}\par}`),
    SHOWN,
  ],
  ["a black page, and automatic letters", background(0) + FIRST, SHOWN],
  ["a thick line", shape([0, 140, 6000, 140], { shapeType: 20, lineWidth: 180000 }) + FIRST, COVERED],
  ["a freeform", shape(LINE, { shapeType: 0, pVerticies: "8;3;(0,0);(0,21600);(90000,0)" }) + FIRST, COVERED],
  ["a box that its group enlarges", group + FIRST, COVERED],
  ["an old drawing object", drawing(1) + FIRST, COVERED],
  ["an unfilled drawing object", drawing(0) + FIRST, SHOWN],
  ["a box in its cell", row(shape(LINE) + FIRST), COVERED],
  ["a word-sized box in its row", shape([0, 0, 3000, 280]) + row(FIRST), DOUBTFUL],
  ["a panel over the cell before it", shape([0, 0, 3000, 900]) + row(FIRST), SHOWN],
  ["a box over its text box", textBox + shape([0, 4000, 6000, 4500], {}, raw`\shpz2`), COVERED],
  ["a white box below its text box", textBox + shape([0, 4000, 6000, 4500], { fillColor: 0xffffff }), SHOWN],
  ["its text box's colour", shape(BESIDE, { fillColor: 0xffffff }, "", raw`{\shptxt${white(FIRST)}}`), COVERED],
  ["a black text box of its own", shape(BESIDE, {}, "", raw`{\shptxt${white(FIRST)}}`), SHOWN],
  ["a box over its frame", raw`\pvpg\phpg\posx1800\posy9000\absw5000 ${FIRST}\par\pard${onPage(9000)}`, COVERED],
  ["a box over its footnote", raw`${onPage(14120)}See{\footnote ${FIRST}}`, COVERED],
])("RTF text with %s", async (_, body, verdict) => {
  expect(await verdictOf(body)).toBe(verdict);
});

test.each([
  [1, COVERED],
  [0, SHOWN],
])("RTF text under a picture of opacity %d", async (alpha, verdict) => {
  const create = { width: 8, height: 8, channels: 4, background: { r: 9, g: 9, b: 9, alpha } };
  const pib = raw`{\pict\pngblip ${(await sharp({ create }).png().toBuffer()).toString("hex")}}`;
  expect(await verdictOf(shape(LINE, { shapeType: 75, pib }) + FIRST)).toBe(verdict);
});

test.each([[LINE], [WORD]])("a covered link in RTF loses its address", async (at) => {
  const link = raw`{\field{\*\fldinst HYPERLINK "https://example.com/price"}{\fldrslt ${FIRST}}}`;
  expect((await convert(shape(at) + link)).text).not.toMatch(/price/);
});

test("RTF shapes that nest too deeply are refused", async () => {
  await expect(convert(raw`{\shpgrp`.repeat(201) + "}".repeat(201))).rejects.toThrow("limit of 200 levels");
});

const boxed = (own) => shape([0, 6000, 6000, 6500], own, "", raw`{\shptxt ${white(FIRST)}\par}`);
const nestedCell = (text) =>
  raw`\trowd\cellx8000\intbl\itap2 ${text}\nestcell{\*\nesttableprops\trowd\cellx4000\nestrow}\pard\intbl Pay\cell\row`;

test.each([
  ["a clear text box", boxed({ fFilled: 0 }), DOUBTFUL],
  ["a text box that states no fill", boxed({}).replace(properties({ fillColor: 0 }), ""), DOUBTFUL],
  ["a clear text box in a footnote", raw`See{\footnote ${boxed({ fFilled: 0, fPseudoInline: 1 })}}`, DOUBTFUL],
  ["a black text box", boxed({}), SHOWN],
  ["a nested table", nestedCell(white(FIRST)), DOUBTFUL],
  ["a shaded paragraph of a nested table", nestedCell(raw`\cbpat2 ${white(FIRST)}`), SHOWN],
])("white text on bare paper, in %s", async (_, body, verdict) => {
  expect(await verdictOf(body)).toBe(verdict);
});

test("white runs in a row share one marker", async () => {
  const { text } = await convert(nestedCell(`${white("One")} ${white("two")} shown ${white("three")}`));
  expect(text.split(MAYBE_COVERED)).toHaveLength(3);
});
