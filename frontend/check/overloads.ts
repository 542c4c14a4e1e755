// Operators and indexing on a program's own types, and the choice among the methods of one name that a trait gives.

import { COMPARISONS } from "../../dialect/expansions/operators.ts";
import type { Location } from "../../dialect/ir/location.ts";
import type * as ast from "../syntax/ast.ts";
import type { Argument } from "./arguments.ts";
import { inferArgument, instantiateFunction, wrongCount } from "./arguments.ts";
import { borrow, type Context, inPlace, intrinsic, through, throughBorrows } from "./context.ts";
import type { FunctionDecl } from "./items.ts";
import { positionsOf, writtenValue } from "./named-arguments.ts";
import { binary, elementOf, elementwise } from "./operators.ts";
import { signatureOf } from "./resolve-type.ts";
import {
  coreName,
  coreSections,
  hasByItself,
  implementationOf,
  isLost,
  mendingHelp,
  OPERATOR_METHODS,
  showTrait,
  traitArguments,
  traitOfMethod,
} from "./traits.ts";
import type { Expr, ExprOf } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";
import { distance } from "./unify.ts";

/** A method, with the type that has it. */
interface Candidate {
  readonly method: FunctionDecl;
  readonly self: Ty;
}

/** The candidates that fit best. `given` has a type for each parameter that is given, and then one for the result. */
function bestOf(
  cx: Context,
  candidates: readonly Candidate[],
  given: (method: FunctionDecl) => readonly (Ty | undefined)[],
): Candidate[] {
  const distances = candidates.map(({ method, self }) => {
    const typeArgs = method.typeParams.map((_, index) => t.argsOf(self)[index] ?? t.unknown());
    const types = given(method);
    return t.argsOf(signatureOf(cx.program, method, typeArgs)).reduce((sum, param, index) => {
      const type = types[index];
      return sum + (type ? (distance(throughBorrows(param), throughBorrows(type)) ?? Infinity) : 0);
    }, 0);
  });
  const least = Math.min(...distances);
  return candidates.filter((_, index) => distances[index] === least && least < Infinity);
}

function ambiguity(cx: Context, candidates: readonly Candidate[], loc: Location): Expr {
  const notes = candidates.map(({ method }) => ({ message: "this one fits", loc: method.loc }));
  return cx.error("type-mismatch", loc, `more than one \`${candidates[0].method.name}\` fits here`, {
    notes,
    help: "give a literal a suffix, as in `2i64`, or write the type that is wanted",
  });
}

/** The one of several methods that a call means, with its arguments, which had to be checked to tell. */
export function chooseMethod(
  cx: Context,
  methods: readonly FunctionDecl[],
  self: Ty,
  written: readonly Argument[],
  { loc, hint, skipped }: { loc: Location; hint: Ty | undefined; skipped: number },
): { method?: FunctionDecl; args: readonly Argument[] } {
  if (methods.length === 1) return { method: methods[0], args: written };
  const values = written.map((arg) => inferArgument(cx, writtenValue(arg)));
  const args = written.map(
    (arg, index): Argument =>
      arg.kind === "named" ? { kind: "named", name: arg.name, value: values[index], loc: arg.loc } : values[index],
  );
  const given =
    (result: Ty | undefined) =>
    ({ syntax: { params } }: FunctionDecl): (Ty | undefined)[] => {
      const positions = positionsOf(
        params.slice(skipped).map(({ name }) => name.text),
        written,
      );
      return [
        ...params.map((_, index) => (index < skipped ? undefined : values[positions.indexOf(index - skipped)]?.type)),
        result,
      ];
    };
  const byArguments = bestOf(
    cx,
    methods.map((method) => ({ method, self })),
    given(undefined),
  );
  const byResult = bestOf(cx, byArguments, given(hint));
  const best = byResult.length > 0 ? byResult : byArguments;
  if (best.length === 1) return { method: best[0].method, args };
  if (values.some(({ type }) => t.hasError(type))) return { args };
  if (best.length > 1) ambiguity(cx, best, loc);
  else
    cx.error(
      "type-mismatch",
      loc,
      `no \`${methods[0].name}\` of ${t.describe(self)} takes (${values.map(({ type }) => t.show(type)).join(", ")})`,
      {
        notes: methods.map(({ loc }) => ({ message: "this one does not fit", loc })),
      },
    );
  return { args };
}

/** An operand is borrowed if its parameter is a borrow, and otherwise passed as any argument is. */
export const passOperand = (cx: Context, operand: Expr, param: Ty): Expr =>
  cx.coerce(t.kindOf(param) === "ref" ? borrow(through(operand), false, operand.loc, true) : through(operand), param);

function callWith(cx: Context, { method, self }: Candidate, operands: readonly Expr[], loc: Location): ExprOf<"call"> {
  const { callee, type } = instantiateFunction(cx, method, t.argsOf(self), loc);
  const args = operands.map((operand, index) => passOperand(cx, operand, t.argsOf(type)[index]));
  return { kind: "call", callee, args, type: t.resultOf(type), loc };
}

/** The method of a core trait that fits the operands, or the error that there is none. `symbol` is how it was asked for. */
function findMethod(
  cx: Context,
  trait: string,
  name: string,
  operands: readonly Expr[],
  symbol: string,
  loc: Location,
): Candidate | Expr {
  const { program } = cx;
  const [self, ...others] = operands.map(({ type }) => throughBorrows(type));
  // A literal may become any number type that has the trait.
  const owners = t.kindOf(self) === "unknown" ? [...t.SCALAR_TYPES.keys()].map(t.scalar) : [self];
  const candidates = owners.flatMap((owner) =>
    coreSections(program, owner, trait).flatMap(({ methods }) =>
      methods.has(name) ? { method: methods.get(name) as FunctionDecl, self: owner } : [],
    ),
  );
  const best = bestOf(cx, candidates, () => [self, ...others]);
  if (best.length === 1) return best[0];
  if (isLost(program, self, trait) || others.some(t.hasError)) return cx.invalid(loc);
  if (best.length > 1) return ambiguity(cx, best, loc);
  const shown = showTrait(trait, others, self);
  const isHidden = implementationOf(program, self)?.sections.some(
    (section) => section.trait.name === trait && !coreName(section.trait),
  );
  return cx.error(
    "type-mismatch",
    loc,
    `\`${t.show(self)}\` has no \`${symbol}\`${others.map((type) => ` with ${t.describe(type)}`).join("")}: it does not implement \`${shown}\``,
    {
      notes: candidates.map(({ method }) => ({ message: "this one does not fit", loc: method.loc })),
      help: isHidden
        ? `the program's own trait \`${trait}\` hides the built-in one, and gives no operator`
        : mendingHelp(self, shown, [name]),
    },
  );
}

/** Nothing if the operator is the language's own for these operands, whose types are known. */
export function overloadedOperator(
  cx: Context,
  operator: string,
  operands: readonly Expr[],
  loc: Location,
): Expr | undefined {
  const [self, other] = operands.map(({ type }) => throughBorrows(type));
  if (COMPARISONS.has(operator)) return overloadedComparison(cx, operator, operands, loc);
  const name = Object.hasOwn(OPERATOR_METHODS, operator) && OPERATOR_METHODS[operator];
  if (!name) return undefined;
  const trait = traitOfMethod(name);
  const isOwn = (type: Ty | undefined): boolean => type !== undefined && t.declOf(type)?.unit.isLibrary === false;
  const isNumber = (type: Ty | undefined): boolean => type !== undefined && t.scalarClass(elementOf(type)) !== 0;
  const isPlain =
    (isNumber(self) && (!other || isNumber(other))) || hasByItself(cx.program, self, trait, other ? [other] : []);
  if (
    isPlain ||
    !(
      isOwn(self) ||
      isOwn(other) ||
      coreSections(cx.program, self, trait).length > 0 ||
      (isNumber(self) && cx.program.units.has("core.Traits"))
    )
  )
    return undefined;
  const found = findMethod(cx, trait, name, operands, operator === "negate" ? "-" : operator, loc);
  return "method" in found && !("kind" in found) ? callWith(cx, found, operands, loc) : (found as Expr);
}

/** `a > b` is `b.less(a)`, and `a <= b` is `!b.less(a)`. */
function overloadedComparison(
  cx: Context,
  operator: string,
  operands: readonly Expr[],
  loc: Location,
): Expr | undefined {
  const self = throughBorrows(operands[0].type);
  const isEquality = operator === "==" || operator === "!=";
  const method = coreSections(cx.program, self, isEquality ? "Eq" : "Ord")[0]?.methods.get(isEquality ? "eq" : "less");
  if (!method) return undefined;
  const positions = operator === ">" || operator === "<=" ? [1, 0] : undefined;
  const call = { ...callWith(cx, { method, self }, operands, loc), positions };
  return operator.length === 1 || operator === "=="
    ? call
    : { kind: "elementwise", operation: "!", args: [call], type: t.BOOL, loc };
}

export function checkIndexed(cx: Context, base: Expr, index: Expr, loc: Location): Expr {
  return cx.whenKnown([index], loc, () => {
    const found = findMethod(cx, "Index", "at", [base, index], "[ ]", loc);
    if ("kind" in found) return found;
    const { callee: at, args, type } = callWith(cx, found, [base, index], loc);
    const forWriting = found.method.section?.methods.get("atMut");
    const atMut = forWriting && { decl: forWriting, typeArgs: at.typeArgs };
    return { kind: "indexed", base, index: args[1], at, atMut, type: t.argsOf(type)[0] ?? t.ERROR, loc };
  });
}

/** The type of index that a type takes, if it takes only one. */
export function indexHint(cx: Context, type: Ty): Ty | undefined {
  const sections = coreSections(cx.program, type, "Index");
  return sections.length === 1 ? traitArguments(cx.program, sections[0], type)[0] : undefined;
}

/** `a.add(b)` or `a.toStr()` on a built-in type, as a template with that bound may write it. */
export function callImplied(
  cx: Context,
  receiver: Expr,
  name: ast.Name,
  args: readonly Argument[],
  loc: Location,
): Expr | undefined {
  const implied = [
    ...Object.entries(OPERATOR_METHODS).map(([operator, method]) => [method, traitOfMethod(method), operator]),
    ["eq", "Eq", "=="],
    ["less", "Ord", "<"],
    ["toStr", "Show"],
  ];
  const [, trait, operator] = implied.find(([method]) => method === name.text) ?? [];
  if (!trait || !hasByItself(cx.program, receiver.type, trait, [])) return undefined;
  const arity = operator && operator !== "negate" ? 1 : 0;
  if (args.length !== arity) return wrongCount(cx, `\`${name.text}\``, arity, args, loc);
  if (!operator) return intrinsic("toStr", [inPlace(receiver)], t.STRING, loc);
  return arity === 0
    ? elementwise(cx, operator, [receiver], loc)
    : binary(cx, operator, receiver, inferArgument(cx, args[0]), loc);
}
