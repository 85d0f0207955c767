import { type Document, Extensions, load, type PreprocessorReader } from "@asciidoctor/core";
import { decodeHTML } from "entities/decode";
import type { Json, JsonObject } from "../../core/document.ts";
import { notRead } from "../../core/documents/not-read.ts";
import { hiddenPassages } from "./asciidoc-hidden.ts";
import { readAsciidocHtml } from "./asciidoc-html.ts";
import type { Converted } from "./converted.ts";
import { wholeFile, withoutFrontMatter } from "./markup-source.ts";

/** Stands for an include until the text is Markdown. The marker itself would be read as a block's attributes. */
const INCLUDED = "\uFDD0included\uFDD0";
const ATTRIBUTE_ENTRY = /^(?:ifn?def::[^[]*\[)?:(\w[\w-]*):(?:[\s\]]|$)/;
const EQUATION = /^:stem:|^\[(?:stem|latexmath|asciimath)\b|(?:stem|latexmath|asciimath):\w*\[/m;
const ABOVE_TITLE = /^(?:$|\/\/|:!?\w|\[|(?:include|ifn?def|ifeval|endif)::)/;
/** Attributes that override the page's own. `experimental` turns on the macros for keys, buttons and menus. */
const ATTRIBUTES = { showtitle: "", experimental: "", "toc!": "", relfilesuffix: ".adoc" };

export async function convertAsciidoc(source: string, path = ""): Promise<Converted> {
  const { fields, lines } = withoutFrontMatter(source);
  const headerEnd = endOfHeader(lines);
  const skipped = new Set<number>();
  let headerIncludes = "";
  // A table cell has a reader of its own.
  let pageReader: PreprocessorReader | undefined;

  const registry = Extensions.create();
  registry.includeProcessor(function () {
    this.process((_document: Document, reader: PreprocessorReader) => {
      // Text inside the header would end it, or be taken for the author.
      if (reader === pageReader && linesRead(reader) <= headerEnd) headerIncludes = `${INCLUDED}\n\n`;
      else reader.unshiftLine(INCLUDED);
    });
  });
  registry.preprocessor(function () {
    this.process((_document: Document, reader: PreprocessorReader) => {
      pageReader = reader;
      noteSkippedLines(reader, skipped);
    });
  });
  // In the secure mode, Asciidoctor opens no file and no address.
  const options = {
    safe: "secure",
    attributes: { ...ATTRIBUTES, ...antoraImages(path) },
    extension_registry: registry,
    logger: null,
  };
  const document = await load(lines.join("\n"), options);
  const inHeader = declaredAttributes(document, lines);
  const title = document.hasHeader() && textOf(String(document.getDocumentTitle()));
  const { text, hidden } = readAsciidocHtml(String(await document.convert()), EQUATION.test(source));
  const updated: unknown = document.getAttribute("revdate");
  return {
    text: `${text}\n${headerIncludes}`.replaceAll(INCLUDED, notRead("an included file")).replace(/\n+$/, "\n"),
    fields: {
      ...(title && { title }),
      ...(typeof updated === "string" && { updated }),
      ...declaredAttributes(document, lines),
      ...inHeader,
      ...fields,
    },
    hidden: [...hiddenPassages(lines, skipped), ...hidden],
    // The scanner would take the text of a `pass:[…]` macro for a password, so the macro's name is dropped.
    unseen: [wholeFile(source.replace(/\bpass:[a-z,]*(?=\[)/g, ""))],
  };
}

/** Antora keeps a module's pictures in `images`, beside `pages`. They are scanned only if their links lead there. */
function antoraImages(path: string): { imagesdir?: string } {
  const page = /(?:^|\/)modules\/[^/]+\/pages\/(.+)/.exec(path.replaceAll("\\", "/"))?.[1];
  return page ? { imagesdir: `${"../".repeat(page.split("/").length)}images` } : {};
}

/** The number of the header's last line, or 0 for a page without a title. */
function endOfHeader(lines: string[]): number {
  let inComment = false;
  const title = lines.findIndex((line) => {
    if (/^\/{4,}\s*$/.test(line)) inComment = !inComment;
    return !inComment && !ABOVE_TITLE.test(line.trim());
  });
  if (!/^[=#] /.test(lines[title] ?? "")) return 0;
  const blank = lines.findIndex((line, at) => at > title && !line.trim());
  return blank < 0 ? lines.length : blank;
}

/** The reader's own line number runs ahead after a conditional on one line. */
const linesRead = (reader: PreprocessorReader): number => reader.sourceLines.length - reader.lines.length;

/**
 * Notes the lines that a false conditional, such as `ifdef::internal[]`, leaves out. Asciidoctor has no hook for them,
 * so this wraps its reader's `processLine`, which returns nothing for a line that it drops.
 */
function noteSkippedLines(reader: PreprocessorReader, skipped: Set<number>): void {
  const processLine = reader.processLine.bind(reader);
  reader.processLine = async (line: string) => {
    const kept = await processLine(line);
    if (kept !== undefined) return kept;
    const index = linesRead(reader) - 1;
    // A true conditional on one line is replaced by its text, which is still to be read.
    if (reader.sourceLines[index] === line) skipped.add(index);
    return kept;
  };
}

/** The attributes that the page sets. One without a value is true. Antora and Jekyll put `page-` before theirs. */
function declaredAttributes(document: Document, lines: string[]): JsonObject {
  const names = lines.flatMap((line) => ATTRIBUTE_ENTRY.exec(line)?.[1]?.toLowerCase() ?? []);
  return Object.fromEntries(
    names.flatMap((name): [string, Json][] => {
      const value: unknown = document.getAttribute(name);
      return typeof value === "string" ? [[name.replace(/^page-/, ""), textOf(value) || true]] : [];
    }),
  );
}

/** Asciidoctor keeps titles and values as HTML. */
const textOf = (html: string): string => decodeHTML(html.replace(/<[^<>]*>/g, ""));
