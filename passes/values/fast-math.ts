// allow-fast-math: what --fast-math does. It marks the program's float arithmetic, and none that lowering adds.
//
//   arith.addf %a, %b   =>   arith.addf %a, %b fastmath<reassoc,contract>
//
// The operations may then be reordered and fused; NaN, infinities and signed zeros keep their meaning.

import { opsWithin } from "../../dialect/ir/graph.ts";
import { MARK } from "../../dialect/ir/module.ts";
import { FAST_MATH } from "../../dialect/ops/scalars.ts";
import { eachFunction, type Pass } from "../pass.ts";

export const allowFastMath: Pass = {
  name: "allow-fast-math",
  summary: "Lets float arithmetic be reordered and fused.",
  run: eachFunction((func) => {
    for (const op of func.has(MARK.exact) ? [] : opsWithin(func))
      if (/^arith\.(add|sub|mul|div)f$/.test(op.name)) op.attributes.fastmath = FAST_MATH;
  }),
};
