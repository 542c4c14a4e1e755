// Checks the reductions of tensors, and their axes.

import * as ast from "../syntax/ast.ts";
import type { Builtin } from "./builtins.ts";
import { type Context, intrinsic, through, throughBorrows } from "./context.ts";
import { checkInteger, infer } from "./expressions.ts";
import { elementOf } from "./operators.ts";
import { withTensors } from "./tensor-builtins.ts";
import { type Expr, type ReductionName, settled } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";

/** A tuple of axes that are known while compiling, each at most once; nothing after an error. */
export function checkAxes(cx: Context, syntax: ast.Expr, rank: number): number[] | undefined {
  const tuple = ast.ungroup(syntax);
  const axes: number[] = [];
  for (const part of tuple.kind === "tuple" ? tuple.parts : [tuple]) {
    const axis = settled(checkInteger(cx, part));
    if (axis.kind !== "constant") {
      if (axis.kind !== "error")
        cx.mismatch(part.loc, "these axes must be literals, since they decide the result's type");
      return undefined;
    }
    const number = Number(axis.value) + (axis.isFromEnd ? rank : 0);
    if (number < 0 || number >= rank || axes.includes(number)) {
      cx.error(
        "bad-shape",
        part.loc,
        `axis ${axis.value} ${axes.includes(number) ? "is given twice" : `is out of bounds for rank ${rank}`}`,
      );
      return undefined;
    }
    axes.push(number);
  }
  return axes;
}

/** The result keeps the rank of its operand for `keepdims`, and that tells the emitter. */
function reduction(name: ReductionName, accepts: number, resultOf: (element: Ty) => Ty): Builtin {
  return {
    arity: [1, 2],
    names: ["t", "axis"],
    option: "keepdims",
    check(cx, { args: [source, axisSyntax], option, loc }) {
      const operand = infer(cx, source);
      const isTuple = axisSyntax && ast.ungroup(axisSyntax).kind === "tuple";
      const axis = axisSyntax && !isTuple ? [checkInteger(cx, axisSyntax)] : [];
      const keepdims = option && settled(cx.coerce(infer(cx, option), t.BOOL));
      if (keepdims && keepdims.kind !== "constant")
        return keepdims.kind === "error"
          ? keepdims
          : cx.mismatch(keepdims.loc, "`keepdims` must be `true` or `false`, since it decides the result's type");
      if (isTuple && name.startsWith("arg"))
        return cx.mismatch(axisSyntax.loc, `\`${name}\` takes one axis, not a tuple`);
      const build = (): Expr => {
        const target = throughBorrows(operand.type);
        const isOfLanes = /^(sum|amax|amin)$/.test(name) && t.kindOf(target) === "simd" && !axisSyntax && !option;
        if (isOfLanes && cx.solver.restrict(elementOf(target), t.NUMBER))
          return intrinsic(`${name as "sum" | "amax" | "amin"}Lanes`, [through(operand)], elementOf(target), loc);
        return withTensors(cx, name, [operand], accepts, loc, ({ value, element, rank }) => {
          const axes = isTuple ? checkAxes(cx, axisSyntax, rank) : undefined;
          if (isTuple && !axes) return cx.invalid(loc);
          const left = keepdims?.value ? rank : rank - (axes?.length ?? (axisSyntax ? 1 : rank));
          const type = left > 0 ? t.tensor(resultOf(element), left) : resultOf(element);
          return { kind: "intrinsic", name, args: [value, ...axis], axes, type, loc };
        });
      };
      return cx.whenKnown([operand], loc, build);
    },
  };
}

/** As in NumPy, `sum` counts `bool`s, and the `mean` of integers is an `f64`. */
const sumType = (element: Ty): Ty => (t.scalarClass(element) === t.BOOLEAN ? t.INDEX : element);
const meanType = (element: Ty): Ty => (t.scalarClass(element) & (t.INTEGER | t.BOOLEAN) ? t.F64 : element);

export const REDUCTION_BUILTINS: Readonly<Record<ReductionName, Builtin>> = {
  sum: reduction("sum", t.ELEMENT, sumType),
  prod: reduction("prod", t.SCALAR, sumType),
  mean: reduction("mean", t.ELEMENT, meanType),
  var: reduction("var", t.SCALAR, meanType),
  std: reduction("std", t.SCALAR, meanType),
  amax: reduction("amax", t.SCALAR, (element) => element),
  amin: reduction("amin", t.SCALAR, (element) => element),
  argmax: reduction("argmax", t.SCALAR, () => t.INDEX),
  argmin: reduction("argmin", t.SCALAR, () => t.INDEX),
  all: reduction("all", t.BOOLEAN, () => t.BOOL),
  any: reduction("any", t.BOOLEAN, () => t.BOOL),
};
