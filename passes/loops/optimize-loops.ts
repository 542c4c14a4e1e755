// optimize-loops: gives each nest of counted loops a fast version, behind one test of all its bounds.
//
//   scf.for %i { scf.for %j { scf.for %k {        scf.if (no index can be out of bounds) {
//     c[i, j] += a[i, k] * b[k, j]           =>     blocks of j: pack b;  blocks of i:  for k: 6 × 2 vectors
//   } } }                                         } else { the nest as it was }
//
// A nest is lifted into a tree (`nest/`), rewritten (`rewrites/`) as a cost model chooses (`choose/`), and built
// again. The nest as it was still runs if the test fails, so a panic keeps its place. The rewrites keep every
// dependence, so results keep their bits; only a reduction of integers, or under --fast-math, may be reordered.
// Where a nest cannot be lifted, the nests inside it are tried. Some tensor ops are opened into such nests (`nest/open.ts`).

import { Builder } from "../../dialect/ir/builder.ts";
import { type Operation, opsWithin } from "../../dialect/ir/graph.ts";
import { MARK } from "../../dialect/ir/module.ts";
import { buildGenerate, Cloner } from "../../dialect/ir/rewrite.ts";
import { scalarIn } from "../../dialect/ir/types.ts";
import { anyOf, truthOf } from "../indices/conditions.ts";
import { extractsOf, isContraction } from "../indices/generators.ts";
import { isCounted } from "../indices/loops.ts";
import { eachFunction, type Pass, type PassContext } from "../pass.ts";
import { streamOf } from "../tensors/plan/streams.ts";
import { Interference } from "../values/interference.ts";
import { machineOf } from "./choose/kernel.ts";
import { Planner } from "./choose/plan.ts";
import { describePlan } from "./describe-plan.ts";
import { boundsTest } from "./nest/bounds-test.ts";
import { replaceNest } from "./nest/emit.ts";
import { lift } from "./nest/lift.ts";
import { Opener, readsColumns } from "./nest/open.ts";
import { Unliftable } from "./nest/read-indices.ts";

export const optimizeLoops: Pass = {
  name: "optimize-loops",
  summary: "Reorders, tiles and vectorises nests of counted loops, behind one bounds test.",
  run: eachFunction((func, context) => {
    const interference = new Interference(context.module.facts);
    const visit = (parent: Operation): void => {
      for (const op of parent.blocks.flatMap((block) => block.ops())) {
        if (op.is.perElement) optimizeContraction(op, interference, context);
        else if (
          op.block &&
          !(isCounted(op) && (optimizeColumns(op, interference, context) || optimize(op, func, context)))
        )
          visit(op);
      }
    };
    visit(func);
  }),
};

/** Takes a nest of opened tensor ops if the optimiser makes one of the `gains` there, and else removes it. */
function adopt(
  root: Operation,
  opener: Opener,
  gains: readonly string[],
  { module, options, diagnostics }: PassContext,
  asWritten: (builder: Builder) => void,
): boolean {
  const nest = lift(root, module.facts);
  const test = nest instanceof Unliftable ? anyOf([]) : boundsTest(nest);
  const planner = new Planner(machineOf(options));

  const steps = nest instanceof Unliftable || truthOf(test) === false ? [] : planner.plan(nest.steps, test);
  if (nest instanceof Unliftable || !planner.decisions.some(({ change }) => gains.includes(change))) {
    for (const op of [root, ...opener.added]) op.erase();
    return false;
  }
  if (options.remarks) diagnostics.remark("loop", root.loc, ...describePlan(module, planner));
  replaceNest(module, nest, steps, test, asWritten);
  return true;
}

function optimizeColumns(loop: Operation, interference: Interference, context: PassContext): boolean {
  const generates = opsWithin(loop).filter(({ is }) => is.perElement);
  if (loop.results.length > 0 || !generates.some(readsColumns) || !generates.every((op) => streamOf(interference, op)))
    return false;
  const twin = Builder.before(context.module, loop).insert(new Cloner().op(loop));
  const opener = new Opener(context.module, twin);
  if (!opener.openAll(interference, twin)) {
    for (const op of [twin, ...opener.added]) op.erase();
    return false;
  }
  // Once the loops go along the rows, LLVM makes the vectors if we do not.
  if (!adopt(twin, opener, ["vectorised", "interchanged"], context, (builder) => builder.insert(new Cloner().op(loop))))
    return false;
  loop.erase();
  return true;
}

function optimizeContraction(generate: Operation, interference: Interference, context: PassContext): void {
  const reduction = generate.block && streamOf(interference, generate)?.consumer;
  if (!reduction || !isContraction(reduction, generate) || context.options.threads === "all") return;
  if (extractsOf(generate).some(({ name }) => name !== "tensor.extract")) return;
  const [b, previous, axis] = [Builder.before(context.module, generate), generate.previous, reduction.integer("axis")];
  const element = scalarIn(generate.result.type);
  const blank = buildGenerate(b, generate.operands.toSpliced(axis, 1), element, () => b.constant(0, element));
  (blank.op as Operation).attributes[MARK.unset] = true;
  const place = b.value("nadyaCore.push", [blank], { mut: true });
  const opener = new Opener(context.module, blank.op as Operation);
  const asWritten = (builder: Builder): void => {
    const cloner = new Cloner();
    builder.create("nadyaCore.count", generate.operands);
    const [terms, sums] = [generate, reduction].map((op) => builder.insert(cloner.op(op)).result);
    builder.create("nadyaCore.drop", [terms]);
    builder.create("nadyaCore.assign", [place, sums]);
  };
  if (adopt(opener.openContraction(b, generate, axis, place), opener, ["vectorised"], context, asWritten)) {
    reduction.replaceWith(b.value("nadyaCore.move", [place]));
    for (const op of [...generate.result.users, generate]) op.erase();
  } else while (generate.previous !== previous) generate.previous?.erase();
}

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
