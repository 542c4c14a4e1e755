// Checks calls: of functions, constructors, built-ins, methods and function values, with brackets or by space.

import type { Location } from "../../dialect/location.ts";
import type * as ast from "../syntax/ast.ts";
import { hasAttribute } from "./attributes.ts";
import { borrow, type Context, through, throughBorrows } from "./context.ts";
import { check, infer } from "./expressions.ts";
import { INFIX_WORDS } from "./foreign-names.ts";
import { implementationOf, isBuiltinTrait } from "./impls.ts";
import { type FunctionDecl, hasSelf } from "./items.ts";
import { bindArguments, checkLambda } from "./lambdas.ts";
import { isUnknownName, memberHelp, type Reference, resolveReference, typeArguments } from "./names.ts";
import { checkField, fieldIndex } from "./projections.ts";
import { instanceFault, memberType, memberTypes, signatureOf } from "./resolve-type.ts";
import { suggestName } from "./suggest.ts";
import { type Expr, type FunctionRef, settled } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";
import { checkVecMethod, VEC_METHODS } from "./vec-methods.ts";

type Named = Exclude<Reference, { kind: "value" }>;

/** An argument that is checked once the parameter's type is known, or one that had to be checked before. */
export type Argument = ast.Expr | Expr;

const checkArgument = (cx: Context, arg: Argument, wanted: Ty): Expr =>
  "type" in arg ? cx.coerce(arg, wanted) : check(cx, arg, wanted);
export const inferArgument = (cx: Context, arg: Argument, hint?: Ty): Expr =>
  "type" in arg ? arg : infer(cx, arg, hint);

/** Checks the arguments of a call that already has an error, for errors of their own. */
function abandonCall(cx: Context, args: readonly Argument[], loc: Location): Expr {
  for (const arg of args) if (arg.kind !== "list") cx.abandon(inferArgument(cx, arg).type);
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
    what === "`print`" && !few ? 'join them into one text, as in `"x is " + toStr(x)`, or print a tuple' : undefined;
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
function completeArguments(
  cx: Context,
  names: readonly ast.Name[],
  { name, typeArgs }: Pick<Named, "name" | "typeArgs">,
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
  if (typeArgs.length > 0) cx.finally(() => checkInstance(cx, decl, typeArgs, type, loc));
  return {
    callee: { decl, typeArgs, site: hasAttribute(decl.syntax.attributes, "BlameCaller") ? loc : undefined },
    type,
  };
}

function checkInstance(cx: Context, decl: FunctionDecl, typeArgs: readonly Ty[], signature: Ty, loc: Location): void {
  const fault = instanceFault(signature);
  if (fault) cx.mismatch(loc, fault);
  decl.typeParams.forEach(({ name, bounds }, index) => {
    for (const bound of t.hasError(typeArgs[index]) ? [] : bounds) {
      const trait = isBuiltinTrait(bound) ? undefined : cx.program.resolvePath(decl.unit, bound, "types", "trait");
      if (!trait || (trait.kind === "trait" && implementationOf(cx.program, typeArgs[index])?.traits.has(trait)))
        continue;
      cx.error("trait-mismatch", loc, `${t.describe(typeArgs[index])} does not implement \`${trait.name}\``, {
        notes: [{ message: `\`${decl.name}\` asks for it here`, loc: name.loc }],
        help: `add a \`trait ${trait.name}\` section to \`impl ${t.show(typeArgs[index])}\``,
      });
    }
  });
}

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
    const { arity, typeArity = 0 } = reference.builtin;
    if (!arity.includes(args.length))
      return wrongCount(cx, what, arity.length === 1 ? arity[0] : arity.join(" or "), args, loc);
    if (reference.typeArgs.length === typeArity)
      return reference.builtin.check(cx, { args, typeArgs: reference.typeArgs, loc, hint });
    cx.mismatch(loc, `${what} takes ${typeArity} type argument(s) in \`< >\`, not ${reference.typeArgs.length}`);
    return abandonCall(cx, args, loc);
  }
  if (reference.kind === "function") {
    const { callee, type } = instantiateFunction(cx, reference.decl, reference.typeArgs, loc);
    const params = t.paramsOf(type);
    const given = reference.decl.unit.isLibrary ? args.map((arg, index) => lendIfRead(cx, arg, params[index])) : args;
    return checkArguments(cx, what, params, given, loc, (args) => ({
      kind: "call",
      callee,
      args,
      type: t.resultOf(type),
      loc,
    }));
  }
  const type = constructedType(cx, reference, loc, hint);
  if (reference.kind === "struct") {
    const { decl } = reference;
    if (decl.unit !== cx.types.unit && decl.members.some(({ isPrivate }) => isPrivate)) {
      cx.error("unknown-name", loc, `${what} has private fields, so only its own file can make one`);
    }
    return checkArguments(cx, what, memberTypes(cx.program, type), args, loc, (parts) => ({
      kind: "aggregate",
      parts,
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

/** What the core library's functions only read, they take as a value or as a borrow. */
function lendIfRead(cx: Context, arg: ast.Expr, param: Ty | undefined): Argument {
  if (!param || t.kindOf(param) !== "ref") return arg;
  return borrow(through(infer(cx, arg)), false, arg.loc, true);
}

/** A name that is not called. A constructor or a built-in becomes a lambda that calls it. */
export function referenceAsValue(cx: Context, reference: Reference, loc: Location, hint: Ty | undefined): Expr {
  if (reference.kind === "value") return reference.value;
  if (reference.kind === "function")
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
  if (!reference && bare.kind === "field") return checkMethodCall(cx, bare, typeArgs, args, loc);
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
    const help = 'there are no format strings; write `"x is " + toStr(x)`';
    return cx.error("unknown-name", callee.loc, "unknown name `f`", { help });
  }
  const reference = resolveReference(cx, callee, hint);
  if (!reference && callee.kind === "field") return checkMethodCall(cx, callee, [], args, loc, true);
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

const isUnitLiteral = ([first, ...rest]: readonly Argument[]): boolean =>
  rest.length === 0 && (first.kind === "tuple" || first.kind === "aggregate") && first.parts.length === 0;

/** Arguments whose call must wait for a type are checked now, while their variables are in scope. */
const argumentsFor = (cx: Context, operand: Expr, args: readonly Argument[]): readonly Argument[] =>
  t.kindOf(throughBorrows(operand.type)) === "unknown" ? args.map((arg) => inferArgument(cx, arg)) : args;

/** `isCurried` lets the call give fewer arguments than the function has, or more. */
function callValue(cx: Context, operand: Expr, written: readonly Argument[], loc: Location, isCurried: boolean): Expr {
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

function checkMethodCall(
  cx: Context,
  { base, name }: ast.ExprOf<"field">,
  typeArgs: readonly Ty[],
  written: readonly ast.Expr[],
  loc: Location,
  isCurried = false,
): Expr {
  const operand = infer(cx, base);
  if (t.kindOf(operand.type) === "error") return abandonCall(cx, written, loc);
  const args = argumentsFor(cx, operand, written);
  const build = (): Expr => {
    const receiver = through(operand);
    const methods = implementationOf(cx.program, receiver.type)?.methods;
    const method = methods?.get(name.text);
    if (method) return callMethod(cx, method, receiver, name, typeArgs, args, loc);
    if (t.kindOf(receiver.type) === "vec" && VEC_METHODS.includes(name.text))
      return checkVecMethod(cx, receiver, name.text, args, loc);
    if (fieldIndex(receiver.type, name.text) >= 0)
      return callValue(cx, checkField(cx, receiver, name, name.loc), args, loc, isCurried);
    const known = methods?.keys() ?? (t.kindOf(receiver.type) === "vec" ? VEC_METHODS : []);
    const help = suggestName(name.text, known) ?? memberHelp(cx, name.text);
    cx.error("unknown-name", name.loc, `${t.describe(receiver.type)} has no method \`${name.text}\``, { help });
    return abandonCall(cx, args, loc);
  };
  // A literal's methods are those of the type that it defaults to.
  const literal = t.head(throughBorrows(operand.type));
  if (literal.kind === "unknown" && literal.fallback === "literal")
    cx.solver.unify(literal, literal.allowed & t.INTEGER ? t.I32 : t.F64);
  return cx.whenKnown([operand], loc, build);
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
  const { callee, type } = instantiateFunction(cx, method, [...t.argsOf(receiver.type), ...typeArgs], loc);
  const [self, ...params] = t.paramsOf(type);
  const lent = t.isRef(self) ? borrow(receiver, t.kindOf(self) === "mutRef", receiver.loc, true) : receiver;
  const first = cx.coerce(lent, self);
  return checkArguments(cx, `\`${name.text}\``, params, args, loc, (rest) => ({
    kind: "call",
    callee,
    args: [first, ...rest],
    hasReceiver: true,
    type: t.resultOf(type),
    loc,
  }));
}
