// check-shapes: reports the shapes and indices that are known to be bad before the program runs.
//
//   %t = tensor.generate %c3 …
//   %0 = nadyaCore.element %t, %c5       // bad-shape: index 5 is out of bounds for axis 0 with extent 3
//
// It is an error where every run gets there, and a warning where the code may never run. It changes nothing.

import { doesNotFill, noBroadcast } from "../../dialect/expansions/tensors.ts";
import { FlatFlow, firstOf, type Stretch } from "../../dialect/ir/flow.ts";
import type { Operation, Value } from "../../dialect/ir/graph.ts";
import { opsWithin } from "../../dialect/ir/graph.ts";
import { ENTRY_POINT, MARK, symbolName } from "../../dialect/ir/module.ts";
import { reachable } from "../../dialect/ir/type-facts.ts";
import { contentType, expectType, rankOf } from "../../dialect/ir/types.ts";
import { elementCount, fillDetails, PANICS } from "../../dialect/meaning/panics.ts";
import { needsElements, type Reduction } from "../../dialect/ops/tensors.ts";
import { broadcastShapes, KnownValues } from "../indices/known-values.ts";
import { eachFunction, type Pass } from "../pass.ts";

const isTensor = ({ type }: Value): boolean => contentType(type).kind === "tensor";

export const checkShapes: Pass = {
  name: "check-shapes",
  summary: "Reports shapes and indices that are known to be bad.",
  isCheck: true,
  run: eachFunction((func, { diagnostics }) => {
    if (func.has(MARK.library) || !opsWithin(func).some((op) => op.operands.some(isTensor))) return;
    const known = new KnownValues(func);
    const flow = new FlatFlow(func);
    const exits = flow.blocks.flatMap(({ targets }, number) => (targets.length === 0 ? [number] : []));
    // What follows a certain panic never runs, and its shapes mean nothing.
    const passable = (block: Stretch): readonly Stretch[] => {
      for (let op = firstOf(block); op && op !== block.last?.next; op = op.next) {
        const cause = causeOfPanic(op, known);
        if (!cause) continue;
        const isCertain =
          symbolName(func) === ENTRY_POINT && exits.every((exit) => flow.dominates(flow.numberOf(block), exit));
        if (isCertain) diagnostics.error("bad-shape", op.loc, cause);
        else diagnostics.warning("bad-shape", op.loc, `${cause}; this panics if it runs`);
        return [];
      }
      const taken = block.targets.length > 1 ? known.exitTaken((block.last ?? block.chooser) as Operation) : undefined;
      return taken === undefined ? block.targets : [block.targets[taken]];
    };
    reachable([flow.blocks[0]], passable);
  }),
};

function causeOfPanic(op: Operation, known: KnownValues): string | undefined {
  const numbers = (first: number): Known[] => op.operands.slice(first).map((operand) => known.integer(operand));
  const [tensor] = op.operands;
  const extents = (): readonly Known[] => known.shape(tensor);
  if (op.is.broadcasts) return badBroadcast(op.operands.filter(isTensor).map((operand) => known.shape(operand)));
  switch (op.name) {
    case "nadyaCore.check":
      // A check with no details is an assertion or a division, and those are meant to be met at run time.
      return op.operands.length > 1 && known.integer(tensor) === 0n
        ? spell(op.string("message"), numbers(1))
        : undefined;
    case "nadyaCore.element":
      return contentType(tensor.type).kind === "tensor" ? badIndex(numbers(1), extents()) : undefined;
    case "nadyaCore.load_lanes":
      return badIndex(numbers(1), extents(), expectType(op.result.type, "vector").lanes);
    case "nadyaCore.store_lanes":
      return badIndex(numbers(2), extents(), expectType(op.operands[1].type, "vector").lanes);
    case "nadyaCore.reduce": {
      const kind = op.string("kind") as Reduction;
      const folded = op.has("axis") ? [extents()[op.integer("axis")]] : extents();
      return needsElements(kind) && folded.includes(0n) ? PANICS.noExtreme(kind) : undefined;
    }
    case "tensor.generate":
    case "nadyaCore.count":
      return badShape(numbers(0));
    case "nadyaCore.fill":
      return badShape(numbers(1));
    case "nadyaCore.shaped": {
      const shape = numbers(0).slice(0, rankOf(op.result.type));
      const count = op.elements("values")?.shape[0] ?? op.operands.length - shape.length;
      const fills = shape.includes(undefined) || elementCount(shape as bigint[]) === BigInt(count);
      return badShape(shape) ?? (fills ? undefined : spell(doesNotFill(count, shape), shape));
    }
    default:
      return undefined;
  }
}

type Known = bigint | undefined;

const spell = (message: string, details: readonly Known[]): string =>
  fillDetails(
    message,
    details.map((detail) => detail ?? "?"),
  );

const badShape = (shape: readonly Known[]): string | undefined =>
  elementCount(shape.map((extent) => extent ?? 1n)) === undefined ? PANICS.badShape(shape) : undefined;

function badBroadcast([left, right, ...rest]: readonly (readonly Known[])[]): string | undefined {
  if (!right) return undefined;
  const clashes = right.some((b, axis) => {
    const a = left[axis + left.length - right.length];
    return a !== undefined && b !== undefined && a !== b && a !== 1n && b !== 1n;
  });
  return clashes
    ? spell(noBroadcast(left, right), [...left, ...right])
    : badBroadcast([broadcastShapes(left, right), ...rest]);
}

/** With `lanes`, the last index is the first of so many elements. */
function badIndex(indices: readonly Known[], extents: readonly Known[], lanes?: number): string | undefined {
  for (const [axis, index] of indices.entries()) {
    const [extent, width] = [extents[axis], axis === indices.length - 1 ? lanes : undefined];
    if (index === undefined || (index >= 0n && (extent === undefined || index + BigInt(width ?? 1) <= extent)))
      continue;
    return spell(width ? PANICS.lanes(width, axis) : PANICS.index(axis), [index, extent]);
  }
  return undefined;
}
