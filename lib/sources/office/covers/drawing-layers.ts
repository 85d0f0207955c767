// The covers and the text of DrawingML shapes, which are alike on a slide, on a sheet and in a Word file.
import { IDENTITY, type Matrix, multiply } from "../../pdf/geometry.ts";
import { colourIn, fillOf, isClearFill, runFill, share, standsOut, type Theme } from "../drawing.ts";
import { BLACK, type Colour, isBlack, type ShapeBox, WHITE } from "../look.ts";
import type { Package } from "../package.ts";
import { EMU_PER_POINT } from "../pictures.ts";
import { child, descendants, type Element, elementsOf, isTrue, textOf } from "../xml.ts";
import {
  bar,
  type Cover,
  inverse,
  MIN_OPACITY,
  type Outline,
  outlineNamed,
  type PicturePaint,
  placed,
  type Point,
  pointAt,
  polygons,
  RECTANGLE,
  sizeOf,
  veil,
} from "./cover.ts";
import { type Layer, whilePassing } from "./find-covered.ts";
import { picturePaint } from "./picture-paint.ts";
import {
  alignmentOf,
  blockAt,
  cellPlaces,
  inkOfRun,
  type Estimate,
  isMonospaced,
  onOwnFill,
  type Passage,
  type PlacedText,
  setFrame,
  USUAL_INSETS,
} from "./text-layout.ts";
import { ownText } from "./withhold.ts";

/** What differs between the programs. */
export interface DrawingHost {
  file: Package;
  part: string;
  /** The size of text that states none. */
  size: number;
  /** By default, black text on white. */
  theme?: Theme;
  /** A shape, and those that it inherits from. */
  lineageOf?(shape: Element): Element[];
  /** The list styles that its text inherits, the nearest first. */
  listsOf?(lineage: Element[]): (Element | undefined)[];
  /** Whether an animation shows the slide without the shape, or moves it. */
  animationOf?(shape: Element): "appears" | "moves" | undefined;
  /** The paragraphs of a Word text box. */
  passagesOf?(content: Element): Passage[];
}

interface Surroundings {
  matrix: Matrix;
  groupFill?: Element;
  /** Set inside a group that is not always there. */
  isPassing?: boolean;
}

const SHAPE = /:(?:sp|wsp|cxnSp|grpSp|wgp|wpc|graphicFrame|pic)$/;
const GROUP = /:(?:grpSp|wgp|wpc)$/;
export const USUAL_THEME: Theme = new Map(Object.entries({ tx1: BLACK, dk1: BLACK, bg1: WHITE, lt1: WHITE }));

export const points = (emu: string | undefined): number => Number(emu) / EMU_PER_POINT;
/** The child of that name, under whichever program's prefix. */
const partOf = (parent: Element | undefined, name: string): Element | undefined =>
  elementsOf(parent).find((one) => one.name.endsWith(`:${name}`));

function boxIn(frame: Element | undefined, offset: string, extent: string): ShapeBox {
  const [{ x, y } = {}, { cx, cy } = {}] = [child(frame, offset)?.attributes, child(frame, extent)?.attributes];
  return [points(x), points(y), points(cx), points(cy)];
}

function isOpaque(fill: Element | undefined): boolean {
  if (!fill || fill.name === "a:noFill" || descendants(fill, "a:clrChange").length > 0) return false;
  const alphas = ["a:alpha", "a:alphaMod", "a:alphaModFix"].flatMap((name) => descendants(fill, name));
  return alphas.every(({ attributes: { val, amt } }) => !(share(val ?? amt) < MIN_OPACITY));
}

function outlineOf(properties: (Element | undefined)[]): Outline | undefined {
  const geometry = properties.map((one) => child(one, "a:prstGeom") ?? child(one, "a:custGeom")).find(Boolean);
  if (geometry?.name !== "a:custGeom") return outlineNamed(geometry?.attributes.prst ?? "rect");
  const rings: Point[][] = [];
  for (const path of descendants(geometry, "a:path").filter(({ attributes }) => attributes.fill !== "none")) {
    const { w, h } = path.attributes;
    for (const step of elementsOf(path)) {
      if (step.name === "a:moveTo") rings.push([]);
      // A curve is taken to pass through its control points.
      for (const {
        attributes: { x, y },
      } of elementsOf(step))
        rings.at(-1)?.push([Number(x) / Number(w), Number(y) / Number(h)]);
    }
  }
  return rings.flat(2).every(Number.isFinite) ? polygons(rings) : outlineNamed("");
}

/** Of an `a:blipFill`. */
export function paintOf(fill: Element, { file, part }: DrawingHost): PicturePaint {
  const [blip, { l, t, r, b } = {}] = [child(fill, "a:blip"), child(fill, "a:srcRect")?.attributes];
  const crop = [l, t, r, b].map((side) => share(side) || 0);
  const hasEffect = elementsOf(blip).some(
    ({ name, attributes }) => name !== "a:extLst" && (name !== "a:lum" || attributes.bright || attributes.contrast),
  );
  return picturePaint(file, file.target(part, blip?.attributes["r:embed"]), crop, hasEffect);
}

function hasBorder(shape: Element | undefined, theme: Theme): boolean {
  const own = fillOf(child(partOf(shape, "spPr"), "a:ln"));
  if (own) return own.name !== "a:noFill" && colourIn(own, theme) !== WHITE;
  return Number(child(partOf(shape, "style"), "a:lnRef")?.attributes.idx) > 0;
}

/** The fill of a shape or of one that it inherits from, or else the one that its style refers to. */
export function shapeFill(lineage: Element[]): Element | undefined {
  const own = lineage.map((one) => fillOf(partOf(one, "spPr"))).find(Boolean);
  const styled = lineage.map((one) => child(partOf(one, "style"), "a:fillRef")).find(Boolean);
  const fill = own ?? (Number(styled?.attributes.idx) > 0 ? styled : undefined);
  return isClearFill(fill) ? undefined : fill;
}

function coversOf(lineage: Element[], matrix: Matrix, { groupFill }: Surroundings, host: DrawingHost): Cover[] {
  const [shape] = lineage;
  const properties = lineage.map((one) => partOf(one, "spPr"));
  const line = child(properties[0], "a:ln");
  if (/^(?:line|straightConnector1)$/.test(child(properties[0], "a:prstGeom")?.attributes.prst ?? "")) {
    const isDrawn = !fillOf(line) || isOpaque(fillOf(line));
    return isDrawn ? bar(pointAt(matrix, 0, 0), pointAt(matrix, 1, 1), points(line?.attributes.w)) : [];
  }
  const hasText = Boolean(textOf(partOf(shape, "txBody") ?? partOf(shape, "txbx")).trim());
  const outline = outlineOf(properties);
  const picture = partOf(shape, "blipFill");
  // An empty placeholder is not shown.
  if (!hasText && !picture && descendants(shape, "p:ph").length > 0) return [];
  if (outline && isTrue(shape?.attributes.useBgFill))
    return [{ matrix, outline, isBlank: !hasText && outline === RECTANGLE }];
  const own = shapeFill(lineage);
  const fill = [own?.name === "a:grpFill" ? groupFill : own, picture].find(isOpaque);
  if (!fill || !outline) return picture || own ? [veil(matrix)] : [];
  if (fill.name.endsWith(":blipFill")) return [{ matrix, outline, ...paintOf(fill, host) }];
  const { theme = USUAL_THEME } = host;
  const isBlank = !hasText && !picture && outline === RECTANGLE;
  const stops = descendants(fill, "a:gs").map((stop) => colourIn(stop, theme));
  return [{ matrix, outline, isBlank, colour: colourIn(fill, theme), stops, hasBorder: hasBorder(shape, theme) }];
}

/** `shape` is left out for a table's cell, whose colours come from the table's style. */
function passagesIn(
  body: Element | undefined,
  lists: (Element | undefined)[],
  host: DrawingHost,
  shape?: Element,
): Passage[] {
  const { fontScale, lnSpcReduction } = child(body, "a:bodyPr", "a:normAutofit")?.attributes ?? {};
  return elementsOf(body, "a:p").map((paragraph) => {
    const own = child(paragraph, "a:pPr");
    const levels = [own, ...lists.map((list) => child(list, `a:lvl${Number(own?.attributes.lvl ?? 0) + 1}pPr`))];
    const setting = (name: string): string | undefined => levels.map((one) => one?.attributes[name]).find(Boolean);
    const looks = levels.slice(1).map((one) => child(one, "a:defRPr"));
    const inherited = looks.map((one) => one?.attributes.sz).find(Boolean);
    const inkOf = (run: Element | undefined): Colour =>
      [run, ...looks].some(standsOut) || child(run, "a:highlight")
        ? undefined
        : colourIn(runFill(run, looks, shape), host.theme);
    const runs = elementsOf(paragraph).filter((run) => child(run, "a:t"));
    const longest = runs.reduce<Element | undefined>(
      (a, b) => (textOf(b).length > textOf(a).length ? b : a),
      undefined,
    );
    const look = longest ? child(longest, "a:rPr") : child(paragraph, "a:endParaRPr");
    const size = (Number(look?.attributes.sz ?? inherited) / 100 || host.size) * (share(fontScale) || 1);
    const space = (name: string): number | undefined => {
      const [amount] = elementsOf(levels.map((one) => child(one, name)).find(Boolean));
      const value = amount?.attributes.val;
      return amount && (amount.name === "a:spcPts" ? Number(value) / 100 : share(value) * size * 1.2);
    };
    return {
      key: paragraph,
      text: ownText(paragraph),
      size,
      align: alignmentOf(setting("algn")),
      indent: points(setting("marL")) || 0,
      before: space("a:spcBef"),
      after: space("a:spcAft"),
      spacing: (space("a:lnSpc") ?? size * 1.2) / (size * 1.2) - (share(lnSpcReduction) || 0),
      isMonospaced: isMonospaced(child(look, "a:latin")?.attributes.typeface),
      inks: shape && runs.flatMap((run) => inkOfRun(textOf(run), inkOf(child(run, "a:rPr")))),
    };
  });
}

/** Of a Word text box. Text without a colour of its own, which counts as black, takes that of the shape's style. */
function passagesInBox(box: Element, host: DrawingHost, shape: Element | undefined): Passage[] {
  const font = child(partOf(shape, "style"), "a:fontRef");
  const passages = host.passagesOf?.(box) ?? [];
  if (elementsOf(font).length === 0 || isBlack(colourIn(font, host.theme ?? USUAL_THEME))) return passages;
  return passages.map((one) => ({
    ...one,
    inks: one.inks?.map((ink) => (ink.colour === BLACK ? { ...ink, colour: undefined } : ink)),
  }));
}

function textIn(lineage: Element[], matrix: Matrix, host: DrawingHost, estimate: Estimate): PlacedText[] {
  const [shape] = lineage;
  const [body, box] = [partOf(shape, "txBody"), child(partOf(shape, "txbx"), "w:txbxContent")];
  if (!textOf(body ?? box).trim()) return [];
  const lists = host.listsOf?.(lineage) ?? [child(body, "a:lstStyle")];
  const settings = lineage.map((one) => child(partOf(one, "txBody"), "a:bodyPr") ?? partOf(one, "bodyPr"));
  const setting = (name: string): string | undefined => settings.map((one) => one?.attributes[name]).find(Boolean);
  const direction = setting("vert") ?? "horz";
  const turn = direction === "horz" ? IDENTITY : placed([0, 0, 1, 1], direction === "vert270" ? 270 : 90);
  const fit = settings.map((one) => elementsOf(one).find(({ name }) => /autofit$/i.test(name))).find(Boolean);
  return setFrame(
    {
      matrix: multiply(turn, matrix),
      passages: box ? passagesInBox(box, host, shape) : passagesIn(body, lists, host, shape),
      insets: ["lIns", "tIns", "rIns", "bIns"].map((name, at) => points(setting(name) ?? (at % 2 ? "45720" : "91440"))),
      anchor: alignmentOf(setting("anchor")),
      wraps: setting("wrap") !== "none",
      columns: Number(setting("numCol")) || 1,
      // PowerPoint stores how far it has shrunk the text.
      shrinks: fit?.name === "a:normAutofit" && !fit.attributes.fontScale && !fit.attributes.lnSpcReduction,
    },
    estimate,
  );
}

/** A row is at least as high as it says, and the table's frame has the sum. */
function tableLayers(table: Element, matrix: Matrix, host: DrawingHost, estimate: Estimate): Layer[] {
  const rows = elementsOf(table, "a:tr");
  const widths = descendants(table, "a:gridCol").map(({ attributes }) => Number(attributes.w));
  const heights = rows.map(({ attributes }) => Math.max(points(attributes.h) || 0, host.size));
  const placeOf = cellPlaces(widths, heights, matrix);
  return rows.flatMap((row, y) =>
    elementsOf(row, "a:tc").flatMap((cell, x) => {
      const { gridSpan = 1, rowSpan = 1, hMerge, vMerge } = cell.attributes;
      if (isTrue(hMerge) || isTrue(vMerge)) return [];
      const place = placeOf(x, y, Number(gridSpan), Number(rowSpan));
      const look = child(cell, "a:tcPr");
      const passages = passagesIn(child(cell, "a:txBody"), [], host);
      const anchor = alignmentOf(look?.attributes.anchor);
      const text = setFrame({ matrix: place, passages, insets: USUAL_INSETS, anchor, isInTable: true }, estimate);
      return isOpaque(fillOf(look)) ? [{ matrix: place, outline: RECTANGLE }, ...text] : text;
    }),
  );
}

/** The layers of the shapes in `parent`. `anchor` is the box of the one shape there, if the page or sheet gives it. */
export function drawingLayers(
  parent: Element | undefined,
  host: DrawingHost,
  estimate: Estimate,
  anchor?: ShapeBox,
  outer: Surroundings = { matrix: IDENTITY },
): Layer[] {
  return elementsOf(parent).flatMap((shape) => {
    const animation = host.animationOf?.(shape);
    const names = partOf(shape, "cNvPr") ?? partOf(elementsOf(shape)[0], "cNvPr");
    if (!SHAPE.test(shape.name) || animation === "moves" || isTrue(names?.attributes.hidden)) return [];
    const lineage = host.lineageOf?.(shape) ?? [shape];
    const frames = lineage.map((one) => partOf(partOf(one, "spPr") ?? partOf(one, "grpSpPr") ?? one, "xfrm"));
    const frame = frames.find(Boolean);
    const { rot, flipH, flipV } = frame?.attributes ?? {};
    const box = anchor ?? boxIn(frame, "a:off", "a:ext");
    const matrix = multiply(placed(box, Number(rot) / 60_000 || 0, isTrue(flipH), isTrue(flipV)), outer.matrix);
    const isPassing = outer.isPassing || animation === "appears";
    if (GROUP.test(shape.name)) {
      const [x, y, width, height] = frame ? boxIn(frame, "a:chOff", "a:chExt") : [0, 0, ...sizeOf(matrix)];
      const own = fillOf(partOf(shape, "grpSpPr"));
      const inner = width && height ? multiply(inverse(placed([x, y, width, height])), matrix) : outer.matrix;
      const groupFill = own?.name === "a:grpFill" ? outer.groupFill : own;
      return drawingLayers(shape, host, estimate, undefined, { matrix: inner, groupFill, isPassing });
    }
    const table = child(shape, "a:graphic", "a:graphicData", "a:tbl");
    const layers = table
      ? [veil(matrix), ...tableLayers(table, matrix, host, estimate)]
      : shape.name.endsWith(":graphicFrame")
        ? [veil(matrix), blockAt(shape, matrix)]
        : onOwnFill(coversOf(lineage, matrix, outer, host), textIn(lineage, matrix, host, estimate));
    return isPassing ? layers.map(whilePassing) : layers;
  });
}
