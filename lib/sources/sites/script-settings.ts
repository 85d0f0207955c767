// Reads settings that are JavaScript or TypeScript, and the local files that they import, without running any of it.
import { createRequire } from "node:module";
import { posix } from "node:path";
import type * as Babel from "@babel/parser";
import type { Node, ObjectExpression, Program } from "@babel/types";
import { InputError, type Place } from "../../core/errors.ts";
import { isFunction, keyOf, memberOf, Scope, type ScriptFile, unwrapped } from "./script-scope.ts";
import {
  isKnown,
  itemsOf,
  joined,
  type Lazy,
  propertyOf,
  SITE_ROOT,
  type Unknown,
  type Value,
} from "./script-values.ts";
import { computed, doesNotParse, type SiteFolder } from "./site.ts";

const MAX_STEPS = 200_000;
const ENDINGS = [".js", ".ts", ".mjs", ".mts", ".cjs", ".cts"];
const IMPORTED_ENDINGS = [...ENDINGS, ".json", ".jsx", ".tsx"];

export const scriptNames = (...names: string[]): string[] => names.flatMap((name) => ENDINGS.map((end) => name + end));

function parse(file: string, source: string): Program {
  const babel = createRequire(import.meta.url)("@babel/parser") as typeof Babel;
  const plugins: Babel.ParserPlugin[] = /\.[cm]?ts$/.test(file) ? ["typescript"] : ["typescript", "jsx"];
  try {
    return babel.parse(source, { sourceType: "module", errorRecovery: true, attachComment: false, plugins }).program;
  } catch (error) {
    throw doesNotParse({ file, line: (error as { loc?: { line: number } }).loc?.line });
  }
}

/** A site's scripts. Paths are from the site's folder. */
export class ScriptSettings {
  private readonly modules = new Map<string, ScriptModule>();
  private readonly properties = new Map<string, Lazy[]>();
  private readonly additions: { call: Node; place: Place; list: Lazy }[] = [];
  /** The lists, and the calls that add to one, that have had a part in a setting. */
  readonly used = new Set<Node>();
  private steps = 0;

  constructor(private readonly folder: SiteFolder) {}

  exportsOf(file: string): Value[] {
    let module = this.modules.get(file);
    if (!module) {
      this.modules.set(file, (module = new ScriptModule(this, file, this.folder.text(file) ?? "")));
      for (const load of module.importedForEffect) load();
    }
    return module.exports();
  }

  /** Each list may be made of two earlier ones, so a short file can take any amount of work. */
  count(steps: number, place: Place): void {
    if ((this.steps += steps) > MAX_STEPS)
      throw new InputError(place, `takes more than the limit of ${MAX_STEPS} steps to work out; simplify it`);
  }

  onAddition(call: Node, place: Place, list: Lazy): void {
    this.additions.push({ call, place, list });
  }

  /** Throws if a list that the settings were read from is added to under another name, or from another file. */
  requireNoMissedAddition(): void {
    const used = new Set(this.used);
    for (const { place, list } of this.additions.filter(({ call }) => !used.has(call)))
      if (list().some((one) => one.kind === "list" && one.literal && used.has(one.literal))) throw computed(place);
  }

  /** What the files that have been read so far assign or add to a property of this name, of whatever object. */
  assignedTo(key: string): Value[] {
    return [...(this.properties.get(key) ?? [])].flatMap((value) => value());
  }

  onProperty(key: string, value: Lazy): void {
    if (!this.properties.get(key)?.push(value)) this.properties.set(key, [value]);
  }

  imported(name: string, place: Place): Value[] {
    const isAbsolute = name.startsWith(SITE_ROOT);
    if (!isAbsolute && !name.startsWith(".")) return unknown(place, "package");
    const path = posix.join(isAbsolute ? "." : posix.dirname(place.file), name.replace(SITE_ROOT, "."));
    // TypeScript imports `a.ts` as `a.js`.
    const stems = [path, path.replace(/\.[cm]?js$/, ""), `${path}/index`];
    const candidates = [path, ...stems.flatMap((stem) => IMPORTED_ENDINGS.map((end) => stem + end))];
    const file = this.folder.find(...candidates.filter((one) => IMPORTED_ENDINGS.includes(posix.extname(one))));
    return file ? this.exportsOf(file) : unknown(place);
  }
}

class ScriptModule implements ScriptFile {
  readonly changes: ScriptFile["changes"] = [];
  /** Loads what `import "./a"` and `require("./a");` name. */
  readonly importedForEffect: Lazy[] = [];
  private readonly scope = new Scope(this);
  private readonly named = new Map<string, Lazy>();
  private readonly reexported: Lazy[] = [];
  private readonly source: string;

  constructor(
    private readonly site: ScriptSettings,
    private readonly file: string,
    text: string,
  ) {
    this.source = file.endsWith(".json") ? `module.exports = ${text}` : text;
    const program = parse(file, this.source);
    for (const name of ["module", "exports"]) this.scope.declare({ type: "Identifier", name }, () => []);
    for (const statement of program.body) this.readLinks(statement);
    this.scope.read(program);
  }

  exports(): Value[] {
    const common = (): Value[] => [
      ...propertyOf(this.scope.lookUp("module") ?? [], "exports"),
      ...(this.scope.lookUp("exports") ?? []),
    ];
    if (this.named.size + this.reexported.length === 0) return common();
    const get = (key: string): Value[] =>
      this.named.get(key)?.() ?? this.reexported.flatMap((all) => propertyOf(all(), key));
    return [{ kind: "object", place: { file: this.file }, get }];
  }

  onProperty(key: string, value: Lazy): void {
    this.site.onProperty(key, value);
  }

  onAddition(call: Node, list: Lazy, added: Lazy): Lazy {
    this.site.onAddition(call, this.placeOf(call), list);
    return () => {
      this.site.used.add(call);
      return added();
    };
  }

  placeOf(node: Node): Place {
    return { file: this.file, line: node.loc?.start.line };
  }

  evaluate(given: Node | null | undefined, scope: Scope): Value[] {
    if (!given) return [];
    const node = unwrapped(given);
    const of = (part: Node): Value[] => this.evaluate(part, scope);
    const place = this.placeOf(node);
    this.site.count(1, place);
    const text = (value: string): Value[] => [{ kind: "text", text: value }];
    const directory = `${SITE_ROOT}/${posix.dirname(this.file)}`;
    const [object, key] = memberOf(node) ?? [];
    // Docusaurus's default exclusions are applied in any case.
    if ((key ?? keyOf(node, false)) === "GlobExcludeDefault") return [];
    if (object?.type === "MetaProperty" && key === "dirname") return text(directory);
    if (object && key !== undefined) return propertyOf(of(object), key);
    if (isFunction(node)) {
      const call = (args: Lazy[]): Value[] => scope.enter(node, args).returns.flatMap((value) => value());
      return [{ kind: "function", place, source: this.source.slice(node.start ?? 0, node.end ?? 0), call }];
    }
    switch (node.type) {
      case "StringLiteral":
        return text(node.value);
      case "NullLiteral":
      case "BooleanLiteral":
      case "NumericLiteral":
      case "RegExpLiteral":
        return [];
      case "Identifier":
        if (node.name === "undefined") return [];
        return scope.lookUp(node.name) ?? (node.name === "__dirname" ? text(directory) : unknown(place));
      case "TemplateLiteral": {
        const parts = node.quasis.flatMap(({ value }, at) => {
          const expression = node.expressions[at];
          return [text(value.cooked ?? ""), ...(expression ? [of(expression)] : [])];
        });
        return joined(parts, place);
      }
      case "BinaryExpression":
        return node.operator === "+" ? joined([of(node.left), of(node.right)], place) : [];
      case "ConditionalExpression":
        return [...of(node.consequent), ...of(node.alternate)];
      case "LogicalExpression":
        return node.operator === "&&" ? of(node.right) : [...of(node.left), ...of(node.right)];
      case "AwaitExpression":
      case "SpreadElement":
        return of(node.argument);
      case "AssignmentExpression":
        return of(node.right);
      case "ArrayExpression": {
        const items = node.elements.flatMap((item) =>
          item?.type === "SpreadElement" ? itemsOf(of(item)) : scope.lazy(item),
        );
        this.site.count(items.length, place);
        this.site.used.add(node);
        return [{ kind: "list", items, literal: node }];
      }
      case "ObjectExpression":
        return [{ kind: "object", place, get: (wanted) => this.property(node, wanted, scope) }];
      case "CallExpression":
      case "OptionalCallExpression":
        return this.call(node.callee, node.arguments, scope);
      default:
        return unknown(place);
    }
  }

  private property({ properties }: ObjectExpression, wanted: string, scope: Scope): Value[] {
    const found: Value[] = [];
    for (const one of properties.toReversed()) {
      if (one.type === "SpreadElement") {
        found.push(...propertyOf(this.evaluate(one, scope), wanted));
      } else if (keyOf(one.key, one.computed) === wanted) {
        const isGetter = one.type === "ObjectMethod" && one.kind === "get";
        const value = this.evaluate(one.type === "ObjectMethod" ? one : one.value, scope);
        return [...found, ...(isGetter ? unknown(this.placeOf(one)) : value)];
      } else if (one.computed) {
        const mayBeWanted = this.evaluate(one.key, scope).some((key) => key.kind !== "text" || key.text === wanted);
        if (mayBeWanted) found.push(...this.evaluate(one.type === "ObjectMethod" ? one : one.value, scope));
      }
    }
    return found;
  }

  private call(callee: Node, nodes: Node[], scope: Scope): Value[] {
    const place = this.placeOf(callee);
    const args = nodes.map((node) => scope.lazy(node));
    const values = (): Value[] => args.flatMap((arg) => arg());
    const [object, method] = memberOf(callee) ?? [];
    const name = this.source.slice(callee.start ?? 0, callee.end ?? 0);
    if (name === "require" || name === "import") {
      return values().flatMap((one) => (one.kind === "text" ? this.site.imported(one.text, place) : unknown(place)));
    }
    if (/^(?:require\.resolve|Object\.(?:assign|freeze)|Promise\.resolve)$/.test(name)) return values();
    if (/^(?:path\.)?(?:join|resolve)$/.test(name) && !this.evaluate(callee, scope).some(isKnown)) {
      const parts = args.map((arg) => arg());
      return joined(parts, place, (texts) => texts.join("/"));
    }
    if (object && method && /^(?:concat|filter|flat|map|flatMap)$/.test(method)) {
      const items = itemsOf(this.evaluate(object, scope));
      if (method === "concat") return [{ kind: "list", items: [...items, ...itemsOf(values())] }];
      if (method === "flat") return [{ kind: "list", items: items.flatMap((item) => itemsOf(item())) }];
      if (method === "filter") {
        const keepsAll = nodes[0] && keyOf(nodes[0], false) === "Boolean";
        return [{ kind: "list", items: keepsAll ? items : [...items, () => unknown(place, "text")] }];
      }
      const results = items.map((item) => () => applied(values(), [item], place));
      return [{ kind: "list", items: method === "map" ? results : results.flatMap((one) => itemsOf(one())) }];
    }
    return applied(this.evaluate(callee, scope), args, place);
  }

  private readLinks(node: Node): void {
    const from = "source" in node && node.source?.type === "StringLiteral" ? node.source.value : undefined;
    const taken =
      (name: string | undefined): Lazy =>
      () => {
        const all = this.site.imported(from ?? "", this.placeOf(node));
        const values = name === undefined ? all : name === "default" ? defaultOf(all) : propertyOf(all, name);
        // It may be exported in a way that is not read, as an enum is.
        return values.length > 0 ? values : unknown(this.placeOf(node));
      };
    if (node.type === "ImportDeclaration") {
      if (node.specifiers.length === 0) this.importedForEffect.push(taken(undefined));
      for (const one of node.specifiers) {
        const name = one.type === "ImportSpecifier" ? keyOf(one.imported, false) : "default";
        this.scope.declare(one.local, taken(one.type === "ImportNamespaceSpecifier" ? undefined : name));
      }
    } else if (node.type === "ExpressionStatement" && node.expression.type === "CallExpression") {
      if (keyOf(node.expression.callee, false) === "require")
        this.importedForEffect.push(this.scope.lazy(node.expression));
    } else if (node.type === "ExportAllDeclaration") this.reexported.push(taken(undefined));
    else if (node.type === "ExportDefaultDeclaration") this.named.set("default", this.scope.lazy(node.declaration));
    else if (node.type === "TSExportAssignment") this.named.set("default", this.scope.lazy(node.expression));
    else if (node.type === "ExportNamedDeclaration") {
      for (const one of node.specifiers) {
        const local = one.type === "ExportSpecifier" ? one.local : undefined;
        this.named.set(keyOf(one.exported, false) ?? "", from ? taken(local?.name) : this.scope.lazy(local));
      }
      const { declaration } = node;
      if (declaration)
        for (const name of this.scope.namesIn(declaration)) this.named.set(name, () => this.scope.lookUp(name) ?? []);
    }
  }
}

const unknown = (place: Place, origin: Unknown["origin"] = "code"): Value[] => [{ kind: "unknown", place, origin }];

/** A CommonJS file's exports are its default. */
export function defaultOf(exports: Value[]): Value[] {
  const named = propertyOf(exports, "default");
  return named.some(isKnown) ? named : [...named, ...exports];
}

/** A package's function that is given settings, such as `defineConfig`, is taken to hand them back. */
function applied(functions: Value[], args: Lazy[], place: Place): Value[] {
  if (functions.length === 0) return unknown(place);
  return functions.flatMap((one) => {
    if (one.kind === "function") return one.call(args);
    if (one.kind !== "unknown") return [];
    if (one.origin !== "package") return unknown(place, one.origin);
    const settings = args.flatMap((arg) => arg()).filter(({ kind }) => kind !== "text" && kind !== "list");
    return settings.some(isKnown) ? settings : unknown(place, "package");
  });
}
