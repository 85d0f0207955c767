// Reads lists of texts from settings that are Python, and from the local files that they import, without running any.
import { posix } from "node:path";
import { matchAt } from "../../core/trust/sanitizer/spans.ts";
import { computed, type SiteFolder } from "./site.ts";

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const TEXT = new RegExp(String.raw`\s*[ru]?(${STRING})`, "y");
const COMMENT = new RegExp(String.raw`("""[^]*?"""|'''[^]*?''')|(${STRING})|#.*`, "g");
const IMPORT = /^[ \t]*from[ \t]+([\w.]+)[ \t]+import[ \t]*(\([^)]*\)|.*)/gm;
const EXEC = /^[ \t]*exec(?:file)?\(.*/gm;

/** Without comments and docstrings, and with every line where it was. */
export const withoutComments = (code: string): string =>
  code.replace(COMMENT, (_, long?: string, text?: string) => text ?? long?.replace(/[^\n]+/g, "?") ?? "");

export const lineNumberAt = (code: string, index: number): number => code.slice(0, index).split("\n").length;

const stringsIn = (code: string): string[] =>
  Array.from(code.matchAll(new RegExp(STRING, "g")), ([text]) => text.slice(1, -1));

/** What may give a variable values that no assignment shows: a loop, a slice, or a call that is made for its effect. */
const changesTo = (name: string): RegExp =>
  new RegExp(
    [
      String.raw`^[ \t]*for\b[\w ,()]*\b${name}\b[\w ,()]* in\b`,
      String.raw`\b${name}\[[^\]\n]*\] *\+?=(?!=)`,
      String.raw`^[ \t]*(?!print\b)\w+\((?:[\w.]+, *)*${name}[,)]`,
    ].join("|"),
    "m",
  );

export class PythonSettings {
  private readonly codes = new Map<string, string>();
  /** By file and variable. One that is still being worked out is empty, which ends a circle. */
  private readonly values = new Map<string, string[] | undefined>();
  /** Where modules are looked for. */
  private readonly searched: string[];

  constructor(
    private readonly folder: SiteFolder,
    private readonly main: string,
  ) {
    const added = this.codeOf(main).match(/\bsys\.path\b.*/g) ?? [];
    this.searched = [".", ...added.flatMap((line) => [posix.join(".", ...stringsIn(line)), ".."])];
  }

  /** The files of the extensions that are the site's own. */
  extensions(): string[] {
    const lists = this.codeOf(this.main).match(/\bextensions\b[^\n[(]*[[(][^\])]*/g) ?? [];
    return lists.flatMap(stringsIn).flatMap((name) => this.fileOf(name, this.main) ?? []);
  }

  /**
   * All that the code may put in the variable of this name, under whatever condition. Throws if only running it would
   * tell. With `isLenient`, an `import *` or an `exec` of a file that cannot be found is passed over.
   */
  listed(name: string, file = this.main, { isLenient = false } = {}): string[] {
    return this.valuesOf(name, file, isLenient) ?? [];
  }

  /** For a list of what is published, where joining several assignments would let in more than any one of them does. */
  listedOnce(name: string): string[] {
    const code = this.codeOf(this.main);
    const [, second] = code.matchAll(new RegExp(String.raw`\b${name}\b`, "g"));
    if (second) throw computed({ file: this.main, line: lineNumberAt(code, second.index) });
    return this.listed(name, this.main, { isLenient: true });
  }

  /** Undefined if the code never sets the variable. */
  private valuesOf(name: string, file: string, isLenient = false): string[] | undefined {
    const key = `${file} ${name}`;
    if (this.values.has(key)) return this.values.get(key);
    this.values.set(key, []);
    const code = this.codeOf(file);
    const found: string[][] = [];
    const fail = (index: number): Error => computed({ file, line: lineNumberAt(code, index) });
    const isReplacedAfter = (index: number): boolean =>
      new RegExp(String.raw`^${name}(?:: *[\w.[\]]+)? *=(?!.*\b${name}\b)`, "m").test(code.slice(index));
    const takeFrom = (other: string | undefined, original: string, index: number, isWhole: boolean): void => {
      if (isReplacedAfter(index) || (!other && isWhole && isLenient)) return;
      const values = other ? this.valuesOf(original, other, isLenient) : undefined;
      if (values) found.push(values);
      else if (!other || !isWhole) throw fail(index);
    };
    for (const { 1: module = "", 2: names = "", index } of code.matchAll(IMPORT)) {
      const original = new RegExp(String.raw`(\w+)\s+as\s+${name}\b|\b${name}\b(?!\s+as\b)`).exec(names);
      if (original || names.startsWith("*"))
        takeFrom(this.fileOf(module, file), original?.[1] ?? name, index, !original);
    }
    for (const { 0: line, index } of code.matchAll(EXEC)) {
      const path = stringsIn(line).find((text) => text.endsWith(".py"));
      // Reading the project's version this way is common, and sets nothing else.
      if (!/version|__about__/i.test(line)) takeFrom(path && this.folder.find(posix.join(path)), name, index, true);
    }
    const assigned = String.raw`(?:: *[\w.[\]]+)? *\+?=(?!=)|\.(?:extend|append)\(|\.insert\([^,]*,`;
    for (const { 0: start, index } of code.matchAll(new RegExp(String.raw`\b${name}(?:${assigned})`, "g"))) {
      const sum = this.sum(file, index + start.length);
      if (!sum || !matchAt(/[ \t]*(?:[\r\n;)]|,(?![ \t]*["'])|$)/y, code, sum.end)) throw fail(index);
      // `+=` with a string joins two strings, and adds no item to a list.
      if (start.endsWith("+=") && !sum.isList) throw fail(index);
      found.push(sum.texts);
    }
    // After `other = name`, what is added to the one is in the other too.
    for (const [, other = ""] of code.matchAll(new RegExp(String.raw`^[ \t]*(\w+) *= *${name}[ \t]*$`, "gm")))
      found.push(this.valuesOf(other, file) ?? []);
    const change = changesTo(name).exec(code);
    if (change) throw fail(change.index);
    this.values.set(key, found.length > 0 ? [...new Set(found.flat())] : undefined);
    return this.values.get(key);
  }

  /** Lists, texts and variables, joined by `+`. Undefined for any other expression. */
  private sum(file: string, at: number): Parsed | undefined {
    const first = this.term(file, at);
    const plus = first && matchAt(/\s*\+/y, this.codeOf(file), first.end);
    if (!plus) return first;
    const rest = this.sum(file, first.end + plus[0].length);
    // `"a" + "b"` is one string, and not two items, so one side must be a list.
    return rest && (first.isList || rest.isList) ? { ...rest, texts: [...first.texts, ...rest.texts] } : undefined;
  }

  private term(file: string, at: number): Parsed | undefined {
    const code = this.codeOf(file);
    const text = matchAt(TEXT, code, at);
    if (text) return { texts: [text[1]?.slice(1, -1) ?? ""], end: at + text[0].length };
    const opening = matchAt(/\s*(?:\[|(?:list|tuple)?\()/y, code, at);
    if (opening) {
      const list = { texts: [] as string[], end: at + opening[0].length, isList: true };
      for (;;) {
        const closing = matchAt(/\s*[\])]/y, code, list.end);
        if (closing) return { ...list, end: list.end + closing[0].length };
        const item = this.sum(file, list.end + (matchAt(/\s*\*/y, code, list.end)?.[0].length ?? 0));
        const comma = item && matchAt(/\s*(?:,|(?=[\])]))/y, code, item.end);
        if (!comma) return undefined;
        list.texts.push(...item.texts);
        list.end = item.end + comma[0].length;
      }
    }
    const [whole, module, name] = matchAt(/\s*(?:([\w.]+)\.)?([a-z_]\w*)/iy, code, at) ?? [];
    const holder = module ? this.fileOf(module, file) : file;
    const texts = holder && name ? this.valuesOf(name, holder) : undefined;
    const isList = new RegExp(String.raw`\b${name}\b[^=\n]*= *["']`).test(this.codeOf(holder ?? file)) === false;
    return texts && { texts, end: at + (whole?.length ?? 0), isList };
  }

  private fileOf(module: string, from: string): string | undefined {
    const [, dots = "", name = ""] = /^(\.*)(.*)/.exec(module) ?? [];
    const roots = dots ? [posix.join(posix.dirname(from), "../".repeat(dots.length - 1))] : this.searched;
    const stems = roots.map((root) => posix.join(root, name.replaceAll(".", "/")));
    return this.folder.find(...stems.flatMap((stem) => [`${stem}.py`, `${stem}/__init__.py`]));
  }

  private codeOf(file: string): string {
    if (!this.codes.has(file)) this.codes.set(file, withoutComments(this.folder.text(file) ?? ""));
    return this.codes.get(file) ?? "";
  }
}

interface Parsed {
  texts: string[];
  end: number;
  isList?: boolean;
}
