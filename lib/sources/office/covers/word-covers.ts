import { colourIn, readTheme, type Theme } from "../drawing.ts";
import type { HiddenText } from "../hidden-text.ts";
import { automaticInk, type Colour, isUnreadable, toColour, WHITE } from "../look.ts";
import { toPoints } from "../open-document-styles.ts";
import type { Package } from "../package.ts";
import { TWIPS_PER_POINT } from "../pictures.ts";
import { bareInk, blocksOnPictures, isShaded, paperOf } from "../word-look.ts";
import { isOn, valueOf, type WordStyles } from "../word-styles.ts";
import { child, descendants, type Element, elementsOf, everyElement, isTrue, textOf } from "../xml.ts";
import { CLEAR, type Point } from "./cover.ts";
import { type DrawingHost, drawingLayers, points, shapeFill, USUAL_THEME } from "./drawing-layers.ts";
import {
  A4,
  asEndnotes,
  type Block,
  coveredInFlow,
  type Float,
  HeaderLayout,
  inLine,
  inTurn,
  type FlowParagraph,
  type Paper,
  type Position,
} from "./page-flow.ts";
import { alignmentOf, inkOfRun, isMonospaced } from "./text-layout.ts";
import { cssOf, VML_SHAPE, vmlBoxOf, vmlFill, vmlLayers, vmlPaint } from "./vml-layers.ts";
import { ownText, withhold } from "./withhold.ts";

const ORIGINS: Record<string, Position["from"] | undefined> = {
  ...{
    page: "page",
    margin: "margin",
    leftMargin: "start",
    topMargin: "start",
    rightMargin: "end",
    bottomMargin: "end",
  },
  ...{ column: "text", paragraph: "text", text: "text" },
};

const twips = (value: string | undefined): number | undefined =>
  value === undefined ? undefined : toPoints(value) || Number(value) / TWIPS_PER_POINT || 0;
const originOf = (name = "text"): Position["from"] => ORIGINS[name.replace("-margin-area", "Margin")] ?? "other";

/** What a paragraph takes from the table or the page that it is in. */
interface Surroundings {
  /** A table's style usually takes away the space between paragraphs. */
  isTight?: boolean;
  isShaded?: boolean;
  /** Set if each run is compared with the paper when the text is written, which keeps the rest of its paragraph. */
  paper?: Colour;
}

function geometryOf(section: Element | undefined): Paper {
  const [size, margins] = [child(section, "w:pgSz")?.attributes, child(section, "w:pgMar")?.attributes];
  const side = (name: string): number => Math.abs(twips(margins?.[`w:${name}`]) ?? A4.margins[0]);
  return {
    width: twips(size?.["w:w"]) ?? A4.width,
    height: twips(size?.["w:h"]) ?? A4.height,
    margins: [side("left"), side("top"), side("right"), side("bottom")],
    distances: [twips(margins?.["w:header"]) ?? 0, twips(margins?.["w:footer"]) ?? 0],
    isAligned: (valueOf(section, "w:vAlign") ?? "top") !== "top",
    columns: Math.max(1, Number(child(section, "w:cols")?.attributes["w:num"]) || 1),
  };
}

/** A paragraph's own elements with such a name, but not those of its text boxes or deletions. */
function ownElements(parent: Element, names: RegExp): Element[] {
  return elementsOf(parent).flatMap((node) =>
    names.test(node.name) ? node : /^w:(?:txbxContent|del|moveFrom)$/.test(node.name) ? [] : ownElements(node, names),
  );
}

/** What the parts of one file share. */
interface Shared {
  file: Package;
  styles: WordStyles;
  theme: Theme;
  automatic: Colour;
  /** By the paragraph that they are anchored in. */
  floats: Map<object, Float[]>;
}

class WordLayout {
  readonly host: DrawingHost;

  constructor(
    private readonly shared: Shared,
    part: string,
    /** The paragraphs of a footnote. */
    private readonly noteOf: (id: string | undefined) => FlowParagraph[] = () => [],
  ) {
    const { file, theme } = shared;
    this.host = { file, part, size: 11, theme, passagesOf: (content) => this.paragraphs(content) };
  }

  /** Of a text box or a footnote. Cells are only stacked, so just those with white letters are compared with shapes. */
  paragraphs(content: Element | undefined, paper?: Colour): FlowParagraph[] {
    const inCell = (one: FlowParagraph): FlowParagraph =>
      one.inks?.some(({ colour }) => isUnreadable(undefined, colour, WHITE)) ? one : { ...one, inks: undefined };
    const within = (block: Block): FlowParagraph[] =>
      "cells" in block ? block.cells.flatMap(({ blocks }) => blocks.flatMap(within)).map(inCell) : [block];
    return content ? this.blocks(content, { paper }).flatMap(within) : [];
  }

  blocks(node: Element, around: Surroundings = {}): Block[] {
    if (node.name === "w:p") {
      const references = ownElements(node, /^w:footnoteReference$/);
      const notes = references.flatMap(({ attributes }) => this.noteOf(attributes["w:id"]));
      return [{ ...this.paragraph(node, around), notes }];
    }
    if (node.name !== "w:tbl") return elementsOf(node).flatMap((next) => this.blocks(next, around));
    const widths = elementsOf(child(node, "w:tblGrid")).map(({ attributes }) => twips(attributes["w:w"]) ?? 0);
    const style = valueOf(node, "w:tblPr", "w:tblStyle");
    const isPainted = (holder: Element | undefined): boolean => descendants(holder, "w:shd").some(isShaded);
    // The place of a floating table is not worked out, so it counts as shaded.
    const isTableShaded =
      around.isShaded ||
      Boolean(child(node, "w:tblPr", "w:tblpPr")) ||
      isPainted(child(node, "w:tblPr")) ||
      this.shared.styles.chain("table", style).some((one) => isPainted(one) || descendants(one, "w:color").length > 0);
    return descendants(node, "w:tr").map((row) => {
      let column = 0;
      const cells = descendants(row, "w:tc").map((cell) => {
        const spanned = widths.slice(column, (column += Number(valueOf(cell, "w:tcPr", "w:gridSpan") ?? 1)));
        const isShaded = isTableShaded || [child(row, "w:tblPrEx"), child(cell, "w:tcPr")].some(isPainted);
        const blocks = this.blocks(cell, { ...around, isTight: Boolean(style), isShaded });
        return { width: spanned.reduce((sum, width) => sum + width, 0), blocks };
      });
      return { cells, minHeight: twips(valueOf(row, "w:trPr", "w:trHeight")) ?? 0 };
    });
  }

  private paragraph(paragraph: Element, around: Surroundings): FlowParagraph {
    const { styles, automatic } = this.shared;
    const own = child(paragraph, "w:pPr");
    const style = valueOf(own, "w:pStyle");
    const holders = [
      own,
      ...styles
        .chain("paragraph", style)
        .map((one) => child(one, "w:pPr"))
        .reverse(),
    ];
    if (!around.isTight) holders.push(styles.paragraphDefaults);
    const setting = (name: string, attribute: string): string | undefined =>
      holders.map((one) => child(one, name)?.attributes[`w:${attribute}`]).find(Boolean);
    const runs = ownElements(paragraph, /^w:r$/);
    const longest = runs.reduce((a, b) => (ownText(b).length > (a ? ownText(a).length : 0) ? b : a), own);
    const look = styles.runProperties([], style, child(longest, "w:rPr"));
    const size = parseFloat(valueOf(look["w:sz"]) ?? "") / 2 || 10;
    const [line = 12, rule = "auto"] = [twips(setting("w:spacing", "line")), setting("w:spacing", "lineRule")];
    const isJoined = isOn(styles.paragraphProperty(own, "w:contextualSpacing"));
    const align = alignmentOf(setting("w:jc", "val"));
    const floats = [
      ...ownElements(paragraph, /^wp:(?:anchor|inline)$/).flatMap((anchor) => this.float(anchor, align)),
      ...ownElements(paragraph, VML_SHAPE).map((shape) => this.vmlFloat(shape, align)),
    ];
    const fell = ownElements(paragraph, /^w:lastRenderedPageBreak$/).length > 0 ? "fell" : undefined;
    const breaks = ownElements(paragraph, /^w:(?:br|t|drawing|pict)$/).map(
      (one) => one.attributes["w:type"] === "page",
    );
    const breaksFirst = breaks.length > 1 && breaks[0];
    const text = ownText(paragraph);
    const inks = runs.flatMap((run) => {
      const ink = bareInk(styles.runProperties([], style, child(run, "w:rPr")), automatic);
      return inkOfRun(ownText(run), isUnreadable(undefined, ink, around.paper) ? undefined : ink);
    });
    // A frame takes a paragraph to a place that is not worked out.
    const isApart = isShaded(styles.paragraphProperty(own, "w:shd")) || styles.paragraphProperty(own, "w:framePr");
    this.shared.floats.set(paragraph, floats);
    return {
      key: paragraph,
      text: breaksFirst ? text.slice(1) : text,
      size,
      align,
      indent: twips(setting("w:ind", "left") ?? setting("w:ind", "start")) ?? (child(own, "w:numPr") ? 36 : 0),
      before: isJoined ? 0 : twips(setting("w:spacing", "before")),
      after: isJoined ? 0 : twips(setting("w:spacing", "after")),
      spacing: rule === "auto" ? line / 12 : Math.max(rule === "exact" ? 0 : 1, line / size / 1.2),
      minHeight: floats.reduce((most, { wrap, size }) => Math.max(most, (wrap === "inline" && size[1]) || 0), 0),
      isMonospaced: isMonospaced(look["w:rFonts"]?.attributes["w:ascii"]),
      inks: around.isShaded || isApart ? undefined : inks,
      pageStart: breaksFirst || isOn(styles.paragraphProperty(own, "w:pageBreakBefore")) ? "forced" : fell,
      pageEnd: breaks.at(-1) ? "forced" : breaks.includes(true, 1) ? "fell" : undefined,
    };
  }

  private float(anchor: Element, lineAlign: number): Float[] {
    if (isTrue(child(anchor, "wp:docPr")?.attributes.hidden)) return [];
    const { cx, cy } = child(anchor, "wp:extent")?.attributes ?? {};
    const size: Point = [points(cx), points(cy)];
    const position = (name: string): Position => {
      const [holder, align] = [child(anchor, name), child(anchor, name, "wp:align")];
      const offset = points(textOf(child(holder, "wp:posOffset")));
      const share = Number(textOf(elementsOf(holder).find((one) => one.name.includes(":pctPos")))) / 100_000;
      const from = originOf(holder?.attributes.relativeFrom);
      return { from, offset, share, align: align && alignmentOf(textOf(align)) };
    };
    const free = isTrue(anchor.attributes.behindDoc) ? "under" : "over";
    const shapes = child(anchor, "a:graphic", "a:graphicData");
    const layersAt: Float["layersAt"] = (corner, estimate) =>
      drawingLayers(shapes, this.host, estimate, [...corner, ...size]);
    if (anchor.name === "wp:inline") return [inLine(size, lineAlign, layersAt)];
    return [
      {
        size,
        x: position("wp:positionH"),
        y: position("wp:positionV"),
        order: Number(anchor.attributes.relativeHeight) || 0,
        wrap: child(anchor, "wp:wrapNone") ? free : child(anchor, "wp:wrapTopAndBottom") ? "down" : "aside",
        layersAt,
      },
    ];
  }

  private vmlFloat(shape: Element, lineAlign: number): Float {
    const css = cssOf(shape);
    const [left, top, ...size] = vmlBoxOf(css);
    const layersAt: Float["layersAt"] = (corner, estimate) =>
      vmlLayers(shape, [...corner, ...size], this.host, estimate);
    if (css.get("position") !== "absolute") return inLine(size, lineAlign, layersAt);
    const position = (axis: string, offset: number): Position => {
      const align = css.get(`mso-position-${axis}`) ?? "absolute";
      const from = originOf(css.get(`mso-position-${axis}-relative`));
      return { from, offset, align: align === "absolute" ? undefined : alignmentOf(align) };
    };
    const wrap = elementsOf(shape).find(({ name }) => name.endsWith(":wrap"))?.attributes.type ?? "none";
    const order = Number(css.get("z-index")) || 0;
    return {
      size,
      x: position("horizontal", left),
      y: position("vertical", top),
      order,
      wrap: wrap === "none" ? (order < 0 ? "under" : "over") : wrap === "topAndBottom" ? "down" : "aside",
      layersAt,
    };
  }
}

function themeOf(file: Package, part: string): Theme {
  const theme = new Map([...USUAL_THEME, ...readTheme(file, part)]);
  for (const [name, entry] of Object.entries({ tx1: "dk1", bg1: "lt1", tx2: "dk2", bg2: "lt2" }))
    theme.set(name, theme.get(entry));
  return theme;
}

/** A Word file that was parsed with its layout. */
export interface WordFile {
  file: Package;
  part: string;
  document: Element;
  styles: WordStyles;
  settings?: Element;
  /** Left out unless the settings display it. */
  background?: Element;
  footnotes?: { part: string; root?: Element };
  endnotes?: { part: string; root?: Element };
  /** By the ids of their relationships. */
  headersAndFooters: Map<string | undefined, { part: string; root: Element }>;
  /** The body's paragraphs and tables. */
  body: Element[];
}

/** Gives the paper of each section in turn, since a section keeps the headers and footers that it does not replace. */
function paperReader(word: WordFile, shared: Shared, host: DrawingHost): (section: Element | undefined) => Paper {
  const { settings, background, headersAndFooters } = word;
  const fill = child(background, "v:background", "v:fill");
  const picture = fill?.attributes["r:id"] ? vmlPaint(fill, host) : undefined;
  const colour = paperOf(background);
  const hasEven = isOn(child(settings, "w:evenAndOddHeaders"));
  const [current, read] = [new Map<string, Block[]>(), new Map<Element, Block[]>()];
  return (section) => {
    for (const { name, attributes } of elementsOf(section)) {
      const found = headersAndFooters.get(attributes["r:id"]);
      const kind = `${name} ${attributes["w:type"] ?? "default"}`;
      if (!found) continue;
      const blocks = read.get(found.root) ?? new WordLayout(shared, found.part).blocks(found.root);
      read.set(found.root, blocks);
      current.set(kind, blocks);
    }
    const page = (type: string): Paper => ({
      ...{ ...geometryOf(section), colour, picture, isHeaderBehind: true },
      header: current.get(`w:headerReference ${type}`),
      footer: current.get(`w:footerReference ${type}`),
    });
    const first = isOn(child(section, "w:titlePg")) ? "first" : "default";
    return inTurn(page(first), page(hasEven ? "even" : "default"), page("default"));
  };
}

export interface Backdrops {
  /** Whether a header or a footer puts a shape behind the text. */
  hasBanner: boolean;
  /** The paragraphs whose runs are not to be compared with the paper. */
  backed: Set<object>;
  /** The colour that a shape is filled with, or `CLEAR` for an unfilled shape or another element. */
  fillOf(node: Element): Colour;
}

function fillColour(node: Element, host: DrawingHost): Colour {
  if (VML_SHAPE.test(node.name)) return vmlFill(node, host);
  const fill = shapeFill([node]);
  return fill ? colourIn(fill, host.theme) : CLEAR;
}

/** Takes the paragraphs that shapes cover, or that blend into them, out of the document and its footnotes. */
export async function withholdCoveredInWord(word: WordFile, hidden: HiddenText): Promise<Backdrops> {
  const { file, part, document, body, styles, background, footnotes, endnotes } = word;
  const automatic = automaticInk(toColour(background?.attributes["w:color"]));
  const shared: Shared = { file, styles, theme: themeOf(file, part), automatic, floats: new Map() };
  const notes = new Map(elementsOf(footnotes?.root).map((note) => [note.attributes["w:id"], note]));
  const inNotes = new WordLayout(shared, footnotes?.part ?? part);
  const layout = new WordLayout(shared, part, (id) => inNotes.paragraphs(notes.get(id), paper));
  const headers = new HeaderLayout((key) => shared.floats.get(key) ?? []);
  const readPaper = paperReader(word, shared, layout.host);
  const last = child(document, "w:body", "w:sectPr");
  const sections = [...body.flatMap((node) => child(node, "w:pPr", "w:sectPr") ?? []), last];
  const papers = new Map(sections.map((section) => [section, readPaper(section)]));
  const hasBanner = [...papers.values()].some((one) => headers.hasBanner(one));
  const paper = hasBanner ? undefined : paperOf(background);
  const onPictures = blocksOnPictures(body);
  const blocks = body.flatMap((node) => layout.blocks(node, { paper: onPictures.has(node) ? undefined : paper }));
  // A section's settings stand at its end, and say how it starts.
  let start = 0;
  for (const [at, block] of blocks.entries()) {
    const own = "cells" in block ? undefined : child(block.key as Element, "w:pPr", "w:sectPr");
    if (!own && at < blocks.length - 1) continue;
    const [section, first, previous] = [own ?? last, blocks[start], blocks[start - 1]];
    if (first) first.paper = papers.get(section);
    if (previous && "key" in previous && !/continuous|Column/.test(valueOf(section, "w:type") ?? ""))
      previous.pageEnd = "forced";
    start = at + 1;
  }
  const inEndnotes = new WordLayout(shared, endnotes?.part ?? part);
  const closing = asEndnotes(elementsOf(endnotes?.root).flatMap((note) => inEndnotes.blocks(note, { paper })));
  const { verdicts, backed } = await coveredInFlow(blocks.concat(closing), blocks[0]?.paper ?? A4, headers);
  const stories = [document, footnotes?.root, endnotes?.root];
  const paragraphs = stories.flatMap((story) => (story ? everyElement(story, /^[aw]:p$/) : []));
  withhold(paragraphs, verdicts, hidden, "covered text");
  hidden.end();
  return { hasBanner, backed, fillOf: (node) => fillColour(node, layout.host) };
}
