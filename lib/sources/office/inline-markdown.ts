import type { Inline } from "@firecrawl/anydoc-wasm";
import { subscript, superscript } from "../files/scripts.ts";
import { afterMark, MARK, type MarkState, uncarried } from "./marks.ts";

interface MarkedText extends MarkState {
  text: string;
  emphasis?: string;
  /** Whether the text is Markdown already. */
  isDone?: boolean;
}

export interface InlineOptions {
  /** The number of a footnote or an endnote. */
  noteNumber?(id: string): number;
  /** For headings, which are bold as they are. */
  isPlain?: boolean;
}

/** Only what could be taken for markup, so that `snake_case` and `2 * 3` can still be searched for. */
const MARKUP =
  /\\(?=[!-/:-@[-`{-~]|$)|`|\*(?!\s)|(?<=\S)\*|~(?=~)|(?<=~)~|<(?=[a-z/!?])|&(?=#?\w+;)|(?<=\])\(|\[(?=\^)|(?<![\p{L}\p{N}_])_(?=_*[^\s_])/giu;
const BLOCK_START = /^(?:#{1,6}(?=\s|$)|>|[-+*](?=\s|$)|[-=_]{2,}\s*$|\[(?=[^\]]*\]:)|\|)/gm;
const CONTEXT = 8;
const IN_WORD = /[\p{L}\p{N}]/u;

const escaped = (text: string): string => (/[\\`*~<&([_]/.test(text) ? text.replace(MARKUP, "\\$&") : text);

/** Keeps a paragraph's lines from being read as headings, quotes or lists. */
export const asParagraph = (text: string): string =>
  text.replace(BLOCK_START, "\\$&").replace(/^(\d{1,9})(?=[.)](?:\s|$))/gm, "$1\\");

function around(text: string, sign: string): string {
  const bare = text.trim();
  return bare ? text.replace(bare, () => sign + bare + sign) : text;
}

export function fenceFor(code: string, least: number): string {
  return "`".repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

export function link(label: string, address: string): string {
  if (!label.trim()) return label;
  const target = address.replace(/[\s<>()\\]/g, (sign) =>
    sign === "(" ? "%28" : sign === ")" ? "%29" : encodeURI(sign),
  );
  return label === address ? `<${target}>` : `[${label.replace(/\[(?!\^\d)|(?<!\[\^\d+)\]/g, "\\$&")}](${target})`;
}

function spansOf(inlines: Inline[], options: InlineOptions): MarkedText[] {
  const spans: MarkedText[] = [];
  let state: MarkState = {};
  const add = (span: MarkedText): void => {
    const last = spans.at(-1);
    const isAlike =
      last &&
      !last.isDone &&
      last.script === span.script &&
      last.isCode === span.isCode &&
      last.isMarkdown === span.isMarkdown &&
      ((last.emphasis === span.emphasis && last.isStruck === span.isStruck) || !span.text.trim());
    if (isAlike) last.text += span.text;
    else spans.push(span);
  };
  const addDone = (text: string): number => spans.push({ text, isDone: true });

  for (const { kind, text = "", style, content = [], target, noteId = "", checked } of inlines) {
    if (kind === "lineBreak") addDone("\n");
    else if (kind === "math") addDone(`$${text}$`);
    else if (kind === "checkbox") addDone(checked ? "☒" : "☐");
    else if (kind === "noteRef") addDone(`[^${options.noteNumber?.(noteId)}]`);
    else if (kind === "link") {
      const label = inlineMarkdown(content, options);
      addDone(target && target.kind !== "anchor" ? link(label, target.value) : label);
    } else if (kind === "text") {
      const emphasis = options.isPlain ? "" : (style?.bold ? "**" : "") + (style?.italic ? "*" : "");
      for (const piece of text.split(MARK)) {
        const next = afterMark(state, piece);
        if (next && state.isMarkdown) addDone("");
        if (next) state = next;
        else if (piece) add({ ...state, isStruck: Boolean(state.isStruck || style?.strike), emphasis, text: piece });
      }
    }
  }
  return spans;
}

function spanMarkdown(span: MarkedText, before: string, after: string): string {
  if (span.isDone) return span.text;
  if (span.isMarkdown) return ` ${uncarried(span.text)} `;
  const raise = span.script === "super" ? superscript : subscript;
  let text = span.script ? raise(span.text, before, after) : span.text;
  if (!span.isCode) text = escaped(text);
  else text = around(text, text.includes("`") ? ` ${fenceFor(text, 1)} ` : "`");
  // Stars inside a word or a number would cut it in two for a search.
  const isCut = (left: string, right: string): boolean => /\S\S/.test(left + right) && IN_WORD.test(left + right);
  const [first, last] = [text.charAt(0), text.slice(-1)];
  const endsWord = /^[.,;:!?)](?!\S)/.test(after) || !isCut(last, after.charAt(0));
  const startsWord = /[("“]$/.test(before) || !isCut(before.slice(-1), first);
  if (span.emphasis && !span.script && startsWord && endsWord && IN_WORD.test(text)) text = around(text, span.emphasis);
  return span.isStruck ? around(text, "~~") : text;
}

function written(spans: MarkedText[]): string {
  const near = (index: number): string => spans[index]?.text ?? "";
  const write = (span: MarkedText, index: number): string =>
    spanMarkdown(span, near(index - 1).slice(-CONTEXT), near(index + 1).slice(0, CONTEXT));
  return spans.map(write).join("");
}

/** A line break is `\n`. Pictures and bookmarks are left out. */
export const inlineMarkdown = (inlines: Inline[], options: InlineOptions = {}): string =>
  written(spansOf(inlines, options));

/** For text, with or without marks, that did not come through the library. */
export const textMarkdown = (text: string): string => inlineMarkdown([{ kind: "text", text }]);

/** A paragraph, cut where it carries blocks. `finish` is given the text between them. */
export function paragraphBlocks(inlines: Inline[], options: InlineOptions, finish: (text: string) => string): string[] {
  const blocks: string[] = [];
  const pending: MarkedText[] = [];
  const flush = (): void => {
    const text = written(pending.splice(0))
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean)
      .join("\n");
    if (text) blocks.push(finish(text));
  };
  for (const span of spansOf(inlines, options)) {
    if (span.isMarkdown) {
      flush();
      blocks.push(uncarried(span.text));
    } else pending.push(span);
  }
  flush();
  return blocks;
}

/** The text of a code block, in which nothing is escaped. */
export function codeText(text: string): string {
  const spans = spansOf([{ kind: "text", text }], {});
  const write = ({ text, isMarkdown, script, isStruck }: MarkedText): string => {
    if (isMarkdown) return `\n${uncarried(text)}\n`;
    const raised = script ? (script === "super" ? superscript : subscript)(text) : text;
    return isStruck ? around(raised, "~~") : raised;
  };
  return spans.map(write).join("");
}
