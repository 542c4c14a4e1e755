// Checks patterns, and declares the variables that they bind.

import type * as ast from "../syntax/ast.ts";
import type { Context } from "./context.ts";
import { check } from "./expressions.ts";
import { rejectDuplicates, type TypeDecl } from "./items.ts";
import { memberType } from "./resolve-type.ts";
import type { BindingMode, Pattern } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";

export interface PatternOptions {
  /** `let mut` makes every name mutable. */
  readonly mutable?: boolean;
  readonly scoped?: boolean;
  readonly mode?: BindingMode;
  /** A shared borrow lies on the way, so no `&mut` further in can be written through. */
  readonly isShared?: boolean;
  /** In a `match`, a name may be a case or a constant; in a `let` it always binds. */
  readonly isRefutable?: boolean;
  /** The variables are a guard's, which can change nothing. */
  readonly isInGuard?: boolean;
}

export function checkPattern(cx: Context, syntax: ast.Pattern, type: Ty, options: PatternOptions = {}): Pattern {
  const names: ast.Name[] = [];
  const pattern = checkPart(cx, syntax, type, options, names);
  if (names.length > 1) rejectDuplicates(names, cx.diagnostics);
  return pattern;
}

function findCase(cx: Context, path: readonly ast.Name[], subject: Ty): { union: TypeDecl; index: number } | undefined {
  const union = t.declOf(subject);
  const own = union?.syntax.isUnion ? union.members.findIndex(({ member }) => member.name.text === path[0].text) : -1;
  if (union && own >= 0 && path.length === 1) return { union, index: own };
  const cases = union?.members.map(({ member }) => member.name.text);
  const decl = cx.program.resolvePath(cx.types.unit, path, "values", "case", cases);
  if (decl && decl.kind !== "case")
    cx.mismatch(
      path[0].loc,
      `\`${decl.name}\` is no case of a union`,
      decl.kind === "type" ? "bind the struct to a name, and read its fields" : undefined,
    );
  return decl?.kind === "case" ? decl : undefined;
}

function asQualifiedConstant(
  cx: Context,
  { path, args, loc }: Extract<ast.Pattern, { kind: "case" }>,
): ast.Pattern | undefined {
  const home = cx.types.unit.imports.get(
    path
      .slice(0, -1)
      .map(({ text }) => text)
      .join("."),
  );
  if (args.length > 0 || home?.values.get(path[path.length - 1].text)?.kind !== "const") return undefined;
  const value = path.slice(1).reduce((base: ast.Expr, name): ast.Expr => ({ kind: "field", base, name, loc }), {
    kind: "name",
    name: path[0],
    loc,
  });
  return { kind: "literal", value, loc };
}

/** A name that stands for a case or a constant is turned into that. */
function reinterpret(cx: Context, syntax: ast.Pattern, type: Ty): ast.Pattern {
  if (syntax.kind === "case") return asQualifiedConstant(cx, syntax) ?? syntax;
  if (syntax.kind !== "name") return syntax;
  const { name, loc } = syntax;
  const target = (part: Ty): Ty => (t.isRef(part) ? target(t.argsOf(part)[0]) : part);
  const union = t.declOf(target(type));
  const isOwnCase = union?.syntax.isUnion && union.members.some(({ member }) => member.name.text === name.text);
  const decl = cx.program.lookup(cx.types.unit, name.text, "values");
  // A capital name that matches no case is far more often a misspelt case than a wish to catch everything.
  if (isOwnCase || decl?.kind === "case" || (union?.syntax.isUnion && /^\p{Lu}./u.test(name.text)))
    return { kind: "case", path: [name], args: [], loc };
  return decl?.kind === "const" && !cx.hasVariable(name.text)
    ? { kind: "literal", value: { kind: "name", name, loc }, loc }
    : syntax;
}

function checkPart(cx: Context, written: ast.Pattern, type: Ty, options: PatternOptions, names: ast.Name[]): Pattern {
  const syntax = options.isRefutable ? reinterpret(cx, written, type) : written;
  const { loc } = syntax;
  const inner = (part: ast.Pattern, partType: Ty): Pattern => checkPart(cx, part, partType, options, names);
  const invalid = (parts: readonly ast.Pattern[]): Pattern => {
    for (const part of parts) inner(part, t.ERROR);
    cx.invalid(loc);
    return { kind: "wildcard", type: t.ERROR, loc };
  };
  const fits = (shape: Ty, what: string): boolean => {
    if (cx.solver.unify(type, shape)) return !t.hasError(type);
    cx.mismatch(loc, `this pattern matches ${what}, but the value is ${t.describe(type)}`);
    cx.abandon(shape);
    return false;
  };

  if (syntax.kind === "typed") {
    const annotated = cx.resolveType(syntax.type);
    return fits(annotated, t.describe(annotated)) ? inner(syntax.pattern, type) : invalid([syntax.pattern]);
  }
  if (syntax.kind === "either") {
    const before = names.length;
    const alternatives = syntax.options.map((option) => inner(option, type));
    if (names.length === before) return { kind: "either", options: alternatives, type, loc };
    cx.error("syntax", names[before].loc, "alternatives cannot bind a name", {
      help: "write `_` here, or an arm for each",
    });
    names.length = before;
    return invalid([]);
  }
  if (syntax.kind === "name") {
    if (syntax.name.text === "_") return { kind: "wildcard", type, loc };
    const mode = options.mode ?? "plain";
    const mutable = !options.isInGuard && (syntax.mutable || options.mutable === true);
    const bound = mode === "plain" ? type : t.ref(type, mode === "mutableBorrow");
    names.push(syntax.name);
    const variable = cx.declare({
      name: syntax.name.text,
      type: bound,
      mutable,
      scoped: options.scoped,
      loc: syntax.name.loc,
    });
    return { kind: "binding", variable, mode, type, loc };
  }
  if (t.isRef(type)) {
    const isShared = options.isShared || t.kindOf(type) === "ref";
    const mode = isShared ? "plain" : options.isInGuard ? "borrow" : "mutableBorrow";
    return {
      kind: "through",
      target: checkPart(cx, syntax, t.argsOf(type)[0], { ...options, mode, isShared }, names),
      type,
      loc,
    };
  }
  if (syntax.kind === "literal") {
    const value = check(cx, syntax.value, type);
    return value.kind === "error" ? invalid([]) : { kind: "literal", value, type, loc };
  }
  if (syntax.kind === "tuple") {
    const partTypes = syntax.parts.map(() => t.unknown());
    if (!fits(t.tuple(partTypes), `a tuple of ${partTypes.length}`)) return invalid(syntax.parts);
    return { kind: "tuple", parts: syntax.parts.map((part, index) => inner(part, partTypes[index])), type, loc };
  }
  const found = t.kindOf(type) === "error" ? undefined : findCase(cx, syntax.path, type);
  if (
    !found ||
    !fits(
      t.declared(
        found.union,
        found.union.syntax.params.map(() => t.unknown()),
      ),
      `\`${found.union.name}\``,
    )
  )
    return invalid(syntax.args);
  const payloadType = memberType(cx.program, type, found.index);
  const arity = t.argsOf(payloadType).length;
  const { args } = syntax;
  // One pattern may stand for a whole payload of several parts.
  if (args.length === 1 && arity > 1)
    return { kind: "case", index: found.index, payload: inner(args[0], payloadType), type, loc };
  if (args.length === arity)
    return {
      kind: "case",
      index: found.index,
      payload: inner({ kind: "tuple", parts: args, loc }, payloadType),
      type,
      loc,
    };
  cx.mismatch(
    loc,
    `the case \`${syntax.path.at(-1)?.text}\` holds ${arity} value(s), not ${args.length}`,
    args.length === 0
      ? "write `_` for what it holds"
      : arity === 1
        ? "a case inside a case goes in brackets: `Some (Some x)`"
        : undefined,
  );
  return invalid(args);
}
