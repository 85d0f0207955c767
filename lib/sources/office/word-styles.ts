import { BLACK, type Colour, toColour, WHITE } from "./look.ts";
import { child, element, type Element, elementsOf, parseXml } from "./xml.ts";

/** Run properties by element name. */
export type Properties = Record<string, Element | undefined>;

/** Properties that are toggled, not set, by a table's, a paragraph's and a run's style (ECMA-376, 17.7.3). */
const TOGGLES = ["w:vanish", "w:b", "w:i", "w:strike"];
const ON = element("on");
const CODE_BLOCK = /^(?:Code|Code Block|Source Code|HTML Preformatted|Preformatted Text)$/i;
const INLINE_CODE = /^(?:Verbatim Char|HTML Code|Source Text)$/i;
const STYLE_START = "<w:style ";
/** The start of a style as Word and LibreOffice write it, unless it is a default or a list's. */
const OPTIONAL_STYLE =
  /^w:type="(?:paragraph|character|table)"(?: w:customStyle="1")? w:styleId="([^"&]+)"[ >](?!w:default)/;

export const valueOf = (parent: Element | undefined, ...path: string[]): string | undefined =>
  child(parent, ...path)?.attributes["w:val"];

export const isOn = (flag: Element | undefined): boolean =>
  flag !== undefined && !/^(?:0|false|off|none)$/.test(flag.attributes["w:val"] ?? "");

/** What lies behind text that has this `w:shd`, on top of `below`. */
export function shaded(shading: Element | undefined, below: Colour): Colour {
  if (!shading) return below;
  const { "w:val": pattern = "clear", "w:fill": fill, "w:color": colour } = shading.attributes;
  if (pattern === "nil") return below;
  if (pattern === "solid") return toColour(colour) ?? BLACK;
  return pattern === "clear" ? (toColour(fill) ?? below) : undefined;
}

export function highlighted(highlight: string | undefined, below: Colour): Colour {
  if (!highlight || highlight === "none") return below;
  return { white: WHITE, black: BLACK, yellow: "ffff00", red: "ff0000", blue: "0000ff", green: "00ff00" }[highlight];
}

function merged(lists: (Element | undefined)[], properties: Properties = {}): Properties {
  for (const list of lists) for (const property of elementsOf(list)) properties[property.name] = property;
  return properties;
}

/** A file defines hundreds of styles that it does not use, and parsing them would take longer than its text does. */
function withoutUnused(source: string, used: Set<string | undefined>): string {
  const [head = "", ...styles] = source.split(STYLE_START);
  const ids = styles.map((style) => (style.endsWith("</w:style>") ? OPTIONAL_STYLE.exec(style)?.[1] : undefined));
  const needed = new Set([undefined, ...used]);
  for (const id of needed) {
    for (let at = ids.indexOf(id); at !== -1; at = ids.indexOf(id, at + 1)) {
      if (!styles[at]?.includes("basedOn")) continue;
      const base = /<w:basedOn w:val="([^"&]*)"/.exec(styles[at] ?? "")?.[1];
      if (base === undefined) return source;
      needed.add(base);
    }
  }
  const start = head.replace(/<w:latentStyles [^]*<\/w:latentStyles>/, "");
  return [start, ...styles.filter((_, at) => needed.has(ids[at]))].join(STYLE_START);
}

export class WordStyles {
  readonly paragraphDefaults: Element | undefined;
  private readonly styles = new Map<string | undefined, Element>();
  private readonly defaultIds = new Map<string | undefined, string | undefined>();
  private readonly defaults: Properties;
  private readonly used = new Set<Element>();
  private readonly chains = new Map<string, Element[]>();
  /** Tells the parts of table styles apart in a key. */
  private readonly numbers = new Map<Element, number>();
  private readonly resolved = new Map<string, Properties>();

  constructor(source: string | undefined, used: Set<string | undefined>, keepsLayout = false) {
    const root = source ? parseXml(withoutUnused(source, used), undefined, undefined, keepsLayout) : undefined;
    this.paragraphDefaults = child(root, "w:docDefaults", "w:pPrDefault", "w:pPr");
    this.defaults = merged([child(root, "w:docDefaults", "w:rPrDefault", "w:rPr")]);
    for (const style of elementsOf(root, "w:style")) {
      const { "w:styleId": id, "w:type": type, "w:default": isDefault = "" } = style.attributes;
      this.styles.set(id, style);
      if (/^(?:1|true|on)$/.test(isDefault)) this.defaultIds.set(type, id);
    }
  }

  /** A style, or else the default of its type, after those that it is based on. */
  chain(type: "paragraph" | "character" | "table", id: string | undefined): Element[] {
    let chain = this.chains.get(`${type} ${id}`);
    if (chain) return chain;
    this.chains.set(`${type} ${id}`, (chain = []));
    let style = (id && this.styles.get(id)) || this.styles.get(this.defaultIds.get(type) ?? "");
    for (; style && !chain.includes(style); style = this.styles.get(valueOf(style, "w:basedOn") ?? "")) {
      chain.unshift(style);
      if (type === "paragraph") this.used.add(style);
    }
    return chain;
  }

  /** The nearest setting of a paragraph's property. */
  paragraphProperty(properties: Element | undefined, ...path: string[]): Element | undefined {
    const inStyle = (style?: Element): Element | undefined => child(style, "w:pPr", ...path);
    const chain = this.chain("paragraph", valueOf(properties, "w:pStyle"));
    return child(properties, ...path) ?? inStyle(chain.findLast(inStyle));
  }

  /** `table` holds the `w:rPr` that the table's style gives this cell. */
  runProperties(table: Element[], paragraphStyle: string | undefined, direct: Element | undefined): Properties {
    const characterStyle = valueOf(direct, "w:rStyle");
    const numberOf = (part: Element): unknown =>
      this.numbers.get(part) ?? this.numbers.set(part, this.numbers.size).get(part);
    const key = `${table.map(numberOf).join()} ${paragraphStyle} ${characterStyle}`;
    let properties = this.resolved.get(key);
    if (!properties) {
      const chains = [this.chain("paragraph", paragraphStyle), this.chain("character", characterStyle)];
      const levels = [table, ...chains.map((chain) => chain.map((style) => child(style, "w:rPr")))].map((level) =>
        merged(level),
      );
      properties = Object.assign({}, this.defaults, ...levels) as Properties;
      for (const name of TOGGLES) {
        const switches = levels.filter((level) => isOn(level[name])).length;
        properties[name] = isOn(this.defaults[name]) || switches % 2 === 1 ? ON : undefined;
      }
      if (chains[1]?.some((style) => INLINE_CODE.test(valueOf(style, "w:name") ?? ""))) properties.code = ON;
      this.resolved.set(key, properties);
    }
    return direct ? merged([direct], { ...properties }) : properties;
  }

  /** What the library needs of the styles that were used, to tell headings, quotes and code. */
  forLibrary(): Element {
    const styles = [...this.used].map((style) => {
      const name = valueOf(style, "w:name") ?? "";
      const children = [
        element("w:name", [], { "w:val": CODE_BLOCK.test(name) ? "Source Code" : name }),
        ...elementsOf(style, "w:basedOn"),
        element(
          "w:pPr",
          elementsOf(child(style, "w:pPr")).filter(({ name }) => name === "w:outlineLvl"),
        ),
      ];
      return { ...style, children };
    });
    return element("w:styles", styles);
  }
}

/** The parts of a table's style that apply to one cell, weakest first. */
export function cellStyles(
  chain: Element[],
  table: Element | undefined,
  at: Record<"row" | "column", [number, number]>,
): Element[] {
  const look = child(table, "w:tblLook")?.attributes ?? { "w:val": "04a0" };
  const has = (name: string, bit: number): boolean => {
    const flag = look[`w:${name}`];
    return flag ? /^(?:1|true|on)$/.test(flag) : (parseInt(look["w:val"] ?? "0", 16) & bit) !== 0;
  };
  const [[row, rows], [column, columns]] = [at.row, at.column];
  const [hasTop, hasLeft] = [has("firstRow", 0x20), has("firstColumn", 0x80)];
  const [top, bottom] = [hasTop && row === 0, has("lastRow", 0x40) && row === rows - 1];
  const [left, right] = [hasLeft && column === 0, has("lastColumn", 0x100) && column === columns - 1];
  const band = (index: number, size: string): number => {
    const width = Number(
      valueOf(table, size) ?? chain.map((style) => valueOf(style, "w:tblPr", size)).findLast(Boolean),
    );
    return (Math.floor(index / (width || 1)) % 2) + 1;
  };
  const types = [
    "wholeTable",
    !has("noVBand", 0x400) && !left && `band${band(column - Number(hasLeft), "w:tblStyleColBandSize")}Vert`,
    !has("noHBand", 0x200) && !top && `band${band(row - Number(hasTop), "w:tblStyleRowBandSize")}Horz`,
    ...[left && "firstCol", right && "lastCol", top && "firstRow", bottom && "lastRow"],
    ...[top && left && "nwCell", top && right && "neCell", bottom && left && "swCell", bottom && right && "seCell"],
  ];
  const conditional = chain.flatMap((style) => elementsOf(style, "w:tblStylePr"));
  return [...chain, ...types.flatMap((type) => conditional.filter(({ attributes }) => attributes["w:type"] === type))];
}
