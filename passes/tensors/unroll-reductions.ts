// unroll-reductions: writes out a reduction along a short axis of known extent, such as a point's coordinates.
//
//   %s = nadyaCore.reduce %t {axis = 1, kind = "sum"}   =>   %s = tensor.generate { 0 + t[i, 0] + t[i, 1] + t[i, 2] }
//
// It is then a value at each index, which fuses with what uses it. Always legal.

import { Builder } from "../../dialect/ir/builder.ts";
import type { Operation } from "../../dialect/ir/graph.ts";
import { statementsWithin } from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { buildGenerate } from "../../dialect/ir/rewrite.ts";
import { elementType, rankOf, scalarIn, type Type } from "../../dialect/ir/types.ts";
import type { Reduction } from "../../dialect/ops/tensors.ts";
import { findsPosition } from "../indices/generators.ts";
import { KnownValues } from "../indices/known-values.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { plainFold } from "./lowering/folds.ts";
import { SHORT_ROW } from "./lowering/loop-builder.ts";

export const unrollReductions: Pass = {
  name: "unroll-reductions",
  summary: "Turns reductions along a short axis into element-wise arithmetic.",
  run: eachFunction((func, { module }) => {
    const reductions = statementsWithin(func).filter(isPlainAxisReduction);
    if (reductions.length === 0) return;
    const known = new KnownValues(func);
    const extents = reductions.map((op) => known.extent(op.operands[0], op.integer("axis")) ?? 0n);
    reductions.forEach((op, index) => {
      if (extents[index] > 0n && extents[index] < SHORT_ROW.from) unroll(module, op, Number(extents[index]));
    });
  }),
};

const isPlainAxisReduction = (op: Operation): boolean =>
  op.name === "nadyaCore.reduce" && op.result.type.kind === "tensor" && !findsPosition(op);

function unroll(module: Module, reduction: Operation, extent: number): void {
  const [tensor] = reduction.operands;
  const axis = reduction.integer("axis");
  const builder = Builder.before(module, reduction);
  const kept = Array.from({ length: rankOf(reduction.result.type) }, (_, own) =>
    builder.value("nadyaCore.dim", [tensor], { axis: own + Number(own >= axis) }),
  );
  const generate = buildGenerate(builder, kept, scalarIn(reduction.result.type), (indices) => {
    const fold = plainFold(builder, reduction.string("kind") as Reduction, elementType(tensor.type) as Type);
    const elements = Array.from({ length: extent }, (_, index) =>
      builder.value("tensor.extract", [tensor, ...indices.toSpliced(axis, 0, builder.constant(index))]),
    );
    // Only a sum needs its start: negative zeros add up to `0`.
    const start = reduction.string("kind") === "sum" ? fold.initial : elements.splice(0, 1);
    return fold.finish(elements.reduce(fold.step, start));
  });
  reduction.replaceWith(generate);
}
