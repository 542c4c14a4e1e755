// Checks calls, with brackets or by space, and those of what has a name: functions, constructors and built-ins.

import type { Location } from "../../dialect/ir/location.ts";
import type * as ast from "../syntax/ast.ts";
import {
  abandonCall,
  adaptToLibrary,
  checkArguments,
  completeArguments,
  instantiateFunction,
  wrongCount,
} from "./arguments.ts";
import type { Context } from "./context.ts";
import { check, infer } from "./expressions.ts";
import { INFIX_WORDS } from "./foreign-names.ts";
import { checkLambda } from "./lambdas.ts";
import { checkNamedArguments, slotsOf } from "./named-arguments.ts";
import { isUnknownName, type Reference, resolveReference, typeArguments } from "./names.ts";
import { chooseMethod } from "./overloads.ts";
import { memberType, memberTypes } from "./resolve-type.ts";
import type { Expr } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";
import { callValue, checkMethodCall, isUnitLiteral } from "./value-calls.ts";

type Named = Exclude<Reference, { kind: "value" }>;

function constructedType(
  cx: Context,
  reference: Extract<Named, { kind: "struct" | "case" }>,
  loc: Location,
  hint: Ty | undefined,
): Ty {
  const { decl } = reference;
  if (hint && t.declOf(hint) === decl && reference.typeArgs.length === 0) return hint;
  return t.declared(decl, completeArguments(cx, decl.syntax.params, reference, loc));
}

function arityOf(cx: Context, reference: Named): number {
  if (reference.kind === "function") return reference.decl.syntax.params.length;
  if (reference.kind === "builtin") return reference.builtin.arity[0];
  if (reference.kind === "struct") return reference.decl.members.length;
  const type = t.declared(
    reference.decl,
    reference.decl.syntax.params.map(() => t.ERROR),
  );
  return t.argsOf(memberType(cx.program, type, reference.index)).length;
}

function callNamed(
  cx: Context,
  reference: Named,
  args: readonly ast.Expr[],
  loc: Location,
  hint: Ty | undefined,
): Expr {
  const what = `\`${reference.name}\``;
  if (reference.kind === "builtin") {
    const { arity, typeArity = 0, names, option } = reference.builtin;
    const given = args.findLast((arg) => arg.kind === "named" && arg.name.text === option) as
      | ast.ExprOf<"named">
      | undefined;
    const plain = args.filter((arg) => arg !== given);
    if (!arity.includes(plain.length))
      return wrongCount(cx, what, arity.length === 1 ? arity[0] : arity.join(" or "), plain, loc);
    if (reference.typeArgs.length === typeArity)
      return reference.builtin.check(cx, {
        args: plain.map((arg, at) => (arg.kind === "named" && arg.name.text === names?.[at] ? arg.value : arg)),
        option: given?.value,
        typeArgs: reference.typeArgs,
        loc,
        hint,
      });
    cx.mismatch(loc, `${what} takes ${typeArity} type argument(s) in \`< >\`, not ${reference.typeArgs.length}`);
    return abandonCall(cx, args, loc);
  }
  if (reference.kind === "function") {
    const self = t.tuple(reference.typeArgs);
    const { method: decl, args: given } = chooseMethod(cx, reference.overloads ?? [reference.decl], self, args, {
      loc,
      hint,
      skipped: 0,
    });
    if (!decl) return abandonCall(cx, given, loc);
    const { callee, type } = instantiateFunction(cx, decl, reference.typeArgs, loc);
    return checkNamedArguments(
      cx,
      what,
      slotsOf(cx, callee, type),
      given,
      loc,
      (args, positions) => ({ kind: "call", callee, args, positions, type: t.resultOf(type), loc }),
      decl.unit.isLibrary ? (arg, param) => adaptToLibrary(cx, decl, arg, param) : undefined,
    );
  }
  const type = constructedType(cx, reference, loc, hint);
  if (reference.kind === "struct") {
    const { decl } = reference;
    if (decl.unit !== cx.types.unit && decl.members.some(({ isPrivate }) => isPrivate)) {
      cx.error("unknown-name", loc, `${what} has private fields, so only its own file can make one`);
    }
    const slots = memberTypes(cx.program, type).map((type, index) => ({
      name: decl.members[index].member.name.text,
      loc: decl.members[index].member.name.loc,
      type,
    }));
    return checkNamedArguments(cx, what, slots, args, loc, (parts, positions) => ({
      kind: "aggregate",
      parts,
      positions,
      type,
      loc,
    }));
  }
  const { index } = reference;
  const payloadType = memberType(cx.program, type, index);
  const parts = t.argsOf(payloadType);
  const wrap = (payload: Expr): Expr => ({ kind: "case", index, payload, type, loc });
  if (parts.length > 1 && args.length === 1 && args[0].kind !== "number") return wrap(check(cx, args[0], payloadType));
  const given: readonly ast.Expr[] =
    parts.length === 1 && args.length !== 1 ? [{ kind: "tuple", parts: [...args], loc }] : args;
  return checkArguments(cx, what, parts, given, loc, (parts) =>
    wrap({ kind: "aggregate", parts, type: payloadType, loc }),
  );
}

/** A name that is not called. A constructor or a built-in becomes a lambda that calls it. */
export function referenceAsValue(cx: Context, reference: Reference, loc: Location, hint: Ty | undefined): Expr {
  if (reference.kind === "value") return reference.value;
  if (reference.kind === "function" && (reference.overloads?.length ?? 1) === 1)
    return { kind: "function", ...instantiateFunction(cx, reference.decl, reference.typeArgs, loc), loc };
  const arity = arityOf(cx, reference);
  if (reference.kind === "case" && arity === 0) return callNamed(cx, reference, [], loc, hint);
  const names = Array.from({ length: arity }, (_, index): ast.Name => ({ text: `argument ${index + 1}`, loc }));
  const body = (wanted: Ty): Expr => {
    const args = names.map(
      (name): ast.Expr => ({
        kind: "call",
        callee: { kind: "name", name: { text: " move", loc }, loc },
        args: [{ kind: "name", name, loc }],
        loc,
      }),
    );
    return cx.coerce(callNamed(cx, reference, args, loc, wanted), wanted);
  };
  return checkLambda(
    cx,
    { captures: [], params: names.map((name) => ({ name, mutable: false, loc })), body, loc },
    hint,
  );
}

export function checkCall(cx: Context, { callee, args, loc }: ast.ExprOf<"call">, hint: Ty | undefined): Expr {
  const bare = callee.kind === "instance" ? callee.template : callee;
  const reference = resolveReference(cx, bare, hint);
  const typeArgs = callee.kind === "instance" ? typeArguments(cx, callee.args) : [];
  if (!reference && bare.kind === "field") return checkMethodCall(cx, bare, typeArgs, args, loc, { hint });
  if (reference && reference.kind !== "value") {
    const instance =
      typeArgs.length === 0 ? reference : { ...reference, typeArgs: [...reference.typeArgs, ...typeArgs] };
    return callNamed(cx, instance, args, loc, hint);
  }
  const value = reference?.value ?? infer(cx, bare);
  if (typeArgs.length > 0 && value.kind !== "error") cx.mismatch(callee.loc, "only a template takes type arguments");
  return callValue(cx, value, args, loc, false);
}

export function checkApplication(cx: Context, { callee, args, loc }: ast.ExprOf<"apply">, hint: Ty | undefined): Expr {
  const word = args.find(
    (arg) => arg.kind === "name" && INFIX_WORDS.includes(arg.name.text) && isUnknownName(cx, arg.name.text),
  );
  if (word) return infer(cx, word);
  if (callee.kind === "name" && callee.name.text === "f" && args[0].kind === "string" && isUnknownName(cx, "f")) {
    const help = 'a format string starts with `$`, as in `$"x is {x}"`';
    return cx.error("unknown-name", callee.loc, "unknown name `f`", { help });
  }
  const reference = resolveReference(cx, callee, hint);
  if (!reference && callee.kind === "field")
    return checkMethodCall(cx, callee, [], args, loc, { hint, isCurried: true });
  if (!reference || reference.kind === "value")
    return callValue(cx, reference?.value ?? infer(cx, callee), args, loc, true);
  const arity = arityOf(cx, reference);
  if (arity === 0 && isUnitLiteral(args)) return callNamed(cx, reference, [], loc, hint);
  const [first] = args;
  // `Rect pair` gives the whole payload, and `Rect width` only its first part.
  const isPayload =
    first.kind === "tuple" || (first.kind === "name" && isTupleOf(cx.typeOfVariable(first.name.text), arity));
  const takesAll = reference.kind !== "function" && (args.length > arity || (reference.kind === "case" && isPayload));
  if (args.length === arity || takesAll) return callNamed(cx, reference, args, loc, hint);
  return callValue(cx, referenceAsValue(cx, reference, callee.loc, undefined), args, loc, true);
}

const isTupleOf = (type: Ty | undefined, length: number): boolean =>
  type !== undefined && t.kindOf(type) === "tuple" && t.argsOf(type).length === length;
