// How the body of a `tensor.generate` reads other tensors.

import type { Block, Operation, Value } from "../../dialect/ir/graph.ts";
import { MARK } from "../../dialect/ir/module.ts";
import { reachable } from "../../dialect/ir/type-facts.ts";
import { constantOf } from "../../dialect/meaning/scalars.ts";

export const isExtract = (op: Operation): boolean => op.is.extracts;

export const bodyOf = (generate: Operation): Block => generate.blocks[0];

export const extractsOf = (generate: Operation): Operation[] => bodyOf(generate).ops().filter(isExtract);

/** The index as it is where nothing is broadcast. */
export function usualIndex(index: Value): Value {
  const { op } = index;
  const isBroadcast = op?.has(MARK.likely) && constantOf(op.operands[2]) === 0n && op.operands[0].block !== op.block;
  return isBroadcast ? usualIndex((op as Operation).operands[1]) : index;
}

/** The conditions under which an extract's indices are the usual ones. Equal shapes do not imply them: a slice may be broadcast. */
export function usualConditions(extract: Operation): Value[] {
  const along = (index: Value): Value[] =>
    usualIndex(index) === index
      ? []
      : [(index.op as Operation).operands[0], ...along((index.op as Operation).operands[1])];
  return extract.operands.slice(1).flatMap(along);
}

/** Whether an extract reads its tensor at the very index that the body is computing, where nothing is broadcast. */
export function isAligned(extract: Operation): boolean {
  const { args } = extract.block as Block;
  const indices = extract.operands.slice(1);
  return (
    extract.name === "tensor.extract" &&
    indices.length === args.length &&
    indices.every((index, axis) => usualIndex(index) === args[axis])
  );
}

/** Whether the body only computes: it cannot panic, call or write. */
export function isPureBody(generate: Operation): boolean {
  const isPlainLoad = (op: Operation): boolean => op.name === "nadyaCore.dim" && op.operands[0].type.kind === "tensor";
  return bodyOf(generate)
    .ops()
    .every(
      (op) =>
        (op.definition.effect === "none" && op.results[0]?.type.kind !== "lvalue") || op.is.extracts || isPlainLoad(op),
    );
}

/** The tensors from outside that the body reads. */
export function sourcesOf(generate: Operation): Value[] {
  const body = bodyOf(generate);
  return [
    ...new Set(
      body.ops().flatMap((op) => op.operands.filter(({ type, block }) => type.kind === "tensor" && block !== body)),
    ),
  ];
}

/** Whether a reduction is `argmax` or `argmin`. */
export const findsPosition = (reduction: Operation): boolean => reduction.string("kind").startsWith("arg");

export const isWholeFold = (op: Operation): boolean =>
  op.name === "nadyaCore.reduce" && op.result.type.kind !== "tensor" && !findsPosition(op);

/** The axes of a generate's index that an extract's indices depend on. */
export function axesFollowedBy(extract: Operation): number[] {
  const body = extract.block as Block;
  const used = reachable(extract.operands.slice(1), (value) =>
    value.block === body ? (value.op?.operands ?? []) : [],
  );
  return [...body.args.keys()].filter((axis) => used.includes(body.args[axis]));
}

/** Whether a sum reads each element for many of its results, on both sides, as a product of matrices does. */
export function isContraction(reduction: Operation, generate: Operation): boolean {
  if (reduction.name !== "nadyaCore.reduce" || reduction.string("kind") !== "sum" || generate.operands.length < 3)
    return false;
  const followed = extractsOf(generate).map(axesFollowedBy);
  return (
    reduction.has("axis") && followed.length > 1 && followed.every((axes) => axes.length < generate.operands.length)
  );
}
