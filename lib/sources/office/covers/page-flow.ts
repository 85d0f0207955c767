// Where the text of a Word or OpenDocument file runs down its pages, and what floats over it.
// The pages lie on one long strip, in points, with y running down. Each page's text starts where the last one's ended,
// so pages overlap by their margins, and a cover with a `page` applies only to that page's text.
import { type Box, boxAround, multiply } from "../../pdf/geometry.ts";
import { type Colour, isBlack } from "../look.ts";
import { boundsOf, type Cover, type PicturePaint, placed, type Point, RECTANGLE, sizeOf, veil } from "./cover.ts";
import { checkComparisons, findBacked, findCovered, isCover, type Layer, type Verdicts } from "./find-covered.ts";
import { type Estimate, ESTIMATES, MAX_DRIFT, type Passage, type PlacedText, setPassage } from "./text-layout.ts";

/** The size, margins, background, header and footer of a page. */
export interface Paper {
  width: number;
  height: number;
  /** Left, top, right and bottom. */
  margins: [number, number, number, number];
  columns?: number;
  /** Set if the text is centred on the page, or set from its bottom. */
  isAligned?: boolean;
  /** Left out if it is not known. */
  colour?: Colour;
  picture?: PicturePaint;
  header?: Block[];
  footer?: Block[];
  /** Word draws all the shapes of a header or a footer behind the body. LibreOffice may draw them in front. */
  isHeaderBehind?: boolean;
  /** Of the header and the footer, from the page's edges. */
  distances?: Point;
  /** The paper of the following page, if it differs. */
  next?: Paper;
}

/** A distance from the start of what it is relative to, or an alignment within that, from 0 to 1. */
export interface Position {
  /**
   * `text` is the column or the paragraph, `start` the left or top margin, `end` the opposite one, and `other` a line, a
   * letter or something else whose place is not known.
   */
  from: "page" | "margin" | "start" | "end" | "text" | "other";
  offset: number;
  /** A further distance, as a share of what it is relative to. */
  share?: number;
  align?: number;
}

/** A shape, a picture or a text box that is anchored in a paragraph or to a page. */
export interface Float {
  size: Point;
  x: Position;
  y: Position;
  /** A higher one is drawn in front. */
  order: number;
  /** Counted from 0, for one that is anchored to a page. */
  page?: number;
  /** How it meets the body's text: over it, under it, pushing it aside or down, or as part of a line. */
  wrap: "over" | "under" | "aside" | "down" | "inline";
  layersAt(corner: Point, estimate: Estimate): Layer[];
}

/** A break is `forced` at just this place, or `fell` about here when the file was last laid out. */
export type PageBreak = "forced" | "fell";

/** The shapes that are anchored in a paragraph of the body, a header, a footnote or a text box, by its key. */
export type FloatsOf = (key: object) => Float[];

export interface FlowParagraph extends Passage {
  /** The paragraphs of its footnotes. */
  notes?: Passage[];
  /** Set if its real place is not worked out, as in an endnote or a floating table. No shape can then set it off. */
  isUnplaced?: boolean;
  pageStart?: PageBreak;
  pageEnd?: PageBreak;
  paper?: Paper;
}

export interface FlowRow {
  pageStart?: PageBreak;
  paper?: Paper;
  minHeight: number;
  cells: { width: number; blocks: Block[] }[];
}

export type Block = FlowParagraph | FlowRow;

export const A4: Paper = { width: 595, height: 842, margins: [72, 72, 72, 72] };
const CELL_PADDING = 5;
/** How many comparisons it counts as to place one shape or line of a header or a footer. */
const HEADER_PIECE_COST = 25;
/** The leeway of a text whose place is not known. */
const ANYWHERE: Point = [Infinity, Infinity];
/** Of the page's width. A box that is wider is decoration, and no redaction. */
const MIN_BAND_SHARE = 0.98;
/** A black bar's width over its height. A numbered circle or a check box has less. */
const MIN_BAR_RATIO = 1.25;

/**
 * Whether a shape looks like a redaction even with a label or round ends. A picture or a shape in colour is far more
 * often a logo, a signature or a badge.
 */
function isBlackBar({ colour, matrix, outline }: Cover): boolean {
  const [width, height] = sizeOf(matrix);
  return isBlack(colour) && outline(0.5, 0.5) && width >= height * MIN_BAR_RATIO;
}

/** A drawing in a line of text. It covers none of the body, but may hold text of its own. */
export function inLine(size: Point, align: number, layersAt: Float["layersAt"]): Float {
  return {
    size,
    x: { from: "text", offset: 0, align },
    y: { from: "text", offset: 0 },
    order: 0,
    wrap: "inline",
    layersAt,
  };
}

/** The paper of a section's first page, which leads on to those of its even and odd pages. */
export function inTurn(first: Paper, even: Paper, odd: Paper): Paper {
  const second: Paper = { ...even };
  second.next = { ...odd, next: second };
  return { ...first, next: second };
}

const textHeight = ({ height, margins }: Paper): number => height - margins[1] - margins[3];
const textWidth = ({ width, margins }: Paper): number => width - margins[0] - margins[2];
/** How far apart two lines of one page can be in the estimate. */
const pageLength = (paper: Paper): number => textHeight(paper) * (paper.columns ?? 1) * (1 + MAX_DRIFT);
const veilOver = ({ x0, y0, x1, y1 }: Box, page?: number): Cover => ({
  ...veil(placed([x0, y0, x1 - x0, y1 - y0])),
  page,
});

interface Page {
  number: number;
  paper: Paper;
  /** Where its top margin ends. The pages' texts follow one another without their margins. */
  top: number;
  /** Where its text must end. */
  floor: number;
  headerAndFooter: HeaderAndFooter;
}

/** Where the paragraph is that a shape is anchored in. */
interface Anchor {
  corner: Point;
  /** The width of its column. */
  wide: number;
  height: number;
  /** Unset in a cell, a footnote or a text box, from whose edges a program may count in place of the page's. */
  isInBody: boolean;
  /** Set if the paragraph holds a picture and no text. */
  isPicture?: boolean;
  isShaded?: boolean;
  /** Set in a text box, whose own place is uncertain: gives the area that a box in it may really be over. */
  outerReach?(box: Box): Box | undefined;
}

interface PlacedFloat {
  float: Float;
  box: Box;
  page: Page;
  layers: Layer[];
}

/** What a header and a footer do to a page whose top margin ends at 0. */
interface HeaderAndFooter {
  /** Where the body's text starts and must end. A high header or footer narrows that. */
  start: number;
  floor: number;
  floats: PlacedFloat[];
  /** The floats that reach out of the margins. */
  inText: PlacedFloat[];
  hasBanner?: boolean;
}

const rank = ({ float }: PlacedFloat): number => Number(float.wrap !== "under" && float.wrap !== "inline");
/** From back to front. */
const inOrder = (floats: PlacedFloat[]): PlacedFloat[] =>
  floats.toSorted((a, b) => rank(a) - rank(b) || a.float.order - b.float.order);

/** The covers that a float puts behind the body's text. Text that wraps around a float is not on what lies below that. */
function backdropsOf({ float, box, layers, page: { paper, top, floor, number } }: PlacedFloat): Cover[] {
  const covers = layers.filter(isCover).map((cover) => (cover.page === undefined ? cover : { ...cover, floor }));
  if (float.wrap === "down") return [veilOver({ ...box, x0: 0, x1: paper.width }, number)];
  if (float.wrap === "aside") return [veilOver(box, number)];
  // Which column a paragraph is in is not worked out.
  const isSidebar = (paper.columns ?? 1) > 1 && box.x1 - box.x0 < textWidth(paper) && float.x.from !== "text";
  const isPlaced = float.x.from !== "other" && float.y.from !== "other" && !isSidebar;
  return isPlaced || covers.length === 0 ? covers : [veilOver({ x0: 0, y0: top, x1: paper.width, y1: floor }, number)];
}

/** Whether a float of a header or a footer lies behind the body's text, and is no pale watermark. */
function isBanner({ float, box, layers }: PlacedFloat, { width, margins }: Paper, middle: number): boolean {
  if (float.wrap === "inline" || box.x1 <= margins[0] || box.x0 >= width - margins[2]) return false;
  const spansMiddle = box.x0 < width / 2 && width / 2 < box.x1 && box.y0 < middle && middle < box.y1;
  const mayBeWatermark = spansMiddle && float.size[0] < width * MIN_BAND_SHARE;
  return layers.filter(isCover).some(({ colour, colours }) => !mayBeWatermark || (colour ?? colours));
}

/** Lays out a file's headers and footers, once for all the pages that are alike. Throws past the limit of comparisons. */
export class HeaderLayout {
  private readonly known = new Map<string, HeaderAndFooter>();
  private readonly ids = new Map<object | undefined, number>();
  private comparisons = 0;

  constructor(readonly floatsOf: FloatsOf) {}

  /** Whether a header or a footer puts a shape or a picture behind the body's text, other than a pale watermark. */
  hasBanner(paper: Paper): boolean {
    return [paper, paper.next, paper.next?.next].some(
      (one) => one && this.headerAndFooterOf(one, ESTIMATES[0]).hasBanner,
    );
  }

  headerAndFooterOf(paper: Paper, estimate: Estimate): HeaderAndFooter {
    const { header = [], footer = [], distances: [above, below] = [0, 0], width, height, margins } = paper;
    const high = textHeight(paper);
    if (header.length + footer.length === 0) return { start: 0, floor: high, floats: [], inText: [] };
    const ids = [header.at(-1), footer.at(-1), estimate].map((one) => this.idOf(one));
    const key = String([ids, above, below, width, height, margins]);
    const known = this.known.get(key);
    if (known) return known;
    const blank = (): Flow => new Flow({ width, height, margins }, estimate, this);
    const [flow, column]: [Flow, Point] = [blank(), [margins[0], textWidth(paper)]];
    const start = Math.max(0, flow.add(header, above - margins[1], column));
    const footerTop = high + margins[3] - below - blank().add(footer, 0, column);
    flow.add(footer, footerTop, column);
    this.count([...flow.body, ...flow.floats.flatMap(({ layers }) => layers)], flow.floats.length + flow.cells);
    const [floor, floats] = [Math.min(high, footerTop), inOrder(flow.floats)];
    const inText = floats.filter(({ box }) => box.y1 > start && box.y0 < floor);
    const hasBanner = inText.some((float) => isBanner(float, paper, floor / 2));
    const found = { start, floor, floats, inText, hasBanner };
    this.known.set(key, found);
    return found;
  }

  /** Puts the covers of a header's or a footer's floats on a page. */
  repeat(floats: PlacedFloat[], page: Page): PlacedFloat[] {
    const { paper, top, number } = page;
    const moved = (cover: Cover): Cover => ({
      ...cover,
      matrix: multiply(cover.matrix, [1, 0, 0, 1, 0, top]),
      page: number,
      reach: undefined,
    });
    return floats.map(({ float, box, layers }) => {
      this.count(layers, 1);
      const wrap = float.wrap === "over" && paper.isHeaderBehind ? "under" : float.wrap;
      const place = { ...box, y0: box.y0 + top, y1: box.y1 + top };
      return { float: { ...float, wrap }, box: place, page, layers: layers.filter(isCover).map(moved) };
    });
  }

  private idOf(part: object | undefined): number {
    if (!this.ids.has(part)) this.ids.set(part, this.ids.size);
    return this.ids.get(part) ?? 0;
  }

  private count(layers: Layer[], others: number): void {
    const pieces = layers.reduce((sum, layer) => sum + (isCover(layer) ? 1 : layer.lines.length || 1), others);
    checkComparisons((this.comparisons += pieces * HEADER_PIECE_COST));
  }
}

/** Sets blocks one below the other with one estimate of their fonts, and places their floats. */
class Flow {
  readonly body: PlacedText[] = [];
  readonly floats: PlacedFloat[] = [];
  readonly pages: Page[] = [];
  /** The pages with a table or a shaded paragraph, which may lie between a text box and the paper. */
  readonly shaded = new Set<Page>();
  /** The colour of each page that a paragraph lies on. Notes and unplaced paragraphs are left out. */
  readonly colours: [key: object, colour: Colour][] = [];
  /** How many cells of tables have been set. */
  cells = 0;
  private page: Page;
  private section: Paper;
  /** Where this page's text starts. */
  private start = 0;
  /** The break at the end of the last paragraph. */
  private pageEnd?: PageBreak;
  /** The height of this page's footnotes so far. */
  private notesHeight = 0;

  constructor(
    paper: Paper,
    private readonly estimate: Estimate,
    private readonly headers: HeaderLayout,
  ) {
    this.section = paper;
    this.page = this.openPage(paper, 0);
  }

  /** Gives where the blocks end. Without a `column`, they fill the page's. */
  add(blocks: Block[], start = 0, column?: Point): number {
    let y = start;
    for (const block of blocks) {
      y = this.breakBefore(block, y, !column);
      const { paper } = this.page;
      const [left, wide] = column ?? [paper.margins[0], textWidth(paper) / (paper.columns ?? 1)];
      y = "cells" in block ? this.row(block, y, left, wide) : this.paragraph(block, y, left, wide, !column);
    }
    return y;
  }

  /** Places a float that is anchored to a page. The later that page, the less sure is its text. */
  addToPage(float: Float): void {
    const pageAt = (number: number): Page => this.pages[Math.floor(number)] ?? this.page;
    const { page: number = 0 } = float;
    const [page, first, last] = [
      pageAt(number),
      pageAt(number * (1 - MAX_DRIFT)),
      pageAt(number * (1 + MAX_DRIFT) + 1),
    ];
    const corner: Point = [page.paper.margins[0], page.top];
    const span: Point = [first.top - page.paper.height * Math.sign(number), last.floor];
    this.place(float, { corner, wide: textWidth(page.paper), height: 0, isInBody: true }, page, span);
  }

  private openPage(paper: Paper, at: number): Page {
    const headerAndFooter = this.headers.headerAndFooterOf(paper, this.estimate);
    const top = at - headerAndFooter.start;
    const page = { number: this.pages.length, paper, top, floor: top + headerAndFooter.floor, headerAndFooter };
    this.pages.push(page);
    this.start = at;
    this.notesHeight = 0;
    return page;
  }

  /** Turns the page if one ends before the block, and gives where the block starts. */
  private breakBefore(block: Block, y: number, isInBody: boolean): number {
    const { paper, top, floor } = this.page;
    const breaks = [this.pageEnd, block.pageStart];
    const section = block.paper === this.section ? undefined : block.paper;
    const isFull = isInBody && y + CELL_PADDING > top + (floor - top) * (paper.columns ?? 1);
    this.pageEnd = undefined;
    this.section = section ?? this.section;
    if (y > this.start && (isFull || breaks.some(Boolean))) {
      // No shape reaches across this gap.
      const gap = isInBody && breaks.includes("forced") ? paper.height + pageLength(paper) : 0;
      this.page = this.openPage(section ?? paper.next ?? paper, y + gap);
      return y + gap;
    }
    if (section) this.page = { ...this.page, paper: section };
    return y;
  }

  private row({ cells, minHeight }: FlowRow, y: number, left: number, wide: number): number {
    let [x, bottom] = [left, y + minHeight];
    const filled = cells.map(({ width, blocks }) => {
      const [room, first] = [width || wide / cells.length, this.body.length];
      const end = this.add(blocks, y, [x, room - 2 * CELL_PADDING]);
      bottom = Math.max(bottom, end);
      x += room;
      return { texts: this.body.slice(first), end };
    });
    // A table may be indented or centred, and a cell's text may be set from its bottom.
    for (const { texts, end } of filled)
      for (const text of texts) {
        const [right, down] = text.leeway ?? [0, 0];
        text.leeway = [right + Math.max(0, left + wide - x), down + bottom - end];
      }
    this.cells += cells.length || 1;
    this.shaded.add(this.page);
    return bottom + 0.5;
  }

  /**
   * The area of the estimated layout that a box may really be over. Undefined for a band across the page, or a box in
   * its top or bottom margin. `span` holds the heights between which the page of a page's own float may lie.
   */
  private reachOf({ x, y }: Float, box: Box, anchor: Anchor, { paper, top }: Page, span?: Point): Box | undefined {
    const { corner, height, isInBody } = anchor;
    const [high, hasColumns] = [textHeight(paper), (paper.columns ?? 1) > 1];
    const isKnown = ({ from }: Position): boolean => !hasColumns && (from === "text" || (isInBody && from !== "other"));
    const wide = box.x1 - box.x0;
    if (wide > paper.width * MIN_BAND_SHARE && y.from === "page") return undefined;
    // Word and LibreOffice pull a box back that would leave the page.
    const [x0, x1] = isKnown(x) ? [Math.min(box.x0, paper.width - wide), Math.max(box.x1, wide)] : [0, paper.width];
    if (y.from === "text" && isKnown(y) && !span) {
      const [offset, twoLines] = [Math.abs(box.y0 - corner[1]), 2 * (box.y1 - box.y0)];
      const drift = offset * MAX_DRIFT + Math.min(offset, twoLines);
      // If the paragraph runs on to another page, the box may count from the top of that part.
      return { x0, x1, y0: box.y0 - drift, y1: box.y1 + drift + Math.max(0, height - twoLines) };
    }
    const isOnPage = isInBody && y.from !== "text" && y.from !== "other";
    if (isOnPage && (box.y1 <= top || box.y0 >= top + high)) return undefined;
    // The box is on its anchor's page, but the anchor may be anywhere on that page.
    const [above, below] = isKnown(y) ? [(top + high - box.y0) / high, (box.y1 - top) / high] : [1, 1];
    const [y0, y1] = span ?? [corner[1] - above * pageLength(paper), corner[1] + height + below * pageLength(paper)];
    return { x0, x1, y0, y1 };
  }

  /** Places a float, and those that are anchored in its text. Gives its box. */
  private place(float: Float, anchor: Anchor, page = this.page, span?: Point): Box {
    const { paper, top, number } = page;
    const { margins } = paper;
    const along = (axis: 0 | 1, edge: number, length: number, text: Point): number => {
      const { from, offset, align, share = 0 } = axis ? float.y : float.x;
      const [before, after] = axis ? [margins[1], margins[3]] : [margins[0], margins[2]];
      const areas: Record<Position["from"], Point> = {
        ...{ page: [edge, length], margin: [edge + before, length - before - after] },
        ...{ start: [edge, before], end: [edge + length - after, after], text, other: text },
      };
      const [start, size] = areas[from];
      return start + (align === undefined ? offset + share * size : (size - float.size[axis]) * align);
    };
    const corner: Point = [
      along(0, 0, paper.width, [anchor.corner[0], anchor.wide]),
      along(1, top - margins[1], paper.height, [anchor.corner[1], float.size[1]]),
    ];
    const drawn = float.layersAt(corner, this.estimate);
    // A clear text box in a shaded line lies on that shading, with which its runs are compared.
    const isOnShade = anchor.isShaded && float.wrap === "inline" && !drawn.some(isCover);
    const layers = isOnShade ? drawn.map((text) => ({ ...text, inks: undefined })) : drawn;
    const stated = boundsOf(placed([...corner, ...float.size]));
    const box = boxAround([stated, ...layers.filter(isCover).map(({ matrix }) => boundsOf(matrix))]);
    const followsText = float.y.from === "text";
    const isOnPage = !followsText && float.y.from !== "other" && anchor.isInBody;
    const isBlank = layers.every((layer) => (isCover(layer) ? layer.isBlank : layer.lines.length === 0));
    const isOnPicture =
      anchor.isPicture && followsText && box.y0 >= anchor.corner[1] && box.y1 <= anchor.corner[1] + anchor.height;
    const mayRedact = float.wrap === "over" && !isOnPicture && layers.filter(isCover).length === 1;
    const reachFor = (part: Box): Box | undefined => {
      const [own, outer] = [this.reachOf(float, part, anchor, page, span), anchor.outerReach?.(part)];
      return own && outer ? boxAround([own, outer]) : own;
    };
    const located = layers.map((layer): Layer => {
      if (!isCover(layer))
        return {
          ...layer,
          isOnPage,
          page: number,
          paper: paper.colour,
          slack: followsText ? undefined : pageLength(paper),
        };
      const reach = isBlank || (mayRedact && isBlackBar(layer)) ? reachFor(boundsOf(layer.matrix)) : undefined;
      return { ...layer, isOnPage, reach, page: followsText ? undefined : number };
    });
    this.floats.push({ float, box, page, layers: located });
    for (const layer of layers) {
      if (isCover(layer)) continue;
      this.colours.push([layer.key, paper.colour]);
      this.placeInside(layer, float.size[0], float.order, page, reachFor);
    }
    return stated;
  }

  /** Places the floats that lie over or under a paragraph of a footnote or a text box. Other floats push its text away. */
  private placeInside(
    { key, corner }: PlacedText,
    wide: number,
    order: number,
    page: Page,
    outerReach?: Anchor["outerReach"],
  ): void {
    const anchor = { corner, wide, height: 0, isInBody: false, outerReach };
    for (const float of this.headers.floatsOf(key).filter(({ wrap }) => wrap === "over" || wrap === "under"))
      this.place({ ...float, order: Math.max(order, float.order) }, anchor, page);
  }

  /** How far a paragraph in a column that ends at `edge` may be moved by what is not worked out. */
  private leewayOf({ text, isUnplaced }: FlowParagraph, { x1, y0, y1 }: Box, edge: number): Point {
    const { paper, floor } = this.page;
    // Lines below the floor are in the next column, or on the next page.
    if (isUnplaced || y1 > floor) return ANYWHERE;
    if ((paper.columns ?? 1) > 1) return [Math.max(0, paper.width - paper.margins[2] - x1), this.start - y0];
    return [text.includes("\t") ? edge - x1 : 0, paper.isAligned ? floor - y1 : 0];
  }

  private paragraph(paragraph: FlowParagraph, y: number, left: number, wide: number, isInBody: boolean): number {
    const { paper, floor, number: page } = this.page;
    const setAt = (top: number): [PlacedText, number] => setPassage(paragraph, [left, top], wide, this.estimate);
    let [text, bottom] = setAt(y);
    let pushedTo = y;
    const isPicture = Boolean(paragraph.minHeight) && !paragraph.text.trim();
    const isShaded = !paragraph.inks;
    for (const float of this.headers.floatsOf(paragraph.key)) {
      const anchor: Anchor = { corner: [left, y], wide, height: bottom - y, isInBody, isPicture, isShaded };
      const { y0, y1 } = this.place(float, anchor);
      const fillsColumn = float.wrap === "down" || (float.wrap === "aside" && float.size[0] > wide * 0.9);
      if (fillsColumn && y0 < y + paragraph.size * 2) pushedTo = Math.max(pushedTo, y1);
    }
    if (pushedTo > y) [text, bottom] = setAt(pushedTo);
    // Tab stops, indents, tables and floats can move words anywhere across the page, and a picture in the line upwards.
    const across = { x0: paper.margins[0], x1: paper.width - paper.margins[2] };
    const room = boxAround([text.bounds, { ...across, y0: y, y1: y }]);
    this.body.push({
      ...text,
      room,
      page,
      paper: paper.colour,
      leeway: this.leewayOf(paragraph, text.bounds, left + wide),
    });
    const papers = paragraph.isUnplaced ? [] : text.bounds.y1 > floor ? [paper, paper.next ?? paper] : [paper];
    for (const { colour } of papers) this.colours.push([paragraph.key, colour]);
    if (isShaded) this.shaded.add(this.page);
    for (const note of paragraph.notes ?? []) {
      const setNote = (top: number): [PlacedText, number] =>
        setPassage(note, [across.x0, top], textWidth(paper), this.estimate);
      this.notesHeight += setNote(0)[1];
      const [placedNote] = setNote(floor - this.notesHeight);
      this.body.push({ ...placedNote, room: { ...across, y0: y, y1: bottom + pageLength(paper) }, page });
      this.placeInside(placedNote, textWidth(paper), 0, this.page);
    }
    this.pageEnd = paragraph.pageEnd;
    return bottom;
  }
}

/** The colours and pictures of the pages, as covers behind everything else. */
function sheetsOf(pages: Page[]): Cover[] {
  return pages.flatMap(({ paper: { width, height, margins, colour, picture }, top, floor, number }) => {
    const matrix = placed([0, top - margins[1], width, height]);
    const sheet: Cover = { matrix, outline: RECTANGLE, page: number, floor };
    return [...(colour ? [{ ...sheet, colour }] : []), ...(picture ? [{ ...sheet, ...picture }] : [])];
  });
}

export interface FlowVerdicts {
  verdicts: Verdicts;
  /** The paragraphs whose runs need no comparing with the paper: a shape sets them off, or they have a verdict. */
  backed: Set<object>;
  /** The colours of the pages that a paragraph may be on. One that is left out may be on any page. */
  pageColours: Map<object, Set<Colour>>;
}

export interface FlowOptions {
  /** The floats that are anchored to pages. */
  onPages?: Float[];
  /** Set if the reader compares each run of the body with the page's colour, which keeps the rest of its paragraph. */
  isComparedByRun?: boolean;
}

/** The blocks of endnotes, which follow the body's. Programs differ in where they start. */
export const asEndnotes = (blocks: Block[]): Block[] =>
  blocks.map((block) =>
    "cells" in block
      ? { ...block, cells: block.cells.map((cell) => ({ ...cell, blocks: asEndnotes(cell.blocks) })) }
      : { ...block, isUnplaced: true },
  );

/** `paper` is that of the first page. */
export async function coveredInFlow(
  blocks: Block[],
  paper: Paper,
  headers: HeaderLayout,
  { onPages = [], isComparedByRun }: FlowOptions = {},
): Promise<FlowVerdicts> {
  const pageColours = new Map<object, Set<Colour>>();
  // The body and the text boxes are judged apart. `unshaded` is `boxes` without the veils over pages that have shading.
  const scenesOf = (estimate: Estimate): Record<"body" | "boxes" | "unshaded", Layer[]> => {
    const flow = new Flow(paper, estimate, headers);
    flow.add(blocks);
    for (const float of onPages) flow.addToPage(float);
    for (const [key, colour] of flow.colours) pageColours.set(key, (pageColours.get(key) ?? new Set()).add(colour));
    const [{ pages, shaded }, floats] = [flow, inOrder(flow.floats)];
    const papers = isComparedByRun ? [] : sheetsOf(pages);
    const repeated = pages.flatMap((page) => headers.repeat(page.headerAndFooter.inText, page));
    const all = [...repeated, ...floats].filter(({ float }) => float.wrap !== "inline");
    const backdrops = all.filter(({ float }) => float.wrap !== "over").flatMap(backdropsOf);
    const over = all.flatMap(({ float, layers }) => (float.wrap === "over" ? layers.filter(isCover) : []));
    // A shape that stays in the margin meets no text of the body, but a text box may lie on it.
    const withBoxes = new Set(floats.flatMap(({ page, layers }) => (layers.every(isCover) ? [] : page.number)));
    const behind = pages
      .flatMap((page) => (withBoxes.has(page.number) ? headers.repeat(page.headerAndFooter.floats, page) : []))
      .flatMap(({ layers }) => layers);
    const layers = floats.flatMap(({ layers }) => layers);
    const shades = [...shaded].map(({ paper, top, floor, number }) =>
      veilOver({ x0: 0, y0: top, x1: paper.width, y1: floor }, number),
    );
    const sheets = sheetsOf(pages).map((sheet) => ({ ...sheet, floor: undefined }));
    return {
      body: [...papers, ...backdrops, ...flow.body, ...over],
      boxes: [...sheets, ...behind, ...shades, ...layers],
      unshaded: [...sheets, ...behind, ...layers],
    };
  };
  const scenes = new Map(ESTIMATES.map((estimate) => [estimate, scenesOf(estimate)]));
  const inBody = await findCovered((estimate) => scenes.get(estimate)?.body ?? [], true);
  const inBoxes = await findCovered((estimate) => scenes.get(estimate)?.boxes ?? []);
  const bodyBacked = isComparedByRun ? [] : await findBacked([...scenes.values()].map(({ body }) => body));
  const boxesBacked = await findBacked([...scenes.values()].map(({ unshaded }) => unshaded));
  // A text box with letters in the paper's colour stays only if a shape sets them off.
  for (const [key, isBacked] of boxesBacked) if (!isBacked && !inBoxes.has(key)) inBoxes.set(key, "doubtful");
  const backed = [...bodyBacked, ...boxesBacked].flatMap(([key, isBacked]) => (isBacked ? [key] : []));
  const verdicts = new Map([...inBody, ...inBoxes]);
  return { verdicts, backed: new Set([...backed, ...verdicts.keys()]), pageColours };
}
