// check-shapes: reports the shapes and indices that are known to be bad before the program runs.
//
//   %t = tensor.generate %c3 …
//   %0 = nadyaCore.element %t, %c5       // bad-shape: index 5 is out of bounds for axis 0 with extent 3
//
// It is an error where every run gets there, and a warning where the code may never run. It changes nothing.

import { ControlFlow } from "../../dialect/cfg.ts";
import type { Block, Operation } from "../../dialect/ir.ts";
import { ENTRY_POINT, MARK, symbolName } from "../../dialect/module.ts";
import { elementCount, fillDetails, PANICS } from "../../dialect/panics.ts";
import { reachable } from "../../dialect/type-facts.ts";
import { contentType } from "../../dialect/types.ts";
import { KnownValues } from "../analysis/known-values.ts";
import { eachFunction, type Pass } from "../pass.ts";

export const checkShapes: Pass = {
  name: "check-shapes",
  summary: "Reports shapes and indices that are known to be bad.",
  isCheck: true,
  run: eachFunction((func, { diagnostics }) => {
    const hasTensors = (block: Block): boolean => block.ops().some((op) => op.name === "tensor.generate");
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
  if (op.definition.effect !== "panics") return undefined;
  const numbers = op.operands.map((operand) => known.integer(operand));
  if (op.name === "nadyaCore.check") {
    // A check with no details is an assertion or a division, and those are meant to be met at run time.
    const details = numbers.slice(1).map((detail) => detail ?? "?");
    return numbers[0] === 0n && details.length > 0 ? fillDetails(op.string("message"), details) : undefined;
  }
  if (op.name === "nadyaCore.element" && contentType(op.operands[0].type).kind === "tensor") {
    for (const [axis, index] of numbers.slice(1).entries()) {
      const extent = known.extent(op.operands[0], axis);
      if (index === undefined || extent === undefined || (index >= 0n && index < extent)) continue;
      return fillDetails(PANICS.index(axis), [index, extent]);
    }
  }
  if ((op.name !== "tensor.generate" && op.name !== "nadyaCore.count") || numbers.includes(undefined)) return undefined;
  return elementCount(numbers as bigint[]) === undefined ? PANICS.badShape(numbers as bigint[]) : undefined;
}
