// lower-tensors: turns generates, reductions and slice stores into loops over elements.
//
//   %t = tensor.generate %n { ^bb(%i): … yield %x }   =>   %t = nadyaCore.allocate %n
//                                                           loop %i:  …  nadyaCore.assign (nadyaCore.cell %t, %i), %x
//
// By the plan, a generate runs inside its consumer's loop, shares a loop with its neighbours, overwrites a tensor that
// is dropped, or is stored in the frame. Always legal; at -O0, each op gets a loop and storage of its own.

import { type Operation, opsWithin, statementsWithin, type Value } from "../../dialect/ir/graph.ts";
import { expandOps } from "../../dialect/ir/rewrite.ts";
import { rankOf } from "../../dialect/ir/types.ts";
import { KnownValues } from "../indices/known-values.ts";
import { innermostLoops } from "../indices/loops.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { LoopBuilder, TINY } from "./lowering/loop-builder.ts";
import { lowerList, lowerRun } from "./lowering/maps.ts";
import { lowerReduction } from "./lowering/reductions.ts";
import { lowerSliceStore } from "./lowering/slice-stores.ts";
import { TensorPlan } from "./plan/plan.ts";

const LOWERED = new Set<string>([
  "tensor.generate",
  "nadyaCore.reduce",
  "nadyaCore.store_slice",
  "nadyaCore.list",
  "tensor.extract",
  "nadyaCore.extract_flat",
]);

/** A list of constants stays as it is, and becomes data. */
const isLowered = (op: Operation): boolean => LOWERED.has(op.name) && !op.has("values");

/** In ops. */
const MAX_WRITTEN_OUT = 400;

export const lowerTensors: Pass = {
  name: "lower-tensors",
  summary: "Turns tensor ops into loops.",
  run: eachFunction((func, { module, options }) => {
    const builder = new LoopBuilder(module, func, options);
    // A body may hold a reduction, which is met only once the body is in the function's own blocks.
    while (opsWithin(func).some(isLowered)) {
      if (options.level > 0) builder.known = new KnownValues(func);
      lowerOnce(builder, func, new TensorPlan(func, module.facts, options));
    }
  }),
};

function lowerOnce(builder: LoopBuilder, func: Operation, plan: TensorPlan): void {
  const runs = plan.runs();
  const generates = statementsWithin(func).filter(({ name }) => name === "tensor.generate");
  builder.streams = new Map(generates.map((op) => [op.result, plan.streamOf(op)]));
  builder.isInFrame = (tensor) => plan.isInFrame(tensor);
  // These are lowered as part of another op, which needs their bodies intact until then.
  const absorbed = new Set<Operation>();
  for (const op of generates) {
    if (absorbed.has(op)) continue;
    const run = runs.get(op);
    const parts = run
      ? [...run.members.flatMap(({ generate, reduction, end }) => [generate, reduction ?? end, end]), ...run.unneeded]
      : [op, ...op.result.users.filter((user) => user.name === "nadyaCore.drop")];
    for (const part of parts) absorbed.add(part);
  }

  const tiny = builder.options.level >= 2 ? tinyOpsInLoops(builder, func) : new Set();
  expandOps(builder, func, (op) => {
    builder.writesOut = tiny.has(op);
    if (absorbed.has(op)) {
      const run = runs.get(op);
      if (run) lowerRun(builder, run);
      return false;
    }
    if (!isLowered(op)) return false;
    const result = lowerOp(builder, op);
    if (result) {
      builder.known?.inherit(result, op.result);
      op.result.replaceAllUsesWith(result);
    }
    return true;
  });
  for (const op of absorbed) op.erase();
}

/** With these written out, the program's own loop is an innermost one, and can become vector code. */
function tinyOpsInLoops({ known }: LoopBuilder, func: Operation): Set<Operation> {
  const isTiny = (op: Operation): boolean => {
    const tensor =
      op.name === "tensor.generate" ? op.result : op.operands.findLast(({ type }) => type.kind === "tensor");
    if (!tensor) return false;
    const extents = Array.from({ length: rankOf(tensor.type) }, (_, axis) => known?.extent(tensor, axis) ?? TINY + 1n);
    const count = extents.reduce((a, b) => a * b);
    return count <= TINY && Number(count) * (tensor.op ? opsWithin(tensor.op).length : 1) <= MAX_WRITTEN_OUT;
  };
  const bodies = innermostLoops(func).flatMap(statementsWithin);
  return new Set(bodies.filter((op) => LOWERED.has(op.name) && isTiny(op)));
}

function lowerOp(builder: LoopBuilder, op: Operation): Value | void {
  const [tensor, ...indices] = op.operands;
  switch (op.name) {
    case "nadyaCore.reduce":
      return lowerReduction(builder, op);
    case "nadyaCore.store_slice":
      return lowerSliceStore(builder, op);
    case "nadyaCore.list":
      return lowerList(builder, op);
    case "tensor.extract":
      return builder.load(tensor, builder.locator(tensor, builder.extentsOf(tensor))(indices));
    default:
      return builder.load(tensor, indices[0]);
  }
}
