// Checks a call's arguments against its parameters, and finds a template's type arguments.

import type { Location } from "../../dialect/ir/location.ts";
import type * as ast from "../syntax/ast.ts";
import { hasAttribute } from "./attributes.ts";
import { requireBounds } from "./bounds.ts";
import type { Context } from "./context.ts";
import { borrow, through } from "./context.ts";
import { check, infer, requireInteger } from "./expressions.ts";
import type { FunctionDecl } from "./items.ts";
import { instanceFault, signatureOf } from "./resolve-type.ts";
import type { Expr, FunctionRef } from "./tree.ts";
import { isFromEnd } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";

/** An argument that is checked once the parameter's type is known, or one that had to be checked before. */
export type Argument = ast.Expr | Expr | { kind: "named"; name: ast.Name; value: Expr; loc: Location };

export const checkArgument = (cx: Context, arg: Argument, wanted: Ty): Expr =>
  "type" in arg || arg.kind === "named" ? cx.coerce(inferArgument(cx, arg), wanted) : check(cx, arg, wanted);
export const inferArgument = (cx: Context, arg: Argument, hint?: Ty): Expr =>
  "type" in arg ? arg : arg.kind === "named" ? refuseName(cx, arg) : infer(cx, arg, hint);

export const refuseName = (cx: Context, { name }: { name: ast.Name }): Expr =>
  cx.mismatch(
    name.loc,
    "a function value, a case and a built-in function take no named arguments",
    "give the arguments in their order",
  );

/** Checks the arguments of a call that already has an error, for errors of their own. */
export function abandonCall(cx: Context, args: readonly Argument[], loc: Location): Expr {
  for (const arg of args)
    if (arg.kind !== "list") cx.abandon(inferArgument(cx, arg.kind === "named" ? arg.value : arg).type);
  return cx.invalid(loc);
}

export function wrongCount(
  cx: Context,
  what: string,
  wanted: string | number,
  args: readonly Argument[],
  loc: Location,
): Expr {
  const few = typeof wanted === "number" && args.length < wanted;
  const message = `too ${few ? "few" : "many"} arguments: ${what} takes ${wanted}, not ${args.length}`;
  const help =
    what === "`print`" && !few ? 'join them into one text, as in `$"x is {x}"`, or print a tuple' : undefined;
  cx.mismatch(
    loc,
    typeof wanted === "number" ? message : `${what} takes ${wanted} arguments, not ${args.length}`,
    help,
  );
  return abandonCall(cx, args, loc);
}

export function checkArguments(
  cx: Context,
  what: string,
  params: readonly Ty[],
  args: readonly Argument[],
  loc: Location,
  build: (args: Expr[]) => Expr,
): Expr {
  if (args.length !== params.length) {
    for (const param of params) cx.abandon(param);
    return wrongCount(cx, what, params.length, args, loc);
  }
  return build(args.map((arg, index) => checkArgument(cx, arg, params[index])));
}

/** The written type arguments, then an unknown for each of the others. */
export function completeArguments(
  cx: Context,
  names: readonly ast.Name[],
  { name, typeArgs }: { name: string; typeArgs: readonly Ty[] },
  loc: Location,
): Ty[] {
  if (typeArgs.length > names.length)
    cx.mismatch(loc, `\`${name}\` takes ${names.length} type argument(s), not ${typeArgs.length}`);
  return names.map(
    ({ text }, index) => typeArgs[index] ?? cx.fresh(loc, `the type argument \`${text}\` of \`${name}\``),
  );
}

export function instantiateFunction(
  cx: Context,
  decl: FunctionDecl,
  written: readonly Ty[],
  loc: Location,
): { callee: FunctionRef; type: Ty } {
  const site = hasAttribute(decl.syntax.attributes, "BlameCaller") ? loc : undefined;
  if (decl.typeParams.length + written.length === 0) {
    const type = signatureOf(cx.program, decl, written);
    if (t.hasError(type)) cx.invalid(loc);
    return { callee: { decl, typeArgs: written, site }, type };
  }
  const typeArgs = completeArguments(
    cx,
    decl.typeParams.map((param) => param.name),
    { name: decl.name, typeArgs: written },
    loc,
  );
  const unknowns = typeArgs.map(() => t.unknown());
  // Solving afterwards keeps a wrong argument from being blamed on the template's own signature.
  const type = signatureOf(cx.program, decl, unknowns);
  unknowns.forEach((open, index) => {
    cx.solver.unify(open, typeArgs[index]);
  });
  const fault = written.length > 0 && instanceFault(type);
  if (fault) {
    cx.mismatch(loc, fault);
    for (const arg of typeArgs) cx.abandon(arg);
    return {
      callee: { decl, typeArgs },
      type: t.fn(
        t.paramsOf(type).map(() => t.ERROR),
        t.ERROR,
      ),
    };
  }
  if (t.hasError(type)) cx.invalid(loc);
  requireBounds(cx, { decl, typeArgs }, loc);
  cx.finally(() => {
    const late = instanceFault(type);
    if (late) cx.mismatch(loc, late);
  });
  return { callee: { decl, typeArgs, site }, type };
}

/** What the core library's functions only read, they take as a value or as a borrow. */
export function lendIfRead(cx: Context, arg: Argument, param: Ty | undefined): Argument {
  if (!param || t.kindOf(param) !== "ref") return arg;
  return borrow(through(inferArgument(cx, arg)), false, arg.loc, true);
}

/** An argument of a function of the core library. One that is expanded takes any integer for an `index`. */
export function adaptToLibrary(cx: Context, { syntax }: FunctionDecl, arg: Argument, param: Ty | undefined): Argument {
  if (!hasAttribute(syntax.attributes, "Expand") || !param || t.isRef(param)) return lendIfRead(cx, arg, param);
  const value = through(inferArgument(cx, arg));
  if (param !== t.INDEX) return value;
  const integer = requireInteger(cx, value);
  return t.head(integer.type) === t.INDEX || isFromEnd(integer) || integer.kind === "error"
    ? { ...integer, type: t.INDEX }
    : { kind: "elementwise", operation: "cast", args: [integer], type: t.INDEX, loc: arg.loc };
}

/** A call that the compiler itself writes. */
export function callCore(
  cx: Context,
  file: string,
  name: string,
  args: readonly Argument[],
  loc: Location,
  typeArgs: readonly Ty[] = [],
): Expr {
  const { callee, type } = instantiateFunction(cx, cx.program.core(file, name) as FunctionDecl, typeArgs, loc);
  const params = t.paramsOf(type);
  const checked = args.map((arg, index) =>
    checkArgument(cx, adaptToLibrary(cx, callee.decl, arg, params[index]), params[index]),
  );
  return { kind: "call", callee, args: checked, type: t.resultOf(type), loc };
}
