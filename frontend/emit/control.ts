// Emits blocks, `if` and jumps, as plain `cf` branches.

import { Block } from "../../dialect/ir/graph.ts";
import { signatureOf } from "../../dialect/ir/module.ts";
import { type Expr, type ExprOf, type Statement, settled } from "../check/tree.ts";
import type { Emitter, Loop, Result } from "./emitter.ts";
import { bindDirectly } from "./expansions.ts";
import { emit, emitValue } from "./expressions.ts";
import { bindValue } from "./patterns.ts";
import { prepare } from "./places.ts";

export function emitBlock(e: Emitter, { statements, result, loc }: ExprOf<"block">, movableDepth: number): Result {
  return e.inScope(loc, () => emitContents(e, statements, result, Math.min(movableDepth, e.depth)));
}

/** A block's statements and result, in the current scope. */
export function emitContents(
  e: Emitter,
  statements: readonly Statement[],
  result: Expr | undefined,
  movableDepth: number,
): Result {
  for (const statement of statements) {
    if (statement.kind === "let") e.at(statement.loc, () => emitLet(e, statement));
    else e.at(statement.loc, () => e.discard(emit(e, statement)));
  }
  return result && emit(e, result, movableDepth);
}

function emitLet(e: Emitter, { pattern, value }: Extract<Statement, { kind: "let" }>): void {
  const source = settled(value);
  if (e.isExpanding && pattern.kind === "binding" && bindDirectly(e, pattern.variable, source)) return;
  const isView = source.kind === "access" && !source.implicit && !e.facts.isTrivial(e.lower(source.type));
  if (isView && pattern.kind === "binding" && !pattern.variable.mutable) {
    e.declare(
      pattern.variable,
      e.at(source.loc, () => e.borrow(prepare(e, source)(), false)),
      "view",
    );
  } else bindValue(e, pattern, emitValue(e, source));
}

export function emitIf(e: Emitter, { branches, otherwise, type }: ExprOf<"if">, movableDepth: number): Result {
  const join = e.joinBlock(type);
  // What runs on some paths only gets a scope of its own, so that its temporaries end where they exist.
  const emitArm = (body: Expr): void =>
    e.branchWith(
      join,
      e.inScope(body.loc, () => emit(e, body, movableDepth)),
    );
  branches.forEach(({ condition, body }, index) => {
    const [taken, skipped] = [new Block(), new Block()];
    const holds = index === 0 ? emitValue(e, condition) : e.inScope(condition.loc, () => emitValue(e, condition));
    e.at(condition.loc, () => e.branchIf(holds, taken, skipped));
    e.enter(taken);
    emitArm(body);
    e.enter(skipped);
  });
  emitArm(otherwise);
  e.enter(join);
  return join.args[0];
}

export function emitReturn(e: Emitter, result: Result): void {
  const values = signatureOf(e.func).results.length > 0 ? [e.materialize(result)] : [];
  e.create("func.return", values);
}

export function emitJump(e: Emitter, expr: ExprOf<"return" | "break" | "continue">): Result {
  if (expr.kind === "return") {
    const result = emit(e, expr.value, 0);
    e.dropWaiting(0);
    e.endScopes(0, true);
    emitReturn(e, result);
  } else {
    const loop = e.loops.at(-1 - (expr.skips ?? 0)) as Loop;
    e.dropWaiting(loop.waitingCount);
    e.endScopes(loop.scopeDepth);
    e.branch(expr.kind === "break" ? loop.exit : loop.next);
  }
  e.enter(new Block());
  return e.unreachableValue(expr.type);
}
