// open-products: writes out a product of tiny matrices, which then needs no allocation, and fuses.
//
//   func.call @matrixMatrix(&%a, &%b) {product}   =>   tensor.generate 2, 2 { a[i, 0] * b[0, j] + a[i, 1] * b[1, j] }
//
// Always legal, since the order of a product's additions is open.

import { applyScalar, convert } from "../../dialect/expansions/scalars.ts";
import { extract } from "../../dialect/expansions/tensors.ts";
import { Builder } from "../../dialect/ir/builder.ts";
import { type Operation, statementsWithin } from "../../dialect/ir/graph.ts";
import { MARK, type Module } from "../../dialect/ir/module.ts";
import { buildGenerate } from "../../dialect/ir/rewrite.ts";
import { scalarIn } from "../../dialect/ir/types.ts";
import { KnownValues } from "../indices/known-values.ts";
import { eachFunction, type Pass } from "../pass.ts";

/** The largest extent of a tiny matrix. */
const TINY = 7n;

export const openProducts: Pass = {
  name: "open-products",
  summary: "Writes out products of tiny matrices.",
  run: eachFunction((func, { module }) => {
    const products = statementsWithin(func).filter((op) => op.has(MARK.product));
    const known = products.length > 0 ? new KnownValues(func) : undefined;
    for (const call of products) {
      const extents = call.operands.flatMap((factor) => [0, 1].map((axis) => known?.extent(factor, axis) ?? 0n));
      if (extents.every((extent) => extent > 0n && extent <= TINY)) writeOut(module, call, extents.map(Number));
    }
  }),
};

function writeOut(module: Module, call: Operation, [rows, inner, ...second]: readonly number[]): void {
  const ordered = <T>(axes: readonly T[]): readonly T[] => (call.has(MARK.transposed) ? axes.toReversed() : axes);
  const [, columns] = ordered(second);
  const b = Builder.before(module, call);
  const [left, right] = call.operands.map((factor) =>
    b.value("nadyaCore.read", [b.value("nadyaCore.access", [factor])]),
  );
  const type = scalarIn(left.type);
  const product = buildGenerate(b, [b.constant(rows), b.constant(columns)], type, ([row, column]) => {
    const terms = Array.from({ length: inner }, (_, k) =>
      applyScalar(
        b,
        "*",
        [extract(b, left, [row, b.constant(k)]), convert(b, extract(b, right, ordered([b.constant(k), column])), type)],
        type,
        true,
      ),
    );
    return terms.reduce((sum, term) => applyScalar(b, "+", [sum, term], type, true));
  });
  call.replaceWith(product);
}
