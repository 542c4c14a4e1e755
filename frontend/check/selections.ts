// Checks `t[indices]` and `t[mask]`, which are calls of the core library, and stores into them.

import type { Location } from "../../dialect/ir/location.ts";
import { callCore } from "./arguments.ts";
import { access, binding, borrow, type Context, through, use } from "./context.ts";
import { elementOf, elementwise, shapedLike } from "./operators.ts";
import { type Expr, type Statement, settled, type Variable } from "./tree.ts";
import * as t from "./types.ts";

const selections = new WeakMap<Expr, { readonly base: Expr; readonly chooser: Expr }>();

export const isSelection = (expr: Expr): boolean => selections.has(settled(expr));

const isMask = (chooser: Expr): boolean => t.scalarClass(elementOf(chooser.type)) === t.BOOLEAN;

const select = (cx: Context, base: Expr, chooser: Expr, loc: Location): Expr =>
  callCore(cx, "Select", isMask(chooser) ? "masked" : "gathered", [base, chooser], loc);

export function checkSelection(cx: Context, base: Expr, chooser: Expr, indexCount: number, loc: Location): Expr {
  if (t.kindOf(base.type) !== "tensor")
    return cx.mismatch(chooser.loc, `only a tensor is indexed by a tensor, not ${t.describe(base.type)}`);
  if (indexCount > 1)
    return cx.mismatch(
      chooser.loc,
      "a tensor of indices or a mask stands alone in its brackets",
      "to gather along another axis, write `take(t, indices, axis)`",
    );
  const fits = isMask(chooser)
    ? t.sizeOf(chooser.type) === t.sizeOf(base.type)
    : t.sizeOf(chooser.type) === 1 && cx.solver.restrict(elementOf(chooser.type), t.INTEGER);
  if (!fits)
    return cx.mismatch(
      chooser.loc,
      `${t.describe(base.type)} is indexed by integers of rank 1 or by a mask of its own rank, not by ${t.describe(chooser.type)}`,
    );
  const call = select(cx, base, chooser, loc);
  selections.set(call, { base, chooser });
  return call;
}

/** `t[c] += e` is `{ let value = e; let chooser = c; let whole = &mut t; store(whole, chooser, whole[chooser] + value) }`. */
export function assignSelection(cx: Context, target: Expr, operator: string, operand: Expr, loc: Location): Expr {
  const { base, chooser: written } = selections.get(settled(target)) as { base: Expr; chooser: Expr };
  const statements: Statement[] = [];
  const named = (name: string, value: Expr): Expr => {
    const variable: Variable = { name, type: value.type, mutable: false, loc: value.loc };
    statements.push({ kind: "let", pattern: binding(variable), value, loc });
    return use(variable, loc);
  };
  // `@w` must not become a view here, since `w` may be the target.
  const seen = settled(through(operand));
  const given = seen.kind === "access" ? { ...seen, implicit: true } : seen;
  const value = named("the stored value", cx.coerce(given, shapedLike(given.type, elementOf(base.type))));
  const chooser = named("the indices", written);
  const whole = named("the tensor", { ...borrow(base, true, base.loc), isWritten: true } as Expr);
  const stored = operator
    ? named("the stored value", elementwise(cx, operator, [select(cx, access(whole, true), chooser, loc), value], loc))
    : value;
  if (t.hasError(stored.type)) return cx.invalid(loc);
  if (t.kindOf(stored.type) === "tensor" && t.sizeOf(stored.type) > t.sizeOf(target.type))
    return cx.mismatch(
      operand.loc,
      `cannot store ${t.describe(stored.type)} where ${t.describe(target.type)} is chosen`,
    );
  const name = `${t.kindOf(stored.type) === "tensor" ? "store" : "fill"}${isMask(chooser) ? "Masked" : "Gathered"}`;
  statements.push(callCore(cx, "Select", name, [whole, chooser, stored], loc));
  return { kind: "block", statements, type: t.UNIT, loc };
}
