// insert-drops: drops each variable right after its last use, and each r-value that nothing consumes.
//
//   %0 = nadyaCore.copy %x                  %0 = nadyaCore.copy %x
//   func.call @f(%0)                  =>    nadyaCore.drop %x
//                                           func.call @f(%0)
//
// It needs IR that the checks have accepted. Afterwards each owned value is consumed exactly once on every path.
import { Builder } from "../../dialect/builder.ts";
import { tidyBlocks } from "../../dialect/cfg.ts";
import type { Operation } from "../../dialect/ir.ts";
import type { Module } from "../../dialect/module.ts";
import { splitEdge } from "../../dialect/rewrite.ts";
import { type DropPoint, planDrops } from "../analysis/drop-plan.ts";
import { placeOf } from "../analysis/places.ts";
import type { Timeline } from "../analysis/timeline.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { dropRemains, settleAssignment } from "./drops.ts";

export const insertDrops: Pass = {
  name: "insert-drops",
  summary: "Drops each value right after its last use.",
  run: eachFunction((func, { module, lifetimesOf }) => {
    const lifetimes = lifetimesOf(func);
    const moves = lifetimes.moves();
    for (const point of planDrops(lifetimes)) {
      const state = moves.states.after[point.step.number];
      const builder = builderAt(lifetimes.timeline, point);
      for (const root of point.roots) dropRemains(builder, state, moves.parts.partAt(placeOf(root)), root);
    }
    for (const { number, actions } of lifetimes.timeline.steps) {
      for (const action of actions)
        if (action.kind === "write") settleAssignment(module, moves, moves.states.before[number], action);
    }
    cutAfterPanics(module, func);
    tidyBlocks(func);
  }),
};

function builderAt({ module, flow }: Timeline, { step, successor }: DropPoint): Builder {
  const last = step.ops.at(-1);
  if (!last) return Builder.before(module, flow.blocks[step.block].first as Operation);
  if (successor === undefined) return Builder.after(module, last);
  const isShared = flow.predecessors[flow.successors[step.block][successor]].length > 1;
  const block = isShared ? splitEdge(Builder.before(module, last), last, successor) : last.successors[successor];
  const builder = Builder.before(module, block.first as Operation);
  builder.loc = last.loc;
  return builder;
}

/** Nothing runs after a panic, drops included. */
function cutAfterPanics(module: Module, func: Operation): void {
  for (const block of func.blocks) {
    const panic = block.ops().find((op) => op.name === "nadyaCore.panic");
    if (!panic) continue;
    while (block.last !== panic) block.last?.erase();
    Builder.after(module, panic).create("llvm.unreachable");
  }
}
