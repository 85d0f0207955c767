// What a Markdown page's source holds and its site does not print. No parser knows all the dialects (Liquid, Hugo, MDX,
// Obsidian), so this is one pass from left to right, in which whatever opens first, code or a comment, wins.
import { defineSigns } from "../text-search/define-signs.ts";
import { SignSearch } from "../text-search/find-signs.ts";
import { matchAt, matchFrom } from "../trust/sanitizer/spans.ts";
import type { TextEdit } from "../trust/types.ts";
import { isHiddenTag } from "./hidden-tags.ts";
import { createIndentedCodeTest } from "./indented-code.ts";

/** A quick test for anything unprinted. Most pages have nothing, and cost only this search. */
const MAYBE_UNPRINTED =
  /<!--|\{[%#:/]|\{[\s{]\s*(?:- )?\/[*/]|\{\s*false\b|\{\{[<%]\s*comment|%%|\]:[ \t]*[#</]|<(?:script|style|template|[a-z][^<]*?(?:hidden|style|color))|^import /imy;

const CONTAINERS = String.raw`(?:[ \t>]|[-+*][ \t]|\d{1,9}[.)][ \t]){0,100}`;
const FENCE = String.raw`(?:\x60{3}|~{3})(?<=^(${CONTAINERS})...)(?:(?<=~)~*|(?<=\x60)\x60*(?=[^\x60\r\n]*$))`;
/** Anything that can open a comment, or code other than a span. The group is a fence's margin. */
const OPENING = new RegExp(
  String.raw`${FENCE}|\\[^\r\n]|<[!a-zA-Z]|\{|%%|\[(?=[^[\]\r\n]{0,999}\]:)|^import |^:::`,
  "my",
);
/** Where `MAYBE_UNPRINTED` or `OPENING` can begin. A capital `I` is left out, since only `import` opens anything. */
const SIGNS = defineSigns(
  { sign: /[\\<{[~%]/ },
  { sign: /`/, after: /`/ },
  { sign: /\]/, after: /:/ },
  { before: /[\r\n]/, sign: /[i:]/ },
);
const CLOSING_FENCE = /^([ \t>]*)(`{3,}|~{3,})[ \t]*$/gm;
const BACKTICKS = /`+/y;
const BACKTICKS_OR_BLOCK = new RegExp(String.raw`${"`+"}|\n[ \t>]*(?=[\r\n]|<!--|${"```"}|[-+*|] |#{1,6} )`, "g");
const TAG = /<([a-z][\w.-]*)((?:\s(?:[^<>"']|"[^"<]*"|'[^'<]*'){0,2000})?)>/iy;
const BACKGROUND = /background|bgcolor|\sclass(?:Name)?=/i;
const VOID_ELEMENTS = /^(?:br|hr|img|input|source|wbr)$/i;
const AT_LINE_START = new RegExp(`(?<=^${CONTAINERS})`, "my");

/** In raw HTML a comment runs on over blank lines. Any tag earlier in the paragraph may have begun such a block. */
const AFTER_HTML = /(?<=<[a-z/!](?:[^\n]|\n(?![ \t\r]*\n)){0,2000})/iy;
/** A comment that opens a footnote or a definition is such a block too. */
const AFTER_LABEL = /(?<=^[ \t>]{0,100}(?:\[\^[^\]\n]{1,999}\])?:[ \t]{0,9})/my;
/** Elements that stay raw HTML over blank lines: `pre` in CommonMark, and all of them in Jekyll and MkDocs. */
const BLOCK_TAG =
  /<(\/?)(?:pre|div|table|details|section|article|aside|header|footer|nav|main|figure|blockquote|form|[uod]l)(?=[\s>])/gi;

const liquid = (name: string): string => String.raw`\{%-?\s*(?:${name})\s*-?%\}`;
const shortcode = (name: string): string => String.raw`\{\{[<%]\s*${name}(?:\s[^{}]{0,200})?[>%]\}\}`;
const pair = (opening: string, closing: string): [RegExp, RegExp] => [
  new RegExp(opening, "y"),
  new RegExp(closing, "g"),
];

const CODE = [
  pair(liquid("highlight [^%]{1,200}"), liquid("endhighlight")),
  pair(shortcode("highlight"), shortcode("/\\s*highlight")),
  pair(shortcode("mermaid"), shortcode("/\\s*mermaid")),
];
/** In a diagram, `%%` starts a comment of Mermaid's, which has no end mark. */
const [DIAGRAM, END_OF_DIAGRAM] = pair(":::[ \\t]*mermaid", "\\n:::");
const COMMENTS = [
  pair(liquid('comment(?:\\s+"[^"]{0,200}")?'), liquid("endcomment")),
  pair(String.raw`\{%-?\s*#`, String.raw`%\}`),
  pair(String.raw`(?<!\$)\{#-?\s`, String.raw`#\}`),
  pair(String.raw`\{\{(?:- )?/\*`, String.raw`\*/(?: -)?\}\}`),
  // `{/*.md}` is a pattern for files.
  pair(String.raw`\{\s*/\*(?!(?:[.,/][^\s*{}]*)?\})`, String.raw`\*/\s*\}`),
  pair(String.raw`\{\s*\n(?:[ \t]*//.*\r?\n){1,200}(?=\s*\})`, String.raw`\}`),
  pair(String.raw`\{\s*false\s*&&`, String.raw`>\s*\)?\s*\}`),
  pair(shortcode("comment"), shortcode("/\\s*comment")),
  pair(String.raw`\{::comment\}`, String.raw`\{:/(?:comment)?\}`),
];
const [RAW, END_OF_RAW] = pair(liquid("raw"), liquid("endraw"));
const [NEVER, BRANCH] = pair(
  liquid("if\\s+false"),
  liquid("(if[a-z]*\\s[^%]{0,300})|(else|els?e?if\\s[^%]{0,300})|endif"),
);
const DEFINES_NAME = new RegExp(liquid(String.raw`(?:assign|set)\s+([\w-]+)\s*=[^%]{0,1000}`), "y");
/** Kramdown's attributes, which style the block or the link before them. */
const ATTRIBUTES = /\{:[ \t]*(?:[.#][\w-]|[\w-]+=["'])[^{}\r\n]{0,300}\}/y;
const IMPORT = /import\s(?:[\w*$\s,]|\{[\w$\s,]{0,1000}\}){1,200}\sfrom\s+(["'])[^"'\r\n]+\1;?(?=[ \t]*$)/my;
const NOWHERE = String.raw`[^[\]\r\n]{1,999}\]:[ \t]*(?:#|<>)|(?:\/\/|comment)\]:[ \t]*[#/]\S{0,99}`;
const REMARK = String.raw`\(.*\)|".*"|'.*'|\((?:[^()\r\n]|\r?\n(?![\r\n])){0,5000}\)`;
/** A link definition that leads nowhere, which is plain Markdown's way to write a comment. */
const EMPTY_DEFINITION = new RegExp(
  String.raw`\[(?:${NOWHERE})\s{1,9}(?:${REMARK})(?=[ \t]*$)|\[[^[\]\r\n]*\s[^[\]\r\n]*\]:[ \t]*(?:#|<>)(?=[ \t]*$)`,
  "my",
);

/** The end of a construct. `kind` is set if the site does not print it. */
type Found = { end: number; kind?: "hidden" | "markup" } | undefined;

class Reading {
  private readonly isIndentedCode: (offset: number) => boolean;
  /** The patterns that the rest of the text lacks. Without this, many openings would take quadratic time. */
  private readonly lacking = new Set<string>();
  private rawUntil = 0;
  /** How many block elements are open at the offset up to which their tags are counted. */
  private readonly blocks = { open: 0, countedTo: 0 };
  private hasBackgrounds?: boolean;
  private printedNames?: Set<string>;
  private lastClosingTags?: Map<string, number>;

  constructor(
    private readonly text: string,
    private readonly search = new SignSearch(SIGNS, text),
    private readonly isInChunks = false,
  ) {
    this.isIndentedCode = createIndentedCodeTest(text);
  }

  /** `isEnough` is asked of the printed text between the last edit and the next opening. */
  edits(isEnough?: (printed: string) => boolean): TextEdit[] {
    const edits: TextEdit[] = [];
    for (let opening, from = 0; (opening = this.search.next(OPENING, from));) {
      const start = opening.index;
      if (isEnough?.(this.text.slice(edits.at(-1)?.end ?? 0, start))) break;
      from = this.afterCodeSpans(from, start);
      if (from > start) continue;
      from = start + opening[0].length;
      const found = opening[1] !== undefined || !this.isIndentedCode(start) ? this.at(opening) : undefined;
      if (!found) continue;
      from = found.end;
      if (found.kind) edits.push({ kind: found.kind, start, end: found.end, replacement: "" });
    }
    return edits;
  }

  private at({ 0: opening, 1: margin, index: start }: RegExpExecArray): Found {
    if (margin !== undefined) return this.fence(opening, margin, start + opening.length);
    switch (opening.charAt(0)) {
      case "<":
        return opening === "<!" ? this.comment(start) : this.element(start);
      case "{":
        return this.templateTag(start);
      case "%":
        return this.obsidianComment(start);
      case "[":
        return this.startsLine(start) ? this.whole(EMPTY_DEFINITION, start, "hidden") : undefined;
      case ":":
        return matchAt(DIAGRAM, this.text, start) ? this.through(END_OF_DIAGRAM, start) : undefined;
      case "i":
        return this.whole(IMPORT, start, "markup");
    }
    return undefined;
  }

  private next(pattern: RegExp, from: number): RegExpExecArray | null {
    const match = this.lacking.has(pattern.source) ? null : matchAt(pattern, this.text, from);
    if (!match) this.lacking.add(pattern.source);
    return match;
  }

  private through(pattern: RegExp, from: number, kind?: "hidden"): Found {
    const closing = this.next(pattern, from);
    return closing ? { end: closing.index + closing[0].length, kind } : undefined;
  }

  private whole(pattern: RegExp, start: number, kind: "hidden" | "markup"): Found {
    return matchAt(pattern, this.text, start) ? { end: pattern.lastIndex, kind } : undefined;
  }

  private startsLine(offset: number): boolean {
    return matchAt(AT_LINE_START, this.text, offset) !== null;
  }

  /** A fence that is never closed may end with its list item, so what follows it is not taken for code. */
  private fence(run: string, margin: string, from: number): Found {
    if (this.lacking.has(run)) return undefined;
    for (let line = matchAt(CLOSING_FENCE, this.text, from); line; line = CLOSING_FENCE.exec(this.text)) {
      const [, indent = "", closing = ""] = line;
      if (closing.startsWith(run) && indent.length < margin.length + 4) return { end: CLOSING_FENCE.lastIndex };
    }
    this.lacking.add(run);
    return undefined;
  }

  /**
   * Where the code spans that open between `from` and `to` end, which is past `to` if one of them holds it. A span
   * ends with its paragraph, so those of earlier paragraphs, which are most, need not be read.
   */
  private afterCodeSpans(from: number, to: number): number {
    const between = this.text.slice(from, to);
    let end = between.lastIndexOf("\n\n") + 1;
    for (let run; (run = matchFrom(BACKTICKS, "`", between, end));) {
      const start = from + run.index;
      const span = this.isIndentedCode(start) ? undefined : this.codeSpan(run[0], start);
      end = span ? span.end - from : run.index + run[0].length;
    }
    return from + end;
  }

  private codeSpan(run: string, start: number): Found {
    const rest = this.text.slice(start + run.length, start + 2000);
    for (let found = matchAt(BACKTICKS_OR_BLOCK, rest, 0); found; found = BACKTICKS_OR_BLOCK.exec(rest)) {
      if (found[0] === run) return { end: start + found.index + 2 * run.length };
      if (found[0].startsWith("\n")) break;
    }
    return undefined;
  }

  /** Left open at the start of a line, a comment hides the rest of the page. Elsewhere it is shown. */
  private comment(start: number): Found {
    if (!this.text.startsWith("<!--", start)) return undefined;
    const startsLine = this.startsLine(start);
    if (!startsLine && !this.isInChunks && this.isOnlyMentioned(start)) return undefined;
    const closed = this.through(/--!?>/g, start + 2, "hidden");
    return closed ?? (startsLine ? { end: this.text.length, kind: "hidden" } : undefined);
  }

  /**
   * Markdown shows a `<!--` in prose that is not closed within its paragraph. It is still taken for a comment if it
   * looks meant as one: the next `-->` ends a line, and closes no other comment.
   */
  private isOnlyMentioned(start: number): boolean {
    const next = this.next(/<!--|(--!?>[ \t]*$)|--!?>/gm, start + 2);
    if (!next || next[1] !== undefined) return false;
    return /\n[ \t\r]*\n/.test(this.text.slice(start, next.index)) && !this.mayBeInHtml(start);
  }

  /** For offsets in rising order. */
  private mayBeInHtml(offset: number): boolean {
    const { blocks, text } = this;
    for (const [, slash] of text.slice(blocks.countedTo, offset).matchAll(BLOCK_TAG)) {
      blocks.open = Math.max(0, blocks.open + (slash ? -1 : 1));
    }
    blocks.countedTo = offset;
    return blocks.open > 0 || [AFTER_HTML, AFTER_LABEL].some((pattern) => matchAt(pattern, text, offset));
  }

  private element(start: number): Found {
    const [tag, name = "", attributes = ""] = matchAt(TAG, this.text, start) ?? [];
    if (!tag) return undefined;
    const from = start + tag.length;
    const closing = (): RegExp => new RegExp(String.raw`</${name}\s*>`, "gi");
    if (/^(?:script|style)$/i.test(name)) {
      const end = this.startsLine(start) ? this.through(closing(), from)?.end : undefined;
      return end ? { end, kind: "markup" } : undefined;
    }
    const hasBackgrounds = (): boolean => (this.hasBackgrounds ??= BACKGROUND.test(this.text));
    const isTemplate = name === "template" && attributes === "" && this.startsLine(start);
    if (isTemplate || isHiddenTag(name, attributes, hasBackgrounds)) {
      if (VOID_ELEMENTS.test(name) || attributes.endsWith("/")) return { end: from, kind: "hidden" };
      const isBlock = /^div$/i.test(name) || (this.startsLine(start) && !/^(?:p|li)$/i.test(name));
      if (isBlock || this.isClosedAfter(name, from)) return this.balanced(name, from);
      // A browser closes such an element at the end of its paragraph.
      return { end: this.next(/(?=\r?\n[ \t\r]*\n)/g, from)?.index ?? this.text.length, kind: "hidden" };
    }
    const isCode = /^(?:pre|code)$/i.test(name) || /\sclass=["']?mermaid\b/.test(attributes);
    const end = (isCode && this.isClosedAfter(name, from) && this.through(closing(), from)?.end) || from;
    // Unlike a fence, these elements do not show a comment.
    const comment = this.text.slice(from, end).indexOf("<!--");
    return { end: comment < 0 ? end : from + comment };
  }

  private isClosedAfter(name: string, offset: number): boolean {
    this.lastClosingTags ??= new Map(
      Array.from(this.text.matchAll(/<\/([\w.-]+)\s*>/g), ({ 1: closed = "", index }) => [closed.toLowerCase(), index]),
    );
    return (this.lastClosingTags.get(name.toLowerCase()) ?? -1) >= offset;
  }

  /** A block that is never closed hides all that follows it. */
  private balanced(name: string, from: number): Found {
    const tags = new RegExp(String.raw`<(/?)${name}(?:\s[^<>]{0,2000})?>`, "gi");
    for (let tag, depth = 1; (tag = this.next(tags, from));) {
      from = tag.index + tag[0].length;
      if ((depth += tag[1] ? -1 : 1) === 0) return { end: from, kind: "hidden" };
    }
    return { end: this.text.length, kind: "hidden" };
  }

  private templateTag(start: number): Found {
    const { text } = this;
    if (start === this.rawUntil && start > 0) return this.whole(END_OF_RAW, start, "markup");
    // Between `raw` and `endraw`, tags are printed as they stand.
    if (start < this.rawUntil) return undefined;
    if (matchAt(RAW, text, start)) {
      this.rawUntil = this.next(END_OF_RAW, start)?.index ?? text.length;
      return { end: RAW.lastIndex, kind: "markup" };
    }
    for (const [opening, closing] of CODE) if (matchAt(opening, text, start)) return this.through(closing, start);
    for (const [opening, closing] of COMMENTS) {
      if (matchAt(opening, text, start)) return this.through(closing, opening.lastIndex, "hidden");
    }
    if (matchAt(NEVER, text, start)) return this.falseBranch(NEVER.lastIndex);
    const name = matchAt(DEFINES_NAME, text, start)?.[1];
    if (name === undefined) return this.whole(ATTRIBUTES, start, "markup");
    // Where the page prints the name, its definition is all that tells the value.
    this.printedNames ??= new Set(Array.from(text.matchAll(/\{\{-?\s*([\w-]+)/g), ([, printed = ""]) => printed));
    return this.printedNames.has(name) ? undefined : { end: DEFINES_NAME.lastIndex, kind: "markup" };
  }

  private falseBranch(from: number): Found {
    for (let tag, depth = 0; (tag = this.next(BRANCH, from));) {
      from = tag.index + tag[0].length;
      if (tag[1]) depth++;
      else if (depth === 0) return { end: from, kind: "hidden" };
      else if (!tag[2]) depth--;
    }
    return undefined;
  }

  /** `100%%`, `%%d` and `5 %% 2` are no comments. One that spans paragraphs starts a line and ends one. */
  private obsidianComment(start: number): Found {
    if (/[^\s\p{L}.,;:!?)*_]/u.test(this.text.charAt(start - 1))) return undefined;
    if (matchAt(/(?<=(?:\d|\b[a-z]) )%% (?:\d+(?![\d-])|[b-z]\b)/y, this.text, start)) return undefined;
    const end = this.through(/%%/g, start + 2)?.end;
    if (end === undefined) {
      const isAlone = this.startsLine(start) && /^%%\s/.test(this.text.slice(start, start + 3));
      return isAlone ? { end: this.text.length, kind: "hidden" } : undefined;
    }
    const isBlock = this.startsLine(start) && matchAt(/[ \t]*$/my, this.text, end);
    const isInline = !/\n\s*\n/.test(this.text.slice(start, end)) && !/\w/.test(this.text.charAt(end));
    return isBlock || isInline ? { end, kind: "hidden" } : undefined;
  }
}

/** An edit that leaves its line empty takes the line, and the blank lines that would then stand in a row. */
function withEmptiedLines(text: string, edits: TextEdit[]): TextEdit[] {
  let [previousEnd, followsGap] = [0, true];
  return edits.map((edit) => {
    const before = text.slice(Math.max(previousEnd, edit.start - 200), edit.start);
    const margin = /[ \t]*$/.exec(before)?.[0].length ?? 0;
    const start = edit.start - margin;
    if (start > previousEnd) followsGap = /\n[ \t\r]*\n$/.test(text.slice(Math.max(0, start - 200), start));
    const rest = followsGap ? /[ \t]*(?:\r?\n|$)(?:[ \t]*\r?\n)*/y : /[ \t]*(?:\r?\n|$)/y;
    const takesLine = (start === 0 || text[start - 1] === "\n") && matchAt(rest, text, edit.end);
    previousEnd = takesLine ? rest.lastIndex : edit.end;
    return takesLine ? { ...edit, start, end: previousEnd } : edit;
  });
}

/** Whether a path or an address is that of a Markdown file. */
export const namesMarkdown = (name: string): boolean => /\.(?:mdx?|markdown|mdown|mkd)(?:$|[?#])/i.test(name);

/**
 * The edits that remove a page's comments and hidden elements, and the tags that print nothing. Code is left alone.
 * If the text `isInChunks`, a blank line may only be where two of them were joined.
 */
export function findUnprinted(text: string, isInChunks = false): TextEdit[] {
  const search = new SignSearch(SIGNS, text);
  return search.next(MAYBE_UNPRINTED, 0) ? withEmptiedLines(text, new Reading(text, search, isInChunks).edits()) : [];
}

/** Those edits, but only up to the first printed line, which spares reading a long page to find its title. */
export function findUnprintedAtStart(text: string): TextEdit[] {
  const holdsLine = (printed: string): boolean => /\S[\r\n]/.test(printed.slice(0, 1000));
  return withEmptiedLines(text, new Reading(text).edits(holdsLine));
}
