import type { HiddenText } from "../hidden-text.ts";
import { toPoints } from "../open-document-styles.ts";
import type { Package } from "../package.ts";
import { TWIPS_PER_POINT } from "../pictures.ts";
import { bareInk } from "../word-look.ts";
import { isOn, valueOf, type WordStyles } from "../word-styles.ts";
import { child, descendants, type Element, elementsOf, everyElement, isTrue, textOf } from "../xml.ts";
import type { Point } from "./cover.ts";
import { type DrawingHost, drawingLayers, points } from "./drawing-layers.ts";
import {
  A4,
  type Block,
  coveredInFlow,
  type Float,
  inLine,
  type FlowParagraph,
  type Paper,
  type Position,
} from "./page-flow.ts";
import { alignmentOf, commonInk, isMonospaced } from "./text-layout.ts";
import { cssOf, VML_SHAPE, vmlBoxOf, vmlLayers } from "./vml-layers.ts";
import { ownText, withhold } from "./withhold.ts";

const ORIGINS: Record<string, Position["from"] | undefined> = {
  ...{ page: "page", leftMargin: "page", topMargin: "page", margin: "margin" },
  ...{ column: "text", paragraph: "text", text: "text" },
};

const twips = (value: string | undefined): number | undefined =>
  value === undefined ? undefined : toPoints(value) || Number(value) / TWIPS_PER_POINT || 0;
const originOf = (name = "text"): Position["from"] => ORIGINS[name] ?? "other";

function paperOf(section: Element | undefined): Paper {
  const [size, margins] = [child(section, "w:pgSz")?.attributes, child(section, "w:pgMar")?.attributes];
  const side = (name: string): number => Math.abs(twips(margins?.[`w:${name}`]) ?? A4.margins[0]);
  return {
    width: twips(size?.["w:w"]) ?? A4.width,
    height: twips(size?.["w:h"]) ?? A4.height,
    margins: [side("left"), side("top"), side("right"), side("bottom")],
    columns: Math.max(1, Number(child(section, "w:cols")?.attributes["w:num"]) || 1),
  };
}

/** A paragraph's own elements with such a name, but not those of its text boxes or deletions. */
function ownElements(parent: Element, names: RegExp): Element[] {
  return elementsOf(parent).flatMap((node) =>
    names.test(node.name) ? node : /^w:(?:txbxContent|del|moveFrom)$/.test(node.name) ? [] : ownElements(node, names),
  );
}

class WordLayout {
  private readonly host: DrawingHost;

  constructor(
    file: Package,
    part: string,
    private readonly styles: WordStyles,
    /** The paragraphs of each footnote, by its id. */
    private readonly notes: Map<string | undefined, Element[]>,
  ) {
    const passagesOf = (content: Element): FlowParagraph[] => {
      const paragraphs = descendants(content, "w:p").map((one) => this.paragraph(one));
      // A table's shading may lie between the text and a shape behind it.
      return descendants(content, "w:tbl").length > 0
        ? paragraphs.map((one) => ({ ...one, ink: undefined }))
        : paragraphs;
    };
    this.host = { file, part, size: 11, passagesOf };
  }

  blocks(parent: Element | undefined, isInTable = false): Block[] {
    return elementsOf(parent).flatMap((node): Block[] => {
      if (node.name === "w:p") {
        const references = ownElements(node, /^w:footnoteReference$/);
        const notes = references.flatMap(({ attributes }) => this.notes.get(attributes["w:id"]) ?? []);
        return [{ ...this.paragraph(node, isInTable), notes: notes.map((one) => this.paragraph(one)) }];
      }
      if (node.name !== "w:tbl") return this.blocks(node, isInTable);
      const widths = elementsOf(child(node, "w:tblGrid")).map(({ attributes }) => twips(attributes["w:w"]) ?? 0);
      // A table's style usually takes away the space between paragraphs.
      const isStyled = Boolean(child(node, "w:tblPr", "w:tblStyle"));
      return descendants(node, "w:tr").map((row) => {
        let column = 0;
        const cells = descendants(row, "w:tc").map((cell) => {
          const spanned = widths.slice(column, (column += Number(valueOf(cell, "w:tcPr", "w:gridSpan") ?? 1)));
          return { width: spanned.reduce((sum, width) => sum + width, 0), blocks: this.blocks(cell, isStyled) };
        });
        return { cells, minHeight: twips(valueOf(row, "w:trPr", "w:trHeight")) ?? 0 };
      });
    });
  }

  private paragraph(paragraph: Element, isTight = false): FlowParagraph {
    const { styles } = this;
    const own = child(paragraph, "w:pPr");
    const style = valueOf(own, "w:pStyle");
    const holders = [
      own,
      ...styles
        .chain("paragraph", style)
        .map((one) => child(one, "w:pPr"))
        .reverse(),
    ];
    if (!isTight) holders.push(styles.paragraphDefaults);
    const setting = (name: string, attribute: string): string | undefined =>
      holders.map((one) => child(one, name)?.attributes[`w:${attribute}`]).find(Boolean);
    const runs = ownElements(paragraph, /^w:r$/);
    const longest = runs.reduce((a, b) => (ownText(b).length > (a ? ownText(a).length : 0) ? b : a), own);
    const look = styles.runProperties([], style, child(longest, "w:rPr"));
    const size = parseFloat(valueOf(look["w:sz"]) ?? "") / 2 || 10;
    const [line = 12, rule = "auto"] = [twips(setting("w:spacing", "line")), setting("w:spacing", "lineRule")];
    const isJoined = isOn(styles.paragraphProperty(own, "w:contextualSpacing"));
    const breaks = ownElements(paragraph, /^w:(?:br|lastRenderedPageBreak)$/);
    const section = child(own, "w:sectPr");
    const align = alignmentOf(setting("w:jc", "val"));
    const floats = [
      ...ownElements(paragraph, /^wp:(?:anchor|inline)$/).flatMap((anchor) => this.float(anchor, align)),
      ...ownElements(paragraph, VML_SHAPE).map((shape) => this.vmlFloat(shape, align)),
    ];
    const fell = breaks.some(({ name }) => name !== "w:br") ? "fell" : undefined;
    const hasBreak = breaks.some(({ attributes }) => attributes["w:type"] === "page");
    const text = ownText(paragraph);
    const shading = styles.paragraphProperty(own, "w:shd");
    const inks = runs.flatMap((run) =>
      ownText(run).trim() ? [bareInk(styles.runProperties([], style, child(run, "w:rPr")), shading)] : [],
    );
    const breaksFirst = hasBreak && /^\n\s*\S/.test(text);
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
      ink: commonInk(inks),
      floats,
      pageStart: breaksFirst || isOn(styles.paragraphProperty(own, "w:pageBreakBefore")) ? "forced" : fell,
      endsPage: (hasBreak && !breaksFirst) || (section && valueOf(section, "w:type") !== "continuous"),
    };
  }

  private float(anchor: Element, lineAlign: number): Float[] {
    if (isTrue(child(anchor, "wp:docPr")?.attributes.hidden)) return [];
    const { cx, cy } = child(anchor, "wp:extent")?.attributes ?? {};
    const size: Point = [points(cx), points(cy)];
    const position = (name: string): Position => {
      const [holder, align] = [child(anchor, name), child(anchor, name, "wp:align")];
      const offset = points(textOf(child(holder, "wp:posOffset")));
      return { from: originOf(holder?.attributes.relativeFrom), offset, align: align && alignmentOf(textOf(align)) };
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

/** Takes the paragraphs that shapes cover out of `document` and `footnotes`. It and `styles` must have their layout. */
export async function withholdCoveredInWord(
  file: Package,
  part: string,
  document: Element,
  footnotes: Element | undefined,
  styles: WordStyles,
  hidden: HiddenText,
): Promise<void> {
  const body = child(document, "w:body");
  const notes = new Map(elementsOf(footnotes).map((note) => [note.attributes["w:id"], descendants(note, "w:p")]));
  const blocks = new WordLayout(file, part, styles, notes).blocks(body);
  // A section's settings stand at its end.
  let paper = paperOf(child(body, "w:sectPr"));
  for (const block of blocks.toReversed()) {
    if ("cells" in block) continue;
    const section = child(block.key as Element, "w:pPr", "w:sectPr");
    block.paper = paper = section ? paperOf(section) : paper;
  }
  const paragraphs = [...everyElement(document, /^[aw]:p$/), ...[...notes.values()].flat()];
  withhold(paragraphs, await coveredInFlow(blocks, paper), hidden, "covered text");
  hidden.end();
}
