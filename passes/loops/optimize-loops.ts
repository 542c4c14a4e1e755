// optimize-loops: gives each nest of counted loops a fast version, behind one test of all its bounds.
//
//   scf.for %i { scf.for %j { scf.for %k {        scf.if (no index can be out of bounds) {
//     c[i, j] += a[i, k] * b[k, j]           =>     blocks of j: pack b;  blocks of i:  for k: 6 × 2 vectors
//   } } }                                         } else { the nest as it was }
//
// A nest is lifted into a tree (`nest/`), rewritten (`rewrites/`) as a cost model chooses (`choose/`), and built
// again. The nest as it was still runs if the test fails, so a panic keeps its place. The rewrites keep every
// dependence, so results keep their bits; only a reduction of integers, or under --fast-math, may be reordered.
// Where a nest cannot be lifted, the nests inside it are tried.

import { type Operation, opsWithin } from "../../dialect/ir/graph.ts";
import { MARK } from "../../dialect/ir/module.ts";
import { anyOf, truthOf } from "../indices/conditions.ts";
import { isCounted } from "../indices/loops.ts";
import { eachFunction, type Pass, type PassContext } from "../pass.ts";
import { machineOf } from "./choose/kernel.ts";
import { Planner } from "./choose/plan.ts";
import { describePlan } from "./describe-plan.ts";
import { boundsTest } from "./nest/bounds-test.ts";
import { replaceNest } from "./nest/emit.ts";
import { lift } from "./nest/lift.ts";
import { Unliftable } from "./nest/read-indices.ts";

export const optimizeLoops: Pass = {
  name: "optimize-loops",
  summary: "Reorders, tiles and vectorises nests of counted loops, behind one bounds test.",
  run: eachFunction((func, context) => {
    const visit = (parent: Operation): void => {
      for (const op of parent.blocks.flatMap((block) => block.ops()))
        if (!op.is.perElement && !(isCounted(op) && optimize(op, func, context))) visit(op);
    };
    visit(func);
  }),
};

/** Says whether the nest has been dealt with. */
function optimize(root: Operation, func: Operation, { module, options, diagnostics }: PassContext): boolean {
  const isDeep = opsWithin(root).some(isCounted);
  const remarks = options.remarks && !func.has(MARK.library) ? diagnostics : undefined;
  const nest = lift(root, module.facts);
  const test = nest instanceof Unliftable ? anyOf([]) : boundsTest(nest);
  if (nest instanceof Unliftable || truthOf(test) === false) {
    const { op, reason } = nest instanceof Unliftable ? nest : new Unliftable(root, "an index may be out of bounds");
    if (isDeep)
      remarks?.remark("loop", root.loc, `this nest is not taken as a whole: ${reason}`, {
        notes: op === root ? [] : [{ message: "here", loc: op.loc }],
      });
    return false;
  }
  const planner = new Planner(machineOf(options));
  const steps = planner.plan(nest.steps, test);
  if (!isDeep && !planner.decisions.some(({ change }) => change === "vectorised")) return true;
  remarks?.remark("loop", root.loc, ...describePlan(module, planner));
  replaceNest(module, nest, steps, test);
  return true;
}
