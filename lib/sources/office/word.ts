// Writes a Word file again with only what a reader sees, in the few elements that the library reads right.
import { posix } from "node:path";
import { notRead } from "../../core/documents/not-read.ts";
import type { ConvertOptions } from "../files/converted.ts";
import { type Parts, readStructure } from "./anydoc.ts";
import { CLEAR } from "./covers/cover.ts";
import { MAYBE_COVERED } from "./covers/find-covered.ts";
import { type Backdrops, withholdCoveredInWord } from "./covers/word-covers.ts";
import { embeddedObject, graphicMarkdown, markdownLines, plainText } from "./drawing.ts";
import type { HiddenText } from "./hidden-text.ts";
import type { Colour } from "./look.ts";
import { documentMarkdown } from "./markdown.ts";
import { carried, EMPTY_LINE, isExponent, labelled, marked, type TextMarks } from "./marks.ts";
import type { Package } from "./package.ts";
import { PICTURE } from "./pictures.ts";
import { rejectChanges } from "./reject-changes.ts";
import { spacersIn } from "./stacked-rows.ts";
import { checkBox, inFont, underlined } from "./symbols.ts";
import { blocksOnPictures, isInLine, isLargePicture, isUnseen, paperOf } from "./word-look.ts";
import { WordNumbering } from "./word-numbering.ts";
import { cellStyles, isOn, type Properties, shaded, valueOf, WordStyles } from "./word-styles.ts";
import { toXmlPart } from "./write-xml.ts";
import { child, dropLayout, element, type Element, elementsOf, isTrue, type XmlNode, textOf } from "./xml.ts";

/** What an element inherits from those around it. */
interface Context {
  part: string;
  paper: Colour;
  backdrop: Colour;
  /** Set where a shape may lie between the text and the paper. A run in the paper's colour then leaves a marker. */
  mayBeBacked?: boolean;
  /** The run properties that a table's style gives the cell. */
  table: Element[];
  paragraphStyle?: string;
  isHidden?: boolean;
}

const AT = "hidden text";
const WRAPPER = /^w:(?:sdt|sdtContent|customXml|smartTag|ins|moveTo|bdo|dir)$/;
const SIGNS: Record<string, string> = { "w:tab": " ", "w:ptab": " ", "w:noBreakHyphen": "-" };

const EMPHASES = [
  "",
  ...[["w:b"], ["w:i"], ["w:b", "w:i"]].map((names) =>
    element(
      "w:rPr",
      names.map((name) => element(name)),
    ),
  ),
];

const plain = (text: string): Element => element("w:t", [text]);
const kept = (parent: Element | undefined, names: RegExp): Element[] =>
  elementsOf(parent).filter(({ name }) => names.test(name));

/** Without content controls, tracked insertions and other elements that only wrap. */
function contentOf(parent: Element | undefined, found: Element[] = []): Element[] {
  for (const node of parent?.children ?? []) {
    if (typeof node === "string") continue;
    if (WRAPPER.test(node.name)) contentOf(node, found);
    else found.push(node);
  }
  return found;
}

const bodyOf = (document: Element): Element[] => elementsOf(document, "w:body").flatMap((body) => contentOf(body));

function collectStyles(node: Element, ids: Set<string | undefined>): void {
  if (node.name.endsWith("Style")) ids.add(valueOf(node));
  for (const next of node.children) if (typeof next !== "string") collectStyles(next, ids);
}

/** What a legacy form field shows. */
function formValue(data: Element | undefined): string {
  const [box, list] = [child(data, "w:checkBox"), child(data, "w:ddList")];
  if (box) return checkBox(isOn(child(box, "w:checked") ?? child(box, "w:default")));
  const chosen = Number(valueOf(list, "w:result") ?? valueOf(list, "w:default") ?? 0);
  return elementsOf(list, "w:listEntry")[chosen]?.attributes["w:val"] ?? "";
}

/** Some fields keep no result, and draw their instruction. */
function drawnByField(instruction: string): string {
  const [, code, font] = /^\s*SYMBOL\s+(\w+)(?:.*\\f\s*"([^"]+)")?/i.exec(instruction) ?? [];
  if (code) return inFont(String.fromCharCode(Number(code) || 32), font);
  return /^\s*EQ\s/i.test(instruction)
    ? notRead("an equation")
    : (/^\s*MACROBUTTON\s+\S+\s+(.*)/i.exec(instruction)?.[1] ?? "");
}

/** The starts of fields that never end. */
function unclosedFields(node: Element, open: Element[] = []): Element[] {
  const type = node.attributes["w:fldCharType"];
  if (type === "begin") open.push(node);
  else if (type === "end") open.pop();
  else if (node.name !== "w:del" && node.name !== "w:moveFrom")
    for (const next of node.children) if (typeof next !== "string") unclosedFields(next, open);
  return open;
}

function runText({ name, attributes, children }: Element, properties: Properties): string {
  if (name === "w:t") return inFont(children.join(""), properties["w:rFonts"]?.attributes["w:ascii"]);
  if (name === "w:sym")
    return inFont(String.fromCharCode(parseInt(attributes["w:char"] ?? "", 16) || 32), attributes["w:font"]);
  return SIGNS[name] ?? "";
}

const isUnderlined = (run: Element | undefined): boolean => isOn(child(run, "w:rPr", "w:u"));

/** An underlined run, as the sign that it stands for, unless it is part of an underlined passage. */
function withSign(run: Element, neighbours: (Element | undefined)[]): Element {
  if (neighbours.some((other) => isUnderlined(other) && textOf(other).trim())) return run;
  const children = elementsOf(run).map((node) => (node.name === "w:t" ? plain(underlined(textOf(node))) : node));
  return { ...run, children };
}

class WordRewriter {
  /** How many pieces have been shown so far. */
  private shown = 0;
  /** How high the paragraph's last run was set, in half points. */
  private position = Infinity;
  /** The instructions of the fields that are open, and have no result yet. */
  private readonly fields: string[] = [];
  /** The written paragraphs that hold only the large first letter of the next one. */
  private readonly dropCaps = new Set<Element>();

  constructor(
    private readonly file: Package,
    private readonly styles: WordStyles,
    private readonly numbering: WordNumbering,
    private readonly hidden: HiddenText,
    private readonly unclosed: Set<Element>,
    private readonly backdrops: Backdrops,
  ) {}

  blocks(nodes: Element[], outer: Context, onPictures?: Set<Element>): Element[] {
    const written = nodes.flatMap((node) => {
      const context = onPictures?.has(node) ? { ...outer, mayBeBacked: true } : outer;
      if (node.name === "w:p") return this.paragraph(node, context);
      if (node.name === "w:tbl") return this.table(node, context);
      if (node.name.startsWith("m:oMath")) return this.equation(node, context);
      if (node.name !== "w:altChunk" && node.name !== "w:subDoc") return [];
      return element("w:p", [element("w:r", [plain(notRead("an embedded document"))])]);
    });
    return written.filter((block, index) => {
      const next = written[index + 1];
      if (!this.dropCaps.has(block) || next?.name !== "w:p") return true;
      next.children.splice(child(next, "w:pPr") ? 1 : 0, 0, ...kept(block, /^(?!w:pPr$)/));
      return false;
    });
  }

  private paragraph(paragraph: Element, outer: Context): Element[] {
    const properties = child(paragraph, "w:pPr");
    const paragraphStyle = valueOf(properties, "w:pStyle");
    const below = outer.mayBeBacked && this.backdrops.backed.has(paragraph) ? undefined : outer.backdrop;
    const backdrop = shaded(this.styles.paragraphProperty(properties, "w:shd"), below);
    const { shown } = this;
    this.position = Infinity;
    this.hidden.separate();
    const runs = this.inlines(paragraph, { ...outer, paragraphStyle, backdrop });
    this.hidden.separate();
    if (this.shown === shown) {
      // A paragraph whose mark is hidden or deleted takes no number.
      const mark = this.styles.runProperties(outer.table, paragraphStyle, child(properties, "w:rPr"));
      if (outer.isHidden || isOn(mark["w:vanish"]) || mark["w:del"] || mark["w:moveFrom"]) return [];
    }
    const settings = kept(properties, /^w:(?:pStyle|outlineLvl)$/);
    const list = this.styles.paragraphProperty(properties, "w:numPr", "w:numId")?.attributes["w:val"];
    const level = this.styles.paragraphProperty(properties, "w:numPr", "w:ilvl")?.attributes["w:val"];
    const { label, item } = (list ? this.numbering.next(list, level, paragraphStyle) : undefined) ?? {};
    if (item) settings.push(item);
    if (label && this.shown > shown) runs.unshift(element("w:r", [plain(labelled(label))]));
    const written = element("w:p", settings.length > 0 ? [element("w:pPr", settings), ...runs] : runs);
    const frame = this.styles.paragraphProperty(properties, "w:framePr");
    if ((frame?.attributes["w:dropCap"] ?? "none") !== "none") this.dropCaps.add(written);
    return [written];
  }

  private inlines(parent: Element | undefined, context: Context): Element[] {
    const written: Element[] = [];
    const nodes = contentOf(parent);
    for (const [at, node] of nodes.entries()) {
      if (node.name === "w:r")
        this.run(isUnderlined(node) ? withSign(node, [nodes[at - 1], nodes[at + 1]]) : node, context, written);
      else if (node.name.startsWith("m:oMath")) written.push(...this.equation(node, context));
      else if (node.name === "w:hyperlink" || node.name === "w:fldSimple") {
        const { "r:id": id, "w:anchor": anchor, "w:instr": given = "" } = node.attributes;
        const address = this.file.target(context.part, id)?.concat(anchor ? `#${anchor}` : "");
        const instruction = address ? `HYPERLINK "${address.replace(/["\\]/g, "\\$&")}"` : given;
        const runs = this.inlines(node, context);
        if (runs.length === 0 && !textOf(node)) this.run(element("w:r", [plain(drawnByField(given))]), context, runs);
        written.push(element("w:fldSimple", runs, { "w:instr": instruction }));
      }
    }
    return written;
  }

  private run(run: Element, context: Context, written: Element[]): void {
    const properties = this.styles.runProperties(context.table, context.paragraphStyle, child(run, "w:rPr"));
    const isHidden = Boolean(context.isHidden) || isOn(properties["w:vanish"]);
    const isBlank = !isHidden && isUnseen(properties, context.backdrop);
    const marks = {
      script: this.scriptOf(run, properties),
      isStruck: isOn(properties["w:strike"]) || isOn(properties["w:dstrike"]),
      isCode: Boolean(properties.code),
    };
    const content: Element[] = [];
    const write = (text: string): void => {
      if (!text) return;
      if (isHidden || isBlank) {
        this.hide(text);
        if (isBlank) content.push(plain(" "));
        const isInDoubt = isBlank && context.mayBeBacked && text.trim() && !isUnseen(properties, undefined);
        if (!isInDoubt || !this.hidden.takeMarker()) return;
        content.push(plain(`${marked(MAYBE_COVERED)} `));
        this.shown++;
      } else content.push(this.show(plain(marked(text, marks)), !text.trim()));
    };
    for (const node of elementsOf(run)) {
      const { name } = node;
      if (name === "w:fldChar" || name === "w:instrText") {
        const drawn = this.field(node);
        const isStart = node.attributes["w:fldCharType"] === "begin";
        if (isStart) write(drawn);
        content.push(name === "w:fldChar" ? { ...node, children: [] } : node);
        if (this.unclosed.has(node)) content.push(element(name, [], { "w:fldCharType": "end" }));
        if (!isStart) write(drawn);
      } else if (name === "w:br" || name === "w:cr") {
        if (isHidden) this.hidden.separate();
        else content.push(element("w:br"));
      } else if (name === "w:footnoteReference" || name === "w:endnoteReference") {
        if (!isHidden) content.push(this.show(node));
      } else if (name === "w:drawing" || name === "w:pict" || name === "w:object") {
        const backdrop = isInLine(node) ? context.backdrop : context.paper;
        const boxes = this.drawing(node, { ...context, table: [], backdrop, mayBeBacked: true, isHidden }, content);
        if (boxes.length > 0) content.push(element("w:pict", [element("w:txbxContent", boxes)]));
      } else if (name === "w:ruby") {
        const [base, reading] = ["w:rubyBase", "w:rt"].map((part) =>
          this.inlines(child(node, part), { ...context, isHidden }),
        );
        const bracket = (sign: string): Element[] => (reading?.length ? [element("w:r", [plain(sign)])] : []);
        content.push(
          ...[base ?? [], bracket("("), reading ?? [], bracket(")")].flat().flatMap((one) => kept(one, /^w:t$/)),
        );
      } else write(runText(node, properties));
    }
    if (content.length === 0) return;
    const emphasis = EMPHASES[Number(isOn(properties["w:b"])) + 2 * Number(isOn(properties["w:i"]))] ?? "";
    // Word cuts a sentence into many runs, and each would cost the library time.
    const last = written.at(-1);
    const joined = last?.name === "w:r" && last.children[0] === emphasis ? last : element("w:r", [emphasis]);
    if (joined !== last) written.push(joined);
    for (const node of content) {
      const previous = joined.children.at(-1);
      if (node.name === "w:t" && typeof previous === "object" && previous.name === "w:t")
        previous.children.push(...node.children);
      else joined.children.push(node);
    }
  }

  private scriptOf(run: Element, properties: Properties): TextMarks["script"] {
    const before = this.position;
    this.position = Number(properties["w:position"]?.attributes["w:val"] ?? 0);
    const alignment = properties["w:vertAlign"]?.attributes["w:val"];
    if (alignment === "subscript") return "sub";
    const isRaised = this.position > 0 && isExponent(textOf(run), this.position, before);
    return alignment === "superscript" || isRaised ? "super" : undefined;
  }

  /** Follows a field through its runs, and gives what it draws beyond its result. */
  private field(node: Element): string {
    const type = node.attributes["w:fldCharType"];
    if (type === "begin") {
      this.fields.push("");
      return formValue(child(node, "w:ffData"));
    }
    const instruction = this.fields.pop() ?? "";
    if (type === "end") return drawnByField(instruction);
    this.fields.push(type === "separate" && !/^\s*EQ\s/i.test(instruction) ? "" : instruction + textOf(node));
    return "";
  }

  /** The blocks of a drawing's text boxes. What stands in the line is added to `line`. */
  private drawing(node: Element, outer: Context, line: Element[]): Element[] {
    const { name, attributes } = node;
    const isHiddenShape =
      /visibility:\s*hidden/.test(attributes.style ?? "") ||
      elementsOf(node).some((part) => /:(?:docPr|cNvPr)$/.test(part.name) && isTrue(part.attributes.hidden));
    const fill = this.backdrops.fillOf(node);
    const filled = fill !== CLEAR && { backdrop: fill, mayBeBacked: false };
    const context = { ...outer, ...filled, isHidden: outer.isHidden || isHiddenShape };
    if (name === "w:txbxContent") return this.blocks(contentOf(node), context);
    const write = (text: string, inLine = marked(text)): Element[] => {
      if (context.isHidden) this.hide(`${text}\n`);
      else line.push(this.show(plain(inLine)));
      return [];
    };
    const graphic = name === "a:graphicData" ? graphicMarkdown(node, this.file, context.part) : undefined;
    if (graphic) return write(graphic, carried(graphic));
    if (name === "a:txBody") return write(plainText(node), carried(markdownLines(node).join("\n\n")));
    if (name === "v:textpath" && attributes.string) return write(` ${attributes.string} `);
    if (name === "o:OLEObject" || name === "w:objectEmbed") return write(embeddedObject(attributes.ProgID));
    if (name === "w:control") return write(notRead("a form control"));
    if (!context.isHidden && isLargePicture(node)) write(PICTURE, carried(PICTURE));
    return elementsOf(node).flatMap((next) => this.drawing(next, context, line));
  }

  private equation(node: Element, context: Context): Element[] {
    if (node.name === "w:del" || node.name === "w:moveFrom" || node.name === "w:rPr") return [];
    if (node.name === "m:r") {
      const properties = this.styles.runProperties(context.table, context.paragraphStyle, child(node, "w:rPr"));
      if (child(node, "w:del")) return [];
      if (context.isHidden || isOn(properties["w:vanish"]) || isUnseen(properties, context.backdrop)) {
        this.hide(textOf(node));
        return [];
      }
      this.show(node);
    }
    const { shown } = this;
    const children = node.children.flatMap<XmlNode>((next) =>
      typeof next === "string" ? next : this.equation(next, context),
    );
    if (node.name === "m:oMath" && this.shown === shown) return [];
    return WRAPPER.test(node.name) ? elementsOf({ ...node, children }) : [{ ...node, children }];
  }

  private table(table: Element, outer: Context): Element {
    const properties = child(table, "w:tblPr");
    const chain = this.styles.chain("table", valueOf(properties, "w:tblStyle"));
    const isStyled = chain.some((style) => child(style, "w:tblStylePr"));
    const rows = contentOf(table).filter((row) => row.name === "w:tr" && !child(row, "w:trPr", "w:del"));
    const written = rows.map((row, rowIndex) => {
      const cells = contentOf(row).filter(({ name }) => name === "w:tc");
      const isHidden = outer.isHidden || isOn(child(row, "w:trPr", "w:hidden"));
      const writeCell = (cell: Element, column: number): Element => {
        const styles = isStyled
          ? cellStyles(chain, properties, { row: [rowIndex, rows.length], column: [column, cells.length] })
          : chain;
        const shadings = [
          ...styles.flatMap((style) => [child(style, "w:tblPr", "w:shd"), child(style, "w:tcPr", "w:shd")]),
          ...[properties, child(row, "w:tblPrEx"), child(cell, "w:tcPr")].map((holder) => child(holder, "w:shd")),
        ];
        const backdrop = shadings.reduce((below, shading) => shaded(shading, below), outer.backdrop);
        const context = { ...outer, backdrop, isHidden, table: styles.flatMap((style) => elementsOf(style, "w:rPr")) };
        const spans = kept(child(cell, "w:tcPr"), /^w:(?:gridSpan|[vh]Merge)$/);
        // Word does not show what a cell holds that continues the one above.
        context.isHidden ||= spans.some(
          ({ name, attributes }) => name === "w:vMerge" && attributes["w:val"] !== "restart" && rowIndex > 0,
        );
        const blocks = this.blocks(contentOf(cell), context);
        for (const spacer of spacersIn(blocks))
          if (spacer.name === "w:p" && !child(spacer, "w:pPr", "w:numPr"))
            spacer.children.push(element("w:r", [plain(EMPTY_LINE)]));
        return element("w:tc", [element("w:tcPr", spans), ...blocks]);
      };
      return element("w:tr", [
        element("w:trPr", kept(child(row, "w:trPr"), /^w:gridBefore$/)),
        ...cells.map(writeCell),
      ]);
    });
    return element("w:tbl", written);
  }

  private show(node: Element, isSpace = false): Element {
    this.shown++;
    this.hidden.end(isSpace);
    return node;
  }

  private hide(text: string): void {
    this.hidden.add(AT, text);
  }
}

export async function wordMarkdown(
  file: Package,
  part: string,
  main: Element,
  hidden: HiddenText,
  options: ConvertOptions,
): Promise<string> {
  const settled = (root: Element): Element => (options.rejectChanges ? rejectChanges(root, hidden) : root);
  const partOf = (type: string): string => file.related(part, type) ?? posix.join(posix.dirname(part), `${type}.xml`);
  const sourceOf = (type: string): string | undefined => (file.has(partOf(type)) ? file.text(partOf(type)) : undefined);
  const noteParts = ["footnotes", "endnotes"].map((type) => ({
    type,
    part: partOf(type),
    root: file.optionalXml(partOf(type)),
  }));
  const { isLaidOut } = file;
  const headersAndFooters = new Map(
    (isLaidOut ? file.allRelated(part, /^(?:header|footer)$/) : []).map(([id, name]) => [
      id,
      { part: name, root: file.xml(name, undefined, true) },
    ]),
  );
  const used = new Set<string | undefined>();
  for (const { root } of [{ root: main }, ...noteParts, ...headersAndFooters.values()])
    if (root) collectStyles(root, used);
  const styles = new WordStyles(sourceOf("styles"), used, isLaidOut);
  const stated = child(main, "w:background");
  const settings = stated || isLaidOut ? file.optionalXml(partOf("settings")) : undefined;
  const background = isOn(child(settings, "w:displayBackgroundShape")) ? stated : undefined;
  const paper = paperOf(background);
  let backdrops: Backdrops = { hasBanner: false, backed: new Set(), fillOf: () => CLEAR };
  if (isLaidOut) {
    const [footnotes, endnotes] = noteParts;
    const word = {
      file,
      part,
      document: main,
      body: bodyOf(main),
      styles,
      settings,
      background,
      footnotes,
      endnotes,
      headersAndFooters,
    };
    backdrops = await withholdCoveredInWord(word, hidden);
    dropLayout(main);
  }
  const document = settled(main);
  const notes = noteParts.flatMap(({ type, root }) => (root ? { type, root: settled(root) } : []));
  const numbering = new WordNumbering(() => sourceOf("numbering"));
  const stories = [document, ...notes.flatMap(({ root }) => elementsOf(root))];
  const unclosed = new Set(stories.flatMap((story) => unclosedFields(story)));
  const rewriter = new WordRewriter(file, styles, numbering, hidden, unclosed, backdrops);
  const onPaper = { table: [], paper, backdrop: paper, mayBeBacked: backdrops.hasBanner };

  const blocks = bodyOf(document);
  const body = rewriter.blocks(blocks, { ...onPaper, part }, blocksOnPictures(blocks));
  const parts: Parts = { "word/document.xml": toXmlPart(element("w:document", [element("w:body", body)])) };
  for (const { type, root } of notes) {
    const context = { ...onPaper, part: partOf(type) };
    const real = elementsOf(root).filter(({ attributes }) => (attributes["w:type"] ?? "normal") === "normal");
    const written = real.map((note) => ({ ...note, children: rewriter.blocks(contentOf(note), context) }));
    if (written.length > 0) parts[`word/${type}.xml`] = toXmlPart(element(root.name, written));
  }
  for (const [name, root] of Object.entries({ styles: styles.forLibrary(), numbering: numbering.forLibrary() })) {
    if (root.children.length > 0) parts[`word/${name}.xml`] = toXmlPart(root);
  }
  return documentMarkdown(readStructure("docx", parts), hidden);
}
