// The ops of MLIR's memref dialect. A memref is plain bytes: it has no owner, and nothing checks its indices.

import { denseAttr } from "../ir/attributes.ts";
import { elementType, I32, INDEX, type Type } from "../ir/types.ts";
import { A_SCALAR, AN_INDEX, kind } from "./constraints.ts";
import { defaulted, defineOps, expectTypes, type OpDeclaration, optional, reads, variadic } from "./definition.ts";
import { expectOpenExtents } from "./shared.ts";
import { showsOperand, showsResult } from "./syntaxes.ts";
import { expectIndices, inferElement } from "./tensors.ts";

const A_MEMREF = kind("memref");
const INDICES = variadic(reads("indices", AN_INDEX));

const allocation = (summary: string): OpDeclaration => ({
  summary,
  operands: [variadic(reads("extents", AN_INDEX))],
  result: A_MEMREF,
  attributes: { alignment: optional("integer") },
  effect: "panics",
  verify: expectOpenExtents,
  syntax: showsResult("( $operands ) $attributes : $type"),
  derived: ({ operands }) => ({ operandSegmentSizes: denseAttr(I32, [operands.length, 0]) }),
});

export const MEMREF_OPS = defineOps({
  "memref.alloc": allocation("Reserves memory on the heap."),
  "memref.alloca": allocation("Reserves memory in the frame."),
  "memref.dealloc": {
    summary: "Frees what `alloc` reserved.",
    operands: [reads("memref", A_MEMREF)],
    effect: "memory",
    syntax: showsOperand("$operand $attributes : $type", 0),
  },
  "memref.load": {
    summary: "Reads an element.",
    operands: [reads("memref", A_MEMREF), INDICES],
    result: A_SCALAR,
    infer: inferElement,
    attributes: { nontemporal: defaulted("false") },
    effect: "memory",
    traits: ["pure"],
    verify: (op) => expectIndices(op, op.operands[0].type, 1),
    syntax: showsOperand("$operand [ $operands ] $attributes : $type", 0, ([type]) => [elementType(type)]),
  },
  "memref.store": {
    summary: "Writes an element.",
    operands: [reads("value", A_SCALAR), reads("memref", A_MEMREF), INDICES],
    attributes: { nontemporal: defaulted("false") },
    effect: "memory",
    verify: (op) =>
      expectIndices(op, op.operands[1].type, 2) ||
      expectTypes("the value", [op.operands[0].type], [elementType(op.operands[1].type) as Type]),
    syntax: showsOperand("$operand , $operand [ $operands ] $attributes : $type", 1),
  },
  "memref.dim": {
    summary: "The extent of an axis.",
    operands: [reads("memref", A_MEMREF), reads("axis", AN_INDEX)],
    result: AN_INDEX,
    effect: "none",
    syntax: showsOperand("$attributes $operands : $type", 0, () => [INDEX]),
  },
});
