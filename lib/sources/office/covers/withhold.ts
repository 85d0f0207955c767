import type { HiddenText } from "../hidden-text.ts";
import { element, type Element, type XmlNode } from "../xml.ts";
import { MAYBE_COVERED, type Verdicts } from "./find-covered.ts";

/** What a paragraph holds that is not its own text: its settings, its notes, and the shapes that are anchored in it. */
const APART =
  /^(?:[aw]:[pr]Pr|w:(?:drawing|pict|object|fldChar|instrText|del|moveFrom|(?:foot|end)noteReference)|draw:.*|text:(?:note|hidden-paragraph)|office:annotation)$/;
const SPACES: Record<string, string> = {
  ...{ "a:br": "\n", "w:br": "\n", "w:cr": "\n", "text:line-break": "\n" },
  ...{ "w:tab": "\t", "text:tab": "\t", "text:s": " " },
};

/** The text in the lines of an `a:p`, a `w:p` or a `text:p`. */
export function ownText(parent: Element): string {
  const holdsText = /^(?:[awm]:t$|text:)/.test(parent.name);
  const parts = parent.children.map((node) => {
    if (typeof node === "string") return holdsText ? node : "";
    if (node.name === "text:s") return " ".repeat(Math.min(200, Math.abs(Number(node.attributes["text:c"])) || 1));
    return APART.test(node.name) ? "" : (SPACES[node.name] ?? ownText(node));
  });
  return parts.join("");
}

function withoutText({ children }: Element): XmlNode[] {
  return children.flatMap((node) => {
    if (typeof node === "string") return [];
    if (APART.test(node.name)) return node;
    const kept = withoutText(node);
    return kept.some((one) => typeof one !== "string" && !one.name.endsWith("rPr")) ? { ...node, children: kept } : [];
  });
}

/** Moves the text of the paragraphs that have a verdict to `hidden`. */
export function withhold(
  paragraphs: Iterable<Element>,
  verdicts: Verdicts,
  hidden: Pick<HiddenText, "add">,
  at: string,
): void {
  for (const paragraph of paragraphs) {
    const verdict = verdicts.get(paragraph);
    if (!verdict) continue;
    hidden.add(at, `${ownText(paragraph)}\n`);
    const [prefix] = paragraph.name.split(":");
    const marker =
      prefix === "text" ? MAYBE_COVERED : element(`${prefix}:r`, [element(`${prefix}:t`, [MAYBE_COVERED])]);
    paragraph.children = [...withoutText(paragraph), ...(verdict === "doubtful" ? [marker] : [])];
  }
}
