import { matchAt, type Span } from "../trust/sanitizer/spans.ts";

const LINE = /^([ \t]*)(.*)/gm;
/** The line around an offset. The group is its indent, if code could have that. */
const LINE_AROUND = /(?<=^(?=( {4}| {0,3}\t)?).*).*/my;
const LIST_MARKER = /^(?:[-+*]|\d{1,9}[.)])[ \t]{1,4}/;
/** Admonitions, tabs, footnotes and definitions, whose content is indented by four. */
const INDENTS_CONTENT = /^(?:!!!|\?\?\?|===[ !+]|\[\^[^\]]*\]:|:\s)/;
const OPENING_TAG = /^(?:<[a-z][^>]*>|\{[{%](?!\W*(?:\/|end)).*)\s*$/i;

const NOWHERE: Span = { start: Infinity, end: Infinity };

const widthOf = (indent: string): number =>
  (indent.includes("\t") ? indent.replace(/ {0,3}\t/g, "    ") : indent).length;

/**
 * Tells, for offsets in rising order, whether each lies in an indented code block. Indentation under a list item or a
 * tag is not code. Blocks are read only for an offset in an indented line, from the last line that starts at the margin.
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

/** The start of the last line between two offsets that has no indent. Nothing before it bears on the lines after it. */
function lastAtMargin(text: string, from: number, to: number): number | undefined {
  const between = text.slice(from, to);
  for (let end = between.length; end > 0 && (end = between.lastIndexOf("\n", end - 1)) >= 0;) {
    if (/\S/.test(between.charAt(end + 1))) return from + end + 1;
  }
  return undefined;
}

/** The lines of indented code, and an empty span at the end of each other indented line. */
function* codeLines(text: string, from: number): Generator<Span, undefined> {
  const margins: number[] = [];
  let [mayStart, isUnderTag] = [true, false];
  for (const { 0: line, 1: indent = "", 2: content = "", index } of text.slice(from).matchAll(LINE)) {
    const start = from + index;
    // Between the two characters of a Windows line break, the pattern sees an empty line.
    if (text[start - 1] === "\r" && text[start] === "\n") continue;
    const width = widthOf(indent);
    while (content && width < (margins.at(-1) ?? 0)) margins.pop();
    const isIndented = width >= (margins.at(-1) ?? 0) + 4;
    if (!content) mayStart = true;
    else if (isIndented && mayStart && !isUnderTag) yield { start, end: start + line.length };
    else {
      const staysUnderTag: boolean = isUnderTag && width > (margins.at(-1) ?? 0);
      const marker = LIST_MARKER.exec(content)?.[0].length ?? (INDENTS_CONTENT.test(content) ? 4 : 0);
      if (marker) margins.push(width + marker);
      mayStart = content.startsWith("#");
      if (!isIndented) isUnderTag = staysUnderTag || OPENING_TAG.test(content);
      if (width >= 4) yield { start: start + line.length, end: start + line.length };
    }
  }
}
