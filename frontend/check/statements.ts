// Checks blocks, `let`, branches and jumps.

import type * as ast from "../syntax/ast.ts";
import { checkAttributes, hasAttribute } from "./attributes.ts";
import { findBuiltin } from "./builtins.ts";
import { type Context, intrinsic, OUT_OF_SCOPE, unit } from "./context.ts";
import { checkCoverage } from "./exhaustiveness.ts";
import { check, infer } from "./expressions.ts";
import { expectMutableFunction } from "./lambdas.ts";
import { warnIfUnused } from "./lints.ts";
import { isUnknownName } from "./names.ts";
import { checkCondition } from "./operators.ts";
import { checkPattern, type PatternOptions } from "./patterns.ts";
import { checkSplice } from "./quotes.ts";
import { type Expr, type ExprOf, isPlace, type Pattern, type Statement } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";
import { isUnitLiteral } from "./value-calls.ts";

/** Checks an expression whose value nothing takes, so its branches need not agree. */
function checkDiscarded(cx: Context, expr: ast.Expr, isReached = true): Expr {
  if (expr.kind === "splice") return checkSplice(cx, expr, undefined, (code) => checkDiscarded(cx, code, isReached));
  const isCompound = expr.kind === "block" || expr.kind === "if" || expr.kind === "match";
  const result = isCompound ? check(cx, expr, t.UNIT) : infer(cx, expr);
  if (isCompound) return result;
  cx.mustInfer(result.type, expr.loc, "the type of this expression");
  if (isReached) warnIfUnused(cx, expr, result);
  return result;
}

/** Checks the result of a block or an arm. Where `()` is wanted, it is dropped. */
function checkResult(cx: Context, expr: ast.Expr, wanted: Ty): Expr {
  if (!t.isUnit(wanted)) return check(cx, expr, wanted);
  const result = checkDiscarded(cx, expr);
  return t.isUnit(result.type) ? result : { kind: "block", statements: [result], type: t.UNIT, loc: expr.loc };
}

export function checkBlock(cx: Context, { statements: all, loc }: ast.ExprOf<"block">, wanted: Ty): Expr {
  return cx.inScope(() => {
    const last = all.at(-1);
    // What follows a jump never runs, so it need not give the block's value.
    const jumpsEarly = all
      .slice(0, -1)
      .some(({ kind }) => kind === "return" || kind === "break" || kind === "continue");
    const hasResult =
      last !== undefined && last.kind !== "let" && last.kind !== "while" && !jumpsEarly && !t.isUnit(wanted);
    const statements: Statement[] = [];
    for (const statement of hasResult ? all.slice(0, -1) : all) {
      if (cx.diagnostics.isFull) return cx.invalid(loc);
      statements.push(
        statement.kind === "let"
          ? checkLet(cx, statement)
          : checkDiscarded(cx, statement, !(jumpsEarly && statement === last)),
      );
      cx.solver.propagate();
    }
    if (hasResult) return { kind: "block", statements, result: checkResult(cx, last, wanted), type: wanted, loc };
    const final = statements.at(-1);
    if (!t.isUnit(wanted) && (jumpsEarly || (final?.kind === "while" && final.isEndless))) {
      const type = cx.withFallback(0, "unit");
      const result = intrinsic("panic", [{ kind: "string", value: "unreachable", type: t.STRING, loc }], type, loc);
      return { kind: "block", statements, result: cx.coerce(result, wanted), type: wanted, loc };
    }
    if (cx.solver.unify(wanted, t.UNIT)) return { kind: "block", statements, type: t.UNIT, loc };
    return cx.mismatch(last?.loc ?? loc, `expected ${t.describe(wanted)}, but this block ends without a value`);
  });
}

export function checkIrrefutable(
  cx: Context,
  syntax: ast.Pattern,
  type: Ty,
  options: PatternOptions,
  what: string,
): Pattern {
  const pattern = checkPattern(cx, syntax, type, options);
  if (pattern.kind !== "binding") cx.finally(() => checkCoverage(cx, [{ pattern }], syntax.loc, what));
  return pattern;
}

function checkLet(cx: Context, written: ast.Let): Statement {
  const name = written.pattern.kind === "name" ? written.pattern.name.text : "";
  const isCase = written.asPattern && cx.program.lookup(cx.types.unit, name, "values")?.kind === "case";
  const syntax = isCase ? { ...written, ...written.asPattern } : written;
  checkAttributes(syntax.attributes, "let", cx.diagnostics);
  const annotated = syntax.type && cx.resolveType(syntax.type);
  cx.defining.push(syntax.value.kind === "lambda" ? name : "");
  const value = annotated ? check(cx, syntax.value, annotated) : inferBound(cx, syntax.value);
  cx.defining.pop();
  const type = annotated ?? value.type;
  cx.solver.harden(type);
  const options = { mutable: syntax.mutable, scoped: hasAttribute(syntax.attributes, "Scoped") };
  return { kind: "let", pattern: checkIrrefutable(cx, syntax.pattern, type, options, "let"), value, loc: syntax.loc };
}

/** Nothing asks for `()` here, so the value of an `if` with no `else` must not be dropped in silence. */
function inferBound(cx: Context, expr: ast.Expr): Expr {
  if (expr.kind !== "if" || expr.otherwise) return infer(cx, expr);
  const type = t.unknown();
  const branches = checkBranches(cx, expr, type);
  if (!cx.solver.unify(type, t.UNIT))
    return cx.mismatch(expr.loc, "an `if` with no `else` has no value", "add an `else`");
  return { kind: "if", branches, otherwise: unit(expr.loc), type, loc: expr.loc };
}

const checkBranches = (cx: Context, { branches }: ast.ExprOf<"if">, type: Ty): ExprOf<"if">["branches"] =>
  branches.map(({ condition, body }) => ({ condition: checkCondition(cx, condition), body: check(cx, body, type) }));

export function checkIf(cx: Context, expr: ast.ExprOf<"if">, wanted: Ty): Expr {
  const { loc } = expr;
  const lacksElse = !expr.otherwise && !cx.solver.unify(wanted, t.UNIT);
  const type = lacksElse ? t.ERROR : wanted;
  if (expr.otherwise) expectMutableFunction(cx, [...expr.branches.map(({ body }) => body), expr.otherwise], type);
  const branches = checkBranches(cx, expr, type);
  if (lacksElse)
    return cx.mismatch(
      loc,
      `expected ${t.describe(wanted)}, but an \`if\` with no \`else\` has no value`,
      "add an `else`",
    );
  return { kind: "if", branches, otherwise: expr.otherwise ? check(cx, expr.otherwise, type) : unit(loc), type, loc };
}

export function checkMatch(cx: Context, expr: ast.ExprOf<"match">, wanted: Ty): Expr {
  const subject = infer(cx, expr.subject);
  cx.solver.propagate();
  cx.solver.harden(subject.type);
  cx.mustInfer(subject.type, subject.loc, "the type of this expression");
  // The parts of a place are bound as views, through which nothing is written.
  const options: PatternOptions = { isRefutable: true, isShared: isPlace(subject) && !t.isRef(subject.type) };
  expectMutableFunction(
    cx,
    expr.arms.map(({ body }) => body),
    wanted,
  );
  const arms = expr.arms.map(({ pattern, guard, body }) => ({
    guard:
      guard &&
      cx.inScope(() => ({
        pattern: checkPattern(cx, pattern, subject.type, { ...options, isInGuard: true }),
        condition: checkCondition(cx, guard),
      })),
    ...cx.inScope(() => ({
      pattern: checkPattern(cx, pattern, subject.type, options),
      body: checkResult(cx, body, wanted),
    })),
  }));
  const keyword = { ...expr.loc, endLine: expr.subject.loc.endLine, endColumn: expr.subject.loc.endColumn };
  cx.finally(() =>
    checkCoverage(
      cx,
      arms,
      keyword,
      "match",
      expr.arms.at(-1)?.body.kind === "match"
        ? "a `match` inside an arm takes all the arms below it; put it in `{ }`"
        : undefined,
    ),
  );
  return { kind: "match", subject, arms, type: wanted, loc: expr.loc };
}

export function checkJump(cx: Context, expr: ast.ExprOf<"return" | "break" | "continue">): Expr {
  const { loc } = expr;
  const type = cx.withFallback(0, "unit");
  cx.jumps.push(loc);
  const { frame = cx.frame, loop } = cx.exits;
  const { loops } = cx.frame;
  if (expr.kind === "return" ? frame !== cx.frame : loop && !loops.includes(loop))
    return cx.error(
      "compile-time",
      loc,
      `${OUT_OF_SCOPE} the ${expr.kind === "return" ? "function" : "loop"} that its \`${expr.kind}\` leaves`,
    );
  if (expr.kind === "return") {
    const { result, isScript } = cx.frame;
    const given = expr.value ?? { kind: "tuple", parts: [], loc };
    const value: ast.Expr = isScript && isUnitLiteral([given]) ? { kind: "number", text: "0", loc } : given;
    return { kind: "return", value: check(cx, value, result), type, loc };
  }
  if (!loop) return cx.error("syntax", loc, `\`${expr.kind}\` stands outside any loop`);
  loop.hasBreak ||= expr.kind === "break";
  return { kind: expr.kind, skips: loops.length - 1 - loops.lastIndexOf(loop), type, loc };
}

/** A statement with a syntax error may have declared any name in it that is new, and may have assigned any other. */
export function checkBroken(cx: Context, { names, bound, mayJump, loc }: ast.ExprOf<"broken">): Expr {
  for (const name of names) {
    const found = cx.useVariable(name);
    if (found) cx.abandon(found.type);
    if (found?.kind === "variable" && found.variable.mutable) cx.assignments.push({ variable: found.variable, loc });
  }
  const isNew = (name: ast.Name): boolean =>
    bound.some(({ text }) => text === name.text)
      ? !cx.program.lookup(cx.types.unit, name.text, "types")
      : isUnknownName(cx, name.text) && !findBuiltin(name.text, cx.types.unit);
  for (const name of names.filter(isNew)) cx.declare({ name: name.text, type: t.ERROR, mutable: true, loc: name.loc });
  if (mayJump) cx.jumps.push(loc);
  return cx.invalid(loc);
}
