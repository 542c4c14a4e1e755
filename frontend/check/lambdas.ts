// Checks lambdas and their captures, and makes the lambda that a partial application stands for.

import type { Location } from "../../dialect/ir/location.ts";
import type * as ast from "../syntax/ast.ts";
import { borrow, type Context, type Frame, intrinsic, use } from "./context.ts";
import { check, infer } from "./expressions.ts";
import { rejectDuplicates } from "./items.ts";
import { memberTypes } from "./resolve-type.ts";
import type { Capture, Expr, Variable } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";

type LambdaSyntax = Omit<ast.ExprOf<"lambda">, "kind" | "body"> & { body: ast.Expr | ((wanted: Ty) => Expr) };

export function checkLambda(cx: Context, syntax: LambdaSyntax, wanted: Ty | undefined): Expr {
  const { loc } = syntax;
  const open = wanted && t.head(wanted);
  const hint = open?.kind === "unknown" ? open.callable : open;
  // A bound may have waited for the arguments before this one.
  if (hint !== open) cx.solver.propagate();
  const expected = hint && t.isFunction(hint) && t.paramsOf(hint).length === syntax.params.length ? hint : undefined;
  rejectDuplicates(
    [...syntax.captures, ...syntax.params].map(({ name }) => name),
    cx.diagnostics,
  );
  const params = syntax.params.map(({ name, mutable, type: written }, index): Variable => {
    const type = written ? cx.resolveType(written) : t.unknown();
    if (expected && t.findIn(type, (part) => part.kind === "unknown")) cx.solver.unify(type, t.argsOf(expected)[index]);
    return { name: name.text, type, mutable, loc: name.loc };
  });
  const result = syntax.result ? cx.resolveType(syntax.result) : expected ? t.resultOf(expected) : t.unknown();
  const paramTypes = params.map(({ type }) => type);
  const captures = syntax.captures.map((capture) => checkCapture(cx, capture));

  const frame: Frame = { parent: cx.frame, result, captures, captured: new Map(), loops: [] };
  const { exits } = cx;
  [cx.frame, cx.exits] = [frame, { frame }];
  const body = cx.inScope(() => {
    if (syntax.self)
      frame.self = { name: syntax.self.text, type: t.fn(paramTypes, result), mutable: false, loc: syntax.self.loc };
    for (const { variable } of captures) cx.declare(variable);
    for (const param of params) cx.declare(param, `the parameter \`${param.name}\``);
    if (frame.self && !params.some(({ name }) => name === frame.self?.name)) cx.declare(frame.self);
    return typeof syntax.body === "function" ? syntax.body(result) : check(cx, syntax.body, result);
  });
  [cx.frame, cx.exits] = [frame.parent as Frame, exits];
  cx.mustInfer(result, loc, "the result of this function");

  const isMutable = (): boolean =>
    captures.some(({ variable, value }) => variable.mutable || holdsMutable(cx, value.type));
  const wasMutable = isMutable();
  cx.finally(() => {
    if (isMutable() !== wasMutable)
      cx.mismatch(loc, "this lambda captures a `&mut` whose type was not known yet", "write that variable's type");
  });
  return {
    kind: "lambda",
    captures,
    params,
    body,
    name: syntax.self?.text,
    type: t.fn(paramTypes, result, wasMutable),
    loc,
  };
}

/** Where values meet and one is plainly a `mut` function, that is their type, whichever comes first. */
export function expectMutableFunction(cx: Context, exprs: readonly ast.Expr[], type: Ty): void {
  if (t.kindOf(type) !== "unknown") return;
  const arityOf = (expr: ast.Expr | ast.Let | undefined): number | undefined => {
    if (expr?.kind === "block") return arityOf(expr.statements.at(-1));
    const isMutable =
      expr?.kind === "lambda" && expr.captures.some(({ mode, mutable }) => mutable || mode === "mutableBorrow");
    return isMutable ? expr.params.length : undefined;
  };
  const length = exprs.map(arityOf).find((arity) => arity !== undefined);
  if (length !== undefined)
    cx.solver.unify(
      type,
      t.fn(
        Array.from({ length }, () => t.unknown()),
        t.unknown(),
        true,
      ),
    );
}

function checkCapture(cx: Context, { name, mode, mutable, loc }: ast.Capture): Capture {
  const source = infer(cx, { kind: "name", name, loc: name.loc });
  const isBorrow = mode === "borrow" || mode === "mutableBorrow";
  const value = isBorrow
    ? borrow(source, mode === "mutableBorrow", loc)
    : mode === "move"
      ? intrinsic("move", [source], source.type, loc)
      : source;
  return { variable: { name: name.text, type: source.type, mutable, loc: name.loc }, value, isBorrow };
}

/** Whether one can write through a value of this type. */
function holdsMutable(cx: Context, type: Ty, seen = new Set<string>()): boolean {
  const kind = t.kindOf(type);
  if (kind === "mutRef" || kind === "mutFn") return true;
  if (kind === "tuple" || kind === "vec") return t.argsOf(type).some((part) => holdsMutable(cx, part, seen));
  if (kind !== "declared" || seen.has(t.show(type)) || seen.size > 1000) return false;
  seen.add(t.show(type));
  return memberTypes(cx.program, type).some((member) => holdsMutable(cx, member, seen));
}

/** `f <| a` is `lambda(b) { f(a, b) }`, with `f` and `a` evaluated now and copied at each call. */
export function bindArguments(callee: Expr, args: readonly Expr[], loc: Location): Expr {
  const captures: Capture[] = [];
  const bind = (value: Expr, name: string): Expr => {
    const variable = { name, type: value.type, mutable: false, loc: value.loc };
    captures.push({ variable, value, isBorrow: false });
    return use(variable);
  };
  const target = callee.kind === "function" ? callee : bind(callee, "function");
  const bound = args.map((arg, index) => bind(intrinsic("bound", [arg], arg.type, arg.loc), `argument ${index + 1}`));
  const rest = t.paramsOf(callee.type).slice(args.length);
  const params = rest.map(
    (type, index): Variable => ({ name: `argument ${args.length + index + 1}`, type, mutable: false, loc }),
  );
  const all = [...bound, ...params.map((param) => intrinsic("move", [use(param)], param.type, loc))];
  const result = t.resultOf(callee.type);
  const body: Expr =
    target.kind === "function"
      ? { kind: "call", callee: target.callee, args: all, type: result, loc }
      : { kind: "callValue", callee: target, args: all, type: result, loc };
  return { kind: "lambda", captures, params, body, type: t.fn(rest, result, t.kindOf(callee.type) === "mutFn"), loc };
}
