// Takes what an audience does not see out of a PowerPoint file, before the library reads it.
import { type Parts, readStructure } from "./anydoc.ts";
import { MAYBE_COVERED, type Verdicts } from "./covers/find-covered.ts";
import { coveredOnSlide } from "./covers/slide-covers.ts";
import { withhold } from "./covers/withhold.ts";
import {
  colourIn,
  fillOf,
  graphicMarkdown,
  isClearFill,
  plainText,
  readTheme,
  runFill,
  runMarks,
  standsOut,
  type Theme,
} from "./drawing.ts";
import type { HiddenText } from "./hidden-text.ts";
import { type ShapeBox, type Colour, isUnreadable, overlap, WHITE } from "./look.ts";
import { documentMarkdown } from "./markdown.ts";
import { carried, EMPTY_LINE, marked } from "./marks.ts";
import { type Package, relationshipsPart } from "./package.ts";
import { EMU_PER_POINT, extentArea, fillsPage, isFigure, PICTURE } from "./pictures.ts";
import { inReadingOrder } from "./reading-order.ts";
import { writeLabels } from "./slide-numbering.ts";
import { spacersIn } from "./stacked-rows.ts";
import { inFont } from "./symbols.ts";
import { escapeXml, toXmlPart } from "./write-xml.ts";
import { child, descendants, element, type Element, elementsOf, isTrue, textOf } from "./xml.ts";

const SHAPE = /^p:(?:sp|cxnSp|grpSp|graphicFrame|pic)$/;
const USUAL_TEXT_SIZE = 18;
const TITLE = /^(?:title|ctrTitle)$/;
const RELATIONSHIP_TYPES = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

interface Slide {
  part: string;
  number: number;
  /** The slide itself, its layout and its master. */
  layers: (Element | undefined)[];
  theme: Theme;
  paper: Colour;
  bounds: ShapeBox | undefined;
  /** The boxes of the pictures and filled shapes that have been drawn so far. */
  painted: (ShapeBox | undefined)[];
}

const shapesOf = (parent: Element | undefined): Element[] => elementsOf(parent).filter(({ name }) => SHAPE.test(name));
const treeOf = (layer: Element | undefined): Element | undefined => child(layer, "p:cSld", "p:spTree");
const placeholderOf = (shape: Element): Element | undefined => child(elementsOf(shape)[0], "p:nvPr", "p:ph");
const typeOf = (shape: Element): string =>
  placeholderOf(shape)?.attributes.type ?? (placeholderOf(shape) ? "body" : "");
const isTitle = (shape: Element): boolean => TITLE.test(typeOf(shape));
const isMargin = (shape: Element): boolean => /^(?:sldNum|hdr|ftr|dt)$/.test(typeOf(shape));

function textShape(text: string): Element {
  const properties = element("a:pPr", [element("a:buNone")]);
  return element("p:sp", [
    element("p:txBody", [element("a:p", [properties, element("a:r", [element("a:t", [text])])])]),
  ]);
}

/** A shape, and the placeholders of the layout and the master that it inherits from. */
function lineageOf(shape: Element, { layers: [, layout, master] }: Slide): Element[] {
  const placeholder = placeholderOf(shape);
  if (!placeholder) return [shape];
  const candidates = shapesOf(treeOf(layout)).filter(placeholderOf);
  const inLayout =
    candidates.find((one) => (placeholderOf(one)?.attributes.idx ?? "0") === (placeholder.attributes.idx ?? "0")) ??
    candidates.find((one) => typeOf(one) === typeOf(shape));
  const kind = isMargin(shape) ? typeOf(shape) : "body";
  const inMaster = shapesOf(treeOf(master)).find((one) => (isTitle(shape) ? isTitle(one) : typeOf(one) === kind));
  return [shape, inLayout ?? [], inMaster ?? []].flat();
}

/** The list styles that a shape's text inherits, the nearest first. */
function listsOf(lineage: Element[], { layers: [, , master] }: Slide): (Element | undefined)[] {
  const [shape] = lineage;
  if (!shape) return [];
  const kind = isTitle(shape) ? "title" : placeholderOf(shape) ? "body" : "other";
  return [...lineage.map((one) => child(one, "p:txBody", "a:lstStyle")), child(master, "p:txStyles", `p:${kind}Style`)];
}

function boxOf(shape: Element): ShapeBox | undefined {
  const frame = child(shape, "p:xfrm") ?? child(shape, "p:spPr", "a:xfrm") ?? child(shape, "p:grpSpPr", "a:xfrm");
  const [offset, extent] = [child(frame, "a:off")?.attributes, child(frame, "a:ext")?.attributes];
  if (!offset || !extent) return undefined;
  const [x, y, width, height] = [Number(offset.x), Number(offset.y), Number(extent.cx), Number(extent.cy)];
  // In 60,000ths of a degree.
  const angle = ((Number(frame?.attributes.rot) || 0) / 60_000 / 180) * Math.PI;
  const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
  const [wide, high] = [width * cos + height * sin, width * sin + height * cos];
  return [x + (width - wide) / 2, y + (height - high) / 2, wide, high];
}

/** Undefined if the shape is not filled. */
function shapeFill(lineage: Element[]): Element | undefined {
  for (const shape of lineage) {
    const fill = fillOf(child(shape, "p:spPr"));
    if (fill) return isClearFill(fill) ? undefined : fill;
    const reference = child(shape, "p:style", "a:fillRef");
    if (Number(reference?.attributes.idx) > 0) return reference;
  }
  return undefined;
}

function paperOf(layers: Slide["layers"], theme: Theme): Colour {
  const background = layers.map((layer) => child(layer, "p:cSld", "p:bg")).find(Boolean);
  if (!background) return theme.get("bg1") ?? WHITE;
  const reference = child(background, "p:bgRef");
  // The first of a theme's backgrounds is its plain one.
  return colourIn(reference?.attributes.idx === "1001" ? reference : child(background, "p:bgPr", "a:solidFill"), theme);
}

const areaOf = ([, , width, height]: ShapeBox = [0, 0, NaN, NaN]): number => (width * height) / EMU_PER_POINT ** 2;

class SlideRewriter {
  /** Whether a picture fills the slide. */
  hasBackdrop = false;

  constructor(
    private readonly file: Package,
    private readonly slide: Slide,
    private readonly hidden: HiddenText,
    private readonly covered: Verdicts,
  ) {}

  shapes(parent: Element | undefined, isGrouped = false): Element[] {
    const placed = shapesOf(parent).map((shape) => ({
      shapes: this.shape(shape, isGrouped),
      box: lineageOf(shape, this.slide).map(boxOf).find(Boolean),
    }));
    const around = placed.filter(({ shapes }) => shapes.every((shape) => isTitle(shape) || isMargin(shape)));
    return [
      ...inReadingOrder(placed.filter((one) => !around.includes(one))),
      ...around.flatMap(({ shapes }) => shapes),
    ];
  }

  private shape(shape: Element, isGrouped: boolean): Element[] {
    const { slide } = this;
    const lineage = lineageOf(shape, slide);
    // Within a group, positions are on the group's own scale.
    const box = isGrouped ? undefined : lineage.map(boxOf).find(Boolean);
    const [data] = shape.name === "p:graphicFrame" ? descendants(shape, "a:graphicData") : [];
    const graphic = data && graphicMarkdown(data, this.file, slide.part);
    if (isTrue(child(elementsOf(shape)[0], "p:cNvPr")?.attributes.hidden) || !overlap(box, slide.bounds)) {
      this.hidden.addWhole(`hidden shape on slide ${slide.number}`, graphic ?? plainText(shape));
      return [];
    }
    if (graphic !== undefined && this.covered.has(shape)) {
      this.hidden.addWhole(`covered text on slide ${slide.number}`, graphic);
      return this.covered.get(shape) === "doubtful" ? [textShape(MAYBE_COVERED)] : [];
    }
    const fill = shapeFill(lineage);
    const below = slide.painted.some((other) => overlap(box, other)) ? undefined : slide.paper;
    if (!isGrouped && (fill || shape.name !== "p:sp")) slide.painted.push(box);
    if (shape.name === "p:grpSp") return this.shapes(shape, true);
    if (graphic !== undefined) return [textShape(carried(graphic))];
    const isPicture = shape.name === "p:pic" || (fill?.name === "a:blipFill" && !plainText(shape));
    if (isPicture) {
      const area = lineage.map((one) => extentArea(child(one, "p:spPr", "a:xfrm", "a:ext"))).find(Boolean) ?? 0;
      if (!fillsPage(area, areaOf(slide.bounds)))
        return isFigure(area, areaOf(slide.bounds)) ? [textShape(carried(PICTURE))] : [];
      this.hasBackdrop = true;
      return [];
    }
    const backdropOf = (own: Element | undefined): Colour =>
      own?.name === "a:solidFill" ? colourIn(own, slide.theme) : undefined;
    for (const cell of descendants(data, "a:tc")) {
      const table = child(data, "a:tbl", "a:tblPr");
      const own = fillOf(child(cell, "a:tcPr"));
      const isBare = isClearFill(own) || (!own && elementsOf(table).length === 0);
      this.text(child(cell, "a:txBody"), [], isBare ? below : backdropOf(own));
      for (const spacer of spacersIn(descendants(cell, "a:p")))
        spacer.children = [element("a:r", [element("a:t", [EMPTY_LINE])])];
    }
    this.text(child(shape, "p:txBody"), lineage, fill ? backdropOf(fill) : below);
    return [shape];
  }

  private text(body: Element | undefined, lineage: Element[], backdrop: Colour): void {
    const [shape] = lineage;
    const lists = listsOf(lineage, this.slide);
    const scale = Number(child(body, "a:bodyPr", "a:normAutofit")?.attributes.fontScale) / 100_000 || 1;
    for (const paragraph of elementsOf(body, "a:p")) {
      const level = `a:lvl${Number(child(paragraph, "a:pPr")?.attributes.lvl ?? 0) + 1}pPr`;
      const inherited = lists.map((list) => child(list, level, "a:defRPr"));
      for (const run of [...elementsOf(paragraph), ...descendants(paragraph, "m:r")]) {
        const content = child(run, "a:t") ?? child(run, "m:t");
        if (!content) continue;
        const own = child(run, "a:rPr");
        const attributes: Element["attributes"] = Object.assign(
          {},
          ...[own, ...inherited].reverse().map((one) => one?.attributes),
        );
        const [fill, isSetOff] = [runFill(own, inherited, shape), standsOut(own)];
        const isClear = fill?.name === "a:noFill" || descendants(fill, "a:alpha")[0]?.attributes.val === "0";
        const highlight = child(own, "a:highlight");
        const behind = highlight ? colourIn(highlight, this.slide.theme) : backdrop;
        const ink = isSetOff ? undefined : colourIn(fill, this.slide.theme);
        const symbols = textOf(content).replace(/[\uf020-\uf0ff]/g, (sign) =>
          inFont(sign, child(own, "a:sym")?.attributes.typeface),
        );
        const text = inFont(symbols, child(own, "a:latin")?.attributes.typeface);
        const isClearText = isClear && !isSetOff && fill?.name !== "a:gradFill";
        if (
          isClearText ||
          isUnreadable(attributes.sz ? (Number(attributes.sz) / 100) * scale : undefined, ink, behind)
        ) {
          this.hidden.add(`hidden text on slide ${this.slide.number}`, text);
          content.children = [" "];
        } else {
          this.hidden.end();
          content.children = [marked(text, run.name === "m:r" ? {} : runMarks(attributes))];
        }
      }
      this.hidden.separate();
    }
    writeLabels(body, lists);
  }
}

/** The library follows these to a slide's links, layout and master, and to nothing else. */
function relationshipsXml(file: Package, part: string): string {
  const entries = [...file.relationships(part)].map(([id, { type, target, isExternal }]) => {
    if (!/^(?:slide|slideLayout|slideMaster|hyperlink)$/.test(type)) return "";
    const address = isExternal ? `${escapeXml(target)}" TargetMode="External` : `/${escapeXml(target)}`;
    return `<Relationship Id="${escapeXml(id)}" Type="${RELATIONSHIP_TYPES}/${type}" Target="${address}"/>`;
  });
  return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${entries.join("")}</Relationships>`;
}

function once<T>(read: (part: string | undefined) => T): (part: string | undefined) => T {
  const known = new Map<string | undefined, T>();
  return (part) => (known.has(part) ? known : known.set(part, read(part))).get(part) as T;
}

export async function slidesMarkdown(
  file: Package,
  main: string,
  presentation: Element,
  hidden: HiddenText,
): Promise<string> {
  const parts: Parts = {
    "ppt/presentation.xml": file.bytes(main),
    "ppt/_rels/presentation.xml.rels": relationshipsXml(file, main),
  };
  const themeOf = once((part) => readTheme(file, part));
  const template = once((part) => {
    if (!part || !file.has(part)) return undefined;
    Object.assign(parts, { [part]: file.bytes(part), [relationshipsPart(part)]: relationshipsXml(file, part) });
    return file.xml(part);
  });
  const size = child(presentation, "p:sldSz")?.attributes;
  const ids = elementsOf(child(presentation, "p:sldIdLst"), "p:sldId");
  let hasText = false;

  for (const [index, { attributes }] of ids.entries()) {
    const [part = "", number] = [file.target(main, attributes["r:id"]), index + 1];
    const root = file.xml(part);
    let shapes: Element[] = [];
    if (/^(?:0|false)$/.test(root.attributes.show ?? "")) hidden.addWhole(`hidden slide ${number}`, plainText(root));
    else {
      const layoutPart = file.related(part, "slideLayout");
      const masterPart = file.related(layoutPart, "slideMaster");
      const layers = [root, template(layoutPart), template(masterPart)];
      const names = layers.map(
        (layer) => child(layer, "p:clrMapOvr", "a:overrideClrMapping") ?? child(layer, "p:clrMap"),
      );
      const theme = new Map(themeOf(masterPart));
      for (const [name, to = ""] of Object.entries(names.find(Boolean)?.attributes ?? {}))
        theme.set(name, themeOf(masterPart).get(to));
      const painted = layers
        .slice(1)
        .flatMap((layer) => shapesOf(treeOf(layer)))
        .filter((shape) => shape.name !== "p:sp" || shapeFill([shape]))
        .map(boxOf);
      const bounds: ShapeBox | undefined = size && [0, 0, Number(size.cx), Number(size.cy)];
      const slide = { part, number, layers, theme, paper: paperOf(layers, theme), bounds, painted };
      const sheets = [part, layoutPart, masterPart].map((name = "", at) => ({ part: name, root: layers[at] }));
      const covered = await coveredOnSlide(root, sheets, bounds, {
        file,
        part,
        theme,
        size: USUAL_TEXT_SIZE,
        lineageOf: (shape) => lineageOf(shape, slide),
        listsOf: (lineage) => listsOf(lineage, slide),
      });
      withhold(descendants(root, "a:p"), covered, hidden, `covered text on slide ${number}`);
      const rewriter = new SlideRewriter(file, slide, hidden, covered);
      const shown = rewriter.shapes(treeOf(root)).filter((shape) => textOf(shape).trim());
      const isPicture = rewriter.hasBackdrop || child(root, "p:cSld", "p:bg", "p:bgPr", "a:blipFill");
      if (isPicture && shown.every(isMargin)) shown.push(textShape(carried(PICTURE)));
      const titles = shown.filter(isTitle);
      // Without a rule, a slide that has no title would seem to go on under the last one's.
      const rule = hasText && titles.length === 0 && shown.length > 0 ? [textShape(carried("---"))] : [];
      shapes = [...rule, ...titles, ...shown.filter((shape) => !isTitle(shape))];
      hasText ||= shown.length > 0;
    }
    const notes = descendants(file.optionalXml(file.related(part, "notesSlide")), "p:sp");
    const spoken = notes.filter((shape) => !isMargin(shape));
    hidden.addWhole(`notes of slide ${number}`, spoken.map(plainText).join("\n"));
    parts[part] = toXmlPart({ ...root, children: [element("p:cSld", [element("p:spTree", shapes)])] });
    parts[relationshipsPart(part)] = relationshipsXml(file, part);
  }
  return hasText ? documentMarkdown(readStructure("pptx", parts), hidden) : "";
}
