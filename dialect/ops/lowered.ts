// The nadyaCore ops that only lowering makes.

import type { Value } from "../ir/graph.ts";
import { contentType, elementType, type Type } from "../ir/types.ts";
import { constantOf } from "../meaning/scalars.ts";
import { AN_ELEMENT, AN_INDEX, ANY, kind, place, ref, T } from "./constraints.ts";
import { consumes, defineOps, expectTypes, flag, optional, reads, required, updates, variadic } from "./definition.ts";
import { isSoundShape } from "./folds.ts";
import { expectIndices } from "./tensors.ts";

const A_TENSOR = kind("tensor");

const isFixedShape = (extents: readonly Value[]): boolean =>
  extents.every((extent) => constantOf(extent) !== undefined) && isSoundShape(extents);

export const LOWERED_OPS = defineOps(
  {
    "nadyaCore.detach": {
      summary: "Gives a byte-wise twin heap storage of its own, with the same bytes. Copy glue is made of these.",
      operands: [updates("twin", place(T))],
      effect: "memory",
      verify: (op, module) => !module.facts.ownsStorage(contentType(op.operands[0].type)) && "the type has no storage",
    },
    "nadyaCore.release": {
      summary: "Frees a value's own heap storage, and drops nothing in it. Drop glue is made of these.",
      operands: [updates("target", place(T))],
      effect: "any",
      verify: (op, module) => !module.facts.ownsStorage(contentType(op.operands[0].type)) && "the type has no storage",
    },
    "nadyaCore.bind": {
      summary: "Makes a function value from code and an environment that it puts on the heap, or in the frame.",
      operands: [consumes("captures", kind("tuple"))],
      result: kind("fn"),
      attributes: {
        code: required("symbol", "takes the borrowed function value, then the arguments"),
        drop: optional("symbol", "drops the captures, given a mutable borrow of them"),
        stack: flag("no copy outlives the frame, or the next run of this op"),
      },
      effect: "memory",
    },
    "nadyaCore.share": {
      summary: "Makes another function value from code and the borrowed captures of an existing one.",
      operands: [reads("captures", ref(kind("tuple")))],
      result: kind("fn"),
      attributes: { code: required("symbol") },
      effect: "memory",
    },
    "nadyaCore.captures": {
      summary: "Names the captures of a borrowed function value, whose maker the compiler knows.",
      operands: [reads("callee", ref(kind("fn")))],
      result: place(kind("tuple")),
      effect: "memory",
    },
    "nadyaCore.parallel": {
      summary: "Calls `callee(context, piece)` for each piece from 0 up to `pieces`, on all cores.",
      operands: [reads("context", ref(ANY)), reads("pieces", AN_INDEX)],
      attributes: {
        callee: required("symbol"),
        even: flag("all iterations cost the same: each thread takes a fixed share"),
      },
      effect: "any",
    },
    "nadyaCore.allocate": {
      summary: "Makes a tensor whose elements are not set yet. A bad extent panics.",
      operands: [variadic(reads("extents", AN_INDEX))],
      result: A_TENSOR,
      effect: "panics",
      verify: (op) => expectIndices(op, op.result.type, 0),
    },
    "nadyaCore.alloca": {
      summary:
        "Like `allocate`, in the frame. The tensor is dropped by its own function, and never resized or handed on.",
      operands: [variadic(reads("extents", AN_INDEX))],
      result: A_TENSOR,
      effect: "memory",
      verify: (op) => expectIndices(op, op.result.type, 0) || (!isFixedShape(op.operands) && "needs constant extents"),
    },
    "nadyaCore.cell": {
      summary: "Names the element at a position in row-major order, with no check.",
      operands: [reads("tensor", A_TENSOR), reads("position", AN_INDEX)],
      result: place(AN_ELEMENT),
      attributes: { alias_group: optional("dense", "as on `element`") },
      effect: "memory",
      verify: (op) =>
        expectTypes("the element", [contentType(op.result.type)], [elementType(op.operands[0].type) as Type]),
    },
  },
  "lowered",
);
