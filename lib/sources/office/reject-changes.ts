import type { HiddenText } from "./hidden-text.ts";
import { child, element, type Element, type XmlNode, textOf } from "./xml.ts";

const INSERTION = /^w:(?:ins|moveTo)$/;
const DELETION = /^w:(?:del|moveFrom)$/;
const RESTORED = new Map([
  ["w:delText", "w:t"],
  ["w:delInstrText", "w:instrText"],
]);

/** A part of a Word file as it was before its tracked changes. What they would insert goes to `hidden`. */
export function rejectChanges(parent: Element, hidden: HiddenText): Element {
  const children = parent.children.flatMap<XmlNode>((node) => {
    if (typeof node === "string") return node;
    // Among properties, an insertion marks a paragraph as inserted, which then takes no number, like a deleted one.
    if (INSERTION.test(node.name) && parent.name === "w:rPr") return element("w:del");
    if (INSERTION.test(node.name) || child(node, "w:trPr", "w:ins") || child(node, "w:tcPr", "w:cellIns")) {
      hidden.addWhole("suggestion", textOf(node));
      return [];
    }
    const restored = rejectChanges(node, hidden);
    return DELETION.test(node.name) ? restored.children : restored;
  });
  const name = RESTORED.get(parent.name) ?? parent.name;
  // What the layout found out about a paragraph holds only for the same element.
  const isSame = children.length === parent.children.length && children.every((one, at) => one === parent.children[at]);
  return isSame && name === parent.name ? parent : { ...parent, name, children };
}
