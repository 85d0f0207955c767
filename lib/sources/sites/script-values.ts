// What an expression in a site's JavaScript may be. Where it depends on a condition, every alternative is kept.
import { posix } from "node:path";
import type { ArrayExpression } from "@babel/types";
import type { Place } from "../../core/errors.ts";
import { computed } from "./site.ts";

/** The alternatives, worked out only when they are asked for. Empty for what is neither text nor holds any. */
export type Lazy = () => Value[];

export type Value =
  | { kind: "text"; text: string }
  /** `literal` is the `[…]` that made it. */
  | { kind: "list"; items: Lazy[]; literal?: ArrayExpression }
  | { kind: "object"; place: Place; get(key: string): Value[] }
  | { kind: "function"; place: Place; source: string; call(args: Lazy[]): Value[] }
  | Unknown;

/** Only running the code would give it. `origin` is "text" if it is at least known to be a text. */
export interface Unknown {
  kind: "unknown";
  place: Place;
  origin: "code" | "package" | "text";
}

const MAX_ALTERNATIVES = 1000;
/** A longer text is no path or pattern. */
const MAX_TEXT_LENGTH = 1000;

export const NOTHING: Lazy = () => [];
export const isKnown = ({ kind }: Value): boolean => kind !== "unknown";

export function propertyOf(values: Value[], key: string): Value[] {
  return values.flatMap((value) => {
    if (value.kind === "list") return value.items[Number(key)]?.() ?? [];
    return value.kind === "object" ? value.get(key) : value.kind === "unknown" ? value : [];
  });
}

/** What `...values` adds to a list. */
export const itemsOf = (values: Value[]): Lazy[] =>
  values.flatMap((value) => (value.kind === "list" ? value.items : () => [value]));

/** Settings may be given as a function that returns them. */
export const resultsOf = (values: Value[]): Value[] =>
  values.flatMap((value) => (value.kind === "function" ? value.call([]) : value));

/** Every way to put one alternative of each part after another. */
export function joined(parts: Value[][], place: Place, join = (texts: string[]): string => texts.join("")): Value[] {
  let choices: string[][] = [[]];
  for (const part of parts) {
    const texts = part.flatMap((value) =>
      value.kind === "text" && value.text.length <= MAX_TEXT_LENGTH ? value.text : [],
    );
    if (texts.length === 0 || texts.length < part.length) return [{ kind: "unknown", place, origin: "text" }];
    choices = choices.flatMap((before) => texts.map((text) => [...before, text]));
    if (choices.length > MAX_ALTERNATIVES) return [{ kind: "unknown", place, origin: "text" }];
  }
  return choices.map((texts) => ({ kind: "text", text: join(texts) }));
}

/** The texts of a list of patterns. Throws if only running the code would give them all. */
export function patternsIn(values: Value[]): string[] {
  return values.flatMap((value) => {
    if (value.kind === "text")
      return value.text.startsWith(SITE_ROOT) ? posix.join(".", value.text.slice(1)) : value.text;
    if (value.kind === "list") return value.items.flatMap((item) => patternsIn(item()));
    throw computed(value.place);
  });
}

/** For a list of what is published, where joining the alternatives would let in more than any one of them does. */
export function fixedPatternsIn(values: Value[], place: Place): string[] {
  const isFixed = (alternatives: Value[]): boolean =>
    alternatives.length <= 1 &&
    alternatives.every(
      (one) =>
        one.kind !== "list" ||
        (one.literal?.elements.every((item) => item?.type !== "SpreadElement") &&
          one.items.every((item) => isFixed(item()))),
    );
  if (!isFixed(values)) throw computed(place);
  return patternsIn(values);
}

/** Stands for the site's folder at the start of an absolute path, such as `__dirname`. */
export const SITE_ROOT = "\0";

/** The folders that a setting in `home` may name. Undefined stands for one that is computed, and may be any. */
export function foldersIn(values: Value[], usual: string, home = "."): (string | undefined)[] {
  if (values.length === 0) return [posix.join(home, usual)];
  return values.map((value) => {
    if (value.kind !== "text") return undefined;
    return posix.join(value.text.startsWith(SITE_ROOT) ? "." : home, value.text.replace(SITE_ROOT, "."), ".");
  });
}
