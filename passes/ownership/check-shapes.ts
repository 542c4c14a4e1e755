// check-shapes: reports the shapes and indices that are known to be bad before the program runs.
//
//   %t = tensor.generate %c3 …
//   %0 = nadyaCore.element %t, %c5       // bad-shape: index 5 is out of bounds for axis 0 with extent 3
//
// It is an error where every run gets there, and a warning where the code may never run. It changes nothing.

import { ControlFlow } from "../../dialect/cfg.ts";
import type { Block, Operation, Value } from "../../dialect/ir.ts";
import { ENTRY_POINT, MARK, symbolName } from "../../dialect/module.ts";
import { needsElements, type Reduction } from "../../dialect/ops/tensors.ts";
import { elementCount, fillDetails, PANICS } from "../../dialect/panics.ts";
import { reachable } from "../../dialect/type-facts.ts";
import { contentType, expectType, rankOf } from "../../dialect/types.ts";
import { KnownValues } from "../analysis/known-values.ts";
import { eachFunction, type Pass } from "../pass.ts";

const isTensor = ({ type }: Value): boolean => contentType(type).kind === "tensor";

function hasTensors(block: Block): boolean {
  for (let op = block.first; op; op = op.next) if (op.operands.some(isTensor)) return true;
  return false;
}

export const checkShapes: Pass = {
  name: "check-shapes",
  summary: "Reports shapes and indices that are known to be bad.",
  isCheck: true,
  run: eachFunction((func, { diagnostics }) => {
    if (func.has(MARK.library) || !func.blocks.some(hasTensors)) return;
    const known = new KnownValues(func);
    const flow = new ControlFlow(func);
    const exits = flow.blocks.flatMap((block, number) => (block.successors.length === 0 ? [number] : []));
    // What follows a certain panic never runs, and its shapes mean nothing.
    const passable = (block: Block): readonly Block[] => {
      for (const op of block.ops()) {
        const cause = causeOfPanic(op, known);
        if (!cause) continue;
        const isCertain =
          symbolName(func) === ENTRY_POINT && exits.every((exit) => flow.dominates(flow.numberOf(block), exit));
        if (isCertain) diagnostics.error("bad-shape", op.loc, cause);
        else diagnostics.warning("bad-shape", op.loc, `${cause}; this panics if it runs`);
        return [];
      }
      const condition = block.successors.length > 1 ? known.integer(block.terminator.operands[0]) : undefined;
      return condition === undefined ? block.successors : [block.successors[1 - Number(condition)]];
    };
    reachable([flow.blocks[0]], passable);
  }),
};

function causeOfPanic(op: Operation, known: KnownValues): string | undefined {
  const numbers = (first: number): Known[] => op.operands.slice(first).map((operand) => known.integer(operand));
  const [tensor] = op.operands;
  const extents = (): Known[] =>
    Array.from({ length: rankOf(contentType(tensor.type)) }, (_, axis) => known.extent(tensor, axis));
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
    case "nadyaCore.count": {
      const shape = numbers(0);
      return elementCount(shape.map((extent) => extent ?? 1n)) === undefined ? PANICS.badShape(shape) : undefined;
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
