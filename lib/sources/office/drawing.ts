// DrawingML, which Word, PowerPoint and Excel share.
import { colord } from "colord";
import { notRead } from "../../core/documents/not-read.ts";
import { readStructure } from "./anydoc.ts";
import { asParagraph, inlineMarkdown, textMarkdown } from "./inline-markdown.ts";
import { type Colour, isFaint, toColour } from "./look.ts";
import { carried, marked, type TextMarks } from "./marks.ts";
import { displayed } from "./number-format.ts";
import type { Package } from "./package.ts";
import { tableMarkdown } from "./tables.ts";
import { toXmlPart } from "./write-xml.ts";
import { child, descendants, element, type Element, elementsOf, textOf } from "./xml.ts";

/** Colours by their names in the theme, such as `lt1`. */
export type Theme = Map<string, Colour>;

/** The colour in a fill or a reference. One that is changed in more than its lightness is not known. */
export function colourIn(holder: Element | undefined, theme?: Theme): Colour {
  const [colour] = elementsOf(holder);
  const changes = elementsOf(colour);
  if (!colour || changes.some(({ name }) => name !== "a:lumMod" && name !== "a:lumOff")) return undefined;
  const { val = "", lastClr } = colour.attributes;
  const base = colour.name === "a:schemeClr" ? theme?.get(val) : toColour(lastClr ?? val);
  if (!base || changes.length === 0) return base;
  const hsl = colord(`#${base}`).toHsl();
  for (const { name, attributes } of changes) {
    const percent = parseFloat(attributes.val ?? "") / (attributes.val?.endsWith("%") ? 1 : 1000);
    hsl.l = name === "a:lumMod" ? (hsl.l * percent) / 100 : hsl.l + percent;
  }
  return Number.isNaN(hsl.l) ? undefined : toColour(colord(hsl).toHex());
}

export function readTheme(file: Package, part: string | undefined): Theme {
  const scheme = child(file.optionalXml(file.related(part, "theme")), "a:themeElements", "a:clrScheme");
  return new Map(elementsOf(scheme).map((entry) => [entry.name.slice(2), colourIn(entry)]));
}

export function fillOf(properties: Element | undefined): Element | undefined {
  return elementsOf(properties).find(({ name }) => /^a:(?:no|solid|grad|blip|patt|grp)Fill$/.test(name));
}

export const share = (value: string | undefined): number =>
  value?.endsWith("%") ? parseFloat(value) / 100 : Number(value) / 100_000;

/** Whether a fill paints nothing that can be seen. */
export function isClearFill(fill: Element | undefined): boolean {
  const stops = descendants(fill, "a:gs");
  const opacityIn = (holder?: Element): number => share(child(elementsOf(holder)[0], "a:alpha")?.attributes.val);
  return fill?.name === "a:noFill" || (stops.length > 0 ? stops : [fill]).map(opacityIn).every(isFaint);
}

/** The fill of a run's letters. `inherited` are the run properties of its list styles, the nearest first. */
export function runFill(
  own: Element | undefined,
  inherited: (Element | undefined)[],
  shape?: Element,
): Element | undefined {
  return (
    fillOf(own) ?? fillOf(inherited[0]) ?? child(shape, "p:style", "a:fontRef") ?? inherited.map(fillOf).find(Boolean)
  );
}

/** Whether an outline, an effect or a link's colour shows a run's letters, whatever their fill. */
export const standsOut = (own: Element | undefined): boolean =>
  Boolean(child(own, "a:ln", "a:solidFill") ?? child(own, "a:hlinkClick") ?? elementsOf(child(own, "a:effectLst"))[0]);

/** From the attributes of a run's properties. */
export function runMarks({ baseline, strike = "noStrike" }: Element["attributes"]): TextMarks {
  const offset = parseFloat(baseline ?? "0");
  return { script: offset > 0 ? "super" : offset < 0 ? "sub" : undefined, isStruck: strike !== "noStrike" };
}

function linesOf(holder: Element | undefined, write: (run: Element) => string): string[] {
  const line = (paragraph: Element): string =>
    elementsOf(paragraph)
      .map((run) => (run.name === "a:br" ? " " : write(run)))
      .join("")
      .trim();
  return descendants(holder, "a:p").map(line).filter(Boolean);
}

/** All the text in a shape or on a slide, with a line for each paragraph. */
export const plainText = (holder: Element | undefined): string => linesOf(holder, textOf).join("\n");

/** The library reads an equation only as part of a document. */
function equationMarkdown(holder: Element): string {
  const body = element("w:body", [element("w:p", descendants(holder, "m:oMath"))]);
  const { blocks } = readStructure("docx", { "word/document.xml": toXmlPart(element("w:document", [body])) });
  const written = blocks.map(({ text, content = [] }) => (text ? `$${text}$` : inlineMarkdown(content)));
  return written.join(" ") || notRead("an equation");
}

export function markdownLines(holder: Element | undefined): string[] {
  const write = (run: Element): string =>
    run.name === "a14:m"
      ? carried(equationMarkdown(run))
      : marked(textOf(run), runMarks(child(run, "a:rPr")?.attributes ?? {}));
  return linesOf(holder, write).map((line) => textMarkdown(line).replace(/ {2,}/g, " ").trim());
}

/** The values that a chart keeps of a range of cells, by their position. Levels of categories are joined. */
function pointsOf(range: Element | undefined, countsFrom1904: boolean): string[] {
  const values: string[] = [];
  const code = textOf(descendants(range, "c:formatCode")[0]) || undefined;
  const isNumeric = Boolean(child(range, "c:numRef") ?? child(range, "c:numLit"));
  const [inner = range, ...outer] = descendants(range, "c:lvl");
  const read = (level: Element | undefined): [number, string][] =>
    descendants(level, "c:pt").map((point) => {
      const text = textOf(child(point, "c:v"));
      const isNumber = isNumeric && text !== "" && Number.isFinite(Number(text));
      const shown = isNumber ? displayed(Number(text), point.attributes.formatCode ?? code, countsFrom1904) : text;
      return [Number(point.attributes.idx) & 0xfffff, textMarkdown(marked(shown))];
    });
  for (const [index, text] of read(inner)) values[index] = text;
  for (const starts of outer.map(read)) {
    values.forEach(
      (text, index) => (values[index] = `${starts.findLast(([at]) => at <= index)?.[1] ?? ""} ${text}`.trim()),
    );
  }
  return values;
}

function chartMarkdown(space: Element | undefined): string {
  const chart = child(space, "c:chart");
  const countsFrom1904 = /^(?:1|true)$/.test(child(space, "c:date1904")?.attributes.val ?? "");
  const points = (range: Element | undefined): string[] => pointsOf(range, countsFrom1904);
  const nameOf = (holder: Element | undefined): string => {
    const text = child(holder, "c:tx");
    return [...markdownLines(text), ...descendants(text, "c:v").map((v) => textMarkdown(marked(textOf(v))))].join(" ");
  };
  // Series that have the same categories share a table.
  const tables = new Map<string, string[][]>();
  for (const series of descendants(chart, "c:ser")) {
    const categories = points(child(series, "c:cat") ?? child(series, "c:xVal"));
    const columns = tables.get(categories.join("\n")) ?? [["", ...categories]];
    const [values, sizes] = [
      points(child(series, "c:val") ?? child(series, "c:yVal")),
      points(child(series, "c:bubbleSize")),
    ];
    if (values.length === 0) continue;
    columns.push([nameOf(series) || `Series ${columns.length}`, ...values]);
    if (sizes.length > 0) columns.push(["Size", ...sizes]);
    tables.set(categories.join("\n"), columns);
  }
  const data = [...tables.values()].map((columns) => {
    const length = Math.max(...columns.map((column) => column.length));
    return tableMarkdown(Array.from({ length }, (_, row) => columns.map((column) => column[row] ?? "")));
  });
  const titles = descendants(chart, "c:title").map((title) => asParagraph(nameOf(title)));
  return [...titles, ...(data.length > 0 ? data : [notRead("a chart")])].filter(Boolean).join("\n\n");
}

/** SmartArt as the nested list that its text pane shows. */
function diagramMarkdown(model: Element | undefined): string {
  if (!model) return notRead("a diagram");
  const points = new Map(descendants(model, "dgm:pt").map((point) => [point.attributes.modelId, point]));
  const below = new Map<string | undefined, (string | undefined)[]>();
  const links = descendants(model, "dgm:cxn").map(({ attributes }) => attributes);
  for (const { type = "parOf", srcId, destId, sibTransId } of links.sort(
    (a, b) => Number(a.srcOrd) - Number(b.srcOrd),
  )) {
    if (type === "parOf") below.set(srcId, [...(below.get(srcId) ?? []), destId, sibTransId]);
  }
  const lines: string[] = [];
  const write = (id: string | undefined, indent: string): void => {
    const text = markdownLines(child(points.get(id), "dgm:t")).join(" ");
    if (!points.delete(id)) return;
    if (text) lines.push(`${indent}- ${asParagraph(text)}`);
    for (const next of below.get(id) ?? []) write(next, text ? `${indent}  ` : indent);
  };
  for (const [id, point] of points) if (point.attributes.type === "doc") write(id, "");
  for (const id of points.keys()) write(id, "");
  return lines.join("\n");
}

/** A chart, SmartArt or an embedded object, from its `a:graphicData` in `part`. Undefined for anything else. */
export function graphicMarkdown(data: Element, file: Package, part: string): string | undefined {
  const partOf = (id: string | undefined): Element | undefined => file.optionalXml(file.target(part, id));
  for (const { name, attributes } of elementsOf(data)) {
    if (name === "c:chart") return chartMarkdown(partOf(attributes["r:id"]));
    if (name === "dgm:relIds") return diagramMarkdown(partOf(attributes["r:dm"]));
    if (name.endsWith(":chart")) return notRead("a chart");
    if (name === "p:oleObj") return embeddedObject(attributes.progId);
  }
  return undefined;
}

export const embeddedObject = (program = ""): string =>
  notRead(program.startsWith("Equation") ? "an equation" : "an embedded object");
