// Makes a body with errors fit to be emitted, so that the same run reports its ownership errors too.
//
// An expression that is wrong, or that takes an operand of no known type, becomes an error node: any value of its type.
// What it hid could only add errors, but for an assignment, which fills a variable again, and a jump. So a variable with
// a hidden assignment is not checked, and where a jump is hidden, nothing is taken to run after an error node.

import type { Location } from "../../dialect/ir/location.ts";
import type { Context } from "./context.ts";
import { binding } from "./context.ts";
import { signatureOf } from "./resolve-type.ts";
import type { Expr, FunctionRef, Pattern, Statement } from "./tree.ts";
import { childrenOf, isPlace, patternsIn, settled } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";

export function isolateErrors(cx: Context, body: Expr): void {
  const damaged = new Set(cx.damage);
  const isWrong = (expr: Expr): boolean =>
    expr.kind === "error" ||
    (expr.kind === "deferred" && !expr.resolved) ||
    damaged.has(expr.loc) ||
    t.isUnsettled(expr.type) ||
    operandsOf(expr).some(({ type }) => t.isUnsettled(type)) ||
    patternsOf(expr).some((pattern) => isWrongPattern(pattern, damaged)) ||
    calleesOf(expr).some(
      ({ decl, typeArgs }) => typeArgs.some(t.isUnsettled) || t.hasError(signatureOf(cx.program, decl, typeArgs)),
    );
  const kept = new Set<Location>();
  replaceWhere(body, (expr) => {
    if (isWrong(expr)) return true;
    kept.add(expr.loc);
    if (expr.kind === "block") expr.statements = expr.statements.flatMap((part) => withKnownTypes(part, damaged));
    return false;
  });
  const doubtful = new Set(cx.assignments.filter(({ loc }) => !kept.has(loc)).map(({ variable }) => variable));
  const diverges = cx.jumps.some((loc) => !kept.has(loc));
  replaceWhere(body, (expr) => {
    if (expr.kind === "error") expr.diverges = diverges;
    return expr.kind === "variable" && doubtful.has(expr.variable);
  });
}

/** A part of a place that is an error node becomes one too. */
function replaceWhere(expr: Expr, isReplaced: (expr: Expr) => boolean): void {
  const replace = (): void =>
    void Object.assign(expr, { isPlace: isPlace(expr), operands: soundOperands(expr), kind: "error" });
  if (isReplaced(expr)) replace();
  for (const child of childrenOf(expr)) replaceWhere(child, isReplaced);
  if (expr.kind !== "error" && "base" in expr && settled(expr.base).kind === "error") replace();
}

/** The values that a wrong expression would have taken, which are still evaluated. */
function soundOperands(expr: Expr): Expr[] {
  const takesValues = ["aggregate", "case", "call", "error"].includes(expr.kind);
  // What a block, an arm or a lambda holds needs their variables.
  const hasScope = ["block", "if", "match", "lambda", "while", "for", "forIn"].includes(expr.kind);
  return (hasScope ? [] : childrenOf(expr)).flatMap((child) =>
    t.isUnsettled(child.type) ? soundOperands(child) : takesValues ? [child] : [],
  );
}

const operandsOf = (expr: Expr): readonly Expr[] =>
  expr.kind === "block" ? childrenOf({ ...expr, statements: [] }) : childrenOf(expr);

function patternsOf(expr: Expr): readonly Pattern[] {
  if (expr.kind === "match") return expr.arms.map(({ pattern }) => pattern);
  return expr.kind === "for" ? [expr.counter] : expr.kind === "forIn" ? [expr.pattern] : [];
}

const isWrongPattern = (whole: Pattern, damaged: ReadonlySet<Location>): boolean =>
  patternsIn(whole).some(
    (pattern) => t.isUnsettled(pattern.type) || (pattern.kind === "literal" && damaged.has(pattern.value.loc)),
  );

function calleesOf(expr: Expr): readonly FunctionRef[] {
  if (expr.kind === "call" || expr.kind === "function") return [expr.callee];
  if (expr.kind === "indexed") return expr.atMut ? [expr.at, expr.atMut] : [expr.at];
  return expr.kind === "assign" && expr.method ? [expr.method] : [];
}

/** Of a `let` that cannot be emitted, the variables with a known type are still declared. */
function withKnownTypes(statement: Statement, damaged: ReadonlySet<Location>): Statement[] {
  const { loc } = statement;
  const unknown = (type: Ty, operands: Expr[] = []): Expr => ({ kind: "error", operands, type, loc });
  if (statement.kind !== "let")
    return [t.isUnsettled(statement.type) ? unknown(t.UNIT, soundOperands(statement)) : statement];
  if (!t.isUnsettled(statement.value.type) && !isWrongPattern(statement.pattern, damaged)) return [statement];
  return [
    unknown(t.UNIT, soundOperands(statement.value)),
    ...patternsIn(statement.pattern).flatMap((pattern): Statement[] =>
      pattern.kind === "binding" && !t.isUnsettled(pattern.variable.type)
        ? [{ kind: "let", pattern: binding(pattern.variable), value: unknown(pattern.variable.type), loc }]
        : [],
    ),
  ];
}
