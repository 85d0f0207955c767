import { SaxesParser, type SaxesTagNS } from "saxes";
import { Unscannable } from "../../attachments/attachment.ts";
import { hasUsualPrefixes, usualName } from "./namespaces.ts";
import { BARE, LAYOUT, withoutLayout } from "./word-layout.ts";

export interface Element {
  /** With the usual prefix of its namespace, whichever one the file chose. */
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlNode[];
}
export type XmlNode = Element | string;

const MAX_DEPTH = 200;
/** Extensions that are read. For any other, a file holds a fallback. */
const UNDERSTOOD = /^(?:wp[sgc]|(?:w|wp|a|p|x)14|cx\d*|v)$/;

const NO_ATTRIBUTES = Object.freeze({});

export const element = (
  name: string,
  children: XmlNode[] = [],
  attributes: Element["attributes"] = NO_ATTRIBUTES,
): Element => ({
  name,
  attributes,
  children,
});

function chosenBranch(alternatives: Element): XmlNode[] {
  const choices = elementsOf(alternatives, "mc:Choice");
  const understood = choices.find(({ attributes }) => UNDERSTOOD.test(attributes.Requires ?? ""));
  return (understood ?? child(alternatives, "mc:Fallback") ?? choices[0])?.children ?? [];
}

/** Receives everything in a part, including what the tree leaves out. */
export interface Listener {
  open(name: string, attributes: Element["attributes"]): void;
  text(text: string): void;
  comment(text: string): void;
  close(name: string): void;
}

/** The root element. Whatever `take` returns true for, once it is complete, is left out of the tree to save memory. */
export function parseXml(
  source: string,
  take?: (element: Element) => boolean,
  listener?: Listener,
  keepsLayout = false,
): Element {
  let current = element("");
  const open: Element[] = [];
  const enter = (name: string, attributes: Element["attributes"]): void => {
    if (open.push(current) > MAX_DEPTH) {
      throw new Unscannable("over_limit", `nests deeper than the limit of ${MAX_DEPTH} levels`);
    }
    current = { name, attributes: BARE.has(name) ? NO_ATTRIBUTES : attributes, children: [] };
    listener?.open(name, attributes);
  };
  const leave = (): void => {
    const done = current;
    listener?.close(done.name);
    current = open.pop() ?? done;
    if (done.name === "mc:AlternateContent") current.children.push(...chosenBranch(done));
    else if ((keepsLayout || !LAYOUT.has(done.name)) && !take?.(done)) current.children.push(done);
  };
  // Resolving namespaces takes twice as long, and hardly any file needs it.
  const isUsual = hasUsualPrefixes(source);
  const parser = new SaxesParser({ xmlns: !isUsual, position: false });
  parser.on("opentag", (tag) => {
    if (tag.uri === undefined) return enter(tag.name, tag.attributes as Record<string, string>);
    const { attributes, ...name } = tag as SaxesTagNS;
    enter(usualName(name), Object.fromEntries(Object.values(attributes).map((one) => [usualName(one), one.value])));
  });
  parser.on("closetag", leave);
  const addText = (text: string): void => {
    current.children.push(text);
    listener?.text(text);
  };
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("comment", (text) => listener?.comment(text));
  parser.write(isUsual && !keepsLayout ? withoutLayout(source) : source).close();
  return elementsOf(current)[0] ?? current;
}

/** Takes out what `keepsLayout` kept: Word's spacing, indents and widths. */
export function dropLayout(parent: Element): void {
  parent.children = parent.children.filter((node) => typeof node === "string" || !LAYOUT.has(node.name));
  for (const node of parent.children) if (typeof node !== "string") dropLayout(node);
}

export function elementsOf(parent: Element | undefined, name?: string): Element[] {
  const found: Element[] = [];
  for (const node of parent?.children ?? [])
    if (typeof node !== "string" && (!name || node.name === name)) found.push(node);
  return found;
}

/** The first child of that name, or with more names its child, and so on. */
export function child(parent: Element | undefined, ...path: string[]): Element | undefined {
  for (const name of path) {
    if (!parent) break;
    parent = parent.children.find((node): node is Element => typeof node !== "string" && node.name === name);
  }
  return parent;
}

/** The descendants with that name, at any depth, but not those nested in one another. */
export function descendants(parent: Element | undefined, name: string, found: Element[] = []): Element[] {
  for (const node of parent?.children ?? []) {
    if (typeof node === "string") continue;
    if (node.name === name) found.push(node);
    else descendants(node, name, found);
  }
  return found;
}

/** The elements with such a name, also those inside one another, in the order of the file. */
export function everyElement(parent: Element, names: RegExp, found: Element[] = []): Element[] {
  for (const node of parent.children) {
    if (typeof node === "string") continue;
    if (names.test(node.name)) found.push(node);
    everyElement(node, names, found);
  }
  return found;
}

export function textOf(node: XmlNode | undefined): string {
  return typeof node === "string" ? node : (node?.children.map(textOf).join("") ?? "");
}

export const isTrue = (value: string | undefined): boolean => value === "1" || value === "true";
