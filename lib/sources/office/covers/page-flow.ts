// Where the text of a Word or OpenDocument file runs down its pages, and what floats over it.
import type { Point } from "./cover.ts";
import { findCovered, isCover, type Layer, type Verdicts } from "./find-covered.ts";
import { type Estimate, type Passage, type PlacedText, setPassage } from "./text-layout.ts";

export interface Paper {
  width: number;
  height: number;
  /** Left, top, right and bottom. */
  margins: [number, number, number, number];
}

/** A distance from the start of what it is relative to, or an alignment within that, from 0 to 1. */
export interface Position {
  from: "page" | "margin" | "text";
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
  /** How it meets the body's text: over it, under it, or pushing it aside or down. */
  wrap: "over" | "under" | "aside" | "down";
  layersAt(corner: Point, estimate: Estimate): Layer[];
}

export interface FlowParagraph extends Passage {
  floats: Float[];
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

class Flow {
  readonly body: PlacedText[] = [];
  readonly floats: { float: Float; layers: Layer[] }[] = [];
  private page = 0;
  /** Where this page's text starts. The pages' texts follow one another without their margins. */
  private top = 0;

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
      const { width, margins } = this.paper;
      const [left, wide] = column ?? [margins[0], width - margins[0] - margins[2]];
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
    const { width, height, margins } = this.paper;
    const high = height - margins[1] - margins[3];
    const turnPage = (at: number): number => {
      this.page++;
      return (this.top = at);
    };
    let y = start;
    if (paragraph.pageStart && y > this.top) y = turnPage(paragraph.pageStart === "forced" ? y + height : y);
    else if (isInBody && y - this.top > high) turnPage(y);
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
        }),
        place(float.y, float.size[1], {
          page: [this.top - margins[1], height],
          margin: [this.top, high],
          text: [y, float.size[1]],
        }),
      ];
      const { page } = this;
      const layers = float.layersAt(corner, this.estimate);
      const isOnAnyPage = (layer: Layer): boolean => isCover(layer) && float.y.from === "text";
      this.floats.push({ float, layers: layers.map((layer) => (isOnAnyPage(layer) ? layer : { ...layer, page })) });
      const fillsColumn = float.wrap === "down" || (float.wrap === "aside" && float.size[0] > wide * 0.9);
      if (fillsColumn && corner[1] < y + paragraph.size * 2) pushed = Math.max(pushed, corner[1] + float.size[1] - y);
    }
    const [text, bottom] = setPassage(paragraph, [left, y + pushed], wide, this.estimate);
    this.body.push({ ...text, page: this.page });
    return paragraph.endsPage ? turnPage(bottom + height) : bottom;
  }
}

export async function coveredInFlow(blocks: Block[], paper: Paper, onPages: Float[] = []): Promise<Verdicts> {
  const flows = new Map<Estimate, Flow>();
  const flowOf = (estimate: Estimate): Flow => {
    const flow = flows.get(estimate) ?? new Flow(paper, estimate, onPages);
    if (!flows.has(estimate)) flow.add(blocks);
    flows.set(estimate, flow);
    return flow;
  };
  const rank = ({ float }: Flow["floats"][0]): number => Number(float.wrap !== "under");
  const inBody = await findCovered((estimate) => {
    const { body, floats } = flowOf(estimate);
    const covers = floats.flatMap(({ float, layers }) => (float.wrap === "over" ? layers.filter(isCover) : []));
    // Headers, columns and objects move the text against what is placed on the page, and are not measured.
    return [...body, ...covers.map((cover) => (cover.page === undefined ? cover : { ...cover, slack: paper.height }))];
  });
  return findCovered((estimate) => {
    const inOrder = flowOf(estimate).floats.toSorted((a, b) => rank(a) - rank(b) || a.float.order - b.float.order);
    return inOrder.flatMap(({ layers }) => layers);
  }, inBody);
}
