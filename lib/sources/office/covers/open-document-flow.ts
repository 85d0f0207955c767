// The pages, paragraphs and floats of an OpenDocument text.
import { automaticInk, type Colour, WHITE } from "../look.ts";
import { backdropOf, isFilled } from "../open-document-styles.ts";
import { child, descendants, type Element, elementsOf, everyElement } from "../xml.ts";
import {
  isDense,
  lengthOf,
  type OpenDocumentLayers,
  orderOf,
  partsOf,
  repeats,
  shapesIn,
} from "./open-document-layers.ts";
import {
  A4,
  asEndnotes,
  type Block,
  coveredInFlow,
  type Float,
  type FlowVerdicts,
  HeaderLayout,
  inLine,
  inTurn,
  type Paper,
  type Position,
} from "./page-flow.ts";
import { alignmentOf } from "./text-layout.ts";

const ORIGINS: [RegExp, Position["from"]][] = [
  [/^page-content$/, "margin"],
  [/^page-(?:end-margin|content-bottom)$/, "end"],
  [/^page-(?:start-margin|content-top)$/, "start"],
  [/^page/, "page"],
  [/^(?:paragraph|$)/, "text"],
];

export const isInLine = ({ attributes }: Element): boolean => attributes["text:anchor-type"] === "as-char";
const anchoredIn = (holder: Element): Element[] => [
  ...shapesIn(holder),
  ...elementsOf(holder).flatMap((node) => (/^text:(?:span|a)$/.test(node.name) ? anchoredIn(node) : [])),
];

const notesIn = (holder: Element, kind: "footnote" | "endnote"): Element[] =>
  descendants(holder, "text:note")
    .filter(({ attributes }) => (attributes["text:note-class"] ?? "footnote") === kind)
    .flatMap((note) => elementsOf(note, "text:note-body"));

function floatOf(shape: Element, layers: OpenDocumentLayers): Float {
  const { box } = layers.styles.ofShape(shape);
  const isOnPage = shape.attributes["text:anchor-type"] === "page";
  const position = (axis: string, key: string): Position => {
    const [relation = isOnPage ? "page" : "", align = "from"] = [box[`style:${axis}-rel`], box[`style:${axis}-pos`]];
    return {
      from: ORIGINS.find(([names]) => names.test(relation))?.[1] ?? "other",
      offset: lengthOf(shape.attributes[key]),
      align: align.startsWith("from") ? undefined : alignmentOf(align),
    };
  };
  const [x, y] = [position("horizontal", "svg:x"), position("vertical", "svg:y")];
  const { "style:wrap": wrap = shape.name === "draw:frame" ? "none" : "run-through", "style:run-through": side } = box;
  return {
    size: layers.sizeOf(shape),
    x,
    y,
    order: orderOf(shape),
    wrap: wrap === "run-through" ? (side === "background" ? "under" : "over") : wrap === "none" ? "down" : "aside",
    layersAt: ([left, top], estimate) => layers.layers(shape, [left - x.offset, top - y.offset], estimate),
  };
}

export interface PageStyles {
  masters: Element[];
  fillImages: Map<string | undefined, Element>;
  /** With the styles of the headers and footers. */
  layers: OpenDocumentLayers;
}

class TextLayout {
  private readonly papers = new Map<Element | undefined, Paper>();
  /** The paragraphs of headers and footers. */
  private readonly inMargins: Set<object>;
  private automatic: Colour;

  constructor(
    private readonly layers: OpenDocumentLayers,
    private readonly pages: PageStyles,
  ) {
    this.inMargins = new Set(pages.masters.flatMap((master) => everyElement(master, /^text:[ph]$/)));
  }

  readonly floatsOf = (key: object): Float[] => {
    const paragraph = key as Element;
    const layers = this.inMargins.has(paragraph) ? this.pages.layers : this.layers;
    const { box } = layers.styles.get("paragraph", paragraph.attributes["text:style-name"]);
    return (/^text:/.test(paragraph.name) ? anchoredIn(paragraph) : []).map((shape) => {
      const float = floatOf(shape, layers);
      return isInLine(shape) ? inLine(float.size, alignmentOf(box["fo:text-align"]), float.layersAt) : float;
    });
  };

  /** The paper that the following paragraphs are on. */
  startPaper(name: string): Paper {
    const paper = this.paperOf(name);
    // On a picture, the automatic colour follows the picture's.
    this.automatic = paper.picture ? undefined : automaticInk(paper.colour);
    return { ...paper };
  }

  colourOf(master: Element | undefined): Colour {
    return backdropOf(this.boxOf(master), WHITE);
  }

  private masterOf(name: string): Element | undefined {
    const { masters } = this.pages;
    return masters.find(({ attributes }) => attributes["style:name"] === name) ?? masters[0];
  }

  /** The properties of a page style. */
  private boxOf(master: Element | undefined): Element["attributes"] {
    const { styles } = this.pages.layers;
    const layout = styles.source("style:page-layout", master?.attributes["style:page-layout-name"]);
    return {
      ...styles.get("style:page-layout", layout?.attributes["style:name"]).box,
      ...styles.get("drawing-page", master?.attributes["draw:style-name"]).box,
    };
  }

  private paperOf(name: string): Paper {
    const master = this.masterOf(name);
    const known = this.papers.get(master);
    if (known) return known;
    const { layers, fillImages } = this.pages;
    const layout = layers.styles.source("style:page-layout", master?.attributes["style:page-layout-name"]);
    const box = this.boxOf(master);
    const side = (key: string): number =>
      lengthOf(box[`fo:margin-${key}`] ?? box["fo:margin"] ?? "2cm") +
      lengthOf(box[`fo:padding-${key}`] ?? box["fo:padding"]);
    const old = child(layout, "style:page-layout-properties", "style:background-image");
    const image =
      box["draw:fill"] === "bitmap" ? fillImages.get(box["draw:fill-image-name"]) : box.picture ? old : undefined;
    const fillsPage = box["style:repeat"] !== "no-repeat" && old?.attributes["style:repeat"] !== "no-repeat";
    const blocksOf = (kind: "header" | "footer", variant: string): Block[] => {
      const names = [`style:${kind}${variant}`, `loext:${kind}${variant}`, `style:${kind}`];
      const content = names
        .map((one) => child(master, one))
        .find((one) => one && one.attributes["style:display"] !== "false");
      if (!content) return [];
      const look = child(layout, `style:${kind}-style`, "style:header-footer-properties")?.attributes ?? {};
      const blocks = this.blocks(content, layers);
      const gap = { cells: [], minHeight: lengthOf(look[kind === "header" ? "fo:margin-bottom" : "fo:margin-top"]) };
      const cells = [{ width: 0, blocks: kind === "header" ? [...blocks, gap] : [gap, ...blocks] }];
      return [{ cells, minHeight: lengthOf(look["svg:height"] ?? look["fo:min-height"]) }];
    };
    const page = (variant: string): Paper => ({
      width: lengthOf(box["fo:page-width"]) || A4.width,
      height: lengthOf(box["fo:page-height"]) || A4.height,
      margins: [side("left"), side("top"), side("right"), side("bottom")],
      columns:
        Number(child(layout, "style:page-layout-properties", "style:columns")?.attributes["fo:column-count"]) || 1,
      distances: [side("top"), side("bottom")],
      colour: this.colourOf(master),
      picture: image && fillsPage && isDense(box["draw:opacity"]) ? layers.paint(image) : undefined,
      header: blocksOf("header", variant),
      footer: blocksOf("footer", variant),
    });
    const paper = inTurn(page("-first"), page("-left"), page(""));
    this.papers.set(master, paper);
    const next = master?.attributes["style:next-style-name"];
    if (next && this.masterOf(next) !== master) paper.next = this.paperOf(next);
    return paper;
  }

  blocks(parent: Element, layers = this.layers, isShaded = false): Block[] {
    const { styles } = layers;
    const shades = (family: string, { attributes }: Element): boolean =>
      isFilled(styles.get(family, attributes["table:style-name"] ?? attributes["text:style-name"]).box);
    const paperBefore = (family: string, name: string | undefined): Paper | undefined => {
      const master = styles.source(family, name)?.attributes["style:master-page-name"];
      return master && layers === this.layers ? this.startPaper(master) : undefined;
    };
    return elementsOf(parent).flatMap((node): Block[] => {
      if (node.name === "table:table") {
        const widths = layers.columnWidths(node);
        const paper = paperBefore("table", node.attributes["table:style-name"]);
        return partsOf(node, "table:table-row").map((row, index) => ({
          ...(index === 0 && paper && { paper, pageStart: "forced" }),
          minHeight: layers.rowHeight(row),
          cells: elementsOf(row).flatMap((cell, at) => {
            const width = widths.slice(at, at + repeats(cell, "columns-spanned")).reduce((sum, one) => sum + one, 0);
            const isOnShade =
              isShaded || shades("table", node) || shades("table-row", row) || shades("table-cell", cell);
            return cell.name === "table:table-cell" ? { width, blocks: this.blocks(cell, layers, isOnShade) } : [];
          }),
        }));
      }
      if (!/^text:[ph]$/.test(node.name)) {
        const isShown =
          /^text:(?!tracked-changes|.*-source$)/.test(node.name) && node.attributes["text:display"] !== "none";
        return isShown ? this.blocks(node, layers, isShaded || shades("section", node)) : [];
      }
      const [usual, { box }] = [
        styles.get("paragraph", ""),
        styles.get("paragraph", node.attributes["text:style-name"]),
      ];
      const paper = paperBefore("paragraph", node.attributes["text:style-name"]);
      const passage = layers.passage(node, usual, parent.name === "text:list-item" ? 2 : 0, this.automatic);
      const fell = child(node, "text:soft-page-break") && "fell";
      return [
        {
          ...passage,
          inks: isShaded ? undefined : passage.inks,
          minHeight: anchoredIn(node)
            .filter(isInLine)
            .reduce((most, shape) => Math.max(most, layers.sizeOf(shape)[1]), 0),
          notes: notesIn(node, "footnote").flatMap((note) => layers.passages(note, usual)),
          paper,
          pageStart: paper || box["fo:break-before"] === "page" ? "forced" : fell,
          pageEnd: box["fo:break-after"] === "page" ? "forced" : undefined,
        },
      ];
    });
  }
}

/** What the runs of a text are to be compared with, when they are written. */
export interface TextBackdrops extends FlowVerdicts {
  /** The colours of all its pages. */
  colours: Set<Colour>;
  /** Whether all pages have one colour, with no shape behind their text. */
  isPlain: boolean;
}

export async function coveredInText(
  body: Element,
  layers: OpenDocumentLayers,
  pages: PageStyles,
): Promise<TextBackdrops> {
  const { masters } = pages;
  const layout = new TextLayout(layers, pages);
  const headers = new HeaderLayout(layout.floatsOf);
  const nameOf = ({ attributes }: Element): string => attributes["style:name"] ?? "";
  const endnotes = notesIn(body, "endnote");
  const colours = new Set(masters.map((master) => layout.colourOf(master)));
  // LibreOffice's own page style, which is white, stands in for one that the file lacks.
  if (colours.size === 0 || (endnotes.length > 0 && !masters.map(nameOf).includes("Endnote"))) colours.add(WHITE);
  const shapes = everyElement(body, /^draw:/);
  const drawn = masters.filter((master) => everyElement(master, /^draw:/).length > 0);
  const isPlain =
    colours.size === 1 &&
    !colours.has(undefined) &&
    !drawn.some((master) => headers.hasBanner(layout.startPaper(nameOf(master)))) &&
    !shapes.some((shape) => layers.styles.ofShape(shape).box["style:run-through"] === "background");
  if (isPlain && shapes.length + drawn.length === 0)
    return { verdicts: new Map(), backed: new Set(), pageColours: new Map(), colours, isPlain };
  const usual = layout.startPaper("Standard");
  const blocks = layout.blocks(body);
  if (endnotes.length > 0)
    blocks.push({ cells: [], minHeight: 0, paper: layout.startPaper("Endnote"), pageStart: "forced" });
  const all = blocks.concat(asEndnotes(endnotes.flatMap((note) => layout.blocks(note))));
  const onPages = shapesIn(body).map((shape) => ({
    ...floatOf(shape, layers),
    page: Math.max(0, Number(shape.attributes["text:anchor-page-number"]) - 1 || 0),
  }));
  const found = await coveredInFlow(all, blocks[0]?.paper ?? usual, headers, { onPages, isComparedByRun: isPlain });
  return { ...found, colours, isPlain };
}
