import { closest, distance } from "fastest-levenshtein";
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, visit } from "yaml";
import { z } from "zod";
import { InputError } from "../errors.ts";
import { MAX_POLICY_TOKENS, parseYaml } from "./parse-yaml.ts";
import { type Policy, policyFileSchema } from "./schema.ts";

export const MAX_POLICY_CHARACTERS = 8_000_000;
// What copying from a chat or a web page leaves behind, and the parser blames on another line.
const PASTED = /^```|(?<=^|[: -])\u00a0/m;

/** Reads a policy written as YAML or JSON. Throws an InputError with the line, key and cause of the first fault. */
export function parsePolicy(source: string, file = "policy"): Policy {
  if (source.length > MAX_POLICY_CHARACTERS) {
    throw new InputError({ file }, `is larger than the limit of ${MAX_POLICY_CHARACTERS} characters`);
  }
  const lines = new LineCounter();
  const fail = (offset: number, problem: string, key?: string): never => {
    throw new InputError({ file, line: Math.max(1, lines.linePos(offset).line), key }, problem);
  };

  const yaml = parseYaml(source.replace(/\r\n?/g, "\n"), lines, fail);

  const [syntax] = yaml.errors;
  const pasted = syntax && PASTED.exec(source);
  if (pasted) {
    const line = source.slice(0, pasted.index).split(/\r\n?|\n/).length;
    const stray = pasted[0] === "```" ? "a Markdown code fence; remove it" : "a no-break space; type a plain one";
    throw new InputError({ file, line }, `is not valid YAML or JSON: it has ${stray}`);
  }
  if (syntax) fail(syntax.pos[0], `is not valid YAML or JSON (${syntax.code.toLowerCase().replaceAll("_", " ")})`);
  const repeated = repeatedKey(yaml);
  if (repeated) fail(repeated.offset, "is given twice", repeated.key);
  const blank = blankAssistantKey(yaml);
  if (blank) fail(offsetOf(yaml, blank.path), `has no value; ${blank.fix}`, blank.path.join("."));

  let data: unknown;
  try {
    data = expand(yaml);
  } catch {
    fail(0, "has an alias that is not defined or expands too far");
  }

  const result = policyFileSchema.safeParse(data, { reportInput: true });
  if (result.success) return result.data;
  // A misspelt key also makes the right one missing; report the misspelling.
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? (issues[0] as z.core.$ZodIssue);
  const path = issue.code === "unrecognized_keys" ? [...issue.path, issue.keys[0] ?? ""] : issue.path;
  return fail(offsetOf(yaml, path), describe(issue), path.map(String).join("."));
}

/** Resolves aliases, within a limit: the `yaml` package limits how often one is used, but not how large it is. */
function expand(yaml: Document): unknown {
  let values = 0;
  const reviver = (_key: unknown, value: unknown): unknown => {
    if (++values > MAX_POLICY_TOKENS) throw new RangeError("too many values");
    return value ?? undefined;
  };
  return yaml.toJS({ reviver, maxAliasCount: 20_000 });
}

function describe(issue: z.core.$ZodIssue): string {
  if (issue.code === "unrecognized_keys") return describeUnknownKey(issue.keys[0] ?? "", keysAt(issue.path));
  if (issue.code === "invalid_key") return `the name ${issue.issues[0]?.message}`;
  const missing = issue.input === undefined && issue.code !== "custom" && issue.path.length > 0;
  return missing ? "is required" : issue.message;
}

export function describeUnknownKey(key: string, known: string[]): string {
  const nearest = closest(key.toLowerCase(), known);
  const near = distance(key.toLowerCase(), nearest) <= Math.max(key.length, nearest.length) / 2;
  return near
    ? `unknown key; did you mean "${nearest}"?`
    : `unknown key; the nearest is "${nearest}" (the keys here are ${known.join(", ")})`;
}

export function policyJsonSchema(): z.core.JSONSchema.JSONSchema {
  return { title: "Corpusgate policy", ...z.toJSONSchema(policyFileSchema, { io: "input" }) };
}

function keysAt(path: PropertyKey[]): string[] {
  type Schema = z.core.JSONSchema.JSONSchema;
  const child = (schema: Schema, step: PropertyKey): Schema =>
    (schema.properties?.[String(step)] ?? schema.items ?? schema.additionalProperties) as Schema;
  return Object.keys(path.reduce(child, policyJsonSchema()).properties ?? {});
}

export function repeatedKey(yaml: Document): { key: string; offset: number } | undefined {
  let repeated: { key: string; offset: number } | undefined;
  visit(yaml, {
    Map(_key, map) {
      const seen = new Set<unknown>();
      for (const key of map.items.map((pair) => pair.key).filter(isScalar)) {
        if (seen.has(key.value)) repeated ??= { key: String(key.value), offset: key.range?.[0] ?? 0 };
        seen.add(key.value);
      }
    },
  });
  return repeated;
}

/** Elsewhere a key without a value counts as left out. Here that would drop an assistant, or what differs for it. */
function blankAssistantKey(yaml: Document): { path: string[]; fix: string } | undefined {
  const pairsAt = (node: unknown): [string, unknown][] =>
    isMap(node) ? node.items.map(({ key, value }) => [String(key), value]) : [];
  const isBlank = ([, value]: [string, unknown]): boolean => (isScalar(value) ? value.value : value) === null;
  const named = pairsAt(yaml.get("assistants")).find(isBlank);
  if (named) return { path: ["assistants", named[0]], fix: "write { audience: internal } or { audience: public }" };
  for (const [source, row] of pairsAt(yaml.get("sources"))) {
    for (const pair of pairsAt(isMap(row) && row.get("assistants"))) {
      const path = ["sources", source, "assistants", pair[0]];
      if (isBlank(pair)) return { path, fix: "write {} for the row as it stands" };
      const own = pairsAt(pair[1]).find(isBlank);
      if (own) return { path: [...path, own[0]], fix: "give it one, or remove it to keep the row's" };
    }
  }
  return undefined;
}

/** The offset of the deepest key along `path` that the file has. */
export function offsetOf(yaml: Document, path: PropertyKey[]): number {
  let node: unknown = yaml.contents;
  let offset = 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const anchor = pair?.key ?? node;
    if (!isNode(anchor)) break;
    offset = anchor.range?.[0] ?? offset;
  }
  return offset;
}
