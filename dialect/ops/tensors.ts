// Tensors and SIMD vectors. A tensor is made by `tensor.generate` (a value at each index) and folded by
// `nadyaCore.reduce`; every operator, slice and reshape of the language is one of these two.

import type { Operation } from "../ir/graph.ts";
import {
  BOOL,
  contentType,
  elementType,
  expectType,
  I32,
  INDEX,
  intType,
  rankOf,
  refType,
  type Type,
  tensorType,
  vectorType,
} from "../ir/types.ts";
import { A_SCALAR, AN_ELEMENT, AN_INDEX, ANY, kind, place, placeOrValue, ref, variable } from "./constraints.ts";
import {
  borrows,
  consumes,
  defineOps,
  expectTypes,
  fills,
  flag,
  type OpSketch,
  OUTSIDE,
  optional,
  reads,
  required,
  typesOf,
  variadic,
} from "./definition.ts";
import { foldBroadcast, foldCount, foldFlatExtract } from "./folds.ts";
import { expectOpenExtents, verifyValues } from "./shared.ts";
import { SHOWS_OPERANDS, showsResult } from "./syntaxes.ts";

const REDUCTIONS = ["sum", "prod", "max", "min", "argmax", "argmin", "all", "any"] as const;
export type Reduction = (typeof REDUCTIONS)[number];

/** Up to this rank, the extents fit in the smallest header that the runtime gives a tensor. */
export const MAX_RESHAPED_RANK = 6;

const A_TENSOR = kind("tensor");
const SAME_TENSOR = variable("T", A_TENSOR);
const INDICES = variadic(reads("indices", AN_INDEX));

const LANE_ACCESS = {
  in_bounds: optional("dense", "as on `element`"),
  extents: optional("dense", "as on `element`"),
  alias_group: optional("dense", "as on `element`"),
};

export const inferElement = ({ operandTypes }: OpSketch): (Type | undefined)[] => [
  elementType(contentType(operandTypes[0])),
];

function reducedType({ operandTypes: [source], attributes }: OpSketch): (Type | undefined)[] {
  if (source.kind !== "tensor") return [undefined];
  const element = attributes.kind === "argmax" || attributes.kind === "argmin" ? INDEX : source.element;
  return [attributes.axis !== undefined && source.rank > 1 ? tensorType(element, source.rank - 1) : element];
}

function verifyReduction(op: Operation): string | false {
  const { element, rank } = expectType(op.operands[0].type, "tensor");
  if (op.has("axis") && !(op.integer("axis") >= 0 && op.integer("axis") < rank)) return "has no such axis";
  if (element.kind === "complex") return "needs real elements: the parts of complex ones are folded apart";
  const name = op.string("kind");
  if (name === "all" || name === "any") return element !== BOOL && `\`${name}\` needs a tensor of i1`;
  return (name === "sum" || name === "prod") && element === BOOL && `\`${name}\` needs a tensor of numbers`;
}

/** Checks that `count` indices an axis follow the first `skipped` operands. */
export const expectIndices = (op: Operation, tensor: Type, skipped: number, count = 1): string | false =>
  op.operands.length - skipped !== count * rankOf(contentType(tensor)) && `needs ${count} index operand(s) an axis`;

function verifyGenerate(op: Operation): string | false | undefined {
  const { element, rank } = expectType(op.result.type, "tensor");
  if (op.blocks.length !== 1 || op.blocks[0].last?.name !== "tensor.yield")
    return "needs one block that ends in a yield";
  return (
    expectOpenExtents(op) ||
    expectTypes("the body's arguments", typesOf(op.blocks[0].args), Array(rank).fill(INDEX)) ||
    expectTypes("the yielded value", typesOf(op.blocks[0].terminator.operands), [element])
  );
}

const expectLanes = (tensor: Type, vector: Type): string | undefined =>
  expectTypes("the lanes", [elementType(vector) as Type], [elementType(contentType(tensor)) as Type]);

export const TENSOR_OPS = defineOps({
  "tensor.generate": {
    summary: "Makes a tensor from a value at each index, in row-major order. A bad extent panics.",
    operands: [variadic(reads("extents", AN_INDEX))],
    result: A_TENSOR,
    effect: "panics",
    traits: ["loop", "perElement"],
    regions: 1,
    flow: { next: () => [0, OUTSIDE], choosesItself: true },
    verify: verifyGenerate,
    syntax: showsResult("$operands $region $attributes : $type"),
  },
  "tensor.yield": {
    summary: "Gives the value at one index.",
    operands: [reads("value", AN_ELEMENT)],
    effect: "none",
    traits: ["terminator"],
    verify: (op): string | false => op.parent?.name !== "tensor.generate" && "belongs in a tensor.generate",
    syntax: { ...SHOWS_OPERANDS, format: "$operands $attributes : $type" },
  },
  "tensor.extract": {
    summary: "Reads an element, whose indices must be in bounds.",
    operands: [reads("tensor", A_TENSOR), INDICES],
    result: AN_ELEMENT,
    infer: inferElement,
    effect: "memory",
    traits: ["pure", "extracts"],
    verify: (op) => expectIndices(op, op.operands[0].type, 1),
    syntax: {
      format: "$operand [ $operands ] $attributes : $type",
      shown: (op) => [op.operands[0].type],
      results: ([tensor]) => [elementType(tensor)],
    },
  },
  "nadyaCore.extract_flat": {
    summary: "Reads the element at a position in row-major order, which must be in bounds.",
    operands: [reads("tensor", A_TENSOR), reads("position", AN_INDEX)],
    traits: ["pure", "extracts"],
    fold: foldFlatExtract,
    result: AN_ELEMENT,
    infer: inferElement,
    effect: "memory",
  },
  "nadyaCore.list": {
    summary: "Makes a tensor of rank 1 from its elements.",
    attributes: { values: optional("elements", "the elements, if all are constants") },
    operands: [variadic(reads("elements", AN_ELEMENT))],
    result: A_TENSOR,
    effect: "memory",
    verify: (op) => {
      const { element, rank } = expectType(op.result.type, "tensor");
      return rank !== 1 || op.operands.some(({ type }) => type !== element)
        ? "makes rank 1, of the elements' type"
        : verifyValues(op);
    },
  },
  "nadyaCore.count": {
    summary: "The number of elements in a shape. A negative extent or an overflow panics.",
    fold: foldCount,
    operands: [variadic(reads("extents", AN_INDEX))],
    result: AN_INDEX,
    effect: "panics",
  },
  "nadyaCore.rank": {
    summary: "The rank in a tensor's descriptor. It is the type's, unless C has filled the descriptor in.",
    operands: [reads("source", place(A_TENSOR))],
    result: AN_INDEX,
    effect: "memory",
  },
  "nadyaCore.broadcast": {
    summary: "The extent that two extents broadcast to: the second if the first is 1, else the first.",
    operands: [reads("left", AN_INDEX), reads("right", AN_INDEX)],
    compute: () => (a, b) => (a === 1n ? b : a),
    fold: foldBroadcast,
    result: AN_INDEX,
    effect: "none",
  },
  "nadyaCore.reduce": {
    summary: "Folds a whole tensor, or one axis of it. An extreme of no elements panics; NaN is the extreme of all.",
    operands: [reads("tensor", A_TENSOR)],
    result: ANY,
    infer: reducedType,
    attributes: { kind: { ...required("string"), oneOf: REDUCTIONS }, axis: optional("integer") },
    effect: "panics",
    verify: verifyReduction,
  },
  "nadyaCore.store_slice": {
    summary: "Stores a tensor into part of another. The starts, then the steps, say where; they must be in bounds.",
    operands: [fills("target", place(SAME_TENSOR)), reads("value", SAME_TENSOR), INDICES],
    effect: "memory",
    verify: (op) => expectIndices(op, op.operands[1].type, 2, 2),
  },
  "nadyaCore.reshape": {
    summary: "Gives a tensor's storage new extents, which must not hold more elements. Both ranks are at most 6.",
    operands: [consumes("source", A_TENSOR), variadic(reads("extents", AN_INDEX))],
    result: A_TENSOR,
    infer: ({ operandTypes }) => [
      tensorType(elementType(operandTypes[0]) ?? INDEX, Math.max(1, operandTypes.length - 1)),
    ],
    effect: "memory",
    verify: (op) =>
      (op.operands.length < 2 || [op.operands[0], op.result].some(({ type }) => rankOf(type) > MAX_RESHAPED_RANK)) &&
      "needs ranks from 1 to 6",
  },
  "nadyaCore.view": {
    summary:
      "Borrows a run of a tensor's elements, from a position in row-major order, as a tensor of the given extents.",
    operands: [
      borrows("source", placeOrValue(A_TENSOR)),
      reads("position", AN_INDEX),
      variadic(reads("extents", AN_INDEX)),
    ],
    traits: ["pure"],
    result: ref(A_TENSOR),
    infer: ({ operandTypes, attributes }) => [
      refType(
        tensorType(elementType(contentType(operandTypes[0])) ?? INDEX, Math.max(1, operandTypes.length - 2)),
        attributes.mut === true,
      ),
    ],
    attributes: { mut: flag("the elements may be changed; only C is given such a view") },
    effect: "memory",
    verify: (op) => op.operands.length < 3 && "needs an extent",
  },
  "nadyaCore.disjoint": {
    summary: "Starts a run of a loop in which tensors of different alias groups share no element.",
    operands: [],
    attributes: { loop: required("integer"), count: required("integer", "of its groups") },
    effect: "memory",
  },
  "nadyaCore.prefetch": {
    summary:
      "Hints that the element at a position in row-major order is needed soon. The position may be out of bounds.",
    operands: [reads("source", place(A_TENSOR)), reads("position", AN_INDEX)],
    effect: "memory",
  },
  "nadyaCore.splat": {
    summary: "Makes a vector with one value in every lane.",
    operands: [reads("value", A_SCALAR)],
    result: kind("vector"),
    effect: "none",
    verify: (op) => expectTypes("the value", typesOf(op.operands), [elementType(op.result.type) as Type]),
  },
  "nadyaCore.sum_lanes": {
    summary: "Adds the lanes of a vector, in an open order.",
    operands: [reads("vector", kind("vector"))],
    result: AN_ELEMENT,
    infer: inferElement,
    effect: "none",
  },
  "nadyaCore.shuffle": {
    summary: "Makes a vector of lanes of two others. The second's are numbered after the first's.",
    operands: [reads("first", variable("T", kind("vector"))), reads("second", variable("T", kind("vector")))],
    result: kind("vector"),
    attributes: { mask: required("dense", "the number of each lane") },
    effect: "none",
    verify: (op) => {
      const [{ element, lanes }, mask] = [expectType(op.operands[0].type, "vector"), op.dense("mask")];
      return mask.every((lane) => lane >= 0 && lane < 2 * lanes)
        ? expectTypes("the result", [op.result.type], [vectorType(element, mask.length)])
        : "`mask` names a lane that neither has";
    },
  },
  "nadyaCore.dot_pairs": {
    summary: "Multiplies two vectors of `i16` in 32 bits, and adds each pair of neighbouring products.",
    operands: [reads("first", variable("T", kind("vector"))), reads("second", variable("T", kind("vector")))],
    result: kind("vector"),
    effect: "none",
    verify: ({ operands: [first], result }) => {
      const { lanes } = expectType(result.type, "vector");
      return (
        expectTypes("the result", [result.type], [vectorType(I32, lanes)]) ||
        expectTypes("the factors", [first.type], [vectorType(intType(16), 2 * lanes)])
      );
    },
  },
  "nadyaCore.load_lanes": {
    summary: "Reads a vector along a tensor's last axis. A lane out of bounds panics.",
    operands: [reads("source", place(A_TENSOR)), INDICES],
    result: kind("vector"),
    attributes: LANE_ACCESS,
    effect: "panics",
    verify: (op) => expectIndices(op, op.operands[0].type, 1) || expectLanes(op.operands[0].type, op.result.type),
  },
  "nadyaCore.store_lanes": {
    summary: "Writes a vector along a tensor's last axis. A lane out of bounds panics.",
    operands: [fills("target", place(A_TENSOR)), reads("value", kind("vector")), INDICES],
    attributes: LANE_ACCESS,
    effect: "panics",
    verify: (op) => expectIndices(op, op.operands[0].type, 2) || expectLanes(op.operands[0].type, op.operands[1].type),
  },
});

/** Whether a reduction has no answer for no elements. */
export const needsElements = (kind: Reduction): boolean => kind.endsWith("max") || kind.endsWith("min");

/** Below -O2, and in the interpreter, a float sum adds up this many elements at a time. */
export const SUM_RUN = 16;
