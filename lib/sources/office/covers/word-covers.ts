import type { HiddenText } from "../hidden-text.ts";
import { isBlack, toColour } from "../look.ts";
import { toPoints } from "../open-document-styles.ts";
import type { Package } from "../package.ts";
import { isOn, valueOf, type WordStyles } from "../word-styles.ts";
import { child, descendants, type Element, elementsOf, everyElement, isTrue, parseWithLayout, textOf } from "../xml.ts";
import { MIN_OPACITY, outlineNamed, placed, type Point, RECTANGLE } from "./cover.ts";
import { type DrawingHost, drawingLayers, points } from "./drawing-layers.ts";
import {
  A4,
  type Block,
  coveredInFlow,
  type Float,
  type FlowParagraph,
  type Paper,
  type Position,
} from "./page-flow.ts";
import { pictureOpacity } from "./picture-opacity.ts";
import { alignmentOf, isMonospaced } from "./text-layout.ts";
import { ownText, withhold } from "./withhold.ts";

const OLD_SHAPE = /^v:(?:rect|roundrect|oval|shape)$/;
/** Without one of these nothing floats over text, and the file need not be parsed again for its layout. */
const MAY_COVER = /:wrapNone\b|:txbxContent\b|position: ?absolute/;

const twips = (value: string | undefined): number | undefined =>
  value === undefined ? undefined : toPoints(value) || Number(value) / 20 || 0;
const originOf = (name = ""): Position["from"] =>
  /^(?:page|(?:left|top)Margin)$/.test(name) ? "page" : name === "margin" ? name : "text";

function paperOf(section: Element | undefined): Paper {
  const [size, margins] = [child(section, "w:pgSz")?.attributes, child(section, "w:pgMar")?.attributes];
  const side = (name: string): number => Math.abs(twips(margins?.[`w:${name}`]) ?? A4.margins[0]);
  return {
    width: twips(size?.["w:w"]) ?? A4.width,
    height: twips(size?.["w:h"]) ?? A4.height,
    margins: [side("left"), side("top"), side("right"), side("bottom")],
  };
}

/** A paragraph's own elements with such a name, but not those of its text boxes or deletions. */
function ownElements(parent: Element, names: RegExp): Element[] {
  return elementsOf(parent).flatMap((node) =>
    names.test(node.name)
      ? node
      : /^(?:w:(?:txbxContent|del|moveFrom)|v:group)$/.test(node.name)
        ? []
        : ownElements(node, names),
  );
}

class WordLayout {
  private readonly host: DrawingHost;

  constructor(
    file: Package,
    part: string,
    private readonly styles: WordStyles,
  ) {
    const passagesOf = (content: Element): FlowParagraph[] =>
      descendants(content, "w:p").map((one) => this.paragraph(one));
    this.host = { file, part, size: 11, passagesOf };
  }

  blocks(parent: Element | undefined, isInTable = false): Block[] {
    return elementsOf(parent).flatMap((node): Block[] => {
      if (node.name === "w:p") return [this.paragraph(node, isInTable)];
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
    const pictures = ownElements(paragraph, /^wp:inline$/).map(
      (one) => points(child(one, "wp:extent")?.attributes.cy) || 0,
    );
    const fell = breaks.some(({ name }) => name !== "w:br") ? "fell" : undefined;
    const hasBreak = breaks.some(({ attributes }) => attributes["w:type"] === "page");
    const text = ownText(paragraph);
    const breaksFirst = hasBreak && /^\n\s*\S/.test(text);
    return {
      key: paragraph,
      text: breaksFirst ? text.slice(1) : text,
      size,
      align: alignmentOf(setting("w:jc", "val")),
      indent: twips(setting("w:ind", "left") ?? setting("w:ind", "start")) ?? (child(own, "w:numPr") ? 36 : 0),
      before: isJoined ? 0 : twips(setting("w:spacing", "before")),
      after: isJoined ? 0 : twips(setting("w:spacing", "after")),
      spacing: rule === "auto" ? line / 12 : Math.max(rule === "exact" ? 0 : 1, line / size / 1.2),
      minHeight: pictures.reduce((most, height) => Math.max(most, height), 0),
      isMonospaced: isMonospaced(look["w:rFonts"]?.attributes["w:ascii"]),
      floats: [
        ...ownElements(paragraph, /^wp:anchor$/).flatMap((anchor) => this.float(anchor)),
        ...ownElements(paragraph, OLD_SHAPE).flatMap((shape) => this.oldFloat(shape)),
      ],
      pageStart: breaksFirst || isOn(styles.paragraphProperty(own, "w:pageBreakBefore")) ? "forced" : fell,
      endsPage: (hasBreak && !breaksFirst) || (section && valueOf(section, "w:type") !== "continuous"),
    };
  }

  private float(anchor: Element): Float[] {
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
    return [
      {
        size,
        x: position("wp:positionH"),
        y: position("wp:positionV"),
        order: Number(anchor.attributes.relativeHeight) || 0,
        wrap: child(anchor, "wp:wrapNone") ? free : child(anchor, "wp:wrapTopAndBottom") ? "down" : "aside",
        layersAt: (corner, estimate) => drawingLayers(shapes, this.host, estimate, [...corner, ...size]),
      },
    ];
  }

  /** A shape in VML, which Word wrote until 2007. */
  private oldFloat(shape: Element): Float[] {
    const { style = "", filled = "t", fillcolor, type = "" } = shape.attributes;
    const css = new Map(
      style.split(";").map((entry) => entry.split(":").map((word) => word.trim()) as [string, string]),
    );
    const [image, fill] = [child(shape, "v:imagedata"), child(shape, "v:fill")?.attributes];
    const opacity = parseFloat(fill?.opacity ?? "1") / (fill?.opacity?.endsWith("f") ? 65_536 : 1);
    const isFilled = !/^f/.test(fill?.on ?? filled) && opacity >= MIN_OPACITY;
    const wrap = elementsOf(shape).find(({ name }) => name.endsWith(":wrap"))?.attributes.type ?? "none";
    const isOver = css.get("position") === "absolute" && wrap === "none" && !css.get("z-index")?.startsWith("-");
    // Of the numbered kinds, 202 is the text box.
    const outline =
      image || type.endsWith("t202") ? RECTANGLE : shape.name === "v:shape" ? undefined : outlineNamed(shape.name);
    if (!isOver || !outline || !(image ?? isFilled) || css.get("visibility") === "hidden") return [];
    const length = (name: string): number => toPoints(css.get(name)) || 0;
    const position = (axis: string, side: string): Position => {
      const align = css.get(`mso-position-${axis}`) ?? "absolute";
      const from = originOf(css.get(`mso-position-${axis}-relative`));
      return {
        from,
        offset: length(`margin-${side}`) + length(side),
        align: align === "absolute" ? undefined : alignmentOf(align),
      };
    };
    const { file, part } = this.host;
    const size: Point = [length("width"), length("height")];
    const cover = {
      outline,
      isBlank: !image && outline === RECTANGLE && !textOf(shape).trim(),
      isBlack: isBlack(toColour(fillcolor?.split(" ")[0])),
      opacity: image && (() => pictureOpacity(file, file.target(part, image.attributes["r:id"]))),
    };
    const layersAt: Float["layersAt"] = (corner) => [
      { ...cover, matrix: placed([...corner, ...size], parseFloat(css.get("rotation") ?? "0")) },
    ];
    return [
      {
        size,
        x: position("horizontal", "left"),
        y: position("vertical", "top"),
        order: Number(css.get("z-index")) || 0,
        wrap: "over",
        layersAt,
      },
    ];
  }
}

/** Takes the paragraphs that shapes cover out of `document`. `stylesOf` must keep the styles' layout. */
export async function withholdCoveredInWord(
  file: Package,
  part: string,
  document: Element,
  stylesOf: () => WordStyles,
  hidden: HiddenText,
): Promise<void> {
  const source = file.text(part);
  if (!MAY_COVER.test(source)) return;
  const laidOut = parseWithLayout(source);
  const body = child(laidOut, "w:body");
  const blocks = new WordLayout(file, part, stylesOf()).blocks(body);
  // A section's settings stand at its end.
  let paper = paperOf(child(body, "w:sectPr"));
  for (const block of blocks.toReversed()) {
    if ("cells" in block) continue;
    const section = child(block.key as Element, "w:pPr", "w:sectPr");
    block.paper = paper = section ? paperOf(section) : paper;
  }
  const found = await coveredInFlow(blocks, paper);
  const [copies, paragraphs] = [everyElement(laidOut, /^[aw]:p$/), everyElement(document, /^[aw]:p$/)];
  const verdicts: typeof found = new Map();
  paragraphs.forEach((paragraph, at) => {
    const verdict = found.get(copies[at] ?? paragraph);
    if (verdict) verdicts.set(paragraph, verdict);
  });
  withhold(paragraphs, verdicts, hidden, "covered text");
  hidden.end();
}
