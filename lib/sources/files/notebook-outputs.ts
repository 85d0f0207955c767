import { stripVTControlCharacters } from "node:util";
import { notRead } from "../../core/documents/not-read.ts";
import { fenced } from "../../core/markdown/fenced.ts";
import { htmlToMarkdown } from "../html/html-to-markdown.ts";
import type { Output } from "./notebook-format.ts";

/** Python's placeholder for an object that has no text, as in `<IPython.core.display.HTML object>`. */
const STAND_IN = /^<[^\n]*>$/;

export function fencedUnlessBlank(code: string, language: string): string {
  return code.trim() ? fenced(code.trimEnd(), language) : "";
}

/** What a terminal shows in the end: no colours, and only the last state of a progress bar. */
function asOnScreen(text: string): string {
  const lines = stripVTControlCharacters(text).split("\n");
  const shown = lines.map((line) => line.split("\r").findLast(Boolean) ?? "");
  return fencedUnlessBlank(shown.map(withoutBackspaces).join("\n"), "output");
}

function withoutBackspaces(line: string): string {
  if (!line.includes("\b")) return line;
  const kept: string[] = [];
  for (const character of line) {
    if (character === "\b") kept.pop();
    else kept.push(character);
  }
  return kept.join("");
}

/** The richest form that can be carried over, as Jupyter shows only one. */
function displayed(data: Output["data"]): string {
  const { "text/html": html, "text/markdown": markdown, "text/latex": latex, "text/plain": plain = "" } = data;
  const rich = (html && htmlToMarkdown(html).trim()) || markdown || latex;
  if (rich) return rich;
  const types = Object.keys(data).filter((type) => type !== "text/plain");
  if (types.some((type) => /^image\/|\/pdf$/.test(type))) return notRead("a picture in an output");
  const isInteractive = types.some((type) => /widget-view|plotly|vega/.test(type));
  if (isInteractive || (types.length > 0 && (!plain || STAND_IN.test(plain)))) return notRead("an interactive output");
  return asOnScreen(plain);
}

export function outputsToMarkdown(outputs: Output[]): string {
  const parts: string[] = [];
  // A stream is saved in pieces, which can end inside a line.
  let stream = "";
  outputs.forEach(({ output_type: type, name, text, data, ename, evalue, traceback }, at) => {
    if (type === "error") parts.push(asOnScreen(traceback.join("\n") || `${ename}: ${evalue}`));
    else if (type !== "stream") parts.push(displayed(data));
    else if (name !== undefined && outputs[at + 1]?.name === name) stream += text;
    else {
      parts.push(asOnScreen(stream + text));
      stream = "";
    }
  });
  return parts.filter(Boolean).join("\n\n");
}
