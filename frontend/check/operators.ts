// Checks operators.

import { COMPARISONS, OPERATORS, type Operator } from "../../dialect/expansions/operators.ts";
import type { Location } from "../../dialect/ir/location.ts";
import type * as ast from "../syntax/ast.ts";
import { type Context, castHelp, intrinsic, through, throughBorrows } from "./context.ts";
import { constant, infer } from "./expressions.ts";
import { overloadedOperator } from "./overloads.ts";
import { containerFault } from "./resolve-type.ts";
import { coreSections, findPart, isLost, mendingHelp } from "./traits.ts";
import { type ComparisonName, type Expr, settled } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";

const isContainer = (type: Ty): boolean => t.kindOf(type) === "tensor" || t.kindOf(type) === "simd";
export const elementOf = (type: Ty): Ty => (isContainer(type) ? t.argsOf(type)[0] : type);

/** `element` in the shape of `like`: a tensor or a vector of it if `like` is one. */
export function shapedLike(like: Ty, element: Ty): Ty {
  const known = t.head(like);
  return known.kind === "tensor" || known.kind === "simd"
    ? { kind: known.kind, args: [element, known.args[1]] }
    : element;
}

export function checkBinary(cx: Context, expr: ast.ExprOf<"binary">, hint: Ty | undefined): Expr {
  const { operator, loc } = expr;
  if (operator === "&&" || operator === "||") {
    const [condition, right] = [expr.left, expr.right].map((side) => checkCondition(cx, side));
    const decided = constant(cx, { value: operator === "||" ? 1n : 0n, type: "bool" }, loc);
    const [body, otherwise] = operator === "&&" ? [right, decided] : [decided, right];
    return { kind: "if", branches: [{ condition, body }], otherwise, type: t.BOOL, loc };
  }
  if (operator === "<" && isTemplateName(cx, expr.left))
    return cx.error("syntax", loc, "type arguments go in `</ />` here", {
      help: "write `name</T/>(…)`, or leave them out",
    });
  if (operator === ">" && expr.left.kind === "binary" && isTemplateName(cx, expr.left.left))
    return infer(cx, expr.left);
  const left = infer(cx, expr.left);
  // The count's type must not decide the type of `1 << n` where the context already does.
  const isShift = operator === "<<" || operator === ">>";
  if (isShift && hint && left.kind === "constant" && t.scalarClass(hint) === t.INTEGER)
    cx.solver.unify(left.type, hint);
  return binary(
    cx,
    operator,
    left,
    infer(cx, expr.right, COMPARISONS.has(operator) ? throughBorrows(left.type) : undefined),
    loc,
  );
}

/** No function or generic type can be compared, so a `<` after one was meant to open type arguments. */
function isTemplateName(cx: Context, expr: ast.Expr): boolean {
  if (expr.kind !== "name" || cx.hasVariable(expr.name.text)) return false;
  const [value, type] = (["values", "types"] as const).map((space) =>
    cx.program.lookup(cx.types.unit, expr.name.text, space),
  );
  return value?.kind === "fun" || (type?.kind === "type" && type.syntax.params.length > 0);
}

export function checkCondition(cx: Context, expr: ast.Expr): Expr {
  const condition = through(infer(cx, expr));
  if (t.kindOf(condition.type) !== "tensor") return cx.coerce(condition, t.BOOL);
  return cx.mismatch(
    expr.loc,
    `expected \`bool\`, found ${t.describe(condition.type)}`,
    "reduce it with `all(…)` or `any(…)`; `&` and `|` work element by element",
  );
}

/** If its operands' types never become known, an operation is taken to be on scalars of one type. */
const assumeScalars =
  (cx: Context, name: string, args: readonly Expr[]) =>
  (result: Ty): void => {
    const { accepts, yields } = OPERATORS.get(name) as Operator;
    const known = args.map((arg) => throughBorrows(arg.type)).find((type) => t.kindOf(type) !== "unknown");
    for (const { type } of args) {
      if (t.kindOf(type) === "unknown" && known && !isContainer(known)) cx.solver.unify(type, known);
      else if (t.kindOf(type) === "unknown") cx.solver.restrict(type, accepts & t.SCALAR);
    }
    if (yields !== "bool" && yields !== "complex" && !known) cx.solver.unify(result, args[args.length - 1].type);
  };

export function binary(cx: Context, operator: string, leftOperand: Expr, rightOperand: Expr, loc: Location): Expr {
  const build = (): Expr => {
    const left = through(leftOperand);
    const right = through(rightOperand);
    const overloaded =
      (t.scalarClass(left.type) && t.scalarClass(right.type)) || overloadedOperator(cx, operator, [left, right], loc);
    if (typeof overloaded === "object") return overloaded;
    const isPlain = (type: Ty): boolean => t.scalarClass(type) === 0 && !isContainer(type);
    if (operator === "+" && t.kindOf(left.type) === "string")
      return intrinsic("concat", [left, cx.coerce(right, t.STRING)], t.STRING, loc);
    if (!COMPARISONS.has(operator) || !isPlain(left.type)) return elementwise(cx, operator, [left, right], loc);
    requireComparable(cx, left.type, operator === "==" || operator === "!=" ? "Eq" : "Ord", loc);
    return intrinsic(operator as ComparisonName, [left, cx.coerce(right, left.type)], t.BOOL, loc);
  };
  const operands = [leftOperand, rightOperand];
  return cx.whenKnown(operands, loc, build, assumeScalars(cx, operator, operands));
}

/** Values compare part by part, so no part may be a function, a tensor or a vector, unless it is in a type with the trait. */
function requireComparable(cx: Context, type: Ty, trait: string, loc: Location): void {
  cx.finally(() => {
    const hasTrait = (part: Ty): boolean => coreSections(cx.program, part, trait).length > 0;
    const isInTheWay = (part: Ty): boolean =>
      t.isFunction(part) || isContainer(part) || (trait === "Ord" && t.kindOf(part) === "complex");
    if (!findPart(cx.program, type, isInTheWay, hasTrait)) return;
    if (isLost(cx.program, type, trait)) return void cx.invalid(loc);
    const help =
      t.declOf(type)?.unit.isLibrary === false ? mendingHelp(type, trait, [trait === "Eq" ? "eq" : "less"]) : undefined;
    cx.mismatch(loc, `values of ${t.describe(type)} cannot be compared`, help);
  });
}

/** An operation on scalars, or element by element on tensors or vectors, with scalars spread over them. */
export function elementwise(cx: Context, name: string, operands: readonly Expr[], loc: Location, written = name): Expr {
  const build = (): Expr => {
    const { accepts, yields } = OPERATORS.get(name) as Operator;
    const args = operands.map(through);
    const overloaded = name === "negate" && overloadedOperator(cx, name, args, loc);
    if (overloaded) return overloaded;
    const label = `\`${name === "negate" ? "-" : written}\``;
    const values = name === "select" ? args.slice(1) : args;
    const elements = values.map(({ type }) => elementOf(type));
    const element = elements.find((type) => t.kindOf(type) === "complex") ?? elements[0];
    if (name === "select" && !cx.solver.unify(elementOf(args[0].type), t.BOOL)) {
      return cx.mismatch(args[0].loc, `the mask of \`select\` is made of \`bool\`, not ${t.describe(args[0].type)}`);
    }
    const refused = values.find(({ type }) => !cx.solver.restrict(elementOf(type), accepts));
    if (refused && t.kindOf(elementOf(refused.type)) === "complex")
      return cx.mismatch(loc, `${label} does not work on complex numbers`, "take `abs`, `real` or `imag` of it first");
    if (refused) {
      const help = operandHelp(name, accepts, refused.type);
      return cx.mismatch(loc, `${label} needs ${t.describeClass(accepts)}, not ${t.describe(refused.type)}`, help);
    }
    const beside = (own: Ty): Ty => (name === "select" || t.kindOf(own) === "complex" ? element : t.partOf(element));
    const other = values.find(({ type }) => !cx.solver.unify(elementOf(type), beside(elementOf(type))));
    if (other && (name === "<<" || name === ">>"))
      args[1] = { kind: "elementwise", operation: "cast", args: [other], type: shapedLike(other.type, element), loc };
    else if (other) {
      const message = `${label} needs one type on both sides, not ${t.describe(values[0].type)} and ${t.describe(values[Math.max(1, values.indexOf(other))].type)}`;
      const first = settled(values[0]);
      const isChain = COMPARISONS.has(name) && first.kind === "elementwise" && COMPARISONS.has(first.operation);
      // An integer is the side to convert, and a `bool` before that.
      const isWider = t.scalarClass(elementOf(other.type)) === t.FLOAT || t.scalarClass(element) === t.BOOLEAN;
      const target = isWider && t.scalarClass(element) !== t.FLOAT ? elementOf(other.type) : element;
      return cx.mismatch(loc, message, isChain ? "comparisons do not chain; write `a < b && b < c`" : castHelp(target));
    }
    const scalar = { bool: t.BOOL, part: t.partOf(element), complex: t.complex(element), same: element }[
      yields ?? "same"
    ];
    if (yields === "complex")
      cx.finally(() => {
        const fault =
          containerFault(scalar) ?? args.map(({ type }) => containerFault(shapedLike(type, scalar))).find((one) => one);
        if (fault) cx.mismatch(loc, fault);
      });
    if (!args.some(({ type }) => isContainer(type)))
      return { kind: "elementwise", operation: name, args, type: scalar, loc };
    const containers = args.map(({ type }) => type).filter(isContainer);
    const [widest] = containers.sort((a, b) => t.sizeOf(b) - t.sizeOf(a));
    const misfit = containers.find(
      (type) =>
        t.kindOf(type) !== t.kindOf(widest) || (t.kindOf(type) === "simd" && t.sizeOf(type) !== t.sizeOf(widest)),
    );
    if (misfit) return cx.mismatch(loc, `${label} cannot combine ${t.describe(widest)} and ${t.describe(misfit)}`);
    return { kind: "elementwise", operation: name, args, type: shapedLike(widest, scalar), loc };
  };
  return cx.whenKnown(operands, loc, build, assumeScalars(cx, name, operands));
}

function operandHelp(operation: string, accepts: number, found: Ty): string | undefined {
  if ((accepts & t.SCALAR) === t.FLOAT && t.scalarClass(elementOf(found))) return "convert it first: `cast<f64>(…)`";
  if (operation === "+" && t.kindOf(found) === "string")
    return "to join text, turn the number into a string with `toStr`";
  if (operation === "^" && t.scalarClass(elementOf(found)) === t.FLOAT) return "for a power, write `pow(x, y)`";
  if (operation === "-" && t.isFunction(found)) return "a negative argument by space goes in brackets: `f (-1)`";
  if (t.isUnit(found)) return "a function with no `-> T` gives `()`";
  if (t.kindOf(found) === "vec") return "arithmetic works on tensors, as in `tensor((2,), {1, 2})`";
  const isWrapped = ["Option", "Result"].includes(t.declOf(found)?.name ?? "");
  return isWrapped ? "take the value out with `match`, `?`, `.unwrap()` or `.unwrapOr(…)`" : undefined;
}
