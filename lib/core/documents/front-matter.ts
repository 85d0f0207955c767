import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { isObject, type Json, type JsonObject } from "../document.ts";
import { parseSimpleYaml } from "./simple-yaml.ts";

export const MAX_FRONT_MATTER_CHARACTERS = 65_536;
export const MAX_FRONT_MATTER_DEPTH = 32;

export type FrontMatter = { fields: JsonObject; body: string; problem?: undefined } | { problem: string };

const PARSERS: Record<string, (text: string) => unknown> = {
  YAML: (text): unknown => parseYaml(text, { merge: true, logLevel: "error", prettyErrors: false }),
  TOML: (text) => parseToml(text),
  JSON: (text): unknown => JSON.parse(text),
};

const FENCE = /^\s*(---|\+\+\+)(yaml|toml|json|js)?[ \t]*(?:\r\n|\r|\n|$)/i;
const YAML_END = /^(?:-{3,}|\.\.\.)[ \t]*(?:\r\n|\r|\n|$)/m;
const TOML_END = /^\+\+\+[ \t]*(?:\r\n|\r|\n|$)/m;
// Hugo's JSON front matter has no fence. A shortcode or a template tag also starts with a brace, but no quote follows.
const JSON_START = /^\s*\{\s*"/;
const JSON_END = /\}[ \t]*(?:\r\n|\r|\n|$)(?!\s*[}\],])/;

/** Splits a page into its YAML, TOML or JSON front matter and its body, which stays as it was written. */
export function splitFrontMatter(page: string): FrontMatter {
  const fence = FENCE.exec(page);
  if (fence) {
    const isToml = fence[1] === "+++";
    const rest = page.slice(fence[0].length);
    const end = (isToml ? TOML_END : YAML_END).exec(rest);
    if (!end) return { problem: "its front matter is not closed" };
    const language = fence[2]?.toUpperCase() ?? (isToml ? "TOML" : "YAML");
    return parseFields(language, rest.slice(0, end.index), rest.slice(end.index + end[0].length));
  }
  if (!JSON_START.test(page)) return { fields: {}, body: page.replace(/^\uFEFF/, "") };
  const end = JSON_END.exec(page);
  if (!end) return { problem: "its front matter is not closed" };
  return parseFields("JSON", page.slice(0, end.index + 1).trim(), page.slice(end.index + end[0].length));
}

function parseFields(language: string, text: string, body: string): FrontMatter {
  if (text.length > MAX_FRONT_MATTER_CHARACTERS) {
    return { problem: `its front matter is larger than the limit of ${MAX_FRONT_MATTER_CHARACTERS} characters` };
  }
  const parse = PARSERS[language];
  if (!parse) return { problem: "its front matter is not YAML, TOML or JSON" };
  const lines = text.replace(/\r\n?/g, "\n");
  const simple = language === "YAML" && parseSimpleYaml(lines);
  if (simple) return { fields: simple, body };
  let fields: Json;
  try {
    // Through JSON, dates become text and an alias that holds itself is refused.
    fields = JSON.parse(JSON.stringify(parse(lines) ?? {})) as Json;
  } catch {
    return { problem: `its front matter is not valid ${language}` };
  }
  if (!isObject(fields)) return { problem: "its front matter is not a set of names and values" };
  if (nestsDeeper(fields, MAX_FRONT_MATTER_DEPTH)) {
    return { problem: `its front matter nests deeper than the limit of ${MAX_FRONT_MATTER_DEPTH} levels` };
  }
  return { fields, body };
}

export function nestsDeeper(value: Json, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => nestsDeeper(child, levels - 1));
}
