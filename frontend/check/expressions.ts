// Checks expressions: the dispatch, and the forms that need no file of their own.

import type { Location } from "../../dialect/ir/location.ts";
import * as ast from "../syntax/ast.ts";
import { refuseName } from "./arguments.ts";
import { checkAssignment } from "./assignments.ts";
import { checkApplication, checkCall, referenceAsValue } from "./calls.ts";
import type { Constant } from "./constants.ts";
import { access, borrow, type Context, intrinsic, through, unit } from "./context.ts";
import { checkFormat } from "./formats.ts";
import { checkLambda, expectMutableFunction } from "./lambdas.ts";
import { warnIfNoQuote, warnIfRepeated } from "./lints.ts";
import { checkRange, readNumber } from "./literals.ts";
import { checkLoop } from "./loops.ts";
import { resolveReference } from "./names.ts";
import { checkBinary, elementwise } from "./operators.ts";
import { checkField, checkIndex } from "./projections.ts";
import { checkTry } from "./question.ts";
import { checkQuote, checkSplice } from "./quotes.ts";
import { checkBlock, checkBroken, checkIf, checkJump, checkMatch } from "./statements.ts";
import type { Computed, Expr } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";

/** Checks an expression that must have a given type. */
export function check(cx: Context, expr: ast.Expr, wanted: Ty): Expr {
  switch (expr.kind) {
    case "group":
      return check(cx, expr.inner, wanted);
    case "block":
      return checkBlock(cx, expr, wanted);
    case "if":
      return checkIf(cx, expr, wanted);
    case "match":
      return checkMatch(cx, expr, wanted);
    case "splice":
      return cx.coerce(
        checkSplice(cx, expr, wanted, (code) => check(cx, code, wanted)),
        wanted,
      );
    default:
      return cx.coerce(infer(cx, expr, wanted), wanted);
  }
}

/** Finds an expression's type. `hint` is the type that it will be asked to have, if that is known. */
export function infer(cx: Context, expr: ast.Expr, hint?: Ty): Expr {
  const { loc } = expr;
  switch (expr.kind) {
    case "number":
      return checkNumber(cx, expr, false, loc);
    case "string":
      return constant(cx, { value: expr.value }, loc);
    case "bool":
      return constant(cx, { value: expr.value ? 1n : 0n, type: "bool" }, loc);
    case "name":
    case "instance":
    case "field": {
      const reference = resolveReference(cx, expr, hint);
      if (reference) return referenceAsValue(cx, reference, loc, hint);
      return checkField(cx, infer(cx, (expr as ast.ExprOf<"field">).base), (expr as ast.ExprOf<"field">).name, loc);
    }
    case "group":
      return infer(cx, expr.inner, hint);
    case "tuple": {
      const hints =
        hint && t.kindOf(hint) === "tuple" && t.argsOf(hint).length === expr.parts.length ? t.argsOf(hint) : [];
      const parts = expr.parts.map((part, index) => (hints[index] ? check(cx, part, hints[index]) : infer(cx, part)));
      return { kind: "aggregate", parts, type: t.tuple(parts.map((part) => part.type)), loc };
    }
    case "vec": {
      const element =
        hint && t.kindOf(hint) === "vec" ? t.argsOf(hint)[0] : cx.fresh(loc, "the type of this list's elements");
      expectMutableFunction(cx, expr.elements, element);
      const elements = expr.elements.map((item) => check(cx, item, element));
      warnIfRepeated(cx, expr, elements);
      return intrinsic("vec", elements, t.vec(element), loc);
    }
    case "format":
      return checkFormat(cx, expr);
    case "try":
      return checkTry(cx, expr);
    case "named":
      return refuseName(cx, expr);
    case "list":
      return cx.mismatch(loc, "an element list stands only as the second argument of the built-in `tensor`");
    case "index":
      return checkIndex(cx, expr);
    case "call":
      return checkCall(cx, expr, hint);
    case "apply":
      return checkApplication(cx, expr, hint);
    case "unary":
      if (ast.looksLikeQuote(expr) && cx.isStaged) return checkQuote(cx, expr);
      warnIfNoQuote(cx.diagnostics, expr);
      return checkUnary(cx, expr);
    case "splice":
      return checkSplice(cx, expr, hint, (code) => infer(cx, code, hint));
    case "binary":
      return checkBinary(cx, expr, hint);
    case "assign":
      return checkAssignment(cx, expr);
    case "block":
    case "if":
    case "match":
      return check(cx, expr, t.unknown());
    case "while":
    case "for":
    case "forIn":
      return checkLoop(cx, expr);
    case "lambda":
      return checkLambda(cx, expr, hint);
    case "return":
    case "break":
    case "continue":
      return checkJump(cx, expr);
    case "broken":
      return checkBroken(cx, expr);
  }
}

/** Checks an operand that may be a borrow of the wanted type, which is then read through. */
export function checkThrough(cx: Context, expr: ast.Expr, wanted: Ty): Expr {
  return cx.coerce(through(infer(cx, expr)), wanted);
}

/** Checks an index, an extent or a count: any integer type will do. */
export function checkInteger(cx: Context, expr: ast.Expr): Expr {
  return requireInteger(cx, through(infer(cx, expr)));
}

export function requireInteger(cx: Context, value: Expr): Expr {
  if (value.kind === "constant" && t.kindOf(value.type) === "unknown") cx.solver.unify(value.type, t.INDEX);
  if (cx.solver.restrict(value.type, t.INTEGER)) return value;
  return cx.mismatch(value.loc, `expected an integer, found ${t.describe(value.type)}`);
}

const stored = (data: Computed, loc: Location): Expr =>
  access({ kind: "global", data, type: t.ref(data.type), loc }, true);

export function constant(cx: Context, { value, digits, type: name, data }: Constant, loc: Location): Expr {
  if (data && t.isUnit(data.type)) return unit(loc);
  if (data && t.kindOf(data.type) !== "scalar") return stored(data, loc);
  if (value === undefined) return cx.invalid(loc);
  if (typeof value === "string") return { kind: "string", value, type: t.STRING, loc };
  const type = name ? t.scalar(name) : cx.withFallback(typeof value === "bigint" ? t.NUMBER : t.FLOAT, "literal");
  cx.finally(() => {
    const target = t.SCALAR_TYPES.get(t.show(type));
    if (target && !checkRange({ value, digits }, target, loc, cx.diagnostics)) cx.invalid(loc);
  });
  return { kind: "constant", value, digits, data: name ? data : undefined, type, loc };
}

function checkNumber(cx: Context, { text }: ast.ExprOf<"number">, isNegated: boolean, loc: Location): Expr {
  const literal = readNumber(text, loc, cx.diagnostics);
  if (!literal) return cx.invalid(loc);
  const number = constant(cx, { ...literal, value: isNegated ? -literal.value : literal.value }, loc);
  return number.kind === "constant" && typeof number.value === "bigint" && number.value < 0n
    ? { ...number, isFromEnd: true }
    : number;
}

function checkUnary(cx: Context, { operator, operand: syntax, isArgument, loc }: ast.ExprOf<"unary">): Expr {
  // The sign belongs to the literal, so that `-128i8` fits.
  const bare = ast.ungroup(syntax);
  if (operator === "-" && bare.kind === "number") return checkNumber(cx, bare, true, loc);
  const operand = infer(cx, syntax);
  if (operator === "&" || operator === "&mut") {
    const target = operand.kind === "constant" && operand.data ? stored(operand.data, operand.loc) : operand;
    return { ...borrow(target, operator === "&mut", loc, isArgument), isWritten: true } as Expr;
  }
  if (operator !== "@") return elementwise(cx, operator === "-" ? "negate" : operator, [operand], loc);
  if (!t.isRef(operand.type) && cx.isBorrowedCapture(operand)) return operand;
  const build = (): Expr =>
    t.isRef(operand.type)
      ? { ...access(operand, false), loc }
      : cx.mismatch(loc, `\`@\` needs a borrow, not ${t.describe(operand.type)}`, "remove the `@`");
  return t.isRef(operand.type) ? build() : cx.whenKnown([operand], loc, build);
}
