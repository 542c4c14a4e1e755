// Checks calls of function values and of methods, which depend on the type of an expression.

import type { Location } from "../../dialect/ir/location.ts";
import type * as ast from "../syntax/ast.ts";
import {
  type Argument,
  abandonCall,
  checkArgument,
  checkArguments,
  inferArgument,
  instantiateFunction,
  lendIfRead,
} from "./arguments.ts";
import { borrow, type Context, through, throughBorrows } from "./context.ts";
import { infer } from "./expressions.ts";
import type { TypeDecl } from "./items.ts";
import { type FunctionDecl, hasSelf } from "./items.ts";
import { bindArguments } from "./lambdas.ts";
import { checkNamedArguments, slotsOf } from "./named-arguments.ts";
import { memberHelp } from "./names.ts";
import { callImplied, chooseMethod, passOperand } from "./overloads.ts";
import { checkField, fieldIndex, knownMethods } from "./projections.ts";
import { suggestName } from "./suggest.ts";
import { coreName, implementationOf, isArithmetic, isLost, methodsNamed, traitArguments } from "./traits.ts";
import type { Positions } from "./tree.ts";
import { type Expr, settled } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";
import { checkVecMethod, VEC_METHODS } from "./vec-methods.ts";

export const isUnitLiteral = ([first, ...rest]: readonly Argument[]): boolean =>
  rest.length === 0 && (first.kind === "tuple" || first.kind === "aggregate") && first.parts.length === 0;

/** Arguments whose call must wait for a type are checked now, while their variables are in scope. */
const argumentsFor = (cx: Context, operand: Expr, args: readonly Argument[]): readonly Argument[] =>
  t.kindOf(throughBorrows(operand.type)) === "unknown" ? args.map((arg) => inferArgument(cx, arg)) : args;

/** `isCurried` lets the call give fewer arguments than the function has, or more. */
export function callValue(
  cx: Context,
  operand: Expr,
  written: readonly Argument[],
  loc: Location,
  isCurried: boolean,
): Expr {
  if (t.kindOf(operand.type) === "error") return abandonCall(cx, written, loc);
  const args = argumentsFor(cx, operand, written);
  const build = (): Expr => {
    const callee = through(operand);
    if (!t.isFunction(callee.type)) {
      const help = isCurried
        ? "two expressions side by side are a call; is an operator, a comma or a `;` missing?"
        : undefined;
      if (isCurried && ["call", "callValue"].includes(settled(operand).kind))
        cx.mismatch(loc, `too many arguments: the call gives ${t.describe(callee.type)}, which takes no more`, help);
      else cx.mismatch(callee.loc, `${t.describe(callee.type)} is not a function, so it cannot be called`, help);
      return abandonCall(cx, args, loc);
    }
    const params = t.paramsOf(callee.type);
    const type = t.resultOf(callee.type);
    const call = (given: readonly Argument[]): Expr =>
      checkArguments(cx, "this function", params, given, loc, (args) =>
        callee.kind === "function"
          ? { kind: "call", callee: callee.callee, args, type, loc }
          : { kind: "callValue", callee, args, type, loc },
      );
    if (isCurried && params.length === 0 && isUnitLiteral(args)) return call([]);
    if (!isCurried || args.length === params.length) return call(args);
    if (args.length < params.length)
      return bindArguments(
        callee,
        args.map((arg, index) => checkArgument(cx, arg, params[index])),
        loc,
      );
    const mayReturnFunction =
      t.isFunction(throughBorrows(type)) || (t.kindOf(type) === "unknown" && !t.scalarClass(type));
    return mayReturnFunction
      ? callValue(cx, call(args.slice(0, params.length)), args.slice(params.length), loc, true)
      : call(args);
  };
  const assumeFunction = (result: Ty): void =>
    void cx.solver.unify(
      throughBorrows(operand.type),
      t.fn(
        args.map((arg) => (arg as Expr).type),
        result,
      ),
    );
  return cx.whenKnown([operand], loc, build, assumeFunction);
}

export function checkMethodCall(
  cx: Context,
  { base, name }: ast.ExprOf<"field">,
  typeArgs: readonly Ty[],
  written: readonly ast.Expr[],
  loc: Location,
  options: CallOptions,
): Expr {
  const operand = infer(cx, base);
  if (t.kindOf(operand.type) === "error") return abandonCall(cx, written, loc);
  const args = argumentsFor(cx, operand, written);
  const build = (): Expr => callByName(cx, through(operand), name, typeArgs, args, loc, options);
  // A literal's methods are those of the type that it defaults to.
  const literal = t.head(throughBorrows(operand.type));
  if (literal.kind === "unknown" && literal.fallback === "literal")
    cx.solver.unify(literal, literal.allowed & t.INTEGER ? t.I32 : t.F64);
  return cx.whenKnown([operand], loc, build);
}

interface CallOptions {
  readonly hint?: Ty;
  readonly isCurried?: boolean;
}

/** For a receiver whose type is known. */
export function callByName(
  cx: Context,
  receiver: Expr,
  name: ast.Name,
  typeArgs: readonly Ty[],
  args: readonly Argument[],
  loc: Location,
  { hint, isCurried = false }: CallOptions = {},
): Expr {
  const implementation = implementationOf(cx.program, receiver.type);
  const methods = methodsNamed(implementation, name.text);
  if (methods.length > 0) {
    const { method, args: given } = chooseMethod(cx, methods, receiver.type, args, { loc, hint, skipped: 1 });
    return method ? callMethod(cx, method, receiver, name, typeArgs, given, loc) : abandonCall(cx, given, loc);
  }
  if (t.kindOf(receiver.type) === "vec" && VEC_METHODS.includes(name.text))
    return checkVecMethod(cx, receiver, name.text, args, loc);
  if (fieldIndex(receiver.type, name.text) >= 0)
    return callValue(cx, checkField(cx, receiver, name, name.loc), args, loc, isCurried);
  const implied = callImplied(cx, receiver, name, args, loc);
  if (implied) return implied;
  const help = suggestName(name.text, knownMethods(cx, receiver.type)) ?? memberHelp(cx, name.text);
  if (!isLost(cx.program, receiver.type, name.text))
    cx.error("unknown-name", name.loc, `${t.describe(receiver.type)} has no method \`${name.text}\``, { help });
  return abandonCall(cx, args, loc);
}

function callMethod(
  cx: Context,
  method: FunctionDecl,
  receiver: Expr,
  name: ast.Name,
  typeArgs: readonly Ty[],
  args: readonly Argument[],
  loc: Location,
): Expr {
  cx.program.checkVisible(method, cx.types.unit, name);
  cx.program.observe?.(name.loc, { name: method.name, loc: method.loc, decl: method });
  if (!hasSelf(method)) {
    cx.mismatch(
      name.loc,
      `\`${name.text}\` has no \`self\``,
      `call it as \`${t.declOf(receiver.type)?.name ?? t.show(receiver.type)}.${name.text}(…)\``,
    );
    return abandonCall(cx, args, loc);
  }
  const isBuiltIn = method.section !== undefined && coreName(method.section.trait) !== undefined;
  if (
    method.unit.isLibrary &&
    isBuiltIn &&
    method.syntax.params[0].type?.kind !== "borrow" &&
    receiver.kind === "access" &&
    t.kindOf(receiver.base.type) === "mutRef"
  ) {
    // It would copy the iterator, and leave the lent one where it was.
    const type = t.declared(cx.program.core("Iter", "Lent", "types") as TypeDecl, [
      receiver.type,
      ...traitArguments(cx.program, method.section, receiver.type),
    ]);
    return callByName(
      cx,
      { kind: "aggregate", parts: [borrow(receiver, true, receiver.loc)], type, loc: receiver.loc },
      name,
      typeArgs,
      args,
      loc,
    );
  }
  const { callee, type } = instantiateFunction(cx, method, [...t.argsOf(receiver.type), ...typeArgs], loc);
  const [{ type: self }, ...slots] = slotsOf(cx, callee, type);
  const lent = t.isRef(self) ? borrow(receiver, t.kindOf(self) === "mutRef", receiver.loc, true) : receiver;
  const first = cx.coerce(lent, self);
  const build = (rest: Expr[], positions?: Positions): Expr => ({
    kind: "call",
    callee,
    args: [first, ...rest],
    positions: positions && [0, ...positions.map((position) => position + 1)],
    hasReceiver: true,
    type: t.resultOf(type),
    loc,
  });
  // A template cannot know whether `a.add(b)` borrows its operand, so that is passed as the operator would pass it.
  const adapt = (arg: Argument, param: Ty): Argument => {
    const operand = inferArgument(cx, arg, param);
    return t.isRef(operand.type) && t.isRef(param) ? operand : passOperand(cx, operand, param);
  };
  // A key or an item that is a borrow is passed as it is.
  const lendData = (arg: Argument, param: Ty): Argument =>
    method.syntax.params[1 + slots.findIndex(({ type }) => type === param)]?.type?.kind === "borrow"
      ? lendIfRead(cx, arg, param)
      : arg;
  return checkNamedArguments(
    cx,
    `\`${name.text}\``,
    slots,
    args,
    loc,
    build,
    method.section && isArithmetic(method.section.trait)
      ? adapt
      : method.unit.isLibrary && !method.section
        ? lendData
        : undefined,
  );
}
