// place-tensors: chooses where each tensor that is still stored goes.
//
//   %1 = tensor.generate { x[i] + 1 }          %1 = tensor.generate { x[i] + 1 }
//   nadyaCore.drop %x                    =>    nadyaCore.drop %x {recycle}
//
// A small tensor of known shape that is dropped in its own function goes in the frame. Another takes the storage of
// a tensor that dies right after it, which is legal if that one is read only at the index being written.
// A reshape of a tensor that dies only gives it new extents.

import { Builder } from "../../dialect/ir/builder.ts";
import type { Block, Operation, Value } from "../../dialect/ir/graph.ts";
import { blocksWithin, statementsWithin } from "../../dialect/ir/graph.ts";
import { MARK, type Module } from "../../dialect/ir/module.ts";
import type { TypeFacts } from "../../dialect/ir/type-facts.ts";
import { rankOf } from "../../dialect/ir/types.ts";
import { elementCount } from "../../dialect/meaning/panics.ts";
import { constantOf } from "../../dialect/meaning/scalars.ts";
import { isEqual } from "../../dialect/ops/folds.ts";
import { MAX_RESHAPED_RANK } from "../../dialect/ops/tensors.ts";
import { bodyOf, extractsOf, isAligned, isPureBody, sourcesOf, tensorsReadBy } from "../indices/generators.ts";
import type { Action } from "../ownership/analysis/places.ts";
import { isFill } from "../ownership/analysis/places.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { readOnlyLifespan } from "../values/uses.ts";

const MAX_IN_FRAME = 64n;

export const placeTensors: Pass = {
  name: "place-tensors",
  summary: "Puts small tensors in the frame, and lets others overwrite a tensor that dies.",
  run: eachFunction((func, { module }) => {
    for (const block of blocksWithin(func)) hastenDrops(block);
    const makers = statementsWithin(func).filter(
      (op) =>
        (op.name === "tensor.generate" && !op.has(MARK.fused)) || (op.name === "nadyaCore.list" && !op.has("values")),
    );
    const onHeap = makers.filter((op) => !putInFrame(op, module.facts));
    for (const op of onHeap) if (op.name === "tensor.generate" && !takeOver(module, op)) recycle(op);
  }),
};

/** `x <- e` drops the old `x` last, which is too late for a tensor in `e` to take its storage. */
function hastenDrops(block: Block): void {
  const lastReaders = new Map<Value, Operation>();
  for (const op of block.ops()) {
    const reader = op.name === "nadyaCore.drop" ? lastReaders.get(op.operands[0]) : undefined;
    if (reader && !isViewed(op.operands[0])) op.moveAfter(reader);
    else if (op.name !== "nadyaCore.drop") for (const tensor of tensorsReadBy(op)) lastReaders.set(tensor, op);
  }
}

const isViewed = (tensor: Value): boolean => tensor.users.some((user) => user.name === "nadyaCore.view");

function putInFrame(maker: Operation, facts: TypeFacts): boolean {
  const extents = maker.name === "nadyaCore.list" ? [BigInt(maker.operands.length)] : maker.operands.map(constantOf);
  const count = extents.includes(undefined) ? undefined : elementCount(extents as bigint[]);
  const writesElements = (action: Action): boolean => action.place.path.length > 0 || isFill(action);
  const span = count !== undefined && count <= MAX_IN_FRAME && readOnlyLifespan(maker.result, facts, writesElements);
  if (!span) return false;
  maker.attributes[MARK.stack] = true;
  for (const drop of span.drops) drop.attributes.spare = true;
  return true;
}

/** Whether every use of a tensor in a generate's body is at the index being computed. */
export const isReadInStep = (tensor: Value, generate: Operation): boolean =>
  tensor.users.every((user) => user.parent !== generate || isAligned(user));

function recycle(generate: Operation): void {
  const victims: Operation[] = [];
  for (let op = generate.next; op && (op.name === "nadyaCore.drop" || op.definition.effect === "none"); op = op.next) {
    const [tensor] = op.operands;
    if (
      op.name !== "nadyaCore.drop" ||
      op.has("spare") ||
      tensor.type !== generate.result.type ||
      tensor === generate.result
    )
      continue;
    if (isReadInStep(tensor, generate) && !isViewed(tensor)) victims.push(op);
  }
  // One that the body reads probably has the right shape.
  const victim = victims.findLast(({ operands: [tensor] }) => sourcesOf(generate).includes(tensor)) ?? victims.at(-1);
  if (!victim) return;
  victim.attributes.recycle = true;
  victim.moveAfter(generate);
}

/** Whether a value is the row-major position of the index that a generate's body is computing. */
function isOwnPosition(value: Value, generate: Operation, axis = generate.operands.length - 1): boolean {
  const index = bodyOf(generate).args[axis];
  if (axis === 0) return value === index;
  const [scaled, last] = value.definedBy("arith.addi")?.operands ?? [];
  const [outer, extent] = scaled?.definedBy("arith.muli")?.operands ?? [];
  return (
    last === index &&
    outer !== undefined &&
    isEqual(extent, generate.operands[axis]) &&
    isOwnPosition(outer, generate, axis - 1)
  );
}

function takeOver(module: Module, generate: Operation): boolean {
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
    drop.has("spare") ||
    drop.has("recycle")
  )
    return false;
  generate.replaceWith(Builder.before(module, generate).value("nadyaCore.reshape", [source, ...generate.operands]));
  drop.erase();
  return true;
}
