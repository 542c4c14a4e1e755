// hoist-invariants: computes before an innermost loop what is the same in every iteration.
//
//   loop:  %n = nadyaCore.dim (nadyaCore.access %a)   =>   %0 = nadyaCore.access %a;  %n = nadyaCore.dim %0;  loop:
//
// LLVM cannot tell that a store to an element leaves extents and fields alone; ownership can. Legal for ops that
// cannot panic, and for loads of places that the loop does not assign or lend mutably.

import { lowerToBranches } from "../../../dialect/ir/branches.ts";
import type { Operation } from "../../../dialect/ir/graph.ts";
import { isScalar } from "../../../dialect/ir/types.ts";
import { eachFunction, type Pass } from "../../pass.ts";
import { innermostBranchLoops, isWorthBranches, LoopEffects } from "./loop-effects.ts";

export const hoistInvariants: Pass = {
  name: "hoist-invariants",
  summary: "Loads descriptors and other unchanging values before innermost loops.",
  run: eachFunction((func, { module }) => {
    if (!isWorthBranches(func)) return;
    lowerToBranches(module, func);
    for (const loop of innermostBranchLoops(func)) {
      const effects = new LoopEffects(loop, module.facts);
      for (const op of effects.ops) {
        const place = op.name === "nadyaCore.dim" && op.operands[0].definedBy("nadyaCore.read")?.operands[0];
        if (place && effects.isStable(place)) op.setOperand(0, place);
        if (op.block !== loop.header && isInvariant(op, effects)) op.moveBefore(loop.entry);
      }
    }
  }),
};

function isInvariant(op: Operation, effects: LoopEffects): boolean {
  if (op.results.length === 0 || op.name === "nadyaCore.borrow" || op.result.type.kind === "fn") return false;
  if (op.definition.effect === "none")
    return !/^arith\.(div|rem)[su]i$/.test(op.name) && op.operands.every((operand) => effects.isOutside(operand));
  const isLoad =
    op.name === "nadyaCore.dim" ||
    op.name === "nadyaCore.access" ||
    (op.name === "nadyaCore.copy" && isScalar(op.result.type));
  return isLoad && effects.isStable(op.operands[0]);
}
