// insert-drops: drops each variable right after its last use, and each r-value that nothing consumes.
//
//   %0 = nadyaCore.copy %x                  %0 = nadyaCore.copy %x
//   func.call @f(%0)                  =>    nadyaCore.drop %x
//                                           func.call @f(%0)
//
// It needs IR that the checks have accepted. Afterwards each owned value is consumed exactly once on every path.
import { cutAfterPanics } from "../../dialect/ir/branches.ts";
import { Builder } from "../../dialect/ir/builder.ts";
import { FatalError } from "../../dialect/ir/diagnostics.ts";
import type { Stretch } from "../../dialect/ir/flow.ts";
import type { Operation } from "../../dialect/ir/graph.ts";
import { Block } from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { splitEdge } from "../../dialect/ir/rewrite.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { type DropPoint, planDrops } from "./analysis/drop-plan.ts";
import { placeOf } from "./analysis/places.ts";
import type { Timeline } from "./analysis/timeline.ts";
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
  }),
};

function builderAt({ module, flow }: Timeline, { step, successor }: DropPoint): Builder {
  const stretch = flow.blocks[step.block];
  const atStartOf = ({ block, after }: Stretch): Builder =>
    after ? Builder.after(module, after) : Builder.before(module, block.first as Operation);
  const last = step.ops.at(-1);
  if (successor === undefined) return last ? Builder.after(module, last) : atStartOf(stretch);

  const branch = (last ?? stretch.chooser) as Operation;
  const target = flow.successors[step.block][successor];
  const isShared = flow.predecessors[target].length > 1;
  const builder = isShared
    ? Builder.before(module, ownWay(module, branch, successor).terminator)
    : atStartOf(flow.blocks[target]);
  builder.loc = branch.loc;
  return builder;
}

/** A block on the way that shares its end with another: on the edge of a branch, or as an `else` that was left out. */
function ownWay(module: Module, branch: Operation, successor: number): Block {
  if (branch.is.unknown || branch.successors.length + Number(branch.name === "scf.if") === 0)
    throw new FatalError(
      "invalid-ir",
      branch.loc,
      `${branch.name}: a drop is needed on one way out of it, which has no block of its own`,
    );
  if (branch.successors.length > 0) return splitEdge(Builder.before(module, branch), branch, successor);
  const otherwise = branch.regions[1].append(new Block());
  new Builder(module, otherwise, branch.loc).create("scf.yield");
  return otherwise;
}
