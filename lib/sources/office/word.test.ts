import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { relationships, word, XMLNS, zipOf } from "../../../test/support/office.ts";
import { convertOffice } from "./convert-office.ts";
import { MAYBE_COVERED } from "./covers/find-covered.ts";

const run = (text, properties = "") => `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
const p = (runs, properties = "") =>
  `<w:p><w:pPr>${properties}</w:pPr>${runs.startsWith("<") ? runs : run(runs)}</w:p>`;
const set = (name, value) => `<w:${name} w:val="${value}"/>`;
const style = (type, id, rest) => `<w:style w:type="${type}" w:styleId="${id}">${set("name", id)}${rest}</w:style>`;
const cell = (content, properties = "") =>
  `<w:tc><w:tcPr>${properties}</w:tcPr>${content.startsWith("<") ? content : p(content)}</w:tc>`;
const row = (...cells) => `<w:tr>${cells.join("")}</w:tr>`;
const table = (rows, properties = "") => `<w:tbl><w:tblPr>${properties}</w:tblPr>${rows}</w:tbl>`;
const shade = (fill) => `<w:shd w:val="clear" w:fill="${fill}"/>`;
const [VANISH, WHITE] = ["<w:vanish/>", set("color", "FFFFFF")];
const HIDES = `<w:rPr>${VANISH}</w:rPr>`;

async function read(...args) {
  const { text, hidden } = await convertOffice(word(...args));
  return { text: text.trim(), hidden: hidden.map(({ text }) => text) };
}

test("hidden text follows styles, their bases and their toggling", async () => {
  const styles =
    style("paragraph", "Aside", HIDES) +
    style("paragraph", "Child", set("basedOn", "Aside")) +
    style("paragraph", "Twice", set("basedOn", "Aside") + HIDES) +
    style("character", "Note", HIDES) +
    style("table", "Grid", HIDES);
  const body = [
    p(run("One ") + run("a", VANISH) + run("b", set("rStyle", "Note")) + run("two")),
    p(run("c") + run("Toggled", set("rStyle", "Note")), set("pStyle", "Child")),
    p(run("d") + run("Direct", set("vanish", "0")), set("pStyle", "Twice")),
    table(row(cell("e")), set("tblStyle", "Grid")),
  ];
  expect(await read(body.join(""), { styles })).toEqual({
    text: "One two\n\nToggled\n\nDirect",
    hidden: ["ab", "c", "d", "e"],
  });
});

test.each([
  `<w:docDefaults><w:rPrDefault>${HIDES}</w:rPrDefault></w:docDefaults>`,
  `<w:style w:type="paragraph" w:default="1" w:styleId="Normal">${HIDES}</w:style>`,
])("text can be hidden by default", async (styles) => {
  expect(await read(p(run("a") + run("Shown", set("vanish", "false"))), { styles })).toEqual({
    text: "Shown",
    hidden: ["a"],
  });
});

test("a file's own choice of prefixes hides nothing from the reader", async () => {
  const xml = strFromU8(unzipSync(word(p(run("Shown") + run("a", VANISH))))["word/document.xml"]);
  const result = await convertOffice(zipOf({ "word/document.xml": xml.replace(/\bw(?=[:=])/g, "ns0") }));
  expect(result).toMatchObject({ text: "Shown\n", hidden: [{ at: "hidden text", text: "a" }] });
});

test("text is hidden if it is tiny or has the colour of what lies behind it", async () => {
  const styles = style(
    "table",
    "Dark",
    `<w:tblStylePr w:type="firstRow"><w:tcPr>${shade("000080")}</w:tcPr></w:tblStylePr>`,
  );
  const body = [
    p(run("a", WHITE) + run("b", set("sz", 2)) + run("c", set("highlight", "black"))),
    p(run("On shading", WHITE), shade("000080")),
    table(row(cell(p(run("Header", WHITE)))) + row(cell(p(run("d", WHITE)))), set("tblStyle", "Dark")),
  ];
  expect(await read(body.join(""), { styles })).toEqual({
    text: "On shading\n\nHeader",
    hidden: ["abc", "d"],
  });
  // A drawing of which nothing is known sets no text off.
  const cover = '<w:r><w:drawing><wp:anchor behindDoc="1"/></w:drawing></w:r>';
  const pages = p(cover + run("Cover", WHITE)) + p('<w:r><w:br w:type="page"/></w:r>') + p(run("e", WHITE));
  expect(await read(pages)).toEqual({ text: MAYBE_COVERED, hidden: ["Cover\ne"] });
});

test("a hidden run takes its footnote, text box and link with it", async () => {
  const box = (text) =>
    `<w:pict><v:shape><v:textbox><w:txbxContent>${p(text)}</w:txbxContent></v:textbox></v:shape></w:pict>`;
  const body = p(
    `${run("Fee")}<w:r><w:footnoteReference w:id="1"/>${box("Box")}</w:r><w:r>${HIDES}<w:footnoteReference w:id="2"/>${box("a")}</w:r>` +
      `<w:fldSimple w:instr="HYPERLINK https://example.com/b">${run("b", VANISH)}</w:fldSimple>`,
  );
  const footnotes = `<w:footnote w:id="1">${p("Net")}</w:footnote><w:footnote w:id="2">${p("c")}</w:footnote>`;
  expect(await read(body, { footnotes })).toEqual({ text: "Fee[^1]\n\nBox\n\n[^1]: Net", hidden: ["a\nb", "c"] });
});

test.each([
  [
    run("10") +
      run("6", set("vertAlign", "superscript")) +
      run(" of H") +
      run("2", set("vertAlign", "subscript")) +
      run("O"),
    "10^6 of H2O",
  ],
  [run("30", "<w:strike/>") + run(" or ") + run("40", "<w:dstrike/>") + run(" 60"), "~~30~~ or ~~40~~ 60"],
  [run("1") + run("00", "<w:b/>") + run(" days", "<w:i/>"), "100 *days*"],
  [`${run("5 ")}<w:r><w:sym w:font="Symbol" w:char="F06D"/><w:t>g</w:t><w:noBreakHyphen/><w:t>x</w:t></w:r>`, "5 μg-x"],
  [`<w:bookmarkStart w:name="top"/><w:hyperlink w:anchor="top">${run("Top")}</w:hyperlink>`, "Top"],
  [
    `<w:del><w:r><w:delText>1</w:delText></w:r></w:del><w:moveFrom>${run("2")}</w:moveFrom><w:ins>${run("3")}</w:ins>`,
    "3",
  ],
  [
    `<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData></w:fldChar><w:fldChar w:fldCharType="end"/></w:r>${run(" Done")}`,
    "☒ Done",
  ],
  [
    `<m:oMath><m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>4</m:t></m:r></m:den></m:f></m:oMath>`,
    "$\\frac{1}{4}$",
  ],
  ['<w:r><w:object><o:OLEObject ProgID="Excel.Sheet.12"/></w:object></w:r>', "[Not read: an embedded object]"],
  [run("# a_b &lt;i> [x](y) 2 * 3\ufdd0"), "\\# a_b \\<i> [x]\\(y) 2 * 3"],
])("runs keep their meaning, case %#", async (runs, text) => {
  expect(await read(p(runs))).toEqual({ text, hidden: [] });
});

test("a table's values stay in their columns", async () => {
  const inner = table(row(cell("Seats"), cell("200")));
  const rows = [
    row(cell("Plan"), cell("Limits", set("gridSpan", 2))),
    row(cell("Team", set("vMerge", "restart")), cell(p("10") + p("30 days")), cell(inner)),
    `<w:sdt><w:sdtContent>${row(cell("", "<w:vMerge/>"), cell("1"), cell("2"))}</w:sdtContent></w:sdt>`,
    row(`<w:trPr>${set("gridBefore", 2)}</w:trPr>`, cell("14")),
  ];
  expect((await read(table(rows.join("")))).text.split("\n")).toEqual([
    "| Plan | Limits | Limits |",
    "| --- | --- | --- |",
    "| Team | 10<br>30 days | Seats \\| 200 |",
    "| Team | 1 | 2 |",
    "|  |  | 14 |",
  ]);
});

test("numbers go on through lists of one definition, restart where told to, and skip hidden items", async () => {
  const list = (id, rest = "") => `<w:num w:numId="${id}">${set("abstractNumId", 0)}${rest}</w:num>`;
  const numbering =
    `<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0">${set("start", 1)}${set("numFmt", "decimal")}${set("lvlText", "%1.")}</w:lvl></w:abstractNum>` +
    list(1) +
    list(2) +
    list(3, `<w:lvlOverride w:ilvl="0">${set("startOverride", 1)}</w:lvlOverride>`);
  const item = (id, text, mark = "") => p(text, `<w:numPr>${set("ilvl", 0)}${set("numId", id)}</w:numPr>${mark}`);
  const body = item(1, "A") + item(1, run("x", VANISH), HIDES) + p("Then") + item(2, "B") + p("Anew") + item(3, "C");
  expect((await read(body, { numbering })).text).toBe("1. A\n\nThen\n\n2. B\n\nAnew\n\n1. C");
});

test("a chart gives its data, and SmartArt its outline", async () => {
  const points = (entries) =>
    Object.entries(entries)
      .map(([index, value]) => `<c:pt idx="${index}"><c:v>${value}</c:v></c:pt>`)
      .join("");
  const node = (id, text) => `<dgm:pt modelId="${id}"><dgm:t><a:p><a:r><a:t>${text}</a:t></a:r></a:p></dgm:t></dgm:pt>`;
  const graphic = (content) => p(`<w:r><w:drawing><a:graphicData>${content}</a:graphicData></w:drawing></w:r>`);
  const { text } = await read(
    graphic('<c:chart r:id="r0"/>') + graphic('<dgm:relIds r:dm="r1"/>') + graphic('<c:chart r:id="r9"/>'),
    {},
    {
      "word/_rels/document.xml.rels": relationships([
        ["chart", "chart.xml"],
        ["diagramData", "data.xml"],
      ]),
      "word/chart.xml": `<c:chartSpace ${XMLNS}><c:chart><c:ser><c:tx><c:v>Share</c:v></c:tx><c:cat>${points(["Q1", "Q2"])}</c:cat><c:val><c:numRef><c:formatCode>0%</c:formatCode>${points({ 1: 0.4 })}</c:numRef></c:val></c:ser></c:chart></c:chartSpace>`,
      "word/data.xml": `<dgm:dataModel ${XMLNS}><dgm:pt modelId="0" type="doc"/>${node(2, "Staff")}${node(1, "Lead")}<dgm:cxn srcId="0" destId="1"/><dgm:cxn srcId="1" destId="2"/></dgm:dataModel>`,
    },
  );
  expect(text).toBe("|  | Share |\n| --- | --- |\n| Q1 |  |\n| Q2 | 40% |\n\n- Lead\n  - Staff\n\n[Not read: a chart]");
});

test("text after an unclosed field, and in a second body, is read", async () => {
  const field = '<w:r><w:fldChar w:fldCharType="begin"/></w:r><w:r><w:instrText>PAGE</w:instrText></w:r>';
  const body = `${p(run("Fee ") + field + run("40"))}</w:body><w:body>${p("More")}`;
  expect((await read(body)).text).toBe("Fee 40\n\nMore");
});

test("a line break in a nested table is a space", async () => {
  const inner = table(row(cell(p(`${run("Team")}<w:r><w:br/></w:r>${run("plan")}`) + p("Solo")), cell("9")));
  expect((await read(table(row(cell("Fees"), cell(inner))))).text).toContain("Team plan; Solo");
});

test("labels are those that Word shows", async () => {
  const level = (at, format, text, start = 1) =>
    `<w:lvl w:ilvl="${at}">${set("start", start)}${set("numFmt", format)}${set("lvlText", text)}</w:lvl>`;
  const numbering =
    `<w:abstractNum w:abstractNumId="0">${level(0, "ordinal", "%1", 0)}${level(1, "decimalZero", "%2")}${level(2, "lowerRoman", "%2.%3")}${level(3, "bullet", "☒")}</w:abstractNum>` +
    `<w:num w:numId="1">${set("abstractNumId", 0)}</w:num>` +
    `<w:num w:numId="2">${set("abstractNumId", 0)}<w:lvlOverride w:ilvl="0">${level(0, "upperLetter", "%1)")}</w:lvlOverride></w:num>`;
  const item = (id, at, more = "") => p("x", `${more}<w:numPr>${set("ilvl", at)}${set("numId", id)}</w:numPr>`);
  const body = item(1, 0) + item(1, 2) + item(1, 1) + item(1, 3) + item(1, 0) + item(2, 0);
  const { text } = await read(body + item(1, 0, set("outlineLvl", 0)), { numbering });
  expect(text.match(/\S+(?= x)/g)).toEqual(["0th", "01.i", "02", "☒", "1st", "B)", "3rd"]);
  expect(text).toMatch(/^# 3rd x$/m);
});

test("a sign that is underlined on its own is another sign", async () => {
  const under = (text) => run(text, set("u", "single"));
  const { text } = await read(p(run("5 ") + under("+") + run(" 2, ") + under("a ") + under("+") + under(" b")));
  expect(text).toBe("5 ± 2, a + b");
});

test("a drop cap joins its word", async () => {
  const cap = p("R", '<w:framePr w:dropCap="drop" w:lines="3"/>');
  expect((await read(cap + p("efunds") + p("Next") + cap)).text).toBe("Refunds\n\nNext\n\nR");
});

test("lines that empty paragraphs line up become rows, or are marked", async () => {
  const textOf = async (...cells) =>
    (await read(table(row(...cells.map((lines) => cell(lines.map((line) => p(line)).join(""))))))).text;
  expect(await textOf(["", "Pay", "Tax"], ["€", "40", "8"])).toBe("|  | € |\n| --- | --- |\n| Pay | 40 |\n| Tax | 8 |");
  expect(await textOf(["Pay", "Tax", "Net"], ["40", "", "", "8", "32"])).toContain("[Not read: which lines");
  expect(await textOf(["Terms"], ["One.", "", "Two.", "", "Three."])).toBe(
    "| Terms | One.<br>Two.<br>Three. |\n| --- | --- |",
  );
});
