// Emits the reductions of tensors. Several axes are folded one after another, the last one first.

import { applyScalar, convert } from "../../dialect/expansions/scalars.ts";
import { denseCopy, extract, productOf, type Shape, shapeOf } from "../../dialect/expansions/tensors.ts";
import type { Value } from "../../dialect/ir/graph.ts";
import { buildGenerate } from "../../dialect/ir/rewrite.ts";
import {
  complexType,
  F64,
  isHalf,
  rankOf,
  scalarIn,
  shapedLike,
  type Type,
  tensorType,
  widened,
} from "../../dialect/ir/types.ts";
import type { Reduction } from "../../dialect/ops/tensors.ts";
import type { ReductionName } from "../check/tree.ts";
import type { Emitter } from "./emitter.ts";
import { emitOperand, holding } from "./expressions.ts";
import { emitIndices, onAxis } from "./indices.ts";
import type { Intrinsic } from "./intrinsics.ts";
import { applyElementwise } from "./operators.ts";

/** With no axes, all of them, as one run. */
type Axes = readonly number[] | undefined;

export function reduce(e: Emitter, tensor: Value, kind: Reduction, axes?: Axes): Value {
  const element = scalarIn(tensor.type);
  if (element.kind === "complex") {
    const parts = ["real", "imag"].map((part) =>
      reduce(e, applyElementwise(e, part, [tensor], shapedLike(tensor.type, element.element)), kind, axes),
    );
    return applyElementwise(e, "complex", parts, shapedLike(parts[0].type, element));
  }
  if (!axes || (axes.length > 1 && axes.length === rankOf(tensor.type)))
    return e.value("nadyaCore.reduce", [tensor], { kind });
  if (axes.length === 0) return denseCopy(e, tensor);
  return axes
    .toSorted((a, b) => b - a)
    .reduce((left, axis) => e.value("nadyaCore.reduce", [left], { kind, axis }), tensor);
}

function castTensor(e: Emitter, tensor: Value, element: Type): Value {
  return scalarIn(tensor.type) === element
    ? tensor
    : applyElementwise(e, "cast", [tensor], tensorType(element, rankOf(tensor.type)));
}

/** The element of a reduction's result that an index of its operand went into. */
const foldedAt = (e: Emitter, result: Value, axes: Axes, indices: readonly Value[]): Value =>
  result.type.kind === "tensor"
    ? extract(
        e,
        result,
        indices.filter((_, axis) => !axes?.includes(axis)),
      )
    : result;

const eachOf = (e: Emitter, value: Value, change: (element: Value) => Value): Value =>
  value.type.kind === "tensor"
    ? buildGenerate(e, shapeOf(e, value), value.type.element, (indices) => change(extract(e, value, indices)))
    : change(value);

function mean(e: Emitter, tensor: Value, element: Type, axes: Axes): Value {
  const count = convert(
    e,
    productOf(e, [e.constant(1), ...shapeOf(e, tensor).filter((_, axis) => axes?.includes(axis) ?? true)]),
    F64,
  );
  // An `f32` cannot hold every count.
  const wide = element.kind === "complex" ? complexType(F64) : F64;
  return eachOf(e, reduce(e, castTensor(e, tensor, element), "sum", axes), (sum) =>
    convert(e, applyScalar(e, "/", [convert(e, sum, wide), count], wide), element),
  );
}

function variance(e: Emitter, tensor: Value, element: Type, axes: Axes): Value {
  const middle = mean(e, tensor, element, axes);
  const squares = buildGenerate(e, shapeOf(e, tensor), element, (indices) => {
    const sides = [convert(e, extract(e, tensor, indices), element), foldedAt(e, middle, axes, indices)];
    const distance = applyScalar(e, "-", sides, element, e.fastMath);
    return applyScalar(e, "*", [distance, distance], element, e.fastMath);
  });
  return mean(e, squares, element, axes);
}

type Fold = (e: Emitter, tensor: Value, element: Type, axes: Axes) => Value;

function reduction(fold: Fold): Intrinsic {
  return (e, [source, axis], type, expr) => {
    const tensor = emitOperand(e, source);
    const rank = rankOf(tensor.type);
    const along = (axes: Axes): Value => {
      const keepsRank = type.kind === "tensor" && type.rank === rank;
      const kept: Shape = keepsRank
        ? shapeOf(e, tensor).map((extent, at) => ((axes?.includes(at) ?? true) ? e.constant(1) : extent))
        : [];
      const result = fold(e, tensor, scalarIn(type), axes);
      return keepsRank ? buildGenerate(e, kept, type.element, (indices) => foldedAt(e, result, axes, indices)) : result;
    };
    if (!axis) return along(expr.axes);
    const [number] = holding(e, tensor, () => emitIndices(e, axis));
    return onAxis(e, axis, number, rank, (known) => along([known]));
  };
}

const plain = (kind: Reduction): Intrinsic => reduction((e, tensor, _, axes) => reduce(e, tensor, kind, axes));

/** Half floats are added up as `f32`s, and rounded at the end. */
const adding = (fold: Fold): Intrinsic =>
  reduction((e, tensor, element, axes) => {
    const wide = fold(e, tensor, widened(element), axes);
    return isHalf(element) ? applyElementwise(e, "cast", [wide], shapedLike(wide.type, element)) : wide;
  });
const counting = (kind: Reduction): Intrinsic =>
  adding((e, tensor, element, axes) => reduce(e, castTensor(e, tensor, element), kind, axes));

export const REDUCTION_INTRINSICS: Record<ReductionName, Intrinsic> = {
  sum: counting("sum"),
  prod: counting("prod"),
  mean: adding(mean),
  var: adding(variance),
  std: adding((e, ...rest) => eachOf(e, variance(e, ...rest), (x) => e.value("math.sqrt", [x]))),
  amax: plain("max"),
  amin: plain("min"),
  argmax: plain("argmax"),
  argmin: plain("argmin"),
  all: plain("all"),
  any: plain("any"),
};
