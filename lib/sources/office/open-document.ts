// Rewrites an OpenDocument file for the library: removes what a reader does not see, and restates what the library
// would skip.
import { notRead } from "../../core/documents/not-read.ts";
import { Unscannable } from "../../attachments/attachment.ts";
import { readStructure } from "./anydoc.ts";
import { MAX_COLUMNS } from "./cell-range.ts";
import { isInvisible, underRules, UNKNOWN_RULE } from "./cell-rules.ts";
import { MAYBE_COVERED, type Verdicts } from "./covers/find-covered.ts";
import { backdropsOfPage, coveredInTable, coveredOnPage } from "./covers/open-document-covers.ts";
import { coveredInText, isInLine, type TextBackdrops } from "./covers/open-document-flow.ts";
import { OpenDocumentLayers } from "./covers/open-document-layers.ts";
import { withhold } from "./covers/withhold.ts";
import type { HiddenText } from "./hidden-text.ts";
import { asParagraph, textMarkdown } from "./inline-markdown.ts";
import { type ShapeBox, type Colour, isUnreadable, overlap, toColour, WHITE } from "./look.ts";
import { documentMarkdown } from "./markdown.ts";
import { carried, EMPTY_LINE, labelled, marked } from "./marks.ts";
import { hasOddLabels } from "./open-document-lists.ts";
import { formatLook, tableRules, valueOf } from "./open-document-rules.ts";
import {
  backdropOf,
  isFilled,
  isStruck,
  isTransparent,
  OpenDocumentStyles,
  overlaid,
  type OpenDocumentStyle,
  toPoints,
} from "./open-document-styles.ts";
import type { Package } from "./package.ts";
import { fillsPage, isFigure, PICTURE } from "./pictures.ts";
import { inReadingOrder } from "./reading-order.ts";
import { spacersIn } from "./stacked-rows.ts";
import { checkBox, inFont } from "./symbols.ts";
import { isWorthNaming, tableMarkdown } from "./tables.ts";
import { toXmlPart } from "./write-xml.ts";
import { child, descendants, element, type Element, elementsOf, everyElement, type XmlNode, textOf } from "./xml.ts";

/** What an element inherits from those around it. */
interface Context {
  text: OpenDocumentStyle["text"];
  /** `PAPER` in a text, where nothing is known to lie between the letters and the page. */
  backdrop: Colour;
  /** The colours that `PAPER` may have in this paragraph. None if a shape sets the paragraph off. */
  papers?: Colour[];
  /** Set where a shape or another page may lie behind the text. A run in the paper's colour then leaves a marker. */
  mayBeBacked?: boolean;
  /** Such as " on slide 2". */
  where: string;
  inParagraph?: boolean;
  /** Collects the shapes that are met, which would otherwise stay in place. */
  shapes?: Element[];
}

const PAPER = "paper";
const ONLY_SCANNED =
  /^(?:office:(?:annotation|forms|event-listeners)|(?:text|table):tracked-changes|svg:(?:title|desc)|text:(?:.*-source|.*-decls|number|script|note-citation))$/;
const BLOCK = /^(?:text:(?:p|h|list|section)|table:table)$/;
const INDEX = /^text:(?:table-of-content|.*-index|bibliography|numbered-paragraph)$/;
const SPACES: Record<string, string> = { "text:s": " ", "text:tab": " ", "text:line-break": "\n" };

const paragraph = (...content: XmlNode[]): Element => element("text:p", content);
const frame = (blocks: XmlNode[], attributes = {}): Element =>
  element("draw:frame", [element("draw:text-box", blocks)], attributes);
const repeats = ({ attributes }: Element, what: "rows" | "columns"): number =>
  Number(attributes[`table:number-${what}-repeated`]) || 1;
const isFolded = ({ attributes }: Element): boolean => (attributes["table:visibility"] ?? "visible") !== "visible";

function plainText(node: XmlNode): string {
  if (typeof node === "string") return node;
  if (ONLY_SCANNED.test(node.name)) return "";
  const text = SPACES[node.name] ?? node.children.map(plainText).join("");
  return /^text:[ph]$/.test(node.name) ? `${text}\n` : text;
}

function boxOf({ attributes }: Element): ShapeBox | undefined {
  const box = ["x", "y", "width", "height"].map((name) => toPoints(attributes[`svg:${name}`])) as ShapeBox;
  return box.some(Number.isNaN) ? undefined : box;
}

/** A chart's titles, and the copy of its data that it holds. */
function chartMarkdown(chart: Element): string {
  const line = (node: Element): string =>
    textMarkdown(marked(elementsOf(node, "text:p").map(plainText).join("").trim()));
  const titles = ["chart:title", "chart:subtitle"].flatMap((name) => descendants(chart, name)).map(line);
  const cellsOf = (row: Element): string[] =>
    elementsOf(row).flatMap((cell) =>
      Array<string>(Math.min(repeats(cell, "columns"), 256)).fill(line(cell).replace(/^NaN$/, "")),
    );
  const data = tableMarkdown(descendants(chart, "table:table-row").map(cellsOf));
  return [...titles.map(asParagraph), data || notRead("a chart")].filter(Boolean).join("\n\n");
}

class Rewriter {
  readonly styles: OpenDocumentStyles;
  private readonly masterStyles: OpenDocumentStyles;
  private readonly masters: Element[];
  private readonly fillImages: Map<string | undefined, Element>;
  private readonly hiddenLayers: Set<string | undefined>;
  private readonly controls: Map<string | undefined, Element>;
  /** On the current slide: the boxes of the pictures and filled shapes that have been drawn so far. */
  private painted?: (ShapeBox | undefined)[];
  private bounds?: ShapeBox;
  /** Where each frame that has been written stands. */
  private readonly boxes = new Map<Element, ShapeBox | undefined>();
  /** Whether a picture fills the current slide. */
  private hasBackdrop = false;
  private readonly covered: Verdicts = new Map();
  /** Set in a text. */
  private pages?: TextBackdrops;

  constructor(
    private readonly file: Package,
    content: Element,
    shared: Element | undefined,
    private readonly hidden: HiddenText,
  ) {
    const stylesWith = (root: Element | undefined): OpenDocumentStyles =>
      new OpenDocumentStyles([child(shared, "office:styles"), child(root, "office:automatic-styles")]);
    [this.styles, this.masterStyles] = [stylesWith(content), stylesWith(shared)];
    this.masters = descendants(shared, "style:master-page");
    this.fillImages = new Map(descendants(shared, "draw:fill-image").map((one) => [one.attributes["draw:name"], one]));
    const layers = descendants(shared, "draw:layer").map(({ attributes }) => attributes);
    this.hiddenLayers = new Set(
      layers.filter((one) => /^(?:none|printer)$/.test(one["draw:display"] ?? "")).map((one) => one["draw:name"]),
    );
    const controls = descendants(content, "form:form").flatMap((form) => elementsOf(form));
    this.controls = new Map(controls.map((one) => [one.attributes["xml:id"] ?? one.attributes["form:id"], one]));
  }

  private masterOf(page: Element): Element | undefined {
    return this.masters.find(({ attributes }) => attributes["style:name"] === page.attributes["draw:master-page-name"]);
  }

  private layoutOf(master: Element | undefined): OpenDocumentStyle["box"] {
    return this.masterStyles.get("style:page-layout", master?.attributes["style:page-layout-name"]).box;
  }

  /** Takes the paragraphs that shapes cover out of `body`, before it is rewritten. */
  async withholdCovered(body: Element): Promise<void> {
    const layersOf = (size: number, styles = this.styles): OpenDocumentLayers =>
      new OpenDocumentLayers(this.file, styles, (shape) => this.isSwitchedOff(shape), size);
    const take = (part: Element, verdicts: Verdicts, where: string): void => {
      if (verdicts.size === 0) return;
      for (const [key, verdict] of verdicts) this.covered.set(key, verdict);
      withhold(everyElement(part, /^text:[ph]$/), verdicts, this.hidden, `covered text${where}`);
      this.hidden.end();
    };
    if (body.name === "office:text") {
      const { masters, fillImages } = this;
      this.pages = await coveredInText(body, layersOf(12), {
        masters,
        fillImages,
        layers: layersOf(12, this.masterStyles),
      });
      return take(body, this.pages.verdicts, "");
    }
    for (const [index, page] of elementsOf(body, "draw:page").entries()) {
      const master = this.masterOf(page);
      const fill = {
        ...this.masterStyles.get("drawing-page", master?.attributes["draw:style-name"]).box,
        ...this.styles.get("drawing-page", page.attributes["draw:style-name"]).box,
      };
      const picture = fill["draw:fill"] === "bitmap" ? this.fillImages.get(fill["draw:fill-image-name"]) : undefined;
      const shown = fill["presentation:background-objects-visible"] === "false" ? undefined : master;
      const backdrops = backdropsOfPage(shown, picture, this.layoutOf(master), layersOf(18, this.masterStyles));
      take(page, await coveredOnPage(page, backdrops, layersOf(18)), ` on slide ${index + 1}`);
    }
    for (const [index, sheet] of elementsOf(body, "table:table").entries())
      take(sheet, await coveredInTable(sheet, layersOf(10)), ` of sheet ${index + 1}`);
  }

  private isSwitchedOff({ attributes }: Element): boolean {
    return (
      /^(?:none|printer)$/.test(attributes["draw:display"] ?? attributes["drawooo:display"] ?? "") ||
      this.hiddenLayers.has(attributes["draw:layer"] ?? "")
    );
  }

  textDocument(body: Element): XmlNode[] {
    const { text } = this.styles.get("paragraph", "");
    return this.children(body, { text, backdrop: PAPER, mayBeBacked: !this.pages?.isPlain, where: "" });
  }

  private papersBehind(paragraph: Element): Colour[] {
    const { pages } = this;
    return !pages || pages.backed.has(paragraph) ? [] : [...(pages.pageColours.get(paragraph) ?? pages.colours)];
  }

  slides(body: Element): Element[] {
    let hasText = false;
    return elementsOf(body, "draw:page").map((page, index) => {
      const { box } = this.styles.get("drawing-page", page.attributes["draw:style-name"]);
      const drawn = { ...page, children: elementsOf(page).filter(({ name }) => name.startsWith("draw:")) };
      const shapes: Element[] = [];
      if (box["presentation:visibility"] === "hidden")
        this.hidden.addWhole(`hidden slide ${index + 1}`, plainText(drawn));
      else {
        const master = this.masterOf(page);
        const paper = backdropOf(
          this.masterStyles.get("drawing-page", master?.attributes["draw:style-name"]).box,
          WHITE,
        );
        const layout = this.layoutOf(master);
        this.hasBackdrop = box["draw:fill"] === "bitmap";
        this.bounds = [0, 0, toPoints(layout["fo:page-width"]), toPoints(layout["fo:page-height"])];
        this.painted = elementsOf(master)
          .filter((shape) => shape.name.startsWith("draw:") && this.isPainted(shape, this.masterStyles))
          .map(boxOf);
        this.children(drawn, { text: {}, backdrop: backdropOf(box, paper), where: ` on slide ${index + 1}`, shapes });
      }
      this.hidden.addWhole(
        `notes of slide ${index + 1}`,
        elementsOf(page, "presentation:notes").map(plainText).join(""),
      );
      const shown = this.inOrder(shapes.filter((shape) => textOf(shape).trim()));
      if (this.hasBackdrop && shown.length === 0) shown.push(frame([paragraph(carried(PICTURE))]));
      this.hasBackdrop = false;
      const hasTitle = shown.some(({ attributes }) => attributes["presentation:class"] === "title");
      const rule = hasText && !hasTitle && shown.length > 0 ? [frame([paragraph(carried("---"))])] : [];
      hasText ||= shown.length > 0;
      return element("draw:page", [...rule, ...shown]);
    });
  }

  private inOrder(shapes: Element[]): Element[] {
    const ofClass = (names: RegExp): Element[] =>
      shapes.filter(({ attributes }) => names.test(attributes["presentation:class"] ?? ""));
    const [titles, margins] = [ofClass(/^title$/), ofClass(/^(?:header|footer|date-time|page-number)$/)];
    const body = shapes.filter((shape) => !titles.includes(shape) && !margins.includes(shape));
    const placed = body.map((shape) => ({ shapes: [shape], box: this.boxes.get(shape) }));
    return [...titles, ...inReadingOrder(placed), ...margins];
  }

  /** The library's own heading for a sheet is not used, so each gives tables of one cell for its name and its shapes. */
  sheets(body: Element): Element[] {
    const sheets = elementsOf(body, "table:table").flatMap((sheet, index) => {
      const name = sheet.attributes["table:name"] ?? "";
      if (this.styles.get("table", sheet.attributes["table:style-name"]).box["table:display"] === "false") {
        this.hidden.addWhole(`hidden sheet ${index + 1}`, `${name}\n${plainText(sheet)}`);
        return [];
      }
      const shapes: Element[] = [];
      const context = { text: {}, backdrop: WHITE, where: ` of sheet ${index + 1}`, shapes };
      const table = this.table(sheet, context);
      for (const list of elementsOf(sheet, "table:shapes")) this.children(list, context);
      return textOf(element("", [table, ...shapes])).trim() ? [{ name, table, shapes }] : [];
    });
    const alone = (content: XmlNode[]): Element =>
      element("table:table", [element("table:table-row", [element("table:table-cell", [paragraph(...content)])])]);
    return sheets.flatMap(({ name, table, shapes }) => [
      ...(isWorthNaming(name, sheets.length) ? [alone([carried(`## ${textMarkdown(marked(name))}`)])] : []),
      table,
      ...(shapes.length > 0 ? [alone(shapes)] : []),
    ]);
  }

  private children(parent: Element, context: Context): XmlNode[] {
    return parent.children.flatMap((node) =>
      typeof node === "string" ? this.text(node, context) : this.element(node, context),
    );
  }

  private text(source: string, context: Context): XmlNode[] {
    const { text: style, backdrop, papers, mayBeBacked, where, inParagraph } = context;
    if (!inParagraph) return [];
    const text = inFont(
      source,
      (style["fo:font-family"] ?? style["style:font-name"])?.replace(/^'|'$|(?<=[a-z])\d+$/g, ""),
    );
    const isAutomatic = style["style:use-window-font-color"] === "true" || style["style:text-outline"] === "true";
    const behind = toColour(style["fo:background-color"]) ?? backdrop;
    const isHidden = /^(?:none|condition)$/.test(style["text:display"] ?? "");
    const ink = isAutomatic ? undefined : toColour(style["fo:color"]);
    const hasShadow = (style["fo:text-shadow"] ?? "none") !== "none";
    const matchesPaper = behind === PAPER && !hasShadow && papers?.some((paper) => isUnreadable(undefined, ink, paper));
    if (
      isHidden ||
      matchesPaper ||
      (ink && style["loext:opacity"] === "0%") ||
      isUnreadable(toPoints(style["fo:font-size"]), ink, behind === PAPER ? undefined : behind)
    ) {
      this.hidden.add(`hidden text${where}`, text);
      if (isHidden) return [];
      const isInDoubt = matchesPaper && mayBeBacked && text.trim();
      return [isInDoubt && this.hidden.takeMarker() ? ` ${marked(MAYBE_COVERED)} ` : " "];
    }
    this.hidden.end(!text.trim());
    const position = style["style:text-position"] ?? "";
    const script =
      position.startsWith("super") || parseFloat(position) > 0
        ? "super"
        : /^(?:sub|-)/.test(position)
          ? "sub"
          : undefined;
    return [marked(text, { script, isStruck: isStruck(style), isCode: Boolean(style.code) })];
  }

  private styled(context: Context, { text, box }: OpenDocumentStyle): Context {
    return { ...context, text: overlaid(context.text, text), backdrop: backdropOf(box, context.backdrop) };
  }

  private element(node: Element, context: Context): XmlNode[] {
    const { name, attributes } = node;
    const within = (inner: Context): Element[] => [{ ...node, children: this.children(node, inner) }];
    const style = (family: string): Context =>
      this.styled(context, this.styles.get(family, attributes["text:style-name"]));
    const hide = (what: string, text = plainText(node)): XmlNode[] => {
      this.hidden.addWhole(`hidden ${what}${context.where}`, text);
      return [];
    };
    if (ONLY_SCANNED.test(name)) return [];
    if (name.startsWith("draw:")) return this.shape(node, context);
    if (name === "table:table") return [this.table(node, context)];
    if (name in SPACES) return this.text(" ", context).length > 0 ? [node] : [];
    if (name === "text:span" || name === "text:a") return within(style("text"));
    if (name === "text:p" || name === "text:h") {
      const switches = descendants(node, "text:hidden-paragraph");
      if (switches.some((one) => one.attributes["text:is-hidden"] !== "false")) return hide("text");
      const inner = { ...style("paragraph"), inParagraph: true, papers: this.papersBehind(node) };
      this.hidden.separate();
      const written = within(inner);
      this.hidden.separate();
      return inner.text["text:display"] === "none" && !textOf(written[0]).trim() ? [] : written;
    }
    if (name === "text:section") {
      const display = attributes["text:display"] ?? "true";
      const isShown = display === "true" || (display === "condition" && attributes["text:is-hidden"] === "false");
      return isShown ? within(style("section")) : hide("section");
    }
    if (name === "text:hidden-text" && attributes["text:is-hidden"] !== "false") {
      return hide("text", attributes["text:string-value"] ?? plainText(node));
    }
    if (attributes["text:display"] === "none") return hide("text");
    if (name === "text:note") {
      if (context.text["text:display"] === "none") return hide("footnote");
      return within({
        ...context,
        text: this.styles.get("paragraph", "").text,
        backdrop: PAPER,
        inParagraph: false,
      });
    }
    if (name === "text:ruby-text") return ["(", ...this.children(node, context), ")"];
    if (name === "text:list-item") {
      const written = within(context);
      return elementsOf(written[0]).length === 0 && elementsOf(node).length > 0 ? [] : written;
    }
    if (name === "text:list-header" && descendants(node, "text:list-item").length > 0) {
      // A list header shows no number, but takes one for the items below it.
      const item = element("text:list-item", this.children(node, context));
      const [first] = elementsOf(item);
      if (first?.name === "text:p" && textOf(first).trim()) first.children.unshift(labelled(""));
      return [item];
    }
    if (name === "loext:content-control") return this.children(node, context);
    if (name === "field:fieldmark" && attributes["field:type"]?.endsWith("FORMCHECKBOX")) {
      const isChecked = elementsOf(node).some(
        (one) => one.attributes["field:name"] === "Checkbox_Checked" && one.attributes["field:value"] === "true",
      );
      return this.text(checkBox(isChecked), context);
    }
    return INDEX.test(name) ? [element("text:section", this.children(node, context))] : within(context);
  }

  private isPainted(shape: Element, styles: OpenDocumentStyles): boolean {
    return isFilled(styles.ofShape(shape).box) || shape.name === "draw:g" || Boolean(child(shape, "draw:image"));
  }

  /** Every kind of shape becomes a frame with a text box, which the library reads wherever it stands. */
  private shape(shape: Element, context: Context): XmlNode[] {
    const { name, attributes } = shape;
    const box = boxOf(shape);
    const isHidden = this.isSwitchedOff(shape) || context.text["text:display"] === "none" || !overlap(box, this.bounds);
    if (isHidden) {
      this.hidden.addWhole(`hidden shape${context.where}`, plainText(shape));
      return [];
    }
    if (name === "draw:g" || name === "draw:a") return elementsOf(shape).flatMap((part) => this.element(part, context));

    const isOnPaper = this.painted?.every((other) => !overlap(box, other));
    if (this.isPainted(shape, this.styles)) this.painted?.push(box);
    const style = this.styles.ofShape(shape);
    // A frame is clear unless it says otherwise, and any other shape is filled.
    const isClear =
      this.pages && (name === "draw:frame" || style.box["draw:fill"] === "none" || isTransparent(style.box));
    const below = isInLine(shape) ? (context.backdrop ?? PAPER) : PAPER;
    const backdrop = isClear ? below : isOnPaper ? context.backdrop : undefined;
    const inner = this.styled({ where: context.where, text: {}, backdrop, mayBeBacked: true }, style);
    const inLine = this.embedded(shape);
    const content = [shape, child(shape, "draw:text-box"), child(shape, "draw:image")].flatMap((holder) =>
      elementsOf(holder).filter((part) => BLOCK.test(part.name) || part.name === "draw:frame"),
    );
    const blocks = content.flatMap((part) =>
      this.element(part, part.name === "table:table" && !this.pages ? { ...inner, backdrop: undefined } : inner),
    );
    if (context.inParagraph && !context.shapes) return [...inLine, ...(blocks.length > 0 ? [frame(blocks)] : [])];
    const type = attributes["presentation:class"];
    // A title is a heading, even if its style numbers it.
    const lines = type === "title" ? descendants(element("", blocks), "text:p") : blocks;
    const written = frame([paragraph(...inLine), ...lines], type ? { "presentation:class": type } : {});
    context.shapes?.push(written);
    this.boxes.set(written, box);
    return context.shapes ? [] : [paragraph(written)];
  }

  /** A shape's equation, chart, form control or other object. */
  private embedded(shape: Element): XmlNode[] {
    if (shape.name === "draw:control") {
      const { name, attributes = {} } = this.controls.get(shape.attributes["draw:control"]) ?? {};
      const isChecked =
        attributes["form:current-state"] === "checked" || attributes["form:current-selected"] === "true";
      const state =
        name === "form:checkbox" || name === "form:radio" ? checkBox(isChecked) : attributes["form:current-value"];
      return [marked([state, attributes["form:label"]].filter(Boolean).join(" "))];
    }
    const object = child(shape, "draw:object");
    if (!object) return child(shape, "draw:object-ole") ? [notRead("an embedded object")] : this.picture(shape);
    const folder = object.attributes["xlink:href"];
    const root = folder ? this.file.optionalXml(this.file.resolve("", `${folder}/content.xml`)) : elementsOf(object)[0];
    if (root && /^(?:\w+:)?math$/.test(root.name)) return [element("draw:frame", [element("draw:object", [root])])];
    const [chart] = descendants(root, "chart:chart");
    if (chart && this.covered.has(shape)) {
      this.hidden.addWhole("covered text", chartMarkdown(chart));
      return this.covered.get(shape) === "doubtful" ? [MAYBE_COVERED] : [];
    }
    return [chart ? carried(chartMarkdown(chart)) : notRead("an embedded object")];
  }

  private picture(shape: Element): XmlNode[] {
    const isBehindText = this.styles.ofShape(shape).box["style:run-through"] === "background";
    // A table on a slide comes with a picture of itself.
    if (!child(shape, "draw:image") || child(shape, "table:table") || isBehindText) return [];
    const area = toPoints(shape.attributes["svg:width"]) * toPoints(shape.attributes["svg:height"]);
    const page = (this.bounds && this.bounds[2] * this.bounds[3]) || undefined;
    if (!page || !fillsPage(area, page)) return isFigure(area, page) ? [carried(PICTURE)] : [];
    this.hasBackdrop = true;
    return [];
  }

  private table(table: Element, outer: Context): Element {
    const gather = (parent: Element, name: string, isHidden = false): [Element, boolean][] =>
      elementsOf(parent).flatMap((part) => {
        if (part.name === name) return [[part, isHidden || isFolded(part)]];
        return /^table:table-(?:header-\w+|\w+-group|rows|columns)$/.test(part.name)
          ? gather(part, name, isHidden)
          : [];
      });
    const columns: [Element, boolean][] = [];
    for (const column of gather(table, "table:table-column")) {
      for (let left = repeats(column[0], "columns"); left > 0 && columns.length < MAX_COLUMNS; left--)
        columns.push(column);
    }
    const context = this.styled(
      { ...outer, inParagraph: false },
      this.styles.get("table", table.attributes["table:style-name"]),
    );
    const found = { rows: "", columns: "" };
    const rulesOf = tableRules(table, this.styles);
    let [nextRow, isInDoubt] = [0, false];
    const rows = gather(table, "table:table-row").map(([row, isRowHidden]) => {
      const number = nextRow;
      nextRow += repeats(row, "rows");
      const inRow = this.styled(context, this.styles.get("table-row", row.attributes["table:style-name"]));
      let position = 0;
      const cells = elementsOf(row).flatMap((cell) => {
        const [start, count] = [position, repeats(cell, "columns")];
        position += count;
        const { "office:value-type": type, "table:formula": formula, "table:style-name": own } = cell.attributes;
        if (cell.children.length === 0 && !type && !formula) return cell;
        return Array.from({ length: Math.min(count, MAX_COLUMNS) }, (_, offset) => {
          const [column, isColumnHidden] = columns[start + offset] ?? [];
          const spans = Object.fromEntries(
            Object.entries(cell.attributes).filter(([name]) => name.endsWith("-spanned")),
          );
          if (isRowHidden || isColumnHidden) {
            found[isRowHidden ? "rows" : "columns"] += plainText(cell);
            return element(cell.name, [], spans);
          }
          const name =
            own ??
            row.attributes["table:default-cell-style-name"] ??
            column?.attributes["table:default-cell-style-name"];
          const inCell = this.styled(inRow, this.styles.get("table-cell", name));
          const value = valueOf(cell);
          const [format, rules] = [formatLook(this.styles, name, value), rulesOf(number, start + offset, name, value)];
          if (format.ink || rules.length > 0) {
            const { text, backdrop } = inCell;
            const ink = text["style:use-window-font-color"] === "true" ? undefined : toColour(text["fo:color"]);
            const look = underRules({ ink: format.ink ?? ink, backdrop, isStruck: isStruck(text) }, rules);
            isInDoubt ||= Boolean(look.isInDoubt);
            inCell.backdrop = look.backdrop;
            inCell.text = overlaid(text, {
              "fo:color": look.ink,
              "style:text-line-through-style": look.isStruck ? "solid" : "none",
              ...(isInvisible(look) && { "fo:font-size": "0pt" }),
            });
          }
          return element(cell.name, this.cell(cell, inCell), spans);
        });
      });
      const isBlank = cells.every(({ name, children }) => name === "table:table-cell" && children.length === 0);
      // A run of blank rows is shortened to two, which mean the same.
      const count = isBlank ? Math.min(2, repeats(row, "rows")) : repeats(row, "rows");
      const hasSpans = cells.some(({ attributes }) => attributes["table:number-rows-spanned"]);
      return element(row.name, cells, {
        "table:number-rows-repeated": String(isRowHidden && isBlank && !hasSpans ? 0 : count),
      });
    });
    if (isInDoubt) outer.shapes?.push(frame([paragraph(carried(UNKNOWN_RULE))]));
    for (const [what, text] of Object.entries(found)) this.hidden.addWhole(`hidden ${what}${outer.where}`, text);
    return element(
      "table:table",
      rows.filter(({ attributes }) => attributes["table:number-rows-repeated"] !== "0"),
    );
  }

  private cell(cell: Element, context: Context): XmlNode[] {
    const { attributes } = cell;
    if (cell.name === "table:covered-table-cell") {
      this.hidden.addWhole(`hidden text${context.where}`, plainText(cell));
      return [];
    }
    const blocks = this.children(cell, context);
    for (const spacer of spacersIn(elementsOf(element("", blocks), "text:p"))) spacer.children.push(EMPTY_LINE);
    if (elementsOf(cell).some(({ name }) => BLOCK.test(name))) return blocks;
    // Some programs write a value, and not the text that shows it.
    const value = ["string-value", "date-value", "time-value", "boolean-value", "value"]
      .map((name) => attributes[`office:${name}`])
      .find((one) => one !== undefined);
    if (value === undefined)
      return attributes["table:formula"] ? [paragraph(notRead("a formula with no saved value"))] : blocks;
    const isShare = attributes["office:value-type"] === "percentage";
    const shown = isShare
      ? `${Number((Number(value) * 100).toPrecision(15))}%`
      : `${value} ${attributes["office:currency"] ?? ""}`;
    return [...blocks, ...this.element(paragraph(shown), context)];
  }
}

export async function openDocumentMarkdown(
  file: Package,
  _part: string,
  content: Element,
  hidden: HiddenText,
): Promise<string> {
  const shared = file.optionalXml("styles.xml");
  const rewriter = new Rewriter(file, content, shared, hidden);
  const [body] = elementsOf(child(content, "office:body"));
  if (body) await rewriter.withholdCovered(body);
  if (body?.name === "office:text") body.children = rewriter.textDocument(body);
  else if (body?.name === "office:presentation") body.children = rewriter.slides(body);
  else if (body?.name === "office:spreadsheet") body.children = rewriter.sheets(body);
  else throw new Unscannable("unsupported");
  const parts = { "content.xml": toXmlPart(content), ...(shared && { "styles.xml": file.bytes("styles.xml") }) };
  const text = documentMarkdown(readStructure("odt", parts), hidden, body.name === "office:spreadsheet");
  return hasOddLabels(content, shared) ? `${text}\n\n${notRead("the numbers or check boxes of a list")}` : text;
}
