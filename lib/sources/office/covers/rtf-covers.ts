// Gathers an RTF file's paragraphs, tables and shapes while it is read, to find the text that the shapes cover.
import { Unscannable } from "../../../attachments/attachment.ts";
import { automaticInk, type Colour, isUnreadable } from "../look.ts";
import { TWIPS_PER_POINT } from "../pictures.ts";
import {
  type Block,
  coveredInFlow,
  type Float,
  type FlowParagraph,
  type FlowRow,
  HeaderLayout,
  inTurn,
  type Paper,
} from "./page-flow.ts";
import { pictureOf } from "./picture-paint.ts";
import {
  backgroundOf,
  drawingFloats,
  frameFloat,
  newShape,
  PRIMITIVES,
  type Shape,
  statedFill,
  shapeFloat,
  type Words,
} from "./rtf-layers.ts";
import { inkOfRun, isMonospaced, type Passage } from "./text-layout.ts";

/** Text that takes room in a line. */
export interface Run {
  text: string;
  points?: number;
  font?: string;
  ink?: Colour;
  /** Set in a shaded paragraph or cell, a nested table, or a text box of a stated colour. */
  isShaded?: boolean;
  /** Its index in the reader's output, if it was written there. */
  at?: number;
}

/** The body, a header, a footnote or the text of a shape, as far as it has been read. */
interface Story {
  blocks: Block[];
  passages: Passage[];
  /** The unfinished row at each level of tables, with the blocks of its unfinished cell. */
  rows: { cells: Block[][]; blocks: Block[] }[];
  runs: Run[];
  /** What is known of the unfinished paragraph. */
  next: Pick<FlowParagraph, "notes" | "minHeight" | "pageStart" | "pageEnd"> & { floats: Float[] };
  /** The frame that the last paragraph was in. */
  frame?: { place: string; passages: Passage[] };
}

/** What holds until the end of a group. */
interface Scope {
  story: Story;
  format: Words;
  row: { edges: number[]; height: number; isFloating?: boolean };
  shape?: Shape;
  /** How many groups of shapes lie around it. */
  depth: number;
  isDrawing?: boolean;
  isBackground?: boolean;
  isInHeader?: boolean;
  fill?: Colour;
  property?: { sn: string; sv: string };
  field?: "sn" | "sv";
  onClose?: () => void;
}

const MAX_DEPTH = 200;
const DEFAULT_POINTS = 12;
const FRAME = /^(?:p[hv](?:pg|mrg)|pos(?:neg)?[xy][lcrtb]?|abs[wh])$/;
const PARAGRAPH = /^(?:q[lcrj]|li|s[abl]|slmult|contextualspace|pagebb|intbl|itap)$/;
const DOCUMENT = /^(?:paper[wh]|marg[ltrb]|facingp|viewbksp)$/;
const SECTION = /^(?:pg[wh]sxn|marg[ltrb]sxn|cols|sbk(?:none|col)|titlepg|vertal[tcjb]?|(?:head|foot)ery)$/;
const HEADER_OR_FOOTER = /^(?:head|foot)er[lrf]?$/;

const newStory = (passages: Passage[] = []): Story => ({
  blocks: [],
  passages,
  rows: [],
  runs: [],
  next: { floats: [] },
});
const points = (twips = 0): number => twips / TWIPS_PER_POINT;
const alignOf = ({ qc, qr }: Words): number => (qc ? 0.5 : qr ? 1 : 0);
const hasText = ({ runs }: Story): boolean => runs.some(({ text }) => text.trim());

function checked(depth: number): number {
  if (depth > MAX_DEPTH) throw new Unscannable("over_limit", `nests deeper than the limit of ${MAX_DEPTH} levels`);
  return depth;
}

export class RtfLayout {
  private readonly body = newStory();
  private readonly outer: Scope[] = [];
  private scope: Scope = { story: this.body, format: {}, row: { edges: [], height: 0 }, depth: 0 };
  private readonly document: Words = {};
  private section: Words = {};
  private isNewSection = false;
  /** Each paragraph's runs, which are also its key in the verdicts. */
  private readonly paragraphs: Run[][] = [];
  private readonly floats = new Map<object, Float[]>();
  /** The headers and footers in force, by their control words. */
  private readonly headersAndFooters = new Map<string, Block[]>();
  private statedBackground = backgroundOf(undefined);
  /** Word marks the shapes of headers, and LibreOffice does not. */
  private isHeaderBehind = false;
  /** Set at the end of a section's first paragraph. */
  private sectionPaper?: Paper;

  private readonly headers = new HeaderLayout((key) => this.floats.get(key) ?? []);

  /** Until the file `hasBackdrop` behind its text, the reader compares each run with white paper. */
  constructor(public hasBackdrop: boolean) {}

  /** A page's background is displayed only with `\viewbksp1`. */
  private get background(): Pick<Paper, "colour" | "picture"> {
    return this.document.viewbksp ? this.statedBackground : backgroundOf(undefined);
  }

  get paperColour(): Colour {
    return this.background.colour;
  }

  /** The colour of text that states none. */
  get automatic(): Colour {
    return automaticInk(this.paperColour);
  }

  /** The colour of the shape whose text is being read. */
  get fill(): Colour {
    return this.scope.fill;
  }

  open(): void {
    this.outer.push(this.scope);
    this.scope = { ...this.scope, onClose: undefined };
    if (this.outer.length === 1) this.scope.onClose = () => this.endStory();
  }

  close(): void {
    this.scope.onClose?.();
    this.scope = this.outer.pop() ?? this.scope;
  }

  add(run: Run): void {
    this.scope.story.runs.push(run);
  }

  /** Text outside the body, which may be the name or the value of a shape's property. */
  addOther(text: string): void {
    const { property, field } = this.scope;
    if (property && field) property[field] += text;
  }

  addPicture(bytes: Buffer, height: number, isInLine: boolean): void {
    const { shape, property, story, isInHeader } = this.scope;
    // LibreOffice, like Word, draws a header's picture behind the body, but does not always mark it so.
    if (shape?.words.shapeType === 75 && isInHeader) shape.words.shpfblwtxt = 1;
    if (shape && /^(?:pib|fillBlip)$/.test(property?.sn.trim() ?? "")) shape.picture ??= pictureOf(() => bytes);
    else if (isInLine) story.next.minHeight = Math.max(story.next.minHeight ?? 0, height);
  }

  /** A control word outside the body. */
  otherWord(word: string): void {
    const { scope } = this;
    const { shape } = scope;
    if (word === "sn" || word === "sv") scope.field = word;
    if (word !== "sp" || !shape || scope.property) return;
    const property = (scope.property = { sn: "", sv: "" });
    scope.onClose = () => {
      const [name, value] = [property.sn.trim(), parseInt(property.sv)];
      if (name === "pVerticies") shape.vertices = property.sv;
      else if (Number.isFinite(value)) shape.words[name] = value;
    };
  }

  /** A control word of the body, a header or a footer. `size` is that of the text around it, unless that text is hidden or deleted. */
  word(word: string, number: number | undefined, size: number | undefined): void {
    const { scope } = this;
    const { story, shape } = scope;
    const value = number ?? 1;
    if (word === "shp" || word === "shpgrp" || word === "do") this.beginShape(word === "do", size !== undefined);
    else if (shape && (word === "shptxt" || word === "dptxbxtext")) {
      this.beginStory((scope.isDrawing ? (shape.parts.at(-1) ?? shape) : shape).passages);
      scope.fill = statedFill(shape);
    } else if (shape && /^(?:shp|dob|dodhgt|dp)/.test(word)) this.shapeWord(shape, word, value);
    else if (word === "footnote") {
      const passages: Passage[] = [];
      this.beginStory(passages, () => (story.next.notes ??= []).push(...passages));
    } else if (HEADER_OR_FOOTER.test(word)) {
      this.beginStory([], () => (this.hasBackdrop ||= !this.sectionPaper && this.headers.hasBanner(this.paper)));
      scope.isInHeader = true;
      this.headersAndFooters.set(word.replace(/err$/, "er"), scope.story.blocks);
    } else if (word === "background") scope.isBackground = true;
    else if (word === "pard") scope.format = {};
    else if (PARAGRAPH.test(word) || FRAME.test(word)) {
      const alignment = word.startsWith("q") && { qc: 0, qr: 0 };
      scope.format = { ...scope.format, ...alignment, [word]: value };
    } else if (word === "trowd") scope.row = { edges: [], height: 0 };
    else if (word === "cellx") scope.row.edges.push(value);
    else if (word === "trrh") scope.row.height = Math.abs(value);
    else if (/^tp(?:os|[hv])/.test(word)) scope.row.isFloating = true;
    else if (DOCUMENT.test(word)) this.document[word] = value;
    else if (SECTION.test(word)) this.section[word] = value;
    else if (word === "sectd") this.section = {};
    else this.followBreaks(word, size);
  }

  private followBreaks(word: string, size: number | undefined): void {
    const { story, format } = this.scope;
    const level = word.startsWith("nest") ? checked(Math.max(2, format.itap ?? 0)) : 1;
    if (word === "cell" || word === "nestcell") {
      this.endParagraph(size, level);
      const row = story.rows[level - 1];
      row?.cells.push(row.blocks.splice(0));
    } else if (word === "row" || word === "nestrow") this.endRows(level - 1);
    else if (word === "sect") {
      this.endStory();
      this.isNewSection = true;
      this.sectionPaper = undefined;
    } else if (word === "par" && (size !== undefined || hasText(story))) this.endParagraph(size);
    else if (size === undefined) return;
    else if (word === "tab" || word === "line") this.add({ text: word === "tab" ? "\t" : "\n", points: size });
    else if (word === "page" && hasText(story)) story.next.pageEnd = "fell";
    else if (word === "page") story.next.pageStart = story.next.floats.length > 0 ? "fell" : "forced";
  }

  private beginShape(isDrawing: boolean, isShown: boolean): void {
    const { scope } = this;
    const { story, format, shape: group } = scope;
    const shape = newShape();
    Object.assign(scope, { shape, isDrawing, depth: checked(scope.depth + 1) });
    if (group) group.parts.push(shape);
    else if (scope.isBackground) this.whenClosed(() => (this.statedBackground = backgroundOf(shape)));
    else if (isShown) {
      const isFirst = !story.runs.some(({ text }) => text);
      const floats = (): Float[] => (isDrawing ? drawingFloats(shape) : [shapeFloat(shape, isFirst, alignOf(format))]);
      this.whenClosed(() => floats().forEach((float) => story.next.floats.push(float)));
    }
  }

  private shapeWord(shape: Shape, word: string, value: number): void {
    if (word === "shpfhdr" && value) this.isHeaderBehind = true;
    const isPrimitive = PRIMITIVES.has(word) || word === "dpgroup" || word === "dpendgroup";
    if (isPrimitive && this.scope.isDrawing) shape.parts.push(newShape({ shapeType: PRIMITIVES.get(word) }));
    (word.startsWith("dp") ? (shape.parts.at(-1) ?? shape) : shape).words[word] = value;
  }

  /** Runs `action` at the end of the group, before those that were set earlier. */
  private whenClosed(action: () => void): void {
    const { onClose } = this.scope;
    this.scope.onClose = () => {
      action();
      onClose?.();
    };
  }

  private beginStory(passages: Passage[], then?: () => void): void {
    const { scope } = this;
    const { story } = scope;
    Object.assign(scope, { story: newStory(passages), format: {}, shape: undefined, depth: checked(scope.depth + 1) });
    this.whenClosed(() => {
      this.endStory();
      scope.story = story;
      then?.();
    });
  }

  private endStory(): void {
    const { story } = this.scope;
    if (hasText(story)) this.endParagraph();
    this.scope.format = { ...this.scope.format, pvpg: 0, pvmrg: 0 };
    if (story.next.floats.length > 0) this.endParagraph();
    this.endRows(0);
  }

  /** Ends the rows of the tables that are nested more than `level` deep. */
  private endRows(level: number): void {
    const { story, row } = this.scope;
    while (story.rows.length > level) {
      const { cells = [], blocks = [] } = story.rows.pop() ?? {};
      const all: FlowRow["cells"] = [...cells, ...(blocks.length > 0 ? [blocks] : [])].map((blocks, at) => ({
        width: Math.max(0, points(row.edges[at]) - points(row.edges[at - 1])),
        blocks,
      }));
      const [paper, pageStart] = [all[0]?.blocks[0]?.paper, all[0]?.blocks[0]?.pageStart];
      (story.rows.at(-1) ?? story).blocks.push({ cells: all, minHeight: points(row.height), paper, pageStart });
    }
  }

  private get paper(): Paper {
    const { document, section } = this;
    const margin = (side: string, usual: number): number =>
      Math.abs(points(section[`marg${side}sxn`] ?? document[`marg${side}`] ?? usual));
    const page = (variant: string): Paper => ({
      width: points(section.pgwsxn || document.paperw || 12_240),
      height: points(section.pghsxn || document.paperh || 15_840),
      margins: [margin("l", 1800), margin("t", 1440), margin("r", 1800), margin("b", 1440)],
      columns: Math.max(1, section.cols ?? 1),
      isAligned: Boolean(section.vertalc ?? section.vertalj ?? section.vertalb ?? section.vertal),
      ...this.background,
      isHeaderBehind: this.isHeaderBehind,
      header: this.headersAndFooters.get(`header${variant}`),
      footer: this.headersAndFooters.get(`footer${variant}`),
      distances: [points(section.headery ?? 720), points(section.footery ?? 720)],
    });
    return inTurn(page(section.titlepg ? "f" : ""), page(document.facingp ? "l" : ""), page(""));
  }

  private passageOf(runs: Run[], markSize: number | undefined): Passage {
    const { format } = this.scope;
    const longest = runs.reduce<Run | undefined>((a, b) => (b.text.length > (a?.text.length ?? 0) ? b : a), undefined);
    const size = Math.max(1, (longest ? longest.points : markSize) ?? DEFAULT_POINTS);
    // A line is a multiple of 12 points, or else at least so high, or exactly so high if the number is negative.
    const line = points(format.sl);
    const fixed = Math.max(line < 0 ? 0 : 1, Math.abs(line) / size / 1.2);
    return {
      key: runs,
      text: runs.map(({ text }) => text).join(""),
      size,
      align: alignOf(format),
      indent: points(format.li),
      before: format.contextualspace ? 0 : points(format.sb),
      after: format.contextualspace ? 0 : points(format.sa),
      spacing: format.slmult && line > 0 ? line / 12 : fixed,
      isMonospaced: isMonospaced(longest?.font),
      inks: runs.some(({ isShaded }) => isShaded) ? undefined : runs.flatMap(({ text, ink }) => inkOfRun(text, ink)),
    };
  }

  private endParagraph(markSize?: number, cellLevel?: number): void {
    const { story, format } = this.scope;
    const level = cellLevel ?? checked(Math.max(0, format.itap ?? 0, format.intbl ? 1 : 0));
    const runs = story.runs.splice(0);
    const passage = { ...this.passageOf(runs, markSize), minHeight: story.next.minHeight };
    const { section } = this;
    const paper = story === this.body ? (this.sectionPaper ??= this.paper) : undefined;
    this.paragraphs.push(runs);
    if (!paper) story.passages.push(level > 0 ? { ...passage, inks: undefined } : passage);
    else if (level === 0 && (format.pvpg || format.pvmrg)) return this.addToFrame(passage, paper);
    this.endRows(level);
    while (story.rows.length < level) story.rows.push({ cells: [], blocks: [] });
    const { floats, ...next } = story.next;
    const isUnplaced = level > 0 ? this.scope.row.isFloating : Object.keys(format).some((word) => FRAME.test(word));
    const paragraph: FlowParagraph = { ...passage, ...next, paper, isUnplaced };
    this.floats.set(runs, floats);
    const startsPage = story === this.body && this.isNewSection && !section.sbknone && !section.sbkcol;
    if (startsPage || format.pagebb) paragraph.pageStart = "forced";
    if (story === this.body) this.isNewSection = false;
    (story.rows.at(-1) ?? story).blocks.push(paragraph);
    story.next = { floats: [] };
    story.frame = undefined;
  }

  /** A frame holds the paragraphs in a row that state the same place, and floats at the paragraph after them. */
  private addToFrame(passage: Passage, { width, margins }: Paper): void {
    const { story, format } = this.scope;
    const place = String(Object.entries(format).filter(([word]) => FRAME.test(word)));
    story.next.minHeight = undefined;
    if (story.frame?.place === place) return void story.frame.passages.push(passage);
    story.frame = { place, passages: [passage] };
    story.next.floats.push(frameFloat(format, story.frame.passages, width - margins[0] - margins[2]));
  }

  /** The runs of each paragraph that is covered, or may be, and those in the paper's colour that no shape sets off. */
  async covered(): Promise<{ runs: Run[]; isDoubtful: boolean }[]> {
    const [{ blocks }, { paperColour }] = [this.body, this];
    const { verdicts, backed } = await coveredInFlow(blocks, blocks[0]?.paper ?? this.paper, this.headers, {
      isComparedByRun: !this.hasBackdrop,
    });
    const matchesPaper = ({ text, ink, isShaded }: Run): unknown =>
      !isShaded && text.trim() && isUnreadable(undefined, ink, paperColour);
    return this.paragraphs.flatMap((runs) => {
      if (verdicts.has(runs)) return { runs, isDoubtful: verdicts.get(runs) === "doubtful" };
      const unseen = backed.has(runs) ? [] : runs.filter(matchesPaper);
      return unseen.length > 0 ? { runs: unseen, isDoubtful: true } : [];
    });
  }
}
