// Indices as sums, to compare where a slice is read with where it is stored.

import type { Block, Operation, Value } from "../../dialect/ir/graph.ts";
import { MARK } from "../../dialect/ir/module.ts";
import { reachable } from "../../dialect/ir/type-facts.ts";
import { constantOf } from "../../dialect/meaning/scalars.ts";
import { bodyOf } from "../indices/generators.ts";

interface Sum {
  readonly terms: readonly Value[];
  readonly constant: bigint;
}

/** The condition and the index of a select that picks that index unless something is broadcast. */
function likelyChoice({ op }: Value): readonly Value[] {
  return op?.has(MARK.likely) && op.operands[0].block !== op.block ? op.operands : [];
}

/** The conditions that `delayNeeded` takes to hold. */
export function assumedBy(extracts: readonly Operation[]): Value[] {
  const inputs = (index: Value): readonly Value[] =>
    index.definedBy("arith.addi")?.operands ?? likelyChoice(index).slice(1, 2);
  const indices = reachable(
    extracts.flatMap(({ operands }) => operands.slice(1)),
    inputs,
  );
  return [...new Set(indices.flatMap((index) => likelyChoice(index).slice(0, 1)))];
}

function asSum(value: Value, depth = 0): Sum {
  const [, usual] = likelyChoice(value);
  if (usual) return asSum(usual, depth);
  const constant = constantOf(value) as bigint | undefined;
  if (constant !== undefined) return { terms: [], constant };
  const sides = depth < 6 ? value.definedBy("arith.addi")?.operands.map((side) => asSum(side, depth + 1)) : undefined;
  return sides
    ? { terms: sides.flatMap(({ terms }) => terms), constant: sides[0].constant + sides[1].constant }
    : { terms: [value], constant: 0n };
}

/** `index - start - step`, if that is a constant. */
function distance(index: Value, start: Value, step: Value): bigint | undefined {
  const [a, b] = [asSum(index), asSum(start)];
  const left = [...a.terms];
  for (const term of [...b.terms, step]) {
    if (!left.includes(term)) return undefined;
    left.splice(left.indexOf(term), 1);
  }
  return left.length === 0 ? a.constant - b.constant : undefined;
}

const dependsOn = (value: Value, body: Block): boolean =>
  reachable([value], (part) => (part.block === body ? (part.op?.operands ?? []) : [])).some((part) =>
    body.args.includes(part),
  );

/**
 * How many rows the stores into a slice must stay behind, for `extracts` of the same tensor in the value's body to
 * see only old elements where none of them is broadcast; nothing if that is not known.
 */
export function delayNeeded(store: Operation, generate: Operation, extracts: readonly Operation[]): number | undefined {
  const body = bodyOf(generate);
  const cuts = store.operands.slice(2);
  let delay = 0;
  for (const extract of extracts) {
    if (extract.name !== "tensor.extract") return undefined;
    const offsets = body.args.map((arg, axis) => {
      const index = extract.operands[axis + 1];
      // On an axis that is one element thick, the read is in the same plane or in another; the first is the worse.
      if (constantOf(generate.operands[axis]) === 1n && !dependsOn(index, body)) return 0n;
      return constantOf(cuts[body.args.length + axis]) === 1n ? distance(index, cuts[axis], arg) : undefined;
    });
    if (offsets.includes(undefined)) return undefined;
    if ((offsets.find((offset) => offset !== 0n) ?? 0n) < 0n) delay = Math.max(delay, 1, -Number(offsets[0]));
  }
  return delay <= 64 ? delay : undefined;
}
