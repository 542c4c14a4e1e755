// place-tensors: lets a new tensor have the storage of one that dies.
//
//   %1 = tensor.generate { x[i] + 1 }          %1 = tensor.generate { x[i] + 1 }
//   …                                    =>    nadyaCore.drop %x
//   nadyaCore.drop %x                          …
//
// A drop moves up to the tensor's last reader, which is always legal; lower-tensors then builds the result in its
// storage, if it is read only at the index being written. A reshape of a tensor that dies only gives it new extents.

import { Builder } from "../../dialect/ir/builder.ts";
import type { Block, Operation, Value } from "../../dialect/ir/graph.ts";
import { blocksWithin, opsWithin, statementsWithin } from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { rankOf } from "../../dialect/ir/types.ts";
import { MAX_RESHAPED_RANK } from "../../dialect/ops/tensors.ts";
import { Affine } from "../indices/affine.ts";
import { Symbols } from "../indices/forms.ts";
import { bodyOf, extractsOf, isPureBody, sourcesOf } from "../indices/generators.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { isViewed, TensorPlan } from "./plan/plan.ts";

export const placeTensors: Pass = {
  name: "place-tensors",
  summary: "Lets a tensor overwrite one that dies.",
  run: eachFunction((func, { module, options }) => {
    const plan = new TensorPlan(func, module.facts, { ...options, level: 1 });
    for (const block of blocksWithin(func)) hastenDrops(plan, block);
    for (const op of statementsWithin(func)) {
      const isOnHeap = op.name === "tensor.generate" && !plan.streamOf(op) && !plan.isInFrame(op.result);
      if (isOnHeap && !takeOver(module, plan, op)) bringVictim(plan, op);
    }
  }),
};

/** `x <- e` drops the old `x` last, which is too late for a tensor in `e` to take its storage. */
function hastenDrops(plan: TensorPlan, block: Block): void {
  const lastReaders = new Map<Value, Operation>();
  for (const op of block.ops()) {
    if (op.name === "nadyaCore.drop") {
      const reader = lastReaders.get(op.operands[0]);
      if (reader && !isViewed(op.operands[0])) op.moveAfter(reader);
      continue;
    }
    const reader = plan.streamOf(op)?.consumer ?? op;
    for (const { operands } of [op, ...opsWithin(op)])
      for (const operand of operands) if (operand.type.kind === "tensor") lastReaders.set(operand, reader);
  }
}

function bringVictim(plan: TensorPlan, generate: Operation): void {
  const victims: Operation[] = [];
  for (let op = generate.next; op && (op.name === "nadyaCore.drop" || op.definition.effect === "none"); op = op.next)
    if (plan.mayRecycle(generate, op)) victims.push(op);
  // One that the body reads probably has the right shape.
  const victim = victims.findLast(({ operands: [tensor] }) => sourcesOf(generate).includes(tensor)) ?? victims.at(-1);
  victim?.moveAfter(generate);
}

/** Whether a value is the row-major position of the index that a generate's body is computing. */
function isOwnPosition(value: Value, generate: Operation): boolean {
  const symbols = new Symbols();
  const position = bodyOf(generate).args.reduce(
    (outer, index, axis) => symbols.product(outer, symbols.formOf(generate.operands[axis])).plus(symbols.of(index)),
    Affine.of(0),
  );
  return symbols.formOf(value).key === position.key;
}

function takeOver(module: Module, plan: TensorPlan, generate: Operation): boolean {
  const [extract, other] = extractsOf(generate);
  if (!extract || other || !isPureBody(generate) || bodyOf(generate).terminator.operands[0] !== extract.result)
    return false;
  const [source, ...indices] = extract.operands;
  const ranks = [source, generate.result].map(({ type }) => rankOf(type));
  const isReshape =
    (extract.name === "nadyaCore.extract_flat" || (ranks[0] === 1 && ranks[1] > 1)) &&
    isOwnPosition(indices[0], generate);
  let drop = generate.next as Operation;
  while (drop.name === "nadyaCore.drop" && drop.operands[0] !== source) drop = drop.next as Operation;
  if (
    !isReshape ||
    isViewed(source) ||
    Math.max(...ranks) > MAX_RESHAPED_RANK ||
    drop.name !== "nadyaCore.drop" ||
    plan.isInFrame(source)
  )
    return false;
  generate.replaceWith(Builder.before(module, generate).value("nadyaCore.reshape", [source, ...generate.operands]));
  drop.erase();
  return true;
}
