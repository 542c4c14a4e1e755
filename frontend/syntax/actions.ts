// What the grammar's actions call: token look-ups, and the tree building that takes more than one line.

import { FatalError } from "../../dialect/ir/diagnostics.ts";
import { LIMITS } from "../../dialect/ir/limits.ts";
import type { Location, SourceFile } from "../../dialect/ir/location.ts";
import type * as ast from "./ast.ts";
import { brokenStatement } from "./recovery.ts";
import type { Token } from "./tokens.ts";

/** `( … )`, before its place decides whether it is a group, a tuple or a list of arguments. */
interface Brackets<T> extends ast.Node {
  readonly parts: T[];
  readonly comma: boolean;
}

type Suffix = ast.Node &
  (
    | { kind: "field"; name: ast.Name }
    | { kind: "call"; args: ast.Expr[] }
    | { kind: "index"; indices: (ast.Expr | ast.Range)[] }
    | { kind: "instance"; args: ast.TypeExpr[] }
    | { kind: "try" }
  );

interface Postfix {
  readonly head: ast.Expr | Brackets<ast.Expr>;
  readonly suffixes: Suffix[];
}

/** Loosest first. */
const LEVELS = ["<|", "||", "&&", "== != < <= > >=", "|", "^", "&", "<< >>", "+ -", "* / %"];
const PRECEDENCE = new Map(LEVELS.flatMap((level, rank) => level.split(" ").map((operator) => [operator, rank])));

const STARTS_ARGUMENT = new Set(["name", "number", "string", "true", "false", "(", "[", "lambda", "format", "splice"]);
const GENERIC_BUILTINS = new Set(["cast", "bitcast", "loadCsv", "parse", "loadNpy", "splat", "load", "lanes", "eye"]);

const span = ({ loc: from }: ast.Node, { loc: to }: ast.Node): Location => ({
  file: from.file,
  line: from.line,
  column: from.column,
  endLine: to.endLine,
  endColumn: to.endColumn,
});

const isOne = <T>(brackets: Brackets<T>): boolean => brackets.parts.length === 1 && !brackets.comma;

/** An arm and its block, say, are two expressions for one bracket. */
const MAX_DEPTH = 2 * LIMITS.nesting;

export class Actions {
  /** The parser leaves this here. It does not note what it expects, which is slow. */
  parseQuietly: ((codes: string) => ast.File["items"] | undefined) | undefined = undefined;
  private tokens: readonly Token[] = [];
  /** For each open expression or type: its longest chain, and the most links on one path through those inside it. */
  private readonly open: { own: number; inner: number }[] = [];

  /** `structs` holds the names after which a spaced bracket is a constructor's arguments. */
  constructor(
    private readonly source: SourceFile,
    private readonly structs: ReadonlySet<string>,
  ) {}

  start(tokens: readonly Token[]): void {
    this.tokens = tokens;
    this.open.length = 0;
  }

  enter(at: number): true {
    if (this.open.push({ own: 0, inner: 0 }) <= MAX_DEPTH) return true;
    throw new FatalError("limit-exceeded", this.locate(at, at + 1), `this is nested more than ${MAX_DEPTH} deep`);
  }

  leave(): true {
    const { own, inner } = this.open.pop() as { own: number; inner: number };
    const outer = this.open.at(-1);
    if (outer) outer.inner = Math.max(outer.inner, own + inner);
    return true;
  }

  /** A chain's tree is as deep as it is long, so chains inside one another add up. */
  chain(links: number, where: ast.Node): void {
    const current = this.open[this.open.length - 1];
    current.own = Math.max(current.own, links);
    if (links + current.inner > LIMITS.chain)
      throw new FatalError("limit-exceeded", where.loc, `this chain has more than ${LIMITS.chain} links`);
  }

  locate(from: number, to: number): Location {
    return this.source.locate(this.tokens[from].start, this.tokens[to - 1].end);
  }

  text(at: number): string {
    return this.tokens[at].text;
  }

  /** The operator that is made of so many tokens. */
  infix(at: number, count: number): string {
    for (let part = at; part < at + count; part++) this.tokens[part].isInfix = true;
    return this.join(at, at + count);
  }

  kind(at: number): string {
    return this.tokens[at].kind;
  }

  join(from: number, to: number): string {
    return this.text(from) + (to - from > 1 ? this.join(from + 1, to) : "");
  }

  touches(at: number): boolean {
    return this.tokens[at - 1].end === this.tokens[at]?.start;
  }

  follows(at: number, kind: string): boolean {
    return this.tokens[at - 1].kind === kind;
  }

  isWord(at: number, word: string): boolean {
    return this.tokens[at]?.kind === "name" && this.text(at) === word;
  }

  broken(at: number): ast.Expr {
    return brokenStatement(this.source, this.tokens[at].replaced ?? []);
  }

  vec(parts: { value: ast.Expr; followsSemicolon: boolean }[], loc: Location): ast.Expr {
    const looksRepeated = parts.length === 2 && parts[1].followsSemicolon && loc.line === loc.endLine;
    return { kind: "vec", elements: parts.map(({ value }) => value), looksRepeated, loc };
  }

  followsGenericBuiltin(at: number): boolean {
    const name = this.follows(at, "name") ? this.text(at - 1) : "";
    return GENERIC_BUILTINS.has(name) || (name === "view" && this.tokens[at - 2]?.kind === ".");
  }

  startsArgument(at: number): boolean {
    const token = this.tokens[at];
    return token !== undefined && token.indent < 0 && STARTS_ARGUMENT.has(token.kind) && !this.follows(at, "}");
  }

  attach(attributes: ast.Attribute[], target: ast.Item): ast.Item {
    if (attributes.length === 0) return target;
    if ("attributes" in target) return { ...target, attributes: [...attributes, ...target.attributes] };
    throw new FatalError("syntax", target.loc, "expected `fun`, `type`, `let` or a loop after `attr[…]`");
  }

  parameter(mode: string, name: ast.Name, written: ast.TypeExpr | undefined, loc: Location): ast.Parameter {
    const self: ast.TypeExpr = { kind: "named", path: [{ text: "Self", loc }], args: [], loc };
    const target = written ?? (name.text === "self" ? self : undefined);
    if (!mode.startsWith("&")) return { name, mutable: mode === "mut", type: target, loc };
    const inferred: ast.TypeExpr = { kind: "named", path: [{ text: "_", loc }], args: [], loc };
    return {
      name,
      mutable: false,
      type: { kind: "borrow", mutable: mode === "&mut", target: target ?? inferred, loc },
      loc,
    };
  }

  capture(mode: string, name: ast.Name, inner: ast.Name | null, loc: Location): ast.Capture {
    const isBorrow = mode.startsWith("&");
    if (inner && (isBorrow || (name.text !== "move" && name.text !== "copy"))) {
      throw new FatalError("syntax", loc, "expected a capture: `x`, `mut x`, `&x`, `&mut x` or `move(x)`");
    }
    if (isBorrow) return { name, mode: mode === "&" ? "borrow" : "mutableBorrow", mutable: false, loc };
    return { name: inner ?? name, mode: inner && name.text === "move" ? "move" : "copy", mutable: mode === "mut", loc };
  }

  type(
    mutable: boolean,
    first: ast.TypeExpr | Brackets<ast.TypeExpr>,
    rest: (typeof first)[],
    result: ast.TypeExpr | null,
    loc: Location,
  ): ast.TypeExpr {
    const plain = (factor: typeof first): ast.TypeExpr =>
      "kind" in factor
        ? factor
        : isOne(factor)
          ? factor.parts[0]
          : { kind: "tuple", parts: factor.parts, loc: factor.loc };
    const left: ast.TypeExpr =
      rest.length > 0 ? { kind: "tuple", parts: [first, ...rest].map(plain), loc } : plain(first);
    if (!result) return left;
    return {
      kind: "function",
      mutable,
      params: "kind" in first || rest.length > 0 ? [left] : first.parts,
      result,
      loc,
    };
  }

  casePattern(path: ast.Name[], args: ast.Pattern[], loc: Location): ast.Pattern {
    if (path.length === 1 && args.length === 0) return { kind: "name", name: path[0], mutable: false, loc };
    return { kind: "case", path, args, loc };
  }

  /** Any form of `let`. One with parameters binds a lambda. */
  binding(
    recursive: boolean,
    mutable: boolean,
    patterns: ast.Pattern[],
    type: ast.TypeExpr | undefined,
    values: ast.Expr[],
    loc: Location,
  ): ast.Let {
    const whole = <T extends ast.Node>(parts: T[]): T | { kind: "tuple"; parts: T[]; loc: Location } =>
      parts.length === 1 ? parts[0] : { kind: "tuple", parts, loc: span(parts[0], parts[parts.length - 1]) };
    const pattern = whole(patterns);
    const value = whole(values);
    if (!recursive && pattern.kind !== "case")
      return { kind: "let", attributes: [], mutable, pattern, type, value, loc };
    const base = { kind: "let" as const, attributes: [], mutable, loc };
    if (pattern.kind === "case" && pattern.path.length === 1) {
      const [name] = pattern.path;
      const written = pattern.args.flatMap((arg) => (arg.kind === "tuple" ? arg.parts : [arg]));
      if (!recursive && /^\p{Lu}/u.test(name.text) && !written.every(isParameter))
        return { ...base, pattern, type, value };
      const params = written.map(patternAsParameter);
      const self = recursive ? name : undefined;
      const lambda: ast.Expr = { kind: "lambda", captures: [], params, result: type, body: value, self, loc };
      return {
        ...base,
        pattern: { kind: "name", name, mutable: false, loc: name.loc },
        value: lambda,
        asPattern: recursive ? undefined : { pattern, type, value },
      };
    }
    if (!recursive) return { ...base, pattern, type, value };
    if (pattern.kind === "name" && value.kind === "lambda")
      return { ...base, pattern, type, value: { ...value, self: pattern.name } };
    throw new FatalError("syntax", pattern.loc, "expected a function after `let rec`, as in `let rec f x = …`");
  }

  /** Builds the tree of a flat list of operators, by precedence and left to right. */
  operators(first: ast.Expr, rest: [string, ast.Expr][], assignment: [string, ast.Expr] | null): ast.Expr {
    this.chain(rest.length, first);
    let next = 0;
    const climb = (start: ast.Expr, loosest: number): ast.Expr => {
      let left = start;
      while (next < rest.length && (PRECEDENCE.get(rest[next][0]) as number) >= loosest) {
        const [operator, operand] = rest[next++];
        const right = climb(operand, (PRECEDENCE.get(operator) as number) + 1);
        left =
          operator === "<|"
            ? applyTo(left, [right])
            : { kind: "binary", operator, left, right, loc: span(left, right) };
      }
      return left;
    };
    const target = climb(first, 0);
    if (!assignment) return target;
    const [operator, value] = assignment;
    return {
      kind: "assign",
      operator: operator === "<-" ? "" : operator.slice(0, -1),
      target,
      value,
      loc: span(target, value),
    };
  }

  application(prefixes: { operator: string; loc: Location }[], head: Postfix, args: Postfix[]): ast.Expr {
    let expr = head.suffixes.length > 0 ? withSuffixes(primary(head.head), head.suffixes) : primary(head.head);
    if (prefixes.length + args.length + head.suffixes.length === 0) return expr;
    if (prefixes.length > LIMITS.nesting)
      throw new FatalError("limit-exceeded", expr.loc, `this has more than ${LIMITS.nesting} prefix operators`);
    const links = args.reduce((sum, { suffixes }) => sum + 1 + suffixes.length, head.suffixes.length);
    if (links > 0) this.chain(links, head.head);
    for (const { head: argument, suffixes } of args) {
      const isStruct = expr.kind === "name" && this.structs.has(expr.name.text);
      if ("kind" in argument || (argument.parts.length === 1 && !isStruct && argument.parts[0].kind !== "named")) {
        expr = applyTo(expr, [withSuffixes(primary(argument), suffixes)]);
      } else expr = withSuffixes(expr, [{ kind: "call", args: argument.parts, loc: argument.loc }, ...suffixes]);
    }
    for (let at = prefixes.length - 1; at >= 0; at--) {
      const { operator } = prefixes[at];
      const loc = span(prefixes[at], expr);
      expr = { kind: "unary", operator, operand: expr, loc };
    }
    return expr;
  }
}

/** Only as an argument may a borrow be of a value that is in no place. */
function asArgument(expr: ast.Expr): ast.Expr {
  if (expr.kind === "group") return { ...expr, inner: asArgument(expr.inner) };
  if (expr.kind === "named") return { ...expr, value: asArgument(expr.value) };
  return expr.kind === "unary" ? { ...expr, isArgument: true } : expr;
}

function applyTo(callee: ast.Expr, written: ast.Expr[]): ast.Expr {
  const args = written.map(asArgument);
  const loc = span(callee, args[args.length - 1]);
  if (callee.kind !== "apply") return { kind: "apply", callee, args, loc };
  callee.args.push(...args);
  return { ...callee, loc };
}

function primary(head: Postfix["head"]): ast.Expr {
  if ("kind" in head) return head;
  const named = head.parts.find(({ kind }) => kind === "named");
  if (named)
    throw new FatalError("syntax", named.loc, "only an argument of a call can have a name", {
      help: "to assign, write `<-`; to compare, write `==`",
    });
  return isOne(head)
    ? { kind: "group", inner: head.parts[0], loc: head.loc }
    : { kind: "tuple", parts: head.parts, loc: head.loc };
}

function withSuffixes(head: ast.Expr, suffixes: readonly Suffix[]): ast.Expr {
  let base = head;
  for (const suffix of suffixes) {
    const loc = span(head, suffix);
    if (suffix.kind === "call") base = { kind: "call", callee: base, args: suffix.args.map(asArgument), loc };
    else if (suffix.kind === "try") base = { kind: "try", operand: base, loc };
    else if (suffix.kind === "instance") base = { kind: "instance", template: base, args: suffix.args, loc };
    else if (suffix.kind === "field") base = { kind: "field", base, name: suffix.name, loc };
    else base = { kind: "index", base, indices: suffix.indices, loc };
  }
  return base;
}

const isParameter = (pattern: ast.Pattern): boolean =>
  pattern.kind === "name" || (pattern.kind === "typed" && isParameter(pattern.pattern));

function patternAsParameter(pattern: ast.Pattern): ast.Parameter {
  if (pattern.kind === "typed") return { ...patternAsParameter(pattern.pattern), type: pattern.type };
  if (pattern.kind === "name") return { name: pattern.name, mutable: pattern.mutable, loc: pattern.loc };
  throw new FatalError("syntax", pattern.loc, "expected a parameter's name");
}
