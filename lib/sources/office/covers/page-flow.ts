// Where the text of a Word or OpenDocument file runs down its pages, and what floats over it.
import { type Cover, type Point, sizeOf, veil } from "./cover.ts";
import { findCovered, isCover, type Layer, type Verdicts } from "./find-covered.ts";
import { type Estimate, type Passage, type PlacedText, setPassage } from "./text-layout.ts";

export interface Paper {
  width: number;
  height: number;
  /** Left, top, right and bottom. */
  margins: [number, number, number, number];
  columns?: number;
}

/** A distance from the start of what it is relative to, or an alignment within that, from 0 to 1. */
export interface Position {
  /** `text` is the column or the paragraph, and `other` a line, a letter or something else whose place is not known. */
  from: "page" | "margin" | "text" | "other";
  offset: number;
  align?: number;
}

export interface Float {
  size: Point;
  x: Position;
  y: Position;
  order: number;
  /** Counted from 0, for one that is anchored to a page. */
  page?: number;
  /** How it meets the body's text: over it, under it, pushing it aside or down, or as part of a line. */
  wrap: "over" | "under" | "aside" | "down" | "inline";
  layersAt(corner: Point, estimate: Estimate): Layer[];
}

export interface FlowParagraph extends Passage {
  floats: Float[];
  /** The paragraphs of its footnotes. */
  notes?: Passage[];
  /** A page is `forced` to start before it, or did `fall` there when the file was last laid out. */
  pageStart?: "forced" | "fell";
  /** Set if it ends with a page break. */
  endsPage?: boolean;
  paper?: Paper;
}

export interface FlowRow {
  minHeight: number;
  cells: { width: number; blocks: Block[] }[];
}

export type Block = FlowParagraph | FlowRow;

export const A4: Paper = { width: 595, height: 842, margins: [72, 72, 72, 72] };
const CELL_PADDING = 5;
/** How far text may be from its estimate, as a share of its distance from the paragraph that a shape is tied to. */
const DRIFT_FROM_ANCHOR = 0.25;
/** In points, about three lines. */
const MAX_STRIP_HEIGHT = 40;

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

class Flow {
  readonly body: PlacedText[] = [];
  readonly floats: { float: Float; layers: Layer[] }[] = [];
  private page = 0;
  /** Where this page's text starts. The pages' texts follow one another without their margins. */
  private top = 0;
  /** The height of this page's footnotes so far. */
  private notesHeight = 0;

  constructor(
    private paper: Paper,
    private readonly estimate: Estimate,
    private waiting: Float[],
  ) {}

  /** Gives where the blocks end. Without a `column`, they fill the page's. */
  add(blocks: Block[], start = 0, column?: Point): number {
    let y = start;
    for (const block of blocks) {
      if (!("cells" in block)) this.paper = block.paper ?? this.paper;
      const { width, margins, columns = 1 } = this.paper;
      const [left, wide] = column ?? [margins[0], (width - margins[0] - margins[2]) / columns];
      y = "cells" in block ? this.row(block, y, left, wide) : this.paragraph(block, y, left, wide, !column);
    }
    return y;
  }

  private row({ cells, minHeight }: FlowRow, y: number, left: number, wide: number): number {
    let [x, bottom] = [left, y + minHeight];
    for (const { width, blocks } of cells) {
      const room = width || wide / cells.length;
      bottom = Math.max(bottom, this.add(blocks, y, [x, room - 2 * CELL_PADDING]));
      x += room;
    }
    return bottom + 0.5;
  }

  private paragraph(paragraph: FlowParagraph, start: number, left: number, wide: number, isInBody: boolean): number {
    const { width, height, margins, columns = 1 } = this.paper;
    const high = height - margins[1] - margins[3];
    const turnPage = (at: number): number => {
      this.page++;
      this.notesHeight = 0;
      return (this.top = at);
    };
    let y = start;
    if (paragraph.pageStart && y > this.top) y = turnPage(paragraph.pageStart === "forced" ? y + height : y);
    else if (isInBody && y - this.top > high * columns) turnPage(y);
    const place = ({ from, offset, align }: Position, size: number, areas: Record<Position["from"], Point>): number =>
      areas[from][0] + (align === undefined ? offset : (areas[from][1] - size) * align);
    let pushed = 0;
    const due = this.waiting.filter(({ page = 0 }) => page <= this.page);
    this.waiting = this.waiting.filter(({ page = 0 }) => page > this.page);
    for (const float of [...due, ...paragraph.floats]) {
      const corner: Point = [
        place(float.x, float.size[0], {
          page: [0, width],
          margin: [margins[0], width - margins[0] - margins[2]],
          text: [left, wide],
          other: [left, wide],
        }),
        place(float.y, float.size[1], {
          page: [this.top - margins[1], height],
          margin: [this.top, high],
          text: [y, float.size[1]],
          other: [y, float.size[1]],
        }),
      ];
      const { page } = this;
      const layers = float.layersAt(corner, this.estimate);
      // Headers, columns and objects move the text against what is placed on the page, and are not measured.
      const followsText = float.y.from === "text" && float.x.from !== "other";
      const reach = followsText ? Math.abs(float.y.offset) * DRIFT_FROM_ANCHOR : height;
      const isOnPage = float.y.from === "page" || float.y.from === "margin";
      const isInMargin = isOnPage && (corner[1] + float.size[1] <= this.top || corner[1] >= this.top + high);
      const isBlank = layers.every((layer) => (isCover(layer) ? layer.isBlank : layer.lines.length === 0));
      const slack = isBlank && !isInMargin ? reach : undefined;
      const located = (layer: Layer): Layer =>
        isCover(layer)
          ? { ...layer, isOnPage, slack, page: followsText ? undefined : page }
          : { ...layer, isOnPage, page };
      this.floats.push({ float, layers: layers.map(located) });
      const fillsColumn = float.wrap === "down" || (float.wrap === "aside" && float.size[0] > wide * 0.9);
      if (fillsColumn && corner[1] < y + paragraph.size * 2) pushed = Math.max(pushed, corner[1] + float.size[1] - y);
    }
    const [text, bottom] = setPassage(paragraph, [left, y + pushed], wide, this.estimate);
    // Tab stops and columns can take words further right than their estimate, and a picture in the line higher up.
    const right = columns > 1 ? width : paragraph.text.includes("\t") ? left + wide : text.bounds.x1;
    const bounds = { ...text.bounds, x1: Math.max(text.bounds.x1, right), ...(paragraph.minHeight && { y0: y }) };
    this.body.push({ ...text, bounds, ink: isInBody ? text.ink : undefined, page: this.page });
    for (const note of paragraph.notes ?? []) {
      const setAt = (top: number): [PlacedText, number] =>
        setPassage(note, [margins[0], top], width - margins[0] - margins[2], this.estimate);
      this.notesHeight += setAt(0)[1];
      this.body.push({ ...setAt(this.top + high - this.notesHeight)[0], page: this.page });
    }
    return paragraph.endsPage ? turnPage(bottom + height) : bottom;
  }
}

/**
 * The colour of a shape behind the body counts only if it is a strip that is tied to a paragraph. Headers and indents
 * keep text off banners and sidebars, and are not measured.
 */
function asBackdrop(cover: Cover): Cover {
  const isStrip = cover.page === undefined && sizeOf(cover.matrix)[1] <= MAX_STRIP_HEIGHT;
  return isStrip ? cover : { ...veil(cover.matrix), page: cover.page };
}

export async function coveredInFlow(blocks: Block[], paper: Paper, onPages: Float[] = []): Promise<Verdicts> {
  const flows = new Map<Estimate, Flow>();
  const flowOf = (estimate: Estimate): Flow => {
    const flow = flows.get(estimate) ?? new Flow(paper, estimate, onPages);
    if (!flows.has(estimate)) flow.add(blocks);
    flows.set(estimate, flow);
    return flow;
  };
  const rank = ({ float }: Flow["floats"][0]): number => Number(float.wrap !== "under" && float.wrap !== "inline");
  const inBody = await findCovered((estimate) => {
    const { body, floats } = flowOf(estimate);
    const inOrder = floats.toSorted((a, b) => a.float.order - b.float.order);
    const covers = (wrap: Float["wrap"]): Cover[] =>
      inOrder.flatMap(({ float, layers }) => (float.wrap === wrap ? layers.filter(isCover) : []));
    return [...covers("under").map(asBackdrop), ...body, ...covers("over")];
  });
  return findCovered((estimate) => {
    const inOrder = flowOf(estimate).floats.toSorted((a, b) => rank(a) - rank(b) || a.float.order - b.float.order);
    return inOrder.flatMap(({ layers }) => layers);
  }, inBody);
}
