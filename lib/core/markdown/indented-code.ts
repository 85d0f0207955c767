import { firstNotBelow } from "../hygiene/first-not-below.ts";
import { matchAt, type Span } from "../trust/sanitizer/spans.ts";

const LINE = /^([ \t]*)(.*)/gm;
/** The line around an offset. The group is its indent, if code could have that. */
const LINE_AROUND = /(?<=^(?=( {4}| {0,3}\t)?).*).*/my;
/** With the space after it. */
const LIST_MARKER = /(?:[-+*]|\d{1,9}[.)])([ \t]+|$)/y;
const THEMATIC_BREAK = /^([-*_])[ \t]*(?:\1[ \t]*){2,200}$/;
const HEADING = /^#{1,6}(?:\s|$)/;
/** A line that ends the paragraph before it. Any other goes on with that paragraph, however little it is indented. */
const OPENS_BLOCK = /^(?:(?:#{1,6}|[-+*]|\d{1,9}[.)])(?:\s|$)|>|`{3}|~{3}|<!--)/;
/** Admonitions, tabs, footnotes and definitions, whose content is indented by four. */
const INDENTS_CONTENT = /^(?:!!!|\?\?\?|===[ !+]|\[\^[^\]]*\]:|:\s)/;
const OPENING_TAG = /^(?:<[a-z][^>]*>|\{[{%](?!\W*(?:\/|end)).*)\s*$/i;

const AFTER_BLANK_LINE = /(?=\S)(?<=\n\r?\n)/y;

const NOWHERE: Span = { start: Infinity, end: Infinity };

const widthOf = (indent: string): number =>
  (indent.includes("\t") ? indent.replace(/ {0,3}\t| {4}/g, "    ") : indent).length;

/**
 * Tells, for offsets in rising order, whether each lies in an indented code block. Indentation under a list item or a
 * tag is not code. Blocks are read only for an offset in an indented line, from the last block that starts at the margin.
 */
export function createIndentedCodeTest(text: string): (offset: number) => boolean {
  let blocks = codeLines(text, 0);
  let [lineEnd, isIndented] = [0, false];
  let code: Span = { start: 0, end: 0 };
  return (offset) => {
    if (offset >= lineEnd) {
      isIndented = matchAt(LINE_AROUND, text, offset)?.[1] !== undefined;
      lineEnd = LINE_AROUND.lastIndex;
    }
    if (!isIndented) return false;
    const start = lastAtMargin(text, code.end, offset);
    if (start !== undefined) blocks = codeLines(text, start);
    while (code.end <= offset) code = blocks.next().value ?? NOWHERE;
    return code.start <= offset;
  };
}

/** The start of the last line between two offsets that follows a blank one and has no indent. It closes all blocks. */
function lastAtMargin(text: string, from: number, to: number): number | undefined {
  const between = text.slice(from, to);
  for (let end = between.length; end > 0 && (end = between.lastIndexOf("\n", end - 1)) >= 0;) {
    if (matchAt(AFTER_BLANK_LINE, between, end + 1)) return from + end + 1;
  }
  return undefined;
}

/** The lines of indented code, and an empty span at the end of each other indented line. */
function* codeLines(text: string, from: number): Generator<Span, undefined> {
  const margins: number[] = [];
  let [mayStart, isUnderTag, isInHtml] = [true, false, false];
  for (const { 0: line, 1: indent = "", 2: content = "", index } of text.slice(from).matchAll(LINE)) {
    const start = from + index;
    // Between the two characters of a Windows line break, the pattern sees an empty line.
    if (text[start - 1] === "\r" && text[start] === "\n") continue;
    const width = widthOf(indent);
    const isBreak = THEMATIC_BREAK.test(content);
    const depth = content ? firstNotBelow(margins, (margin) => margin <= width) : 0;
    const isIndented = width >= (margins[depth - 1] ?? 0) + 4;
    const continuesParagraph = !mayStart && (isIndented || !(isBreak || OPENS_BLOCK.test(content)));
    if (content && !continuesParagraph) margins.length = depth;
    // Raw HTML runs on to a blank line, and a heading or `---` in it is only text.
    isInHtml = content !== "" && (isInHtml || content.startsWith("<"));
    if (!content) mayStart = true;
    else if (isIndented && mayStart && !isUnderTag) yield { start, end: start + line.length };
    else {
      const staysUnderTag: boolean = isUnderTag && width > (margins[depth - 1] ?? 0);
      if (!isBreak) addMargins(content, width, margins);
      mayStart = !isIndented && !isInHtml && (isBreak ? width < 4 : HEADING.test(content));
      if (!isIndented) isUnderTag = staysUnderTag || OPENING_TAG.test(content);
      if (width >= 4) yield { start: start + line.length, end: start + line.length };
    }
  }
}

/** Adds the margin of each list item or admonition that a line opens. Its `content` starts at `column`. */
function addMargins(content: string, column: number, margins: number[]): void {
  const open = (margin: number): void => {
    while ((margins.at(-1) ?? 0) >= margin) margins.pop();
    margins.push(margin);
  };
  if (INDENTS_CONTENT.test(content)) return open(column + 4);
  for (let marker, from = 0; (marker = matchAt(LIST_MARKER, content, from));) {
    const [{ length }, space = ""] = marker;
    const end = column + length - space.length;
    const gap = widthOf(" ".repeat(end % 4) + space) - (end % 4);
    from += length;
    // After five spaces, the item starts with code.
    const isPlain = gap <= 4 && from < content.length;
    open((column = end + (isPlain ? gap : 1)));
    if (!isPlain) return;
  }
}
