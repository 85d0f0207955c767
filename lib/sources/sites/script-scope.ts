// The variables of a site's JavaScript, each with everything that is ever assigned or added to it.
import type { Function as FunctionNode, Node } from "@babel/types";
import type { Place } from "../../core/errors.ts";
import { itemsOf, type Lazy, NOTHING, propertyOf, type Value } from "./script-values.ts";

/** What a scope needs of the file that it is in. */
export interface ScriptFile {
  evaluate(node: Node | null | undefined, scope: Scope): Value[];
  placeOf(node: Node): Place;
  /** The changes to variables, each of which may belong to a scope further out. */
  changes: { name: string; scope: Scope; value: Lazy }[];
  /** Notes a value that is assigned or added to a property, or passed to a method as `method()`, of whatever object. */
  onProperty(key: string, value: Lazy): void;
  /** Notes a call such as `list.push(a)`. Gives `added` back, in a form that tells whether it was ever read. */
  onAddition(call: Node, list: Lazy, added: Lazy): Lazy;
}

export const isFunction = (node: Node): node is FunctionNode =>
  /^(?:(?:Arrow)?FunctionExpression|FunctionDeclaration|ObjectMethod|ClassMethod)$/.test(node.type);

/** The name in `a.name`, `a["name"]` or `{ name: … }`. Undefined if it is computed. */
export function keyOf(node: Node, isComputed: boolean): string | undefined {
  if (node.type === "StringLiteral" || node.type === "NumericLiteral") return String(node.value);
  return node.type === "Identifier" && !isComputed ? node.name : undefined;
}

export const unwrapped = (node: Node): Node =>
  /^(?:TS(?:As|Satisfies|NonNull)Expression|TSTypeAssertion)$/.test(node.type) && "expression" in node
    ? unwrapped(node.expression as Node)
    : node;

/** The object and the key of `a.b` or `a?.b`. */
export function memberOf(node: Node): [object: Node, key: string | undefined] | undefined {
  const isMember = node.type === "MemberExpression" || node.type === "OptionalMemberExpression";
  return isMember ? [unwrapped(node.object), keyOf(node.property, node.computed)] : undefined;
}

/** The methods that add to a list, also through `push.apply(list, more)`. */
const ADDING = /^(?:push|unshift|splice)$/;

const isNode = (value: unknown): value is Node => typeof (value as Node | null | undefined)?.type === "string";

/** A file or a function. Its blocks are not told apart. */
export class Scope {
  readonly returns: Lazy[] = [];
  private readonly variables = new Map<string, Lazy[]>();
  /** For each variable that is being worked out, the position of the assignment or change whose turn it is. */
  private readonly evaluating = new Map<string, number>();

  constructor(
    private readonly file: ScriptFile,
    private readonly outer?: Scope,
  ) {}

  /** The scope of a call. An argument that is left out is not known. */
  enter(node: FunctionNode, args: Lazy[]): Scope {
    const scope = new Scope(this.file, this);
    node.params.forEach((param, at) => scope.declare(param, args[at] ?? this.unknown(param)));
    if (node.body.type !== "BlockStatement") scope.returns.push(scope.lazy(node.body));
    scope.read(node.body);
    return scope;
  }

  /** Undefined for a global. */
  lookUp(name: string): Value[] | undefined {
    const owner = this.ownerOf(name);
    if (!owner) return undefined;
    const changes = this.file.changes.filter((change) => change.name === name && change.scope.ownerOf(name) === owner);
    const all = [...(owner.variables.get(name) ?? []), ...changes.map(({ value }) => value)];
    // On the right of `list = list.map(…)`, the list has only the values that it was given before.
    const end = owner.evaluating.get(name);
    const values = all.slice(0, end).flatMap((one, at) => {
      owner.evaluating.set(name, at);
      return one();
    });
    if (end === undefined) owner.evaluating.delete(name);
    else owner.evaluating.set(name, end);
    return values;
  }

  declare(target: Node | null, value: Lazy): void {
    this.bind(target, value, (name, one) => this.variables.set(name, [...(this.variables.get(name) ?? []), one]));
  }

  /** The variables that a declaration makes. */
  namesIn(node: Node): string[] {
    const names: string[] = [];
    for (const one of node.type === "VariableDeclaration" ? node.declarations : [node])
      if ("id" in one && one.id) this.bind(one.id, NOTHING, (name) => names.push(name));
    return names;
  }

  lazy(node: Node | null | undefined): Lazy {
    return () => this.file.evaluate(node, this);
  }

  /** Takes note of the declarations, changes and returns in `node`. */
  read(node: Node): void {
    if (isFunction(node)) {
      if (node.type === "FunctionDeclaration" && node.id) this.declare(node.id, this.lazy(node));
      this.enter(node, []);
      return;
    }
    if (node.type === "ForOfStatement" && node.left.type === "VariableDeclaration") {
      const item: Lazy = () => itemsOf(this.lazy(node.right)()).flatMap((one) => one());
      for (const { id } of node.left.declarations) this.declare(id, item);
    } else if (node.type === "ForInStatement" && node.left.type === "VariableDeclaration") {
      for (const { id } of node.left.declarations) this.declare(id, this.unknown(id));
    } else if (node.type === "VariableDeclarator") this.declare(node.id, this.lazy(node.init));
    else if (node.type === "ReturnStatement") this.returns.push(this.lazy(node.argument));
    else if (node.type === "AssignmentExpression") {
      const value = node.operator === "+=" ? this.unknown(node) : this.lazy(node.right);
      this.bind(unwrapped(node.left), value, (name, one) => this.file.changes.push({ name, scope: this, value: one }));
    } else if (node.type === "CallExpression" || node.type === "OptionalCallExpression") {
      this.readCall(node.callee, node.arguments);
    } else if (node.type === "ExpressionStatement") this.readStatement(node.expression);
    for (const next of Object.values(node).flat()) if (isNode(next)) this.read(next);
  }

  private readCall(callee: Node, args: Node[]): void {
    const [object, method] = memberOf(callee) ?? [];
    if (!object || !method) return;
    const list = this.lazy({ type: "ArrayExpression", elements: args } as Node);
    const holder = memberOf(object)?.[1] ?? keyOf(object, false) ?? "";
    if (ADDING.test(method)) this.change(object, this.file.onAddition(callee, this.lazy(object), list));
    else if (ADDING.test(holder) && args[0]) this.change(args[0], this.unknown(callee));
    else if (method === "add") this.file.onProperty(`${holder}.add()`, list);
    else if (method === "assign" && args[0]) for (const more of args.slice(1)) this.change(args[0], this.lazy(more));
  }

  /** A function of the site's or of a package that is called for its effect may add to a list that it is given. */
  private readStatement(expression: Node): void {
    const call = expression.type === "AwaitExpression" ? expression.argument : expression;
    if (call.type !== "CallExpression") return;
    const mayAdd = (one: Value): boolean =>
      one.kind === "function" || (one.kind === "unknown" && one.origin === "package");
    for (const arg of call.arguments.filter((one) => one.type === "Identifier" || memberOf(one))) {
      const mayBeList = (): boolean =>
        arg.type !== "Identifier" || this.lazy(arg)().some(({ kind }) => kind === "list");
      this.change(arg, () =>
        mayBeList() && this.lazy(call.callee)().some(mayAdd) ? [{ kind: "list", items: [this.unknown(call)] }] : [],
      );
    }
  }

  /** `a.b = value` gives `a` the alternative `{ b: value }`. */
  private change(target: Node, value: Lazy): void {
    const [object, key] = memberOf(unwrapped(target)) ?? [];
    const variable = unwrapped(target);
    if (variable.type === "Identifier") this.file.changes.push({ name: variable.name, scope: this, value });
    if (!object) return;
    if (key) this.file.onProperty(key, value);
    const place = this.file.placeOf(target);
    const holder: Value = /^\d$/.test(key ?? "")
      ? { kind: "list", items: [...Array<Lazy>(Number(key)).fill(NOTHING), value] }
      : { kind: "object", place, get: (wanted) => (wanted === (key ?? wanted) ? value() : []) };
    this.change(object, () => [holder]);
  }

  private bind(target: Node | null, value: Lazy, add: (name: string, value: Lazy) => void): void {
    if (target?.type === "Identifier") add(target.name, value);
    else if (target?.type === "RestElement") this.bind(target.argument, value, add);
    else if (target?.type === "AssignmentPattern") {
      this.bind(target.left, () => [...value(), ...this.lazy(target.right)()], add);
    } else if (target?.type === "ArrayPattern") {
      target.elements.forEach((item, at) => {
        this.bind(item, item?.type === "RestElement" ? value : () => propertyOf(value(), String(at)), add);
      });
    } else if (target?.type === "ObjectPattern") {
      for (const one of target.properties) {
        if (one.type === "RestElement") this.bind(one, value, add);
        else {
          const key = keyOf(one.key, one.computed);
          this.bind(one.value, key === undefined ? this.unknown(one) : () => propertyOf(value(), key), add);
        }
      }
    } else if (target) this.change(target, value);
  }

  private unknown(node: Node): Lazy {
    return () => [{ kind: "unknown", place: this.file.placeOf(node), origin: "code" }];
  }

  private ownerOf(name: string): Scope | undefined {
    return this.variables.has(name) ? this : this.outer?.ownerOf(name);
  }
}
